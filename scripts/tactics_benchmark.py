"""This script measures how well and how quickly the tracker plays.

It needs Linux, and a clone that has release 1.1:

python -m scripts.tactics_benchmark [rivals|simple|lines|forecasts|crowds|screen]…
"""

from __future__ import annotations

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from pathlib import Path
from statistics import geometric_mean, median

from attrs import evolve

from scripts import benchmark, matches
from scripts.matches import ARENAS, CAREFUL, MATCHES, OURS, SIMPLE, Match, Player
from scripts.rivals import RIVALS
from scripts.terminal import TRACKER, Terminal
from tracker.engine.mechanics.fog import update_fog
from tracker.engine.state.fight import Fight
from tracker.rules import rulebook
from tracker.storage.history import History
from tracker.table.views.player_json import players_json
from tracker.tactics.auto_command import play_npcs
from tracker.tactics.forecast import margin

RELEASE = "2024fde"
ROUNDS = 3  # The quickest round counts, because a shared machine only ever slows a run.
ROOT = Path(__file__).resolve().parents[1]
MATCH_FIGHTS, FORECAST_FIGHTS = 400, 1_000


def _share_won(match: Match, ours: Player, theirs: Player) -> float:
    return matches.play(match, MATCH_FIGHTS, ours, theirs).wins[OURS] / MATCH_FIGHTS


def _play_match(name: str, match: Match, rival: Player) -> str:
    won = _share_won(match, CAREFUL, rival)
    return f"| {name} | {won:.0%} ± {100 * margin(won, MATCH_FIGHTS):.0f} |"


def _play_matches(heading: str, bouts: list[tuple[str, Match, Player]]) -> None:
    print(f"\n| {heading} | The tracker wins |\n|---|---|")
    with ProcessPoolExecutor() as pool:
        for row in pool.map(_play_match, *zip(*bouts, strict=True)):
            print(row, flush=True)


def measure_rivals(folder: Path) -> None:
    bouts: list[tuple[str, Match, Player]] = [
        (f"{rules}, {arena}: {name}", match, Player.of(script))
        for rules, arenas in ARENAS.items()
        for arena, match in arenas.items()
        for name, script in RIVALS[rules].items()
    ]
    _play_matches("Against a script (target 55%)", bouts)


def measure_simple(folder: Path) -> None:
    _play_matches("Against walking up and attacking", [(*pair, SIMPLE) for pair in MATCHES.items()])


def measure_lines(folder: Path) -> None:
    """Play the scripts against each other, to show whether the rulings make one always best."""
    for rules in ("gladiator", "momentum"):
        match, names = ARENAS[rules]["1"], list(RIVALS[rules])
        players = {name: Player.of(script) for name, script in RIVALS[rules].items()}
        won = {}
        for first, second in combinations(names, 2):
            won[first, second] = _share_won(match, players[first], players[second])
            won[second, first] = 1 - won[first, second]
        print("\n| Wins against |", " | ".join(map(str, range(1, len(names) + 1))), "|")
        print("|---" * (len(names) + 1) + "|")
        for number, first in enumerate(names, 1):
            cells = (f"{won[first, second]:.0%}" if first != second else "" for second in names)
            print(f"| {number}. {first} |", " | ".join(cells), "|", flush=True)


def _forecast_seconds(source: Path, example: Path) -> float:
    """Return the CPU time of `tracker simulate` in this source tree, with its launch."""
    if sys.platform == "win32":
        raise SystemExit("This benchmark needs Linux")
    launch = [sys.executable, "-P", "-c", "from tracker.cli import main; raise SystemExit(main())"]
    words = [
        *launch,
        "simulate",
        str(example),
        f"--fights={FORECAST_FIGHTS}",
        "--jobs=1",
        "--seed=1",
    ]
    environment = os.environ | {"PYTHONPATH": str(source)}
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, env=environment)
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return used.ru_utime + used.ru_stime


def measure_forecasts(folder: Path) -> None:
    """Run the two releases side by side, so that whatever slows the machine slows both."""
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", str(folder)], input=archive, check=True)
    compileall.compile_dir(folder / "tracker", quiet=1)
    print(f"\n| {FORECAST_FIGHTS:,} fights | 1.1 | Now | Ratio |\n|---|---|---|---|")
    ratios = []
    with ProcessPoolExecutor(2) as pool:
        for example in sorted((folder / "saves" / "examples").glob("*.toml")):
            released, now = pool.map(_forecast_seconds, (folder, ROOT), [example] * 2)
            ratios.append(now / released)
            print(
                f"| {example.stem} | {released:.1f} s | {now:.1f} s | {ratios[-1]:.2f} |",
                flush=True,
            )
    print(f"\nGeometric mean: {geometric_mean(ratios):.2f} (target 0.5)")


def _crowd(each_side: int) -> Fight:
    """Return a fight under fog, among pillars, in which the foes are up."""
    rows = range(-1, each_side + 1)
    lines = ["wall " + " ".join(f"{x},{y}" for y in rows for x in (4, 8) if y % 3 == x % 3)]
    for number in range(each_side):
        gear = "hp=60 combat=2 held=blaster"
        lines.append(f"add Hero{number} pc at={number % 2},{number} {gear}")
        lines.append(f"add Foe{number} at={12 + number % 2},{number} {gear}")
    state = matches.built("battlestations", [*lines, "scene fog=on", "start", "next side"])
    return Fight(state, rulebook("battlestations"))


def _quickest(work: Callable[[Fight], object], fight: Fight, repeats: int) -> float:
    """Return the CPU time of the work. Each round has a new seed, so that no plan is reused."""
    times = []
    for seed in range(ROUNDS):
        began = time.process_time()
        for _ in range(repeats):
            work(Fight(evolve(fight.state, seed=seed, name=str(seed)), fight.rules))
        times.append((time.process_time() - began) / repeats)
    return min(times)


def measure_crowds(folder: Path) -> None:
    few, many = _crowd(6), _crowd(60)
    measures: dict[str, tuple[Callable[[Fight], object], int, int]] = {
        "A round of the foes' turns": (lambda fight: play_npcs(fight, lambda: None), 1, 15),
        "Fog": (update_fog, 20, 12),
        "The players' JSON": (lambda fight: players_json(fight, History()), 20, 12),
    }
    print("\n| | 12 combatants | 120 | Ratio |\n|---|---|---|---|")
    for name, (work, repeats, target) in measures.items():
        small, large = (1000 * _quickest(work, fight, repeats) for fight in (few, many))
        print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.1f}x, of {target}x |")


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


PARTS = {
    "rivals": measure_rivals,
    "simple": measure_simple,
    "lines": measure_lines,
    "forecasts": measure_forecasts,
    "crowds": measure_crowds,
    "screen": measure_screen,
}


def main() -> None:
    compileall.compile_dir(ROOT / "tracker", quiet=1)
    with tempfile.TemporaryDirectory() as name:
        os.environ |= {"TRACKER_DATA": name, "TRACKER_CONFIG": name, "TRACKER_SAVES": name}
        for part in sys.argv[1:] or PARTS:
            PARTS[part](Path(name))


if __name__ == "__main__":
    main()
