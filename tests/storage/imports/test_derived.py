"""Creatures that are written as changes to another, and the Obsidian plugins' own data."""

import json

import pytest

from tests.tables import people, play, said


def attack(name, bonus):
    return {"name": name, "desc": f"Melee Attack Roll: +{bonus}, reach 5 ft. Hit: 1d4 fire damage."}


MULTI = {"name": "Multiattack", "desc": "It makes two Sickle attacks."}
IMP = {
    "name": "Imp",
    "hp": 9,
    "traits": [{"name": "Reek", "desc": "It smells."}],
    "actions": [MULTI, attack("Sickle", 4), attack("Sling", 4)],
}
CHIEF = {
    "name": "Chief",
    "extends": "Imp",
    "ac": 15,
    "actions+": [attack("Pike", 6)],
    "actions-": [{"name": "Sling"}],
}


def note(*creatures):
    blocks = (
        "".join(f"{key}: {json.dumps(value)}\n" for key, value in each.items())
        for each in creatures
    )
    return "".join(f"```statblock\n{block}```\n" for block in blocks)


def bestiary(*creatures):
    return json.dumps({"monsters": [[each["name"], each] for each in creatures]})


def weapons(who):
    return sorted(line.split()[0] for line in who["weapons"])


@pytest.mark.parametrize(("name", "written"), [("a.md", note), ("data.json", bestiary)])
@pytest.mark.parametrize("base_is_in_the_library", [False, True])
def test_a_block_adds_to_its_base_and_takes_from_it(
    name, written, base_is_in_the_library, new_table, file
):
    table = new_table(rules="d20")
    if base_is_in_the_library:
        play(table, f"library import {file('base.md', note(IMP))}")
    path = file(name, written(CHIEF) if base_is_in_the_library else written(CHIEF, IMP))
    chief = people(play(table, f"import {path}"))["Chief"]
    assert (chief["hp"], chief["ac"], weapons(chief)) == (9, 15, ["pike", "sickle"])
    assert chief["multiattack"] == ["sickle", "sickle"]
    assert "Reek: It smells." in chief["text"]


def test_a_multiattack_whose_weapon_is_removed_is_not_kept(new_table, file):
    table = new_table(f"library import {file('base.md', note(IMP))}", rules="d20")
    log = said(table, f"import {file('a.md', note(CHIEF | {'actions-': [{'name': 'Sickle'}]}))}")
    assert people(table)["Chief"]["multiattack"] == []
    assert "Chief's Multiattack" in log


def test_a_base_that_is_nowhere_is_named(new_table, file):
    log = said(new_table(rules="d20"), f"import {file('a.md', note(CHIEF))}")
    assert "Chief's base, Imp, which is not in the library" in log


def test_the_changes_of_a_copy_are_made_or_named(new_table, file):
    changes = {
        "action": [
            {"mode": "replaceArr", "replace": "Sling", "items": attack("Pike", 6)},
            {"mode": "replaceTxt", "replace": "imp", "with": "chief"},
        ]
    }
    original = {"name": "Imp", "hp": {"average": 9}, "action": IMP["actions"], "speed": {"walk": 0}}
    copy = {"name": "Chief", "_copy": {"name": "Imp", "_mod": changes}}
    table = new_table(rules="d20")
    log = said(table, f"import {file('a.json', json.dumps({'monster': [original, copy]}))}")
    chief = people(table)["Chief"]
    assert (weapons(chief), chief["speed"]) == (["pike", "sickle"], 0)
    assert "replaceTxt" in log
    assert "replaceTxt" in chief["notes"]


def test_a_reference_shows_its_words_and_not_its_page(new_table, file):
    words = "{@quickref Cover||3||half cover}, {@quickref difficult terrain||3}, {@book mud|PHB|8}"
    entry = {"name": "Imp", "hp": 9, "trait": [{"name": "Mire", "entries": [words]}]}
    table = new_table(f"import {file('a.json', json.dumps({'monster': [entry]}))}", rules="d20")
    assert people(table)["Imp"]["text"] == ["Mire: half cover, difficult terrain, mud"]


WOLF = {"name": "Wolf", "display": "Fang", "hp": 11, "currentMaxHP": 11, "currentHP": 4, "ac": 13}
TRACKER_DATA = {
    "players": [{"name": "Orsa", "hp": 30, "ac": 17, "modifier": 2}, {"name": "Teague", "hp": 21}],
    "parties": [{"name": "Scouts", "players": ["Teague"]}],
    "encounters": {"Den": {"name": "Den", "roll": True, "creatures": [WOLF | {"initiative": 3}]}},
    "state": {
        "state": True,
        "creatures": [
            WOLF | {"initiative": 12, "tempHP": 2, "status": ["Prone"], "hidden": True},
            {"name": "Orsa", "player": True, "initiative": 15, "hp": 30, "currentHP": 22},
            {"name": "Rat", "enabled": False},
        ],
    },
}


def test_the_initiative_trackers_live_fight(new_table, file):
    table = new_table(rules="d20")
    log = said(table, f"import {file('data.json', json.dumps(TRACKER_DATA))}")
    orsa, fang = people(table)["Orsa"], people(table)["Fang"]
    assert [orsa[key] for key in ("hp", "max_hp", "ac", "pc", "init")] == [22, 30, 17, True, 15]
    assert [fang[key] for key in ("hp", "max_hp", "cover", "hidden")] == [4, 11, 2, True]
    assert "prone" in str(fang["statuses"])
    assert "Rat, who is disabled" in log


@pytest.mark.parametrize(
    ("choice", "names"),
    [("Den", ["Fang"]), ("Scouts", ["Teague"]), ("Players", ["Orsa", "Teague"])],
)
def test_its_other_encounters_and_parties(choice, names, new_table, file):
    table = new_table(f"import {file('data.json', json.dumps(TRACKER_DATA))} choice={choice}")
    assert list(people(table)) == names
    assert {who["init"] for who in people(table).values()} == {None}


def test_a_count_may_be_any_dice(new_table, file):
    path = file("a.md", "```encounter\ncreatures:\n  - 3d1kh2: Wolf\n```\n")
    assert list(people(new_table(f"import {path}"))) == ["Wolf 1", "Wolf 2"]


def test_colour_codes_around_a_key_do_not_hide_it(new_table, file):
    path = file("a.md", note(IMP).replace("actions:", "\x1b[31mactions:\x1b[0m"))
    assert weapons(people(new_table(f"import {path}", rules="d20"))["Imp"]) == ["sickle", "sling"]
