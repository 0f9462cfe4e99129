"""A fight as plain text, for `tracker show`."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len

from tracker.engine.mechanics import morale, turns
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.model.state import Square
from tracker.table.views.field import FieldView, field_view
from tracker.table.views.goals import goal_rows
from tracker.table.views.pending_triggers import pending_triggers
from tracker.table.views.pips import clock_faces
from tracker.table.views.player_view import PlayerView
from tracker.table.views.roster import RosterRow, roster_row

_WIDEST_MAP = 60


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = (
        (cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        for row in rows
    )
    return ["  ".join(row).rstrip() for row in padded]


def _statuses(row: RosterRow) -> str:
    return ", ".join(badge.text for badge in row.badges)


def _field(view: FieldView) -> list[str]:
    def cell(square: Square) -> str:
        if square in view.glyphs:
            return view.glyphs[square].text
        return "##" if square in view.walls else "."

    lines = []
    if squares := [*view.walls, *view.glyphs]:
        xs, ys = [square.x for square in squares], [square.y for square in squares]
        across, down = range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)
        for y in down if max(len(across), len(down)) <= _WIDEST_MAP else ():
            lines.append("".join(cell(Square(x, y)).ljust(2) for x in across).rstrip())
    return lines + aligned([*view.rows, *view.things])


def fight_text(fight: Fight) -> str:
    table = [
        [
            "",
            "Name",
            "Side",
            "Init",
            "HP",
            "Hold",
            *(column.title for column in book_of(fight).columns),
            "Statuses",
        ]
    ]
    for who in fight.order:
        row, marker = roster_row(who), "▶" if who == fight.active else ""
        table.append(
            [
                marker,
                row.name,
                row.side,
                row.init,
                row.hp_text,
                str(row.hold or ""),
                *row.cells,
                _statuses(row),
            ]
        )
    levels = {
        side: morale.side_value(fight, side, morale.MORALE) for side in morale.side_names(fight)
    }
    sides = ", ".join(f"{side} {level} ({morale.WORDS[level]})" for side, level in levels.items())
    title = " · ".join(
        [fight.state.name, fight.rules.title, turns.clock(fight), *clock_faces(fight)]
    )
    triggers = pending_triggers(fight, len(fight.state.triggers))
    return "\n".join(
        [
            title,
            *(goal.text for goal in goal_rows(fight.state)),
            "",
            *aligned(table),
            "",
            f"Morale: {sides}",
            *(f"When {trigger}" for trigger in triggers),
            "",
            *_field(field_view(fight)),
        ]
    ).rstrip()


def players_text(view: PlayerView) -> str:
    markers = {view.next: "next", view.up: "▶"}
    table = [
        [markers.get(row.id, ""), row.name, row.hp_text or row.health, _statuses(row)]
        for row in view.rows
    ]
    return "\n".join(
        [
            " · ".join([view.title, view.clock, *view.clocks]),
            *(goal.text for goal in view.goals),
            "",
            *aligned(table),
            "",
            *_field(view.field),
        ]
    ).rstrip()
