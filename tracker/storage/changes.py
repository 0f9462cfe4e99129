"""What a command changed, by id and field, and making that change in either direction."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from tracker.model.errors import FileFault, Refused
from tracker.model.state import Encounter, id_number
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.edits import Edit, edited, edits_between

Plain = dict[str, Any]
Path = tuple[str, ...]

RECORDS = ("combatants", "features", "departed", "triggers", "goals", "earlier_scenes")
_MAP = ("walls", "seen", "seen_walls", "seen_features")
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
    """Return a state's plain values by their paths, with only the records named in `ids`."""
    records: Plain = {
        table: {
            key: record
            for key, record in getattr(state, table).items()
            if key in ids.get(table, ())
        }
        for table in RECORDS
    }
    plain = to_plain(evolve(state, **records))
    # The default sides are spelt out too, so that a change to one side records only that side.
    plain["sides"] = to_plain(state.sides)
    return dict(_leaves(plain))


class Change(NamedTuple):
    """The fields that a command changed. A field missing from either side was at its default."""

    before: Plain
    after: Plain
    edits: tuple[Edit, ...] = ()

    def reversed(self) -> Change:
        return Change(self.after, self.before, tuple(edit.reversed() for edit in self.edits[::-1]))


def difference(before: Encounter, after: Encounter) -> Change:
    ids = {}
    for table in RECORDS:
        old, new = getattr(before, table), getattr(after, table)
        ids[table] = {key for key in old | new if old.get(key) is not new.get(key)}
    # The map is usually the same, and a large one is slow to spell out.
    same: Plain = {
        key: type(old)() for key in _MAP if (old := getattr(before, key)) is getattr(after, key)
    }
    before, after = evolve(before, **same), evolve(after, **same)
    was, now = _flat(before, ids), _flat(after, ids)
    changed = [path for path in was | now if was.get(path) != now.get(path)]
    edits = [edit for path in changed for edit in edits_between(path, was.get(path), now.get(path))]
    whole = set(changed) - {edit.path for edit in edits}
    return Change(
        _tree({path: value for path, value in was.items() if path in whole}),
        _tree({path: value for path, value in now.items() if path in whole}),
        tuple(edits),
    )


def apply(state: Encounter, change: Change) -> Encounter:
    """Return the state after the change. Refuse if a field to change is not as history expects."""
    old, new = dict(_leaves(change.before)), dict(_leaves(change.after))
    paths = [*old, *new, *(edit.path for edit in change.edits)]
    ids = {table: {path[1] for path in paths if path[1:] and path[0] == table} for table in RECORDS}
    leaves = _flat(state, ids)
    for path in old | new:
        if leaves.pop(path, None) != old.get(path):
            raise Refused(f"{_describe(state, path)} has since been edited by hand")
    for edit in change.edits:
        leaves[edit.path] = edited(leaves.get(edit.path), edit)
        if leaves[edit.path] is None:
            raise Refused(f"{_describe(state, edit.path)} has since been edited by hand")
    try:
        changed = from_plain(_tree(leaves | new), Encounter)
    except FileFault as fault:
        raise Refused(
            f"it no longer fits the fight as edited by hand ({fault.reasons[0]})"
        ) from None
    merged: Plain = {}
    for table in RECORDS:
        kept = {
            key: record for key, record in getattr(state, table).items() if key not in ids[table]
        }
        records = kept | getattr(changed, table)
        merged[table] = {key: records[key] for key in sorted(records, key=id_number)}
    return evolve(changed, **merged)


def _describe(state: Encounter, path: Path) -> str:
    if len(path) > 2 and path[0] == "combatants":
        who = state.combatants.get(path[1])
        return f"{who.name}'s {path[-1]}" if who else "who is in the fight"
    return ".".join(path)
