"""Morale by side."""

from __future__ import annotations

from tracker.engine.mechanics import morale
from tracker.engine.state.common import MOST_MORALE
from tracker.engine.state.fight import Fight
from tracker.model.state import PARTY
from tracker.ui.toolkit.lines import Line, Span, width_of


def morale_gauges(fight: Fight, *, worded: bool = True) -> list[Line]:
    """One for each side that has anybody on it, or that the GM has given values."""
    manned = {one.side for one in fight.state.combatants.values()}
    gauges = []
    for side in morale.side_names(fight):
        if side in manned or fight.state.sides[side].values:
            level, pressure = (
                morale.side_value(fight, side, key) for key in (morale.MORALE, morale.PRESSURE)
            )
            ink = "good" if level >= 3 else "warn" if level == 2 else "bad"
            gauges.append(
                [
                    Span(f"{side} ", "friend" if side == PARTY else "foe"),
                    Span("▰" * level, ink),
                    Span("▱" * (MOST_MORALE - level), "dim"),
                    Span(f" {morale.WORDS[level]}" if worded or not level else "", ink),
                    Span(f" {pressure:+}" if pressure else "", "warn"),
                ]
            )
    return gauges


def packed(gauges: list[Line], width: int) -> list[Line]:
    """Side by side, on as few lines as will hold them."""
    lines: list[Line] = []
    for gauge in gauges:
        if lines and width_of([*lines[-1], *gauge]) + 3 <= width:
            lines[-1] += [Span("   "), *gauge]
        else:
            lines.append(list(gauge))
    return lines
