"""The worth of an option, measured in hit points of damage to the enemy."""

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

# A wounded enemy still fights, so the last blow is worth this share more.
KILL_BONUS = 0.35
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
    dealt, taken = threat(duels, ours, theirs), threat(duels, theirs, ours)
    return max(LEAST_THREAT, dealt), max(LEAST_THREAT, taken)


def worth_of_damage(effect: Expectation, hp: float) -> float:
    """Return the worth of damage to someone with `hp` left. Overkill is worth nothing."""
    if hp <= 0:
        return 0
    outcomes = effect.outcomes or ((effect.amount, 1.0),)
    return sum(
        chance * (hp * (1 + KILL_BONUS) if amount >= hp else amount) for amount, chance in outcomes
    )


def worth_of_healing(effect: Expectation, hp: float, most: float) -> float:
    """Return the worth of healing, which grows with the wounds.

    For someone who has fallen, only healing that gets them up counts.
    """
    outcomes = effect.outcomes or ((effect.amount, 1.0),)
    if hp <= 0:
        return sum(
            chance * (hp + amount + most / 2) for amount, chance in outcomes if hp + amount > 0
        )
    need = 0.6 * (1 - hp / most)
    return need * sum(chance * min(amount, most - hp) for amount, chance in outcomes)


class Pairing(NamedTuple):
    """A fighter of our side and an enemy, with their hit points."""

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
        """Return the worth of one of our hit points in the enemy's, taking turns as equal."""
        ours, theirs = self.threats()
        return min(2, max(0.5, ours / theirs))

    def worth(self, effects: Iterable[Expectation]) -> float:
        """Return the total worth to us of the effects on these two fighters."""
        total = 0.0
        for effect in effects:
            on_us = effect.who.id == self.ours.record.id
            bearer = self if on_us else self.reversed()
            if effect.what == DAMAGE and on_us:
                total -= self.exchange() * worth_of_damage(effect, self.our_hp)
            elif effect.what == DAMAGE:
                total += worth_of_damage(effect, self.their_hp)
            elif effect.what == HEALING and on_us:
                most = max(1, self.our_hp, self.ours.record.hp or 0)
                total += self.exchange() * worth_of_healing(effect, self.our_hp, most)
            elif effect.what == HEALING:
                total -= effect.amount
            elif (advised := bearer._advised(effect)) is not None:
                total += advised if on_us else -advised
            elif on_us:
                total += self._benefit(effect)
            else:  # No hindrance is worth more than felling the enemy.
                hindrance = -self.exchange() * bearer._benefit(effect)
                total += min(hindrance, abs(effect.amount) * self.their_hp)
        return total

    def _actions_left(self) -> float:
        own, rival = self.threats()
        return max(0.5, min(self.their_hp / own, 1 + self.our_hp / rival) - 0.5)

    def _advised(self, effect: Expectation) -> float | None:
        """Return the worth that an advisor gives to an effect on our fighter, if any does."""
        bearer, enemy = self.duels.fight_of(self.ours, self.theirs).everyone
        stakes = Stakes(
            bearer, enemy, *self.threats(), self.our_hp, self.their_hp, self._actions_left()
        )
        worths = (advisor.worth(effect, stakes) for advisor in self.duels.advisors)
        return next((worth for worth in worths if worth is not None), None)

    def _benefit(self, effect: Expectation) -> float:
        """Return the worth of our fighter's status or item, for as long as it and the duel last."""
        if not isinstance(effect.what, StatusRule) and effect.item is None:
            return 0
        usual = 1 if isinstance(effect.what, StatusRule) else ITEM_LASTS[effect.what]
        lasts = next(
            filter(None, (advisor.lasts(effect) for advisor in self.duels.advisors)), usual
        )
        return (
            abs(effect.amount)
            * self._change_in_damage(effect)
            * min(lasts, max(1, self._actions_left()))
        )

    def _change_in_damage(self, effect: Expectation) -> float:
        """Return our gain from the effect in damage dealt and avoided, over one action each."""
        duels, before, theirs = self.duels, self.ours.usual, self.theirs.usual
        after = duels.changed(before, effect.what, effect.amount > 0, effect.size, effect.item)
        dealt = threat(duels, after, theirs) - threat(duels, before, theirs)
        if effect.item:  # A gun is worth having even beside a better sword.
            dealt = max(
                dealt,
                (_ranged_damage(duels, after, theirs) - _ranged_damage(duels, before, theirs)) / 2,
                key=abs,
            )
        spared = threat(duels, theirs, before) - threat(duels, theirs, after)
        return dealt + self.exchange() * spared


def _ranged_damage(duels: Duels, attacker: Profile, target: Profile) -> float:
    if not duels.rules.base.field_unit:
        return 0
    attacks = duels.attacks(attacker, target)
    return next((attack.damage for attack in attacks if attack.reach.most > MELEE), 0)


@lru_cache(maxsize=40_000)
def worthwhile_options(
    pairing: Pairing, position: str, cost: Cost
) -> list[tuple[float, DuelOption]]:
    """Return our options of this cost that are worth anything, each with its worth per action."""
    options = pairing.duels.options(pairing.ours, pairing.theirs, position)
    weighed = (
        (pairing.worth(option.effects) / max(1, option.price), option)
        for option in options
        if option.cost is cost
    )
    return [pair for pair in weighed if pair[0] > 0]
