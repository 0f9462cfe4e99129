"""The library and parties keep every earlier version, and what was written by hand."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.tables import people, play, refusal, said
from tracker.storage import catalogue, library_store, preferences
from tracker.storage.paths import saves_folder
from tracker.storage.toml import read_toml


def kept_hp(table, name="Imp"):
    entry = table.library.find(name)
    return entry and entry["hp"]


def saved_thrice(new_table):
    table = new_table("add Imp 1", "library save Imp")
    return play(
        table,
        "set Imp hp=2 max_hp=2",
        "library save Imp",
        "set Imp hp=3 max_hp=3",
        "library save imp",
    )


def test_restoring_goes_back_through_every_version_and_loses_none(new_table):
    table = saved_thrice(new_table)
    assert [kept_hp(play(table, "library restore imp")) for _ in range(4)] == [2, 1, 3, 2]


def test_each_removal_can_be_taken_back(new_table):
    table = new_table(
        "add a/b 1", "library save a/b", "library remove a/b", "set a/b hp=2 max_hp=2"
    )
    play(table, "library save a/b", "library remove A/B")
    assert kept_hp(table, "a/b") is None
    assert [kept_hp(play(table, "library restore a/b"), "a/b") for _ in range(2)] == [2, 1]


def test_an_import_can_be_taken_back(new_table, file):
    table = play(
        saved_thrice(new_table), f"library import {file('a.csv', 'name,hp' + chr(10) + 'Imp,9')}"
    )
    assert (kept_hp(table), kept_hp(play(table, "library restore Imp"))) == (9, 3)


def test_what_release_1_0_removed_can_be_restored(new_table, file):
    file("data/library/freeform/Old Imp.removed", "hp = 4")
    assert kept_hp(new_table("library restore old"), "Old Imp") == 4


def test_with_no_earlier_version_there_is_nothing_to_restore(new_table):
    table = new_table("add Imp 1 pc", "library save Imp", "library save Imp", "party save Crew")
    assert "no earlier version" in refusal(table, "library restore Imp")
    assert "no earlier version" in refusal(table, "party restore Crew")


@pytest.mark.parametrize("beginning", ["r", "re", "rem"])
def test_what_meant_remove_still_does(new_table, beginning):
    assert kept_hp(play(saved_thrice(new_table), f"library {beginning} Imp")) is None


def test_a_party_that_was_saved_over_comes_back(new_table):
    table = new_table("add Kara 8 pc", "party save Crew", "rename Kara Guide")
    assert "party restore" in said(table, "party save crew")
    assert list(people(play(table, "remove Guide", "party restore Crew", "party load Crew"))) == [
        "Kara"
    ]


HAND_WRITTEN = """# From the marsh, page 12
name = "Ghoul"
HP = "2d8+2"  # rolled for each
ac = 12  # hide
cr = "1/2"
"""


def test_saving_keeps_the_comments_dice_and_other_keys_of_a_hand_written_entry(new_table, file):
    path = file("data/library/freeform/Ghoul.toml", HAND_WRITTEN)
    new_table("add Ghoul", "damage Ghoul 1", "set Ghoul ac=14", "library save Ghoul")
    assert path.read_text() == HAND_WRITTEN.replace("12  #", "14  #")


def test_hp_that_the_dice_could_not_have_rolled_takes_their_place(new_table, file):
    file("data/library/freeform/Ghoul.toml", HAND_WRITTEN)
    assert kept_hp(new_table("add Ghoul 19", "library save Ghoul"), "Ghoul") == 19


def test_a_partys_comments_stay_with_their_members(new_table, file):
    members = '[[combatants]]\nname = "Kara"  # Dana plays her\npc = true\nhp = 8\n'
    path = file("data/parties/Crew.toml", f'# Tuesdays\nname = "Crew"\n\n{members}')
    new_table("add Dax 5 pc", "party load Crew", "damage Kara 2", "party save Crew")
    assert "# Tuesdays" in path.read_text()
    assert 'name = "Kara"  # Dana plays her' in path.read_text()
    assert [(one["name"], one["hp"]) for one in read_toml(path)["combatants"]] == [
        ("Dax", 5),
        ("Kara", 6),
    ]


def test_a_broken_entry_is_replaced_and_kept(new_table, file):
    path = file("data/library/freeform/Imp.toml", "hp = # oops")
    table = new_table("add Other 3", "rename Other Imp", "library save Imp")
    assert kept_hp(table) == 3
    play(table, "library restore Imp")
    assert path.read_text() == "hp = # oops"


def test_trackers_saving_one_party_at_once_each_keep_the_others_version():
    def save(number):
        library_store.parties().put({"Crew": {"number": number}})

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(save, range(12)))
    files = list(library_store.parties().folder.rglob("*.toml"))
    assert sorted(read_toml(path)["number"] for path in files) == list(range(12))


def test_a_name_can_change_only_its_case(new_table):
    table = new_table("add imp 3", "library save imp", "rename imp IMP", "library save IMP")
    assert "IMP" in table.library.names()


def test_the_companions_that_macos_leaves_are_not_listed(new_table, file):
    for folder in ("data/library/freeform", "data/parties", "saves", "config/themes"):
        file(f"{folder}/._Imp.toml", b"\x00\x05\x16\x07")
    listed = [
        *new_table().library.names(),
        *library_store.parties().names(),
        *preferences.theme_files(),
    ]
    assert not [name for name in listed if "Imp" in name]
    assert catalogue.listed(saves_folder()) == []
