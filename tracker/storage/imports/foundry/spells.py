"""A Foundry actor's spells and slots, written as a stat block lists them."""

from __future__ import annotations

from collections import Counter
from typing import Any

from tracker.model.statblock import Passage, usual_slots
from tracker.storage.imports.foundry.actor import Actor, levels_in
from tracker.storage.imports.foundry.documents import system_of
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import number
from tracker.storage.imports.prose import prose

_SHARE_OF_LEVELS = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_ABILITIES = {"int": "Intelligence", "wis": "Wisdom", "cha": "Charisma", "con": "Constitution"}


def spell_list(actor: Actor) -> Passage | None:
    """Return the spells that are the actor's own, and not merely cast by one of their features."""
    own = [
        item
        for item in actor.items_of_type("spell")
        if not inside(item, "flags", "dnd5e", "cachedFor")
    ]
    if not own:
        return None
    prepares = any(_is_prepared(item) for item in own if _level(item))
    groups: dict[str, list[str]] = {
        _heading(level, count): [] for level, count in _slots(actor).items()
    }
    for item in own:
        if _is_prepared(item) or not (
            prepares and _level(item) and _method(item) in ("spell", "prepared")
        ):
            groups.setdefault(_group_of(actor, item), []).append(prose(item.get("name")))
    lists = " ".join(f"{heading}: {', '.join(names)}." for heading, names in groups.items())
    ability = _ABILITIES.get(actor.spellcasting)
    figures = f"The spellcasting ability is {ability} (spell save DC {actor.dc('spellcasting')}). "
    return Passage("trait", "Spells", f"{figures if ability else ''}{lists}")


def _level(item: dict[str, Any]) -> int:
    return number(inside(system_of(item), "level")) or 0


def _method(item: dict[str, Any]) -> str:
    system = system_of(item)
    return prose(inside(system, "method") or inside(system, "preparation", "mode"))


def _is_prepared(item: dict[str, Any]) -> bool:
    system = system_of(item)
    return bool(inside(system, "prepared") or inside(system, "preparation", "prepared"))


def _heading(level: int, slots: int) -> str:
    return f"Level {level} ({slots} slots)" if slots else f"Level {level}"


def _group_of(actor: Actor, item: dict[str, Any]) -> str:
    if _level(item) and (uses := actor.total(inside(system_of(item), "uses", "max"))):
        return f"{uses}/day"
    if _level(item) and _method(item) in ("atwill", "innate"):
        return "At will"
    return _heading(_level(item), _slots(actor).get(_level(item), 0))


def _slots(actor: Actor) -> dict[int, int]:
    """Return the slots by level. Newer versions store only those left, so the classes decide."""
    kinds = [
        (prose(inside(system_of(item), "spellcasting", "progression")), levels_in(item))
        for item in actor.classes
    ]
    casters = [(kind, level) for kind, level in kinds if kind in _SHARE_OF_LEVELS]
    if casters[1:]:
        casters = [("full", sum(level // _SHARE_OF_LEVELS[kind] for kind, level in casters))]
    elif level := number(actor.get("details.spellLevel") or actor.get("attributes.spell.level")):
        casters = [("full", level)]
    slots = Counter[int]()
    for kind, level in (*casters, *(pair for pair in kinds if pair[0] == "pact")):
        slots.update(dict(enumerate(usual_slots(kind, level), 1)))
    for level in range(1, 10):
        override, *stored = (
            number(actor.get(f"spells.spell{level}.{key}")) for key in ("override", "max", "value")
        )
        slots[level] = (
            max(slots[level], *(count or 0 for count in stored)) if override is None else override
        )
    return dict(sorted((+slots).items()))
