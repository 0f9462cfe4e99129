import pytest

from tests.rules.battlestations.deck import (
    NEXT_PHASE,
    fight,
    needs,
    refusals,
)
from tracker.model.facts import Outcome

TWO_GUNS = "set Kara held=blaster,laser"
FELLED = "hp Grunt =0"


@pytest.mark.parametrize(("roll", "hp"), [(6, 4), (5, 10)])
def test_an_attack_must_meet_the_target_number(roll, hp):
    assert fight(f"attack Grunt roll={roll} dmg=7")["Grunt"].hp == hp


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [
        ("blaster", "3,4", 6),
        ("laser", "4", 5),
        ("slug-pistol", "4", 5),
        ("knife", "4", 4),
        ("sword", "3,4", 5),
        ("energy-blade", "3,4,2", 6),
        ("toolkit", "4", 2),
        ("toolkit", "1", 0),
    ],
)
def test_each_weapon_deals_its_damage_and_bare_hands_never_heal(weapon, dice, damage):
    story = fight(f"set Kara held={weapon}", f"attack Grunt roll=9 dmg={dice}")
    assert story["Grunt"].hp == 10 - damage


def test_armour_comes_off_each_hit():
    story = fight(
        TWO_GUNS, "set Grunt armour=2", "two-weapon-attack Grunt roll=12 dmg=7 roll2=12 dmg2=4"
    )
    assert story["Grunt"].hp == 10 - (6 - 2) - (5 - 2)


@pytest.mark.parametrize(("square", "weapon"), [("1,0", "knife"), ("3,0", "laser")])
def test_the_default_weapon_is_the_first_that_can_be_used(square, weapon):
    story = fight("set Kara held=knife,laser", f"place Grunt {square}", "attack Grunt roll=9 dmg=4")
    assert story.facts(Outcome)[0].terms["with"] == weapon


@pytest.mark.parametrize(
    ("change", "natural"),
    [
        ("set Grunt held=shield", 7),
        ("set Grunt slung=shield", 7),
        ("set Grunt held=shield,shield", 7),
        ("set Grunt pack=shield", 6),
        ("set Grunt target=10", 8),
        (FELLED, 3),
    ],
)
def test_what_changes_the_target_number(change, natural):
    assert fight(change).chance("attack Grunt") == needs(natural)


@pytest.mark.parametrize(
    ("switch", "squares", "natural"), [("off", 25, 6), ("on", 9, 6), ("on", 10, 7), ("on", 25, 8)]
)
def test_the_range_penalty_is_1_for_each_full_10_squares(switch, squares, natural):
    story = fight(
        f"house range_penalty={switch}", f"place Grunt {squares},0", "set Grunt held=laser"
    )
    assert story.chance("attack Grunt") == needs(natural)
    assert story.chance("attack-personal-equipment Grunt laser") == needs(natural + 3)
    assert story.do("place Grunt none").chance(f"attack Grunt range={squares}") == needs(natural)


@pytest.mark.parametrize(
    ("roll", "roll2", "hp"), [(12, 12, 1), (12, 11, 4), (11, 12, 7), (11, 11, 10)]
)
def test_two_weapons_attack_at_minus_6_in_the_order_held(roll, roll2, hp):
    story = fight(TWO_GUNS, f"two-weapon-attack Grunt roll={roll} dmg=7 roll2={roll2} dmg2=2")
    assert story["Grunt"].hp == hp


def test_the_second_weapon_may_have_a_target_of_its_own():
    story = fight(TWO_GUNS, "add Boss hp=10 at=0,4")
    story.do("two-weapon-attack Grunt Boss roll=12 dmg=7 roll2=12 dmg2=2")
    assert (story["Grunt"].hp, story["Boss"].hp) == (4, 7)


def test_a_hit_on_equipment_breaks_it_until_it_is_repaired():
    story = fight("set Grunt held=laser", "attack-personal-equipment Grunt laser roll=9", "next")
    assert story["Grunt"].hp == 10
    story.refuses("attack Kara with=laser", "broken")
    story.do("repair-item laser roll=11", *NEXT_PHASE, "attack Kara with=laser roll=9 dmg=2")
    assert story["Kara"].hp == 5


def test_a_miss_leaves_the_equipment_working():
    story = fight("set Grunt held=laser", "attack-personal-equipment Grunt laser roll=8", "next")
    assert story.do("attack Kara with=laser roll=9 dmg=2")["Kara"].hp == 5


def test_a_broken_shield_protects_nobody():
    story = fight("set Grunt held=shield", "attack-personal-equipment Grunt shield roll=9")
    assert story.chance("attack Grunt") == needs(6)


def test_a_coup_de_grace_takes_two_actions_and_triples_before_armour():
    story = fight(
        "set Kara held=blaster,knife", "set Grunt armour=2", FELLED, "coup-de-grace Grunt"
    )
    assert story["Grunt"].hp == 0
    assert story.do("next", "coup-de-grace Grunt dmg=4")["Grunt"].hp == -10


@pytest.mark.parametrize("between", [("brace", "next"), ("next",)])
def test_a_coup_de_grace_must_follow_its_preparation_at_once(between):
    story = fight(FELLED, "coup-de-grace Grunt", "next", *between, "coup-de-grace Grunt dmg=6")
    assert story["Grunt"].hp == 0


def test_the_gm_may_declare_someone_helpless():
    story = fight("status Grunt helpless", "coup-de-grace Grunt", *NEXT_PHASE)
    assert story.do("coup-de-grace Grunt dmg=4")["Grunt"].hp == 4


BEHIND_A_WALL = ("place Grunt 4,0", "wall 2,0")
BROKEN_BLASTER = ("next", "attack-personal-equipment Kara blaster roll=12", "next")


@refusals(
    (*BEHIND_A_WALL, "attack Grunt", "line of sight"),
    ("set Kara held=knife", "place Grunt 2,0", "attack Grunt", "adjacent"),
    ("place Grunt 2,0", "attack Grunt with=unarmed", "adjacent"),
    ("place Grunt none", "attack Grunt with=unarmed range=2", "adjacent"),
    (*BROKEN_BLASTER, "attack Grunt with=blaster", "broken"),
    (*BROKEN_BLASTER, "place Grunt 3,0", "attack Grunt", "broken"),
    ("attack Grunt with=knife", "not held"),
    ("set Kara held=toolkit", "attack Grunt with=toolkit", "not a weapon"),
    ("attack Grunt with=bazooka", "bazooka"),
    ("attack Kara", "someone else"),
    ("attack Grunt roll=13", "13"),
    ("two-weapon-attack Grunt", "two held weapons"),
    ("set Kara held=blaster,toolkit", "two-weapon-attack Grunt", "two held weapons"),
    (TWO_GUNS, *BROKEN_BLASTER, "two-weapon-attack Grunt", "broken"),
    (TWO_GUNS, *BEHIND_A_WALL, "two-weapon-attack Grunt", "line of sight"),
    ("set Kara held=blaster,knife", "add Boss at=0,4", "two-weapon-attack Boss", "adjacent"),
    ("attack-personal-equipment Grunt laser", "laser"),
    ("set Grunt pack=laser", "attack-personal-equipment Grunt laser", "held or slung"),
    ("set Grunt held=laser", *BEHIND_A_WALL, "attack-personal-equipment Grunt laser", "sight"),
    (
        "set Grunt held=laser at=3,0",
        "attack-personal-equipment Grunt laser with=unarmed",
        "adjacent",
    ),
    (*BROKEN_BLASTER, "next", "attack-personal-equipment Kara blaster", "already broken"),
    ("coup-de-grace Grunt", "cannot defend"),
    (FELLED, "place Grunt 2,0", "coup-de-grace Grunt", "adjacent"),
    (FELLED, "coup-de-grace Grunt with=blaster", "melee"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
