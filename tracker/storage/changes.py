"""What a command changed, by id and field, and making that change in either direction."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve

from tracker.model.errors import FileFault, Refused
from tracker.model.state import Encounter, id_number
from tracker.storage.codec import from_plain, to_plain

Plain = dict[str, Any]
Path = tuple[str, ...]

RECORDS = ("features", "combatants", "departed")
_WHOLE_VALUES = (("custom",),)  # tables that change all at once


def _leaves(tree: Mapping[str, Any], path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, value in tree.items():
        if isinstance(value, dict) and (*path, key) not in _WHOLE_VALUES:
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value


def _tree(leaves: Mapping[Path, Any]) -> Plain:
    tree: Plain = {}
    for (*parents, key), value in leaves.items():
        branch = tree
        for parent in parents:
            branch = branch.setdefault(parent, {})
            if not isinstance(branch, dict):
                raise Refused(f"its record of {parent} is not usable")
        branch[key] = value
    return tree


def _flat(state: Encounter, ids: Mapping[str, Any]) -> dict[Path, Any]:
    """The leaves of a state, with only the records named."""
    records: Plain = {
        table: {key: one for key, one in getattr(state, table).items() if key in ids.get(table, ())}
        for table in RECORDS
    }
    plain = to_plain(evolve(state, **records))
    plain["sides"] = to_plain(state.sides)  # even the usual two, so that a change is only itself
    return dict(_leaves(plain))


def difference(before: Encounter, after: Encounter) -> tuple[Plain, Plain]:
    """The old and the new of all that differs. What one of them lacks was at its default."""
    ids = {}
    for table in RECORDS:
        old, new = getattr(before, table), getattr(after, table)
        ids[table] = {key for key in old | new if old.get(key) is not new.get(key)}
    was, now = _flat(before, ids), _flat(after, ids)
    return (
        _tree({path: value for path, value in was.items() if now.get(path) != value}),
        _tree({path: value for path, value in now.items() if was.get(path) != value}),
    )


def apply(state: Encounter, expected: Plain, wanted: Plain) -> Encounter:
    """Refuses unless every field it would change is as the history expects."""
    old, new = dict(_leaves(expected)), dict(_leaves(wanted))
    ids = {
        table: {path[1] for path in old | new if path[0] == table and path[1:]} for table in RECORDS
    }
    leaves = _flat(state, ids)
    for path in old | new:
        if leaves.pop(path, None) != old.get(path):
            raise Refused(f"{_describe(state, path)} has since been edited by hand")
    try:
        changed = from_plain(_tree(leaves | new), Encounter)
    except FileFault as fault:
        raise Refused(
            f"it no longer fits the fight as edited by hand ({fault.reasons[0]})"
        ) from None
    merged: Plain = {}
    for table in RECORDS:
        kept = {key: one for key, one in getattr(state, table).items() if key not in ids[table]}
        records = kept | getattr(changed, table)
        merged[table] = {key: records[key] for key in sorted(records, key=id_number)}
    return evolve(changed, **merged)


def _describe(state: Encounter, path: Path) -> str:
    if path[0] == "combatants" and len(path) > 2:
        who = state.combatants.get(path[1])
        return f"{who.name}'s {path[-1]}" if who else "who is in the fight"
    return ".".join(path)
