"""A list to pick from, as the palette and every question draw it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tracker.model.text import fold
from tracker.ui.toolkit.lines import Line, Span, cells, fit, pad, restyled, window, wrap

STEPS = {"down": 1, "up": -1, "ctrl+n": 1, "ctrl+p": -1, "pagedown": 7, "pageup": -7}
EXACT, BEGINS, A_WORD_BEGINS, SCATTERED = range(4)


class Row(NamedTuple):
    value: str
    label: str
    detail: str = ""
    refusal: str = ""
    chance: str = ""
    damage: str = ""


def closeness(typed: str, name: str) -> int | None:
    """How well a name fits what was typed: lower is better, None is not at all."""
    wanted, words = fold(typed).replace("-", ""), name.replace("-", " ").split()
    whole = fold(name).replace("-", "")
    if whole.startswith(wanted):
        return EXACT if whole == wanted else BEGINS
    initials = "".join(fold(word)[:1] for word in words)
    if initials.startswith(wanted) or any(fold(word).startswith(wanted) for word in words):
        return A_WORD_BEGINS
    letters = iter(whole)
    return SCATTERED if all(letter in letters for letter in wanted) else None


def draw_rows(rows: Sequence[Row], chosen: int, width: int, height: int) -> list[Line]:
    """The chosen row wraps onto further lines, so that its sum or its reason is never cut."""
    if not rows or height < 1:
        return []
    near = [rows[index] for index in window(len(rows), height, max(0, chosen))]
    left = min(width * 9 // 20, max(cells(row.label) for row in near))
    odds = 5 if any(row.chance for row in near) else 0
    indent = 2 + left + 1 + odds + 1
    current = rows[chosen] if chosen >= 0 else None
    overflow = wrap(_said(current), width - indent)[: min(3, height)] if current else [""]
    lines = []
    for index in window(len(rows), height - len(overflow) + 1, max(0, chosen)):
        row, here = rows[index], index == chosen
        ink = "dim" if row.refusal or not here else ""
        first = [
            Span("▸ " if here else "  ", "accent bold"),
            Span(pad(row.label, left) + " ", "dim" if row.refusal else "bold" if here else ""),
            Span(pad(row.chance, odds, right=True) + " ", "good bold"),
            Span(
                overflow[0] if here else _cut_at_a_pause(_said(row), width - indent),
                "warn" if here and row.refusal else ink,
            ),
        ]
        more = [
            [Span(" " * indent), first[-1]._replace(text=part)] for part in overflow[1:] if here
        ]
        style = "on:selection" if here else ""
        lines += [restyled(fit(line, width), style, ("row", index)) for line in (first, *more)]
    return lines


def _said(row: Row) -> str:
    if row.refusal:
        return f"✗ {row.refusal}"
    return " · ".join(filter(None, [row.damage, row.detail]))


def _cut_at_a_pause(text: str, width: int) -> str:
    """As many of its clauses as fit. The chosen row has the rest."""
    if cells(text) <= width:
        return text
    beginnings = (text[: pause.start()] for pause in re.finditer(r" · |[;:,.] | \(", text))
    fitting = [
        one for one in beginnings if cells(one) <= width and one.count("(") <= one.count(")")
    ]
    return fitting[-1] if fitting and cells(fitting[-1]) >= width // 4 else text
