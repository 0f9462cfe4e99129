"""The traits that the tracker applies, rests, and the house values."""

import pytest

from tests.rules.d20.cast import BREATH, duel
from tests.story import Story
from tracker.rules.d20.values import TOOK_ACTION, TOOK_BONUS_ACTION


def taken(story):
    who = story.fight.active
    return who[TOOK_ACTION], who[TOOK_BONUS_ACTION]


def test_a_sneak_attack_needs_an_opening_and_comes_once_a_turn():
    story = duel("set Isolde traits=sneak-attack level=5", placed=True)
    hit = "attack Troll roll=15 dmg=1 dmg2=18"
    assert story.do(hit)["Troll"].hp == 80
    assert story.do("add Pal 9 pc at=2,0", hit, hit)["Troll"].hp == 80 - 22 - 4


def test_with_no_map_an_ally_is_beside_whom_they_attacked():
    story = duel("add Pal 9 pc init=15", "set Pal traits=pack-tactics", "weapon Pal paw +4 1d4")
    assert story.do("turn Pal").chance("attack Troll") == 0.5
    assert story.do("turn Isolde", "attack Troll", "turn Pal").chance("attack Troll") == 0.75


@pytest.mark.parametrize(("roll", "hp"), [(2, 14), (19, 24)])
def test_evasion(roll, hp):
    story = duel(
        BREATH, "set Isolde traits=evasion", "next", f"attack Isolde with=breath dmg=20 vs={roll}"
    )
    assert story["Isolde"].hp == hp


@pytest.mark.parametrize(
    ("damage", "hp"),
    [("9 save=14", 1), ("9 save=13", 0), ("9 radiant save=20", 0), ("9 critical save=20", 0)],
)
def test_undead_fortitude(damage, hp):
    assert (
        duel("set Troll traits=undead-fortitude hp=5", f"damage Troll {damage}")["Troll"].hp == hp
    )


def test_rage_adds_to_melee_and_halves_blows():
    story = duel(
        "set Isolde traits=rage level=2",
        "rage",
        "attack Troll roll=15 dmg=1",
        "damage Isolde 9 slashing",
    )
    assert (story["Troll"].hp, story["Isolde"].hp, taken(story)) == (78, 20, (True, True))
    assert story.do("attack Troll with=bow roll=15 dmg=1")["Troll"].hp == 77
    story.do("clear Isolde raging", "rage", "rest Isolde short").refuses(
        "rage", "until a long rest"
    )


def test_a_smite_is_doubled_by_a_critical_hit():
    story = duel(
        "set Isolde traits=divine-smite spell_slots=2,1",
        "attack Troll roll=20 dmg=2 smite=2 dmg2=48",
    )
    assert (story["Troll"].hp, story["Isolde"].slots_left) == (84 - 5 - 48, [2, 0])


def test_action_surge_and_second_wind_come_back_with_a_short_rest():
    story = duel(
        "set Isolde traits=action-surge,second-wind level=3 hp=4",
        "dodge",
        "action-surge",
        "second-wind heal=5",
    )
    assert (story["Isolde"].hp, taken(story)) == (12, (False, True))
    story.refuses("action-surge", "until a short rest").do("rest Isolde short", "action-surge")


def test_nimble_escape_keeps_the_action():
    assert taken(duel("set Isolde traits=nimble-escape", "disengage")) == (False, True)
    assert taken(duel("disengage")) == (True, False)


def test_a_save_that_only_gives_a_condition():
    glare = (
        "weapon Troll glare save=wis dc=15 status=frightened rounds=10 repeat=on once=on range=30"
    )
    story = duel(
        glare, "place Troll 3,0", "next", "attack Isolde with=glare vs=2", "next", placed=True
    )
    story.refuses("move 1,0", "frightened of Troll").do("move 0,3", "next save=20")
    assert "is not affected" in story.do("attack Isolde with=glare vs=2").account


def test_hit_dice_heal_in_a_short_rest_and_half_come_back_in_a_long_one():
    story = duel("set Isolde level=4 hit_die=10 hp=1", "rest party short hit_dice=9 heal=4")
    assert (story["Isolde"].hp, story["Isolde"].hit_dice_used) == (13, 4)
    assert story.do("rest party")["Isolde"].hit_dice_used == 2


def test_a_short_rest_brings_back_only_what_it_should():
    story = duel(
        "set Isolde traits=pact-magic spell_slots=0,2 slots_left=0,0",
        "set Troll spell_slots=2 slots_left=0",
        "weapon Isolde horn damage=1 uses=1 short_rest=on",
        "weapon Isolde wand damage=1 uses=1",
        *("attack Troll with=horn", "attack Troll with=wand", "rest Isolde,Troll short"),
    )
    assert (story["Isolde"].slots_left, story["Troll"].slots_left) == ([0, 2], [0])
    story.do("attack Troll with=horn").refuses("attack Troll with=wand", "no uses")


def test_a_long_rest_takes_off_one_level_of_exhaustion():
    story = duel("status Isolde exhaustion 2", "status Isolde unconscious", "rest Isolde")
    assert story["Isolde"].statuses == {"exhaustion": 1}
    assert story.do("rest Isolde")["Isolde"].statuses == {}


def test_only_d20_has_short_rests():
    Story("freeform", "add Kara 9").refuses("rest Kara short", "short")


def test_resistance_to_nonmagical_attacks_holds_only_against_attacks():
    story = duel("set Troll resist=nonmagical-slashing", "saving-throw Troll dex 30 10 slashing")
    assert story.do("attack Troll roll=15 dmg=7")["Troll"].hp == 84 - 10 - 5


def test_a_weapon_with_no_type_asks_for_it_once():
    story = duel("set Troll resist=fire", "weapon Isolde torch +5 1d4")
    [question] = story.on_screen("attack Troll with=torch roll=15 dmg=4", "fire")
    assert "What type" in question.prompt
    assert story.on_screen("attack Troll with=torch roll=15 dmg=4") == []
    assert story["Troll"].hp == 80


def test_the_petrified_cannot_be_poisoned():
    story = duel("status Troll petrified", "saving-throw Troll con 30 status=poisoned")
    assert list(story["Troll"].statuses) == ["petrified"]


@pytest.mark.parametrize("line", ["heal Isolde 5", "hp Isolde +5"])
def test_the_dead_are_healed_only_by_an_override(line):
    story = duel("damage Isolde 99").refuses(line, "dead")
    assert story.do("heal Isolde,Troll 5")["Isolde"].hp == 0
    story.do(line.replace(" ", "! ", 1))
    assert (story["Isolde"].hp, list(story["Isolde"].statuses)) == (5, ["prone"])


def test_an_npc_who_is_given_dying_makes_death_saves():
    story = duel("damage Troll 84", "status Troll dying", "next death=5")
    assert (story.active, story["Troll"].death_failures) == ("Troll", 1)
    assert list(story.do("heal Troll 1")["Troll"].statuses) == ["prone"]


@pytest.mark.parametrize(
    ("line", "initiative"),
    [("status A poisoned", 3), ("status A exhaustion 1", 3), ("set A init_advantage=on", 17)],
)
def test_initiative_is_an_ability_check(line, initiative):
    assert Story("d20", "add A 9", line, "start init=3,17")["A"].init == initiative


def test_ties_by_modifier():
    lines = "add A 9 init=10", "add B 9 init=10 dex=14"
    assert Story("d20", *lines, "start").active == "A"
    assert Story("d20", "house ties_by_modifier=on", *lines, "start").active == "B"


def test_other_rules_for_critical_hits():
    story = duel(
        "house criticals=max-plus-roll",
        "set Isolde critical_range=19",
        "attack Troll roll=19 dmg=2",
    )
    assert story["Troll"].hp == 84 - (8 + 2 + 3)


def test_dice_in_the_gms_modifier():
    story = duel("attack Troll roll=8 mod=1d4 added=2 dmg=1")
    assert (story["Troll"].hp, story.line) == (80, "attack Troll mod=+1d4 added=2 roll=8 dmg=1")
    story.refuses("attack Troll mod=9d100", "a few small dice")
    Story("freeform", "add A 9", "add B 9", "start").refuses("attack B mod=1d4", "whole number")


def test_the_text_of_a_legendary_power_is_recalled():
    story = Story(
        "d20",
        'add Wyrm 90 init=9 text="Legendary, Wing Attack (Costs 2 Actions): It then flies off."',
        "weapon Wyrm wing attack save=dex dc=15 damage=2d6 cost=legendary",
        "add Ana 50 pc init=1",
        "start",
    )
    assert "It then flies off" in story.do('attack Ana with="wing attack"').log
