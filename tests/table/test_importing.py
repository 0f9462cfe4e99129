import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables import people, play, refusal, said
from tracker.model.errors import TrackerError
from tracker.table import importing, saves

CLEAN = "name,hp,init,side,pc,count\nRenée,9,12.5,party,yes,1\nBandit,7,3,foes,no,2\n"
SEMICOLONS = CLEAN.replace(",", ";").replace("12.5", "12,5")


def imported(new_table, path, rules="freeform"):
    return people(new_table(f'import "{path}"', rules=rules))


def test_a_spreadsheet_is_one_undoable_step_that_reports_what_it_left_out(new_table, file):
    table = new_table()
    path = file(
        "a.csv", "Name,AC,Max HP,HP,Alignment,Player\nRenée,15 (chain),9,4,good,Sam\nRat,,2,,,\n"
    )
    assert (
        said(table, f"import {path}")
        == 'From a.csv: Renée and Rat\nLeft out: the column "Alignment"'
    )
    renee, rat = people(table).values()
    assert (renee["ac"], renee["hp"], renee["max_hp"], renee["pc"], renee["init"]) == (
        15,
        4,
        9,
        True,
        None,
    )
    assert (rat["hp"], rat["side"]) == (2, "foes")
    assert not people(play(table, "undo"))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("é", "e\u0301"),
        CLEAN.replace("12.5", '"12,5"').replace(",7,", ",7.00,"),
        CLEAN.replace("\n", ",,\n\n,,,,,\n"),
        CLEAN.replace(",9,", ",9E+00,").replace(",7,", ",７,"),
        CLEAN + "Total,16,15.5,,,3\n",
        SEMICOLONS,
        "sep=;\n" + SEMICOLONS,
        "Friday, by name;;\n\n" + SEMICOLONS,
        "NAME,Hit Points,INITIATIVE,Team,Player,Qty\n"
        "Renée,9,12.5,PARTY,X,\nBandit,7,3,Foes,FALSE,2",
    ],
    ids=range(17),
)
def test_a_sheet_reads_like_the_clean_one_however_it_was_saved(new_table, file, content):
    clean = imported(new_table, file("clean.csv", CLEAN))
    assert list(clean) == ["Renée", "Bandit 1", "Bandit 2"]
    assert imported(new_table, file("saved.csv", content)) == clean


def test_a_sheet_can_set_any_value_of_the_ruleset(new_table, file):
    path = file("a.csv", 'name,Combat,species,held\nDax,2,Silicoid,"blaster, knife"\n')
    dax = imported(new_table, path, "battlestations")["Dax"]
    assert (dax["combat"], dax["species"], dax["hp"], dax["held"]) == (
        2,
        "silicoid",
        9,
        ["blaster", "knife"],
    )


def block(*entries):
    return (
        "Text\n\n```encounter\ncreatures:\n" + "".join(f"  - {one}\n" for one in entries) + "```\n"
    )


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.csv", "name,hp\nAsh,1\n\nBo,seven\n", 'line 4: .*"seven"'),
        ("a.csv", "name,hp\nAsh,1.200\n", "thousands or a decimal"),
        ("a.csv", "name,hp\nAsh,1\n,4\n", "line 3.*no name"),
        ("a.csv", "name,hp\nSmith, John,4\n", 'line 2: "4" has no column'),
        ("a.csv", 'name,hp\n"Ash,1\nBo,2\n', "line 2.*never closed"),
        ("a.csv", "name,pc\nAsh,maybe\n", '"maybe"'),
        ("a.csv", "name,count\nAsh,99999\n", "2,000"),
        ("a.csv", "name,hp,Hit Points\nAsh,1,2\n", "both mean hp"),
        ("a.csv", "Ash,1\n", "no header"),
        ("a.csv", "name,hp\n", "nobody"),
        ("a.csv", "", "empty"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("a.csv", "x" * 3_000_000, "too large"),
        ("a.xlsx", "PK", "save the sheet as CSV"),
        ("a.json", '{"Name": ', "not valid JSON"),
        ("a.json", "[" * 100_000, "nested"),
        ("a.json", '[{"Name": "Orc", "HP": {"Value": "lots"}}]', 'entry 1: .*"lots"'),
        ("a.json", json.dumps([{}] * 20_001), "20,000 entries"),
        ("a.json", json.dumps([[]] * 500_000), "500,000 objects"),
        ("a.json", "[]", "nobody"),
        ("a.md", "Nothing here", "no encounter block"),
        ("a.md", block("Orc, 3", "{name: Rat, hp: few}"), 'line 6: .*"few"'),
        ("a.md", block("&a [x, x]", "[*a, *a]"), "aliases"),
        ("a.md", block("[" * 200), "nested"),
        ("a.md", block("a: b: c"), "line 5: not valid YAML"),
        (
            "a.toml",
            '[[combatants]]\nname = "Orc"\nhpp = 3',
            r"combatant 1 \(Orc\).*did you mean hp",
        ),
        ("a.toml", '[[combatans]]\nname = "Orc"', "did you mean combatants"),
        ("a.toml", "[[combatants]]\nname = “Orc”", "line 2.*curly quotes"),
        ("a.toml", 'name = "Nobody"', "nobody"),
        ("a.toml", '[[combatants]]\nname = "Orc"\n[map]\nrows = "#?"', '"[?]" at 1,0'),
        ("a.toml", 'setup = ["party save X"]\n[[combatants]]\nname = "Orc"', 'no command "party"'),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_file_is_named_and_nothing_is_half_imported(new_table, file, name, content, reason):
    assert re.search(reason, refusal(new_table("add Zed"), f"import {file(name, content)}"))


def test_every_shape_of_obsidian_entry(new_table, file):
    note = block(
        "2: Imp, 7, 15, 2, 50",
        "[[Hobgoblin, Jim], 12, hidden]",
        "Rat,, 10",
        "No, 3, ally",
        "2d1: [[Wolf, Pup], 4]",
        "{creature: Orc, name: Grak, hp: 15, mod: -1, hidden: true}",
    )
    found = imported(new_table, file("a.md", note.replace("\n", "\r\n").encode("utf-16")))
    assert list(found) == ["Imp 1", "Imp 2", "Jim", "Rat", "No", "Pup 1", "Pup 2", "Grak"]
    assert [found["Imp 2"][key] for key in ("hp", "ac", "init_bonus")] == [7, 15, 2]
    assert (found["Jim"]["hidden"], found["Rat"]["hp"], found["No"]["side"]) == (
        True,
        None,
        "party",
    )
    assert (found["Grak"]["init_bonus"], found["Grak"]["hidden"]) == (-1, True)


ORC = {
    "Name": "Orc",
    "HP": {"Value": 15},
    "AC": {"Value": 13},
    "Abilities": {"Dex": 9},
    "InitiativeModifier": 3,
}
TAGS = [
    {
        "Text": "Prone",
        "DurationRemaining": 1,
        "DurationTiming": "EndOfTurn",
        "DurationCombatantId": "b",
    },
    {"Text": "Stale", "DurationRemaining": 0, "DurationCombatantId": "b"},
    {"Text": "Cursed", "DurationRemaining": 0, "DurationCombatantId": ""},
]
LIVE = {
    "Combatants": [
        {
            "Id": "a",
            "StatBlock": ORC,
            "IndexLabel": 3,
            "CurrentHP": 4,
            "TemporaryHP": 2,
            "Initiative": 5,
            "Tags": TAGS,
        },
        {"Id": "b", "StatBlock": ORC, "Alias": "Grak", "Initiative": 9, "Hidden": True},
    ]
}
SAVED = {
    "SavedEncounters.a.b": {"Name": "Ford", "Combatants": [{"StatBlock": ORC}]},
    "SavedEncounters.c": {
        "Name": "Keep",
        "Combatants": [{"StatBlock": {"Name": "Sam", "Player": "player"}}],
    },
}


def test_improved_initiatives_live_fight_comes_with_its_wounds_and_tags(new_table, file):
    export = SAVED | {"ImprovedInitiative.AutoSavedEncounters.default": json.dumps(LIVE)}
    table = new_table(f"import {file('a.json', json.dumps(export))}")
    grak, orc = people(table).values()
    assert (grak["name"], grak["hidden"], orc["name"]) == ("Grak", True, "Orc 3")
    assert [orc[key] for key in ("hp", "max_hp", "cover", "init_bonus")] == [4, 15, 2, 2]
    assert [one["name"] for one in orc["statuses"]] == ["prone", "cursed"]
    assert [one["name"] for one in people(play(table, "start", "next"))["Orc 3"]["statuses"]] == [
        "cursed"
    ]


def test_with_no_live_fight_the_gm_picks_an_encounter(new_table, file):
    table, path = new_table(), file("a.json", json.dumps(SAVED))
    assert "Ford or Keep" in refusal(table, f"import {path}")
    assert people(play(table, f"import {path} choice=keep"))["Sam"]["pc"]


def test_a_prepared_encounter_gives_an_empty_fight_its_rules_and_map(new_table):
    table = new_table(f"import {saves.example('battlestations')}")
    assert (table.state.rules, people(table)["Corsair 2"]["at"]) == ("battlestations", [12, 6])
    assert "line of sight" in refusal(table, "attack c2")
    assert play(table, "undo").rules.title == "Freeform"


def test_a_fight_under_other_rules_takes_what_it_can(new_table):
    table = new_table("add Zed")
    assert '"combat"' in said(table, f"import {saves.example('battlestations')}")
    assert (table.state.rules, len(people(table))) == ("freeform", 8)


def test_a_player_character_is_not_imported_twice(new_table, file):
    table = new_table(line := f"import {file('a.csv', CLEAN)}")
    assert "Renée is already in the fight" in refusal(table, line)
    assert "Renée (already here)" in said(table, line.replace("import", "import!", 1))


SAMPLES = {
    "a.csv": CLEAN,
    "a.md": block("2: Imp, 7", "[[A, B], 1]", "{name: C}"),
    "a.json": json.dumps(LIVE),
}
SAMPLES["b.md"] = "```statblock\nname: [[a|B]]\nhp: 9\nstats: [1,2,3,4,5,6]\n```\n`encounter: 2: B`"
SAMPLES["b.json"] = json.dumps(
    [
        {"name": "A", "hp": {"average": 3}, "ac": [{"ac": 9}], "initiative": {"proficiency": 1}},
        {"name": "B", "dex": 9, "_copy": {"name": "A"}},
        {"name": "C", "system": {"attributes": {"hp": {"max": 3}, "ac": {"flat": 9}}}},
    ]
)
SAMPLES["a.toml"] = saves.example("battlestations").read_text("utf-8")


@settings(max_examples=200)
@pytest.mark.parametrize("name", SAMPLES)
@given(data=st.data())
def test_any_mangled_file_is_imported_or_refused(tmp_path_factory, name, data):
    text = SAMPLES[name]
    at = data.draw(st.integers(0, len(text)))
    junk = data.draw(
        st.sampled_from(
            [
                "",
                '"',
                ",",
                "\n",
                "[",
                "{",
                "}",
                "]",
                ":",
                "-",
                "null",
                "\x1b",
                "1e999",
                "[]",
                "0",
                " = ",
            ]
        )
    )
    path = tmp_path_factory.getbasetemp() / name
    path.write_text(text[:at] + junk + text[at + data.draw(st.integers(0, 12)) :], "utf-8")
    try:
        state = importing.begin_from(path, seed=1)
    except TrackerError as error:
        assert str(error).isprintable()
    else:
        assert state.combatants
        assert all(one.name.isprintable() for one in state.combatants.values())
