"""The log of a format 1 or 2 save, and the facts that can be read from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from attrs import frozen

from tracker.model.facts import (
    Damage,
    Detail,
    DiceRoll,
    Fact,
    Fall,
    FightEnd,
    Healing,
    Outcome,
    PassStart,
    Person,
    Presence,
    StatusChange,
)


@frozen
class OldLogLine:
    kind: str
    text: str
    actor: str | None = None
    target: str | None = None
    amount: int | None = None
    overkill: int = 0
    dice: tuple[int, ...] = ()
    thrown: tuple[int, ...] = ()
    label: str = ""  # the action, status or words spoken; of a roll, its verdict or its name
    secret: bool = False


# These lines do not say whose they are, so the heroes' are kept from the players with the foes'.
_PREPARATIONS = ("overwatch", "prepare", "prepared", "guard", "poised", "evasive", "spent")
_PURPOSES = {"dmg": "damage", "init": "initiative", "soak": "soak"}
_PASSED = ("success", "a hit", "a critical hit", "a partial hit", "a full hit")
_FAILED = ("failure", "a natural 2 fails", "a miss")


def facts_from(lines: Sequence[OldLogLine]) -> list[Fact]:
    """Return as much as the players' log and the recap need. The GM reads the lines themselves."""
    facts: list[Fact] = []
    after_a_hidden_status = False
    for line in lines:
        is_secret = line.secret or line.label.lower() in _PREPARATIONS
        for fact in _facts_in(line):
            fact.secret = is_secret or (after_a_hidden_status and line.kind == "roll")
            facts.append(fact)
        after_a_hidden_status = line.kind == "ongoing" and line.secret
    return facts


def _facts_in(line: OldLogLine) -> Iterator[Fact]:
    # An old line has no names, so each person goes by the name that the players last knew.
    actor, target = (
        Person(key, "", "unrecorded") if key else None for key in (line.actor, line.target)
    )
    label, amount = line.label, line.amount or 0
    match line.kind:
        case "action":
            yield Outcome(
                actor, "", target, phrase="uses {name}[ on {target}]", terms={"name": label}
            )
        case "roll":
            purpose = _PURPOSES.get(label, "a check" if label in _PASSED + _FAILED else "the dice")
            yield DiceRoll(actor, purpose, amount, faces=line.dice, thrown=line.thrown)
        case "damage":
            yield Damage(target, amount, actor, line.overkill)
        case "heal":
            yield Healing(target, amount)
        case "down":
            yield Fall(target)
        case "status" | "ended":
            yield StatusChange(target, label, gained=line.kind == "status")
        case "join":
            yield Presence(target, "joins")
        case "leave":
            yield Presence(target, "leaves")
        case "sighted":
            yield Presence(target, "sighted")
        case "round":
            yield PassStart(None, label)
        case "end":
            yield FightEnd(None)
        case "clock":
            yield Detail(None, "{clock}", {"clock": label})
        case "blast":
            yield Outcome(None, "", phrase="the {name} goes off", terms={"name": label})
        case "speech":
            yield Detail(actor, "says “{words}”", {"words": label})
        case "delay":
            yield Detail(actor, "delays")
    if line.kind in ("roll", "contest") and actor and label in _PASSED + _FAILED:
        yield Detail(actor, "makes the roll" if label in _PASSED else "fails the roll")
