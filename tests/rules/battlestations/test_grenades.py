import pytest

from tests.rules.battlestations.deck import (
    DAX,
    NEXT_PHASE,
    fight,
    lying,
    needs,
    refusals,
    seeded,
)

ARMED = "set Kara held=grenade"


def test_a_grenade_costs_nothing_and_goes_off_as_the_phase_ends():
    story = fight("grenade 0,1", "brace", "next")
    assert (story["Kara"].hp, story["Grunt"].hp) == (8, 10)
    story.do("next dmg=5")
    assert (story["Kara"].hp, story["Grunt"].hp, lying(story, "grenade")) == (4, 6, [])


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        (["grenade 3,0"], 6),
        (["grenade 4,0"], 10),
        (["grenade 3,1"], 10),
        (["grenade 3,0", "wall 2,0"], 10),
        (["grenade 3,0", "set Grunt armour=3"], 9),
        (["grenade 3,0", "grenade 2,0"], 2),
        (["grenade 3,0", "erase 3,0"], 10),
        (["grenade 4,0", "house grenade_radius=3"], 6),
        (["grenade 3,0", "house grenade_damage=1d6"], 5),
    ],
)
def test_a_blast_hurts_all_in_sight_within_2_squares(lines, hp):
    assert fight(*lines, "next", "next dmg=5")["Grunt"].hp == hp


def test_a_peek_into_the_blast_is_caught_in_it():
    assert fight("grenade 0,3", "peek 0,1", "next", "next dmg=5")["Kara"].hp == 4


@pytest.mark.parametrize("lines", [["grenade"], ["grenade 9,9", "place Grunt none"]])
def test_the_gm_is_told_when_a_blast_is_not_tracked(lines):
    story = fight(*lines, *NEXT_PHASE)
    assert "not tracked" in story.log
    assert story["Grunt"].hp == 10


def test_a_thrown_grenade_is_spent_and_lands_on_its_square():
    story = fight(ARMED, "throw-grenade 5,0 roll=6").refuses("brace", "action")
    assert (story["Kara"].held, lying(story, "grenade")) == ([], [("live grenade", "5,0")])


def test_a_miss_lands_a_square_off_but_never_in_a_wall():
    landings = {
        lying(story.do("throw-grenade 5,0 roll=5"), "grenade")[0][1]
        for story in seeded(fight(ARMED, "wall 6,0"), 30)
    }
    assert landings == {"4,0", "5,1", "5,-1"}


def test_a_house_rule_sets_the_difficulty_of_the_throw():
    assert fight(ARMED, "house grenade_throw=11").chance("throw-grenade 5,0") == needs(9)


def test_a_diver_takes_6d6_and_nobody_else_anything():
    story = fight("grenade 1,1", "dive-on-grenade", "next").refuses("next dmg=5", "6 to 36")
    story.do("next dmg=12")
    assert (story["Kara"].at, story["Kara"].hp, story["Grunt"].hp) == ([1, 1], -4, 10)
    assert "on grenade" not in story["Kara"].statuses


def test_a_diver_who_moves_off_smothers_nothing():
    story = fight("grenade 1,1", "dive-on-grenade", "move 1,6", "next", "next dmg=5")
    assert (story["Kara"].hp, story["Grunt"].hp) == (8, 6)


@pytest.mark.parametrize(("words", "at"), [("", [0, 2]), ("0,4", [0, 4])])
def test_the_dive_is_for_the_nearest_grenade_unless_one_is_named(words, at):
    story = fight("grenade 9,9", "grenade 0,4", "grenade 0,2", f"dive-on-grenade {words}")
    assert story["Kara"].at == at


@refusals(
    ("throw-grenade 5,0", "grenade held"),
    ("set Kara slung=grenade", "throw-grenade 5,0", "grenade held"),
    (ARMED, "wall 3,0", "throw-grenade 5,0", "line of sight"),
    (ARMED, "wall 3,0", "throw-grenade 3,0", "wall"),
    ("grenade here", "here"),
    ("dive-on-grenade", "live grenade"),
    ("feature item grenade 0,1", "dive-on-grenade", "live grenade"),
    ("grenade 0,6", "dive-on-grenade", "move of 5"),
    ("grenade 0,4", "wall 0,1", "dive-on-grenade", "move of 5"),
    (DAX, "grenade 0,2", "dive-on-grenade", "Dax: dive-on-grenade", "live grenade"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
