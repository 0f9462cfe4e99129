"""A fight, written out as a prepared encounter to edit or share."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.mechanics import ongoing
from tracker.engine.preconditions import judge
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import BRIEFING, PLACE, START
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.missions.goal_command import command_that_sets
from tracker.missions.orders import command_that_gives
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import PARTY, Encounter
from tracker.model.status_notes import full_note
from tracker.storage.imports import prepared
from tracker.storage.toml import dump_toml, parse_toml
from tracker.table.creatures import Library
from tracker.table.entries import to_entry
from tracker.table.importing import Prepared, run_setup_line
from tracker.table.maps import map_tables
from tracker.triggers.describing import ids_named_by, spell_moment
from tracker.triggers.lines import as_typed


class Exported(NamedTuple):
    text: str
    left_out: list[str]  # lines of set-up that would not have opened


def export_encounter(fight: Fight, path: Path, *, with_party: bool) -> Exported:
    """Return the fight as an encounter not yet begun, without initiative or passing statuses.

    It is opened on trial first, so that whatever is written will open again.
    """
    people = [who for who in fight.everyone if with_party or not who.record.is_ours]
    encounter = _without_setup(fight, people, path.parent)
    present = {*(who.id for who in people), *fight.state.goals}
    lines = list(_setup(fight))
    possible = [line for line, ids in lines if present.issuperset(ids)]
    setup, refused = _lines_that_open(encounter, possible, path)
    if not (people or setup):
        raise Refused(
            f"There is nobody {'in the fight' if with_party else 'but the party'} to write out"
        )
    text = dump_toml({key: value for key, value in (encounter | {"setup": setup}).items() if value})
    if len(text.encode()) > limits.TEXT_FILE_BYTES:
        raise Refused(f"A prepared encounter is at most {limits.TEXT_FILE_BYTES >> 20} MiB")
    return Exported(text, [line for line, ids in lines if not present.issuperset(ids)] + refused)


def _without_setup(fight: Fight, people: list[Fighter], folder: Path) -> dict[str, Any]:
    state, scene = fight.state, dict(fight.state.scene)
    left_out = [who for who in fight.everyone if who not in people]
    sides = {name: side.values for name, side in state.sides.items() if side.values}
    return {
        "name": state.name,
        "rules": state.rules,
        "notes": scene.pop(BRIEFING.name, ""),
        "next": _as_seen_from(folder, state.next_scene),
        "setup": [],
        "scene": scene,
        "house": state.house,
        "sides": {name: values for name, values in sides.items() if name != PARTY or not left_out},
        "items": state.items,
        "custom": state.custom,
        **map_tables(_with_a_start(fight, left_out)),
        "combatants": [_entry(who) for who in people],
    }


def _as_seen_from(folder: Path, path: str) -> str:
    """Return a path within the folder as a relative one, so that the two can be moved together."""
    is_within = path and Path(path).is_relative_to(folder.absolute())
    return Path(path).relative_to(folder.absolute()).as_posix() if is_within else path


def _with_a_start(fight: Fight, left_out: list[Fighter]) -> Fight:
    """Return a copy with the start where the party stood, unless a start is already drawn."""
    copy, squares = fight.fork(), [who.at for who in left_out if who.at]
    if squares and not fight.features(START):
        copy.add_feature(START, "Start", squares)
    return copy


def _lines_that_open(
    encounter: dict[str, Any], lines: list[str], path: Path
) -> tuple[list[str], list[str]]:
    """Return the lines that the encounter accepts, in an order that works, and then the rest."""
    bundle = prepared.read(parse_toml(dump_toml(encounter), path), path)
    trial = Prepared(path, bundle, Encounter("", encounter["rules"]), keep_rules=True).begin(0)
    library, accepted = Library(book_of(trial).system), list[str]()
    # A trigger may wait for a clock that a later trigger starts, so the refused are tried again.
    while True:
        refused = []
        for line in lines:
            try:
                trial.all_or_nothing(partial(run_setup_line, trial, line, path, library))
                accepted.append(line)
            except Refused:
                refused.append(line)
        if len(refused) == len(lines):
            return accepted, refused
        lines = refused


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


def _setup(fight: Fight) -> Iterator[tuple[str, Collection[str]]]:
    """Yield each line of the set-up, with the ids of the people and goals that it names."""
    state = fight.state
    for part in book_of(fight).parts:
        yield from ((spell(fight, command), ()) for command in part.setup_commands(fight))
    for name, clock in state.clocks.items():
        flags = " phases" * clock.in_phases + " hidden" * clock.hidden
        yield f"clock {quote(name)} {max(clock.size, clock.left)}{flags}", ()
        if clock.left < clock.size:
            yield f"clock {quote(name)} -{clock.size - clock.left}", ()
    for who in fight.everyone:
        if orders := who.record.orders:
            yield _spelt(fight, command_that_gives(who, orders)), {who.id, orders.ward} - {""}
    with_the_departed = Fight(
        evolve(state, combatants=state.combatants | state.departed), fight.rules
    )
    for goal in state.goals.values():
        staying = tuple(key for key in goal.people if key in state.combatants)
        kept = evolve(goal, people=staying) if staying or goal.groups else goal
        yield _spelt(with_the_departed, command_that_sets(kept), goal.missing), kept.people
    for trigger in state.triggers.values():
        line = f"when {spell_moment(trigger)} do {trigger.do}"
        yield as_typed(state, line), ids_named_by(trigger)


def _spelt(fight: Fight, command: Command, missing: Collection[str] = ()) -> str:
    """Spell a goal or an order, with a `!` only if it names something that is yet to come."""
    line = spell(fight, evolve(command, forced=True))
    is_needed = judge(fight, command).reasons and not missing
    return line if is_needed else line.replace("!", "", 1)
