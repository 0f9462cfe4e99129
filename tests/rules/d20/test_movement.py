"""Moving over the map, and opportunity attacks."""

import pytest

from tests.rules.d20.cast import duel


def test_speed_is_spent_in_parts_and_a_diagonal_is_5_feet():
    story = duel("move -4,-4", placed=True).refuses("move -7,-4", "10 ft")
    assert story.do("move -6,-6", "dash -12,-6")["Isolde"].at == [-12, -6]


def test_friends_may_be_passed_and_enemies_not():
    story = duel("wall -9,-1..9,-1 -9,1..9,1", "add Wren pc at=-1,0 init=1", placed=True)
    story.refuses("move 2,0", "no path").refuses("move -1,0", "occupied by Wren")
    assert story.do("move -2,0")["Isolde"].at == [-2, 0]


def test_the_prone_crawl_or_stand_for_half_their_speed():
    duel("status Isolde prone", placed=True).refuses("move -4,0", "no path").do(
        "move -3,0"
    ).refuses("stand", "too little")
    duel("status Isolde prone", "stand", placed=True).refuses("move -4,0", "15 ft")


@pytest.mark.parametrize("status", ["grappled", "restrained", "stunned"])
def test_some_conditions_stop_a_move(status):
    duel(f"status Isolde {status}", placed=True).refuses("move -1,0", f"cannot move .{status}")


def test_a_move_toward_someone_stops_within_reach():
    assert duel("place Troll 5,0", "move Troll", placed=True)["Isolde"].at == [4, 0]


def test_leaving_reach_offers_one_attack_a_round():
    story = duel(placed=True)
    [asked] = story.on_screen("move -2,0 roll=15 dmg=1", "yes")
    assert (asked.who, story["Isolde"].hp, story["Isolde"].at) == ("c2", 19, [-2, 0])
    assert story.do("move 0,0", "move -2,0 opportunity=yes roll=15")["Isolde"].hp == 19


@pytest.mark.parametrize(
    "lines",
    [
        ["move 0,1"],
        ["disengage", "move -2,0"],
        ["place Isolde -2,0"],
        ["status Troll stunned", "move -2,0"],
        ["status Isolde invisible", "move -2,0"],
        ["weapon Troll claw reach=10", "move -1,0"],
        ["house opportunity_attacks=off", "move -2,0"],
    ],
)
def test_these_offer_none(lines):
    story = duel(*lines[:-1], placed=True)
    assert story.do(f"{lines[-1]} opportunity=yes roll=19")["Isolde"].hp == 24


def test_disengaging_lasts_for_the_turn():
    assert not duel("disengage", "next")["Isolde"].statuses


def test_whoever_it_fells_stops_there():
    story = duel(
        "place Isolde 2,0", "hp Isolde =1", "move 5,0 opportunity=yes roll=19", placed=True
    )
    assert story["Isolde"].at == [2, 0]


def test_with_no_map_the_gm_calls_for_it():
    story = duel("Troll: opportunity-attack Isolde roll=15 dmg=1")
    assert story.refuses("Troll: opportunity-attack Isolde", "no reaction")["Isolde"].hp == 19
