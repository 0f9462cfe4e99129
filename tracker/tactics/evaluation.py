"""How good a state of the fight is for one side.

A fighter's strength is the square root of their hit points times their damage, which is how forces
add up when all can gang up on one. So a last blow is worth most, and so is one at the most
dangerous enemy. Position counts through one more exchange of blows, worked out by its averages.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from attrs import Factory, define

from tracker.engine.advice import Resource
from tracker.engine.mechanics import geometry, morale, turns
from tracker.engine.mechanics.averages import Amounts, exactly, summed, totals
from tracker.engine.state.common import TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.rolls import TWO_D6
from tracker.model.speedups import cached_property
from tracker.tactics import prices
from tracker.tactics.duel_options import MELEE, Blow
from tracker.tactics.knowledge import Knowledge, steps_toward
from tracker.tactics.mission_targets import wards_of
from tracker.tactics.prices import LEAST_THREAT, LIFE, hp_of

_UNHURT = exactly(0)
_NEAREST = 6  # the most people of each side who are counted
_OVERKILL = 0.75  # Felling anyone takes this share of a blow more than their hit points.
_SLUNG, _MELEE_ONLY = 0.7, 0.8  # the share of a weapon's damage that counts toward strength
_STILL_TO_COME = 0.8  # the worth of a blow next turn, against the same blow now
_A_TURN_AWAY = 0.5  # the share of a blow that counts, if it cannot come next turn
_REPEATED = 0.75  # the share of a turn's several actions that land like the best one
_MATTERS_TO_A_GOAL = 3  # the weight of someone to defeat or protect, against anyone else
_VICTORY = 0.5  # the worth of ending the fight now, against a goal
_DEEPEST_WOUND = 12  # hit points below 0
_BREAKING = 0.5  # the share of its strength that a side loses if its morale is sure to fail


@define
class Averages:
    """What a trial has added up by its exact odds, and has left out of the state."""

    wounds: dict[str, Amounts] = Factory(dict)  # by id
    gains: defaultdict[tuple[str, Resource], float] = Factory(lambda: defaultdict(float))
    used_up: float = 0


class Evaluator:
    """It values states for the side of one fighter, whose turn is over in each of them."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, actor = knowledge, knowledge.actor
        wards = wards_of(actor)
        near = sorted(knowledge.friends, key=lambda friend: _squares_between(actor, friend))
        present = [
            who for who in dict.fromkeys([*wards, *near]) if not (who.gone or who in knowledge.foes)
        ]
        self.ours = list(dict.fromkeys([actor, *present[: _NEAREST - 1]]))
        foes = sorted(knowledge.foes, key=lambda foe: _squares_between(actor, foe))
        self.theirs = foes[:_NEAREST]
        self.signs = dict.fromkeys((who.id for who in self.ours), 1.0)
        self.signs |= dict.fromkeys((who.id for who in self.theirs), -1.0)
        for key in {*(who.id for who in wards), *knowledge.priorities} & self.signs.keys():
            self.signs[key] *= _MATTERS_TO_A_GOAL
        self.signs[actor.id] *= knowledge.caution
        self.overkill = {
            who.id: _OVERKILL * fmean(self._threat(foe, who) for foe in self.opponents_of(who))
            for who in (*self.ours, *self.theirs)
        }

    def opponents_of(self, who: Fighter) -> list[Fighter]:
        return self.theirs if self.signs[who.id] > 0 else self.ours

    def _threat(self, attacker: Fighter, target: Fighter) -> float:
        return max(LEAST_THREAT, self.knowledge.threat(attacker, target))

    @cached_property
    def _present(self) -> _Scales:
        return _Scales(self, self.knowledge.fight, Averages())

    @cached_property
    def hit_point(self) -> float:
        """Return the worth of one of the enemy's hit points, as things stand."""
        return fmean(
            self._present.power(foe) / (2 * math.sqrt(hp_of(foe) + self.overkill[foe.id]))
            for foe in self.theirs
        )

    @cached_property
    def stake(self) -> float:
        """Return the worth of a goal, which is the strength of the whole enemy."""
        return sum(
            self._present.power(foe) * math.sqrt(hp_of(foe) + self.overkill[foe.id])
            for foe in self.theirs
        )

    @cached_property
    def blow(self) -> float:
        """Return the worth of the actor's usual blow, as a yardstick."""
        return self.hit_point * max(1, self._threat(self.knowledge.actor, self.theirs[0]))

    def evaluate(self, fight: Fight, averages: Averages | None = None) -> float:
        return _Scales(self, fight, averages or Averages()).balance()


def _squares_between(actor: Fighter, other: Fighter) -> int:
    return geometry.steps(actor.at, other.at) if actor.at and other.at else 0


@lru_cache(maxsize=20_000)
def _health(hp: float, overkill: float, wounds: Amounts) -> float:
    """Return the mean root of the hit points that these wounds leave."""
    return sum(chance * math.sqrt(hp - hurt + overkill) for hurt, chance in wounds if hurt < hp)


class _Striker(NamedTuple):
    who: Fighter
    weight: float
    has_to_come: bool  # whether their blow depends on their being near enough


class _Scales:
    """The weighing of one state."""

    def __init__(self, evaluator: Evaluator, fight: Fight, averages: Averages) -> None:
        self.evaluator, self.fight, self.averages = evaluator, fight, averages
        self.actor = fight.by_id(evaluator.knowledge.actor.id)
        self.people = list(filter(None, map(fight.get, evaluator.signs)))
        self.standing = [who for who in self.people if not who.down]
        self.knowledge = Knowledge(self.actor, self._opponents_of(self.actor))

    def balance(self) -> float:
        evaluator, signs = self.evaluator, self.evaluator.signs
        health = {who.id: self._health(who) for who in self.standing}
        strength = {
            who.id: self.power(who) * health[who.id] * self._nerve[who.side]
            for who in self.standing
        }
        left = self._left_after_an_exchange(health, strength)
        fighters = sum(signs[key] * strength[key] * left[key] for key in strength)
        spent = prices.worth_of_keeping(self.averages.used_up, self._hp_of_the_unhurt())
        in_hit_points = sum(self._resources()) + sum(self._lives()) - spent - self._crowding()
        return fighters + evaluator.hit_point * in_hit_points + evaluator.stake * self._progress()

    # Health

    @cached_property
    def _wounds(self) -> dict[str, Amounts]:
        """Return the damage that is coming to each: from the trial, and from any blast."""
        return {
            who.id: summed(self.averages.wounds.get(who.id, _UNHURT), *self._blasts(who))
            for who in self.standing
        }

    def _blasts(self, who: Fighter) -> list[Amounts]:
        base = self.fight.rules.base
        if not ((harm_at := base.pending_harm(who)) and who.at):
            return []
        if who != self.actor and turns.is_yet_to_act(who):
            refuges = self.knowledge.threat_map.within(who.at, self.knowledge.stride(who))
            if not all(map(harm_at, refuges)):
                return []
        return list(filter(None, map(harm_at, base.eyes(who))))[:1]

    def _health(self, who: Fighter, blow: Amounts = _UNHURT) -> float:
        hp, overkill = hp_of(who), self.evaluator.overkill[who.id]
        wounds = self._wounds[who.id]
        return sum(chance * _health(hp - hurt, overkill, blow) for hurt, chance in wounds)

    def _mean_hp(self, who: Fighter) -> float:
        hp, wounds = hp_of(who), self._wounds.get(who.id, _UNHURT)
        return sum(chance * (hp - hurt) for hurt, chance in wounds if hurt < hp)

    def _hp_of_the_unhurt(self) -> float:
        """Return the hit points of the enemies whom this turn has left alone."""
        return sum(hp_of(foe) for foe in self.knowledge.foes if self._mean_hp(foe) == hp_of(foe))

    def _crowding(self) -> float:
        harm_at, at = self.knowledge.crowding, self.actor.at
        return harm_at(at) if harm_at and at and not self.actor.down else 0

    def _lives(self) -> Iterator[float]:
        for who in self.people:
            if self.evaluator.signs[who.id] > 0 and who.hp_at_most(-1):
                yield LIFE * max(hp_of(who), -_DEEPEST_WOUND)

    # Damage

    def _opponents_of(self, who: Fighter) -> list[Fighter]:
        signs = self.evaluator.signs
        return [other for other in self.standing if signs[other.id] * signs[who.id] < 0]

    def power(self, who: Fighter) -> float:
        """Return the root of the damage that the fighter deals, without any passing status."""
        duels, own = self.knowledge.duels, self.knowledge.profile(who).bare
        foe = self.evaluator.knowledge.profile(self.evaluator.opponents_of(who)[0]).bare
        damage = LEAST_THREAT
        for profile, share in ((own, 1), (duels.armed(own), _SLUNG)):
            for mean, reach in duels.reaches(profile, foe):
                is_short = reach <= MELEE and self.knowledge.is_on_a_map
                damage = max(damage, mean * share * (_MELEE_ONLY if is_short else 1))
        return math.sqrt(damage)

    @cached_property
    def _nerve(self) -> dict[str, float]:
        """Return the share of each side's strength that its morale leaves it."""
        fight, players = self.fight, {who.side for who in self.people if who.pc}
        nerve = dict.fromkeys((who.side for who in self.people), 1.0)
        for side in nerve.keys() - players:
            most = morale.limit(fight, side) - morale.side_value(fight, side, morale.PRESSURE)
            fails = sum(chance for total, chance in totals(TWO_D6) if total > most)
            left = morale.side_value(fight, side, morale.MORALE)
            nerve[side] = 1 - _BREAKING * fails**left if left else 0
        return nerve

    # Position

    def _left_after_an_exchange(
        self, health: dict[str, float], strength: dict[str, float]
    ) -> dict[str, float]:
        """Return the share of each one's strength that is left once all have struck once more."""
        left = dict.fromkeys(health, 1.0)
        for who, weight, has_to_come in self._exchange():
            unhurt = _health(hp_of(who), self.evaluator.overkill[who.id], _UNHURT)
            losses = {
                foe.id: self._share_lost(who, foe, health[foe.id], has_to_come) * left[foe.id]
                for foe in self._opponents_of(who)
                if health[foe.id] and foe.record.takes_part
            }
            if losses:
                target = max(losses, key=lambda key: losses[key] * strength[key])
                left[target] -= weight * losses[target] * left[who.id] * health[who.id] / unhurt
        return left

    def _exchange(self) -> list[_Striker]:
        """Return who strikes next, in order. The last counts half, to even out the turns."""
        order, signs = self._in_coming_order(), self.evaluator.signs
        if not self._is_a_standoff:
            return [
                _Striker(who, _STILL_TO_COME / (2 if who == self.actor else 1), True)
                for who in order
            ]
        # Whoever can afford to wait has the first blow, as the enemy comes within reach.
        ours = [_Striker(who, _STILL_TO_COME, False) for who in order if signs[who.id] > 0]
        return ours + [
            _Striker(who, _STILL_TO_COME / 2, False) for who in order if signs[who.id] < 0
        ]

    @property
    def _is_a_standoff(self) -> bool:
        knowledge, signs = self.knowledge, self.evaluator.signs
        if not (self.evaluator.knowledge.patience and knowledge.is_on_a_map) or self.actor.down:
            return False
        return not any(
            self._readiness(foe, who, blow) == 1
            for foe in knowledge.foes
            for who in self.standing
            if signs[who.id] > 0
            for blow in self._blows(foe, who)
        )

    def _in_coming_order(self) -> list[Fighter]:
        rank, fighters = self.fight.rank(), (who for who in self.standing if who.record.will_fight)
        return sorted(
            fighters, key=lambda who: (who == self.actor or not turns.is_yet_to_act(who), rank(who))
        )

    def _blows(self, attacker: Fighter, target: Fighter) -> list[Blow]:
        profile = self.knowledge.profile
        return self.knowledge.duels.blows(profile(attacker).usual, profile(target).usual)

    def _share_lost(
        self, attacker: Fighter, target: Fighter, health: float, has_to_come: bool
    ) -> float:
        """Return the share of the target's strength that the attacker's next turn would take."""
        actions, lost = self.fight.rules.base.actions_a_turn(attacker), 0.0
        for blow in self._blows(attacker, target):
            times = max(1, min(8, round(_REPEATED * actions / blow.price)))
            after = self._health(target, summed(*[blow.amounts] * times))
            readiness = self._readiness(attacker, target, blow) if has_to_come else 1
            lost = max(lost, (1 - after / health) * readiness)
        return lost

    def _readiness(self, attacker: Fighter, target: Fighter, blow: Blow) -> float:
        """Return 1 if the blow can come next turn, and less the further off it is."""
        knowledge, base, at = self.knowledge, self.fight.rules.base, attacker.at
        if not (knowledge.is_on_a_map and at and target.at):
            steps, actions = len(steps_toward(attacker, target)), base.actions_a_turn(attacker)
            return max(0.1, 1 - _REPEATED * steps / max(1, actions)) if steps else 1
        stride = 0 if attacker[TACTICS] == "hold" else knowledge.stride(attacker)
        threat_map = knowledge.threat_map
        if any(threat_map.menaces(at, stride, blow.reach, square) for square in base.eyes(target)):
            return 1
        beyond = threat_map.way_left(at, target.at) - stride - min(blow.reach, MELEE)
        return _A_TURN_AWAY / (1 + max(0, beyond) / (2 * max(1, stride)))

    # Resources and goals

    def _resources(self) -> Iterator[float]:
        """Yield what each of the rule systems' own resources is worth, in hit points."""
        knowledge, signs, gains = self.knowledge, self.evaluator.signs, self.averages.gains
        for who in self.people if knowledge.duels.resources else ():
            is_ours = signs[who.id] > 0
            if not (rivals := self._opponents_of(who)) or (who.down and not is_ours):
                continue
            rival = min(rivals, key=lambda rival: (rival != self.actor, hp_of(rival)))
            threats = prices.threats(
                knowledge.duels, knowledge.profile(who).usual, knowledge.profile(rival).usual
            )
            stakes = prices.stakes_of(
                who, rival, threats, (self._mean_hp(who), self._mean_hp(rival))
            )
            for resource, worth in knowledge.duels.resources.items():
                is_a_status = isinstance(resource, StatusRule)
                quantity = prices.quantity_of(who, resource) + gains[who.id, resource]
                if quantity if is_a_status else not who.down:
                    yield (1 if is_ours else -1) * worth(quantity, stakes)

    def _progress(self) -> float:
        """Return the chance that no enemy is left, plus 1 for each goal that has gone our way."""
        chances = (
            sum(chance for hurt, chance in self._wounds[foe.id] if hurt >= hp_of(foe))
            for foe in self.knowledge.foes
        )
        goals = sum(
            (1 if goal.side == self.actor.side else -1) * (1 if goal.state == "done" else -1)
            for goal in self.fight.state.goals.values()
            if goal.state != "open"
        )
        return _VICTORY * math.prod(chances) / self.knowledge.caution + goals
