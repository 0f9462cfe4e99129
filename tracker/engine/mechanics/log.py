"""Saying once, for a group, what the log would say of each."""

from __future__ import annotations

import re
from itertools import groupby

from tracker.engine.state.fight import Fight
from tracker.model.speedups import altered
from tracker.model.state import LogLine
from tracker.model.text import listing

_GROUPED = ("status", "ended", "join", "down", "sighted")
_SMALLEST_GROUP = 3


def once_for_a_group(fight: Fight) -> tuple[LogLine, ...]:
    """Each keeps their line, for the recap and the players' view; only the first has any text."""
    people = fight.state.departed | fight.state.combatants

    def name(line: LogLine) -> str:
        return people[line.target].name if line.target in people else ""

    def said(line: LogLine) -> str | None:
        """Of anyone, with their own name left out."""
        if line.kind in _GROUPED and name(line) and line.text.startswith(name(line)):
            return line.text.removeprefix(name(line)).replace(f"{name(line)}'s", "their")
        return None

    lines: list[LogLine] = []
    for text, run in groupby(fight.log_lines, said):
        group = list(run)
        if text and len(group) >= _SMALLEST_GROUP:
            plural = re.sub(
                r"^ (is|joins|comes) ",
                lambda found: {"is": " are ", "joins": " join ", "comes": " come "}[found[1]],
                text,
            )
            together = listing(map(name, group), "and", most=len(group)) + plural
            group = [altered(line, text="" if at else together) for at, line in enumerate(group)]
        lines += group
    return tuple(lines)
