"""All that Obsidian's Initiative Tracker and Fantasy Statblocks write in a note."""

import pytest

from tests.tables import people, refusal, said


def encounter(*entries):
    return "```encounter\ncreatures:\n" + "".join(f"  - {one}\n" for one in entries) + "```\n"


def figures(table):
    return {
        name: [one.get(key) for key in ("hp", "ac", "init_bonus")]
        for name, one in people(table).items()
    }


@pytest.mark.parametrize(
    ("entry", "names"),
    [
        ("2 Eel", ["Eel 1", "Eel 2"]),
        ("2:Eel", ["Eel 1", "Eel 2"]),
        ('"2: Eel"', ["Eel 1", "Eel 2"]),
        ("2x Eel, 4", ["Eel 1", "Eel 2"]),
        ("2d1 Eel", ["Eel 1", "Eel 2"]),
        ("3rd Oar", ["3rd Oar"]),
        ("1: 2 Headed Dog", ["2 Headed Dog"]),
        ("[Eel, Slick]", ["Slick"]),
        ("[[Eel, Slick]]", ["Slick"]),
        ("[[Eel]]", ["Eel"]),
        ("[[Fish/Eel.md#Young]], 4", ["Eel"]),
        ("1: [[eel-x|Eel]]", ["Eel"]),
        ('"[[eel-x|Eel, Old]], 4"', ["Eel, Old"]),
        ("{creature: [[Eel]]}", ["Eel"]),
        ("2:\n    creature: Eel", ["Eel 1", "Eel 2"]),
        ("2:\n      creature: Eel\n      mod: [1, 2]", ["Eel 1", "Eel 2"]),
        ("2:\n      - [Eel, Slick]\n      - 4", ["Slick 1", "Slick 2"]),
        ("0: Eel", []),
        ("2:", []),
        ("null", []),
    ],
)
def test_an_entry_gives_these_names(new_table, file, entry, names):
    table = new_table(f"import {file('a.md', encounter(entry, 'Last'))}")
    assert list(people(table)) == [*names, "Last"]


@pytest.mark.parametrize(
    "entry",
    [
        "Eel, 4, friend",
        "Eel, friendly, 4",
        "[Eel, 4, ally]",
        "{creature: Eel, hp: 4 (1d8), friend: true}",
        "1: Eel, 4\n    ally: true",
    ],
)
def test_each_way_to_mark_an_ally(new_table, file, entry):
    eel = people(new_table(f"import {file('a.md', encounter(entry))}"))["Eel"]
    assert (eel["hp"], eel["side"]) == (4, "party")


def test_what_the_plugin_passes_over_is_named(new_table, file):
    table, path = new_table(), file("a.md", encounter("Eel, few, 12, 1, 0, 9", "0: Ray"))
    log = said(table, f"import {path}")
    assert 'No HP: Eel\nLeft out: "few" in line 3, "9" in line 3, Ray (a count of 0)' in log
    assert figures(table) == {"Eel": [None, 12, 1]}


@pytest.mark.parametrize("entry", ["[Eel, Slick]", "{creature: Eel, name: Slick}", "[[Eel|Slick]]"])
def test_someone_with_a_name_of_their_own_draws_on_their_creature(new_table, file, entry):
    file("data/library/freeform/Eel.toml", "hp = 9")
    assert people(new_table(f"import {file('a.md', encounter(entry))}"))["Slick"]["hp"] == 9


def test_inline_encounters_are_offered_one_by_one(new_table, file):
    note = "| 1 | `encounter: 2: Eel, [[ray\\|Ray]]` |\n| 2 | `encounter: Newt, 7` |"
    table, path = new_table(), file("a.md", note)
    assert "Encounter 1 or Encounter 2" in refusal(table, f"import {path}")
    assert "Eel 1, Eel 2 and Ray" in said(table, f"import {path} choice=e1")
    assert 'Left out: "7" in line 2' in said(table, f"import {path} choice=e2")


STATBLOCKS = {
    "plain": "```statblock\nname: Eel\nhp: 9\nac: 12\nstats: [8, 15, 9, 1, 9, 3]\n```",
    "tagged": '```statblock\n"name": "Eel"\n"ac": !!int "12"\n"hp": !!int "9"\n"stats":\n'
    + "".join(f'- !!int "{score}"\n' for score in (8, 15, 9, 1, 9, 3))
    + '"traits":\n- "name": "Slimy"\n  "hp": 1\n```',
    "links": "```statblock\nname: [[eel-x|Eel]]\nhp: 9 (2d8)\nac: 12 ([[Hide]])\nmodifier: +2\n"
    "skillsaves:\n  - [[Stealth]]: 4\nsenses: [[Darkvision]] 30: wet\n[[Speed]]: 5\n```",
    "dice": "```statblock\nname: Eel\nhit_dice: 9d1\nac: 12 natural\ninitiative: 2\n```",
    "callout": "> [!info]\n> ```statblock\n> name: Eel\n>\n> hp: 9\n> ac: 12\n> modifier: 2\n> ```",
    "properties": "---\nstatblock: true\nhp: 9\nac: 12\nmodifier: 2\n---\nA fish.",
    "displayed": "---\nstatblock: true\nname: Eel\nhp: 9\nac: 12\nmodifier: 2\n---\n"
    "```statblock\ncreature: Eel\n```",
    "inline": "---\nstatblock: inline\nname: Eel\n---\n"
    "```statblock\nhp: 9\nac: 12\narmorclass:\n  - name: AC\nmodifier: 2\n```",
}


@pytest.mark.parametrize("shape", STATBLOCKS)
def test_every_shape_of_statblock(new_table, file, shape):
    table = new_table(f"import {file('Eel.md', STATBLOCKS[shape])}")
    assert figures(table) == {"Eel": [9, 12, 2]}


def test_an_encounter_draws_on_the_statblocks_of_its_note(new_table, file):
    note = STATBLOCKS["plain"] + "\n`encounter: Ray`\n" + encounter("2: Eel, 5")
    table = new_table(f"import {file('a.md', note)}")
    assert figures(table) == {"Eel 1": [5, 12, 2], "Eel 2": [5, 12, 2]}


def test_a_statblock_may_change_a_creature_of_the_library(new_table, file):
    file("data/library/freeform/Eel.toml", "hp = 9\nac = 12")
    path = file("a.md", "```statblock\nmonster: Eel\nname: Old: Grey\nhp: 20\n```")
    assert figures(new_table(f"import {path}")) == {"Old: Grey": [20, 12, 0]}


def test_a_bad_statblock_is_named_and_the_library_keeps_the_rest(new_table, file):
    bad = "```statblock\nname: Ray\nhp: lots\n```\n```statblock\nhp: 3\n```\n"
    table, path = new_table(), file("a.md", bad + STATBLOCKS["plain"])
    assert "line 6: it has no name" in refusal(table, f"import {path}")
    log = said(table, f"library import {path}")
    assert "1 creature: Eel" in log
    assert "Not kept: line 2 (Ray)" in log
