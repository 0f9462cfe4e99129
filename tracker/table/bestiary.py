"""Importing a whole file of creatures into the library."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tracker.engine.mechanics.roster import Recruiter
from tracker.engine.mechanics.traits import give_traits
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.model import progress
from tracker.model.errors import FileFault, Refused
from tracker.model.facts import DiceRoll
from tracker.model.state import Encounter
from tracker.model.text import clean, fold, listing, plural
from tracker.storage import library_store
from tracker.storage.imports import read_encounters
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.table.creatures import Library
from tracker.table.entries import creature_entry
from tracker.table.recruits import CIRCUMSTANCES, HIT_POINTS, unread_figures, values_of
from tracker.table.statblock_import import with_stat_blocks

_FAULTS_NAMED = 100


def import_creatures(fight: Fight, path: Path) -> None:
    """Import a file's creatures, naming any bad entry and keeping the rest.

    A value that the file does not give stays as it is in the library.
    """
    system = book_of(fight).system
    bundles = [
        with_stat_blocks(bundle, system) for bundle in read_encounters(path, for_library=True)
    ]
    intake = _Intake(fight)
    for bundle in bundles:
        intake.left_out |= dict.fromkeys(bundle.left_out)
        for recruit in progress.counted(bundle.recruits, "Reading creatures"):
            with bundle.reading(recruit.where, recruit.name):
                intake.take(recruit, bundle)
    faults = [fault for bundle in bundles for fault in bundle.faults]
    if not intake.entries:
        raise FileFault(f"{path}, {faults[0]}" if faults else f"{path} has nobody in it")
    lines = intake.store()
    lines += [f"Not kept: {fault}" for fault in faults[:_FAULTS_NAMED]]
    if len(faults) > _FAULTS_NAMED:
        lines.append(f"Not kept: {len(faults) - _FAULTS_NAMED} more")
    lines += [line for bundle in bundles for line in unread_figures(bundle)]
    lines += dict.fromkeys(remark for bundle in bundles for remark in bundle.remarks)
    for line in lines:
        fight.say(clean(line))


class _Intake:
    """The entries that the library will have, by their folded names."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.library = Library(book_of(fight).system)
        self.entries: dict[str, Mapping[str, Any]] = {}
        self.before: dict[str, Mapping[str, Any] | None] = {}
        self.left_out: dict[str, None] = {}

    def take(self, recruit: Recruit, bundle: Bundle) -> None:
        stated, entry = self._read_entry(recruit, bundle)
        key = fold(entry["name"])
        if key not in self.before:
            self.before[key] = self._library_entry(entry["name"])
        earlier = self.entries.get(key) or self.before[key]
        if earlier is None:
            kind = (
                self.entries.get(fold(recruit.creature))
                or self._library_entry(recruit.creature)
                or {}
            )
            self.entries[key] = _updated({**kind, "name": entry["name"]}, entry, stated)
        elif stated <= CIRCUMSTANCES:
            self.entries[key] = earlier
        else:
            updated = _updated(earlier, entry, stated)
            if key in self.entries and any(
                updated.get(field) != earlier[field] for field in earlier
            ):
                self.left_out[f"an earlier {entry['name']}"] = None
            self.entries[key] = updated

    def _read_entry(self, recruit: Recruit, bundle: Bundle) -> tuple[set[str], dict[str, Any]]:
        """Return the keys that the file gives, and the entry.

        Joining an empty fight checks them.
        """
        state = self.fight.state
        empty = Fight(Encounter("", state.rules, custom=state.custom), self.fight.rules)
        recruiter = Recruiter(empty)
        recruiter.bring(bundle.tables.get("items", {}), ())
        values = values_of(recruit, bundle, recruiter, strict=False)
        [who] = recruiter.add(recruit.name, values)
        give_traits(who, recruit.traits)
        entry = creature_entry(who, who.name)
        if "hp" in values and any(isinstance(fact, DiceRoll) for fact in empty.recorder.facts):
            entry["hp"] = values["hp"]  # The dice are kept, to be rolled for each copy.
        unknown = recruit.values.keys() - {*recruiter.known, "counters"}
        self.left_out |= {f'"{key}"': None for key in sorted(unknown)}
        return {*values, *recruit.traits} - {"hidden"}, entry

    def _library_entry(self, name: str) -> Mapping[str, Any] | None:
        try:
            entry = self.library.find(name) if name else None
        except FileFault:  # A damaged entry has no values to keep.
            return {"name": name}
        return None if entry is None else {"name": name, **entry}

    def store(self) -> list[str]:
        """Write the entries that are new or changed, and return the lines for the log."""
        changed = {
            entry["name"]: entry for key, entry in self.entries.items() if entry != self.before[key]
        }
        try:
            library_store.creatures(book_of(self.fight).system.name).put(changed)
        except progress.Stopped:
            raise Refused(
                "Stopped with only some creatures in the library; import it again for the rest"
            ) from None
        known = [entry["name"] for key, entry in self.entries.items() if self.before[key]]
        lists = {
            f"The library takes {plural(len(changed), 'creature')}": list(changed),
            "Updated": [name for name in known if name in changed],
            "Left as they were": [name for name in known if name not in changed],
            "No HP": [name for name, entry in changed.items() if not HIT_POINTS & entry.keys()],
            "Left out": list(self.left_out),
        }
        return [f"{what}: {listing(names, 'and')}" for what, names in lists.items() if names]


def _updated(old: Mapping[str, Any], new: Mapping[str, Any], stated: set[str]) -> dict[str, Any]:
    """Return `old` with the stated keys taken from `new`. Any that `new` lacks is dropped."""
    if stated & HIT_POINTS:
        stated = stated | HIT_POINTS
    entry = {key: value for key, value in old.items() if key not in stated or key in new}
    entry |= {key: value for key, value in new.items() if key in stated}
    for table in ("counters", "items"):
        if table in new:
            entry[table] = {**old.get(table, {}), **new[table]}
    return entry
