"""Clocks, which count down as each round or phase ends, and stop at 0."""

from __future__ import annotations

from attrs import evolve

from tracker.engine.state.events import Event, PassEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.reactions import on
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.facts import ClockChange
from tracker.model.state import Clock

LONGEST = 10_000  # rounds or phases


class ClockRanOut(Event):
    name: str


def unit_of(fight: Fight, clock: Clock) -> str:
    """Return what the clock counts. That needs no saying where the rules have only rounds."""
    if not fight.rules.base.has_phases:
        return ""
    return "phase" if clock.in_phases else "round"


def set_clock(fight: Fight, name: str, clock: Clock) -> None:
    """Create the named clock, or replace it."""
    before = fight.state.clocks.get(name)
    if before is None and len(fight.state.clocks) >= limits.CLOCKS:
        raise Refused(f"A fight holds at most {limits.CLOCKS} clocks")
    left = min(LONGEST, max(0, clock.left))
    clock = evolve(clock, left=left, size=max(clock.size, left))
    fight.change(clocks={**fight.state.clocks, name: clock})
    change = ClockChange(None, name, left, unit_of(fight, clock), secret=clock.hidden)
    fight.recorder.add(change, in_plain_sight=True)
    if before and before.left and not left:
        with fight.recorder.witnessed(not clock.hidden):
            fight.events.announce(ClockRanOut(name))


def remove(fight: Fight, name: str) -> None:
    fight.change(clocks={key: clock for key, clock in fight.state.clocks.items() if key != name})
    fight.say(f"The clock {name} is removed")


@on(PassEnded)
def count_down(fight: Fight, event: PassEnded) -> None:
    for name, clock in sorted(fight.state.clocks.items()):
        if clock.left and (clock.in_phases or event.ends_round):
            set_clock(fight, name, evolve(clock, left=clock.left - 1))
