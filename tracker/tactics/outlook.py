"""The fight as one combatant knows it: no dice, and nobody who is hidden from them."""

from __future__ import annotations

from functools import cached_property
from statistics import median_low

from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.model.state import Square
from tracker.tactics import worth
from tracker.tactics.duels import Profile, duels_for
from tracker.tactics.ground import Ground, ground_of
from tracker.tactics.worth import Pairing, hp_of

IDLE = Memo("idle", 0)  # turns running that the tracker has played them with no attack
_PATIENT_FOR = 3  # turns


class Knowledge:
    """It holds for one state of the fight, and is an `Outlook` to the advisors."""

    def __init__(self, actor: Fighter) -> None:
        self.actor, self.fight = actor, actor.fight
        self.duels = duels_for(self.fight)
        side, everyone = actor.side, self.fight.everyone
        self.foes = [
            who for who in everyone if who.side != side and not (who.record.hidden or who.down)
        ]
        self.friends = [who for who in everyone if who.side == side and who.id != actor.id]
        self.patience = max(0.0, 1 - actor[IDLE] / _PATIENT_FOR)

    def profile(self, who: Fighter) -> Profile:
        return self.duels.profile(who.record)

    def pairing(self, ours: Fighter, foe: Fighter) -> Pairing:
        return Pairing(self.duels, self.profile(ours), self.profile(foe), hp_of(ours), hp_of(foe))

    def threat(self, attacker: Fighter, target: Fighter) -> float:
        return worth.threat(self.duels, self.profile(attacker), self.profile(target))

    @cached_property
    def weights(self) -> dict[str, float]:
        """What a hit point of each enemy's is worth: most for the dangerous and the nearly dead."""
        if len(self.foes) == 1:
            return {self.foes[0].id: 1}
        urgency = {foe.id: (1 + self.threat(foe, self.actor)) / hp_of(foe) for foe in self.foes}
        usual = median_low(urgency.values()) if urgency else 1
        return {key: one / usual for key, one in urgency.items()}

    @cached_property
    def main_foe(self) -> Fighter:
        return max(self.foes, key=lambda foe: self.weights[foe.id])

    # On a map

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.fight, self.duels)

    @cached_property
    def is_on_a_map(self) -> bool:
        return bool(self.actor.at and self.fight.rules.base.field_unit)

    def reaches_of(self, attacker: Fighter, target: Fighter) -> list[tuple[float, float]]:
        """The damage and reach of their best attack, and of each lesser one that goes further."""
        reaches: list[tuple[float, float]] = []
        for one in self.duels.attacks(self.profile(attacker).usual, self.profile(target).usual):
            if not reaches or one.reach > reaches[-1][1]:
                reaches.append((one.damage, one.reach))
        return reaches

    @cached_property
    def _menaces(self) -> dict[str, tuple[Square, int, list[tuple[float, float]]]]:
        stride = self.duels.advisors[0].stride
        return {
            foe.id: (foe.at, stride(foe), self.reaches_of(foe, self.actor))
            for foe in self.foes
            if foe.at
        }

    def could_reach_me(self, foe: Fighter) -> bool:
        if not (self.is_on_a_map and self.actor.at and foe.at):
            return True
        start, stride, reaches = self._menaces[foe.id]
        return any(self.ground.menaces(start, stride, reach, self.actor.at) for _, reach in reaches)

    def danger(self, square: Square | None = None) -> float:
        if not (self.is_on_a_map and (square := square or self.actor.at)):
            return sum(self.threat(foe, self.actor) for foe in self.foes)
        total, menaces = 0.0, self.ground.menaces
        for start, stride, reaches in self._menaces.values():
            for damage, reach in reaches:
                if menaces(start, stride, reach, square):
                    total += damage
                    break
        return total
