"""The installed program, as a script uses it, and the Python API."""

import json
import os
import subprocess
import sys

import pytest

import tracker as api
from tests.tables import tracker

POSIX = pytest.mark.skipif(os.name != "posix", reason="needs resource limits")


@pytest.fixture
def save(tmp_path):
    api.new_fight(path := tmp_path / "fight.toml", seed=1)
    return path


def names(save):
    return [one["name"] for one in api.read_fight(save)["combatants"]]


def test_a_save_is_found_by_name_and_new_never_overwrites(tmp_path):
    assert tracker("new", "Friday", "--rules", "gladiator").returncode == 0
    assert "already exists" in (again := tracker("new", "Friday")).stderr
    assert again.returncode == 1
    assert json.loads(tracker("show", "friday", "--json").stdout)["rules"] == "gladiator"
    assert "Friday" in tracker("list").stdout
    assert "no saves" in tracker("--saves", tmp_path / "other", "list").stdout
    assert "did you mean Friday" in tracker("show", "Fridy").stderr


def test_run_stops_at_the_first_refusal_unless_told_to_keep_going(save):
    script = "# a comment\n\nadd Ash 5\ndamage Zed 1\nadd Bo\n"
    stopped = tracker("run", save, stdin=script)
    assert (stopped.returncode, names(save)) == (1, ["Ash"])
    assert 'line 4: Nobody is called "Zed"' in stopped.stderr
    replies = [
        json.loads(line)
        for line in tracker("run", save, "--json", "--keep-going", stdin=script).stdout.splitlines()
    ]
    assert [one["ok"] for one in replies] == [True, False, True]
    assert replies[-1]["state"] == api.read_fight(save)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(save, encoding):
    assert tracker("run", save, stdin="add Renée 5\r\nadd Bo\r\n".encode(encoding)).returncode == 0
    assert names(save) == ["Renée", "Bo"]


@pytest.mark.parametrize(
    "words", [["bogus"], ["new"], ["new", "a", "--rules", "chess"], ["demo", "momentum+gladiator"]]
)
def test_wrong_usage_is_status_2(words):
    assert tracker(*words).returncode == 2


def test_actions_lists_the_74_of_the_four_games():
    listed = [
        one for one in json.loads(tracker("actions", "--json").stdout) if one["source"] == "game"
    ]
    counts = {
        rules: sum(one["rules"] == rules for one in listed)
        for rules in {one["rules"] for one in listed}
    }
    # The sixth of the Battle Moves is spending hold, which is a clause of the first.
    assert counts == {"battlestations": 48, "battle-moves": 5 + 1, "momentum": 8, "gladiator": 13}


def test_show_aligns_wide_names_and_never_loads_textual(save):
    tracker("run", save, stdin="add ゴブリン 5\nadd K'thar 5\n")
    show = f"tracker.cli.main(['show', {str(save)!r}])"
    code = f"import sys, tracker.cli; {show}; sys.exit('textual' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.returncode == 0
    assert "ゴブリン  foes" in done.stdout
    assert "K'thar    foes" in done.stdout


def test_a_damaged_save_is_named_and_recovered(save):
    tracker("run", save, stdin="add Ash 5\n")
    save.write_bytes(b"")
    for command in ("show", "run", "export"):
        done = tracker(command, save)
        assert done.returncode == 1
        assert "is damaged: it is empty" in done.stderr
    assert tracker("recover", save).returncode == 0
    assert names(save) == ["Ash"]


def limited(kind, most):
    import resource

    return lambda: resource.setrlimit(getattr(resource, kind), (most, most))


@POSIX
def test_run_confirms_nothing_that_it_did_not_save(save):
    script = "".join(f"add Orc{letter} 5\n" for letter in "abcdefghijklmnop")
    done = tracker(
        "run",
        save,
        "--json",
        "--keep-going",
        stdin=script,
        preexec_fn=limited("RLIMIT_FSIZE", 2000),
    )
    *confirmed, last = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, last["ok"]) == (1, False)
    assert "Not saved" in last["reason"]
    assert 0 < len(confirmed) == len(names(save))
    assert last["state"] == api.read_fight(save)


@POSIX
def test_what_is_past_the_limits_is_refused_under_a_memory_cap(save, file):
    bomb = "```encounter\ncreatures:\n  - &n0 x\n"
    bomb += "".join(f"  - &n{n + 1} [{', '.join([f'*n{n}'] * 9)}]\n" for n in range(12))
    huge = file("huge.json", "")
    os.truncate(huge, 2**32)
    lines = [
        f"import {huge}",
        "import /dev/zero",
        f"import {file('bomb.md', bomb)}",
        f"import {file('deep.toml', 'a.' * 500_000 + 'a = 1')}",
        f"import {file('many.csv', 'name' + chr(10) + ('a' + chr(10)) * 900_000)}",
        "add Orc x999999999",
        "roll 999999d999999",
        "wall -999,-999..999,999",
        "note " + "x" * 20_000_000,
    ]
    done = tracker(
        "run",
        save,
        "--json",
        "--keep-going",
        stdin="\n".join(lines),
        preexec_fn=limited("RLIMIT_AS", 400 * 2**20),
    )
    assert [json.loads(line)["ok"] for line in done.stdout.splitlines()] == [False] * len(lines)


def test_the_python_api(save):
    assert api.__all__ == [
        "OpenFight",
        "TrackerError",
        "__version__",
        "new_fight",
        "read_fight",
        "simulate",
    ]
    with api.OpenFight(save) as fight:
        assert fight.run("add Orc 7")["log"] == ["Orc joins foes, 7 HP"]
        assert not fight.run("damage Zed 1")["ok"]
        assert fight.state() == api.read_fight(save)
        with pytest.raises(api.TrackerError):
            api.OpenFight(save)
    assert api.read_fight(save, players=True)["combatants"][0]["hp"] is None
