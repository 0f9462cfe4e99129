"""Creatures that are written as changes to another: `extends` in Obsidian, `_copy` in 5etools."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.statblock import Changes
from tracker.model.text import fold
from tracker.storage.imports.json_text import as_name, inside
from tracker.storage.imports.keys import plain, plain_key
from tracker.storage.imports.passages import SECTIONS
from tracker.storage.imports.prose import prose

# After a key, these add to the base's list, take from it, or change an item of it.
SIGNS = ("+", "-", "~")
_LONGEST_LIST = 200


class Derived(NamedTuple):
    """An entry, with all that it takes from others in the same file."""

    entry: dict[str, Any]
    base: str = ""  # the creature that it is based on, if that is not in the file
    changes: Changes | None = None
    unread: tuple[str, ...] = ()


def _items(value: object) -> list[Any]:
    listed = value if isinstance(value, list) else [] if value is None else [value]
    return listed[:_LONGEST_LIST]


def _name_of(item: object) -> str:
    if isinstance(item, dict):
        return prose(item.get("name"))
    return prose(item[0] if isinstance(item, list) and item else item)


def _without(items: list[Any], unwanted: list[Any]) -> list[Any]:
    names = {fold(_name_of(item)) for item in unwanted} - {""}
    return [item for item in items if fold(_name_of(item)) not in names]


def extended(base: Derived, own: Mapping[str, Any]) -> Derived:
    """Apply a Fantasy Statblock's keys, such as `hp` and `actions+`, to its base."""
    own = plain(own)
    entry = plain(base.entry) | {
        key: value for key, value in own.items() if not key.endswith(SIGNS)
    }
    removed = []
    for key, value in own.items():
        if key.endswith(SIGNS):
            others = _without(_items(entry.get(key[:-1])), _items(value))
            entry[key[:-1]] = others if key.endswith("-") else [*others, *_items(value)]
            removed += _items(value) if key.endswith("-") else []
    return _with_changes(base, entry, removed, has_own_actions="actions" in own)


def _with_changes(
    base: Derived, entry: dict[str, Any], removed: list[Any], *, has_own_actions: bool
) -> Derived:
    """Return the entry, and note what it takes away from a base that is only in the library."""
    if base.changes is None:
        return base._replace(entry=entry)
    names = [*base.changes.removed, *map(_name_of, removed)]
    changes = Changes(names, base.changes.keeps_actions and not has_own_actions)
    return base._replace(entry=entry, changes=changes)


def in_the_library(name: str) -> Derived:
    return Derived({}, name, Changes((), keeps_actions=True))


def _copied(base: Derived, own: Mapping[str, Any]) -> Derived:
    """Apply a 5etools entry, and the `_mod` of its `_copy`, to its original."""
    entry, removed, unread = {**base.entry, **own}, [], list(base.unread)
    mods = inside(own, "_copy", "_mod")
    for key, listed in mods.items() if isinstance(mods, dict) else ():
        # Of a creature in the library, only the traits and actions can be changed.
        is_at_hand = base.changes is None or plain_key(key) in SECTIONS
        for mod in _items(listed):
            if mod == "remove" and base.changes is None:
                entry.pop(key, None)
            elif is_at_hand and (changed := _with_mod(_items(entry.get(key)), mod)) is not None:
                entry[key] = changed
                removed += _items(mod.get("names") or mod.get("replace"))
            else:
                unread.append(f"_mod ({prose([inside(mod, 'mode'), key], ' of ')[:60]})")
    if inside(own, "_copy", "_templates") or inside(own, "_copy", "_trait"):
        unread.append("template")
    derived = _with_changes(base, entry, removed, has_own_actions="action" in own)
    return derived._replace(unread=tuple(dict.fromkeys(unread)))


def _with_mod(items: list[Any], mod: object) -> list[Any] | None:
    """Return the list after one of 5etools' changes to a list, or None for any other change."""
    new, old = _items(inside(mod, "items")), inside(mod, "replace")
    match inside(mod, "mode"):
        case "appendArr" | "insertArr":
            return [*items, *new]
        case "prependArr":
            return [*new, *items]
        case "appendIfNotExistsArr":
            return [*items, *_without(new, items)]
        case "removeArr":
            return _without(items, _items(inside(mod, "names")) + new)
        case "replaceArr" | "replaceOrAppendArr" if isinstance(old, str):
            return [*_without(items, [old]), *new]
    return None


class Originals:
    """An index of one file's monsters, to resolve those that are based on another."""

    def __init__(self, entries: Iterable[object]) -> None:
        self._by_name: dict[str, list[dict[str, Any]]] = {}
        for entry in entries:
            if isinstance(entry, dict):
                self._by_name.setdefault(fold(str(entry.get("name"))[:200]), []).append(entry)

    def resolved(self, entry: dict[str, Any], depth: int = 0) -> Derived:
        if depth > limits.NESTING:
            raise Refused(f"its {'_copy' if '_copy' in entry else 'base'} goes round in a circle")
        if copy := entry.get("_copy"):
            base = self._base(as_name(inside(copy, "name")), inside(copy, "source"), entry, depth)
            return _copied(base, entry)
        if based_on := _items(entry.get("extends") or None):
            base = self._base(as_name(based_on[-1]), None, entry, depth)
            others = (f"other base, {prose(name)[:40]}" for name in based_on[:-1])
            return extended(base._replace(unread=(*base.unread, *others)), entry)
        has_signs = any(key.endswith(SIGNS) and plain_key(key[:-1]) in SECTIONS for key in entry)
        return extended(Derived({}), entry) if has_signs else Derived(entry)

    def _base(self, name: str, source: object, entry: dict[str, Any], depth: int) -> Derived:
        for other in self._by_name.get(fold(name), [])[:_LONGEST_LIST]:
            is_from_the_source = fold(prose(source)) in ("", fold(prose(other.get("source"))))
            if other is not entry and is_from_the_source:
                return self.resolved(other, depth + 1)
        return in_the_library(name)
