"""The HP, AC and initiative of a Foundry actor. Each is None if it cannot be worked out."""

from __future__ import annotations

from typing import Any

from tracker.storage.imports.figures import whole
from tracker.storage.imports.foundry import formulas
from tracker.storage.imports.foundry.actor import Actor, advancements, hit_die_of
from tracker.storage.imports.foundry.documents import system_of
from tracker.storage.imports.foundry.effects import is_in_use
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import number
from tracker.storage.imports.prose import prose

_AC_FORMULAS = {
    "default": "@attributes.ac.armor + @attributes.ac.dex",
    "mage": "13 + @abilities.dex.mod",
    "draconic": "13 + @abilities.dex.mod",
    "unarmoredMonk": "10 + @abilities.dex.mod + @abilities.wis.mod",
    "unarmoredBarb": "10 + @abilities.dex.mod + @abilities.con.mod",
    "unarmoredBard": "10 + @abilities.dex.mod + @abilities.cha.mod",
}
_ARMOURS = ("light", "medium", "heavy", "natural")
_ALERT_IN_2014 = 5


def _sum(*parts: int | None) -> int | None:
    return None if None in parts else sum(filter(None, parts))


def maximum_hp(actor: Actor, hp: object) -> int | None:
    stated = inside(hp, "max")
    maximum = _from_classes(actor, hp) if stated is None else actor.total(stated)
    return _sum(maximum, actor.total(inside(hp, "tempmax"))) or None


def _from_classes(actor: Actor, hp: object) -> int | None:
    levels: list[int | None] = []
    for item in actor.classes:
        faces = hit_die_of(item)
        for step in advancements(item, "HitPoints")[:1]:
            for choice in step["value"].values() if isinstance(step.get("value"), dict) else ():
                gained = {"max": faces, "avg": faces and faces // 2 + 1}.get(
                    str(choice), number(choice)
                )
                levels.append(gained and max(1, gained + actor.modifier("con")))
    each_level, overall = (actor.total(inside(hp, "bonuses", key)) for key in ("level", "overall"))
    return _sum(*levels, each_level and each_level * actor.level, overall) if levels else None


def armour_class(actor: Actor) -> int | None:
    ac = actor.get("attributes.ac")
    if not isinstance(ac, dict):
        return whole(ac)
    method, flat = prose(ac.get("calc")), whole(ac.get("flat"))
    if method == "flat" and flat is not None:
        return flat
    if (total := whole(ac.get("value"))) is not None:
        return total
    if method not in ("natural", "custom", "", *_AC_FORMULAS):
        return flat  # Foundry too falls back on this, for a method that it does not know.
    shields = _worn(actor, "shield")
    total = _sum(
        flat if method in ("natural", "") else _by_formula(actor, method, ac.get("formula")),
        _protection(shields[0]) if shields else 0,
        actor.total(ac.get("bonus")),
    )
    return total and max(total, actor.total(ac.get("min")) or 0)


def _by_formula(actor: Actor, method: str, custom: object) -> int | None:
    formula = _AC_FORMULAS.get(method, custom)
    if not formula or "dex" not in actor.scores:
        return None
    armour, dexterity = 10, actor.modifier("dex")
    if worn := _worn(actor, *_ARMOURS):
        cap = number(inside(system_of(worn[0]), "armor", "dex"))
        armour = _protection(worn[0])
        dexterity = 0 if _kind(worn[0]) == "heavy" else min(dexterity, 99 if cap is None else cap)
    own = {"attributes.ac.armor": armour, "attributes.ac.dex": dexterity}
    return formulas.total_of(formula, lambda path: own.get(path, actor.look_up(path)))


def _kind(item: dict[str, Any]) -> object:
    return inside(system_of(item), "type", "value") or inside(system_of(item), "armor", "type")


def _worn(actor: Actor, *kinds: str) -> list[dict[str, Any]]:
    return [
        item
        for item in actor.items
        if item.get("type", "equipment") == "equipment" and _kind(item) in kinds
        if inside(system_of(item), "equipped") and inside(system_of(item), "armor", "value")
    ]


def _protection(item: dict[str, Any]) -> int:
    armour = inside(system_of(item), "armor")
    magic = formulas.total_of(armour.get("magicalBonus"), str) if is_in_use(item) else 0
    return (formulas.total_of(armour["value"], str) or 0) + (magic or 0)


def initiative_bonus(actor: Actor) -> int | None:
    init = actor.get("attributes.init")
    if init is None:  # Pathfinder 2e rolls Perception
        perception = actor.get("perception.mod") or actor.get("attributes.perception.value")
        if (bonus := whole(perception)) is not None:
            return bonus
    ability = prose(inside(init, "ability")) or "dex"
    extra = inside(init, "value") or inside(init, "bonus")
    if ability not in actor.scores:
        total = whole(inside(init, "total"))
        return actor.total(extra) if total is None and extra else total
    checks = (actor.get("bonuses.abilities.check"), actor.get(f"abilities.{ability}.bonuses.check"))
    return _sum(actor.modifier(ability), _from_feats(actor), *map(actor.total, (extra, *checks)))


def _from_feats(actor: Actor) -> int:
    """Return what Alert or Jack of All Trades adds, which depends on the edition of the rules."""
    is_2024 = any(inside(system_of(item), "source", "rules") == "2024" for item in actor.classes)
    if is_2024:
        return actor.proficiency if actor.flag("initiativeAlert") else 0
    half = actor.proficiency // 2 if actor.flag("jackOfAllTrades") else 0
    return half + (_ALERT_IN_2014 if actor.flag("initiativeAlert") else 0)
