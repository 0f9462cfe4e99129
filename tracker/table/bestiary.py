"""Taking a whole file of creatures into the library."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from tracker.engine.mechanics.roster import Recruiter
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.model.errors import FileFault
from tracker.model.state import Encounter
from tracker.model.text import clean, listing, plural
from tracker.storage import shelves
from tracker.storage.imports import read_encounters
from tracker.table.entries import creature_entry
from tracker.table.importing import naming_the_place, values_of


def import_creatures(fight: Fight, path: Path) -> None:
    """Each is added to an empty fight first, so that nothing is kept unless all of it is sound."""
    empty = Encounter("", fight.state.rules, custom=fight.state.custom)
    entries, left_out = dict[str, Any](), dict[str, None]()
    for bundle in read_encounters(path, for_library=True):
        left_out |= dict.fromkeys(bundle.left_out)
        for recruit in bundle.recruits:
            recruiter = Recruiter(Fight(empty, fight.rules))
            with naming_the_place(f"{path}, {recruit.where}"):
                recruiter.bring(bundle.tables.get("items", {}), ())
                values = values_of(recruit, bundle, recruiter, strict=False)
                [who] = recruiter.add(recruit.name, values)
            entry = creature_entry(who, who.name)
            if any(event.kind == "roll" for event in recruiter.fight.log_lines):
                entry["hp"] = values["hp"]  # dice, to be rolled for each copy
            if who.name in entries and entries[who.name] != entry:
                left_out[f"an earlier {who}"] = None
            entries[who.name] = entry
            left_out |= {f'"{key}"': None for key in recruit.values.keys() - {*values, "counters"}}
    if not entries:
        raise FileFault(f"{path} has nobody in it")
    shelf = shelves.creatures(book_of(fight).system.name)
    replaced = [name for name in entries if shelf.path(name)]
    shelf.put(entries)
    fight.say(f"The library takes {plural(len(entries), 'creature')}: {listing(entries, 'and')}")
    if replaced:
        fight.say(f"Replaced: {listing(replaced, 'and')}")
    if left_out:
        fight.say(clean(f"Left out: {listing(left_out, 'and')}"))
