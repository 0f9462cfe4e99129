"""Folding a crowd, so that the roster's rows go to those who matter now."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tracker.engine.state.common import DAMAGE_TAKEN
from tracker.engine.state.fighter import Fighter
from tracker.table.views.roster import Badge, RosterRow, roster_row


def folded(
    order: Sequence[Fighter], room: int, kept_apart: Collection[str | None]
) -> list[list[Fighter]]:
    """Group the fighters into rows, folding them only if `room` is too small.

    First each side's fallen share a row. If that is not enough, unhurt copies share a row too.
    """
    if len(order) <= room:
        return [[who] for who in order]
    living: list[Fighter] = []
    fallen: dict[str, list[Fighter]] = {}
    for who in order:
        if not who.pc and who.id not in kept_apart and who.down:
            fallen.setdefault(who.side, []).append(who)
        else:
            living.append(who)
    crowded = len(living) + len(fallen) > room
    groups: dict[object, list[Fighter]] = {}
    for who in living:
        alike = crowded and who.id not in kept_apart and _likeness(who)
        groups.setdefault(alike or who.id, []).append(who)
    return [*groups.values(), *fallen.values()]


def rows_that_fit(
    groups: Sequence[list[Fighter]], room: int, in_focus: Sequence[str | None]
) -> list[list[Fighter]]:
    """Return the rows to show, in turn order.

    Those in focus have rows first, then the heroes, and then whoever is near the first in focus.
    """
    ids = [group[0].id for group in groups]
    focus = [ids.index(wanted) for wanted in in_focus if wanted in ids]
    heroes = [index for index, group in enumerate(groups) if group[0].pc]
    middle = focus[0] + 1 if focus else 0  # Who comes next matters more than who has been.

    def distance(index: int) -> int:
        return abs(index - middle)

    nearest = (*focus, *sorted(heroes, key=distance), *sorted(range(len(ids)), key=distance))
    return [groups[index] for index in sorted(list(dict.fromkeys(nearest))[: max(1, room)])]


def _likeness(who: Fighter) -> tuple[object, ...] | None:
    """Return a key that is equal for unhurt copies in the same state, or None for anyone else."""
    record = who.record
    stem, _, number = record.name.rpartition(" ")
    if (
        record.pc
        or not (stem and number.isdecimal())
        or record.hp != record.max_hp
        or who[DAMAGE_TAKEN]
    ):
        return None
    statuses = (who.describe(status, brief=True) for status in record.statuses)
    return stem, record.side, record.hidden, record.orders, *record.values.items(), *statuses


def row_for(group: Sequence[Fighter]) -> RosterRow:
    row = roster_row(group[0])
    if len(group) == 1:
        return row
    if group[0].down:
        names = Badge(", ".join(who.name for who in group[:20]))
        return RosterRow(
            row.id,
            f"{len(group)} down",
            row.side,
            row.friendly,
            "down",
            (names,),
            cells=("",) * len(row.cells),
        )
    passes = group[0].fight.state.passes
    to_come = sum(who.record.finished != passes for who in group)
    numbers = ", ".join(who.name.rpartition(" ")[2] for who in group)
    partly = f"; {to_come} to act" if 0 < to_come < len(group) else ""
    return row._replace(
        name=f"{row.name.rpartition(' ')[0]} ×{len(group)}",
        badges=(*row.badges, Badge(f"no. {numbers}{partly}", good=True, name=f"{to_come} to act")),
        finished=row.finished and not to_come,
    )
