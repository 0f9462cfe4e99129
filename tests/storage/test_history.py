"""Undone play is kept as branches, and the history records only what changed."""

import random

import pytest

from tests.screen import Screen
from tests.tables import people, play, refusal, said
from tracker.storage.savefile import last_good_copy
from tracker.table.loading import read_save
from tracker.table.table import Table


@pytest.fixture
def table(new_table):
    return new_table("add Ash 20", "damage Ash 3", "damage Ash 4")


def hp(table):
    return people(table)["Ash"]["hp"]


def test_a_new_command_after_an_undo_keeps_what_it_cut_off_and_says_so(table):
    play(table, "rewind 1", "damage Ash 1")
    assert table.take_notices() == [
        "Cut off 2 undone commands; branches 1 goes back to that line of play."
    ]
    assert said(table, "branches") == "1: 2 commands after command 1, ending with damage Ash 4"
    assert [hp(play(table, "branches 1")) for _ in range(3)] == [13, 19, 13]
    assert hp(play(table, "undo")) == 17


def test_the_last_good_copy_has_the_branches_too(table):
    play(table, "rewind 1", "roll d6", "roll d6").close()
    assert len(read_save(last_good_copy(table.file.path))[1].branches) == 1


def test_the_last_one_left_comes_first(table):
    play(table, "undo", "damage Ash 5", "rewind 1", "damage Ash 6")
    endings = [line[-1] for line in said(table, "branches").split("\n")]
    assert endings == ["5", "4"]
    play(table, "branches 2")
    assert [line[-1] for line in said(table, "branches").split("\n")] == ["6", "5"]


def test_typing_the_undone_command_again_is_a_redo(table):
    play(table, "rewind 1", "damage Ash 3")
    assert (table.history.branches, hp(play(table, "redo"))) == ([], 13)


def test_a_branch_that_is_not_there_is_refused(table):
    assert "No play has been cut off" in said(table, "branches")
    assert "no branch 1" in refusal(table, "branches 1")
    assert "no branch 0" in refusal(play(table, "undo", "roll d6"), "branches 0")


@pytest.mark.parametrize("resaved", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_every_line_ever_played_can_be_reached_after_a_restart(table, seed, resaved):
    chance, ends = random.Random(seed), {}
    for number in range(40):
        history = table.history
        if chance.random() < 0.3:
            play(table, f"rewind {chance.randrange(history.position)}")
        elif history.branches and chance.random() < 0.2:
            play(table, f"branches {chance.randint(1, len(history.branches))}")
        play(table, f"add Imp{number}")
        ends[table.history.last_line] = table.state
    table.close()
    if resaved:
        table.file.path.write_text(
            table.file.path.read_text("utf-8").replace("]]\n", "]] # x\n"), "utf-8"
        )
    with Table.open(table.file.path) as reopened:
        reached, count = set(), len(reopened.history.branches)
        for _ in range(count + 1):
            history = play(reopened, f"branches {count}").history
            assert reopened.state == ends.get(history.last_line, reopened.state)
            reached |= {history[index].line for index in range(history.position)}
    assert reached >= ends.keys()


def test_a_branch_that_no_longer_fits_is_refused_and_nothing_moves(table):
    play(table, "rewind 1", "note x").close()
    path = table.file.path
    path.write_text(path.read_text("utf-8").replace("hp = 20", "hp = 18", 1), "utf-8")
    with Table.open(path) as edited:
        assert "edited by hand" in refusal(edited, "branches 1")
        assert edited.history.last_line == "note x"


def test_the_log_pane_reaches_undone_play_and_branches(table):
    screen = Screen(table).press("/joins⏎⏎l").shows("2 undone").press("G").shows("redo to here")
    assert hp(screen.press("⏎").table) == 13
    screen.press("/joins⏎⏎rd6⏎").shows("Cut off 2 undone commands")
    screen.press("l").shows("b: 1 cut off").press("b").shows("Branch 1 +2 commands after")
    assert hp(screen.press("⏎").table) == 13


GROWING = {
    "walls": lambda n: f"wall {n % 40 * 2},{n // 40 * 2}",
    "statuses": lambda n: f"status Ash s{n}",
    "a feature": lambda n: f"erase {n % 40},{n // 40 + 50}",
    "gear": lambda n: f"hand Ash thing{n}x",
}


@pytest.mark.parametrize("what", GROWING)
def test_the_history_grows_by_what_changed_and_undoes_exactly(table, what, monkeypatch):
    monkeypatch.setattr(table, "save", lambda: None)
    play(table, "feature module Hold 0,50..39,59")
    if what == "gear":
        play(table, "add Cart pack=" + ",".join(f"thing{n}x" for n in range(200)))
    start, first, sizes = table.history.position, table.state, []
    for number in range(200):
        sizes.append(len(play(table, GROWING[what](number)).history.texts[-1]))
    last = table.state
    assert max(sizes) < 700
    table.history._parsed.clear()
    assert play(table, f"rewind {start}").state == first
    assert play(table, "redo 200").state == last


def test_undo_stops_at_a_wall_that_was_moved_by_hand(table):
    play(table, "wall 0,0..20,0", "wall 5,5").close()
    path = table.file.path
    path.write_text(path.read_text("utf-8").replace(" 5,5 ", " 5,6 ", 1), "utf-8")
    with Table.open(path) as edited:
        assert "walls has since been edited by hand" in refusal(edited, "undo")
