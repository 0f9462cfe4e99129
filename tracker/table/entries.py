"""A combatant as the library and a party file describe them."""

from __future__ import annotations

from typing import Any

from tracker.engine.mechanics import gauges, ongoing
from tracker.engine.mechanics.roster import own_counters
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import as_plain
from tracker.engine.state.names import existing
from tracker.model.state import FOES, PARTY, SLOTS
from tracker.triggers.lines import WHO, as_their_own, ids_in, token
from tracker.triggers.moments import MOMENTS


def to_entry(who: Fighter, *, rested: bool = False) -> dict[str, Any]:
    """Return the fighter as a file describes them, without what belongs to this one fight."""
    record, known = who.record, who.fight.rules.values
    values = {key: as_plain(value) for key, value in record.values.items()}
    for key, gauge in record.gauges.items():
        values[key] = gauges.written(gauge.most if rested else values[key], gauge)
    counted = {key: values.pop(key) for key in own_counters(record, who.fight.rules)}
    entry = {
        "name": record.name,
        "pc": record.pc or None,
        "hidden": record.hidden or None,
        "side": None if record.side == (PARTY if record.pc else FOES) else record.side,
        "hp": record.hp,
        "max_hp": None if record.max_hp == record.hp else record.max_hp,
        **{slot: list(map(str, getattr(record, slot))) or None for slot in SLOTS},
        "notes": record.notes or None,
        **{
            key: value
            for key, value in values.items()
            if known[key].lasting or (known[key].until_a_rest and not rested)
        },
        "counters": counted or None,
        "statuses": _lasting_statuses(who, rested=rested) or None,
        "triggers": _own_triggers(who) or None,
    }
    return {key: value for key, value in entry.items() if value is not None}


def _lasting_statuses(who: Fighter, *, rested: bool) -> list[object]:
    """Return the endless statuses that act each turn or keep the fighter out.

    Hidden ones stay so.
    """
    entries: list[object] = []
    for status in who.record.statuses:
        keeps_out = who.fight.rules.status(status.name).out and not rested
        if not status.until and (keeps_out or ongoing.acts(who, status)):
            given = {
                "hidden": status.hidden,
                "damage": status.damage,
                "damage_type": status.damage_type,
                "heal": status.heal,
            }
            details = {key: value for key, value in given.items() if value}
            entries.append({"name": status.name, **details} if details else status.name)
    return entries


def _own_triggers(who: Fighter) -> list[object]:
    """Return the triggers that wait for this fighter alone, and name nobody else."""
    entries: list[object] = []
    for trigger in who.fight.state.triggers.values():
        is_theirs = MOMENTS[trigger.when].is_about_people and trigger.about == (token(who.id),)
        if is_theirs and set(ids_in(trigger.do)) <= {"who", who.id}:
            words = f"{trigger.when} {WHO} do {as_their_own(trigger.do, who.id)}"
            entries.append(
                {"when": words, "creature": trigger.creature} if trigger.creature else words
            )
    return entries


def item_kinds(fight: Fight, people: list[Fighter]) -> dict[str, Any]:
    names = [item.name for who in people for slot in SLOTS for item in getattr(who.record, slot)]
    kinds = {name: kind for name, kind in fight.state.items.items() if existing(name, names)}
    return {"items": kinds} if kinds else {}


def creature_entry(who: Fighter, name: str) -> dict[str, Any]:
    entry = to_entry(who, rested=True) | {"name": name} | item_kinds(who.fight, [who])
    entry.pop("hidden", None)  # One creature's hiding says nothing about its kind.
    return entry | ({"hp": entry.pop("max_hp")} if "max_hp" in entry else {})
