import pytest

from tests.rules.battlestations.deck import (
    NEXT_PHASE,
    fight,
    needs,
    refusals,
)

SHOOT = "attack Grunt roll=3"
ROUND_THE_CORNER = ("place Grunt 4,1", "wall 1,0")


def test_a_move_and_an_action_come_in_either_order():
    for story in (fight("move 0,5", SHOOT), fight(SHOOT, "move 0,5")):
        assert story["Kara"].at == [0, 5]
        story.refuses("move 0,6", "no move and no action")


def test_a_second_move_takes_the_action():
    story = fight("move 0,5", "move 0,10").refuses(SHOOT, "action")
    assert story["Kara"].at == [0, 10]


def test_a_move_with_no_square_is_only_spent():
    story = fight("move", "move").refuses("move", "action")
    assert story["Kara"].at == [0, 0]


def test_ooc_comes_off_the_move():
    story = fight("scene ooc=2").refuses("move 0,4", "path")
    assert story.do("move 0,3")["Kara"].at == [0, 3]


def test_a_move_may_end_on_the_fallen():
    assert fight("hp Grunt =0", "move 1,0")["Kara"].at == [1, 0]


@pytest.mark.parametrize(
    ("dash", "most"), [("roll=9", 6), ("roll=8", 5), ("2 roll=12", 7), ("2 roll=11", 5)]
)
def test_a_mad_dash_adds_squares_at_3_harder_each(dash, most):
    story = fight(f"mad-dash {dash}").refuses(f"move 0,{most + 1}", "path")
    assert story.do(f"move 0,{most}")["Kara"].at == [0, most]
    story.refuses(SHOOT, "action")


def test_a_mad_dash_lasts_one_phase():
    fight("mad-dash roll=9", *NEXT_PHASE).refuses("move 0,6", "path")


def test_a_mad_dash_lengthens_only_one_of_a_canosians_moves():
    story = fight("set Kara species=canosian", "mad-dash roll=9", "move 0,6")
    assert story.refuses("move 0,12", "path").do("move 0,11")["Kara"].at == [0, 11]


def test_a_peek_sees_and_is_seen_from_both_squares_at_1_harder():
    story = fight(*ROUND_THE_CORNER, "set Grunt held=laser").refuses(SHOOT, "sight")
    story.do("peek 0,1", "attack Grunt roll=6 dmg=7", "next")
    assert (story["Grunt"].hp, story["Kara"].at) == (4, [0, 0])
    assert story.chance("attack Kara") == needs(8)
    assert story.do("attack Kara roll=8 dmg=1")["Kara"].hp == 6


@pytest.mark.parametrize("ending", [NEXT_PHASE, ["move 0,2"], ["move"], ["place Kara 5,5"]])
def test_a_peek_ends_with_the_next_turn_or_move(ending):
    story = fight("peek 0,1")
    assert "peeking" in story["Kara"].statuses
    assert "peeking" not in story.do(*ending)["Kara"].statuses


def test_an_old_peek_leaves_no_square_behind():
    fight(*ROUND_THE_CORNER, "peek 0,1", *NEXT_PHASE, "status Kara peeking").refuses(SHOOT, "sight")


def test_one_square_of_the_move_is_enough_for_a_peek():
    assert "peeking" in fight("move 0,4", "peek 0,5")["Kara"].statuses


@pytest.mark.parametrize(("line", "at"), [("pop 0,1", [0, 1]), ("pop", [0, 0])])
def test_a_pop_puts_the_next_action_at_minus_1(line, at):
    story = fight(line)
    assert story["Kara"].at == at
    assert story.chance("attack Grunt") == needs(7)
    assert story.chance("check combat 8 free") == needs(6)
    assert story.do(SHOOT)["Kara"].statuses == {}


def test_popping_back_takes_the_move():
    story = fight(*ROUND_THE_CORNER, "pop 0,1", "attack Grunt roll=7 dmg=7", "pop back")
    assert (story["Kara"].at, story["Grunt"].hp) == ([0, 0], 4)
    story.refuses("move 0,1", "no move")


def test_a_puff_is_a_free_move_of_10_squares_each_phase():
    story = fight("set Kara species=whistler", "puff 0,10", "move 0,15", "brace", *NEXT_PHASE)
    assert story.do("puff 0,25")["Kara"].at == [0, 25]


WHISTLER, CANOSIAN = "set Kara species=whistler", "set Kara species=canosian"


@refusals(
    ("move 0,6", "path within a move of 5"),
    ("move 3,3", "path"),
    ("move 1,0", "occupied by Grunt"),
    ("wall 0,1", "move 0,1", "wall"),
    ("move north", "north"),
    ("move 0,1", "mad-dash", "moved"),
    (SHOOT, "mad-dash", "action"),
    ("mad-dash 0", "0"),
    ("move 0,5", "peek 0,6", "square of movement left"),
    ("scene ooc=5", "peek 0,1", "square of movement left"),
    ("peek 0,2", "adjacent"),
    ("peek 1,1", "adjacent"),
    ("wall 0,1", "peek 0,1", "wall"),
    ("pop 0,2", "one square at most"),
    ("pop 1,0", "occupied"),
    (SHOOT, "pop 0,1", "action left"),
    ("pop 0,1", "pop 0,2", "already popped"),
    ("pop 0,1", "pop back", "after the action"),
    ("pop", SHOOT, "pop back", "not popped out"),
    ("move 0,2", "pop 0,3", SHOOT, "pop back", "move is spent"),
    ("pop 0,1", SHOOT, "move 0,4", "pop back", "move is spent"),
    ("pop 0,1", SHOOT, "place Grunt 0,0", "pop back", "occupied"),
    ("pop 0,1", SHOOT, "place Kara 9,9", "pop back", "moved since"),
    (CANOSIAN, "pop 0,1", SHOOT, "move 0,6", "pop back", "moved since"),
    ("puff 0,1", "whistler"),
    (WHISTLER, "puff 0,11", "path"),
    (WHISTLER, "puff 0,1", "puff 0,2", "once a phase"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
