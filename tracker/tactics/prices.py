"""The price of each single effect, in hit points of damage to the enemy, for the quick policy."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.actions.action import Cost
from tracker.engine.actions.intent import HEALING, Expectation
from tracker.engine.advice import Resource, Staging, Stakes
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.tactics.duel_options import MELEE, DuelOption
from tracker.tactics.duels import Duels, Profile

# A wounded enemy still fights, so the last blow is worth this share more.
KILL_BONUS = 0.35
LEAST_THREAT = 0.3
LIFE = 0.4  # the worth of each hit point that keeps a fallen friend from death
_ITEM_LASTS = 3  # actions
_FOR_ANOTHER_DAY = 0.1
_WORTH_OF_KEEPING = 0.5  # the share of a scarce thing's damage that it is likely to do later
_NO_HP = 1_000.0


def hp_of(who: Fighter) -> float:
    hp = who.record.hp
    return _NO_HP if hp is None else hp


def threat(duels: Duels, attacker: Profile, target: Profile) -> float:
    attacks = duels.attacks(attacker.usual, target.usual)
    return attacks[0].damage if attacks else 0


@lru_cache(maxsize=5_000)
def threats(duels: Duels, ours: Profile, theirs: Profile) -> tuple[float, float]:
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

    For someone who has fallen, it is worth most if it gets them up.
    """
    outcomes = effect.outcomes or ((effect.amount, 1.0),)
    if hp <= 0:
        return sum(
            chance * (LIFE * min(amount, -hp) + (hp + amount + most / 2 if hp + amount > 0 else 0))
            for amount, chance in outcomes
        )
    need = 0.6 * (1 - hp / most)
    return need * sum(chance * min(amount, most - hp) for amount, chance in outcomes)


def worth_of_keeping(used_up: float, hp_of_the_rest: float) -> float:
    """Return what a scarce thing is worth kept, for the rest of the enemy or for another fight."""
    return max(_WORTH_OF_KEEPING * min(used_up, hp_of_the_rest), _FOR_ANOTHER_DAY * used_up)


def quantity_of(who: Fighter, resource: Resource) -> float:
    if isinstance(resource, StatusRule):
        return sum(status.amount or 1 for status in who.all_of(resource))
    value = who.value_named(resource.name)
    return len(value) if isinstance(value, tuple) else float(value or 0)


def stakes_of(
    bearer: Fighter, rival: Fighter, threats: tuple[float, float], hps: tuple[float, float]
) -> Stakes:
    (own_threat, rival_threat), (own_hp, rival_hp) = threats, hps
    actions_left = max(0.5, min(rival_hp / own_threat, 1 + own_hp / rival_threat) - 0.5)
    return Stakes(bearer, rival, own_threat, rival_threat, own_hp, rival_hp, actions_left)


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
        return threats(self.duels, self.ours.usual, self.theirs.usual)

    def exchange(self) -> float:
        """Return the worth of one of our hit points in the enemy's, taking turns as equal."""
        ours, theirs = self.threats()
        return min(2, max(0.5, ours / theirs))

    def worth(self, effects: Iterable[Expectation]) -> float:
        """Return the total worth to us of the effects on these two fighters."""
        total = 0.0
        for effect in effects:
            on_us = effect.who.id == self.ours.record.id
            if effect.what == DAMAGE and on_us:
                total -= self.exchange() * worth_of_damage(effect, self.our_hp)
            elif effect.what == DAMAGE:
                total += worth_of_damage(effect, self.their_hp)
            elif effect.what == HEALING and on_us:
                most = max(1, self.our_hp, self.ours.record.hp or 0)
                total += self.exchange() * worth_of_healing(effect, self.our_hp, most)
            elif effect.what == HEALING:
                total -= effect.amount
            elif effect.what in self.duels.resources:
                gain = (self if on_us else self.reversed())._gain_in_a_resource(effect)
                total += gain if on_us else -gain
            elif on_us:
                total += self._benefit(effect)
            else:  # No hindrance is worth more than felling the enemy.
                hindrance = -self.exchange() * self.reversed()._benefit(effect)
                total += min(hindrance, abs(effect.amount) * self.their_hp)
        return total

    def _gain_in_a_resource(self, effect: Expectation) -> float:
        worth, stakes = self.duels.resources[effect.what], _stakes_in(self)
        held = quantity_of(stakes.bearer, effect.what)
        if not isinstance(effect.what, StatusRule):
            return worth(held + effect.amount, stakes) - worth(held, stakes)
        if effect.amount > 0:
            return 0 if held else effect.amount * worth(effect.size or 1, stakes)
        return effect.amount * worth(held, stakes) if held else 0

    def _benefit(self, effect: Expectation) -> float:
        """Return the worth of our fighter's status for one action, or of an item for a few."""
        if isinstance(effect.what, StatusRule):
            return abs(effect.amount) * self._change_in_damage(effect)
        if effect.item is None:
            return 0
        lasts = min(_ITEM_LASTS, max(1, _stakes_in(self).actions_left))
        return abs(effect.amount) * self._change_in_damage(effect) * lasts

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


@lru_cache(maxsize=16)
def _stakes_in(pairing: Pairing) -> Stakes:
    bearer, rival = pairing.duels.fight_of(pairing.ours, pairing.theirs).everyone
    return stakes_of(bearer, rival, pairing.threats(), (pairing.our_hp, pairing.their_hp))


def _ranged_damage(duels: Duels, attacker: Profile, target: Profile) -> float:
    if not duels.rules.base.field_unit:
        return 0
    attacks = duels.attacks(attacker, target)
    return next((attack.damage for attack in attacks if attack.reach.most > MELEE), 0)


@lru_cache(maxsize=40_000)
def worthwhile_options(
    pairing: Pairing, staging: Staging | None, cost: Cost
) -> list[tuple[float, DuelOption]]:
    """Return our options of this cost that are worth anything, each with its worth per action."""
    options = pairing.duels.options(pairing.ours, pairing.theirs, staging)
    weighed = (
        (pairing.worth(option.effects) / max(1, option.price), option)
        for option in options
        if option.cost is cost
    )
    return [pair for pair in weighed if pair[0] > 0]
