"""The rows of one combatant's sheet, each a label and a text."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from tracker.engine.presentation import Row
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import HANDS, PLACE
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import shown
from tracker.missions.orders import orders_in_words
from tracker.model.state import Item
from tracker.table.views.gear import in_words, item_with_numbers
from tracker.table.views.roster import roster_row

_EMPTY_HANDS_SHOWN = 2


def sheet_title(who: Fighter) -> str:
    parts = () if who.record.is_marker else book_of(who.fight).presentations
    return " · ".join(filter(None, [who.name, *(part.describe(who) for part in parts)]))


def hands(who: Fighter, describe: Callable[[Item], str] = str) -> str:
    empty = who.empty_hands
    spare = ["(empty)"] * empty if empty <= _EMPTY_HANDS_SHOWN else ["(empty hands)"]
    return ", ".join([*map(describe, who.held), *spare]) or "full"


def sheet_rows(who: Fighter, *, brief: bool = True) -> list[Row]:
    fight, record = who.fight, who.record
    describe = partial(item_with_numbers, fight, brief=brief)
    if record.is_marker:
        about = "A place in the order. It never fights, and is no target."
        return [("Marker", about), *([("Notes", record.notes)] if record.notes else [])]
    rows = [("Orders", orders_in_words(who))] if record.orders else []
    rows += [row for part in book_of(fight).presentations for row in part.sheet(who)]
    left = book_of(fight).system.presentation.left_this_turn(who) if who == fight.active else ""
    optional = {
        "Hands": hands(who, describe) if who.held or who.get(HANDS) is not None else "",
        "Slung": shown(tuple(map(describe, record.slung))),
        "Pack": shown(tuple(map(describe, record.pack))),
        "Left": left,
        "At": ", ".join(str(one) for one in (who[PLACE], who.at) if one),
        "Status": "; ".join(who.describe(status) for status in who.statuses),
        "Notes": record.notes,
    }
    return rows + [(label, text) for label, text in optional.items() if text]


def target_row(actor: Fighter, target: Fighter) -> Row:
    facts = [
        roster_row(target).hp_text,
        *(part.facing(actor, target) for part in book_of(actor.fight).presentations),
    ]
    return "Target", ", ".join(filter(None, [target.name, *facts]))


def full_sheet_rows(who: Fighter) -> list[Row]:
    """The sheet's rows, with what each status does and every value."""
    fight, row = who.fight, roster_row(who)
    standing = [row.side, "player character" if who.pc else "", "hidden" if row.hidden else ""]
    rows = [
        ("Side", ", ".join(filter(None, standing))),
        ("HP", row.hp_text or "not set"),
    ]
    rows += [one for one in sheet_rows(who, brief=False) if one[0] != "Status"]
    for status in who.statuses:
        summary = fight.rules.status(status.name).summary
        rows.append(("Status", who.describe(status) + (f": {summary}" if summary else "")))
    parts = book_of(fight).presentations
    rows += [row for part in parts for row in part.small_print(who)]
    spelt_out = {stat.name for part in parts for stat in part.spelt_out}
    keys = [key for key in {**fight.rules.values, **who.record.values} if key not in spelt_out]
    return [*rows, ("Values", in_words({key: who.value_named(key) for key in keys}))]
