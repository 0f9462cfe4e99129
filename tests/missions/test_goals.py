"""When each kind of goal is done or fails, who then wins, and what the command refuses."""

import pytest

from tests.missions.ships import GUARD, KARA, aboard, states
from tests.story import Story

ILSE = "add Ilse hp=5 side=prisoners at=1,2"


def brawl(*lines):
    return Story("freeform", "add Kara 10 pc init=9", "add Orc 10 x2 init=5", *lines)


def test_defeat_waits_for_all_of_them_and_wins_with_others_standing():
    story = brawl("add Ogre 30", "goal party defeat Orc*", "start", "damage Orc 1 10")
    assert states(story) == ["open"]
    story.do("damage Orc 2 10")
    assert (states(story), story.json["winner"]) == (["done"], "party")


def test_defeating_a_side_counts_its_latecomers_but_not_its_bystanders():
    story = brawl("add Cook 3", "orders Cook bystander", "goal party defeat foes", "start")
    story.do("add Wolf 5", "damage Orc* 10")
    assert states(story) == ["open"]
    assert states(story.do("damage Wolf 5")) == ["done"]


def test_someone_removed_in_the_fight_is_defeated_but_one_removed_before_it_is_missed():
    assert states(brawl("goal party defeat Orc 1", "start", "remove Orc 1")) == ["done"]
    story = brawl("goal party defeat Orc 1", "remove Orc 1")
    assert "Goal 1, Defeat Orc 1, names what is no longer in the fight: Orc 1" in story.log
    assert states(story.do("start")) == ["open"]
    assert "Orc 1 no longer in the fight" in story.do("goal").log


def test_reach_needs_everyone_who_stands():
    story = aboard(KARA, "add Dax pc at=1,1", "add Bo pc at=1,3", GUARD, "goal party reach Dock")
    story.do("start", "place Kara 7,1", "place Dax 7,2")
    assert states(story) == ["open"]
    assert states(story.do("hp Bo =0")) == ["done"]


def test_reach_waits_for_earlier_required_goals_but_not_for_optional_ones():
    story = aboard(KARA, GUARD, "goal party hack Dock optional", "goal party wreck Engine")
    story.do("goal party reach Engine", "start")
    assert states(story) == ["open", "open", "open"]
    story.do("sabotage-module Engine roll=9 dmg=6,6")
    assert (states(story), story.json["winner"]) == (["open", "done", "done"], "party")


def test_a_place_too_small_for_the_side_counts_those_who_queue():
    story = aboard(KARA, "add Dax pc at=1,1", GUARD, "goal party reach 8,2", "start")
    assert states(story.do("place Kara 8,2")) == ["open"]
    assert states(story.do("place Dax 7,2")) == ["done"]


def test_a_place_with_no_squares_is_reached_by_name():
    story = brawl("place Orc* Gate", "goal party reach Gate", "start")
    assert states(story.do("place Kara Gate")) == ["done"]


def test_nothing_is_judged_while_people_are_still_being_placed():
    story = aboard("add Kara pc at=7,1", GUARD, "goal party reach Dock", "place Kara 1,1", "start")
    assert states(story) == ["open"]


def test_bring_is_done_by_walking_and_fails_by_death_but_not_by_a_fall():
    story = aboard(KARA, GUARD, ILSE, "goal party bring Ilse Dock", "start")
    assert states(story.do("hp Ilse =0")) == ["open"]
    assert states(story.do("status Ilse dead")) == ["failed"]
    story = aboard(KARA, GUARD, ILSE, "goal party bring Ilse Dock", "start", "place Ilse 6,1")
    assert states(story) == ["done"]


def test_an_item_is_not_brought_while_an_enemy_holds_it():
    story = aboard(KARA, GUARD, "set Guard held=codes", "goal party bring codes Dock", "start")
    assert states(story) == ["open"]
    story.do("hand Kara codes")
    assert states(story) == ["open"]
    assert states(story.do("place Kara 7,1")) == ["done"]


def test_hack_is_done_by_a_hack_that_succeeds():
    story = aboard("add Kara pc science=3 at=2,2", GUARD, "goal party hack Engine", "start")
    assert states(story.do("password-hack Engine roll=2")) == ["open"]
    assert states(story.do("next round", "password-hack Engine roll=12")) == ["done"]


def test_survival_is_judged_before_the_next_round_can_fell_anyone():
    story = brawl("goal party survive 1", "when round 2 do hp Kara =-50", "start", "next round")
    assert (states(story), story.json["winner"]) == (["done"], "party")


def test_protect_is_done_with_the_other_goals_or_else_when_the_enemies_are_out():
    envoy = "add Envoy 4 side=party", "goal party protect Envoy"
    story = brawl(*envoy, "goal party manual Sign", "start", "damage Orc* 10")
    assert states(story) == ["open", "open"]
    assert states(story.do("goal done Sign")) == ["done", "done"]
    assert states(brawl(*envoy, "start", "damage Orc* 10")) == ["done"]


def test_a_failed_goal_loses_only_if_it_is_required():
    story = brawl("goal party manual Quiet optional", "goal party manual Sign", "start")
    assert story.do("goal fail 1").json["winner"] is None
    assert story.do("goal fail 2").json["winner"] == "foes"


def test_a_side_with_only_optional_goals_wins_by_standing_last():
    story = brawl("goal party manual Quiet optional", "start", "damage Orc* 10")
    assert story.json["winner"] == "party"


def test_a_failure_leaves_two_other_sides_to_fight_on():
    story = brawl("add Wolf 5 side=beasts", "goal party manual Sign", "start", "goal fail 1")
    assert story.json["winner"] is None
    assert story.do("damage Wolf 5").json["winner"] == "foes"


def test_the_first_side_to_finish_stays_the_winner():
    story = brawl("goal party manual Sign", "goal foes manual Burn", "start")
    assert story.do("goal done Burn", "goal done Sign").json["winner"] == "foes"


def test_a_settled_goal_stays_so_until_it_is_reopened():
    story = brawl("goal party defeat Orc 1", "start", "damage Orc 1 10", "hp Orc 1 =10")
    assert states(story) == ["done"]
    assert (states(story.do("goal reopen 1")), story.json["winner"]) == (["open"], None)


def test_a_goal_follows_its_subject_through_a_rename():
    story = brawl("goal party defeat Orc 1", "rename Orc 1 Grish")
    assert story.json["goals"][0]["name"] == "Defeat Grish"


def test_a_goal_says_when_its_room_is_removed_and_works_again_when_it_is_redrawn():
    story = aboard(KARA, GUARD, "goal party reach Dock", "erase 6,0..10,4")
    assert "no longer in the fight: Dock" in story.log
    story.do("room Dock 6,0..10,4", "start", "place Kara 7,1")
    assert states(story) == ["done"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("goal party reach Bridge", 'No place is called "Bridge"; choose from Engine, Dock'),
        ("goal party wreck Hatch", 'No module is called "Hatch"; choose from Engine or Dock'),
        ("goal party defeat Zed", 'No person is called "Zed"; choose from Kara or Guard'),
        ("goal party bring Zed Dock", "Kara, Guard or blaster"),
        ("goal party defeat Zed*", "the fight has Kara and Guard"),
        ("goal pirates survive 2", "party.*foes"),
        ("goal party dance", "defeat.*reach.*bring"),
        ("goal done 2", r"choose from 1 \(Wreck the Engine\)"),
        ("when won Zed do note x", r"choose from 1 \(Wreck the Engine\)"),
        ("goal party survive 0", "1"),
        ("goal reopen 1", "already open"),
    ],
)
def test_a_goal_that_names_nothing_is_refused_with_what_there_is(line, reason):
    aboard(KARA, GUARD, "goal party wreck Engine").refuses(line, reason)


def test_a_forced_goal_may_name_those_yet_to_come():
    story = brawl("goal! party defeat Wolf*", "start")
    assert states(story.do("add Wolf 5 x2")) == ["open"]
    assert states(story.do("damage Wolf* 5")) == ["done"]


def test_a_trigger_keeps_to_its_goal_when_the_numbers_change():
    story = brawl("goal party manual One", "goal party manual Two", "when won 2 do add Wolf 5")
    story.do("goal remove 1", "goal party manual Three", "start", "goal done 2")
    assert "Wolf" not in story.order
    assert "Wolf" in story.do("goal done 1").order


def test_a_trigger_hears_of_broken_morale():
    story = aboard(KARA, GUARD, "side foes morale=1", "when broken foes do add Marine", "start")
    assert "Marine" in story.do("side foes morale=0").order


def test_a_marker_is_no_target_and_keeps_nobody_from_winning():
    story = aboard(KARA, GUARD, "add Alarm marker=on", "start")
    story.refuses("fire Alarm", "marker").refuses("orders Alarm unaware", "marker")
    assert story.do("hp Guard =0").json["winner"] == "party"
