"""The moves, added to each other system."""

import pytest

from tests.rules.battle_moves.test_moves import COVER, DEFEND, FULL, MAINTAIN, MISS, PARTIAL
from tests.story import Story

BASES = ["battlestations", "freeform", "momentum", "gladiator"]
every_base = pytest.mark.parametrize("base", BASES)


def joined(base, *lines):
    return Story(
        f"{base}+battle-moves",
        "add Kara pc hp=8 init=9 cognition=2 at=0,0 place=Hatch held=laser",
        "add Oru pc hp=8 init=8 at=0,1 place=Hatch",
        "add Grunt hp=10 init=7 at=4,0",
        "position Hatch secure",
        "start",
        *lines,
    )


@every_base
def test_the_moves_keep_their_own_roll_and_use_the_systems_hp(base):
    story = joined(base, f"{DEFEND} roll=8", "spend-hold cover", "damage Kara 8")
    assert (story["Kara"].hold, story["Kara"].hp, story["Kara"].statuses) == (2, 2, {})


@pytest.mark.parametrize("move", [DEFEND, f"{COVER} Oru", "follow-through Oru"])
@pytest.mark.parametrize("base", ["battlestations", "momentum"])
def test_three_moves_take_the_turns_action(base, move):
    story = joined(base, f"Oru: hit-the-deck {MISS}", f"{move} {PARTIAL}")
    story.refuses(DEFEND, "no (attack )?action left").do("move 1,0")
    story.do("house moves_take_action=off", f"{DEFEND} {FULL}")


def test_a_gladiator_pays_momentum_for_a_move():
    assert joined("gladiator", f"{DEFEND} {FULL}", f"hit-the-deck {FULL}")["Kara"].momentum == 3


def test_a_hold_given_along_with_a_move_stays():
    story = joined("freeform", "set Kara hold=2", "set Kara place=Hall hold=2")
    assert story["Kara"].hold == 2


def test_diving_on_a_grenade_is_an_advance_like_any_other():
    story = joined("battlestations", "status Kara suppressed", "grenade 2,0")
    story.refuses("dive-on-grenade", "suppressed").do("grenade -1,0", "dive-on-grenade")


def test_armour_has_had_its_share_before_follow_through_adds_to_the_blow():
    story = joined("battlestations", "set Grunt armour=2", "Oru: damage Grunt 5")
    assert story["Grunt"].hp == 7
    assert story.do(f"follow-through Oru {FULL} choice=damage")["Grunt"].hp == 6


def test_any_move_begins_a_gladiators_round():
    joined("gladiator", f"Oru: hit-the-deck {MISS}").refuses("Oru: shift-tempo +2", "begun")


@every_base
def test_out_of_turn_only_the_free_moves_can_be_made(base):
    story = joined(base, "status Grunt untenable", "set Grunt hold=1")
    story.refuses(f"Grunt: {COVER} Oru", "turn")
    story.do(f"Grunt: {MAINTAIN} {FULL}", f"Grunt: hit-the-deck {FULL}", "Grunt: spend-hold cover")
    assert (story.active, story["Grunt"].cover) == ("Kara", 2)


@every_base
def test_a_round_is_one_pass_through_the_order(base):
    story = joined(base, f"{COVER} Oru {FULL}", "next", "next")
    assert "covered" in story["Oru"].statuses
    assert story.do("next")["Oru"].statuses == {}
    story.do("next").refuses("follow-through Kara", "this round")


@every_base
def test_hold_goes_with_the_named_place_and_not_the_square(base):
    story = joined(base, f"{DEFEND} {FULL}", "place Kara 1,0")
    assert story["Kara"].hold == 3
    assert story.do("set Kara place=Bridge")["Kara"].hold == 0


def test_without_a_named_place_cover_is_left_behind_with_the_position():
    story = joined("battlestations", "set Grunt cover=2", "turn Grunt", "move 7,0")
    assert story["Grunt"].cover == 0


@pytest.mark.parametrize(
    ("base", "gun", "shot", "blow"),
    [
        ("battlestations", "damage=2", "attack Grunt", "attack Grunt with=unarmed"),
        ("freeform", "damage=2", "attack Grunt", "attack Grunt melee"),
        ("momentum", "range=9", "cautious-strike Grunt", "cautious-strike Grunt with=unarmed"),
    ],
)
def test_cover_and_an_empty_gun_stop_shots_but_not_blows(base, gun, shot, blow):
    story = joined(base, f"item gun {gun} traits=reload", "set Kara held=gun", f"{shot} roll=2")
    story.do("next round", "place Grunt 1,0", "status Grunt covered")
    story.refuses(shot, "covered.*unloaded").do(f"{blow} roll=2")


def test_open_fire_passes_over_a_melee_weapon():
    gear = ("item sword damage=5 traits=melee", "item gun damage=3", "set Kara held=sword,gun")
    assert joined("battlestations", *gear, f"open-fire Grunt {FULL}")["Grunt"].hp == 7


@pytest.mark.parametrize("cause", ["spend-hold suppress", "status Grunt suppressed"])
@pytest.mark.parametrize(
    ("base", "nearer", "away"),
    [
        ("battlestations", "move 3,0", "move 5,0"),
        ("momentum", "reposition 3,0", "move 5,0"),
        ("gladiator", "maneuver Kara advance", "maneuver Kara withdraw"),
    ],
)
def test_the_suppressed_cannot_advance(base, nearer, away, cause):
    story = joined(base, "set Kara hold=1", cause, "next", "next")
    story.refuses(nearer, "suppressed").do(away)


@pytest.mark.parametrize(
    ("base", "step"),
    [
        ("battlestations", "move 1,0"),
        ("momentum", "move 1,0"),
        ("gladiator", "maneuver Grunt withdraw"),
        ("freeform", "place Kara 1,0"),
    ],
)
def test_any_movement_ends_pinned(base, step):
    assert joined(base, f"hit-the-deck {PARTIAL} choice=pinned", step)["Kara"].statuses == {}


@pytest.mark.parametrize(
    ("base", "blow", "damage"),
    [
        ("battlestations", "attack Grunt roll=12 dmg==3", 3),
        ("freeform", "attack Grunt roll=20 dmg==3", 3),
        ("momentum", "decisive-strike Grunt points=2 location=head", 3),
        ("gladiator", "light-strike! Grunt mid roll=20", 5),
    ],
)
def test_following_through_adds_to_the_systems_own_blow(base, blow, damage):
    story = joined(base, "place Grunt 1,0", blow, "next", f"follow-through Kara {FULL} choice=dam")
    assert story["Grunt"].hp == 10 - damage - 1


def test_another_systems_stunned_is_no_glitch():
    story = joined("freeform", "status Kara stunned", f"{DEFEND} {FULL}")
    assert (story["Kara"].hold, set(story["Kara"].statuses)) == (3, {"stunned"})
