"""The players' log, built from each line's data and never from the GM's text."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from attrs import frozen

from tracker.model.state import LogLine

_TOLD = {
    "round": "{label}",
    "clock": "{label}",
    "delay": "{actor} delays",
    "action": "{actor}: {label}",
    "speech": "{actor}: “{label}”",
    "status": "{target}: {label}",
    "ended": "{target}: {label} ends",
    "down": "{target} is down",
    "join": "{target} joins the fight",
    "sighted": "{target} comes into view",
    "leave": "{target} leaves the fight",
    "blast": "The {label} goes off",
    "end": "The fight ends",
}
_NUMBERED = {"damage": ("takes {amount}", "is hit"), "heal": ("heals {amount}", "is healed")}
_OUTCOMES = {
    "success": "succeeds",
    "failure": "fails",
    "a natural 2 fails": "fails",
    "a miss": "misses",
    "a hit": "hits",
    "a critical hit": "has a critical hit",
    "a partial hit": "has a partial hit",
    "a full hit": "has a full hit",
}
_ROLLED_FOR = {"dmg": " damage", "init": " initiative", "soak": " to soak"}
_FACES_TOLD = 12


@frozen
class Reteller:
    names: Mapping[str, str]  # by id, of all who may be named
    friends: Collection[str]
    numbered: Collection[str]  # those whose HP the players know
    preparations: Collection[str]
    boons: Collection[str]  # statuses that come and go too often for their end to be news

    def __call__(self, line: LogLine) -> LogLine | None:
        if line.secret:
            return None
        if line.kind in _NUMBERED and line.target and line.target in self.names:
            return self._hurt_or_healed(line, line.target)
        if not {line.actor, line.target} <= {None, *self.names}:
            return None
        if line.kind in ("roll", "contest") and line.actor:
            return self._rolled(line, line.actor)
        if line.kind not in _TOLD or self._is_a_foes_preparation(line):
            return None
        if line.kind == "ended" and line.label in self.boons:
            return None
        actor, target = (self.names.get(one or "", "") for one in (line.actor, line.target))
        text = _TOLD[line.kind].format(actor=actor, target=target, label=line.label)
        aimed = f" → {target}" if line.kind == "action" and target else ""
        return LogLine(line.kind, text + aimed, line.actor, line.target)

    def _hurt_or_healed(self, line: LogLine, target: str) -> LogLine:
        amount = line.amount if target in self.numbered else None
        exact, vague = _NUMBERED[line.kind]
        text = vague if amount is None else exact.format(amount=amount)
        return LogLine(line.kind, f"{self.names[target]} {text}", target=target, amount=amount)

    def _rolled(self, line: LogLine, actor: str) -> LogLine | None:
        """A hero's dice and their sum, but not what they needed. Of a foe's, only how it went."""
        name, outcome = self.names[actor], _OUTCOMES.get(line.label)
        if line.kind == "contest" or actor not in self.friends:
            return LogLine("outcome", f"{name} {outcome}", actor) if outcome else None
        faces = (
            f" ({', '.join(map(str, line.dice[:_FACES_TOLD]))})"
            if line.dice not in ((), (line.amount,))
            else ""
        )
        text = f"{name} rolls {line.amount}{_ROLLED_FOR.get(line.label, '')}{faces}"
        return LogLine(
            "roll", text + (f" and {outcome}" if outcome else ""), actor, thrown=line.thrown
        )

    def _is_a_foes_preparation(self, line: LogLine) -> bool:
        whose = line.actor if line.kind == "action" else line.target
        return whose not in self.friends and line.label.lower() in self.preparations
