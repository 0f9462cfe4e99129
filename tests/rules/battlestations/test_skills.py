from copy import copy

import pytest

from tests.rules.battlestations.deck import (
    DAX,
    fight,
    needs,
    refusals,
    seeded,
)
from tracker.model.facts import DiceRoll

HARD = "check combat 12"  # Kara needs a 10


def faces(story):
    return story.facts(DiceRoll)[0].faces


def failing(*lines):
    """Fights in which the tracker's first roll of the hard check fails, with its faces."""
    for story in seeded(fight(*lines), 40):
        # The same dice fall for any skill, and in this one Kara has no reroll.
        first = faces(copy(story).do("check piloting 12"))
        if sum(first) < 10:
            yield story, first


@pytest.mark.parametrize(
    ("words", "result", "verdict"),
    [
        ("8 roll=6", "success", "success by 0"),
        ("8 roll=4,5", "success", "success by 3"),
        ("8 roll=5", "failure", "failure"),
        ("8 roll=5 mod=1", "success", "success by 0"),
        ("8 roll==9", "success", "success by 1"),
        ("2 roll=2", "failure", "a natural 2 fails"),
        ("2 roll=3", "success", "success by 3"),
        ("15 roll=12", "failure", "failure"),
    ],
)
def test_a_check_meets_its_difficulty_and_a_natural_2_fails(words, result, verdict):
    story = fight(f"check combat {words}")
    assert story.outcomes == [("Kara", "check", None, result)]
    assert [roll.verdict for roll in story.facts(DiceRoll)] == [verdict]


def test_a_professional_rerolls_the_lower_die_of_a_failure():
    for story, first in failing("set Kara species=zoallan profession=combat"):
        assert story.do(HARD).rerolls == ["professional"]
        assert max(first) in faces(story)


def test_a_human_may_reroll_both_dice():
    pairs = [
        (first, faces(story.do(HARD))) for story, first in failing("set Kara profession=marine")
    ]
    assert any(max(first) not in then for first, then in pairs)
    assert all(6 in then for first, then in pairs if 6 in first)


def test_a_success_is_never_rerolled():
    for story in seeded(fight("set Kara profession=combat"), 20):
        [roll] = story.do("check combat 5").facts(DiceRoll)
        assert not roll.rerolls or roll.rerolls[0].endswith("[1 1]")


def test_a_profession_helps_only_its_own_skill():
    story = fight("set Kara profession=science")
    assert story.chance("check combat 8") == needs(6)
    assert not story.do("check combat 30").rerolls


def test_a_typed_roll_is_final():
    story = fight("set Kara profession=combat")
    story.on_screen("attack Grunt roll=2,3")
    assert (story["Grunt"].hp, faces(story), story["Kara"].luck) == (10, (2, 3), 6)


@pytest.mark.parametrize(
    ("words", "luck"), [("pc", 6), ("pc rank=3", 8), ("rank=3", 0), ("luck=2", 2)]
)
def test_luck_is_5_plus_rank_for_players_only(words, luck):
    assert fight(f"add Zed {words}")["Zed"].luck == luck


@pytest.mark.parametrize(
    "lines",
    [
        ["attack Grunt roll=6 dmg=7 luck=2"],
        ["attack Grunt roll=6l2 dmg=7"],
        ["next", "attack Kara roll=9 dmg=3 luck=2"],
        ["damage Kara 2d6 dmg=3 luck=2"],
        ["hp Kara =-6", "next round dmg=1 luck=2"],
    ],
)
def test_luck_spent_at_the_table_is_recorded(lines):
    assert fight(*lines)["Kara"].luck == 4


def test_luck_may_be_recorded_for_one_of_several():
    story = fight(DAX, "grenade 0,2", "next side", "next dmg=4 luck@Dax=2")
    assert (story["Kara"].luck, story["Dax"].luck) == (6, 4)


def test_a_script_declines_luck():
    story, first = next(failing())
    assert (faces(story.do(HARD)), story["Kara"].luck) == (first, 6)


def test_a_script_may_promise_luck_and_spends_only_what_it_needs():
    spent = set()
    for story, _ in failing():
        spent.add(6 - story.do(f"{HARD} luck=2")["Kara"].luck)
        assert story.outcomes == [("Kara", "check", None, "success")] or story["Kara"].luck == 4
    assert spent == {1, 2}


@pytest.mark.parametrize(("reply", "luck"), [("yes", 0), ("no", 1)])
def test_the_screen_offers_luck_on_a_failure(reply, luck):
    story, first = next(failing("set Kara luck=1"))
    [offer] = story.on_screen(HARD, reply)
    assert f"Reroll the {min(first)}? Kara has 1 Luck left" in offer.prompt
    assert story["Kara"].luck == luck
    assert max(first) in faces(story)


def test_luck_is_not_offered_where_no_roll_would_do():
    story = fight()
    story.on_screen("check combat 15")
    assert story["Kara"].luck == 6


def test_the_screen_offers_luck_on_the_highest_die_of_damage_taken():
    story = fight("set Kara luck=1 hp=200")
    [offer] = story.on_screen("damage Kara 30d6", "yes")
    assert "Reroll the 6" in offer.prompt
    assert (story["Kara"].luck, story.rerolls) == (0, ["Luck"])


def test_a_player_types_their_dice_and_luck_at_the_prompt():
    story = fight("scene dice=players")
    asked = story.on_screen("attack Grunt", "6 l1", "7")
    assert [question.dice.name for question in asked] == ["roll", "dmg"]
    assert (story["Kara"].luck, story["Grunt"].hp) == (5, 4)


@refusals(
    ("attack Grunt roll=6 luck=7", "6 Luck"),
    ("attack Grunt roll=6 luck=-1", "-1"),
    ("next", "check combat 8 roll=6 luck=1", "Luck"),
    ("brace luck=1", "Luck"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
