"""Improved Initiative's JSON: stat blocks, or a whole exported library with its encounters."""

from __future__ import annotations

import json
from collections import Counter
from typing import Any

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.imports.bundle import Bundle, Recruit, Tag

_LIVE = "ImprovedInitiative.AutoSavedEncounters.default"
_DETAILS = "stat block text (traits, actions, spells)"


def read(text: str, name: object, *, for_library: bool) -> list[Bundle]:
    if sum(map(text.count, "{[")) > limits.JSON_PARTS:
        raise FileFault(f"{name} has more than {limits.JSON_PARTS:,} objects and lists")
    data = _parse(text, name)
    _insist_on_few(data, name)
    if isinstance(data, list) or (
        isinstance(data, dict) and data.keys() & {"Name", "StatBlock"} and "Combatants" not in data
    ):
        blocks = data if isinstance(data, list) else [data]
        return [
            _creatures({f"entry {number}": block for number, block in enumerate(blocks, 1)}, name)
        ]
    if not isinstance(data, dict):
        raise FileFault(f"{name} is not an Improved Initiative export")
    if "Combatants" in data:
        return [_encounter(data, "the encounter", name)]
    if not for_library:
        live = _unwrapped(data.get(_LIVE), name)
        if isinstance(live, dict) and live.get("Combatants"):
            return [_encounter(live, "the live fight", name)]
        if saved := _under(data, name, "SavedEncounters"):
            return [_encounter(one, key, name) for key, one in saved.items()]
    return [
        _creatures(
            _under(data, name, "PersistentCharacters", "PlayerCharacters", "Creatures"), name
        )
    ]


def _insist_on_few(entries: object, name: object) -> None:
    if isinstance(entries, list | dict) and len(entries) > limits.ENTRIES:
        raise FileFault(f"{name} has more than {limits.ENTRIES:,} entries")


def _parse(text: str, name: object) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise FileFault(f"{name} is nested more than {limits.NESTING} deep") from None
    except ValueError as error:
        raise FileFault(f"{name} is not valid JSON: {str(error)[:200]}") from None


def _unwrapped(value: object, name: object) -> Any:
    return _parse(value, name) if isinstance(value, str) and value else value


def _under(data: dict[str, Any], name: object, *sections: str) -> dict[str, Any]:
    """The entries of those sections, whether plain or JSON inside strings."""
    prefixes = tuple(f"{section}." for section in sections)
    return {
        key: _unwrapped(value, name)
        for key, value in data.items()
        if key.removeprefix("ImprovedInitiative.").startswith(prefixes)
    }


def _object(value: object, where: str, name: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FileFault(f"{name}, {where}: expected an object, found {json.dumps(value)[:40]}")
    return value


def _list(value: object, where: str, name: object) -> list[Any]:
    if not isinstance(value or [], list):
        raise FileFault(f"{name}, {where}: expected a list, found {json.dumps(value)[:40]}")
    _insist_on_few(value, name)
    return value if isinstance(value, list) else []


def _whole(value: object, where: str, name: object, default: int = 0) -> int:
    try:
        return default if value in (None, "") else int(float(str(value)))
    except (ValueError, OverflowError):
        raise FileFault(f'{name}, {where}: "{str(value)[:40]}" is not a number') from None


def _stat_block(value: object, where: str, name: object) -> Recruit:
    block = _object(value, where, name)

    def inner(key: str, part: str = "Value") -> Any:
        found = block.get(key)
        return found.get(part) if isinstance(found, dict) else found

    dexterity = _whole(inner("Abilities", "Dex"), where, name, default=10)
    bonus = (dexterity - 10) // 2 + _whole(block.get("InitiativeModifier"), where, name)
    values = {
        "hp": inner("HP"),
        "ac": inner("AC"),
        "init_bonus": bonus or None,
        "pc": block.get("Player") == "player",
    }
    return Recruit(where, str(block.get("Name") or "Unnamed"), _given(values))


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None and value != ""}


def _with_current_hp(values: dict[str, Any], current: object) -> dict[str, Any]:
    return (
        values if current is None else _given(values | {"max_hp": values.get("hp"), "hp": current})
    )


def _creatures(entries: dict[str, Any], name: object) -> Bundle:
    bundle = Bundle(left_out=[_DETAILS])
    for where, value in entries.items():
        entry = _object(value, where, name)
        recruit = _stat_block(entry.get("StatBlock", entry), where, name)
        if "StatBlock" in entry:  # a character, kept between fights
            values = _with_current_hp(recruit.values, entry.get("CurrentHP")) | _given(
                {"notes": entry.get("Notes")}
            )
            recruit = recruit._replace(name=str(entry.get("Name") or recruit.name), values=values)
        bundle.recruits.append(recruit)
    return bundle


def _encounter(value: object, place: str, name: object) -> Bundle:
    encounter = _object(value, place, name)
    title = str(encounter.get("Name") or place.rpartition("SavedEncounters.")[2])
    listed = enumerate(_list(encounter.get("Combatants"), place, name), 1)
    entries = {
        (where := f"{place}, combatant {number}"): _object(one, where, name)
        for number, one in listed
    }
    blocks = {
        where: _stat_block(one.get("StatBlock") or {}, where, name)
        for where, one in entries.items()
    }
    namesakes = Counter(block.name for block in blocks.values())
    rolled = any(one.get("Initiative") for one in entries.values())
    bundle = Bundle(title if encounter.get("Name") or "Saved" in place else "", left_out=[_DETAILS])
    if encounter.get("ActiveCombatantId"):
        bundle.left_out.append("the round and whose turn it was")
    for where, entry in entries.items():
        block, label = blocks[where], _whole(entry.get("IndexLabel"), where, name)
        numbered = label and (namesakes[block.name] > 1 or label > 1)
        values = _with_current_hp(block.values, entry.get("CurrentHP")) | _given(
            {
                "init": entry.get("Initiative") if rolled else None,
                "cover": entry.get("TemporaryHP") or None,
                "hidden": entry.get("Hidden"),
                "notes": entry.get("CurrentNotes"),
            }
        )
        tags = (_tag(tag, where, name) for tag in _list(entry.get("Tags"), where, name))
        shown = str(entry.get("Alias") or (f"{block.name} {label}" if numbered else block.name))
        bundle.recruits.append(
            Recruit(where, shown, values, 1, tuple(filter(None, tags)), str(entry.get("Id")))
        )
    return bundle


def _tag(value: object, where: str, name: object) -> Tag | None:
    tag = {"Text": value} if isinstance(value, str) else _object(value, where, name)
    anchor, left = (
        str(tag.get("DurationCombatantId") or ""),
        _whole(tag.get("DurationRemaining"), where, name),
    )
    if not tag.get("Text") or (anchor and left <= 0):
        return None
    at_end = tag.get("DurationTiming") == "EndOfTurn"
    return Tag(str(tag["Text"]), left if anchor else 0, anchor, at_end, bool(tag.get("Hidden")))
