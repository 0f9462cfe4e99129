"""Damage types, saving throws, concentration and dying."""

import pytest

from tests.rules.d20.cast import duel
from tests.story import Story
from tracker.model.facts import Damage, Detail, DiceRoll, Fact
from tracker.model.modifiers import Modifier


def test_values_follow_the_abilities_until_they_are_set():
    story = Story("d20", "add A dex=15 wis=7 con_save=6")
    one = story["A"]
    assert (one.ac, one.init_bonus, one.dex_save, one.wis_save, one.con_save) == (12, 2, 2, -2, 6)


@pytest.mark.parametrize(
    ("values", "words", "taken"),
    [
        ("resist=fire", "fire", 13),
        ("resist=fire", "fire half", 6),
        ("resist=fire", "h fi", 6),
        ("resist=fire", "cold", 27),
        ("resist=fire", "", 27),
        ("vulnerable=fire", "fire half", 26),
        ("resist=fire vulnerable=fire", "fire", 26),
        ("immune=fire vulnerable=fire", "fire", 0),
        ("resist=nonmagical-slashing", "slashing", 13),
        ("resist=nonmagical-slashing", "slashing magical", 27),
        ("resist=fire cover=10", "fire", 3),
    ],
)
def test_halving_comes_before_resistance(values, words, taken):
    assert duel(f"set Troll {values}", f"damage Troll 27 {words}")["Troll"].hp == 84 - taken


def test_damage_has_one_type():
    duel().refuses("damage Troll 5 fire cold", "not both")


def test_the_petrified_resist_everything_and_are_immune_to_poison():
    story = duel("status Troll petrified", "damage Troll 9", "damage Troll 9 poison")
    assert story["Troll"].hp == 80


def test_each_part_of_a_weapons_damage_meets_its_own_resistance():
    story = duel("weapon Isolde sword damage2=2d6 type2=fire", "set Troll immune=fire")
    assert story.do("attack Troll roll=15 dmg=4 dmg2=12")["Troll"].hp == 77


def test_temporary_hp_do_not_add_up():
    story = duel("temp-hp Isolde 8", "temp-hp Isolde 5")
    assert story["Isolde"].cover == 8
    assert story.do("damage Isolde 9").facts(Damage)[0].modifiers == (Modifier(-8, "temp HP"),)


def test_a_fireball_is_one_command():
    story = duel("add Imp 30 x3 init=1 resist=fire", "damage Imp3 99")
    story.do(
        "saving-throw Troll,Imp* dex 15 8d6 fire dmg=29 roll@Troll=14 roll@Imp1=15 roll@Imp2=3"
    )
    assert [story[name].hp for name in ("Troll", "Imp 1", "Imp 2")] == [70, 23, 16]
    assert "Imp 3" not in [str(fact.who) for fact in story.facts(Fact)]


def test_a_save_avoids_the_status_and_may_negate_the_damage():
    story = duel(
        "saving-throw Isolde,Troll wis 12 9 negates status=frightened roll@Isolde=12 roll@Troll=11"
    )
    assert (story["Isolde"].hp, story["Isolde"].statuses) == (24, {})
    assert (story["Troll"].hp, story["Troll"].statuses) == (75, {"frightened": None})


def test_a_condition_immunity_stops_a_save_but_only_warns_the_gm():
    story = duel("set Troll condition_immune=poisoned", "saving-throw Troll con 30 status=poisoned")
    assert not story["Troll"].statuses
    assert "immune" in story.do("status Troll poisoned").log


@pytest.mark.parametrize(
    ("line", "ability", "chance"),
    [
        *(
            (f"status Isolde {one}", "dex", 0)
            for one in ("paralyzed", "petrified", "stunned", "unconscious")
        ),
        ("hp Isolde =0", "str", 0),
        ("status Isolde stunned", "wis", 0.5),
        ("status Isolde restrained", "dex", 0.25),
        ("status Isolde restrained", "str", 0.5),
        ("status Isolde poisoned", "wis", 0.5),
        ("dodge", "dex", 0.75),
        ("status Isolde exhaustion amount=3", "wis", 0.25),
    ],
)
def test_a_condition_weighs_on_a_save(line, ability, chance):
    assert duel(line).chance(f"saving-throw Isolde {ability} 11") == chance


def test_magic_resistance_and_legendary_resistance():
    story = duel("set Troll magic_resistance=on legendary_resistance=1")
    assert story.chance("saving-throw Troll wis 11 magical") == 0.75
    story.on_screen("saving-throw Troll wis 30 status=stunned", "yes")
    assert (story["Troll"].statuses, story["Troll"].legendary_resistance) == ({}, 0)


@pytest.mark.parametrize(
    "line",
    [
        "status Troll stunned save=wis dc=13",
        "saving-throw Troll wis 13 status=stunned repeat roll=2",
    ],
)
def test_a_status_ends_on_a_save_as_its_bearers_turn_ends(line):
    story = duel(line, "next save=20", "next save=12")
    assert "stunned" in story["Troll"].statuses
    assert not story.do("next", "next save=13")["Troll"].statuses


def test_such_a_status_needs_both_its_save_and_its_dc():
    duel().refuses("status Troll stunned save=wis", "both").refuses(
        "saving-throw Troll wis 9 repeat", "status="
    )


@pytest.mark.parametrize(("amount", "least"), [(1, 8), (21, 8), (23, 9)])
def test_concentration_is_against_10_or_half_the_damage(amount, least):
    for roll in (least - 1, least):
        story = duel("status Isolde concentrating", "set Isolde cover=5")
        story.do(f"damage Isolde {amount} concentration={roll}")
        assert ("concentrating" in story["Isolde"].statuses) == (roll == least)


def test_each_hit_of_a_multiattack_tests_it():
    story = duel(
        "status Isolde concentrating", "next", "multiattack Isolde roll=10 dmg=2 concentration=20"
    )
    rolls = [(roll.who.name, roll.purpose) for roll in story.facts(DiceRoll)]
    assert rolls.count(("Isolde", "concentration save")) == 3


@pytest.mark.parametrize(
    "ending",
    [
        *("damage Isolde 3 concentration=1", "damage Isolde 24", "hp Isolde =0", "remove Isolde"),
        *("status Isolde stunned", "clear Isolde concentrating", "status Isolde concentrating"),
    ],
)
def test_what_is_tied_to_concentration_ends_with_it(ending):
    story = duel("status Troll paralyzed tied=Isolde", "status Troll prone")
    assert "concentrating" in story["Isolde"].statuses
    assert list(story.do(ending)["Troll"].statuses) == ["prone"]


def dying(*rolls):
    story = duel("damage Isolde 24")
    for roll in rolls:
        story.do("next", f"next death={roll}")
    return story


@pytest.mark.parametrize(
    ("rolls", "hp", "successes", "failures", "statuses"),
    [
        ((10, 9), 0, 1, 1, {"dying", "unconscious"}),
        ((1,), 0, 0, 2, {"dying", "unconscious"}),
        ((1, 20), 1, 0, 0, {"prone"}),
        ((10, 2, 11, 19), 0, 0, 0, {"stable", "unconscious"}),
        ((10, 10, 10, 1), 0, 0, 0, {"stable", "unconscious"}),
        ((1, 1), 0, 0, 3, {"dead"}),
    ],
)
def test_death_saves(rolls, hp, successes, failures, statuses):
    one = dying(*rolls)["Isolde"]
    assert (one.hp, one.death_successes, one.death_failures, set(one.statuses)) == (
        hp,
        successes,
        failures,
        statuses,
    )


def test_damage_at_0_is_a_failure_and_a_critical_two():
    story = dying(10, 10, 10).do("damage Isolde 1")
    assert (story["Isolde"].death_failures, "stable" in story["Isolde"].statuses) == (1, False)
    assert dying().do("next", "attack Isolde roll=15")["Isolde"].death_failures == 2


@pytest.mark.parametrize(
    ("lines", "dies"),
    [
        (["damage Isolde 47"], False),
        (["damage Isolde 48"], True),
        (["hp Isolde =0", "damage Isolde 24"], True),
    ],
)
def test_damage_left_over_that_reaches_the_maximum_kills(lines, dies):
    assert ("dead" in duel(*lines)["Isolde"].statuses) == dies


def test_healing_clears_the_count_and_may_leave_them_prone():
    one = dying(2).do("house wake_prone=on", "hp Isolde +3")["Isolde"]
    assert (one.death_failures, list(one.statuses)) == (0, ["prone"])


def test_a_foe_at_0_is_out_and_rolls_nothing():
    story = duel("damage Troll 84", "next")
    assert (story.active, story.facts(DiceRoll), story.facts(Detail)) == ("Isolde", [], [])


def test_burning_goes_on_at_0_hp():
    story = duel("status Isolde burning damage=1", "damage Isolde 24", "next", "next death=15")
    assert (story["Isolde"].death_failures, story["Isolde"].death_successes) == (1, 1)


def test_save_is_short_for_a_saving_throw():
    assert duel("save Troll dex 15 8 roll=2")["Troll"].hp == 76


def test_a_grapple_outlasts_damage_but_not_its_grappler():
    story = duel("status Isolde grappled by=Troll", "damage Troll 9 concentration=1")
    assert "grappled" in story["Isolde"].statuses
    assert not story.do("status Troll stunned")["Isolde"].statuses


def test_the_save_against_a_hidden_status_is_hidden():
    story = duel("status Isolde cursed save=wis dc=12 hidden=on", "next")
    assert [roll.secret for roll in story.facts(DiceRoll)] == [True]


def test_a_second_spell_ends_the_first_if_the_gm_says_it_is_one():
    story = duel("status Troll paralyzed tied=Isolde", "status Troll prone tied=Isolde")
    story.on_screen("status Isolde blessed tied=Isolde", "yes")
    assert (story["Troll"].statuses, list(story["Isolde"].statuses)) == (
        {},
        ["concentrating", "blessed"],
    )


def test_a_player_throws_their_own_healing():
    story = duel("damage Isolde 20", "scene dice=players")
    story.on_screen("heal Isolde 2d4+2", "5")
    assert story["Isolde"].hp == 11


def test_a_saving_throws_damage_cannot_be_negative():
    duel().refuses("saving-throw Troll dex 12 -5", "never heals")


@pytest.mark.parametrize("note", ["breaks his concentration", "concentration", "con DC 1 ends"])
def test_a_note_is_only_a_note(note):
    story = Story("d20", "add A 20 init=9", "add B 20 init=5", "start", "status A concentrating")
    story.do(f'status B grappled by=A note="{note}"', "clear A concentrating", "next round")
    assert "grappled" in story["B"].statuses
