"""Applying Foundry's active effects, which an export lists and has not applied."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tracker.model import limits
from tracker.storage.imports.foundry.documents import objects, system_of
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import number
from tracker.storage.imports.prose import prose

_MODES = {1: "multiply", 2: "add", 3: "downgrade", 4: "upgrade", 5: "override"}
_FORMULAS = {
    "multiply": "({old})*({new})",
    "add": "{old}+{new}",
    "downgrade": "min({old},{new})",
    "upgrade": "max({old},{new})",
}
_LISTS = ("properties", "bypasses", "types")
_ALWAYS_WORN = ("rod", "trinket", "wand")  # These consumables must be equipped to work.
_MOST_CHANGES = 300


def with_effects(actor: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Return the actor as Foundry shows it, and the name of any effect that was not applied."""
    unread: list[str] = []
    items = [_applied(item, _enchantments(item), unread) for item in objects(actor.get("items"))]
    own = objects(actor.get("effects"))
    effects = [*(effect for effect in own if _is_on(effect, items)), *_transferred(items, own)]
    return _applied(actor, effects, unread) | {"items": items}, unread


def is_in_use(item: dict[str, Any]) -> bool:
    """Say whether an item is equipped and attuned, if it needs to be."""
    system = system_of(item)
    must_be_worn = (
        item.get("type") != "consumable" or inside(system, "type", "value") in _ALWAYS_WORN
    )
    if must_be_worn and inside(system, "equipped") is False:
        return False
    return inside(system, "attunement") not in ("required", 1) or bool(inside(system, "attuned"))


def _enchantments(item: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the enchantments on a weapon or armour, and not those that it can give to others."""
    activities = objects(inside(system_of(item), "activities"))
    gives_them = any(activity.get("type") == "enchant" for activity in activities)
    return [
        effect
        for effect in objects(item.get("effects"))
        if item.get("type") in ("weapon", "equipment") and effect.get("type") == "enchantment"
        if not effect.get("disabled") and (effect.get("transfer") or not gives_them)
        if effect.get("transfer") or effect.get("origin")
    ]


def _comes_from(effect: dict[str, Any], item: dict[str, Any]) -> bool:
    return bool(item.get("_id")) and str(effect.get("origin")).endswith(f".{item['_id']}")


def _is_on(effect: dict[str, Any], items: list[dict[str, Any]]) -> bool:
    sources = (item for item in items if _comes_from(effect, item))
    return not effect.get("disabled") and all(map(is_in_use, sources))


def _transferred(
    items: list[dict[str, Any]], own: list[dict[str, Any]]
) -> Iterator[dict[str, Any]]:
    for item in filter(is_in_use, items):
        effects = [
            effect
            for effect in objects(item.get("effects"))
            if effect.get("transfer") and not effect.get("disabled")
            if effect.get("type") != "enchantment"
        ]
        # Older versions copy an item's effects onto its owner.
        if effects and not any(_comes_from(effect, item) for effect in own):
            yield from effects


def _applied(
    document: dict[str, Any], effects: list[dict[str, Any]], unread: list[str]
) -> dict[str, Any]:
    changes = [
        (effect, change)
        for effect in effects
        for change in objects(effect.get("changes") or inside(effect, "system", "changes"))
    ]
    order = list(_MODES.values())  # Foundry applies the modes in this order.
    changes.sort(key=lambda pair: order.index(mode) if (mode := _mode(pair[1])) else -1)
    for place, (effect, change) in enumerate(changes):
        root, *path = str(change.get("key")).split(".")[: limits.NESTING]
        if root in ("system", "data"):
            root = "system" if "system" in document else "data"
        elif root != "flags":
            continue
        if (mode := _mode(change)) and place < _MOST_CHANGES:
            document = _changed(document, [root, *path], mode, change.get("value"))
        elif root != "flags":
            unread.append(f"effect {prose(effect.get('name') or effect.get('label'))[:40]}")
    return document


def _mode(change: dict[str, Any]) -> str:
    if (name := prose(change.get("type"))) in _MODES.values():
        return name
    return _MODES.get(number(change.get("mode")) or 0, "")


def _changed(holder: object, path: list[str], mode: str, value: object) -> dict[str, Any]:
    """Return a copy of the holder with one value changed. A sum is left as a formula."""
    copy = dict(holder) if isinstance(holder, dict) else {}
    key, *deeper = path
    old, new = copy.get(key), str(value)[:200].strip().strip('"')
    if deeper:
        copy[key] = _changed(old, deeper, mode, value)
    elif isinstance(old, list) or key in _LISTS:
        others = [] if mode == "override" else old if isinstance(old, list) else []
        others = [item for item in others if item != new.removeprefix("-")]
        copy[key] = others if new.startswith("-") else [*others, new]
    elif new in ("true", "false"):
        copy[key] = new == "true"
    elif mode == "override" or (old in (None, "") and mode != "multiply"):
        copy[key] = new
    else:
        copy[key] = _FORMULAS[mode].format(old=str(old or 0)[:200], new=new)
    return copy
