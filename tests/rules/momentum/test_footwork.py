"""Moving and jumping, and the grabs and shoves that get in their way."""

import pytest

from tests.rules.momentum.test_offence import duel, momenta


@pytest.mark.parametrize(
    ("verb", "within", "beyond"),
    [
        ("move", "0,6", "0,7"),
        ("move", "4,4", "5,4"),
        ("move using=fly", "6,8", "7,8"),
        ("move using=swim", "0,2", "0,3"),
        ("reposition", "0,3", "1,3"),
        ("reposition using=fly", "3,4", "4,4"),
        ("move jump=4", "0,6", "0,7"),
        ("move jump=4 running=yes", "0,10", "0,11"),
    ],
)
def test_a_move_goes_in_a_straight_line_up_to_the_speed_used(verb, within, beyond):
    story = duel("set Ila fly=10 swim=2").refuses(f"{verb} {beyond}", "speed")
    assert "{},{}".format(*story.do(f"{verb} {within}")["Ila"].at) == within


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("move 0,1 using=climb", "no climb speed"),
        ("move 0,1 using=burrow", '"burrow".*speed, swim, climb or fly'),
        ("move 0,2", "wall"),
        ("move jump=far", '"far"'),
        ("reposition choice=luck", "coordination or mobility"),
        ("stand", "not prone"),
    ],
)
def test_a_move_is_refused(line, reason):
    duel("wall 0,2").refuses(line, reason)


def test_a_move_goes_ahead_where_no_position_is_tracked():
    assert duel("place Ila none", "move 40,0 running jump=6")["Ila"].at == [40, 0]


@pytest.mark.parametrize(
    ("values", "words", "most"),
    [
        ("athletics=4", "move jump=", 4),
        ("athletics=9", "move jump=", 6),
        ("athletics=9 fly=8", "move jump=", 8),
        ("athletics=4", "move running jump=", 6),
        ("athletics=9", "move running jump=", 9),
        ("size=3", "move up=", 1.5),
        ("size=3", "move running up=", 3),
        ("athletics=4", "reposition jump=", 2),
        ("athletics=4", "reposition running jump=", 3),
        ("size=2", "reposition up=", 0.5),
        ("size=2", "reposition running up=", 1),
    ],
)
def test_the_longest_jump(values, words, most):
    story = duel(f"set Ila {values}", "move 0,6", "next round")
    story.refuses(f"{words}{most + 0.25}", f"jump.* {most} m at most").do(f"{words}{most}")


@pytest.mark.parametrize(
    ("before", "line"),
    [([], "move 0,12 running jump=6"), (["move 0,6", "next round"], "move 0,8 running jump=6")],
)
def test_a_running_start_is_a_full_speed_in_this_move_or_the_last(before, line):
    assert duel(*before, line)["Ila"].at != [0, 0]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([], "move 0,5 running jump=5"),
        ([], "reposition 0,6 running jump=3"),
        (["move 0,5", "next round"], "move 0,8 running jump=5"),
        (["move 0,6", "next round", "next round"], "move 0,8 running up=2"),
    ],
)
def test_less_is_no_running_start(before, line):
    duel(*before).refuses(line, "running start")


@pytest.mark.parametrize(
    ("values", "choice", "momentum"),
    [
        ("coordination=1 mobility=3", "", 4),
        ("coordination=2 mobility=1", "", 3),
        ("coordination=1 mobility=3", "choice=coordination", 2),
    ],
)
def test_repositioning_gains_coordination_or_mobility(values, choice, momentum):
    assert duel(f"set Ila {values}", f"reposition {choice}")["Ila"].momentum == momentum


@pytest.mark.parametrize(
    ("verb", "replies", "typed"),
    [
        ("move", ["speed", "0,6"], "move 0,6"),
        ("jump", ["move", "fly", "up", "1", "0,9", "standing"], "move 0,9 using=fly up=1"),
        ("jump", ["move", "speed", "across", "6", "0,12", "running"], "move 0,12 running jump=6"),
        ("move jump=2", ["speed", "0,3"], "move 0,3 jump=2"),
        (
            "jump",
            ["reposition", "speed", "across", "2", "0,3", "standing"],
            "reposition 0,3 jump=2",
        ),
        ("reposition choice=coordination", ["speed", "0,3"], "reposition 0,3 choice=coordination"),
    ],
)
def test_the_screen_asks_for_the_speed_the_jump_and_the_start(verb, replies, typed):
    setup = "set Ila fly=9 mobility=2"
    story = duel(setup)
    story.on_screen(verb, *replies)
    assert story.json == duel(setup, typed).json == duel(setup, story.line).json


def test_the_field_lights_up_what_is_within_the_move():
    lit = duel("wall 0,1").question("reposition").squares
    assert [square in lit for square in [(3, 0), (2, 2), (3, 1), (0, 1)]] == [1, 1, 0, 0]


def test_a_grab_stops_both_from_moving():
    story = duel("grapple Tor points=0").refuses("move 0,1", "grabbed")
    assert (set(story["Tor"].statuses), momenta(story)) == ({"grabbed"}, (1, 1))
    story.do("next").refuses("move 2,0", "grabbed").refuses("reposition", "grabbed")


@pytest.mark.parametrize("verb", ["grapple", "shove"])
@pytest.mark.parametrize(("house", "momentum"), [("on", -1), ("off", 1)])
def test_failed_wrestling_costs_momentum(verb, house, momentum):
    story = duel(f"house wrestling_costs={house}", f"{verb} Tor points=-2")
    assert (story["Tor"].statuses, momenta(story)) == ({}, (momentum, 1))


def test_a_grab_needs_an_empty_hand():
    story = duel("set Ila held=axe,torch").refuses("grapple Tor", "empty hand")
    assert story.do("house grapple_needs_hand=off", "grapple Tor points=1")["Tor"].statuses


@pytest.mark.parametrize(("vs", "statuses", "momentum"), [(4, set(), 1), (6, {"grabbed"}, -1)])
def test_escaping_is_the_same_check_and_takes_the_attack_action(vs, statuses, momentum):
    story = duel("grapple Tor points=1", "next", f"escape roll=7 vs={vs}")
    assert (set(story["Tor"].statuses), story["Tor"].momentum) == (statuses, momentum)
    story.refuses("demoralize Ila", "attack action")


def test_a_grab_that_the_gm_gave_is_escaped_without_a_roll():
    assert duel("status Ila grabbed", "escape")["Ila"].statuses == {}


@pytest.mark.parametrize(
    "ending", ["release", "release Tor", "hp Ila =0", "remove Ila", "place Tor 3,0"]
)
def test_a_grab_ends(ending):
    assert duel("grapple Tor points=1", ending)["Tor"].statuses == {}


def test_a_grab_that_the_gm_allowed_from_afar_holds():
    assert duel("place Tor 9,0", "grapple! Tor points=1", "next")["Tor"].statuses


def test_escape_and_release_need_a_grab():
    story = duel("add Wen init=1").refuses("escape", "not grabbed").refuses("release", "nobody")
    story.do("grapple Tor points=1").refuses("release Wen", "not grabbed Wen")
    story.do("next").refuses("escape Wen", "Wen has not grabbed")


def test_each_of_two_grabs_ends_on_its_own():
    story = duel("add Wen init=7", "grapple Tor points=1", "next", "grapple Tor points=1", "next")
    story.on_screen("escape points=0", "Wen")
    story.refuses("move 2,0", "grabbed").refuses("Wen: release", "nobody")
    story.do("Ila: release", "move 2,0")


@pytest.mark.parametrize(("house", "far"), [("shove_size=1", 5), ("shove_size=0", 3)])
def test_a_shove_adds_the_difference_in_size(house, far):
    story = duel(f"house {house}", "set Ila size=4", "shove Tor roll=7 vs=7 choice=back")
    assert story["Tor"].at == [1 + far, 0]


@pytest.mark.parametrize(
    ("setup", "points", "landing"),
    [
        ("place Tor 1,0", 0, [2, 0]),
        ("place Tor 0,2", 3, [0, 5]),
        ("place Tor 1,1", 3, [3, 3]),
        ("wall 4,0", 5, [3, 0]),
        ("house shove_metres=2", 2, [5, 0]),
        ("place Tor none", 2, None),
    ],
)
def test_a_shove_drives_straight_back_a_metre_a_point(setup, points, landing):
    assert duel(setup, f"shove Tor points={points} choice=back")["Tor"].at == landing


def test_a_shove_may_knock_prone_and_standing_takes_the_move():
    story = duel().refuses("shove Tor points=1", "prone or back")
    story.do("shove Tor points=1 choice=prone", "next").refuses("move 2,0", "prone")
    assert story.do("stand").refuses("move 2,0", "move action")["Tor"].statuses == {}
