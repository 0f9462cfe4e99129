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
    """As it stands, but not yet begun: no initiative, and no statuses that pass."""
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
    entry.pop("triggers", None)  # they are in the set-up, with the rest
    entry["statuses"] = [*entry.get("statuses", ()), *_other_lasting_statuses(who)]
    where = {"at": who.at and str(who.at), PLACE.name: who[PLACE]}
    return {key: value for key, value in (entry | where).items() if value not in (None, [])}


def _other_lasting_statuses(who: Fighter) -> Iterator[object]:
    """Those that a party leaves behind, such as a curse. One that names someone else is passing."""
    for one in who.record.statuses:
        is_kept_already = who.fight.rules.status(one.name).out or ongoing.acts(who, one)
        if not (one.until or one.other or is_kept_already):
            given = {"hidden": one.hidden, "amount": one.amount, "note": full_note(one)}
            details = {key: value for key, value in given.items() if value}
            yield {"name": one.name, **details} if details else one.name


def _setup(fight: Fight) -> Iterator[str]:
    state = fight.state
    for part in book_of(fight).parts:
        yield from (spell(fight, command) for command in part.setting_up(fight))
    for name, clock in state.clocks.items():
        yield f"clock {quote(name)} {clock.left}" + (" hidden" if clock.hidden else "")
    for one in state.triggers.values():
        line = f"when {spell_moment(one)} do {one.do}"
        if state.departed.keys().isdisjoint(ids_in(line)):
            yield as_typed(state, line)
