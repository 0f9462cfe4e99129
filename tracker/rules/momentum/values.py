"""The values of Momentum, and the state that the rules remember."""

from __future__ import annotations

from typing import Any

from tracker.engine.state.keys import HouseRule, Memo, Stat, by_name, numbers
from tracker.engine.state.kinds import COUNT, NAME, WHOLE, ListOf
from tracker.rules.momentum import house


def _stat_from_house(rule: HouseRule[int]) -> Stat[int]:
    """Return a stat whose default is the house rule of the same name."""
    return Stat(rule.name, COUNT, lambda who: who.fight[rule], total=True)


MOMENTUM = Stat[int]("momentum", WHOLE, lambda who: who.fight[house.MOMENTUM], lasting=False)
ATTACK, DEFENCE, ATHLETICS = numbers("attack", "defence", "athletics")
PERSUASION, RESOLVE = numbers("persuasion", "resolve")
COORDINATION, MOBILITY = numbers("coordination", "mobility")
SKILLS = (ATTACK, DEFENCE, ATHLETICS, PERSUASION, RESOLVE, COORDINATION, MOBILITY)
WILLPOWER = _stat_from_house(house.WILLPOWER)
SPEED = _stat_from_house(house.SPEED)
SIZE = _stat_from_house(house.SIZE)
HANDS = _stat_from_house(house.HANDS)
REACH = _stat_from_house(house.REACH)
SWIM = Stat[int | None]("swim", COUNT, None)
CLIMB = Stat[int | None]("climb", COUNT, None)
FLY = Stat[int | None]("fly", COUNT, None)
SPEEDS: dict[str, Stat[Any]] = by_name(SPEED, SWIM, CLIMB, FLY)
WOUNDS = Stat("wounds", ListOf(NAME), ())

# This is the metres of their last move, if measured.
LAST_RUN = Memo[float | None]("last_run", None, lasting=False)
RAN_IN = Memo("ran_in", -1, lasting=False)  # the pass of that move

# This is its index in the last victim's wounds.
LAST_WOUND = Memo[int | None]("last_wound", None, lasting=False)
