"""Counters with a maximum, and clocks."""

import pytest

from tests.story import Story
from tests.table.views.test_player_view import all_that_players_get
from tests.tables import people, play
from tracker.model.errors import Damaged
from tracker.table.table import Table
from tracker.table.views.pips import pips
from tracker.table.views.roster import roster_row

CAST = ("add Ash 20 pc init=20", "add Bo 20 init=15", "start")


@pytest.mark.parametrize(
    ("line", "left", "most"),
    [
        ("counter Bo ammo -2", 0, 3),
        ("counter Bo ammo +5", 3, 3),
        ("counter Bo ammo 9", 3, 3),
        ("counter Bo ammo 4/6", 4, 6),
        ("set Bo ammo+=7", 3, 3),
        ("set Bo ammo=1/8", 1, 8),
    ],
)
def test_a_counter_stays_within_its_maximum(line, left, most):
    bo = Story("freeform", *CAST, "counter Bo ammo 2/3", line)["Bo"]
    assert (bo.ammo, bo.maxima) == (left, {"ammo": most})


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("counter Bo ammo -3", "only 2 ammo"),
        ("set Bo ammo-=3", "only 2 ammo"),
        ("counter Bo ammo 4/3", "from 0 to 3"),
        ("counter Bo ammo 1/x", "maximum"),
        ("counter Bo ammo 1/2/3", "whole number"),
        ("counter Bo darts 3 refill=turn", "N/MAX"),
        ("counter Bo ammo 1 refill=day", "turn, round or never"),
    ],
)
def test_overspending_and_bad_maxima_are_refused(line, reason):
    Story("freeform", *CAST, "counter Bo ammo 2/3").refuses(line, reason)


def test_it_refills_at_its_bearers_turn_or_as_the_round_begins():
    story = Story(
        "freeform", *CAST, "counter Bo a 0/2 refill=turn", "counter Bo b 0/2 refill=round"
    )
    assert (story.do("next")["Bo"].a, story["Bo"].b) == (2, 0)
    assert (story.do("counter Bo a -1", "next")["Bo"].a, story["Bo"].b) == (1, 2)
    assert story.do("counter Bo a 1/2 refill=never", "next")["Bo"].a == 1


def test_the_maximum_is_ones_own_and_goes_with_the_counter():
    story = Story("freeform", *CAST, "counter Bo ammo 2/3", "counter Ash ammo -5")
    assert story["Ash"].ammo == -5
    assert story.do("set Bo ammo=none", "counter Bo ammo 9")["Bo"].ammo == 9


def test_the_roster_draws_pips_until_there_are_too_many():
    row = roster_row(Story("freeform", *CAST, "counter Bo ammo 2/3").fight.named("Bo"))
    assert [badge.text for badge in row.badges] == ["ammo ●●○"]
    assert pips(12, 30) == "12/30"


def test_a_clock_counts_rounds_and_not_phases_and_stops_at_zero():
    story = Story("battlestations", "add Al pc", "start", "clock Hull breach 2", *["next"] * 5)
    assert story.json["clocks"] == {"Hull breach": 2}
    assert story.do("next").json["clocks"] == {"Hull breach": 1}
    assert story.do("next round", "next round").json["clocks"] == {"Hull breach": 0}


@pytest.mark.parametrize(
    ("words", "clocks"),
    [
        ("rit +2", {"Ritual": 5}),
        ("Ritual -9", {"Ritual": 0}),
        ("ritual 1", {"Ritual": 1}),
        ("Ritual none", {}),
        ("Wave 2 4 hidden", {"Ritual": 3, "Wave 2": 4}),
    ],
)
def test_a_clock_is_changed_and_removed(words, clocks):
    assert Story("freeform", "clock Ritual 3", f"clock {words}").json["clocks"] == clocks


def test_a_change_to_no_clock_is_refused():
    Story("freeform", "clock Ritual 3").refuses("clock Tide +1", "No clock").refuses(
        "clock A 1.5", "needs its rounds"
    )


def test_a_hidden_clock_stays_so_until_it_is_shown(new_table):
    table = new_table(*CAST, "clock Tide 3", "clock Doom 5 hidden", "next round", "clock Doom 3")
    shown = all_that_players_get(table)
    assert ("Tide ●●○" in shown, "Doom" in shown) == (True, False)
    assert "Doom ●●●" in all_that_players_get(play(table, "clock Doom +0 shown"))


def test_both_come_back_with_the_save_and_a_bad_edit_is_named(new_table):
    with new_table(*CAST, "counter Bo ammo 0/3 refill=turn", "clock Tide 3") as table:
        path = table.file.path
    with Table.open(path) as table:
        assert people(play(table, "next"))["Bo"]["ammo"] == 3
    path.write_text(path.read_text("utf-8").replace("left = 3", "left = -3", 1), "utf-8")
    with pytest.raises(Damaged, match=r"clocks\.Tide"):
        Table.open(path)


def test_a_counter_is_removed_and_the_start_of_a_clocks_name_is_pointed_out():
    story = Story("freeform", *CAST, "counter Bo ki 1/2", "counter Bo ki none")
    assert (hasattr(story["Bo"], "ki"), story["Bo"].maxima) == (False, {})
    assert "did you mean Dark Ritual" in story.do("clock Dark Ritual 3", "clock Dar 3").log
