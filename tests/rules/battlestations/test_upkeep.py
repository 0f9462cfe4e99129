import pytest

from tests.rules.battlestations.deck import (
    DAX,
    NEXT_PHASE,
    fight,
    needs,
)


@pytest.mark.parametrize(
    ("hp", "statuses"),
    [(1, []), (0, ["unconscious"]), (-5, ["unconscious"]), (-6, ["dying", "unconscious"])],
)
def test_hp_goes_below_zero_through_unconscious_to_dying(hp, statuses):
    grunt = fight(f"damage Grunt {10 - hp}")["Grunt"]
    assert (grunt.hp, sorted(grunt.statuses)) == (hp, statuses)


def test_the_unconscious_are_skipped():
    assert fight(DAX, "hp Dax =0", "next").active == "Grunt"


def test_the_dying_take_1d6_through_armour_as_the_round_ends():
    story = fight(DAX, "set Dax hp=-6 armour=3", *NEXT_PHASE * 5, "next")
    assert story["Dax"].hp == -6
    assert story.refuses("next dmg=7", "1 to 6").do("next dmg=4")["Dax"].hp == -10


@pytest.mark.parametrize("lines", [["hp Grunt =-5"], ["hp Grunt =-9", "status Grunt dead"]])
def test_the_merely_unconscious_and_the_dead_get_no_worse(lines):
    story = fight(*lines)
    before = story["Grunt"].hp
    assert story.do("next round dmg=4")["Grunt"].hp == before


def test_only_the_gm_marks_someone_dead():
    story = fight("damage Grunt 100")
    assert "dead" not in story["Grunt"].statuses
    assert list(story.do("status Grunt dead")["Grunt"].statuses) == ["dead"]


@pytest.mark.parametrize(
    "line", ["brace", "peek 0,1", "prepare attack", "pack blaster", "pop", "overwatch noise attack"]
)
def test_falling_ends_whatever_one_was_about(line):
    assert list(fight(line, "hp Kara =0")["Kara"].statuses) == ["unconscious"]


def test_ooc_comes_off_checks_and_falls_by_1_a_phase():
    story = fight("scene ooc=2")
    for natural in (8, 7, 6, 6):
        assert story.chance("attack Grunt") == needs(natural)
        story.do(*NEXT_PHASE)
