"""The screen, by keys alone."""

import errno
import os
import random

import pytest
from rich.cells import cell_len

from tests.gremlin import EVERY_RULESET, example_table
from tests.screen import NAMED, Screen
from tests.tables import people
from tracker.storage.paths import data_folder
from tracker.ui.widgets import roster


@pytest.fixture
def brawl(new_table):
    return Screen(
        new_table(
            "add Kara pc hp=8 combat=2 at=0,0 held=blaster slung=knife,medkit",
            "add Grunt hp=10 at=1,0 slung=laser",
            "add Far hp=10 at=6,0",
            "start",
            rules="battlestations",
        )
    )


def test_four_goblins_damage_a_status_and_the_turn_take_26_keys(new_table):
    keys = "aGoblin 7 x4⏎d5⏎sprone 2⏎n"
    screen = Screen(new_table()).shows("a +adds someone").press(keys)
    assert len(keys) == 26
    screen.shows(r"Round 1").shows(r"Goblin 1 .* 2/7 +prone \(2 rounds\)")


@pytest.mark.parametrize(
    ("keys", "verb"), [("f⏎", "attack"), (" gra⏎", "grapple"), (" br⏎", "brace")]
)
def test_a_common_action_on_the_selection_takes_five_keys_at_most(brawl, keys, verb):
    brawl.table.submit("set Kara luck=0")
    assert brawl.press(keys).table.history[brawl.table.history.position - 1].line.startswith(verb)


def test_the_palette_gives_odds_or_a_reason_and_follows_the_target(brawl):
    brawl.press(" ").shows("Kara → Grunt").shows(r"Attack +72% ~4.3 damage · 2d6 \+2 Combat vs 8")
    brawl.press("→grapp").shows("Grapple +✗ Far is not adjacent").press("⎋ crush").shows(
        "no grapple won"
    )


def test_a_won_grapple_offers_the_five_follow_ups_even_to_the_defender(brawl):
    brawl.press(" grapple Grunt free=no roll=3 vs=11⏎")
    brawl.shows(r"(?s)Block.*Crush.*Hinder.*Throw.*Wrest").press("↓↓↓↓⏎kn⏎⏎")
    assert people(brawl.table)["Grunt"]["held"] == ["knife"]


def test_what_is_missing_is_asked_for_and_escape_leaves_the_fight_untouched(brawl):
    before = brawl.table.state
    brawl.press(" draw⏎").shows(r"(?s)▸ knife.*medkit").press("⎋")
    assert brawl.table.state is before
    assert people(brawl.press(" draw⏎↓⏎").table)["Kara"]["held"] == ["blaster", "medkit"]


def test_a_dice_prompt_shows_the_sum_takes_luck_and_is_recalled_whole(brawl):
    brawl.press("D↓⏎f⏎13").shows("2 to 12").press("⏎").shows("not possible")
    brawl.press("4 5 l1").shows(r"\[4 5\] \+2 Combat = 11 vs 8, 1 Luck").press("⏎=6⏎")
    brawl.press("u").shows("Undid: attack Grunt roll=4,5l1 dmg==6").press(" ↑⌫7⏎")
    assert (people(brawl.table)["Grunt"]["hp"], people(brawl.table)["Kara"]["luck"]) == (3, 5)


def test_a_mistyped_line_stays_for_editing(brawl):
    brawl.press("d5x⏎").shows('"5x"').shows("▌ damage Grunt 5x").press("⌫⏎")
    assert people(brawl.table)["Grunt"]["hp"] == 5


def test_the_cursor_shows_what_is_reachable_and_moves_there(brawl):
    brawl.press("m").shows("[•+][ !][•+][ !][•+]").press("l").shows("occupied by Grunt").press(
        "jj⏎"
    )
    assert people(brawl.table)["Kara"]["at"] == [1, 2]
    assert people(brawl.press("p3,4⏎").table)["Grunt"]["at"] == [3, 4]


def test_walls_and_features_are_drawn_with_the_cursor(brawl):
    state = brawl.press("wjvll kkfair⏎Aft⏎⎋").table.state
    assert sorted(state.walls) == [(1, 1), (2, 1), (3, 1)]
    assert [(one.kind, one.name, set(one.squares)) for one in state.features.values()] == [
        ("airlock", "Aft", {(3, -1)})
    ]


def test_marks_repeat_and_the_edit_form(brawl):
    brawl.press('xjxd2⏎.jeK\'thar "K"↓3⏎')
    assert {name: one["hp"] for name, one in people(brawl.table).items()} == {
        'K\'thar "K"': 3,
        "Grunt": 6,
        "Far": 6,
    }


def test_tab_completes_verbs_names_the_library_and_paths(new_table, file):
    path = file("my sheets/night one.csv", "name\nSam\n")
    screen = Screen(new_table()).press("agob⇥x4⏎").press(f"i{path.parent.parent}/my⇥n⇥⏎")
    assert list(people(screen.table)) == [*(f"Goblin Cutpurse {n}" for n in range(1, 5)), "Sam"]
    screen.press(" stat⇥sa⇥pro⇥⏎").shows("Sam .*prone")


def test_odd_names_are_shown_as_typed_in_aligned_columns(new_table):
    names = ["Orc [/]", "K'thar", "Гоблин", "ゴブリン", "[bold]x"]
    lines = Screen(new_table(*(f'add "{name}" 5' for name in names))).lines()
    rows = [next(line for line in lines if name in line and "5/5" in line) for name in names]
    assert len({cell_len(row[: row.index("5/5")]) for row in rows}) == 1


def test_the_log_is_searched_and_rewinds_the_fight(brawl):
    brawl.press("d1⏎ note the hatch⏎d2⏎d3⏎/HATCH⏎").shows("▸ +6 the hatch").press("⏎")
    assert people(brawl.table)["Grunt"]["hp"] == 9
    assert people(brawl.press("UU").table)["Grunt"]["hp"] == 4


def test_ending_shows_the_recap_and_the_help_marks_house_rulings(brawl):
    brawl.press("d10⏎ end⏎").shows(r"Kara +█+ 10").shows("Fell: Grunt")
    brawl.press("⎋?").shows("Open the palette").press("⇥⇥⇥").shows("Our house rulings")


def test_escape_with_a_key_on_its_heels_is_both(brawl):
    brawl.press(" ").press(["alt+n"])
    brawl.shows("▶ Grunt has")


def test_the_mouse_selects_and_picks(brawl):
    brawl.table.submit("set Kara luck=0")
    brawl.click("Far").click("actions").click("Attack ").shows("Kara: Attack → Far")


def test_a_failing_disk_shows_a_banner_retries_and_warns_before_quitting(brawl, monkeypatch):
    def refuse(descriptor):
        raise OSError(errno.EROFS, "Read-only file system")

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", refuse)
        brawl.press("d1⏎j").shows("NOT SAVED: read-only file system").press("q").shows(
            "Save elsewhere"
        )
        assert not brawl.router.is_finished
        brawl.press("⏎").shows("Save As").press("⎋")
    brawl.do(brawl.app.screen.retry_the_save)
    assert brawl.shows("✓ saved").press("q").router.is_finished


def test_a_fault_in_a_pane_or_a_key_leaves_the_fight_open(brawl, monkeypatch):
    log = data_folder() / "faults.log"
    with monkeypatch.context() as broken:
        broken.setattr(roster, "roster_lines", lambda *_, **__: 1 / 0)
        text = "".join(brawl.press("n").painted())
        assert "fault in tracker" in text
        assert "Grunt has move" in text
        broken.setattr(brawl.model.selection, "move", lambda *_: [][0])
        assert "IndexError" in brawl.press("j").router.message
    assert "ZeroDivisionError" in log.read_text()
    log.unlink()
    brawl.press("u").shows("Undid: next")


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        *((rules, (80, 24)) for rules in EVERY_RULESET[:7]),
        *zip(EVERY_RULESET[:6], [(200, 50), (100, 30), (40, 14)] * 2, strict=True),
    ],
    ids=str,
)
def test_no_run_of_keys_breaks_the_screen(tmp_path, rules, size):
    chance = random.Random(f"{rules}{size}")
    keys = [*NAMED, *'⏎⏎⏎⏎⎋⎋⎋   nnffmmdhsaeluUc.jkxtoNKJpw/rDR?12,!"ゴ']
    with example_table(tmp_path, rules, 1) as table:
        screen, positions = Screen(table, size), set()
        for _ in range(25):
            screen.burst(chance.choices(keys, k=16)).press(chance.choices(keys, k=4)).lines()
            positions.add(table.history.position)
        assert len(positions) > 3


def test_hiding_exporting_and_healing_an_ally_need_no_syntax(brawl):
    assert people(brawl.press("v").table)["Grunt"]["hidden"]
    assert not people(brawl.press("v").table)["Grunt"]["hidden"]
    brawl.press(" heal⏎").shows("▸ Kara +[0-9]+%").press("⎋ export⏎⏎")
    recap = brawl.table.file.path.with_suffix(".md").read_text("utf-8")
    assert "Shown to the players: Grunt" in recap


def test_an_answer_can_hold_all_that_the_line_would_have(new_table):
    screen = Screen(new_table()).press(" add⏎Orc 7 x2 ac=12⏎ status⏎prone 2⏎ set⏎hp=3⏎")
    screen.shows(r"Orc 1 .* 3/7 12 +prone \(2 rounds\)")
