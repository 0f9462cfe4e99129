"""What an option is worth, in hit points of damage to the enemy that it concerns."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.actions.action import Cost
from tracker.engine.actions.intent import HEALING, ITEM_LOST, ITEM_READIED, Expectation
from tracker.engine.advice import Stakes
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.tactics.duels import MELEE, DuelOption, Duels, Profile

KILL_BONUS = 0.35  # a wounded enemy still fights, so the last blow counts for this share more
LEAST_THREAT = 0.3
ITEM_LASTS = {ITEM_READIED: 3.0, ITEM_LOST: 1.5}  # actions
_NO_HP = 1_000.0


def hp_of(who: Fighter) -> float:
    hp = who.record.hp
    return _NO_HP if hp is None else hp


def threat(duels: Duels, attacker: Profile, target: Profile) -> float:
    attacks = duels.attacks(attacker.usual, target.usual)
    return attacks[0].damage if attacks else 0


@lru_cache(maxsize=5_000)
def _threats(duels: Duels, ours: Profile, theirs: Profile) -> tuple[float, float]:
    return max(LEAST_THREAT, threat(duels, ours, theirs)), max(
        LEAST_THREAT, threat(duels, theirs, ours)
    )


def worth_of_damage(effect: Expectation, hp: float) -> float:
    """Nothing for what is beyond their last hit point."""
    outcomes = effect.outcomes or ((effect.amount, 1.0),)
    return (
        sum(
            chance * (hp * (1 + KILL_BONUS) if amount >= hp else amount)
            for amount, chance in outcomes
        )
        if hp > 0
        else 0
    )


def worth_of_healing(effect: Expectation, hp: float, most: float) -> float:
    """Little until they are badly hurt, and for the fallen only what gets them up."""
    outcomes = effect.outcomes or ((effect.amount, 1.0),)
    if hp <= 0:
        return sum(
            chance * (hp + amount + most / 2) for amount, chance in outcomes if hp + amount > 0
        )
    need = 0.6 * (1 - hp / most)
    return need * sum(chance * min(amount, most - hp) for amount, chance in outcomes)


class Pairing(NamedTuple):
    """Someone of ours and an enemy, with their hit points."""

    duels: Duels
    ours: Profile
    theirs: Profile
    our_hp: float
    their_hp: float

    def reversed(self) -> Pairing:
        return Pairing(self.duels, self.theirs, self.ours, self.their_hp, self.our_hp)

    def threats(self) -> tuple[float, float]:
        return _threats(self.duels, self.ours.usual, self.theirs.usual)

    def exchange(self) -> float:
        """What one of our hit points is worth in theirs, if a turn is worth a turn."""
        ours, theirs = self.threats()
        return min(2, max(0.5, ours / theirs))

    def worth(self, effects: Iterable[Expectation]) -> float:
        """Of those that fall on either of the two."""
        total = 0.0
        for effect in effects:
            on_us = effect.who.id == self.ours.record.id
            bearer = self if on_us else self.reversed()
            if effect.what == DAMAGE:
                total += (
                    -self.exchange() * worth_of_damage(effect, self.our_hp)
                    if on_us
                    else worth_of_damage(effect, self.their_hp)
                )
            elif effect.what == HEALING:
                most = max(1, self.our_hp, self.ours.record.hp or 0)
                total += (
                    self.exchange() * worth_of_healing(effect, self.our_hp, most)
                    if on_us
                    else -effect.amount
                )
            elif (advised := bearer._advised(effect)) is not None:
                total += advised if on_us else -advised
            elif on_us:
                total += self._benefit(effect)
            else:  # no hindrance is worth as much as felling them
                hindrance = -self.exchange() * bearer._benefit(effect)
                total += min(hindrance, abs(effect.amount) * self.their_hp)
        return total

    def _actions_left(self) -> float:
        own, rival = self.threats()
        return max(0.5, min(self.their_hp / own, 1 + self.our_hp / rival) - 0.5)

    def _advised(self, effect: Expectation) -> float | None:
        """What a rule system says that an effect on ours is worth."""
        bearer, enemy = self.duels.fight_of(self.ours, self.theirs).everyone
        stakes = Stakes(
            bearer, enemy, *self.threats(), self.our_hp, self.their_hp, self._actions_left()
        )
        worths = (advisor.worth(effect, stakes) for advisor in self.duels.advisors)
        return next((one for one in worths if one is not None), None)

    def _benefit(self, effect: Expectation) -> float:
        """Of a status or an item of ours, for as long as it lasts and the duel does."""
        if not isinstance(effect.what, StatusRule) and effect.item is None:
            return 0
        usual = 1 if isinstance(effect.what, StatusRule) else ITEM_LASTS[effect.what]
        lasts = next(filter(None, (one.lasts(effect) for one in self.duels.advisors)), usual)
        return (
            abs(effect.amount)
            * self._change_in_blows(effect)
            * min(lasts, max(1, self._actions_left()))
        )

    def _change_in_blows(self, effect: Expectation) -> float:
        """What ours then deals more, and takes less, in one action each."""
        duels, before, theirs = self.duels, self.ours.usual, self.theirs.usual
        after = duels.changed(before, effect.what, effect.amount > 0, effect.size, effect.item)
        dealt = threat(duels, after, theirs) - threat(duels, before, theirs)
        if effect.item:  # a gun is worth having beside a better sword
            dealt = max(
                dealt,
                (_from_afar(duels, after, theirs) - _from_afar(duels, before, theirs)) / 2,
                key=abs,
            )
        spared = threat(duels, theirs, before) - threat(duels, theirs, after)
        return dealt + self.exchange() * spared


def _from_afar(duels: Duels, attacker: Profile, target: Profile) -> float:
    if not duels.rules.base.field_unit:
        return 0
    return next(
        (one.damage for one in duels.attacks(attacker, target) if one.reach.most > MELEE), 0
    )


@lru_cache(maxsize=40_000)
def worthwhile(pairing: Pairing, standing: str, cost: Cost) -> list[tuple[float, DuelOption]]:
    """Our options of that cost that are worth anything, with their worth for each action taken."""
    options = pairing.duels.options(pairing.ours, pairing.theirs, standing)
    weighed = (
        (pairing.worth(one.effects) / max(1, one.price), one) for one in options if one.cost is cost
    )
    return [pair for pair in weighed if pair[0] > 0]
