"""The field: a grid two cells to the square, and beneath it whatever the rulesets list."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from tracker.engine.mechanics import geometry
from tracker.model.state import Square
from tracker.table.views.field import FieldView
from tracker.ui.panes.roster import Markers
from tracker.ui.toolkit.lines import Line, Span, cells, labelled, paragraph, window

_INKS = {
    "friend": "friend bold",
    "foe": "foe bold",
    "down": "dim",
    "danger": "bad bold",
    "floor": "border",
    "sealed": "warn reverse",
}
_AXIS = 3  # cells for the row numbers
_MARGIN = 2  # squares of open floor around a field that no wall bounds


class Cursor(NamedTuple):
    at: Square
    reach: Collection[Square] = ()
    picked: Collection[Square] = ()


def has_grid(view: FieldView) -> bool:
    return bool(view.walls or view.glyphs)


def extent(view: FieldView, cursor: Cursor | None = None) -> tuple[range, range]:
    margin = 0 if view.walls else _MARGIN
    squares = [*view.walls, *view.glyphs] or [Square(_MARGIN, _MARGIN)]
    if cursor:
        squares += [cursor.at] if view.walls else [cursor.at, *cursor.reach]
    xs, ys = zip(*squares, strict=True)
    return range(min(xs) - margin, max(xs) + margin + 1), range(
        min(ys) - margin, max(ys) + margin + 1
    )


def field_lines(
    view: FieldView, markers: Markers, width: int, height: int, cursor: Cursor | None = None
) -> list[Line]:
    rows = _listed(view, width)
    if not has_grid(view) and not cursor:
        return rows + labelled(view.things, width)
    across, down = extent(view, cursor)
    axes = width >= 2 * len(across) + _AXIS and height > len(down)
    where = {glyph.id: square for square, glyph in view.glyphs.items() if glyph.id}
    keep = (
        [cursor.at]
        if cursor
        else [where[one] for one in (markers.active, markers.selected) if one in where]
    )
    xs = [
        across[at] for at in window(len(across), width // 2, *(one.x - across[0] for one in keep))
    ]
    ys = [down[at] for at in window(len(down), height, *(one.y - down[0] for one in keep))]
    grid = [[_square(view, markers, cursor, Square(x, y)) for x in xs] for y in ys]
    if axes:
        top = "".join(f"{x:<4}"[:4] for x in xs[::2]).rstrip()
        grid = [[Span(" " * _AXIS + top, "dim")]] + [
            [Span(f"{y:>2} "[-_AXIS:], "dim"), *line] for y, line in zip(ys, grid, strict=True)
        ]
    return grid + rows + labelled(view.things, width)


def _listed(view: FieldView, width: int) -> list[Line]:
    """Side by side if every row fits so, else each text under its label."""
    if max((cells(label) for label, _ in view.rows), default=0) <= width // 3:
        return labelled(view.rows, width, "bold")
    if (
        max(cells(label) for label, _ in view.rows) + max(cells(text) for _, text in view.rows)
        < width
    ):
        return labelled(view.rows, width, "bold")
    return [
        line
        for label, text in view.rows
        for line in [[Span(label, "bold")], *paragraph(f"  {text}", width, indent=2)]
    ]


def _square(view: FieldView, markers: Markers, cursor: Cursor | None, square: Square) -> Span:
    glyph, lit = view.glyphs.get(square), cursor is not None and square in cursor.reach
    if square in view.path and not (glyph and glyph.id):
        return Span("◎ " if square == view.path[-1] else "∘ ", "accent bold")
    if glyph and (glyph.id or glyph.look != "floor" or not (lit or square in view.walls)):
        text, style = (
            (glyph.text * 2 if glyph.look in ("floor", "terrain") else glyph.text.ljust(2)),
            _INKS.get(glyph.look, "warn"),
        )
        if glyph.id and glyph.id == markers.active:
            style += " reverse"
        elif glyph.id and glyph.id == markers.selected:
            style += " on:selection"
    elif square in view.walls:
        text, style = "██", "wall"
    elif lit:
        text, style = "• ", "good"
    elif geometry.outside(view.hull)(square):
        text, style = "˙ " if hash(square) % 9 == 0 else "  ", "dim"
    else:
        text, style = "· ", "border"
    if cursor is None:
        return Span(text, style, ("who", glyph.id) if glyph and glyph.id else None)
    if square == cursor.at or square in cursor.picked:
        text, style = (
            text if glyph and glyph.id else "[]" if square == cursor.at else "++",
            "accent reverse",
        )
    return Span(text, f"{style} on:reach" if lit else style, ("square", square))
