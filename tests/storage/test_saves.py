"""The save file: history, hand edits, damage, locks and a disk that fails."""

import errno
import os
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables import ROOT, people, play, refusal, said
from tracker.engine.mechanics import harm
from tracker.model.errors import Damaged, FileFault
from tracker.storage import saveformat
from tracker.storage.paths import data_folder, file_name, name_of
from tracker.storage.savefile import last_good_copy
from tracker.table import saves
from tracker.table.loading import read_save, validated_contents
from tracker.table.table import Table
from tracker.table.views.snapshot import snapshot


@pytest.fixture
def table(new_table):
    return new_table(
        "add Ash 10 init=9", "add Bö 20 init=5", "start", "damage Ash 3", "damage Bö 4"
    )


@pytest.fixture
def path(table):
    table.close()
    return table.file.path


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def test_a_save_is_toml_with_the_state_first_and_a_closing_table(path):
    data = tomllib.loads(path.read_text("utf-8"))
    assert (next(iter(data)), data["format"], list(data)[-2:]) == ("format", 3, ["history", "end"])
    last = data["history"][-1]
    assert (last["before"]["combatants"], last["after"]["combatants"]) == (
        {"c2": {"hp": 20}},
        {"c2": {"hp": 16}},
    )
    damage = {"fact": "Damage", "who": "c2: Bö", "source": "c1: Ash", "amount": 4}
    assert damage.items() <= last["facts"][0].items()


def test_undo_and_redo_survive_a_restart(path):
    with Table.open(path) as table:
        assert said(table, "undo") == "Undid: damage Bö 4"
    with Table.open(path) as table:
        assert people(play(table, "redo"))["Bö"]["hp"] == 16
        assert "nothing to redo" in refusal(table, "redo")
        assert people(play(table, "rewind 1")).keys() == {"Ash"}
        assert "nothing to redo" in refusal(play(table, "add Cy"), "redo")


def test_undo_does_not_fish_for_new_rolls(table):
    first = said(table, "roll 20d20")
    assert said(play(table, "undo"), "roll 20d20") == first != said(table, "roll 20d20")


def test_opening_leaves_the_history_unparsed(path, monkeypatch):
    parsed = []
    monkeypatch.setattr(
        tomllib, "loads", lambda text, loads=tomllib.loads: parsed.append(text) or loads(text)
    )
    read_save(path)
    assert parsed
    assert not any("history" in text for text in parsed)


def test_a_hand_edit_opens_and_undo_stops_where_it_must(path):
    edit(path, "hp = 7", "hp = 2")
    with Table.open(path) as table:
        assert people(play(table, "undo"))["Ash"]["hp"] == 2
        assert "Ash's hp has since been edited by hand" in refusal(table, "undo")


def test_a_combatant_can_be_added_or_removed_by_hand(path):
    edit(path, 'id = "c1"\nname = "Ash"', 'name = "Cy"\nside = "rivals"')
    with Table.open(path) as table:
        assert people(play(table, "next", "add Di"))["Cy"]["side"] == "rivals"


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252", "replace").replace(b"?", b">"),
        lambda text: f"# mine\n{text}\n\n".replace("[[history]]", "[[history]] # hm").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_save_that_an_editor_has_rewritten_opens_with_its_undo(table, path, resave):
    path.write_bytes(resave(path.read_text("utf-8")))
    with Table.open(path) as reopened:
        assert reopened.state == table.state
        assert not people(play(reopened, "rewind 0"))


def test_an_edit_made_while_open_is_taken_in(table):
    edit(table.file.path, "hp = 7", "hp = 10")
    assert people(play(table, "damage Ash 1"))["Ash"]["hp"] == 9
    assert "edited outside" in table.notices[0]


def test_a_broken_edit_made_while_open_is_kept_beside_the_save(table):
    edit(table.file.path, "hp = 7", "hp = oops")
    play(table, "damage Ash 1")
    assert "hp = oops" in table.file.path.with_suffix(".toml.edited").read_text("utf-8")
    assert read_save(table.file.path)[0].state == table.state
    assert "kept as" in table.notices[0]


def test_a_save_cut_off_anywhere_is_damaged_and_never_a_smaller_fight(path):
    whole = path.read_bytes()
    for length in range(len(whole) - 1):
        with pytest.raises(Damaged):
            saveformat.parse(whole[:length], "it")


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ("hp = 7", "hp = ", "line 1[0-9]"),
        ("hp = 7", 'hp = "seven"', r"combatants\['c1'\].hp.*whole number"),
        ("hp = 7", "hpp = 7", "did you mean hp"),
        ('name = "Bö"', 'name = "ash"', "used twice"),
        ('rules = "freeform"', 'rules = "chess"', '"chess"'),
        ("format = 3\nname", 'format = "3"\nname', "at format"),
        ('change = "joins"', "change = 3", r"history\[0\].facts"),
        ('name = "Ash"', 'name = "Ash"\nvalues = { ac = "high" }', 'combatant Ash: ac .*"high"'),
        ("hp = 7", "hp = " + "[" * 5000 + "]" * 5000, "nested"),
        ("hp = 7", "a." * 50_000 + "a = 1", "nested"),
    ],
    ids=lambda text: text[:20],
)
def test_damage_is_named_with_its_place_and_the_file_is_left_alone(path, old, new, place):
    edit(path, old, new)
    damaged = path.read_bytes()
    with pytest.raises(Damaged, match=f"is damaged.*{place}"):
        Table.open(path)
    assert path.read_bytes() == damaged


def test_recover_restores_the_last_good_copy_and_keeps_the_damaged_file(table, path):
    with pytest.raises(FileFault, match="not damaged"):
        saves.recover(path)
    path.write_text("format = 1\n")
    assert saves.recover(path).read_text() == "format = 1\n"
    assert read_save(path)[0].state == table.state


def test_the_last_good_copy_is_never_more_than_one_command_old(table):
    before = table.state
    play(table, "next")
    assert read_save(last_good_copy(table.file.path))[0].state == before


def test_it_stays_so_when_two_writers_running_die_before_making_it(table, path):
    last_good_copy(path).unlink()
    with Table.open(path) as second:
        play(second, "next")
        assert read_save(last_good_copy(path))[0].state == table.state


def test_a_newer_format_is_refused_untouched(path):
    edit(path, "format = 3\nname", "format = 4\nsomething = 'new'\nname")
    newer = path.read_bytes()
    for attempt in (Table.open, saves.recover):
        with pytest.raises(FileFault, match="newer tracker"):
            attempt(path)
    assert path.read_bytes() == newer


def test_a_second_writer_is_refused_and_a_reader_is_welcome(table):
    with pytest.raises(FileFault, match="open in another tracker"):
        Table.open(table.file.path)
    assert read_save(table.file.path)[0].state == table.state


def test_on_a_full_disk_the_fight_goes_on_and_is_saved_once_it_can_be(table, monkeypatch, tmp_path):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved = table.state
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        play(table, "damage Ash 1", "damage Ash 1")
        assert table.unsaved == "no space left on device"
        assert read_save(table.file.path)[0].state == saved
        assert not list(tmp_path.glob("*.tmp"))
    table.save()
    assert not table.unsaved
    assert read_save(table.file.path)[0].state == table.state


def test_save_as_goes_on_in_a_new_file_and_overwrites_none(table, file):
    assert "already exists" in refusal(table, f"save-as {file('taken.toml', 'mine')}")
    play(table, f"save-as {table.file.path.with_name('other')}", "undo")
    assert table.file.path.name == "other.toml"
    assert read_save(table.file.path)[0].state == table.state


def test_a_fault_in_a_resolver_costs_one_command(table, monkeypatch):
    before = table.state
    monkeypatch.setattr(harm, "set_hp", lambda *_: 1 / 0)
    assert "faults.log" in table.submit("damage Ash 1").reason
    assert table.state is before
    assert "ZeroDivisionError" in (data_folder() / "faults.log").read_text()
    assert play(table, "next").state != before


@pytest.mark.parametrize(
    "name", ["../../etc/passwd", "/abs", "a\\..\\b", "..", "CON", "x:y?", "Гоблин"]
)
def test_a_name_never_steers_its_file_out_of_the_folder(tmp_path, name):
    folder = tmp_path / "kept"
    with (
        saves.begin(folder, saves.blank(name, "freeform")) as first,
        saves.begin(folder, saves.blank(name, "freeform")) as second,
    ):
        assert first.file.path.parent == second.file.path.parent == folder
        assert first.file.path != second.file.path
    assert (folder / file_name(name)).parent == folder
    assert name_of(file_name(name)) == name


def test_control_characters_in_a_save_are_dropped_on_loading(path):
    edit(path, 'name = "Ash"', r'name = "A\u001b]0;x\u0007sh\u009b"')
    assert read_save(path)[0].state.combatants["c1"].name == "A]0;xsh"


JUNK = [
    '"x"',
    "-1",
    "1e400",
    "nan",
    "true",
    "[]",
    "[1]",
    "{}",
    "{ a = 1 }",
    "1979-05-27",
    "9" * 30,
    '""',
]


@settings(max_examples=400)
@given(data=st.data())
def test_any_value_in_a_save_opens_or_is_called_damage(data):
    lines = (
        (ROOT / "tests/fixtures/format1/battlestations+battle-moves.toml")
        .read_text("utf-8")
        .split("\n")
    )
    state_lines = [at for at, line in enumerate(lines[: lines.index("[[history]]")]) if line]
    at = data.draw(st.sampled_from(state_lines))
    junk = data.draw(st.sampled_from([None, *JUNK]))
    lines[at] = f"{lines[at].partition('=')[0]}= {junk}" if junk else ""
    try:
        fight, _ = validated_contents(saveformat.parse("\n".join(lines).encode(), "it"), "it")
    except FileFault as fault:
        assert str(fault).isprintable()
    else:
        assert snapshot(fight)["combatants"]
