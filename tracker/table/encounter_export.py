"""A fight, written out as a prepared encounter to edit or share."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tracker.engine.mechanics import ongoing
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import BRIEFING, PLACE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.model.status_notes import full_note
from tracker.table.entries import to_entry
from tracker.table.maps import map_tables
from tracker.triggers.describing import spell_moment
from tracker.triggers.lines import as_typed, ids_in


def as_prepared(fight: Fight) -> dict[str, Any]:
    """Return the fight as an encounter not yet begun, without initiative or passing statuses."""
    state = fight.state
    if not state.combatants:
        raise Refused("There is nobody in the fight to write out")
    scene = dict(state.scene)
    encounter = {
        "name": state.name,
        "rules": state.rules,
        "notes": scene.pop(BRIEFING.name, ""),
        "setup": list(_setup(fight)),
        "scene": scene,
        "house": state.house,
        "sides": {name: side.values for name, side in state.sides.items() if side.values},
        "items": state.items,
        "custom": state.custom,
        **map_tables(fight),
        "combatants": [_entry(who) for who in fight.everyone],
    }
    return {key: value for key, value in encounter.items() if value}


def _entry(who: Fighter) -> dict[str, Any]:
    entry = to_entry(who)
    entry.pop("triggers", None)  # The set-up holds all the triggers.
    entry["statuses"] = [*entry.get("statuses", ()), *_other_lasting_statuses(who)]
    where = {"at": who.at and str(who.at), PLACE.name: who[PLACE]}
    return {key: value for key, value in (entry | where).items() if value not in (None, [])}


def _other_lasting_statuses(who: Fighter) -> Iterator[object]:
    """Yield the lasting statuses that a party file leaves out, such as a curse.

    A status that names someone else does not count as lasting.
    """
    for status in who.record.statuses:
        is_kept_already = who.fight.rules.status(status.name).out or ongoing.acts(who, status)
        if not (status.until or status.other or is_kept_already):
            given = {"hidden": status.hidden, "amount": status.amount, "note": full_note(status)}
            details = {key: value for key, value in given.items() if value}
            yield {"name": status.name, **details} if details else status.name


def _setup(fight: Fight) -> Iterator[str]:
    state = fight.state
    for part in book_of(fight).parts:
        yield from (spell(fight, command) for command in part.setup_commands(fight))
    for name, clock in state.clocks.items():
        flags = " phases" * clock.in_phases + " hidden" * clock.hidden
        yield f"clock {quote(name)} {clock.size}{flags}"
        if clock.left < clock.size:
            yield f"clock {quote(name)} -{clock.size - clock.left}"
    for trigger in state.triggers.values():
        line = f"when {spell_moment(trigger)} do {trigger.do}"
        if state.departed.keys().isdisjoint(ids_in(line)):
            yield as_typed(state, line)
