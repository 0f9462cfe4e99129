"""Clocks and counters, drawn as pips."""

from __future__ import annotations

from tracker.engine.mechanics.clocks import unit_of
from tracker.engine.state.fight import Fight
from tracker.model.state import Clock

_MOST_PIPS = 8


def pips(left: int, size: int) -> str:
    """Return a count as pips, or as figures if there would be too many to take in at a glance."""
    if 0 <= left <= size <= _MOST_PIPS and size:
        return "●" * left + "○" * (size - left)
    return f"{left}/{size}"


def clock_faces(fight: Fight) -> list[str]:
    def face(name: str, clock: Clock) -> str:
        unit = unit_of(fight, clock)
        words = name, pips(clock.left, clock.size), unit and f"{unit}s", clock.hidden and "(hidden)"
        return " ".join(word for word in words if word)

    return [face(name, clock) for name, clock in sorted(fight.state.clocks.items())]
