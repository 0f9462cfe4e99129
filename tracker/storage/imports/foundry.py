"""Actors exported from Foundry. Versions before 10 say `data` where later ones say `system`."""

from __future__ import annotations

from functools import partial
from typing import Any

from tracker.storage.imports import foundry_blocks
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.storage.imports.figures import figure, given, is_number, modifier, whole
from tracker.storage.imports.foundry_blocks import system_of
from tracker.storage.imports.json_text import as_list, as_name, inside
from tracker.storage.imports.monsters import proficiency

# The ways that the dnd5e system works out AC with no armour: a base, and the abilities it adds.
_UNARMOURED = {
    "default": (10, ["dex"]),
    "mage": (13, ["dex"]),
    "draconic": (13, ["dex"]),
    "unarmoredMonk": (10, ["dex", "wis"]),
    "unarmoredBarb": (10, ["dex", "con"]),
    "unarmoredBard": (10, ["dex", "cha"]),
}


def _hit_points(system: object) -> Any:
    return inside(system, "attributes", "hp") or inside(system, "health")


def is_actor(entry: dict[str, Any]) -> bool:
    system = system_of(entry)
    return isinstance(system, dict) and (
        entry.get("type") in ("npc", "character") or _hit_points(system) is not None
    )


def actor(entry: dict[str, Any], where: str, bundle: Bundle) -> Recruit:
    name, system = as_name(entry.get("name")), system_of(entry)
    hp = _hit_points(system)
    if inside(hp, "max") == 0 and not inside(hp, "value"):  # the HP was never filled in
        hp = None
    ac, bonus = _armour_class(entry), _initiative_bonus(system)
    if ac is None and inside(system, "attributes", "ac"):
        bundle.leave_out(f"the AC of {name}, which Foundry works out")
    if bonus is None and inside(system, "attributes", "init", "bonus"):
        bundle.leave_out(f"the initiative bonus of {name}, which Foundry works out")
    if entry.get("effects"):
        bundle.leave_out("active effects")
    values = {
        "hp": figure(hp.get("value") if isinstance(hp, dict) else hp),
        "max_hp": whole(inside(hp, "max")) or None,
        "cover": whole(inside(hp, "temp")) or None,
        "ac": ac,
        "init_bonus": bonus,
        "pc": entry.get("type") == "character" or None,
    }
    return Recruit(where, name, given(values), block=partial(foundry_blocks.read, entry))


def _ability(system: object, ability: str) -> int | None:
    return modifier(inside(system, "abilities", ability, "value"))


def _armour_class(entry: dict[str, Any]) -> int | None:
    """Return the actor's AC. An export seldom holds the total, so it is usually worked out here."""
    system = system_of(entry)
    ac = inside(system, "attributes", "ac")
    if not isinstance(ac, dict):
        return whole(ac)
    method, flat = str(ac.get("calc") or ""), whole(ac.get("flat"))
    if method == "flat" and flat is not None:
        return flat
    if (total := whole(ac.get("value"))) is not None:
        return total
    worn = _equipped_armour(entry)
    shield = _protection(worn.pop("shield")) if "shield" in worn else 0
    if method in ("natural", "") and flat is not None:
        return flat + shield
    if method not in _UNARMOURED or (dexterity := _ability(system, "dex")) is None:
        return None
    if method == "default" and worn:
        weight, armour = worn.popitem()
        cap = whole(armour.get("dex"))
        capped = dexterity if cap is None else min(cap, dexterity)
        return _protection(armour) + (0 if weight == "heavy" else capped) + shield
    base, abilities = _UNARMOURED[method]
    return base + sum(_ability(system, ability) or 0 for ability in abilities) + shield


def _equipped_armour(entry: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return the armour that is worn, by its kind: light, medium, heavy, natural or shield."""
    worn = {}
    for item in map(system_of, as_list(entry.get("items"))):
        armour = inside(item, "armor")
        kind = inside(item, "type", "value") or inside(armour, "type")
        is_armour = kind in ("light", "medium", "heavy", "natural", "shield")
        if is_armour and inside(item, "equipped") and inside(armour, "value"):
            worn[kind] = armour
    return worn


def _protection(armour: dict[str, Any]) -> int:
    return (whole(armour["value"]) or 0) + (whole(armour.get("magicalBonus")) or 0)


def _initiative_bonus(system: object) -> int | None:
    init = inside(system, "attributes", "init")
    if init is None:  # Pathfinder 2e rolls Perception
        older = inside(system, "attributes", "perception", "value")
        if (perception := whole(inside(system, "perception", "mod") or older)) is not None:
            return perception
    ability = _ability(system, str(inside(init, "ability") or "dex"))
    if ability is None and (total := whole(inside(init, "total"))) is not None:
        return total
    extra = figure(inside(init, "value") or inside(init, "bonus"))
    if not extra:
        return ability
    if extra.lstrip("+ ") in ("@prof", "@attributes.prof"):
        challenge = inside(system, "details", "cr")
        return None if challenge is None else (ability or 0) + proficiency(challenge)
    return (ability or 0) + int(float(extra)) if is_number(extra) else None
