"""What the tracker does with spells and traits when it plays someone."""

import pytest

from tests.story import Story
from tracker.rules.d20.terms import CLASSES
from tracker.rules.d20.unplayed import unplayed
from tracker.tactics.playout import Tally, play_out

CLERIC = "add Odo pc class=cleric level=5 at=0,0 init=20"
WIZARD = "add Tamsin pc class=wizard level=5 at=0,0 init=20"
FIGHTER = "add Brann pc class=fighter level=5 at=8,0 init=15"
ORC = "15 ac=13 attack=5 damage=1d12+3 init=5"


@pytest.fixture
def plan(new_table):
    return lambda *lines: new_table(*lines, rules="d20").submit("suggest").report["plan"]


def test_a_fireball_spares_a_friend(new_table):
    table = new_table(
        WIZARD,
        FIGHTER,
        *(f"add Orc {ORC} at=9,{y}" for y in (-1, 0, 1)),
        "start",
        "auto",
        rules="d20",
    )
    fight = table.fight()
    assert fight.named("Brann").hp == 44
    assert all(who.hp < 15 for who in fight.everyone if not who.pc)


def test_a_cantrip_is_enough_for_a_foe_who_is_nearly_dead(plan):
    lines = plan(WIZARD, "add Rat 1 ac=5 at=9,0 init=1", "start")
    assert lines[0].startswith(("cast fire-bolt", "cast ray-of-frost"))


def test_a_fallen_friend_gets_a_word_and_the_action_is_a_cantrip(plan):
    lines = plan(
        CLERIC, FIGHTER, "add Ogre 59 at=9,0 init=1 damage=2d8", "start", "damage Brann 44"
    )
    spells = [line.split()[1] for line in lines if line.startswith("cast")]
    assert spells == ["healing-word", "sacred-flame"]


def test_a_cleric_among_foes_calls_guardians_and_keeps_them_up(plan):
    orcs = [f"add Orc {ORC} at=1,{y}" for y in (-1, 0, 1)]
    assert plan(CLERIC, *orcs, "start")[0] == "cast spirit-guardians"
    later = plan(CLERIC, *orcs, "Odo: cast spirit-guardians", "start")
    assert not any(spell in line for line in later for spell in ("guardians", "bless", "hold"))


def test_a_fighter_surges_and_a_monk_strikes_with_the_bonus_action(plan):
    ogre = "add Ogre 500 at=9,0 init=1 damage=2d8"
    assert plan(FIGHTER, ogre, "start") == ["multiattack Ogre", "action-surge", "multiattack Ogre"]
    monk = plan("add Lin pc class=monk level=1 at=8,0 init=20", ogre, "start")
    assert monk == ["attack Ogre", 'attack Ogre with="unarmed strike"']


@pytest.mark.parametrize("name", CLASSES)
def test_a_hero_of_each_class_beats_a_lesser_foe(new_table, name):
    table = new_table(
        f"add Hero pc class={name} level=5 at=0,0", 'add "Road Brigand" at=8,0', rules="d20"
    )
    play_out(table.state, table.rules, tally := Tally())
    assert tally.wins == {"party": 1}


def test_a_forecast_names_the_spells_and_the_size_that_it_leaves_out(new_table):
    wyrm = 'add Wyrm 9 spells=fly,fire-bolt text="Type: Huge dragon","Speed: 40 ft., fly 80 ft."'
    table = new_table("add Kara 9 pc", wyrm, rules="d20")
    ignored = table.submit("forecast").report["forecast"]["ignored"]
    assert ignored == [f"Wyrm: {name} is not played." for name in ("its size", "flight", "Fly")]


def test_nobody_walks_into_a_friends_zone(plan):
    druid = "add Dru pc class=druid level=5 at=0,0 init=1"
    fighter = "add Fi pc class=fighter level=1 at=0,1 init=20"
    lines = plan(druid, fighter, "add Ogre 90 at=6,0 init=0", "Dru: cast moonbeam 5,0", "start")
    assert lines == ["attack Ogre"]  # with a javelin, from where they stand


@pytest.mark.parametrize("uses", ["breath", "presence"])
def test_a_presence_comes_with_a_multiattack_and_never_with_a_breath(plan, uses):
    breath = "weapon Wyrm breath damage=12d6 save=dex dc=15 area=cone range=30"
    lines = plan(
        "add Wyrm 200 at=0,0 init=20 multiattack=2",
        "weapon Wyrm claw +9 2d6",
        "weapon Wyrm presence save=wis dc=15 status=frightened area=around range=60 cost=free",
        *([breath] if uses == "breath" else []),
        "add Ana 90 pc at=1,0 init=1",
        "start",
    )
    assert [name for name in ("breath", "presence") if name in " ".join(lines)] == [uses]


def test_extra_attack_is_made_with_the_weapon_that_suits(plan):
    ranger = "add Ra pc class=ranger level=5 at=0,0 init=20 slots_left=0,0"
    assert plan(ranger, "add Ogre 500 ac=18 at=1,0 init=1 damage=2d8", "start") == [
        "multiattack Ogre with=shortsword"
    ]


@pytest.mark.parametrize(
    ("paragraph", "value"),
    [
        ("Pack Tactics: It gangs up.", "traits=pack-tactics"),
        ("Reaction, Parry: It blocks.", "traits=parry"),
        ("Magic Resistance: It shrugs.", "magic_resistance=on"),
        ("Legendary Resistance (3/Day): It will not.", "legendary_resistance=3"),
        ("Magic Weapons: They glow.", 'weapons="claw damage=1 magical=on"'),
        ("Legendary, Tail Attack: It lashes.", 'weapons="tail damage=1 legendary=1"'),
        ("Innate Spellcasting: It can cast fire bolt.", "spells=fire-bolt"),
    ],
)
def test_what_a_value_plays_is_not_named_as_left_out(paragraph, value):
    story = Story("d20", f'add Imp 9 text="{paragraph}","Not read: a word"')
    assert len(list(unplayed(story.fight.named("Imp")))) == 1
    assert not list(unplayed(story.do(f"set Imp {value}").fight.named("Imp")))
