"""Working out which program wrote a JSON file, and handing its entries to the right reader."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from tracker.model.errors import Refused
from tracker.storage.imports import foundry, improved_initiative, initiative_tracker, monsters
from tracker.storage.imports.bundle import STAT_BLOCK_TEXT, Bundle
from tracker.storage.imports.derived import Originals
from tracker.storage.imports.formats import not_understood, refuse_other_json
from tracker.storage.imports.json_text import as_object, check_entry_count, inside, parse_file

_LISTS = ("monster", "results", "monsters", "creatures", "actors")
_CREATURE_MODELS = ("monster", "creature")


def read(text: str, name: object, *, for_library: bool) -> list[Bundle]:
    data = parse_file(text, name)
    if improved_initiative.is_export(data):
        return improved_initiative.read_export(data, for_library=for_library)
    if initiative_tracker.is_data(data):
        return initiative_tracker.read(data)
    holder = next((key for key in _LISTS if isinstance(inside(data, key), list)), None)
    contents = data[holder] if holder else data
    listed = contents if isinstance(contents, list) else [contents]
    check_entry_count(listed, name)
    entries = {f"entry {number}": _unwrapped(entry) for number, entry in enumerate(listed, 1)}
    if entries and all(map(improved_initiative.is_encounter, entries.values())):
        return [improved_initiative.encounter(entry, where, {}) for where, entry in entries.items()]
    if entries and holder != "monster" and not any(map(_is_creature, entries.values())):
        refuse_other_json(data, name)
        raise not_understood(f"{name} is JSON of a shape that is not understood")
    bundle = _creatures(entries)
    if holder == "results" and (data.get("next") or data.get("previous")):
        bundle.remarks.append("The file is one page of a longer list")
    if any(inside(entry, "model") == "api_v2.creature" for entry in listed):
        bundle.remarks.append("This fixture has no actions or traits. Open5e's API gives them")
    return [bundle]


def _unwrapped(entry: object) -> object:
    """Return the creature inside a string, an Open5e fixture, or a pair with its name."""
    if isinstance(entry, list) and len(entry) == 2 and isinstance(entry[1], dict):
        return {"name": entry[0], **entry[1]}  # as Fantasy Statblocks keeps its bestiary
    with suppress(Refused):  # the fault is reported later, when the entry is read
        entry = as_object(entry)
    fields, model = inside(entry, "fields"), str(inside(entry, "model") or "monster")
    if isinstance(fields, dict) and model.lower().endswith(_CREATURE_MODELS):
        return fields
    return entry


def _is_creature(entry: object) -> bool:
    return isinstance(entry, dict) and (
        foundry.is_actor(entry) or _is_stat_block(entry) or monsters.is_monster(entry)
    )


def _is_stat_block(entry: dict[str, Any]) -> bool:
    return improved_initiative.is_creature(entry) and not monsters.has_long_keys(entry)


def _creatures(entries: dict[str, object]) -> Bundle:
    bundle = Bundle(left_out=[STAT_BLOCK_TEXT])
    originals = Originals(entries.values())
    for where, value in entries.items():
        with bundle.reading(where, inside(value, "name") or inside(value, "Name")):
            entry = as_object(value)
            if foundry.is_actor(entry):
                bundle.recruits.append(foundry.recruit(entry, where))
            elif _is_stat_block(entry):
                bundle.recruits.append(improved_initiative.creature(entry, where))
            elif entry.keys() & {"system", "fields"} and not monsters.is_monster(entry):
                bundle.leave_out("entries that are not creatures")
            else:
                bundle.recruits.append(monsters.recruit(entry, where, originals, bundle))
    return bundle
