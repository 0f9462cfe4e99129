import pytest

from tests.rules.battlestations.deck import (
    DAX,
    NEXT_PHASE,
    fight,
    needs,
    refusals,
)

LADEN = (DAX, "carry-the-fallen Dax", *NEXT_PHASE)
MANY_HANDS = ("set Kara hands=6 athletics=8", "add Body x3 side=party hp=0 at=0,1")


@pytest.mark.parametrize("load", ["side=party", "hp=0"])
def test_an_ally_or_the_helpless_go_along_at_1_less_move(load):
    story = fight(f"set Grunt {load}", "carry-the-fallen Grunt").refuses("move 0,5", "path")
    assert story.do("move 0,4")["Grunt"].at == [0, 4]


def test_a_load_takes_a_hand_and_3_off_every_check():
    story = fight(*LADEN).refuses("draw knife", "empty hand")
    assert story.chance("attack Grunt") == story.chance("check science 8") == needs(9)


def test_putting_down_is_free_and_leaves_the_load_behind():
    story = fight(*LADEN, "put-down Dax", "move 0,5", "draw knife")
    assert (story["Dax"].at, story["Dax"].statuses, story["Kara"].statuses) == ([0, 0], {}, {})


@pytest.mark.parametrize(
    "ending", ["Dax: move 0,3", "place Dax 5,5", "hp Kara =0", "clear Dax carried"]
)
def test_a_carry_ends_when_either_leaves_it(ending):
    story = fight(*LADEN, ending)
    assert "carrying" not in story["Kara"].statuses
    assert "carried" not in story["Dax"].statuses


@pytest.mark.parametrize(("gone", "left"), [("Kara", "Dax"), ("Dax", "Kara")])
def test_removing_one_frees_the_other(gone, left):
    assert fight(*LADEN, f"remove {gone}")[left].statuses == {}


@pytest.mark.parametrize(("roll", "at"), [(6, [0, 3]), (5, [0, 1])])
def test_a_second_load_is_athletics_against_11(roll, at):
    story = fight(*MANY_HANDS, "carry-the-fallen b1", *NEXT_PHASE, f"firemans-carry b2 roll={roll}")
    assert story.do("move 0,3")["Body 2"].at == at


def test_each_further_load_is_3_harder_and_takes_1_move():
    story = fight(*MANY_HANDS, "carry-the-fallen b1", *NEXT_PHASE, "firemans-carry b2 roll=6")
    assert story.refuses("move 0,4", "path").chance("firemans-carry b3") == needs(9)


def test_loads_leave_a_move_of_1_at_least():
    story = fight("set Kara move=1", *LADEN).refuses("move 0,2", "path")
    assert story.do("move 0,1")["Dax"].at == [0, 1]


@refusals(
    ("carry-the-fallen Grunt", "ally nor helpless"),
    (DAX, "place Dax 0,2", "carry-the-fallen Dax", "adjacent"),
    (DAX, "set Kara held=blaster,sword", "carry-the-fallen Dax", "empty hand"),
    (*MANY_HANDS, *LADEN, "carry-the-fallen b1", "already carrying"),
    (*LADEN, "add Zed pc at=-1,0", "Zed: carry-the-fallen Dax", "Kara is already carrying"),
    (*LADEN, "Dax: carry-the-fallen Kara", "carry and be carried"),
    (DAX, "firemans-carry Dax", "not carrying"),
    (*LADEN, "hp Grunt =0", "firemans-carry Grunt", "empty hand"),
    (*MANY_HANDS, *LADEN, "firemans-carry Grunt", "ally nor helpless"),
    (*MANY_HANDS, *LADEN, "place b1 5,5", "firemans-carry b1", "adjacent"),
    (DAX, "put-down Dax", "not carrying"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
