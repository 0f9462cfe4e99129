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

    First the fallen share the last row. If that is not enough, unhurt copies share a row too.
    """
    if len(order) <= room:
        return [[who] for who in order]
    fallen = [who for who in order if who.down and not who.pc and who.id not in kept_apart]
    gone = {who.id for who in fallen}
    living = [who for who in order if who.id not in gone]
    crowded = len(living) + bool(fallen) > room
    groups: dict[object, list[Fighter]] = {}
    for who in living:
        alike = crowded and who.id not in kept_apart and _likeness(who)
        groups.setdefault(alike or who.id, []).append(who)
    return [*groups.values(), *([fallen] if fallen else [])]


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
    return stem, record.side, record.hidden, *record.values.items(), *statuses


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
            False,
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
        badges=(*row.badges, Badge(f"no. {numbers}{partly}", good=True)),
        finished=row.finished and not to_come,
    )
