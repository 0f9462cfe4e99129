"""The roll of 2d6 in three bands, and the glitches and boosts that bend it."""

from __future__ import annotations

from collections import Counter
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from tracker.dice import distribution
from tracker.engine.action import Act, CheckRule
from tracker.engine.checks import Odds, Result, percent
from tracker.engine.fight import Fight
from tracker.engine.fighter import Fighter
from tracker.engine.rolls import TWO_D6, Sum
from tracker.model.state import Status

# How many glitch sources each status is. A boost counts against them.
SOURCES = {
    "glitched": 1,
    "degraded": 2,
    "pinned": 1,
    "strained": 1,
    "off balance": 1,
    "boosted": -1,
    "elevated": -2,
}
HARM_SOURCES = {2: ("stunned", 1), 1: ("wounded", 2)}  # by the boxes left


class Band(IntEnum):
    MISS = 0
    PARTIAL = 1
    FULL = 2


def sources(who: Fighter) -> list[tuple[str, int]]:
    found = [(one.name, SOURCES[one.name]) for one in who.record.statuses if one.name in SOURCES]
    if who.fight.rules.base.hp_as_boxes and who.hp in HARM_SOURCES:
        found.append(HARM_SOURCES[who.hp])
    return found


def net_glitch(who: Fighter) -> int:
    return sum(count for _, count in sources(who))


def glitch_name(net: int) -> str:
    return ("elevated", "boosted", "", "glitched", "degraded")[max(-2, min(2, net)) + 2]


def with_net_glitch(who: Fighter, statuses: list[Status]) -> list[Status]:
    """One status stands for all the sources, and names them."""
    found = sources(who)
    if not (name := glitch_name(sum(count for _, count in found))):
        return statuses
    own = who.status(name)
    others = ", ".join(source for source, _ in found if source != name)
    summed = Status(name, until=own.until if own else None, note=others)
    return [
        summed,
        *(one for one in statuses if one.name not in (*map(glitch_name, (-2, -1, 1, 2)),)),
    ]


def band_of(total: int, glitch: int) -> Band:
    band = (total >= 7) + (total >= 10)
    bent = {
        "elevated": band + 1,
        "boosted": max(band, 1),
        "glitched": min(band, 1),
        "degraded": band - 1,
    }
    return Band(max(0, min(2, bent.get(glitch_name(glitch), band))))


class MoveRoll(NamedTuple):
    """Its result's margin is the band."""

    sum: Sum
    glitch: int
    certain: bool = False

    @property
    def spec(self) -> Sum:
        name = glitch_name(self.glitch)
        return self.sum._replace(goal=f"({name})" if name else "")

    def odds(self) -> Odds:
        if self.certain:
            return Odds(Fraction(1), "an opportunity: a full hit with no roll")
        ways: Counter[Band] = Counter()
        for total, chance in distribution(TWO_D6).items():
            ways[band_of(total + self.sum.bonus, self.glitch)] += (
                36 // chance.denominator * chance.numerator
            )
        full, partial, miss = (percent(Fraction(ways[band], 36)) for band in reversed(Band))
        working = f"{self.spec} · 10+ {full}, 7-9 {partial}, miss {miss}"
        return Odds(Fraction(36 - ways[Band.MISS], 36), working)

    def roll(self, fight: Fight) -> Result:
        if self.certain:
            fight.say("The opportunity makes it a full hit")
            return Result(True, Band.FULL)
        rolled = fight.roll(self.spec)
        band = band_of(rolled.total, self.glitch)
        rolled.report(("a miss", "a partial hit", "a full hit")[band])
        return Result(band > Band.MISS, band)


def move_roll(act: Act, stat: str) -> MoveRoll:
    terms = (*act.actor.terms(stat), *act.situation())
    spec = Sum("roll", f"{act.actor}'s {stat.title()}", act.actor, TWO_D6, terms)
    return MoveRoll(spec, net_glitch(act.actor))


def roll_plus(stat: str) -> CheckRule:
    return CheckRule(f"2d6 + {stat.title()}", lambda act: move_roll(act, stat))
