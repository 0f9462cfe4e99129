"""Triggers and clocks that count in phases."""

import pytest

from tests.screen import Screen
from tests.story import Story
from tracker.table.views.pending_triggers import pending_triggers
from tracker.table.views.pips import clock_faces


def boarding(*lines):
    return Story("battlestations", "add Kara pc", "add Guard", *lines)


def test_phases_are_counted_across_rounds_and_the_newcomer_acts_in_that_phase():
    story = boarding("when phase 8 do add Marine", "start", "next round")
    assert "Marine" not in story.order
    story.do("next side", "next side", "next", "next")
    assert (story.json["round"], story.json["phase"], story.active) == (2, 2, "Marine")


def test_every_phase_fires_for_each_phase_that_is_skipped():
    story = boarding("when every phase do counter Guard alarm +1", "start", "next round")
    assert story["Guard"].alarm == 7


def test_where_there_are_no_phases_a_round_is_one():
    story = Story("freeform", "add Kara 9 pc", "when phase 2 do add Wolf 5", "clock Tide 2 phases")
    story.do("start", "next")
    assert ("Wolf" in story.order, story.json["clocks"]) == (True, {"Tide": 1})
    assert clock_faces(story.fight) == ["Tide ●○"]


def test_a_phase_that_has_begun_is_refused():
    boarding("start", "next round").refuses("when phase 3 do note x", "across rounds, this is 7")


@pytest.mark.parametrize("words", ["phases hidden", "hidden phases", "h p", "phase hidden"])
def test_a_clock_counts_phases_beside_one_that_counts_rounds(words):
    story = boarding(f"clock Main reactor 3 {words}", "clock Air 2", "start", "next", "next")
    assert clock_faces(story.fight) == ["Air ●● rounds", "Main reactor ●●○ phases (hidden)"]
    assert "Main reactor: 2 phases left" in story.log


def test_a_clock_keeps_its_unit_until_another_is_given():
    story = boarding("clock Air 3 phases", "clock Air 2", "clock Air +1")
    assert clock_faces(story.fight) == ["Air ●●● phases"]
    assert clock_faces(story.do("clock Air 2 rounds").fight) == ["Air ●● rounds"]


@pytest.mark.parametrize("typed", ["ev", "every", "every r"])
def test_a_beginning_still_means_every_round(typed):
    assert boarding(f"when {typed} do note x").line == "when every round do note x"


def test_phases_and_rounds_are_listed_in_the_order_they_will_come():
    story = boarding("when phase 8 do note c", "when round 2 do note b", "clock Air 3 phases")
    story.do("when clock Air do note a")
    assert [line[-1] for line in pending_triggers(story.fight, 3)] == ["a", "b", "c"]


def test_the_prompts_offer_phases_first_and_only_where_there_are_any(new_table):
    screen = Screen(new_table("add Kara pc", rules="battlestations")).press("CAir⏎3⏎⏎W⏎")
    assert screen.table.state.clocks["Air"].in_phases
    screen.shows("round 1, phase 2")
    screen = Screen(new_table("add Kara 9")).press("CAir⏎3⏎W").shows("every round")
    assert "phase" not in screen.text
    assert screen.table.state.clocks["Air"].left == 3
