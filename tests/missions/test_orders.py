"""Giving orders, rousing the unaware, and orders whose subject goes."""

import pytest

from tests.missions.ships import GUARD, KARA, aboard
from tests.story import Story
from tracker.table.views.sheet import sheet_rows


@pytest.mark.parametrize(
    "orders", ["guard Dock", "protect Kara", "unaware", "bystander", "flee Engine", "guard 7,1"]
)
def test_the_value_is_the_order_as_typed_until_it_is_taken_back(orders):
    story = aboard(KARA, GUARD, f"orders Guard {orders}")
    assert story["Guard"].orders == orders
    assert story.do("orders Guard none")["Guard"].orders is None


def test_orders_show_on_the_sheet():
    story = aboard(GUARD, "orders Guard guard Dock")
    assert "Guard the Dock" in str(sheet_rows(story.fight.named("Guard")))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("orders Guard guard Bridge", "choose from Engine, Dock"),
        ("orders Guard protect Zed", "Kara"),
        ("orders Guard protect Guard", "own protector"),
        ("orders Guard dance", "guard.*protect.*unaware"),
    ],
)
def test_an_order_that_names_nothing_is_refused_with_what_there_is(line, reason):
    aboard(KARA, GUARD).refuses(line, reason)


@pytest.mark.parametrize(
    ("orders", "removal"),
    [("guard Dock", "erase 6,0..10,4"), ("protect Kara", "remove Kara")],
)
def test_orders_end_with_a_warning_when_their_subject_goes(orders, removal):
    story = aboard(KARA, GUARD, f"orders Guard {orders}", removal)
    assert "no longer in the fight" in story.log
    assert story["Guard"].orders is None


def test_a_closed_door_keeps_a_guard_unaware_until_an_enemy_is_in_sight():
    story = aboard(KARA, GUARD, "orders Guard unaware", "start", "place Kara 4,2")
    assert story["Guard"].orders == "unaware"
    story.do("place Kara 7,2")
    assert (story["Guard"].orders, "Guard is roused" in story.log) == (None, True)


def test_the_alarm_spreads_to_friends_in_sight_and_no_further():
    story = aboard("add Kara pc", GUARD, "add Cook at=7,1", "add Stoker at=0,0")
    story.do("orders foes unaware", "start", "damage Guard 1")
    assert [story[name].orders for name in ("Guard", "Cook", "Stoker")] == [None, None, "unaware"]


def test_a_hidden_enemy_rouses_nobody():
    story = aboard("add Kara pc at=7,2", "hide Kara", GUARD, "orders Guard unaware", "start")
    assert story["Guard"].orders == "unaware"
    assert story.do("reveal Kara")["Guard"].orders is None


def test_with_no_map_an_enemy_in_the_same_place_rouses():
    story = Story("freeform", "add Kara 9 pc", "add Orc 5", "place Orc Gate", "orders Orc unaware")
    assert story.do("start")["Orc"].orders == "unaware"
    assert story.do("place Kara Gate")["Orc"].orders is None


def test_a_bystander_keeps_nobody_from_winning():
    story = aboard(KARA, GUARD, "add Cook at=7,1", "orders Cook bystander", "start")
    assert story.do("hp Guard =0").json["winner"] == "party"
