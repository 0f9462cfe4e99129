"""These tests cover `tracker simulate`, `tracker.simulate` and the `forecast` command."""

import json
import pickle
import signal
import subprocess
import sys
import time
from fractions import Fraction
from functools import cache, partial
from pathlib import Path

import pytest

import tracker as api
from tests.screen import Screen
from tests.tables import ROOT, TRACKER, said, tracker
from tracker.table import saves
from tracker.tactics.forecast import Opening, Share
from tracker.tactics.workers import Workers

FORD = ROOT / "saves" / "examples" / "the-ford.toml"
DUEL = ("add A 7 pc init=9 attack=1 damage=1d4 ac=12", "add B 9 init=1 damage=2 ac=11")


@pytest.fixture
def save(new_table):
    return lambda *lines, **how: new_table(*lines, **how).file.path


@cache
def chance_of_a(own, theirs):
    """Return A's chance to win on A's turn. A hits on 11 in 20 for 1d4, and B on 9 in 20 for 2."""
    hit, hit_back = Fraction(11, 20), Fraction(9, 20)

    def after_b(left):
        return hit_back * (chance_of_a(own - 2, left) if own > 2 else 0)

    wounded = (theirs - damage for damage in range(1, 5))
    on_a_hit = sum(
        1 if left <= 0 else after_b(left) + (1 - hit_back) * chance_of_a(own, left)
        for left in wounded
    )
    return (hit * on_a_hit / 4 + (1 - hit) * after_b(theirs)) / (1 - (1 - hit) * (1 - hit_back))


def test_a_forecast_is_within_its_margin_of_the_exact_chance(save):
    result = api.simulate(save(*DUEL), fights=1000, seed=1, jobs=1)
    assert result["wins"]["party"] == pytest.approx(float(chance_of_a(7, 9)), abs=result["margin"])
    assert 0.025 < result["margin"] < 0.032
    assert result["combatants"][0]["falls"] == result["wins"]["foes"]
    assert sum(result["rounds"]["histogram"].values()) == 1000


@pytest.mark.parametrize("example", ["the-ford", "boarding-the-kestrel", "the-red-sand"])
def test_one_seed_gives_one_result_whatever_the_jobs(example):
    path = FORD.with_stem(example)
    printed = tracker("simulate", path, "--fights", 12, "--seed", 5, "--jobs", 3, "--json")
    assert json.loads(printed.stdout) == api.simulate(path, fights=12, seed=5, jobs=1)


def test_it_plays_from_the_present_and_changes_no_file(save):
    path = save(*DUEL, "start", "set A attack=20", "hp B =1")
    before = {
        file: file.read_bytes()
        for file in path.parent.iterdir()
        if file.is_file() and file.suffix != ".lock"
    }
    assert api.simulate(path, 20, jobs=1)["wins"] == {"party": 1, "foes": 0}
    assert all(file.read_bytes() == data for file, data in before.items())


def test_vary_gives_a_row_for_each_number():
    rows = api.simulate(FORD, 40, seed=1, jobs=1, vary="Brigand=0..6")["rows"]
    assert (
        [len(row["combatants"]) - 3 for row in rows]
        == [row["copies"] for row in rows]
        == list(range(7))
    )
    assert rows[1]["wins"]["party"] > rows[6]["wins"]["party"] + 0.5
    assert (
        "Brigand  party" in tracker("simulate", FORD, "--fights", 2, "--vary", "brig=1..2").stdout
    )


def test_a_fight_that_cannot_end_is_unfinished_and_its_causes_are_named(save):
    result = api.simulate(save("add Ghost pc", "add Imp 5 damage=1"), 3, jobs=1)
    assert (result["unfinished"], result["rounds"]["median"]) == (1, None)
    assert result["warnings"] == [
        "No HP, so cannot fall: Ghost.",
        "No attack that does damage: Ghost.",
    ]


def test_the_last_of_a_side_is_found_though_hidden(save):
    path = save(
        "add K pc hp=30 held=blaster at=0,0", "add G hidden at=20,0", rules="battlestations"
    )
    assert api.simulate(path, 5, jobs=1)["wins"]["party"] == 1


@pytest.mark.parametrize(
    ("words", "status", "reason"),
    [
        (["--fights", "0"], 2, "1 or more"),
        (["--jobs", "999"], 1, "from 1 to 64"),
        (["--vary", "Brigand"], 1, "NAME=LOW..HIGH"),
        (["--vary", "Brigand=5..2"], 1, "lower number first"),
        (["--vary", "Dragon=1..2"], 1, "Nobody is called"),
    ],
)
def test_bad_arguments_get_a_sentence(words, status, reason):
    done = tracker("simulate", FORD, *words)
    assert (done.returncode, reason in done.stderr) == (status, True)


def test_one_side_alone_is_refused(save):
    with pytest.raises(api.TrackerError, match="two sides"):
        api.simulate(save("add Imp 5"))


def test_a_script_with_no_main_guard_can_use_workers(tmp_path):
    code = f"import tracker; print(tracker.simulate({str(FORD)!r}, 4, jobs=2)['fights'])"
    # Only a script in a file can be imported again by a worker.
    script = tmp_path / "caller.py"
    script.write_text(code, "utf-8")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True).stdout == "4\n"


def children_of(process):
    lists = Path(f"/proc/{process}/task").glob("*/children")
    return [int(child) for children in lists for child in children.read_text().split()]


def is_running(process):
    try:
        return "zombie" not in Path(f"/proc/{process}/status").read_text()
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def has_written(process):
    return "wchar: 0\n" not in Path(f"/proc/{process}/io").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_stopping_it_leaves_no_process_and_ctrl_c_prints_what_there_is(how):
    words = [TRACKER, "simulate", FORD, "--fights", "9000000", "--jobs", "2", "--json"]
    # A suite that is run in the background ignores SIGINT, and so would its children.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=heeding
    ) as process:
        workers = wait_until(lambda: len(found := children_of(process.pid)) == 2 and found)
        wait_until(lambda: all(map(has_written, workers)))
        process.send_signal(getattr(signal, how))
        out, errors = process.communicate(timeout=60)
    wait_until(lambda: not any(map(is_running, workers)))
    if how == "SIGINT":
        assert (process.returncode, errors, json.loads(out)["fights"] < 9_000_000) == (
            130,
            b"",
            True,
        )


def test_forecast_in_a_script_prints_the_figures(new_table):
    assert "Who wins, in 200 fights" in said(new_table(*DUEL), "forecast")


def test_on_the_screen_it_sharpens_in_the_background_and_says_what_it_assumes(new_table):
    screen = Screen(new_table(*DUEL)).press("F").shows("assumes the tracker's quick tactics")
    wait_until(lambda: "Who wins" in screen.text)
    screen.shows(r"party .* ± \d").press("⎋n").shows("Round 1")


def forecast_of(new_table, *lines, rules="d20"):
    heroes = "add Kara 30 pc attack=5 damage=1d8+3"
    return new_table(heroes, *lines, rules=rules).submit("forecast")


def test_each_ability_that_is_not_played_is_named(new_table):
    done = forecast_of(
        new_table,
        'add Hag 9 x2 damage=1d6 text="Evil Eye: Whoever she looks at withers."',
        'add Imp 3 damage=1 text="Senses: darkvision 60 ft."',
        "add Lair marker=on",
        "status Kara lucky",
    )
    assert sorted(done.report["forecast"]["ignored"]) == [
        "Hag: Evil Eye is not played.",
        "Kara: the status lucky is not played.",
        "Lair: whatever you do on its turn is not played.",
    ]
    assert "  Hag: Evil Eye" in [line.text for line in done.log]


def test_the_damage_is_put_down_to_each_weapon_and_status(new_table):
    ogre = "add Ogre 30", "weapon Ogre club +9 1d4", "weapon Ogre boot +9 1d4"
    lines = *ogre, "set Ogre multiattack=club,boot", "status Ogre burning damage=1"
    result = forecast_of(new_table, *lines).report["forecast"]
    means = {(each["name"], each["side"]) for each in result["means"]}
    assert {("club", "foes"), ("boot", "foes"), ("burning", None)} <= means
    assert sum(each["damage"] for each in result["means"]) == sum(result["damage"].values())


def test_a_margin_stops_the_forecast_whatever_the_jobs():
    ford = saves.example("freeform")
    alone, shared = (api.simulate(ford, seed=1, jobs=jobs, margin=8) for jobs in (1, 2))
    assert alone == shared
    assert 0.07 < alone["margin"] <= 0.08
    assert api.simulate(ford, 60, seed=1, jobs=1, margin=1)["fights"] == 60


@pytest.mark.parametrize("margin", [0, 51, float("nan")])
def test_a_margin_out_of_range_is_refused(margin):
    with pytest.raises(api.TrackerError, match="margin is from"):
        api.simulate(saves.example("freeform"), margin=margin)


def test_a_worker_in_the_middle_of_a_long_fight_ends_with_its_parents_pipe(new_table):
    crowd = "add A 9999 x150 pc attack=9 damage=1", "add B 9999 x150 attack=9 damage=1"
    with Workers(1) as workers:
        [process] = workers._processes
        pickle.dump(Share(Opening(new_table(*crowd).state), 1, range(1)), process.stdin)
        process.stdin.close()
        assert process.wait(timeout=20) == 0
        assert process.stdout.read() == b""
