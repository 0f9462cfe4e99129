import pytest

from tests.rules.battlestations.deck import (
    DAX,
    NEXT_PHASE,
    fight,
    needs,
    refusals,
)

DAX_DYING = (DAX, "hp Dax =-6")
BOT = "add Tin species=bot side=party at=0,1"
REVIVED = ("hp Kara =-2", "hp Kara +4")


@pytest.mark.parametrize(("roll", "hp"), [(5, 3), (6, 3), (9, 6), (12, 8)])
@pytest.mark.parametrize("whom", ["Kara", "Dax"])
def test_heal_restores_its_margin_up_to_the_maximum(whom, roll, hp):
    assert fight(DAX, f"hp {whom} =3", f"heal {whom} roll={roll}")[whom].hp == hp


def test_a_house_rule_lengthens_the_reach_of_heal():
    story = fight("house heal_reach=3", "set Grunt hp=3 at=3,0", "heal Grunt roll=9")
    assert story["Grunt"].hp == 6


@pytest.mark.parametrize(
    ("kit", "natural"), [("slung=medkit", 6), ("held=medkit", 6), ("pack=medkit", 9)]
)
def test_a_medkit_to_hand_adds_3_to_cpr(kit, natural):
    story = fight(*DAX_DYING, "set Kara slung=knife", f"set Kara {kit}")
    assert story.chance("cpr Dax") == needs(natural)


@pytest.mark.parametrize(("roll", "vs", "hp"), [(6, 11, -6), (6, 10, -10), (5, 12, -10)])
def test_cpr_gives_a_chance_to_take_no_dying_damage(roll, vs, hp):
    story = fight(*DAX_DYING, f"cpr Dax roll={roll}", f"next round vs={vs} dmg=4")
    assert story["Dax"].hp == hp


def test_cpr_helps_for_one_round():
    story = fight(*DAX_DYING, "cpr Dax roll=9", "next round vs=12", "next round vs=12 dmg=4")
    assert story["Dax"].hp == -10


@pytest.mark.parametrize(
    ("steps", "owed"), [((-2, 1), True), ((-2, 0, 1), True), ((0, 1), False), ((-2, 0), False)]
)
def test_rising_from_below_0_to_above_it_owes_a_recovery(steps, owed):
    story = fight(*(f"hp Kara ={hp}" for hp in steps))
    assert ("recovering" in story["Kara"].statuses) == owed


def test_recovery_takes_the_action_but_not_the_move():
    story = fight(*REVIVED, "move 0,2", "drop-item blaster", "recovery").refuses("brace", "action")
    assert story["Kara"].statuses == {}


@pytest.mark.parametrize(("engineering", "natural"), [(0, 12), (4, 10)])
def test_deactivation_uses_the_better_of_science_and_engineering(engineering, natural):
    story = fight(BOT, f"set Kara engineering={engineering}")
    assert story.chance("deactivate-bot Tin") == needs(natural)


def test_a_failed_deactivation_does_nothing():
    assert fight(BOT, "deactivate-bot Tin roll=11")["Tin"].statuses == {}


def test_a_deactivated_bot_is_skipped_until_the_gm_clears_it():
    story = fight(BOT, "deactivate-bot Tin roll=12", "next round", "next")
    assert (story.active, list(story["Tin"].statuses)) == ("Grunt", ["deactivated"])
    assert story.do("clear Tin deactivated", "next", "next").active == "Tin"


@refusals(
    ("set Kara slung=knife pack=medkit", "heal Kara", "medkit"),
    (
        "next",
        "attack-personal-equipment Kara medkit roll=12",
        "next",
        "heal Kara",
        "medkit is broken",
    ),
    ("place Grunt 2,0", "heal Grunt", "adjacent"),
    ("status Grunt dead", "heal Grunt", "dead"),
    (DAX, "hp Dax =-5", "cpr Dax", "dying"),
    (*DAX_DYING, "status Dax dead", "cpr Dax", "dying"),
    (*DAX_DYING, "place Dax 0,2", "cpr Dax", "adjacent"),
    ("recovery", "not recovering"),
    (*REVIVED, "attack Grunt", "recovering"),
    (*REVIVED, *NEXT_PHASE, "brace", "recovering"),
    (*REVIVED, "move 0,1", "move 0,2", "recovering"),
    (DAX, "deactivate-bot Dax", "not a bot"),
    ("set Grunt species=bot", "deactivate-bot Grunt", "friendly"),
    (BOT, "place Tin 0,2", "deactivate-bot Tin", "adjacent"),
    (BOT, "status Tin deactivated", "deactivate-bot Tin", "already"),
)
def test_refusals(before, line, reason):
    fight(*before).refuses(line, reason)
