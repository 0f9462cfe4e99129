"""Forecasts: many fights played from one opening, shared out among worker processes."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tracker import dice
from tracker.engine.rulebook import Rulebook
from tracker.engine.state.fight import Fight
from tracker.model.errors import Refused
from tracker.model.speedups import altered
from tracker.model.state import Encounter
from tracker.rules import rulebook
from tracker.tactics.copies import with_copies
from tracker.tactics.playout import Tally, play_out, seed_of
from tracker.tactics.workers import Workers

USUAL_FIGHTS, MOST_FIGHTS, MOST_JOBS = 1_000, 10_000_000, 64
_BATCH_SECONDS = 0.1


class Opening(NamedTuple):
    """The state that each fight of a forecast begins from."""

    state: Encounter
    # A setup that rolls anything but hit points must be made again from each fight's seed.
    prepared: Callable[[int], Fight] | None = None
    # `--vary` needs the same opening with a different count of the named combatant.
    copies: tuple[str, int] | None = None
    hit_dice: tuple[tuple[str, str], ...] = ()  # the id and dice of each whose HP is rolled anew

    def begin(self, seed: int, rules: Rulebook) -> Encounter:
        state = self.prepared(seed).state if self.prepared else self._with_new_dice(seed)
        return with_copies(Fight(state, rules), *self.copies) if self.copies else state

    def _with_new_dice(self, seed: int) -> Encounter:
        combatants = dict(self.state.combatants)
        for key, notation in self.hit_dice:
            hp = max(1, dice.roll(dice.parse(notation), f"{seed}/hp/{key}").total)
            combatants[key] = altered(combatants[key], hp=hp, max_hp=hp)
        return altered(self.state, seed=seed, combatants=combatants)


class Share(NamedTuple):
    """The part of a forecast's fights that one worker plays."""

    opening: Opening
    seed: int
    numbers: range

    def play(self) -> Iterator[Tally]:
        """Play the fights, and yield a tally for each small batch."""
        rules = rulebook(self.opening.state.rules, self.opening.state.custom)
        tally, due = Tally(), time.monotonic()
        for number in self.numbers:
            play_out(self.opening.begin(seed_of(self.seed, number), rules), rules, tally)
            if time.monotonic() >= due:
                yield tally
                tally, due = Tally(), time.monotonic() + _BATCH_SECONDS
        yield tally


def usual_jobs() -> int:
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        # A container may allow fewer cores than the machine has.
        cores = len(os.sched_getaffinity(0))
    return min(cores, MOST_JOBS)


class Forecast:
    """A forecast in progress. Its `tally` holds the figures so far, and grows during `run`."""

    def __init__(self, opening: Opening, fights: int = USUAL_FIGHTS, seed: int = 0) -> None:
        if not 1 <= fights <= MOST_FIGHTS:
            raise Refused(f"The number of fights is from 1 to {MOST_FIGHTS:,}, not {fights}")
        rules = rulebook(opening.state.rules, opening.state.custom)
        self.opening, self.fights, self.seed = opening, fights, seed
        self.start = Fight(opening._replace(prepared=None).begin(seed, rules), rules)
        sides = {person.side for person in opening.state.combatants.values() if person.takes_part}
        if len(sides) < 2 and not sides & {goal.side for goal in opening.state.goals.values()}:
            raise Refused("A forecast needs someone on each of two sides, or on a side with a goal")
        self.tally = Tally()

    def shares(self, jobs: int) -> list[Share]:
        jobs = min(jobs, self.fights)
        return [
            Share(self.opening, self.seed, range(job, self.fights, jobs)) for job in range(jobs)
        ]

    def run(self, workers: Workers | None = None) -> Iterator[None]:
        """Play the fights, in this process if there are no workers, and yield after each batch."""
        batches = workers.play(self.shares(workers.count)) if workers else self.shares(1)[0].play()
        for batch in batches:
            # A new tally keeps another thread from seeing half a batch added.
            total = Tally()
            total.add(self.tally)
            total.add(batch)
            self.tally = total
            yield
