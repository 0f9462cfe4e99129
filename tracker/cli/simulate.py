"""This module runs `tracker simulate` and prints its figures."""

from __future__ import annotations

import json
import sys
from argparse import Namespace
from collections import deque
from contextlib import closing

from tracker.cli.plaintext import aligned
from tracker.engine.state.kinds import shown
from tracker.model.state import PARTY
from tracker.model.text import clean
from tracker.storage import catalogue
from tracker.storage.paths import saves_folder
from tracker.table.forecast_file import Simulation
from tracker.table.views.forecast import ASSUMPTION, as_text, caveats
from tracker.table.views.snapshot import Json
from tracker.tactics.workers import collect_garbage_seldom

INTERRUPTED = 130


def simulate(options: Namespace) -> int:
    """Run a forecast and print it. After Ctrl+C, print the figures so far."""
    path = catalogue.latest(catalogue.locate(options.file, saves_folder(options.saves)))
    simulation = Simulation(
        path, options.fights, options.seed, options.jobs, options.vary, options.margin
    )
    collect_garbage_seldom()
    status = 0
    try:
        _run_with_a_progress_bar(simulation)
    except KeyboardInterrupt:
        status = INTERRUPTED
    result = simulation.result()
    collect_garbage_seldom()  # Otherwise the exit spends a second looking through the caches.
    if options.json:
        print(json.dumps(result, ensure_ascii=False))
    else:
        print(*map(clean, _lines(simulation, result, stopped=bool(status))), sep="\n")
    return status


def _run_with_a_progress_bar(simulation: Simulation) -> None:
    with closing(simulation.run()) as progress:
        if not sys.stderr.isatty():
            deque(progress, maxlen=0)
            return
        from rich.console import Console
        from rich.progress import Progress

        with Progress(console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Playing", total=None)
            for played in progress:
                total = sum(forecast.fights_needed for forecast in simulation.forecasts)
                bar.update(task, completed=played, total=total)


def _lines(simulation: Simulation, result: Json, *, stopped: bool) -> list[str]:
    start = simulation.as_it_is.start
    lines = [
        f"{start.state.name} · {start.rules.title} · seed {result['seed']}"
        + (" · stopped early" if stopped else "")
    ]
    if "rows" not in result:
        return lines + (
            as_text(start, result) if result["fights"] else ["No fight had been played yet."]
        )
    sides = list(result["wins"])
    table = [
        [result["varied"], *sides, "margin", "unfinished", "rounds", "party who fall", "fights"]
    ]
    for row in result["rows"]:
        falls = sum(fighter["falls"] for fighter in row["combatants"] if fighter["side"] == PARTY)
        wins = [f"{row['wins'].get(side, 0):.0%}" for side in sides]
        figures = [
            f"± {100 * row['margin']:.0f}",
            f"{row['unfinished']:.0%}",
            shown(row["rounds"]["median"]),
            f"{falls:.1f}",
        ]
        if row["fights"]:
            table.append([str(row["copies"]), *wins, *figures, f"{row['fights']:,}"])
    return [*lines, *aligned(table), *caveats(start), ASSUMPTION]
