"""The initiative pane."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tracker.table.views.pips import pips
from tracker.table.views.roster import RosterRow
from tracker.ui.toolkit.lines import Line, Span, cells, fit, pad, restyled

_PIPS = 3
_STATUS_ROOM = 24
_BOXES = 10


class Markers(NamedTuple):
    active: str | None = None
    selected: str | None = None
    marked: Collection[str] = ()


def health_bar(row: RosterRow, width: int, *, boxes: bool = False) -> Line:
    if row.hp is None or not row.max_hp:
        return [Span(" " * width)]
    share = min(1.0, max(0.0, row.hp / row.max_hp))
    ink = "good" if share > 0.5 else "warn" if share > 0.25 else "bad"
    if boxes and row.max_hp <= width:
        left = min(row.max_hp, max(0, row.hp))
        return fit([Span("■" * left, ink), Span("□" * (row.max_hp - left), "dim")], width)
    # Any damage at all shows, and so does any life at all.
    least, most = 1 if share > 0 else 0, width - 1 if share < 1 else width
    full = min(most, max(least, round(share * width)))
    return [Span("▆" * full, ink), Span("▁" * (width - full), "dim")]


def hold_pips(hold: int) -> str:
    return "" if not hold else pips(hold, _PIPS) if hold <= _PIPS else f"●{hold}"


def badges(row: RosterRow, but: str) -> Line:
    line: Line = []
    for badge in (one for one in row.badges if one.text != but):
        line += [
            Span(badge.text, "bad" if badge.grave else "good" if badge.good else "warn"),
            Span(" · ", "border"),
        ]
    return line[:-1]


def roster_lines(
    rows: Sequence[RosterRow],
    titles: Sequence[str],
    markers: Markers,
    width: int,
    *,
    boxes: bool = False,
    in_words: bool = False,
    with_hold: bool = False,
) -> list[Line]:
    """A heading and a line for each row, in columns as narrow as these rows allow.

    With `in_words`, health is a word where there is no number.
    """

    def widest(title: str, texts: Sequence[str]) -> int:
        return max([len(title), *map(cells, texts)])

    def health_text(row: RosterRow) -> str:
        return row.hp_text or (row.health if in_words else "")

    init = widest("Init", [row.init for row in rows]) + 1 if any(row.init for row in rows) else 0
    name = min(max(8, width // 4), widest("Name", [row.name for row in rows]))
    figures = widest("", [health_text(row) for row in rows])
    extra = [
        min(12, widest(title, [row.cells[at] for row in rows])) for at, title in enumerate(titles)
    ]
    roomy = with_hold and (not titles or width >= 90)
    hold = 5 if roomy or any(row.hold for row in rows) else 0
    bar = (
        min(_BOXES, max(row.max_hp or 0 for row in rows))
        if boxes and rows
        else 8
        if width < 90
        else 12
    )
    bar = 4 if width < 60 else bar
    spare = width - (3 + init + name + 1 + bar + 1 + figures + 1 + sum(extra) + len(extra) + hold)
    side = min(10, widest("Side", [row.side for row in rows]))
    side = side if spare - side > _STATUS_ROOM else 1

    heading = (
        "   "
        + pad("Init", init)
        + pad("Name", name + 1)
        + pad("Side" if side > 1 else "", side + 1)
    )
    heading += pad("HP", bar + figures + 2) + "".join(
        pad(title, size + 1) for title, size in zip(titles, extra, strict=True)
    )
    lines = [[Span(heading + pad("Hold", hold) + "Statuses", "dim")]]
    for row in rows:
        active, selected = row.id == markers.active, row.id == markers.selected
        ink = "dim" if row.health == "down" else "friend" if row.friendly else "foe"
        line = [
            Span("▶", "accent bold") if active else Span("✓" if row.finished else " ", "dim"),
            Span("›" if selected else " ", "bold"),
            Span("×" if row.id in markers.marked else " ", "accent bold"),
            Span(pad(row.init + " ", init, right=True) if init else "", "dim"),
            Span(pad(row.name, name) + " ", f"{ink} bold" if active else ink),
            Span((pad(row.side, side) if side > 1 else pad(row.side[0].upper(), 1)) + " ", "dim"),
            *health_bar(row, bar, boxes=boxes),
            Span(" " + pad(health_text(row), figures, right=True) + " "),
            *(Span(pad(cell, size + 1)) for cell, size in zip(row.cells, extra, strict=False)),
            Span(pad(hold_pips(row.hold), hold), "accent"),
            *badges(row, but=row.health if in_words else ""),
        ]
        lines.append(
            restyled(fit(line, width), "on:selection" if selected else "", ("who", row.id))
        )
    return lines
