"""Imports draw on the library, and `library import` adds to it without losing anything."""

import pytest

from tests.tables import people, play, refusal, said
from tracker.table import importing

STOAT = '# Mine\nhp = "2d1"\nac = 14\ninit_bonus = 3\nheld = ["fang"]\n[counters]\nlives = 2\n'
NAMES = "```encounter\ncreatures:\n  - 2: Stoat\n  - Moth\n```\n"


@pytest.fixture
def stoat(file):
    return file("data/library/freeform/Stoat.toml", STOAT)


def test_names_alone_draw_on_the_library_and_those_without_hp_are_named(new_table, file, stoat):
    table = new_table()
    log = said(table, f"import {file('a.md', NAMES)}")
    assert "Filled in from the library: Stoat\nNo HP: Moth" in log
    second = people(table)["Stoat 2"]
    assert [second[key] for key in ("hp", "ac", "held", "lives")] == [2, 14, ["fang"], 2]


def test_the_files_own_values_win_and_a_dash_is_no_value(new_table, file, stoat):
    path = file("a.csv", "name,max hp,ac,init bonus\nStoat,9,-,0\n")
    found = people(new_table(f"import {path}"))["Stoat"]
    assert [found[key] for key in ("hp", "max_hp", "ac", "init_bonus")] == [9, 9, 14, 0]


def test_a_fight_begun_from_a_file_draws_on_the_library(file, stoat):
    state = importing.begin_from(file("a.md", NAMES), seed=1)
    assert [one.hp for one in state.combatants.values()] == [2, 2, None]


@pytest.mark.parametrize(("line", "ac"), [('side = "pets"', 14), ("hp = 5", None)])
def test_a_prepared_encounter_draws_only_for_a_name_alone(new_table, file, stoat, line, ac):
    path = file("a.toml", f'[[combatants]]\nname = "Stoat"\n{line}')
    assert people(new_table(f"import {path}"))["Stoat"].get("ac") == ac


def test_a_party_comes_back_as_it_was_saved(new_table, file):
    new_table("add Stoat pc", "party save Crew")
    file("data/library/freeform/Stoat.toml", STOAT)
    assert people(new_table("party load Crew"))["Stoat"]["hp"] is None


@pytest.mark.parametrize("entry", ["hp = ", 'ac = "high"'])
def test_a_damaged_library_entry_is_named_and_blocks_no_import(new_table, file, entry):
    file("data/library/freeform/Stoat.toml", entry)
    table, path = new_table(), file("a.csv", "name,hp\nStoat,4\n")
    assert "Left out: the library's Stoat" in said(table, f"import {path}")
    assert people(table)["Stoat"]["hp"] == 4


@pytest.mark.parametrize("rules", ["freeform", "battlestations"])
def test_an_entry_that_only_names_a_creature_leaves_it_as_it_was(new_table, file, stoat, rules):
    table, path = new_table(rules=rules), file("a.csv", "name,side,init\nstoat,party,3\n")
    assert said(table, f"library import {path}") == "Left as they were: stoat"
    assert stoat.read_text() == STOAT
    assert table.library.find("Stoat")["hp"] == "2d1"


def test_what_a_bestiary_does_not_give_is_kept(new_table, file, stoat):
    table, path = new_table(), file("a.csv", "name,ac,hp\nStoat,9,\n")
    assert "Updated: Stoat" in said(table, f"library import {path}")
    entry = table.library.find("Stoat")
    assert [entry[key] for key in ("hp", "ac", "held")] == ["2d1", 9, ["fang"]]


def test_a_later_mention_in_the_same_file_wipes_nothing(new_table, file):
    path = file("a.csv", "name,hp\nMoth,3\nmoth,\n")
    assert people(new_table(f"library import {path}", "add Moth"))["Moth"]["hp"] == 3


def test_a_bad_or_overlong_entry_is_named_and_the_rest_are_kept(new_table, file):
    table, path = new_table(), file("a.csv", f"name,hp\nAsh,1\nBo,x\n{'Long' * 20},2\nCy,3\n")
    taken, bad, long = said(table, f"library import {path}").split("\n")
    assert taken == "The library takes 2 creatures: Ash and Cy"
    assert bad.startswith("Not kept: line 3 (Bo): ")
    assert long.startswith("Not kept: line 4 (LongLong")
    assert people(play(table, "add Cy"))["Cy"]["hp"] == 3


def test_a_bestiary_with_no_sound_entry_is_refused(new_table, file):
    path = file("a.csv", "name,hp\nBo,x\n")
    assert "line 2 (Bo)" in refusal(new_table(), f"library import {path}")


@pytest.mark.parametrize("command", ["import", "library import"])
@pytest.mark.parametrize(
    ("encoding", "guess"),
    [("cp1252", "Windows-1252"), ("utf-16-le", "UTF-16"), ("utf-16", ""), ("utf-8", "")],
)
def test_a_guessed_encoding_is_said(new_table, file, command, encoding, guess):
    path = file("a.csv", "name,hp\nZoë,3\n".encode(encoding))
    log = said(new_table(), f"{command} {path}")
    assert "Zoë" in log
    assert log.partition("guessed to be ")[2].partition(";")[0] == guess
