"""Forecasting the fight in a file, for `tracker simulate` and `tracker.simulate`."""

from __future__ import annotations

import re
from collections.abc import Generator
from contextlib import nullcontext
from pathlib import Path

from tracker.engine.state.fight import Fight
from tracker.model.errors import Refused
from tracker.model.facts import Damage, DiceRoll
from tracker.table import saves
from tracker.table.importing import read_prepared
from tracker.table.loading import read_save
from tracker.table.views.forecast import as_json
from tracker.table.views.snapshot import Json
from tracker.tactics.copies import copies_of, stem_of
from tracker.tactics.forecast import (
    MOST_FIGHTS,
    MOST_JOBS,
    USUAL_FIGHTS,
    Forecast,
    Opening,
    usual_jobs,
)
from tracker.tactics.workers import Workers

_MOST_ROWS = 50
_VARY = re.compile(r"\s*(.+?)\s*=\s*([0-9]{1,4})\s*(?:\.\.\s*([0-9]{1,4}))?\s*")


def opening_of(path: Path) -> Opening:
    """Return the opening of a save or a prepared encounter, without locking or changing it."""
    if not saves.is_prepared(path):
        return Opening(read_save(path)[0].state)
    prepared = read_prepared(path)
    fight = prepared.begin(0)
    rolls = [fact for fact in fight.recorder.facts if isinstance(fact, DiceRoll)]
    hit_dice = tuple(
        (roll.who.id, roll.dice) for roll in rolls if roll.who and _is_their_hp(fight, roll)
    )
    if len(hit_dice) < len(rolls) or any(isinstance(it, Damage) for it in fight.recorder.facts):
        return Opening(fight.state, prepared.begin)
    return Opening(fight.state, hit_dice=hit_dice)


def _is_their_hp(fight: Fight, roll: DiceRoll) -> bool:
    """Say whether the roll is someone's hit points, which nothing has changed since."""
    who = fight.get(roll.who.id if roll.who else None)
    return who is not None and roll.purpose == "HP" and who.hp == who.record.max_hp == roll.total


class Simulation:
    def __init__(
        self,
        path: Path,
        fights: int | None,
        seed: int | None,
        jobs: int | None,
        vary: str | None,
        margin: float | None = None,
    ) -> None:
        if fights is None:
            fights = USUAL_FIGHTS if margin is None else MOST_FIGHTS
        if jobs is not None and not 1 <= jobs <= MOST_JOBS:
            raise Refused(f"The number of jobs is from 1 to {MOST_JOBS}, not {jobs}")
        opening = opening_of(path)
        self.seed = saves.fresh_seed() if seed is None else seed
        self.jobs = min(jobs or usual_jobs(), fights)
        self.as_it_is = Forecast(opening, fights, self.seed, margin)
        self.varied, self.rows = "", dict[int, Forecast]()
        if vary is not None:
            self._vary(vary)

    def _vary(self, vary: str) -> None:
        if not (match := _VARY.fullmatch(vary)):
            raise Refused(
                f'"{vary}" will not do for vary: write NAME=LOW..HIGH, such as Goblin=2..6'
            )
        base, low, high = self.as_it_is, int(match[2]), int(match[3] or match[2])
        if not 0 <= high - low < _MOST_ROWS:
            raise Refused(f"To vary, give the lower number first, and at most {_MOST_ROWS} numbers")
        present = copies_of(base.start, match[1].strip('"'))
        self.varied = stem_of(present[0].name)
        for copies in range(low, high + 1):
            opening = base.opening._replace(copies=(self.varied, copies))
            self.rows[copies] = (
                base
                if copies == len(present)
                else Forecast(opening, base.fights, self.seed, base.margin)
            )

    @property
    def forecasts(self) -> list[Forecast]:
        return list(dict.fromkeys([*self.rows.values(), self.as_it_is]))

    def run(self) -> Generator[int, None, None]:
        """Play every forecast, and yield the number of fights played after each batch."""
        with Workers(self.jobs) if self.jobs > 1 else nullcontext() as workers:
            for forecast in self.forecasts:
                for _ in forecast.run(workers):
                    yield sum(counted.tally.fights for counted in self.forecasts)

    def result(self) -> Json:
        """Return the figures for the fights played so far."""
        result = as_json(self.as_it_is.start, self.as_it_is.tally) | {"seed": self.seed}
        if self.rows:
            rows = [
                {"copies": copies, **as_json(forecast.start, forecast.tally)}
                for copies, forecast in self.rows.items()
            ]
            result |= {"varied": self.varied, "rows": rows}
        return result
