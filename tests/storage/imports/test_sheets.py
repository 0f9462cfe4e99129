"""The columns that GMs' sheets really have."""

import pytest

from tests.tables import people, refusal, said


@pytest.fixture
def read(new_table, file):
    return lambda text: people(new_table(f"import {file('a.csv', text)}"))


@pytest.mark.parametrize(
    "header",
    [
        "Players,Health",
        "Party Member Name,HP (max)",
        "Player,Current Health",
        "Monsters\nMonster Name,Total HP",
        "Enemy,Avg. HP",
    ],
)
def test_other_headers_for_a_name_and_hp(read, header):
    assert {name: one["hp"] for name, one in read(f"{header}\nIda,6\n").items()} == {"Ida": 6}


def test_a_vague_header_gives_way_to_a_plain_one(read):
    ida = read("Player Name,Character,Monster Name,HP (current),HP (max)\nSam,Ida,x,2,6\n")["Ida"]
    assert (ida["pc"], ida["hp"], ida["max_hp"]) == (True, 2, 6)


def test_a_row_that_says_monster_is_no_header(read, new_table, file):
    assert list(read("Players,HP,Type\nOrc,7,Monster\nIda,6,Hero\n")) == ["Orc", "Ida"]
    headless = file("b.csv", "Orc,7,Monster\nIda,6,Hero\n")
    assert "import reads CSV" in refusal(new_table(), f"import {headless}")


def test_ticks_are_not_names(new_table, file):
    path = file("a.csv", "hp,pc\n8,yes\n7,no\n")
    assert "no header row with a name column" in refusal(new_table(), f"import {path}")


def test_a_column_that_says_pc_or_npc(read):
    found = read("Name,pc/npc\nIda,PC\nOrc,NPC\nRat,Boss\n")
    assert [one["pc"] for one in found.values()] == [True, False, False]


@pytest.mark.parametrize(
    "cell", ["GM", "d.m.", "Game Master", "the DM", "Sam (GM)", "N/A", "—", "?", "none", "GM/NPC"]
)
def test_the_gm_and_nobody_are_not_players(read, cell):
    found = read(f"Name,Player\nIda,Dmitri\nOrc,{cell}\n")
    assert (found["Ida"]["pc"], found["Orc"]["pc"]) == (True, False)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["+2", "−1", "0"], [(None, 2), (None, -1), (None, 0)]),
        (["14", "d20 + 3", "+1"], [(14, 0), (None, 3), (None, 1)]),
        (["14", "0", "-1"], [(14, 0), (0, 0), (-1, 0)]),
    ],
)
def test_signed_initiatives_are_bonuses(new_table, file, cells, expected):
    rows = "".join(f"{name},{cell}\n" for name, cell in zip("ABC", cells, strict=True))
    table, path = new_table(), file("a.csv", f"Name,Initiative\n{rows}")
    assert ("taken as bonuses" in said(table, f"import {path}")) == ("+" in rows)
    assert [(people(table)[name]["init"], people(table)[name]["init_bonus"]) for name in "ABC"] == (
        expected
    )


def test_a_date_is_not_read_as_a_subtraction(new_table, file):
    path = file("a.csv", "name,hp\nIda,2024-05-08\n")
    assert "is a date" in refusal(new_table(), f"import {path}")
