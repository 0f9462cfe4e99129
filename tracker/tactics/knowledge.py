"""The fight as one combatant knows it: no dice, and nobody who is hidden from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from heapq import nsmallest
from statistics import median_low

from tracker.engine.advice import Approach
from tracker.engine.mechanics import geometry
from tracker.engine.state.command import Command
from tracker.engine.state.common import TACTICS
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.model.speedups import cached_property
from tracker.model.state import Square
from tracker.tactics import prices
from tracker.tactics.duel_options import MELEE
from tracker.tactics.duels import Profile, duels_for
from tracker.tactics.mission_targets import quarry_of, wards_of
from tracker.tactics.prices import Pairing, hp_of
from tracker.tactics.threat_map import Menace, SquareMap, ThreatMap, threat_map_of

# This is how many turns in a row the tracker has played them with no attack.
IDLE = Memo("idle", 0, lasting=False)
FIGHTING = -1  # the value of IDLE after a turn with an attack
_BLAST_CHANCE = 0.5  # that an enemy who can catch two at once does so
_CAUTIOUS = 3
_PATIENT_FOR = 3  # turns
_PRIORITY = 5  # the weight of an enemy who matters to a mission, against one who does not
CROWD = 8  # the most enemies or friends that are weighed


class Knowledge:
    """What the actor knows in one state of the fight. The advisors get it as their `Outlook`."""

    def __init__(self, actor: Fighter, foes: list[Fighter] | None = None) -> None:
        """Pass `foes` to leave every other enemy out of account."""
        self.actor, self.fight = actor, actor.fight
        self.duels = duels_for(self.fight)
        self.quarry = quarry_of(actor) if self.fight.state.goals else []
        if foes is None:
            enemies = actor.enemies
            enemies += [who for who in self.quarry if who not in enemies]
            foes = [who for who in enemies if not (who.down or who.record.hidden)]
        self.foes = foes if len(foes) <= CROWD else _likeliest_targets(actor, foes, self.quarry)
        self._profiles: dict[str, Profile] = {}

    @cached_property
    def friends(self) -> list[Fighter]:
        own, fight = self.actor.record, self.fight
        own_side = (it for it in fight.state.combatants.values() if it.side == own.side)
        return [fight.by_id(it.id) for it in own_side if it is not own and not it.is_marker]

    @property
    def may_wait(self) -> bool:
        return self.duels.advisor.waits_for_an_opening or self.actor[TACTICS] == "cautious"

    @cached_property
    def patience(self) -> float:
        """Return the will to hang back, from 0 to 1. It is 0 while a friend is fighting."""
        if not self.may_wait:
            return 0
        if self._is_outranged:
            return 0
        idle = self.actor[IDLE]
        if idle != FIGHTING and any(who[IDLE] == FIGHTING and not who.down for who in self.friends):
            return 0
        return max(0.0, 1 - max(0, idle) / _PATIENT_FOR)

    @property
    def _is_outranged(self) -> bool:
        """Say whether an enemy can shoot the actor, who cannot shoot back."""
        for foe in self.foes if self.is_on_a_map else ():
            ours, theirs = self.reaches_of(self.actor, foe), self.reaches_of(foe, self.actor)
            has_no_answer = theirs and theirs[-1][1] > MELEE and not (ours and ours[-1][1] > MELEE)
            if has_no_answer and self.could_reach_me(foe):
                return True
        return False

    @property
    def caution(self) -> float:
        """Return the weight of harm to the actor, as a multiple of the usual."""
        return _CAUTIOUS if self.actor[TACTICS] == "cautious" else 1

    @property
    def is_stalling(self) -> bool:
        """Say whether the actor has gone so long without an attack that one must come first."""
        return self.actor[IDLE] >= _PATIENT_FOR

    def profile(self, who: Fighter) -> Profile:
        if (profile := self._profiles.get(who.id)) is None:
            self._profiles[who.id] = profile = self.duels.profile(who.record)
        return profile

    def pairing(self, ours: Fighter, foe: Fighter) -> Pairing:
        return Pairing(self.duels, self.profile(ours), self.profile(foe), hp_of(ours), hp_of(foe))

    def threat(self, attacker: Fighter, target: Fighter) -> float:
        return prices.threat(self.duels, self.profile(attacker), self.profile(target))

    @cached_property
    def weights(self) -> dict[str, float]:
        """Return the worth of a hit point of each enemy: most for the dangerous or nearly dead."""
        if len(self.foes) == 1:
            return {self.foes[0].id: 1}
        urgency = {foe.id: (1 + self.threat(foe, self.actor)) / hp_of(foe) for foe in self.foes}
        usual = median_low(urgency.values()) if urgency else 1
        priorities = self.priorities
        return {
            key: value / usual * (_PRIORITY if key in priorities else 1)
            for key, value in urgency.items()
        }

    @cached_property
    def priorities(self) -> dict[str, str]:
        """Return, by id, why a goal or an order puts an enemy before the others."""
        reasons = {foe.id: f"a goal needs {foe} down" for foe in self.quarry}
        for ward in wards_of(self.actor):
            reasons |= {foe.id: f"{foe} threatens {ward}" for foe in self.threats_to(ward)}
        return reasons

    def threats_to(self, ward: Fighter) -> list[Fighter]:
        """Return the enemies who stand over the ward, or else all who could attack them next."""
        if (at := ward.at) is None or not self.is_on_a_map:
            return []
        placed = [(foe, foe.at) for foe in self.foes if foe.at and foe.record.will_fight]
        beside = [foe for foe, square in placed if self.threat_map.way_left(square, at) < 2]
        return beside or [
            foe
            for foe, square in placed
            for _, reach in self.reaches_of(foe, ward)[-1:]
            if self.threat_map.menaces(square, self.stride(foe), reach, at)
        ]

    @cached_property
    def main_foe(self) -> Fighter:
        return max(self.foes, key=lambda foe: self.weights[foe.id])

    # On a map

    @cached_property
    def threat_map(self) -> ThreatMap:
        return threat_map_of(self.fight, self.duels)

    @cached_property
    def is_on_a_map(self) -> bool:
        return bool(self.actor.at and self.fight.rules.base.field_unit)

    def stride(self, who: Fighter) -> int:
        return self.duels.stride(self.profile(who))

    def reaches_of(self, attacker: Fighter, target: Fighter) -> Sequence[tuple[float, float]]:
        return self.duels.reaches(self.profile(attacker).usual, self.profile(target).usual)

    def could_reach_me(self, foe: Fighter) -> bool:
        if not (self.is_on_a_map and (at := self.actor.at) and foe.at):
            return True
        start, stride, menaces = foe.at, self.stride(foe), self.threat_map.menaces
        reaches = self.reaches_of(foe, self.actor) if foe.record.will_fight else ()
        return any(menaces(start, stride, reach, at) for _, reach in reaches)

    def danger(self, square: Square | None = None) -> float:
        if not self.is_on_a_map or (square := square or self.actor.at) is None:
            return sum(self.threat(foe, self.actor) for foe in self.foes)
        return self.dangers[square]

    @cached_property
    def dangers(self) -> SquareMap[float]:
        screens, way_left = self._screens(), self.threat_map.way_left
        menaces = (
            Menace(
                at,
                self.stride(foe),
                self.reaches_of(foe, self.actor),
                min(way_left(square, at) for square in screens) if screens else math.inf,
            )
            for foe in self.foes
            if (at := foe.at) and foe.record.will_fight
        )
        return self.threat_map.danger_from(tuple(menaces))

    @cached_property
    def crowding(self) -> Callable[[Square], float] | None:
        """Return the harm to expect on each square from sharing a blast with a friend, if any."""
        fight, base = self.fight, self.fight.rules.base
        blasts = filter(None, (base.area_attack(foe, self.actor) for foe in self.foes))
        if (blast := next(blasts, None)) is None:
            return None
        friends = [who.at for who in self.friends if who.at and not who.down][:CROWD]

        def harm(square: Square) -> float:
            apart = min((base.measure(fight, square, at) for at in friends), default=math.inf)
            closeness = min(1, max(0, 2.3 - apart / max(1, blast.radius)) / 1.3)
            return _BLAST_CHANCE * blast.damage * closeness

        return harm if friends else None

    def _screens(self) -> list[Square]:
        """Return the squares of the fitter friends whom the actor, if hurt, might keep behind."""
        hp, most = hp_of(self.actor), self.actor.record.max_hp or 0
        friends = self.friends if hp < most else ()
        return [who.at for who in friends if who.at and hp_of(who) > hp and not who.down][:CROWD]


def steps_toward(actor: Fighter, foe: Fighter) -> list[Command]:
    """Return the commands that bring a foe within reach, in a system that has no squares."""
    return list(duels_for(actor.fight).advisor.steps_for(actor, Approach(foe)))


def _likeliest_targets(
    actor: Fighter, foes: list[Fighter], quarry: Collection[Fighter]
) -> list[Fighter]:
    """Return any quarry and the nearest few foes, preferring the weakest of those equally near."""
    at = actor.at

    def unlikelihood(foe: Fighter) -> tuple[bool, int, float]:
        apart = geometry.steps(at, foe.at) if at and foe.at else len(steps_toward(actor, foe))
        return foe not in quarry, apart, hp_of(foe)

    return nsmallest(CROWD, foes, key=unlikelihood)


def has_no_attack(who: Fighter) -> bool:
    """Say whether the fighter can damage no foe, even with a weapon that they could draw."""
    duels = duels_for(who.fight)
    armed = duels.armed(duels.profile(who.record))
    foes = [other for other in who.fight.everyone if other.is_enemy_of(who)][:CROWD]
    return not any(prices.threat(duels, armed, duels.profile(foe.record)) for foe in foes)
