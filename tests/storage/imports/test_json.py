"""Monster lists, Foundry's actors, and the older shapes of Improved Initiative."""

import json
from pathlib import Path

import pytest

from tests.screen import Screen
from tests.tables import people, refusal, said
from tracker.ui.screens.opening import open_file

EEL = {"name": "Eel", "hit_points": 9, "armor_class": 12, "dexterity": 15}
EEL_V2 = {"name": "Eel", "hit_points": 9, "armor_class": 12, "initiative_bonus": None}
TOOLS = {
    "name": "Eel",
    "source": "X",
    "hp": {"average": 9, "formula": "2d8"},
    "ac": [12],
    "dex": 15,
}
SYSTEM = {
    "abilities": {"dex": {"value": 15}, "con": {"value": 16}},
    "attributes": {"hp": {"value": 9, "max": 9}, "ac": {"calc": "default", "flat": 30}},
}
ACTOR = {"name": "Eel", "type": "npc", "system": SYSTEM}
BLOCK = {"Name": "Eel", "HP": {"Value": 9}, "AC": {"Value": 12}, "Abilities": {"Dex": 15}}


@pytest.fixture
def saved(file):
    return lambda data: file("a.json", json.dumps(data))


def figures(table, name="Eel"):
    return [people(table)[name].get(key) for key in ("hp", "ac", "init_bonus")]


SHAPES = {
    "one monster": EEL,
    "5e-database": [EEL | {"armor_class": [{"type": "dex", "value": 12}, {"value": 15}]}],
    "Open5e v1": {"count": 1, "next": None, "results": [EEL]},
    "Open5e v2": {"results": [EEL_V2 | {"ability_scores": {"dexterity": 15}}]},
    "Open5e v2 bonus": {"results": [EEL | {"initiative_bonus": 2, "dexterity": 3}]},
    "v1 fixture": [{"model": "api.monster", "pk": "eel", "fields": EEL}],
    "v2 fixture": [
        {"model": "api_v2.creature", "fields": EEL_V2 | {"ability_score_dexterity": 14}},
        {"model": "api_v2.item", "fields": {"name": "Rope", "hit_points": 2}},
    ],
    "prose": [{"Name": "Eel", "Hit Points": "9 (2d8)", "Armor Class": "12 (hide)", "DEX": "15"}],
    "5etools": {"_meta": {}, "monster": [TOOLS]},
    "5etools special": {"monster": [TOOLS | {"hp": {"special": "9"}, "ac": [{"ac": 12}, 15]}]},
    "5etools formula": {"monster": [TOOLS | {"hp": {"formula": "9d1"}, "ac": "12 (hide)"}]},
    "5etools bonus": {"monster": [TOOLS | {"dex": 1, "initiative": 2}]},
    "5etools object": {"monster": [TOOLS | {"dex": 1, "initiative": {"initiative": 2}}]},
    "5etools expert": {
        "monster": [TOOLS | {"dex": 2, "cr": {"cr": "5"}, "initiative": {"proficiency": 2}}]
    },
    "5etools advantage": {"monster": [TOOLS | {"initiative": {"advantageMode": "adv"}}]},
    "Foundry": ACTOR,
    "old Foundry": {"name": "Eel", "type": "npc", "data": SYSTEM},
    "Foundry list": [ACTOR, {"name": "Rope", "type": "loot", "system": {"weight": 1}}],
    "Pathfinder": {
        "name": "Eel",
        "system": {"attributes": {"hp": {"max": 9}, "ac": {"value": 12}}, "perception": {"mod": 2}},
    },
    "oldest encounter": {"Creatures": [{"Statblock": BLOCK}], "ActiveCreatureIndex": -1},
    "MaxHP": {"Combatants": [{"StatBlock": BLOCK | {"HP": {"Value": 1}}, "MaxHP": 9}]},
    "bare combatants": {"Combatants": [BLOCK | {"Abilities": {}, "TotalInitiativeModifier": 2}]},
    "old autosave": {
        "ImprovedInitiative.AutoSavedEncounters.x1": json.dumps({"Combatants": [BLOCK]})
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_a_name_hp_ac_and_bonus(new_table, saved, shape):
    table = new_table(f"import {saved(SHAPES[shape])}")
    assert (list(people(table)), figures(table)) == (["Eel"], [9, 12, 2])


@pytest.mark.parametrize(
    "data",
    [
        {"colour": "red"},
        [{"name": "Spark", "level": 1}],
        [{"Name": "Spark", "CastingTime": "1 action"}],
        [{"name": "Mail", "armor_class": {"base": 16}}],
        {"results": [{"index": "eel", "name": "Eel", "url": "/eel"}]},
        {"name": "Rope", "type": "loot", "system": {}},
        [1, 2],
        7,
    ],
    ids=range(8),
)
def test_another_shape_is_refused_with_the_formats_that_are_read(new_table, saved, data):
    assert "Open5e, 5etools and Foundry" in refusal(new_table(), f"import {saved(data)}")


@pytest.mark.parametrize(
    "data", [[EEL, {"hit_points": 3}], {"Combatants": [{"StatBlock": {"HP": {"Value": 3}}}]}]
)
def test_nobody_is_given_a_name_by_default(new_table, saved, data):
    assert "has no name" in refusal(new_table(), f"import {saved(data)}")


def test_a_copy_takes_from_its_original_in_the_file_or_the_library(new_table, saved):
    table = new_table("add Newt 4", "library save Newt")
    copies = [
        {"name": "Elder", "_copy": {"name": "Big", "source": "X"}},
        {"name": "Big", "source": "X", "ac": [17], "_copy": {"name": "eel", "source": "X"}},
        {"name": "Eft", "_copy": {"name": "Newt", "source": "Y", "_templates": [{"name": "T"}]}},
        {"name": "Spirit", "hp": {"special": "5 + 5 a level"}, "ac": [{"special": "11 + level"}]},
    ]
    log = said(table, f"import {saved({'monster': [*copies, TOOLS]})}")
    assert (figures(table, "Elder"), people(table)["Eft"]["hp"]) == ([9, 17, 2], 4)
    assert "No HP: Spirit" in log
    assert "Eft's template" in log


def test_copies_of_each_other_are_refused(new_table, saved):
    pair = [{"name": "A", "_copy": {"name": "B"}}, {"name": "B", "_copy": {"name": "A"}}]
    assert "circle" in refusal(new_table(), f"import {saved({'monster': pair})}")


def test_one_page_of_many_is_said_to_be(new_table, saved):
    assert "one page" in said(new_table(), f"import {saved({'next': '?page=2', 'results': [EEL]})}")


def test_an_initiative_that_may_be_a_roll_is_left_out(new_table, saved):
    table = new_table()
    log = said(table, f"import {saved([{'name': 'Eel', 'hp': 9, 'initiative': 17}])}")
    assert (figures(table), '"initiative"' in log) == ([9, None, 0], True)


def worn(kind, value, dex=None, equipped=True):
    armour = {"value": value, "dex": dex}
    return {"system": {"equipped": equipped, "type": {"value": kind}, "armor": armour}}


@pytest.mark.parametrize(
    ("ac", "items", "total"),
    [
        ({"calc": "flat", "flat": 17}, [worn("shield", 2)], 17),
        ({"calc": "natural", "flat": 14}, [worn("shield", 2)], 16),
        ({"calc": "default"}, [worn("light", 11), worn("shield", 2, equipped=False)], 13),
        ({"calc": "default"}, [worn("medium", 13, dex=1), worn("shield", 2)], 16),
        ({"calc": "default"}, [worn("heavy", 18)], 18),
        ({"calc": "unarmoredBarb"}, [], 15),
        ({"calc": "custom", "formula": "9 + @prof * 2", "flat": 3}, [], 13),
        ({"calc": "custom", "formula": "9 + @flags.rage", "flat": 3}, [], None),
        ({"calc": "mage + 2", "flat": 16}, [], 16),
        ({"calc": "default"}, [worn("natural", 3) | {"type": "weapon"}], 12),
    ],
)
def test_foundrys_armour_class_is_worked_out(new_table, saved, ac, items, total):
    actor = ACTOR | {"system": SYSTEM | {"attributes": {"hp": 9, "ac": ac}}, "items": items}
    table = new_table()
    assert ("Eel's AC" in said(table, f"import {saved(actor)}")) == (total is None)
    assert figures(table)[1] == total


def test_a_foundry_character_keeps_their_wounds(new_table, saved):
    attributes = {"hp": {"value": 0, "max": 9, "temp": 3}, "init": {"bonus": "5"}}
    actor = {"name": "Ann", "type": "character", "system": SYSTEM | {"attributes": attributes}}
    ann = people(new_table(f"import {saved(actor)}"))["Ann"]
    assert [ann[key] for key in ("hp", "max_hp", "cover", "init_bonus", "pc")] == [0, 9, 3, 7, True]


def test_a_foundry_pack_has_an_actor_on_each_line(new_table, file):
    lines = [json.dumps(ACTOR), json.dumps(ACTOR | {"name": "Ray"}), '{"name": "Cut', ""]
    log = said(new_table(), "library import " + str(file("a.db", "\n".join(lines))))
    assert "Eel and Ray\n" in log
    assert "Not kept: entry 3: not valid JSON" in log


def test_an_actor_whose_hp_was_never_filled_in_does_not_arrive_down(new_table, saved):
    actor = ACTOR | {"system": {"attributes": {"hp": {"value": 0, "max": 0}}}}
    assert "No HP: Eel" in said(new_table(), f"import {saved(actor)}")


def test_an_initiative_of_nought_in_quotes_is_no_roll(new_table, saved):
    path = saved({"Combatants": [{"StatBlock": BLOCK, "Initiative": "0"}]})
    assert people(new_table(f"import {path}"))["Eel"]["init"] is None


ANN = {"Name": "Ann", "HP": {"Value": 8}, "Player": "player"}
EXPORT = {
    "ImprovedInitiative.AutoSavedEncounters.default": json.dumps({"Combatants": [BLOCK]}),
    "SavedEncounters.w": {
        "Name": "Weir",
        "Combatants": [{"StatBlock": ANN, "PersistentCharacterId": "p", "Tags": ["Prone"]}],
    },
    "SavedEncounters.Torn": '{"Name": "To',
    "PersistentCharacters.p": {"CurrentHP": 20, "StatBlock": ANN | {"HP": {"Value": 31}}},
    "Creatures.torn": '{"Name": "To',
}


def test_a_script_takes_the_live_fight_and_hears_of_the_rest(new_table, saved):
    table = new_table()
    assert "Weir or Torn" in said(table, f"import {saved(EXPORT)}")
    assert list(people(table)) == ["Eel"]
    assert "Torn: not valid JSON" in refusal(table, f"import {saved(EXPORT)} choice=Torn")


def test_the_screen_offers_saved_encounters_beside_the_live_fight(new_table, saved):
    table = new_table()
    screen = Screen(table).press(f"i{saved(EXPORT)}⏎")
    screen.shows("Live fight +Eel").shows("Weir +Ann").press("↓⏎")
    assert list(people(table)) == ["Ann"]


def test_so_does_opening_the_file(saved):
    screen = Screen()
    screen.do(open_file, screen.router, Path(saved(EXPORT)))
    screen.shows("Live fight +Eel").press("↓⏎")
    assert list(people(screen.table)) == ["Ann"]
    screen.close()


def test_a_saved_encounter_has_its_characters_as_they_are_now(new_table, saved):
    ann = people(new_table(f"import {saved(EXPORT)} choice=Weir"))["Ann"]
    assert (ann["hp"], ann["max_hp"], ann["pc"], ann["statuses"]) == (20, 31, True, [])


def test_a_torn_entry_of_an_export_blocks_no_other(new_table, saved):
    log = said(new_table(), f"library import {saved(EXPORT)}")
    assert "1 creature: Ann" in log
    assert "Not kept: Creatures.torn" in log
