"""Forecasts: many fights played from one opening, shared out among worker processes."""

from __future__ import annotations

import math
import os
import sys
import time
from bisect import bisect_left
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
LEAST_MARGIN = 0.1  # percent
_FIRST_LOOK = 50  # fights, before the margin is first tested
_Z = 1.96  # standard errors in a 95% interval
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


def margin(share: float, fights: int) -> float:
    """Return half the width of Wilson's interval, which is above 0 even if one side always wins."""
    if not fights:
        return 1
    return (
        _Z
        * math.sqrt(share * (1 - share) / fights + (_Z / (2 * fights)) ** 2)
        / (1 + _Z**2 / fights)
    )


def usual_jobs() -> int:
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        # A container may allow fewer cores than the machine has.
        cores = len(os.sched_getaffinity(0))
    return min(cores, MOST_JOBS)


class Forecast:
    """A forecast in progress. Its `tally` holds the figures so far, and grows during `run`."""

    def __init__(
        self,
        opening: Opening,
        fights: int = USUAL_FIGHTS,
        seed: int = 0,
        margin: float | None = None,
    ) -> None:
        """With a `margin` in percent, stop before `fights` once every chance is that sharp."""
        if margin is not None and not LEAST_MARGIN <= margin <= 50:
            raise Refused(f"The margin is from {LEAST_MARGIN} to 50 percent, not {margin:g}")
        if not 1 <= fights <= MOST_FIGHTS:
            raise Refused(f"The number of fights is from 1 to {MOST_FIGHTS:,}, not {fights}")
        rules = rulebook(opening.state.rules, opening.state.custom)
        self.opening, self.fights, self.seed, self.margin = opening, fights, seed, margin
        self.start = Fight(opening._replace(prepared=None).begin(seed, rules), rules)
        sides = {person.side for person in opening.state.combatants.values() if person.takes_part}
        if len(sides) < 2 and not sides & {goal.side for goal in opening.state.goals.values()}:
            raise Refused("A forecast needs someone on each of two sides, or on a side with a goal")
        self.tally = Tally()

    @property
    def fights_needed(self) -> int:
        """Return how many fights will be played in all, as far as can be told now."""
        tally = self.tally
        if self.margin is None:
            return self.fights
        counts = [*tally.wins.values(), *tally.goals.values()]
        shares = [count / tally.fights for count in counts] if tally.fights else [0.5]
        least_sure, wanted = min(shares, key=lambda it: abs(it - 0.5), default=0), self.margin / 100
        enough = bisect_left(
            range(self.fights), True, key=lambda fights: margin(least_sure, fights) <= wanted
        )
        return min(self.fights, max(enough, tally.fights, _FIRST_LOOK))

    def run(self, workers: Workers | None = None) -> Iterator[None]:
        """Play the fights, in this process if there are no workers, and yield after each batch.

        The margin is tested only when a set number are done, so one seed still gives one result.
        """
        while (played := self.tally.fights) < (needed := self.fights_needed):
            upto = min(needed, max(_FIRST_LOOK, 2 * played)) if self.margin else needed
            yield from self._play(range(played, upto), workers)
            if self.tally.fights < upto:  # The workers have been stopped.
                return

    def _play(self, numbers: range, workers: Workers | None) -> Iterator[None]:
        jobs = min(workers.count if workers else 1, len(numbers))
        shares = [Share(self.opening, self.seed, numbers[job::jobs]) for job in range(jobs)]
        for batch in workers.play(shares) if workers else shares[0].play():
            # A new tally keeps another thread from seeing half a batch added.
            total = Tally()
            total.add(self.tally)
            total.add(batch)
            self.tally = total
            yield
