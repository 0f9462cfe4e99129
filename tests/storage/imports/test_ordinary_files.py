"""An ordinary file is not refused whole, and one that is not read is called by its name."""

import json

import pytest

from tests.tables import people, play, refusal, said


@pytest.mark.parametrize("rules", ["d20", "freeform"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "name,hp\nWisp,20 + 5 for each rank\nRat,3\n"),
        ("a.json", '[{"name": "Wisp", "hp": "20 + 5 for each rank"}, {"name": "Rat", "hp": 3}]'),
        (
            "a.json",
            '[{"name":"Wisp", "hp":{"special":"20 + 5 for each rank"}}, {"name":"Rat", "hp":3}]',
        ),
        (
            "a.md",
            "```statblock\nname: Wisp\nhp: 20 + 5 for each rank\n```\n"
            "```statblock\nname: Rat\nhp: 3\n```\n",
        ),
    ],
)
def test_a_figure_in_words_is_left_unset_and_named(name, text, rules, new_table, file):
    table = new_table(rules=rules)
    log = said(table, f"import {file(name, text)}")
    wisp, rat = people(table).values()
    assert (wisp["hp"], rat["hp"]) == (None, 3)
    assert 'Not read, and left unset: Wisp\'s hp "20 + 5 for each rank"' in log
    assert wisp["notes"] == 'Not read: hp "20 + 5 for each rank"'


def test_the_library_names_a_figure_in_words_too(new_table, file):
    table = new_table(rules="d20")
    log = said(table, f"library import {file('a.csv', 'name,hp,ac' + chr(10) + 'Wisp,9,varies')}")
    assert 'Wisp\'s ac "varies"' in log
    assert people(play(table, "add Wisp"))["Wisp"]["hp"] == 9


@pytest.mark.parametrize(
    ("cell", "hp"), [("45 hp", 45), ("45hp", 45), ("45 hit points", 45), ("5 per level", None)]
)
def test_words_after_a_figure(cell, hp, new_table, file):
    table = new_table(f"import {file('a.csv', f'name,hp{chr(10)}Orc,{cell}')}")
    assert people(table)["Orc"]["hp"] == hp


def test_null_is_nothing(new_table, file):
    path = file("a.csv", "name,hp,notes,actions,legendary_actions\nThief,9,NULL,NULL,NULL\n")
    thief = people(new_table(f"import {path}", rules="d20"))["Thief"]
    assert (thief["legendary"], thief["notes"], thief["text"]) == (0, None, [])


@pytest.mark.parametrize(("cell", "feet"), [("12m", 40), ("12 m", 40), ("8 squares", 30)])
def test_a_speed_in_another_unit_is_never_taken_for_feet(cell, feet, new_table, file):
    path = file("a.csv", f"name,speed\nImp,{cell}\n")
    imp = people(new_table(f"import {path}", rules="d20"))["Imp"]
    assert (imp["speed"], "Not read: speed" in imp["text"]) == (feet, "squares" in cell)


def test_a_name_column_needs_no_other_known_one(new_table, file):
    path = file("a.csv", "Party Member Name,Dex Score\nOrsa,16\n")
    assert people(new_table(f"import {path}", rules="d20"))["Orsa"]["dex"] == 16


@pytest.mark.parametrize(
    ("name", "text", "called"),
    [
        ("cave.dd2vtt", "x" * 3_000_000, "a Universal VTT map"),
        ("cave.json", json.dumps({"line_of_sight": []}), "a Universal VTT map"),
        ("beasts.xml", "<compendium/>", "XML"),
        ("beasts.txt", "<?xml version='1.0'?><a/>", "XML"),
        ("orla.json", json.dumps({"data": {"name": "Orla", "baseHitPoints": 9}}), "D&D Beyond"),
        ("book.pdf", "%PDF", "a PDF"),
    ],
    ids=lambda value: value[:12],
)
def test_a_format_that_is_not_read_is_named(name, text, called, new_table, file):
    assert called in refusal(new_table(), f"import {file(name, text)}")


def test_an_impossible_score_is_named_and_the_creature_kept(new_table, file):
    path = file("a.json", json.dumps([{"name": "Eel", "hp": 3, "charisma": -3}]))
    eel = people(new_table(f"import {path}", rules="d20"))["Eel"]
    assert (eel["cha"], eel["text"]) == (10, ['Not read: Cha score "-3"'])
