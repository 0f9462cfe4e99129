"""Improved Initiative's JSON: stat blocks, encounters, or a whole export, of any version."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any

from tracker.model.errors import Refused
from tracker.storage.imports import whole_blocks
from tracker.storage.imports.bundle import STAT_BLOCK_TEXT, Bundle, Recruit, Tag
from tracker.storage.imports.figures import figure, given, modifier, whole
from tracker.storage.imports.json_text import as_list, as_name, as_object, inside

_PREFIX = "ImprovedInitiative."
_CREATURES = ("PersistentCharacters", "PlayerCharacters", "Creatures")
_SECTIONS = (*_CREATURES, "SavedEncounters", "AutoSavedEncounters")
_UNSET = (None, "", 0, "0", "null")


def is_export(data: object) -> bool:
    starts = (_PREFIX, *(f"{section}." for section in _SECTIONS))
    return isinstance(data, dict) and any(key.startswith(starts) for key in data)


def is_encounter(entry: object) -> bool:
    """Return whether the entry is an encounter. The oldest versions call combatants Creatures."""
    return isinstance(entry, dict) and (
        "Combatants" in entry or isinstance(entry.get("Creatures"), list)
    )


def is_creature(entry: dict[str, Any]) -> bool:
    is_spell = "CastingTime" in entry
    return bool(entry.keys() & {"Name", "StatBlock", "Statblock"}) and not is_spell


def read_export(data: dict[str, Any], *, for_library: bool) -> list[Bundle]:
    """Return an export's encounters.

    The default is the live fight, else a saved encounter, else the creatures.
    """
    if for_library:
        return [_creatures(data)]
    present = _present_characters(data)
    live, older = [], []
    for key, value in _under(data, "AutoSavedEncounters").items():
        if value in _UNSET:
            continue
        if key.endswith(".default"):
            live.append(encounter(value, "the live fight", present, live=True))
            live[-1].label = "Live fight"
        else:
            older.append(encounter(value, key, present, live=True))
            older[-1].label = f"Autosave {len(older)}"
    live = [bundle for bundle in live if bundle.recruits or bundle.faults]
    saved = [
        encounter(value, key, present) for key, value in _under(data, "SavedEncounters").items()
    ]
    for bundle in [*saved, *older] if live else older:
        bundle.spare = True
    return [*(live + saved or [_creatures(data)]), *older]


def _under(data: dict[str, Any], *sections: str) -> dict[str, Any]:
    prefixes = tuple(f"{section}." for section in sections)
    return {
        key: value for key, value in data.items() if key.removeprefix(_PREFIX).startswith(prefixes)
    }


def _creatures(data: dict[str, Any]) -> Bundle:
    bundle = Bundle(label="Creatures", left_out=[STAT_BLOCK_TEXT])
    for where, value in _under(data, *_CREATURES).items():
        with bundle.reading(where, inside(value, "Name")):
            bundle.recruits.append(creature(as_object(value), where))
    return bundle


def _present_characters(data: dict[str, Any]) -> dict[str, Recruit]:
    """Return the characters as they are now, by id. An encounter has only a copy, maybe stale."""
    present = {}
    for where, value in _under(data, "PersistentCharacters").items():
        with suppress(Refused):  # then the encounter's copy will do
            entry = as_object(value)
            character = creature(entry, where)
            present[str(entry.get("Id") or where.rpartition(".")[2])] = character
    return present


def creature(entry: dict[str, Any], where: str) -> Recruit:
    """Return the recruit for a stat block, or for a character or combatant that has one."""
    block = as_object(entry.get("StatBlock") or entry.get("Statblock") or entry)
    name = as_name(entry.get("Name") or block.get("Name") or entry.get("Alias"))
    max_hp = figure(entry.get("MaxHP") or _value(block.get("HP")))
    current = figure(entry.get("CurrentHP"))
    values = {
        "hp": current or max_hp,
        "max_hp": max_hp if current else None,
        "ac": figure(_value(block.get("AC"))),
        "init_bonus": _initiative_bonus(block),
        "pc": block["Player"] == "player" if "Player" in block else None,
        "side": "party" if block.get("Player") == "companion" else None,
        "notes": None if block is entry else entry.get("Notes"),
    }
    return Recruit(where, name, given(values), block=partial(whole_blocks.read, block))


def _value(field: object) -> object:
    return field.get("Value") if isinstance(field, dict) else field


def _initiative_bonus(block: dict[str, Any]) -> int | None:
    if (total := whole(block.get("TotalInitiativeModifier"))) is not None:
        return total
    dexterity = modifier(inside(block.get("Abilities") or block.get("Attributes"), "Dex"))
    extra = whole(block.get("InitiativeModifier"))
    return None if dexterity is None and extra is None else (dexterity or 0) + (extra or 0)


def encounter(
    value: object, place: str, present: dict[str, Recruit], *, live: bool = False
) -> Bundle:
    bundle = Bundle(left_out=[STAT_BLOCK_TEXT])
    if not live:
        bundle.title = place.partition("SavedEncounters.")[2]
    listed = []
    with bundle.reading(place):
        state = as_object(value)
        bundle.title = str(state.get("Name") or bundle.title)
        listed = as_list(state.get("Combatants") or state.get("Creatures"))
        if state.get("ActiveCombatantId") or state.get("ActiveCreatureIndex") not in (None, -1):
            bundle.left_out.append("the round and whose turn it was")
    combatants = []
    for number, item in enumerate(listed, 1):
        with bundle.reading(where := f"{place}, combatant {number}"):
            entry = as_object(item)
            character = present.get(str(entry.get("PersistentCharacterId")))
            if character and not live:  # they join afresh
                entry = {key: entry.get(key) for key in ("Id", "Hidden", "Initiative")}
            elif character:
                entry = entry | {"CurrentNotes": None}
            block = character._replace(where=where) if character else creature(entry, where)
            combatants.append((entry, block))
    namesakes = Counter(block.name for _, block in combatants)
    rolled = any(entry.get("Initiative") not in _UNSET for entry, _ in combatants)
    for entry, block in combatants:
        with bundle.reading(block.where, block.name):
            bundle.recruits.append(_combatant(entry, block, namesakes[block.name] > 1, rolled))
    return bundle


def _combatant(entry: dict[str, Any], block: Recruit, has_namesake: bool, rolled: bool) -> Recruit:
    label = whole(entry.get("IndexLabel")) or 0
    numbered = label and (has_namesake or label > 1)
    name = as_name(entry.get("Alias") or (f"{block.name} {label}" if numbered else block.name))
    values = block.values | given(
        {
            "init": entry.get("Initiative") if rolled else None,
            "cover": whole(entry.get("TemporaryHP")) or None,
            "hidden": entry.get("Hidden"),
            "notes": entry.get("CurrentNotes"),
        }
    )
    tags = tuple(filter(None, map(_tag, as_list(entry.get("Tags")))))
    return Recruit(
        block.where,
        name,
        values,
        1,
        tags,
        str(entry.get("Id")),
        creature=block.name,
        block=block.block,
    )


def _tag(value: object) -> Tag | None:
    tag = {"Text": value} if isinstance(value, str) else as_object(value)
    anchor = str(tag.get("DurationCombatantId") or "")
    left = whole(tag.get("DurationRemaining")) or 0
    if not tag.get("Text") or (anchor and left <= 0):
        return None
    at_end = tag.get("DurationTiming") == "EndOfTurn"
    return Tag(str(tag["Text"]), left if anchor else 0, anchor, at_end, bool(tag.get("Hidden")))
