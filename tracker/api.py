"""The Python API, which takes table commands and returns the same JSON as the command line."""

from __future__ import annotations

import os
from contextlib import closing
from pathlib import Path
from typing import Any, Self

from tracker.engine.state.questions import Question
from tracker.model.errors import FileFault
from tracker.table import saves
from tracker.table.loading import read_save
from tracker.table.table import Table
from tracker.table.views.snapshot import reply, snapshot

StrPath = str | os.PathLike[str]


class OpenFight:
    """A save, locked for writing until `close` or the end of a `with` block."""

    def __init__(self, path: StrPath) -> None:
        self._table = Table.open(Path(path))

    def run(self, line: str) -> dict[str, Any]:
        """Run one table command and return its reply. Raise TrackerError if saving fails."""
        table = self._table
        outcome = table.submit(line)
        assert not isinstance(outcome, Question)  # Only the screen is asked questions.
        if table.unsaved:
            raise FileFault(f"Not saved to {table.file.path}: {table.unsaved}")
        return reply(outcome, table.fight(), table.take_notices())

    def state(self) -> dict[str, Any]:
        return snapshot(self._table.fight())

    def close(self) -> None:
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def new_fight(path: StrPath, rules: str = "freeform", seed: int | None = None) -> None:
    """Write an empty save. An existing file is never overwritten."""
    saves.write_new(Path(path), rules, seed)


def read_fight(path: StrPath, *, players: bool = False) -> dict[str, Any]:
    """Return the state of a save, or what the players may see of it, without locking it."""
    fight, history = read_save(Path(path))
    if not players:
        return snapshot(fight)
    from tracker.table.views.player_json import players_json

    return players_json(fight, history)


def simulate(
    path: StrPath,
    fights: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    vary: str | None = None,
    margin: float | None = None,
) -> dict[str, Any]:
    """Return what `tracker simulate --json` prints for a save or a prepared encounter."""
    from tracker.table.forecast_file import Simulation

    simulation = Simulation(Path(path), fights, seed, jobs, vary, margin)
    with closing(simulation.run()) as progress:
        for _ in progress:
            pass
    return simulation.result()
