"""This script measures how well and how quickly the tracker plays.

It needs Linux, and a clone that has release 1.0:

python -m scripts.tactics_benchmark [play|speed]
"""

from __future__ import annotations

import compileall
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import NamedTuple

from scripts import benchmark, matches
from scripts.matches import MATCHES
from scripts.terminal import TRACKER, Terminal
from tracker.table.views.forecast import margin
from tracker.tactics.policy import choose_next

RELEASE = "c5af90a"
ROUNDS = 3  # The quickest round counts, because a shared machine only ever slows a run.
ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "saves" / "examples"
MATCH_FIGHTS = {"battlestations": 600, "gladiator": 300, "momentum": 200}
RIVALS = {"momentum": "decisive-strike"}  # The usual attack does no damage there.


def play_match(name: str) -> str:
    match = MATCHES[name]
    fights, verb = MATCH_FIGHTS[match.rules], RIVALS.get(match.rules)
    won, _ = matches.play(match, fights, matches.repeating(verb) if verb else choose_next)
    return f"| {name} | {won:.0%} ± {100 * margin(won, fights):.0f} |"


def measure_play() -> None:
    print("| Mirror match, each side having | `best` wins (target 65%) |\n|---|---|")
    with ProcessPoolExecutor() as pool:
        print(*pool.map(play_match, MATCHES), sep="\n")
        systems = ("gladiator", "momentum")
        for rules, counts in zip(
            systems, pool.map(matches.actions_chosen, systems, (150, 40)), strict=True
        ):
            print(
                f"\nChosen in {rules}:",
                ", ".join(f"{verb} {count}" for verb, count in counts.most_common()),
            )


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mebibytes: float  # The system reports only the largest process.


def simulated(example: str, fights: int, jobs: int) -> Run:
    """Run `tracker simulate`, and return its time and memory, including its launch."""
    words = [
        TRACKER,
        "simulate",
        str(EXAMPLES / f"{example}.toml"),
        f"--fights={fights}",
        f"--jobs={jobs}",
        "--seed=1",
    ]
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs Linux")
    began = time.perf_counter()
    _, status, used = os.wait4(subprocess.Popen(words, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return Run(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024)


def released_rate(folder: Path, rules: str) -> float:
    words = [sys.executable, str(ROOT / "scripts" / "release_loop.py"), rules]
    return float(
        subprocess.check_output(words, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)})
    )


def measure_fights(folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", str(folder)], input=archive, check=True)
    print("| 1,000 fights | A CPU-second | 1.0's loop | Ratio | On two cores | Against one core |")
    print("|---|---|---|---|---|---|")
    for example, rules, target in (
        ("the-ford", "freeform", 1),
        ("boarding-the-kestrel", "battlestations", 0.5),
    ):
        rounds = [
            (released_rate(folder, rules), simulated(example, 1000, 1), simulated(example, 1000, 2))
            for _ in range(ROUNDS)
        ]
        rates, one_job_runs, two_job_runs = zip(*rounds, strict=True)
        released, one_job, two_jobs = max(rates), min(one_job_runs), min(two_job_runs)
        rate = 1000 / one_job.cpu_seconds
        figures = [
            f"{rate:.0f}",
            f"{released:.0f}",
            f"{rate / released:.2f}x (target {target}x)",
            f"{two_jobs.seconds:.1f} s",
            f"{one_job.seconds / two_jobs.seconds:.2f}x (target 1.7x)",
        ]
        print("|", " | ".join([example, *figures]), "|")
    few, many = (simulated("the-ford", fights, 2).peak_mebibytes for fights in (1_000, 10_000))
    print(f"\nPeak memory: {few:.0f} MiB over 1,000 fights, and {many:.0f} MiB over 10,000.")


def measure_screen(folder: Path) -> None:
    """Print how long the screen takes to show a foe's plan and a forecast's first figure."""
    save = folder / "usual.toml"
    benchmark.build(save, 12, 200, tactics="best")
    with Terminal(TRACKER, "open", str(save), size=(120, 36)) as terminal:
        terminal.wait_for("quit")
        plans: list[float] = []
        while len(plans) < 18:
            sent = terminal.send("n")
            _, last = terminal.burst(5, 0.3)
            if " g  " in terminal.text:
                plans.append(1000 * (last - sent))
    # The usual fight's 900 HP would make each forecast fight a hundred times too long.
    with Terminal(TRACKER, "demo", "battlestations", size=(120, 36)) as terminal:
        terminal.wait_for("quit")
        sent = terminal.send("F")
        terminal.wait_for("Who wins")
        first_figure = time.perf_counter() - sent
    print(f"\nFrom the key to the plan: {median(plans):.0f} ms, and {max(plans):.0f} ms at worst.")
    print(f"From the key to a forecast's first figure: {first_figure:.1f} s.")


def main() -> None:
    parts = sys.argv[1:] or ["play", "speed"]
    compileall.compile_dir(ROOT / "tracker", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"TRACKER_DATA": name, "TRACKER_CONFIG": name, "TRACKER_SAVES": name}
        if "play" in parts:
            measure_play()
        if "speed" in parts:
            measure_fights(Path(name))
            measure_screen(Path(name))


if __name__ == "__main__":
    main()
