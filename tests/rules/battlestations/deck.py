"""The fight that these tests start from, and ways of looking at it."""

from copy import copy
from functools import cache

import pytest
from attrs import evolve

from tests.story import Story

KARA = (
    "add Kara pc hp=8 combat=2 athletics=2 science=2 diplomacy=1"
    " at=0,0 held=blaster slung=knife,medkit"
)
GRUNT = "add Grunt hp=10 combat=1 at=1,0"
DAX = "add Dax pc hp=8 engineering=2 at=0,1"
NEXT_PHASE = ("next side", "next side")  # from the party's turn to the party's turn
KARA_WINS_BY_4 = "grapple Grunt free=no roll=10 vs=5"


@cache
def _opening():
    return Story("battlestations", KARA, GRUNT, "start")


def fight(*lines):
    """Kara has the turn, with Grunt beside her."""
    return copy(_opening()).do(*lines)


def seeded(story, count):
    """The same fight, with other luck each time."""
    for seed in range(count):
        twin = copy(story)
        twin.state = evolve(story.state, seed=seed)
        yield twin


def needs(natural):
    """The chance of at least this much on 2d6."""
    ways = sum(a + b >= natural for a in range(1, 7) for b in range(1, 7))
    return pytest.approx(ways / 36, abs=1e-4)


def lying(story, kind="item"):
    features = (one for one in story.fight.features() if one.kind == kind)
    return [(one.name, *map(str, sorted(one.squares))) for one in features]


def marks(story, name):
    [feature] = [one for one in story.fight.features() if one.name == name]
    return feature.marks


def refusals(*cases):
    """Each case is the lines that lead up to it, the refused line, and what the refusal names."""
    return pytest.mark.parametrize(
        ("before", "line", "reason"),
        [(case[:-2], *case[-2:]) for case in cases],
        ids=[f"{case[-2]} ~ {case[-1]}" for case in cases],
    )
