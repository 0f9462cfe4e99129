"""The installed program in a real pseudo-terminal."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

if os.name != "posix":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from scripts import kill_trial
from scripts.terminal import TRACKER, Terminal
from tests.tables import ROOT, tracker
from tracker import OpenFight, new_fight, read_fight

KEYS = "aGoblin 7 x4\rd19\x7f2\rsprone 2\rnu"
LEAVES_THE_SCREEN, SHOWS_THE_CURSOR = b"\x1b[?1049l", b"\x1b[?25h"


@pytest.fixture
def save(tmp_path):
    new_fight(path := tmp_path / "fight.toml", seed=1)
    return path


def opened(path, command="open", **how):
    terminal = Terminal(TRACKER, command, str(path), **how)
    terminal.wait_for("quit")
    return terminal


def test_keys_typed_slowly_or_in_a_burst_give_the_same_fight_and_survive_sigkill(tmp_path):
    saved = []
    for pace in ("slow", "burst"):
        new_fight(path := tmp_path / pace / "fight.toml", seed=1)
        with opened(path) as terminal:
            for keys in KEYS if pace == "slow" else [KEYS]:
                terminal.send(keys)
                terminal.burst(1, 0.02)
            terminal.wait_for("Undid: next")
            terminal.child.kill(signal.SIGKILL)
            terminal.wait_for_exit()
        saved.append(path.read_bytes())
    assert saved[0] == saved[1]
    first, *others = read_fight(path)["combatants"]
    assert (first["hp"], first["durations"], len(others)) == (0, {"prone": "2 rounds"}, 3)
    with opened(path) as terminal:
        terminal.send("U")
        terminal.wait_for("Round 1")
    assert b'damage \\"Goblin 1\\" 12' in saved[0]


@pytest.mark.parametrize("ending", ["q", "\x03", signal.SIGTERM, signal.SIGHUP], ids=repr)
def test_every_ending_is_clean_and_restores_the_terminal(save, ending):
    with opened(save) as terminal:
        terminal.send("aOrc 5\r")
        terminal.wait_for("5/5")
        terminal.written = b""
        terminal.send(ending) if isinstance(ending, str) else terminal.child.kill(ending)
        assert terminal.wait_for_exit() == 0
        assert LEAVES_THE_SCREEN in terminal.written
        assert SHOWS_THE_CURSOR in terminal.written
        assert b"Traceback" not in terminal.written
    assert len(read_fight(save)["combatants"]) == 1


def test_closing_the_terminal_ends_the_program_and_frees_the_save(save):
    with opened(save) as terminal:
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, terminal.child.child_fd)  # closes the far end, as a window does
        os.close(nowhere)
        assert terminal.wait_for_exit() == 0
    OpenFight(save).close()


def test_a_second_writer_is_refused_while_the_players_watch(save):
    with opened(save) as gm, opened(save, "watch") as players:
        assert "open in another tracker" in tracker("run", save, stdin="next").stderr
        gm.send("aSpy 9 hidden\raOrc 57\rd1\r")
        players.wait_for("Orc is hurt")
        assert "hurt: Orc" in players.text
        assert b"Spy" not in players.written
        assert b"/57" not in players.written


def test_pasted_control_characters_never_reach_the_terminal(save):
    with opened(save) as terminal:
        terminal.send("a\x1b[200~Bell\x07\x9b31m 5\x1b[201~\r")
        terminal.wait_for("5/5")
        assert "Bell31m" in terminal.text
        assert b"Bell\x07" not in terminal.written


def test_under_no_color_no_colour_is_written(save):
    with opened(save, env={"NO_COLOR": "1"}) as terminal:
        terminal.send("aOrc 5\rn ")
        terminal.wait_for("Attack")
        assert not re.search(rb"\x1b\[[0-9;]*[34]8;", terminal.written)


@pytest.mark.parametrize("seed", [1, 2])
def test_dozens_of_kills_lose_nothing(tmp_path, seed):
    tally = kill_trial.trial(tmp_path, kills=20, seed=seed)
    assert tally["kills"] == 20
    assert (
        tally["confirmed commands lost"] == tally["last good copies more than one command old"] == 0
    )


def test_a_built_wheel_runs_the_demo_with_its_themes_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    shutil.unpack_archive(wheel, site := tmp_path / "site", "zip")
    # Run from there, its own package is found before the checkout's.
    with Terminal("sh", "-c", f"cd {site} && exec {sys.executable} -m tracker demo") as terminal:
        terminal.wait_for("Hold the Hatch")
        terminal.send("T")
        terminal.wait_for("Theme: dim-red")
    assert str(site / "tracker/shipped") in next((tmp_path / "saves").glob("*.toml")).read_text(
        "utf-8"
    )
