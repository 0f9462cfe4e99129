"""Clocks and counters, drawn as pips."""

from __future__ import annotations

from tracker.engine.state.fight import Fight

_MOST_PIPS = 8


def pips(left: int, size: int) -> str:
    """Return a count as pips, or as figures if there would be too many to take in at a glance."""
    if 0 <= left <= size <= _MOST_PIPS and size:
        return "●" * left + "○" * (size - left)
    return f"{left}/{size}"


def clock_faces(fight: Fight) -> list[str]:
    return [
        f"{name} {pips(clock.left, clock.size)}" + (" (hidden)" if clock.hidden else "")
        for name, clock in sorted(fight.state.clocks.items())
    ]
