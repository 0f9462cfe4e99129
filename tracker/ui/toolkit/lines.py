"""Styled lines of text, measured in terminal cells. No text here is ever read as markup."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

Target = tuple[str, object]  # what a click there means


class Span(NamedTuple):
    text: str
    style: str = ""  # a theme colour, and perhaps bold, reverse or on:COLOUR
    target: Target | None = None


Line = list[Span]


@lru_cache(maxsize=4096)
def cells(text: str) -> int:
    return cell_len(text)


def width_of(line: Iterable[Span]) -> int:
    return sum(cells(span.text) for span in line)


def pad(text: str, width: int, *, right: bool = False) -> str:
    """Exactly that wide; what does not fit ends in an ellipsis."""
    spare = width - cells(text)
    if spare < 0:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    return " " * spare + text if right else text + " " * spare


def fit(line: Iterable[Span], width: int, fill: Span = Span(" ")) -> Line:  # noqa: B008
    fitted: Line = []
    for span in line:
        size = cells(span.text)
        if size > width:
            return _cut_short(fitted, span, width)
        fitted.append(span)
        width -= size
    return [*fitted, Span(fill.text * width, fill.style)] if width > 0 else fitted


def _cut_short(fitted: Line, span: Span, room: int) -> Line:
    if room <= 0 and fitted and span.text.strip():
        last = fitted.pop()
        span, room = last._replace(text=last.text + span.text), cells(last.text)
    return [*fitted, span._replace(text=pad(span.text, room))]


def restyled(line: Line, style: str, target: Target | None = None) -> Line:
    return [Span(one.text, f"{one.style} {style}", one.target or target) for one in line]


def wrap(text: str, width: int, indent: int = 0) -> list[str]:
    """Breaks text into lines of that width. Lines after the first are indented."""
    if cells(text) <= width:
        return [text]
    indent = min(indent, width // 2)
    lines, hanging = [""], " " * indent
    for word in text.split(" "):
        for piece in (
            chop_cells(word, max(2, width - indent)) if cells(word) > width - indent else [word]
        ):
            if not lines[-1].strip():
                lines[-1] += piece or " "
            elif cell_len(lines[-1]) + 1 + cells(piece) <= width:
                lines[-1] += f" {piece}"
            else:
                lines.append(hanging + piece)
    return lines


def paragraph(text: str, width: int, style: str = "", indent: int = 0) -> list[Line]:
    return [[Span(part, style)] for part in wrap(text, width, indent)]


def labelled(rows: Iterable[tuple[str, str]], width: int, style: str = "dim") -> list[Line]:
    """A column of labels, with each one's text wrapped beside it."""
    rows = list(rows)
    left = min(width // 2, 1 + max((cells(label) for label, _ in rows), default=0))
    return [
        [Span(pad(label if index == 0 else "", left - 1) + " ", style), Span(part)]
        for label, text in rows
        for index, part in enumerate(wrap(text, width - left))
    ]


def window(count: int, room: int, *keep: int) -> range:
    """The rows to show, so that the first of `keep` is among them and the rest if they can be."""
    room = max(1, room)
    low = high = keep[0] if keep else 0
    for row in keep:
        if max(high, row) - min(low, row) < room:
            low, high = min(low, row), max(high, row)
    start = max(0, min((low + high + 1 - room) // 2, low, count - room))
    start = max(start, high + 1 - room)
    return range(start, min(count, start + room))
