"""The keys that it takes, the tactics, and what the players see."""

import json

from tests.rules.d20.cast import BREATH, duel
from tests.screen import Screen
from tests.tables import people, play, recorded, said, told
from tracker.model.facts import Outcome
from tracker.table.views.player_json import players_json
from tracker.tactics.plan import suggest

WEAPONS = ("weapon Ogre club bonus=40 damage=3", "set Ogre multiattack=club,club")


def plan(story):
    return list(suggest(story.state, story.rules).lines)


def test_a_multiattack_takes_two_keys(new_table):
    table = new_table("add Ogre 30 init=2", "add Ann pc 30 init=1", *WEAPONS, "start", rules="d20")
    Screen(table).press("f⏎")
    assert [swing.terms for swing in recorded(table, Outcome)[1:]] == [{"with": "club"}] * 2


def test_a_fireball_on_six_marked_foes_takes_thirteen_keys(new_table):
    table = new_table("add Ann pc 9 init=2", "add Imp 90 x6 init=1", "start", rules="d20")
    screen, fireball = Screen(table).press("xjjjjjV"), "Bd 15 8d6 fi⏎"
    screen.press(fireball)
    assert len(fireball) == 13
    assert [one["hp"] < one["max_hp"] for one in people(table).values()] == [False, *[True] * 6]


def test_the_attack_key_breathes_on_the_marked(new_table):
    lines = (
        "add Troll 30 init=2",
        "add Ann pc 60 init=1",
        "add Bo pc 60 init=0",
        BREATH,
        "weapon Troll bite",
    )
    table = new_table(*lines, "start", rules="d20")
    Screen(table).press("xjxf⏎")
    assert [one["hp"] < one["max_hp"] for one in people(table).values()] == [False, True, True]


def test_the_whole_sheet_has_the_text_as_it_was_typed(new_table):
    table = new_table('add Ogre 30 text="Smell: [b]Of bog[/b], and worse."', *WEAPONS, rules="d20")
    Screen(table).press("⏎").shows(r"Smell +\[b\]Of bog\[/b\], and worse.").shows("2 × club")


def test_the_tracker_closes_in_and_makes_its_multiattack():
    story = duel("next", "place Troll 5,0", placed=True)
    assert [line.split()[0] for line in plan(story)] == ["move", "multiattack"]


def test_it_takes_one_action_however_it_has_moved():
    story = duel("next", "move 1,1", placed=True)
    assert plan(story) == ["multiattack Isolde"]
    assert plan(story.do("attack Isolde roll=2")) == []


def test_it_stands_up_and_does_not_walk_out_of_reach():
    story = duel("add Wren pc hp=1 at=5,0 init=1", "next", "status Troll prone", placed=True)
    assert plan(story) == ["stand", "multiattack Isolde"]


def test_it_breathes_on_a_crowd_but_never_on_a_friend():
    crowd = (f"add H{y} pc hp=40 at=-2,{y} init=1" for y in (-1, 0, 1))
    story = duel(
        *crowd,
        f"{BREATH} damage=9d6 range=30 area=cone",
        "set Troll tactics=hold",
        "next",
        placed=True,
    )
    assert plan(story)[0].startswith("attack Isolde,H-1,H0,H1")
    assert "H0" not in plan(story.do("add Imp 5 at=-1,0 init=0"))[0]


def test_the_players_learn_nothing_of_a_foes_stat_block(new_table):
    lines = (
        'add Troll 77 init=2 text="Secret: It fears geese." legendary=3',
        "add Ann pc 60 init=1",
        BREATH,
    )
    table = new_table(
        *lines, "weapon Troll breath dc=19", "start", "attack Ann", "next", "next", rules="d20"
    )
    assert "breath recharges" in said(play(table, "undo"), "next recharge=6")
    seen = json.dumps(players_json(table.fight(), table.history))
    assert "Ann" in seen
    assert not [
        word for word in ("geese", "recharge", "4d6", "spent", "legendary", "77") if word in seen
    ]


def test_an_outmatched_beast_still_attacks():
    lines = ("add Bo pc 60 at=0,1 init=1 attack=9 damage=4d8", "add Rat 9 at=-4,0 init=15 damage=1")
    assert [line.split()[0] for line in plan(duel(*lines, "next", placed=True))] == [
        "move",
        "attack",
    ]


def test_an_exported_encounter_keeps_what_is_spent_and_levels_of_exhaustion(new_table):
    lines = (
        "add Troll 77 init=2",
        "add Ann pc 60 init=1",
        BREATH,
        "weapon Troll spit uses=1",
        "start",
    )
    table = new_table(
        *lines,
        "attack Ann with=breath",
        "attack Ann with=spit",
        "status Ann exhaustion 2",
        "export encounter",
        rules="d20",
    )
    [exported] = table.file.path.parent.glob("*encounter*.toml")
    again = new_table(f"import {exported}", rules="d20")
    assert [one.statuses for one in again.state.combatants.values()] == [
        one.statuses for one in table.state.combatants.values()
    ]


def test_the_plan_and_the_account_say_why_someone_held_does_nothing(new_table):
    lines = (
        "add Ogre 30 init=2",
        "add Ann pc 30 init=1",
        "start",
        "status Ogre stunned save=wis dc=40",
    )
    table = new_table(*lines, rules="d20")
    assert "Ogre cannot act (stunned)" in said(table, "suggest")
    assert "is still stunned" in told(table, "auto")


def test_a_swordsman_who_has_struck_presses_on_and_does_not_hide():
    lines = (
        "wall 2,2..2,6",
        "add Imp 9 at=-9,0 init=1 damage=9",
        "attack Troll roll=19",
        "damage Troll 99",
    )
    story = duel(*lines, "set Isolde multiattack=2", placed=True)
    assert plan(story)[0].startswith("move -6,")


def test_someone_standing_in_a_wall_can_be_played(new_table):
    cast = ("add Orc 9 at=0,0 init=9 damage=1", "add Ann pc 60 at=4,0 init=1", "wall 0,0", "start")
    assert "Orc moves up to Ann" in told(new_table(*cast, rules="d20"), "auto")
