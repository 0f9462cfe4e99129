import pytest

from tests.rules.battlestations.deck import (
    KARA_WINS_BY_4,
    fight,
)
from tracker.model.facts import DiceRoll, Remark


@pytest.mark.parametrize(
    ("target", "walls", "seen"),
    [
        ("4,0", "2,0", False),
        ("4,0", "2,1 2,-1", True),
        ("4,0", "5,0", True),
        ("2,2", "1,1", False),
        ("2,2", "1,0", True),
        ("2,2", "1,0 0,1", False),
        ("4,1", "1,0", False),
        ("4,1", "1,1", True),
    ],
)
def test_sight_runs_from_centre_to_centre_both_ways(target, walls, seen):
    story = fight(f"place Grunt {target}", "set Grunt held=laser", f"wall {walls}")
    for line in ("attack Grunt", "attack Kara"):
        if seen:
            assert story.do(f"{line} roll=3").facts(DiceRoll)[0].purpose == "Combat"
        else:
            story.refuses(line, "line of sight")
        story.do("next")


def test_people_block_neither_sight_nor_paths():
    story = fight("add Boss hp=10 at=2,0", "attack Boss roll=9 dmg=3", "move 5,0")
    assert (story["Boss"].hp, story["Kara"].at) == (8, [5, 0])


def test_a_path_goes_round_walls():
    story = fight("wall 0,1").refuses("move 0,4", "path")
    assert story.do("move 0,3")["Kara"].at == [0, 3]


def test_a_house_rule_makes_a_diagonal_one_step():
    story = fight("house diagonals=on", "place Grunt 1,1", KARA_WINS_BY_4, "move 5,5")
    assert ("grapple won" in story["Kara"].statuses, story["Kara"].at) == (True, [5, 5])


def test_no_diagonal_leads_between_walls_that_touch():
    story = fight("house diagonals=on", "place Grunt 9,9", "wall 1,0 0,1", "set Kara move=1")
    story.refuses("move 1,1", "path")


def test_the_same_square_is_adjacent():
    assert "grapple won" in fight("place Grunt 0,0", KARA_WINS_BY_4)["Kara"].statuses


@pytest.mark.parametrize(
    "line",
    [
        "attack Grunt with=unarmed",
        "give Grunt blaster",
        "heal Grunt",
        "assist Grunt combat",
        "peek",
        "pop",
        "move 40,40",
    ],
)
def test_without_a_position_the_gm_vouches_for_it(line):
    story = fight("wall 0,1", "place Kara none", line)
    assert story.outcomes[0][:2] == ("Kara", line.split()[0])
    assert "override" not in [remark.kind for remark in story.facts(Remark)]


def test_positions_outrank_a_typed_range():
    fight("place Grunt 3,0").refuses("grapple Grunt range=1", "3 squares")


def test_the_screen_lights_the_squares_that_a_move_may_end_on():
    story = fight("set Kara move=1", "wall 0,1")
    assert set(story.question("move").squares) == {(0, 0), (-1, 0), (0, -1)}
