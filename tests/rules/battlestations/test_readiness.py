import pytest

from tests.rules.battlestations.deck import (
    DAX,
    NEXT_PHASE,
    fight,
    needs,
    refusals,
    seeded,
)
from tests.story import Story
from tracker.model.facts import DiceRoll
from tracker.rules.battlestations.statuses import OVERWATCH

WATCH = 'overwatch "the door opens" attack'
DAX_ASSISTS = "Dax: assist Kara combat"


def test_a_brace_offers_a_reroll_of_an_internal_hit():
    story = fight("set Kara luck=0", "brace", "next")
    [offer] = story.on_screen("damage Kara 1d6 internal", "yes")
    assert "braced" in offer.prompt
    assert story.rerolls == ["braced"]


@pytest.mark.parametrize(
    ("lines", "hit"),
    [
        (["brace"], "1d6"),
        (["brace"], "3 internal"),
        (["brace"], "1d6 internal dmg=6"),
        (["brace", *NEXT_PHASE], "1d6 internal"),
        ([], "1d6 internal"),
    ],
)
def test_no_other_damage_is_rerolled_for_a_brace(lines, hit):
    assert not fight(*lines, f"damage Kara {hit} reroll=yes").rerolls


def test_taking_a_free_reroll_spends_no_luck():
    for story in seeded(fight("brace"), 10):
        assert story.do("damage Kara 2d6 internal reroll=yes")["Kara"].luck == 6


def test_overwatch_takes_its_action_once_out_of_turn():
    story = fight(WATCH, "next", "Kara: attack Grunt roll=8 dmg=4")
    assert (story["Grunt"].hp, story.active) == (7, "Grunt")
    story.refuses("Kara: attack Grunt", "turn")
    assert story.do("next", "attack Grunt roll=8 dmg=4")["Grunt"].hp == 4


def test_overwatch_in_an_allys_turn_leaves_them_the_turn():
    story = fight(DAX, WATCH, "next", "Kara: attack Grunt roll=8 dmg=4")
    assert (story["Grunt"].hp, story.active) == (7, "Dax")


def test_the_trigger_stays_in_view_until_the_next_turn():
    story = fight(WATCH, "next")
    assert "the door opens" in story.fight.named("Kara").status(OVERWATCH).about
    assert story.do("next")["Kara"].statuses == {}


def test_prepare_adds_1_to_that_action_in_the_next_phase():
    story = fight("prepare attack")
    assert story.chance("attack Grunt") == needs(6)
    assert story.do(*NEXT_PHASE).chance("attack Grunt") == needs(5)
    assert story.chance("check combat 8") == needs(6)
    assert story.do("attack Grunt roll=5 dmg=3")["Grunt"].hp == 8
    assert story["Kara"].statuses == {}


@pytest.mark.parametrize("instead", [["heal Kara"], ["move 0,1", "move 0,2"], NEXT_PHASE])
def test_a_preparation_is_lost_if_it_is_not_used(instead):
    assert "prepared" not in fight("prepare attack", *NEXT_PHASE, *instead)["Kara"].statuses


def test_a_move_and_a_free_action_keep_a_preparation():
    story = fight("prepare attack", *NEXT_PHASE, "move 0,1", "check science 8 free roll=7")
    assert story.chance("attack Grunt") == needs(5)


def test_a_free_action_may_be_prepared_and_uses_it_up():
    story = fight("prepare quickdraw", *NEXT_PHASE, "quickdraw knife roll=5")
    assert (story["Kara"].held, list(story["Kara"].statuses)) == (["blaster", "knife"], ["rushed"])


def test_preparing_again_by_override_keeps_the_preparation():
    assert fight("prepare attack", "prepare! attack")["Kara"].statuses == {"prepared": 1}


@pytest.mark.parametrize(
    ("trait", "actions", "bonuses"),
    [
        ("agile", ["attack"] * 2, [1, 1]),
        ("patient", ["attack"] * 4, [1, 2, 3, 3]),
        ("patient", ["attack", "attack", "heal"], [1, 2, 1]),
    ],
)
def test_only_the_patient_stack_a_preparation(trait, actions, bonuses):
    story = fight(f"set Kara traits={trait}")
    found = [
        story.do(f"prepare {one}", *NEXT_PHASE)["Kara"].statuses["prepared"] for one in actions
    ]
    assert found == bonuses


@pytest.mark.parametrize(("roll", "natural"), [(8, 5), (7, 6)])
def test_an_assist_is_that_skill_against_8(roll, natural):
    assert fight(DAX, f"{DAX_ASSISTS} roll={roll}").chance("Kara: attack Grunt") == needs(natural)


def test_an_assist_waits_for_the_next_check_in_its_skill():
    story = fight(DAX, f"{DAX_ASSISTS} roll=8", "Kara: check science 8 roll=5")
    assert story.outcomes == [("Kara", "check", None, "failure")]
    assert story.do(*NEXT_PHASE, "attack Grunt roll=5 dmg=3")["Grunt"].hp == 8
    assert story["Kara"].statuses == {}


@pytest.mark.parametrize(("words", "natural"), [("", 11), ("remote", 11)])
def test_a_battlestation_assists_from_afar_at_minus_3_told_or_not(words, natural):
    story = fight(DAX, "place Dax 9,9", "feature battlestation Helm 9,9")
    assert story.chance(f"{DAX_ASSISTS} {words}") == needs(natural)
    assert "assisted" in story.do(f"{DAX_ASSISTS} {words} roll={natural}")["Kara"].statuses


@pytest.mark.parametrize(("roll", "result", "total"), [(10, "success", 12), (8, "failure", 10)])
def test_any_other_task_is_a_check_that_takes_the_action(roll, result, total):
    story = fight(f"check science 11 roll={roll}").refuses("brace", "action")
    assert story.outcomes == [("Kara", "check", None, result)]
    assert [(one.total, one.goal) for one in story.facts(DiceRoll)] == [(total, "vs 11")]


def test_a_free_check_leaves_the_action():
    assert "braced" in fight("check piloting 8 free", "brace")["Kara"].statuses


@refusals(
    (WATCH, "attack Grunt", "action"),
    (WATCH, "next", "Kara: heal Kara", "turn.*overwatch"),
    (WATCH, "next", "hp Kara =0", "Kara: attack Grunt", "unconscious"),
    ('overwatch "a noise" juggle', "juggle"),
    ('overwatch "a noise" damage', "GM command"),
    ("next", "prepare attack", "player character"),
    ("prepare juggle", "juggle"),
    (DAX, "place Dax 9,9", DAX_ASSISTS, "adjacent.*battlestation"),
    (
        DAX,
        "place Dax 9,9",
        "feature battlestation Helm 0,0",
        f"{DAX_ASSISTS} remote",
        "battlestation",
    ),
    ("assist Kara combat", "someone else"),
    ("assist Grunt cooking", "cooking"),
    ("check cooking 8", "cooking"),
    ("check science", "difficulty"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)


@pytest.mark.parametrize(
    ("status", "note", "bonus"),
    [
        ("prepared", "attack", 1),
        ("prepared", "heal", 0),
        ("prepared", "steady", 1),
        ("assisted", "science", 0),
        ("assisted", "by Dax", 1),
    ],
)
def test_a_given_status_takes_only_an_action_or_a_skill_from_its_note(status, note, bonus):
    story = Story("battlestations", "add Kara pc", "add Orc", "start")
    story.do(f'status Kara {status} note="{note}"', "attack Orc roll=3")
    assert story.facts(DiceRoll)[0].total == 3 + bonus
