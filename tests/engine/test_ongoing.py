"""Statuses that hurt or heal each turn, and half damage."""

import pytest

from tests.gremlin import EVERY_RULESET
from tests.story import Story
from tests.tables import people, play, refusal
from tracker.engine.preconditions import judge
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import StepContext
from tracker.language.parser import parse

CAST = ("add Ash 20 pc init=20", "add Bo 20 init=15", "add Cy 20 init=10")


def fight(*lines):
    return Story("freeform", *CAST, "start", *lines)


@pytest.mark.parametrize("rules", EVERY_RULESET)
def test_it_acts_as_the_bearers_turn_begins_in_every_ruleset(rules):
    story = Story(rules, "add Ash 20 pc", "add Bo 20", "set Ash init=9", "set Bo init=1", "start")
    story.do("status Bo burning damage=1d6")
    assert story["Bo"].hp == 20
    assert story.do("next tick=4")["Bo"].hp == 16
    assert story.line.startswith("next") and "tick=4" in story.line


@pytest.mark.parametrize(
    "lines",
    [
        ["start", "status Bo burning 2 damage=1"],
        ["start", "next", "status Bo burning 2 damage=1"],
        ["start", "next", "next", "status Bo burning 2 damage=1"],
        ["status Bo burning 2 damage=1", "start"],
        ["set Bo init=30", "status Bo burning 2 damage=1", "start"],
        ["status Ash,Bo burning 2 damage=1", "start"],
    ],
)
def test_two_rounds_are_two_times_whenever_it_is_given(lines):
    story = Story("freeform", *CAST, *lines, *["next round"] * 4)
    assert (story["Bo"].hp, story["Bo"].statuses) == (18, {})


def test_cover_takes_its_share_as_from_any_damage():
    assert fight("set Bo cover=3", "status Bo burning damage=5", "next")["Bo"].hp == 18


def test_a_turn_handed_about_acts_once():
    story = fight("status Bo burning damage=1", "turn Bo", "turn Ash", "next")
    assert (story.active, story["Bo"].hp) == ("Bo", 19)


@pytest.mark.parametrize(("line", "active"), [("next", "Cy"), ("turn Bo", "Ash")])
def test_the_turn_passes_on_from_one_whom_it_puts_out(line, active):
    story = fight("status Bo burning damage=20", line)
    assert (story.active, story.fallen) == (active, ["Bo"])


def test_when_all_burn_to_death_nobody_has_the_turn():
    assert fight("set Ash pc=off", "status Ash,Bo,Cy burning damage=20", "next").active is None


def test_a_fallen_troll_gets_up_and_a_dead_one_does_not():
    story = fight("status Bo,Cy regenerating heal=5", "damage Bo,Cy 20", "status Cy dead", "next")
    assert (story.active, story["Bo"].hp) == ("Bo", 5)
    assert story.do("next")["Cy"].hp == 0


def test_no_dice_are_asked_for_in_vain_and_the_table_is_asked_for_the_rest():
    story = fight("scene dice=ask", "status Bo mending heal=1d6", "status Bo burning damage=1d4")
    [question] = story.on_screen("next", "3")
    assert (question.key, question.prompt, story["Bo"].hp) == ("tick@bo", "Bo's burning", 17)


def test_renewing_keeps_the_damage_until_it_is_changed():
    story = fight("status Bo burning damage=2", "status Bo burning 3", "next")
    assert story["Bo"].hp == 18
    assert story.do("status Bo burning damage=0", "next round", "next")["Bo"].hp == 18


def test_bad_dice_are_refused_when_the_status_is_given():
    fight().refuses("status Bo burning damage=1d", "1d").refuses("status Bo x heal=-2", "negative")


def test_a_crewmate_named_as_the_actor_may_fall_before_acting_and_the_palette_cannot_tell():
    story = Story("battlestations", "add Al pc", "add Bea 3 pc", "add Orc", "start")
    story.do("scene dice=ask", "status Bea burning damage=2d6")
    asked = Fight(story.state, story.rules, StepContext(interactive=True))
    assert not judge(asked, parse(asked, "Bea: attack Orc")).reasons
    story.do("Bea: attack Orc tick=12")
    assert "Bea's turn is over before they can act" in story.log
    assert (story.active, story["Bea"].hp) == ("Al", -9)


def test_a_tables_own_status_acts_unless_it_is_given_with_other_dice(new_table, file):
    ours = file("ours.toml", '[statuses.bleeding]\ndamage = 2\n[statuses.mending]\nheal = "1d1"')
    table = new_table(*CAST, f"rules {ours}", "start", "status Bo bleeding", "status Bo mending")
    play(table, "status Cy bleeding damage=5", "next", "next")
    assert [one["hp"] for one in people(table).values()] == [20, 19, 15]
    bad = file("bad.toml", '[statuses.x]\nheal = "lots"')
    assert "statuses.x" in refusal(table, f"rules {bad}")


@pytest.mark.parametrize(
    ("words", "left"),
    [("15 half", 13), ("1 h", 20), ("2d6 half dmg=9", 16), ("9 half internal", 16), ("9 i h", 16)],
)
def test_half_damage_rounds_down(words, left):
    assert fight(f"damage Bo {words}")["Bo"].hp == left


def test_damage_is_halved_before_cover():
    assert fight("set Bo cover=2", "damage Bo 10 half")["Bo"].hp == 17


def test_dmg_for_damage_is_pointed_out():
    assert "give damage=1d6" in fight("status Bo burning dmg=1d6").log
