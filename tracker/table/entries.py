"""A combatant as the library and a party file describe them."""

from __future__ import annotations

from typing import Any

from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing
from tracker.model.state import FOES, PARTY, SLOTS


def to_entry(who: Fighter) -> dict[str, Any]:
    """Someone as a file describes them, less what belongs to this one fight."""
    record, known = who.record, who.fight.rules.values
    values = {
        key: list(one) if isinstance(one, tuple) else one for key, one in record.values.items()
    }
    entry = {
        "name": record.name,
        "pc": record.pc or None,
        "hidden": record.hidden or None,
        "side": None if record.side == (PARTY if record.pc else FOES) else record.side,
        "hp": record.hp,
        "max_hp": None if record.max_hp == record.hp else record.max_hp,
        **{slot: list(map(str, getattr(record, slot))) or None for slot in SLOTS},
        "notes": record.notes or None,
        **{key: one for key, one in values.items() if key in known and known[key].lasting},
        "counters": {key: one for key, one in values.items() if key not in known} or None,
    }
    return {key: value for key, value in entry.items() if value is not None}


def party_entry(who: Fighter) -> dict[str, Any]:
    """A member of a party, with the statuses that outlast a fight. What is hidden stays so."""
    lasting = [
        {"name": one.name, "hidden": True} if one.hidden else one.name
        for one in who.record.statuses
        if who.fight.rules.status(one.name).out and not one.until
    ]
    return to_entry(who) | ({"statuses": lasting} if lasting else {})


def item_kinds(fight: Fight, people: list[Fighter]) -> dict[str, Any]:
    names = [item.name for who in people for slot in SLOTS for item in getattr(who.record, slot)]
    kinds = {name: kind for name, kind in fight.state.items.items() if existing(name, names)}
    return {"items": kinds} if kinds else {}


def creature_entry(who: Fighter, name: str) -> dict[str, Any]:
    entry = to_entry(who) | {"name": name} | item_kinds(who.fight, [who])
    entry.pop("hidden", None)  # this one was hiding, not all of its kind
    return entry | ({"hp": entry.pop("max_hp")} if "max_hp" in entry else {})
