"""Average damage: the rules of `harm`, calculated instead of rolled."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import product

from tracker.dice import Dice, DiceError, distribution, rough_mean
from tracker.engine.mechanics.harm import blow_modifiers
from tracker.engine.state.common import COVER
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rolls import RollSpec
from tracker.model.modifiers import total_of

Amounts = tuple[tuple[int, float], ...]  # each possible amount, with its chance
_MOST_FACES = 300  # of all the dice in one roll


def exactly(amount: int) -> Amounts:
    return ((amount, 1.0),)


@lru_cache(maxsize=256)
def totals(dice: Dice, bonus: int = 0) -> Amounts:
    """Return each total of the dice plus the bonus, with its chance.

    Dice that explode, or are far too many, count as rolling their mean.
    """
    try:
        return tuple((total + bonus, float(chance)) for total, chance in distribution(dice).items())
    except DiceError:
        if sum(term.number * len(term.faces) for term in dice.terms) > _MOST_FACES or any(
            term.explodes or term.kept < term.number for term in dice.terms
        ):
            return exactly(round(rough_mean(dice)) + bonus)
    each_die = (
        tuple((term.factor * face, 1 / len(term.faces)) for face in term.faces)
        for term in dice.terms
        for _ in range(term.number)
    )
    return summed(exactly(dice.constant + bonus), *each_die)


@lru_cache(maxsize=256)
def summed(first: Amounts, *others: Amounts) -> Amounts:
    """Return the distribution of the sum of independent amounts."""
    for other in others:
        chances: dict[int, float] = defaultdict(float)
        for (amount, chance), (more, its_chance) in product(first, other):
            chances[amount + more] += chance * its_chance
        first = tuple(chances.items())
    return first


def mixed(cases: Iterable[tuple[Amounts, float]]) -> Amounts:
    """Return the distribution of an amount that follows one of these, each with its chance."""
    chances: dict[int, float] = defaultdict(float)
    for amounts, chance in cases:
        for amount, share in amounts if chance else ():
            chances[amount] += chance * share
    return tuple(chances.items())


def damage_amounts(spec: RollSpec) -> Amounts:
    """Return each total of a damage roll with its chance. A negative total counts as 0."""
    return tuple((max(0, total), chance) for total, chance in totals(spec.dice, spec.bonus))


def map_amounts(amounts: Amounts, by: Callable[[int], int]) -> Amounts:
    return tuple((by(amount), chance) for amount, chance in amounts)


def mean_blow(source: Fighter, target: Fighter, amounts: Amounts) -> float:
    """Return the mean damage that `harm.strike` would deal."""
    return mean_hurt(target, amounts, total_of(blow_modifiers(source, target)))


def mean_hurt(target: Fighter, amounts: Amounts, extra: int = 0) -> float:
    """Return the mean damage that `harm.hurt` would deal, after armour and cover."""
    return sum(amount * chance for amount, chance in after_armour(target, amounts, extra))


def chance_to_fell(source: Fighter, target: Fighter, amounts: Amounts) -> float:
    """Return the chance that a blow of these amounts leaves the target at 0 HP or less."""
    if (hp := target.hp) is None:
        return 0
    extra = total_of(blow_modifiers(source, target))
    return min(
        1, sum(chance for amount, chance in after_armour(target, amounts, extra) if amount >= hp)
    )


def after_armour(target: Fighter, amounts: Amounts, extra: int = 0) -> Amounts:
    """Return the amounts that reach the target's hit points, after armour and cover."""
    base = target.fight.rules.base
    protection = total_of(base.protection(target))
    soak = base.soak(target)
    soaks = totals(soak.spec.dice, soak.spec.bonus) if soak else exactly(0)
    return _through(amounts, extra - target[COVER], protection, soaks)


@lru_cache(maxsize=1024)
def _through(amounts: Amounts, always: int, protection: int, soaks: Amounts) -> Amounts:
    """Return the amounts after all modifiers. Protection and soak apply only to amounts over 0."""
    chances: dict[int, float] = defaultdict(float)
    for (amount, chance), (soaked, soak_chance) in product(amounts, soaks):
        left = amount + always + (protection - soaked if amount > 0 else 0)
        chances[max(0, left)] += chance * soak_chance
    return tuple(chances.items())
