"""Initiative in groups and each round, and delaying a turn."""

import pytest

from tests.story import Story
from tests.tables import play, players_log
from tracker.table.views.player_view import for_players

CAST = ("add Ash 20 pc init=20", "add Bo 20 init=15", "add Cy 20 init=10", "start")


def turns(story, count):
    """Who has the turn now and after each `next`, with the round."""
    seen = []
    for _ in range(count):
        seen.append(f"{story.active}{story.json['round']}")
        story.do("next")
    return " ".join(seen)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["delay Bo"], "Bo1 Ash1 Cy1 Bo2 Ash2"),
        (["delay Cy"], "Bo1 Cy1 Ash1 Bo2 Cy2"),
        (["delay"], "Bo1 Cy1 Ash2 Bo2 Cy2"),
        (["delay", "next", "turn Ash"], "Ash1 Cy1 Ash2 Bo2 Cy2"),
        (["delay", "delay", "delay"], "Ash2 Bo2 Cy2 Ash3 Bo3"),
        (["next", "next", "delay Ash"], "Ash2 Cy2 Bo2 Ash3 Cy3"),
        (["next", "next", "delay", "turn Cy"], "Cy2 Ash2 Bo2 Ash3 Bo3"),
        (["delay", "add Di 5 init=18"], "Bo1 Cy1 Ash2 Di2 Bo2"),
        (["delay", "next round"], "Ash2 Bo2 Cy2 Ash3 Bo3"),
    ],
)
def test_delaying_moves_a_turn_and_gives_nobody_two(lines, expected):
    assert turns(Story("freeform", *CAST, *lines), 5) == expected


def test_one_who_delays_is_shown_so_and_their_turn_does_not_begin_twice(new_table):
    table = new_table(*CAST, "status Bo burning damage=1", "next", "delay")
    view = for_players(table.fight())
    assert [badge.text for badge in view.rows[1].badges] == ["delaying", "burning"]
    assert (view.json["next"], "Bo delays." in players_log(table)) == ("Ash", True)
    bo = play(table, "turn Bo").fight().named("Bo")
    assert (bo.hp, [one.name for one in bo.statuses]) == (19, ["burning"])


def test_only_the_one_whose_turn_it_is_can_delay_and_only_within_a_side_that_acts_together():
    Story("freeform", *CAST).refuses("Bo: delay", "not Bo's turn").refuses(
        "delay Ash", "someone else"
    )
    Story("freeform", *CAST[:3]).refuses("delay", "not started")
    story = Story("battlestations", "add Al pc", "add Bea pc", "add Orc", "start")
    assert (
        turns(story.refuses("delay Orc", "Sides act together").do("delay Bea"), 3)
        == "Bea1 Al1 Orc1"
    )


@pytest.mark.parametrize(
    ("lines", "warned"),
    [
        (["lower Ash"], True),
        (["set Ash init=12"], True),
        (["set Ash init=16"], False),
        (["lower Bo"], False),
        (["attack Bo roll=2 dmg=1", "lower Ash"], False),
    ],
)
def test_lowering_the_actor_before_they_act_points_to_delay(lines, warned):
    assert ("use delay" in Story("freeform", *CAST, *lines).log) == warned


def initiatives(story):
    return {name: story[name].init for name in story.order}


def test_copies_share_one_roll_and_a_late_one_joins_them():
    story = Story("freeform", "house group_initiative=copies", "add Al pc", "add Rat 2 x3")
    story.do("add Rat King 9", "start init@Al=3 init@rat1=15 init@ratking=8", "add Rat 2")
    assert list(initiatives(story).values()) == [15, 15, 15, 15, 8, 3]


def test_a_side_rolls_once_with_its_best_bonus():
    story = Story("freeform", "house group_initiative=sides", "add Al pc", "add Orc")
    story.do("add Bea pc init_bonus=3", "scene dice=ask")
    assert len(story.on_screen("start", "10", "5")) == 2
    assert initiatives(story) == {"Al": 13, "Bea": 13, "Orc": 5}


def test_initiative_is_rolled_again_before_each_rounds_first_turn():
    story = Story("freeform", "house reroll_initiative=on", *CAST)
    assert story.order == ["Ash", "Bo", "Cy"]
    story.do("next round init@Ash=1 init@Bo=5 init@Cy=9")
    assert turns(story, 3) == "Cy2 Bo2 Ash2"


def test_rules_with_no_initiative_roll_none():
    story = Story("battlestations", "house reroll_initiative=on group_initiative=sides", "add A pc")
    assert story.do("start", "next round")["A"].init is None


@pytest.mark.parametrize(
    "lines", [["add Rat 2 x9", "set Rat* init=1d100+2"], ["add Rat 2 x9 init=d100"]]
)
def test_dice_for_an_initiative_are_one_roll_that_the_recalled_line_repeats(lines):
    story = Story("freeform", *lines)
    assert len(set(initiatives(story).values())) == 1
    assert initiatives(Story("freeform", *lines[:-1], story.line, seed=2)) == initiatives(story)
