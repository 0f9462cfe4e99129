"""Checks. The odds and the roll come from the same object, so they cannot disagree."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Protocol

from tracker.dice import Dice, distribution
from tracker.engine.mechanics.averages import totals
from tracker.engine.mechanics.rolling import Rolled, roll_dice
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.rolls import RollSpec


class Odds(NamedTuple):
    chance: Fraction
    working: str  # the sum, and anything else worth knowing before Enter


class Result(NamedTuple):
    passed: bool
    margin: int
    variant: str = ""  # which of the action's special phrases tells it


Results = Iterable[tuple[Result, float]]  # every way that a check can go, with its chance


class Check(Protocol):
    def odds(self) -> Odds: ...

    def results(self) -> Results: ...

    def roll(self, fight: Fight) -> Result: ...


def settle_by(check: Check, fight: Fight) -> Result:
    """Roll the check, and record its result as that of the outcome that is being resolved."""
    result = check.roll(fight)
    fight.recorder.settle(result.passed, result.variant)
    return result


def percent(chance: Fraction) -> str:
    """Return a chance as a percentage. Only a certain result shows as 0% or 100%."""
    whole = round(100 * float(chance))
    return f"{whole if chance in (0, 1) else min(99, max(1, whole))}%"


class Threshold(NamedTuple):
    """A check in which a roll must meet a difficulty."""

    sum: RollSpec
    difficulty: int
    why: str = ""  # how the difficulty came about

    @property
    def aimed(self) -> RollSpec:
        why = f" ({self.why.strip()})" if self.why else ""
        return self.sum._replace(goal=f"vs {self.difficulty}{why}")

    def odds(self) -> Odds:
        return Odds(at_least(self.sum.all_dice, self.difficulty - self.sum.bonus), str(self.aimed))

    def results(self) -> Results:
        margins = totals(self.sum.all_dice, self.sum.bonus - self.difficulty)
        return [(Result(margin >= 0, margin), chance) for margin, chance in margins]

    def roll(self, fight: Fight) -> Result:
        return self.judge(roll_dice(fight, self.aimed))

    def judge(self, rolled: Rolled) -> Result:
        """Report dice that have been thrown already, as this check's roll."""
        rolled.aim_at(self.aimed)
        margin = rolled.total - self.difficulty
        rolled.report("success" if margin >= 0 else "failure")
        return Result(margin >= 0, margin)


class Contest(NamedTuple):
    """A check in which the first of two rolls must lead by `lead`. The margin is the difference."""

    mine: RollSpec
    theirs: RollSpec
    lead: int = 1
    foregone: bool | None = None  # whether the first wins, where the dice cannot change that

    def between(self, actor: Fighter, rival: Fighter | None) -> Contest:
        """Return the contest adjusted so that a helpless fighter cannot win it.

        A helpless rival throws no dice, and counts as rolling the lowest total.
        """
        if rival and rival.helpless:
            lowest = read_dice(int(self.theirs.dice.bounds[0]))
            return self._replace(theirs=self.theirs._replace(dice=lowest), foregone=True)
        return self._replace(foregone=False) if actor.helpless else self

    def given(self, margin: int) -> Result:
        """Return the result when the first roll is ahead by `margin`."""
        return _contest_result(margin, self.lead, self.foregone)

    def odds(self) -> Odds:
        if self.foregone is not None:
            return Odds(Fraction(self.foregone), f"{self.mine}; the helpless win no contest")
        needed = self.lead - self.mine.bonus + self.theirs.bonus
        chance = _ahead_by(self.mine.dice, self.theirs.dice, needed)
        return Odds(chance, f"{self.mine} vs {self.theirs}")

    def results(self) -> Results:
        ahead = self.mine.bonus - self.theirs.bonus
        return _contest_results(self.mine.dice, self.theirs.dice, ahead, self.lead, self.foregone)

    def roll(self, fight: Fight) -> Result:
        mine, theirs = roll_dice(fight, self.mine).report(), roll_dice(fight, self.theirs)
        return self.given(mine - (theirs.total if self.foregone else theirs.report()))


def tail(chances: Mapping[int, Fraction], needed: int) -> Fraction:
    return sum((chance for total, chance in chances.items() if total >= needed), Fraction())


@lru_cache(maxsize=1024)
def at_least(dice: Dice, needed: int) -> Fraction:
    return tail(distribution(dice), needed)


@lru_cache(maxsize=16)
def _differences(mine: Dice, theirs: Dice) -> Mapping[int, Fraction]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for ours, chance in distribution(mine).items():
        for other, other_chance in distribution(theirs).items():
            chances[ours - other] += chance * other_chance
    return chances


def _contest_result(margin: int, lead: int, foregone: bool | None) -> Result:
    if foregone is not None:
        margin = max(margin, lead) if foregone else min(margin, lead - 1)
    return Result(margin >= lead, margin)


@lru_cache(maxsize=256)
def _contest_results(
    mine: Dice, theirs: Dice, ahead: int, lead: int, foregone: bool | None
) -> Results:
    differences = _differences(mine, theirs).items()
    return tuple(
        (_contest_result(difference + ahead, lead, foregone), float(chance))
        for difference, chance in differences
    )


@lru_cache(maxsize=1024)
def _ahead_by(mine: Dice, theirs: Dice, needed: int) -> Fraction:
    return tail(_differences(mine, theirs), needed)
