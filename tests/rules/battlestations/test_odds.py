"""The odds, against icepool and against the tracker's own dice."""

import pytest
from icepool import Die, d6
from icepool import map as each_outcome

from tests.rules.battlestations.deck import (
    fight,
    seeded,
)

PROFESSIONS = {
    0: "profession=piloting",
    1: "profession=combat reroll_dice=1",
    2: "profession=combat",
}
LOST = -1


def margins(bonus, difficulty, rerolls):
    """A check's margin, where a failure takes whichever reroll is likeliest to succeed."""

    def margin(natural):
        return (
            natural + bonus - difficulty if natural > 2 and natural + bonus >= difficulty else LOST
        )

    def after(first, second):
        if margin(first + second) != LOST or not rerolls:
            return margin(first + second)
        ways = [d6 + max(first, second), d6 + min(first, second), *[2 @ d6] * (rerolls == 2)]
        return max((way.map(margin) for way in ways), key=lambda die: die.probability(">", LOST))

    return each_outcome(after, d6, d6)


def about(chance):
    return pytest.approx(float(chance), abs=1e-4)


@pytest.mark.parametrize("rerolls", PROFESSIONS)
def test_a_checks_odds_agree_with_icepool(rerolls):
    story = fight(f"set Kara {PROFESSIONS[rerolls]}")
    for difficulty in range(17):
        expected = margins(2, difficulty, rerolls).probability(">", LOST)
        assert story.chance(f"check combat {difficulty}") == about(expected), difficulty


@pytest.mark.parametrize(("rerolls", "failures"), [(0, 1 / 36), (1, 1 / 216), (2, 1 / 1296)])
def test_only_a_natural_2_fails_an_easy_check(rerolls, failures):
    story = fight(f"set Kara {PROFESSIONS[rerolls]}")
    assert story.chance("check combat 0") == about(1 - failures)


@pytest.mark.parametrize("mine", PROFESSIONS)
@pytest.mark.parametrize("theirs", PROFESSIONS)
@pytest.mark.parametrize(
    ("change", "bonus", "difficulty"),
    [("combat=2", 2, 8), ("combat=9", 9, 8), ("held=blaster,sword", 2, 11), ("traits=agile", 2, 7)],
)
def test_a_grapples_odds_agree_with_icepool(mine, theirs, change, bonus, difficulty):
    story = fight(f"set Kara {change} {PROFESSIONS[mine]}", f"set Grunt {PROFESSIONS[theirs]}")
    wins = margins(bonus, difficulty, mine) > margins(1, 8, theirs)
    assert story.chance("grapple Grunt") == about(wins.probability(True))


def test_a_grapple_on_the_helpless_needs_only_a_success():
    wins = margins(2, 8, 0) > Die([LOST])
    assert fight("hp Grunt =0").chance("grapple Grunt") == about(wins.probability(True))


@pytest.mark.parametrize("rerolls", PROFESSIONS)
@pytest.mark.parametrize("line", ["check combat 11", "grapple Grunt free=no"])
def test_many_rolls_land_near_the_stated_odds(rerolls, line):
    story, tries = fight(f"set Kara {PROFESSIONS[rerolls]}"), 600
    stated = story.chance(line)
    made = sum(twin.do(line).outcomes[0][-1] == "success" for twin in seeded(story, tries))
    assert made / tries == pytest.approx(stated, abs=3 * (stated * (1 - stated) / tries) ** 0.5)
