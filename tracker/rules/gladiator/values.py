"""The values of Gladiator, and the state that the rules remember."""

from __future__ import annotations

from tracker.engine.state.keys import FightMemo, Key, Memo, Stat, numbers
from tracker.engine.state.kinds import COUNT, NOTATION, Fractional, ListOf, OneOf
from tracker.rules.gladiator import house
from tracker.rules.gladiator.terms import STANCES, ZONES

MOMENTUM: Stat[float] = Stat(
    "momentum", Fractional(0, 100_000, places=1), lambda who: who[BUDGET], lasting=False, total=True
)
NEXT_MOMENTUM = Stat("next_momentum", Fractional(-10_000, 10_000, places=1), 0, lasting=False)
BUDGET: Stat[float] = Stat("budget", house.TENTHS, lambda who: who.fight[house.BUDGET])
FLOW = Stat("flow", COUNT, 0, lasting=False, total=True)
STANCE = Stat("stance", OneOf(*STANCES), "neutral")
GUARDS = Stat("guards", ListOf(OneOf(*ZONES)), (), lasting=False, secret=True)
DAMAGE_DICE = Stat[int | str]("damage", NOTATION, lambda who: who.fight[house.DAMAGE])
ATTACK, INIT_BONUS, INT_BONUS = numbers("attack", "init_bonus", "int_bonus")

TN = Key("tn")  # for a status that makes its bearer harder to hit

BEGUN = Memo[int | None]("begun", None, lasting=False)  # the last pass in which the fighter acted
IS_RUNNING = Memo("running", False, lasting=False)  # Their last action was to withdraw.
RANGE = FightMemo[str | None]("range", None)  # the range between each pair of fighters
