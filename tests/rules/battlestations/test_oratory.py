import pytest

from tests.rules.battlestations.deck import (
    DAX,
    NEXT_PHASE,
    fight,
    needs,
    refusals,
)


@pytest.mark.parametrize(
    ("square", "words", "natural"),
    [
        ("1,0", "", 8),
        ("2,1", "", 10),
        ("1,0", "penalty=2", 11),
        ("none", "", 8),
        ("none", "range=4", 11),
    ],
)
def test_confusing_is_harder_with_distance_and_with_each_point(square, words, natural):
    assert fight(f"place Grunt {square}").chance(f"confuse-enemy Grunt {words}") == needs(natural)


@pytest.mark.parametrize(
    ("words", "natural"), [("roll=8", 8), ("roll=7", 7), ("penalty=2 roll=11", 9)]
)
def test_confusion_comes_off_the_next_action_only(words, natural):
    story = fight(f"confuse-enemy Grunt {words}", "next", "move 0,1")
    assert story.chance("attack Kara") == needs(natural)
    assert story.do("brace").chance("attack Kara") == needs(7)


def test_each_oration_made_or_failed_makes_the_next_3_harder():
    story, pressures = fight("side foes distance=5"), []
    for roll in (4, 6, 9):
        story.do(f"force-morale-check foes roll={roll}", *NEXT_PHASE)
        pressures.append(story.json["sides"]["foes"]["pressure"])
    assert pressures == [1, 1, 1]
    assert story.do("set Kara diplomacy=4").chance("force-morale-check foes") == needs(10)


def test_orations_are_counted_for_each_side():
    story = fight("add Rat side=pests", "side pests distance=7", "force-morale-check foes roll=9")
    assert story.chance("force-morale-check pests") == needs(6)


@pytest.mark.parametrize(("reply", "morale"), [("yes", 2), ("no", 3)])
def test_the_screen_then_offers_a_morale_check(reply, morale):
    story = fight()
    story.on_screen("force-morale-check foes roll=9 morale=8", "", reply)
    assert story.json["sides"]["foes"] == {"morale": morale, "pressure": 1, "distance": 0}


def test_a_script_declines_the_morale_check():
    assert fight("force-morale-check foes roll=9 morale=12").json["sides"]["foes"]["morale"] == 3


@pytest.mark.parametrize(
    ("words", "side", "morale"),
    [
        ("roll=10", "party", 4),
        ("roll=9", "party", 3),
        ("foes roll=12", "foes", 4),
        ("foes roll=11", "foes", 3),
    ],
)
def test_a_rally_is_against_11_plus_the_distance_to_another_side(words, side, morale):
    story = fight("side foes distance=2", "side party distance=9", f"rally {words}")
    assert story.json["sides"][side]["morale"] == morale


def test_morale_stops_at_5():
    assert fight("side party morale=5", "rally roll=12").json["sides"]["party"]["morale"] == 5


@pytest.mark.parametrize(("roll", "recorded"), [(11, True), (10, False)])
def test_a_diplomatic_approach_is_against_18_plus_the_mission_difficulty(roll, recorded):
    story = fight("set Kara diplomacy=9", "scene md=2", f"diplomatic-approach roll={roll}")
    assert story.json["scene"]["approach"] == recorded


@refusals(
    (DAX, "confuse-enemy Dax", "enemy"),
    ("confuse-enemy Grunt penalty=0", "0"),
    ("force-morale-check party", "another side"),
    ("force-morale-check pirates", "pirates"),
    ("rally pirates", "pirates"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
