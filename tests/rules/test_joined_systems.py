"""Joined systems, and a table's own actions, obey each other."""

import pytest

from tests.story import Story
from tests.tables import play, refusal

WALL = "wall 2,-9..2,9"
OWN = """
[actions.snipe]
effects = ["damage {target} 1"]
[actions.curse]
shot = false
effects = ["damage {target} 1"]
[actions.burst]
shot = true
effects = ["status {target} rattled"]
[actions.dart]
target = false
cost = "free"
effects = ["place {actor} 1,0"]
"""
PEOPLE = (
    "item gun damage=3 range=9",
    "add K pc hp=20 init=9 at=0,0 held=gun",
    "add G hp=20 init=5 at=4,0 held=gun",
)


def joined(base, *lines):
    return Story(f"{base}+battle-moves", *PEOPLE, *lines, "start")


@pytest.mark.parametrize("base", ["battlestations", "momentum"])
@pytest.mark.parametrize("line", ["open-fire G", "provide-covering-fire G"])
def test_a_battle_move_needs_sight_and_a_working_weapon(base, line):
    joined(base, WALL).refuses(line, "sight")
    joined(base, 'set K held="gun (broken)"').refuses(line, "broken")
    joined(base).do(f"{line} roll=12")


@pytest.mark.parametrize("held", ["none", "medkit", "knife"])
def test_in_battlestations_only_a_gun_opens_fire(held):
    joined("battlestations", f"set K held={held}").refuses("open-fire G", "no working weapon")


def test_open_fire_keeps_to_a_momentum_weapons_range():
    joined("momentum", "place G 10,0").refuses("open-fire G", "range")


@pytest.mark.parametrize("base", ["battlestations", "momentum"])
def test_a_tables_own_shot_needs_sight_and_respects_cover(base, new_table, file):
    table = new_table(
        *PEOPLE, f'rules "{file("own.toml", OWN)}"', "start", WALL, rules=f"{base}+battle-moves"
    )
    assert "sight" in refusal(table, "snipe G")
    play(table, "curse G", "undo", "undo", "status G covered")
    assert "covered" in refusal(table, "snipe G")
    play(table, "undo", 'set K held="gun (broken)"')
    assert "broken" in refusal(table, "burst G")
    play(table, "snipe G", "status K suppressed")
    assert "suppressed" in refusal(table, "dart")


@pytest.mark.parametrize(
    ("base", "status", "term"),
    [
        ("battlestations", "K hindered amount=2", (-2, "hindered")),
        ("battlestations", "K rushed amount=3", (-3, "rushed")),
        ("battlestations", "K confused", (-1, "confused")),
        ("battlestations", "K popped", (-1, "popped")),
        ("momentum", "K focused", (1, "focused")),
        ("gladiator", "K poised amount=2", (2, "poised")),
        ("gladiator", "G evasive amount=2", (-2, "evasive")),
        ("freeform", "G holding on", (-2, "holding on")),
    ],
)
def test_what_modifies_the_actor_modifies_a_battle_move(base, status, term):
    assert term in joined(base, f"status {status}").do("open-fire G roll=2").modifiers


@pytest.mark.parametrize(
    ("base", "status"),
    [("momentum", "focused"), ("gladiator", "poised"), ("battlestations", "confused")],
)
def test_and_is_used_up_by_it(base, status):
    assert joined(base, f"status K {status}").do("open-fire G roll=2")["K"].statuses == {}


def test_a_prepared_free_move_uses_up_the_preparation():
    story = joined("battlestations").do(
        "prepare hit-the-deck", "next", "next", "hit-the-deck roll=2"
    )
    assert (1, "prepared") in story.modifiers
    assert story["K"].statuses == {}


def test_the_taunted_may_open_fire_but_not_defend():
    joined("gladiator", "status K taunted").refuses("defend", "taunted").do("open-fire G roll=2")


@pytest.mark.parametrize("status", ["K pinned", "G holding on"])
@pytest.mark.parametrize(
    ("base", "line"),
    [
        ("battlestations", "attack G"),
        ("momentum", "decisive-strike G"),
        ("gladiator", "light-strike G high"),
        ("freeform", "attack G"),
    ],
)
def test_a_pin_and_holding_on_weigh_on_the_base_systems_attacks(base, line, status):
    story = joined(base)
    before = story.chance(line)
    assert story.do(f"status {status}").chance(line) < before


def test_they_weigh_on_a_free_attack_too():
    story = joined("battlestations", "place G 1,0", "status G pinned").do("grapple G")
    assert (-2, "pinned") in story.modifiers


def test_the_extra_point_deepens_no_wound_but_that_blows_own():
    story = joined("momentum", "add V pc init=7").do(
        "decisive-strike G points=3 location=head", "K: damage G 2"
    )
    assert story.do("next", "follow-through K roll=12 choice=damage")["G"].wounds == ["head 4"]


def test_two_weapon_attack_takes_any_two_that_reach():
    story = Story("battlestations", *PEOPLE, "set K hands=4 held=knife,gun,laser,blaster", "start")
    story.refuses("two-weapon-attack G with=knife,gun", "adjacent").refuses(
        "two-weapon-attack G with=gun", "two"
    )
    story.do("two-weapon-attack G with=blaster,gun roll==12 roll2==12 dmg=6")
    assert story["G"].hp == 20 - 5 - 3


@pytest.mark.parametrize(
    ("gear", "armour", "hp"), [("slung", 0, 16), ("held", 0, 16), ("pack", 0, 15), ("slung", 2, 17)]
)
def test_armour_to_hand_counts_as_1_for_someone_with_less(gear, armour, hp):
    assert (
        joined("battlestations", f"set G {gear}=armour armour={armour}").do("damage G 5")["G"].hp
        == hp
    )


def test_it_counts_under_fire_too():
    story = Story(
        "battle-moves",
        "item vest traits=armour",
        "add K pc slung=vest",
        "under-fire K concentrated harm_roll=2",
    )
    assert (1, "Armour") in story.modifiers


def test_repositioning_helps_either_side_of_a_grapple_once():
    story = joined("gladiator", "range K G close").do(
        "reposition attack", "G: reposition! defence", "grapple G roll=5 vs=5"
    )
    assert (2, "poised") in story.modifiers
    assert (2, "evasive") in story.modifiers
    assert story["K"].statuses == story["G"].statuses == {}


@pytest.mark.parametrize(
    ("change", "hp"),
    [
        ("note none", 16),
        ("status G dead", 20),
        ("status G spaced", 20),
        ("hp Bot =0", 20),
        ("hp G =0", 16),
    ],
)
def test_life_support_counts_the_living_and_the_active_bots(change, hp):
    story = joined(
        "battlestations", "add Bot species=bot", "set K armour=3", "scene life_support=2", change
    )
    assert story.do("next")["K"].hp == 20
    assert story.do("next round vs=10 dmg=4")["K"].hp == hp


def test_a_passed_check_goes_without_life_support():
    story = joined("battlestations", "scene life_support=0").do("next round vs@K=11 vs@G=10 dmg=4")
    assert (story["K"].hp, story["G"].hp) == (20, 16)


def test_long_range_weighs_on_any_systems_shot():
    story = joined("battlestations", "house range_penalty=on", "place G 25,0")
    assert (-2, "range") in story.do("open-fire G roll=2").modifiers


def test_luck_spent_on_a_harm_roll_is_recalled_with_it():
    setup = ("add Oru pc luck=3", "add Ganger", "start")
    story = Story("battlestations+battle-moves", *setup)
    story.do("under-fire Oru concentrated harm_roll=3,5l2 harm_choice=damage")
    assert story["Oru"].luck == 1
    assert Story("battlestations+battle-moves", *setup, story.line).json == story.json
