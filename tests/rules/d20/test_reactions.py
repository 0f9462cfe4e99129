"""The reactions that a hit or a spell pauses for."""

import pytest

from tests.rules.d20.cast import casting


def attacked(*lines):
    return casting("place Ana 1,0", *lines, "next")


@pytest.mark.parametrize(("roll", "hp"), [(11, 40), (12, 36), (20, 36)])
def test_shield_adds_five_and_never_turns_a_natural_20(roll, hp):
    story = attacked("set Mage spells=shield").do(f"attack Mage roll={roll} dmg=4 reaction=shield")
    assert (story["Mage"].hp, story["Mage"].slots_left[0]) == (hp, 3)
    assert [outcome[:2] for outcome in story.outcomes] == [("Ana", "attack"), ("Mage", "cast")]


def test_a_script_declines_and_the_screen_asks():
    story = attacked("set Mage spells=shield")
    question = story.question("attack Mage roll=9")
    assert [(it.label, it.detail) for it in question.options] == [
        ("no", ""),
        ("shield", "AC 17 turns the hit"),
    ]
    assert story.do("attack Mage roll=9 dmg=4")["Mage"].hp == 36


def test_there_is_one_reaction_a_round():
    story = attacked("set Mage traits=uncanny-dodge")
    story.do(*["attack Mage roll=15 dmg=7 reaction=uncanny-dodge"] * 2)
    assert story["Mage"].hp == 40 - 3 - 7


def test_a_parry_is_offered_only_where_it_turns_a_melee_hit():
    story = attacked("set Mage traits=parry parry_bonus=2")
    assert story.do("attack Mage roll=9 dmg=1 reaction=parry")["Mage"].hp == 39
    assert story.do("attack Mage roll=8 dmg=1 reaction=parry")["Mage"].hp == 39
    assert story.account == "Ana misses Mage with the sword. Mage parries."


def test_shield_stops_magic_missiles():
    story = casting("set Ana spells=shield spell_slots=1", "cast magic-missile Ana reaction=shield")
    assert story["Ana"].hp == 60


@pytest.mark.parametrize(
    ("line", "is_hurt"),
    [
        ("fireball 5,0", False),
        ("fireball 5,0 slot=4 check=13", True),
        ("fireball 5,0 slot=4 check=14", False),
    ],
)
def test_a_counterspell_needs_a_check_against_a_higher_slot(line, is_hurt):
    story = casting(
        "set Ana spells=counterspell spell_slots=0,0,1", f"cast {line} reaction=counterspell"
    )
    assert (story["Bo"].hp < 60, story["Ana"].slots_left) == (is_hurt, [0, 0, 0])
    assert sum(story["Mage"].slots_left) == 18


def test_a_counterspell_can_be_countered():
    story = casting("set Ana,Mage spells=counterspell,fireball spell_slots=0,0,2")
    story.do("cast fireball 5,0 reaction@Ana=counterspell reaction@Mage=counterspell")
    assert (story["Bo"].hp < 60, story["Mage"].slots_left) == (True, [0, 0, 0])


def test_a_hellish_rebuke_can_end_a_multiattack():
    story = attacked("set Mage spells=hellish-rebuke", "set Ana multiattack=3 hp=1")
    story.do("multiattack Mage roll=15 dmg=2 reaction=hellish-rebuke")
    assert (story["Mage"].hp, story["Ana"].hp) == (38, 0)


def test_the_surprised_have_no_reaction_until_their_first_turn_ends():
    story = casting("set Ana spells=shield spell_slots=2", "status Ana surprised")
    bolt = "Mage: cast! fire-bolt Ana roll=10 dmg=5 reaction=shield"
    assert story.do(bolt)["Ana"].hp == 55
    story.do("next").refuses("move 4,1", "surprised").refuses("dodge", "surprised")
    assert story.do("next", bolt)["Ana"].hp == 55


def test_a_spell_is_told_after_the_counterspell_that_failed_to_stop_it():
    story = casting("set Ana spells=counterspell spell_slots=0,0,1")
    story.do("cast power-word-stun Bo reaction=counterspell check=2")
    assert story.account.endswith("Mage casts power word stun on Bo. Bo is stunned.")
