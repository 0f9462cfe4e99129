"""The field: a grid two cells to the square, and beneath it whatever the rulesets list."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby
from typing import NamedTuple

from rich.cells import chop_cells

from tracker.engine.mechanics import geometry
from tracker.model.state import Square
from tracker.table.views.field import FieldView, Glyph
from tracker.ui.panes.roster import Markers
from tracker.ui.toolkit.lines import Line, Span, cells, labelled, pad, paragraph, window

_INKS = {
    "friend": "friend bold",
    "foe": "foe bold",
    "down": "dim",
    "danger": "bad bold",
    "floor": "border",
    "sealed": "warn reverse",
}
_NAME_ON_A_WALL, _NAME_ON_THE_FLOOR = "text on:wall", "dim bold"
_FILLS = ("██", "░░", "▒▒", "▓▓", "++")  # which fill a larger square too
_MOST_ZOOM = 3
_AXIS = 3  # cells for the row numbers
_MARGIN = 2  # squares of open floor around a field that no wall bounds


class Cursor(NamedTuple):
    at: Square
    reach: Collection[Square] = ()
    picked: Collection[Square] = ()
    hits: Collection[Square] = ()  # from which the target can be attacked
    covered: Collection[Square] = ()  # by an enemy
    blast: Collection[Square] = ()


def has_grid(view: FieldView) -> bool:
    return bool(view.walls or view.glyphs)


def extent(view: FieldView, cursor: Cursor | None = None) -> tuple[range, range]:
    margin = 0 if view.walls else _MARGIN
    squares = [*view.walls, *view.glyphs, *(view.explored or ())] or [Square(_MARGIN, _MARGIN)]
    if cursor:
        squares += [cursor.at, *cursor.picked, *cursor.blast, *(() if view.walls else cursor.reach)]
    xs, ys = zip(*squares, strict=True)
    return range(min(xs) - margin, max(xs) + margin + 1), range(
        min(ys) - margin, max(ys) + margin + 1
    )


def size_wanted(view: FieldView, cursor: Cursor | None = None) -> tuple[int, int]:
    """Of the pane that would show the whole map, with its coordinates."""
    across, down = extent(view, cursor)
    return 2 * len(across) + _AXIS + 4, len(down) + 3


def widest_that_fits(view: FieldView, width: int, height: int, cursor: Cursor | None = None) -> int:
    """The width of the pane, with the largest squares that there is room for."""
    across, down = extent(view, cursor)
    zoom = _zoom(across, down, width - _AXIS - 4, height - 3 - len(view.rows))
    return min(width, 2 * zoom * len(across) + _AXIS + 4)


def _zoom(across: range, down: range, width: int, height: int) -> int:
    return max(1, min(_MOST_ZOOM, width // (2 * len(across)), height // len(down)))


def field_lines(
    view: FieldView,
    markers: Markers,
    width: int,
    height: int,
    cursor: Cursor | None = None,
    panned: int = 0,
) -> list[Line]:
    """Squares are drawn larger where there is room. With too little, it follows the actor."""
    rows = _listed(view, width)
    if not has_grid(view) and not cursor:
        return (rows + labelled(view.things, width))[max(0, panned) :]
    across, down = extent(view, cursor)
    width, height = width - _AXIS, height - 1
    zoom = _zoom(across, down, width, height - len(rows))
    where = {glyph.id: square for square, glyph in view.glyphs.items() if glyph.id}
    keep = (
        [cursor.at]
        if cursor
        else [where[one] for one in (markers.active, markers.selected) if one in where]
    )
    xs = [
        across[at] for at in window(len(across), width // 2, *(one.x - across[0] for one in keep))
    ]
    shown = window(len(down), height, *(one.y - down[0] for one in keep))
    first = max(0, min(shown.start + panned, len(down) - len(shown)))
    every = 1 if zoom > 1 else 2
    numbers = "".join(f"{x:<{2 * zoom * every}}"[: 2 * zoom * every] for x in xs[::every])
    grid = [[Span(" " * _AXIS + numbers.rstrip(), "dim")]]
    for y in down[first : first + len(shown)]:
        squares = [_square(view, markers, cursor, Square(x, y)) for x in xs]
        grid.append([Span(f"{y:>2} "[-_AXIS:], "dim"), *_widened(squares, zoom)])
        below = [
            one._replace(text=(one.text if one.text in _FILLS else "  ") * zoom)
            for one in map(_plain_ground, squares)
        ]
        named = [
            _named(one, view.glyphs.get(Square(x, y)), 2 * zoom)
            for x, one in zip(xs, below, strict=True)
        ]
        grid += [[Span(" " * _AXIS), *row] for row in (named, below)[: zoom - 1]]
    return grid + rows + labelled(view.things, width)


def _named(under_a_token: Span, glyph: Glyph | None, width: int) -> Span:
    """A large square has room for the start of their name."""
    if glyph is None or not glyph.name:
        return under_a_token
    return under_a_token._replace(text=pad(chop_cells(glyph.name, width)[0], width))


def _plain_ground(square: Span) -> Span:
    """What lies under a room's name on a wall."""
    return Span("██", "wall", square.target) if square.style == _NAME_ON_A_WALL else square


def _widened(squares: list[Span], zoom: int) -> Line:
    """A name is not spaced out, but keeps its letters together."""
    if zoom == 1:
        return squares
    line: Line = []
    for is_name, run in groupby(
        squares, lambda one: one.style in (_NAME_ON_A_WALL, _NAME_ON_THE_FLOOR)
    ):
        spans = list(run)
        if is_name:
            line.append(
                spans[0]._replace(
                    text=pad("".join(one.text for one in spans), 2 * zoom * len(spans))
                )
            )
        else:
            line += [
                one._replace(
                    text=one.text * zoom if one.text in _FILLS else pad(one.text, 2 * zoom)
                )
                for one in spans
            ]
    return line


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


def _ground(view: FieldView, cursor: Cursor | None, square: Square) -> tuple[str, str]:
    """The text and style of a square that has nobody and nothing on it."""
    if square in view.walls:
        label = view.labels.get(square)
        return (pad(label, 2), _NAME_ON_A_WALL) if label else ("██", "wall")
    if view.explored is not None and square not in view.explored:
        return "  ", "dim"
    if square in view.blasts or (cursor and square in cursor.blast):
        return "× ", "bad"
    if cursor and square in cursor.reach:
        covered = square in cursor.covered
        return ("+" if square in cursor.hits else "•") + (
            "!" if covered else " "
        ), "warn" if covered else "good"
    if label := view.labels.get(square):
        return pad(label, 2), _NAME_ON_THE_FLOOR
    if square in view.glyphs:
        return view.glyphs[square].text * 2, _INKS["floor"]
    if geometry.outside(view.hull)(square):
        return "˙ " if hash(square) % 9 == 0 else "  ", "dim"
    return "· ", "border"


def _square(view: FieldView, markers: Markers, cursor: Cursor | None, square: Square) -> Span:
    glyph = view.glyphs.get(square)
    if square in view.path and not (glyph and glyph.id):
        return Span("◎ " if square == view.path[-1] else "∘ ", "accent bold")
    if glyph is None or glyph.look == "floor":
        text, style = _ground(view, cursor, square)
    else:
        text = glyph.text * 2 if glyph.look == "terrain" else glyph.text.ljust(2)
        style = _INKS.get(glyph.look, "warn")
        if glyph.id and cursor and square in cursor.blast:
            is_friend = glyph.look == next(
                (one.look for one in view.glyphs.values() if one.id == markers.active), "friend"
            )
            style = "bad bold reverse" if is_friend else "warn bold"
        elif glyph.id and glyph.id == markers.active:
            style += " reverse"
        elif glyph.id and glyph.id == markers.selected:
            style += " on:selection"
    is_explored = view.explored is None or square in view.explored
    if (
        view.in_view is not None
        and square not in view.in_view
        and is_explored
        and square not in view.walls
    ):
        text, style = (
            ("  " if text == "· " else text),
            style if "on:" in style else f"{style} on:bar",
        )
    if cursor is None:
        return Span(text, style, ("token", glyph.id) if glyph and glyph.id else None)
    if square == cursor.at or square in cursor.picked:
        text = text if glyph and glyph.id else "[]" if square == cursor.at else "++"
        style = "accent reverse"
    return Span(text, f"{style} on:reach" if square in cursor.reach else style, ("square", square))
