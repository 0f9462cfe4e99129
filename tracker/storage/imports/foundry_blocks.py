"""The whole stat block of a Foundry actor, whose attacks are items with fields of their own.

From version 4 of its dnd5e system, those fields are in an item's activities.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.model.statblock import Passage, Section, StatBlock
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import number
from tracker.storage.imports.monsters import proficiency
from tracker.storage.imports.prose import prose
from tracker.storage.imports.whole_blocks import ABILITIES

_DEFENCES = {"resist": "dr", "immune": "di", "vulnerable": "dv", "condition_immune": "ci"}
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_SECTIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary",
}
_SPEEDS = ("walk", "fly", "swim", "climb", "burrow")
_SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")


def system_of(document: object) -> Any:
    return inside(document, "system") or inside(document, "data")


def _as_list(value: object) -> list[Any]:
    """Return the items of a list, or the values of a table keyed by id; otherwise nothing."""
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _sum_of_numbers(formula: str) -> int:
    """Return the total of a formula that has no dice in it."""
    return sum(map(int, re.findall(r"[+-]?[0-9]+", formula)))


class _Actor(NamedTuple):
    scores: dict[str, int]
    proficiency: int
    spellcasting: str

    def modifier(self, ability: str) -> int:
        return (self.scores.get(ability, 10) - 10) // 2


def read(entry: dict[str, Any]) -> StatBlock:
    system = system_of(entry)
    items = [item for item in _as_list(entry.get("items")) if isinstance(item, dict)]
    abilities = {name[:3]: inside(system, "abilities", name[:3]) for name in ABILITIES}
    scores = {
        name: score
        for name, ability in abilities.items()
        if (score := number(inside(ability, "value"))) is not None
    }
    spellcasting = prose(inside(system, "attributes", "spellcasting"))
    actor = _Actor(scores, _proficiency(system, items), spellcasting)
    saves = {
        name: actor.modifier(name) + actor.proficiency
        for name, ability in abilities.items()
        if inside(ability, "proficient")
    }
    defences = {key: _defence(inside(system, "traits", trait)) for key, trait in _DEFENCES.items()}
    details = {
        "Challenge": prose(inside(system, "details", "cr")),
        "Senses": _distances(inside(system, "attributes", "senses"), _SENSES),
        "Languages": prose(inside(system, "traits", "languages", "value"), ", "),
        "Spells": prose([item.get("name") for item in items if item.get("type") == "spell"], ", "),
    }
    passages = [_passage(actor, item) for item in items if item.get("type") in ("weapon", "feat")]
    if resistances := number(inside(system, "resources", "legres", "max")):
        passages.append(Passage("trait", f"Legendary Resistance ({resistances}/Day)", ""))
    return StatBlock(
        scores,
        saves,
        _distances(inside(system, "attributes", "movement"), _SPEEDS)
        or prose(inside(system, "attributes", "speed", "value")),
        {key: words for key, words in defences.items() if words},
        {label: text for label, text in details.items() if text},
        passages,
        number(inside(system, "resources", "legact", "max")) or None,
    )


def _proficiency(system: object, items: list[dict[str, Any]]) -> int:
    """Return the proficiency bonus. If none is stated, class levels count as a challenge rating."""
    levels = sum(
        number(inside(system_of(item), "levels")) or 0
        for item in items
        if item.get("type") == "class"
    )
    stated = number(inside(system, "attributes", "prof"))
    return stated or proficiency(levels or prose(inside(system, "details", "cr")))


def _distances(table: object, kinds: tuple[str, ...]) -> str:
    return ", ".join(f"{kind} {feet} ft" for kind in kinds if (feet := number(inside(table, kind))))


def _defence(trait: object) -> str:
    types = [prose(kind) for kind in _as_list(inside(trait, "value"))]
    if "physical" in types:  # the oldest versions had one word for all three
        types = [*_PHYSICAL, *(kind for kind in types if kind != "physical")]
    elif "mgc" not in _as_list(inside(trait, "bypasses")):
        return prose([*types, inside(trait, "custom")], "; ")
    qualified = [f"nonmagical {kind}" if kind in _PHYSICAL else kind for kind in types]
    return prose([*qualified, inside(trait, "custom")], "; ")


def _passage(actor: _Actor, item: dict[str, Any]) -> Passage:
    system = system_of(item)
    activities = _as_list(inside(system, "activities"))
    activity = next(
        (option for option in activities if inside(option, "type") in ("attack", "save")), None
    )
    activation = inside(activity or next(iter(activities), system), "activation")
    usual: Section = "action" if item.get("type") == "weapon" else "trait"
    section = _SECTIONS.get(prose(inside(activation, "type")), usual)
    name, text = prose(item.get("name")), prose(inside(system, "description", "value"))
    if limit := _limit(system, activity):
        name = name if "(" in name else f"{name} ({limit})"
    return Passage(section, name, text, (_ItemAttack(actor, system, activity).sentence(), text))


def _limit(system: object, activity: object) -> str:
    uses = [inside(system, "uses"), inside(activity, "uses")]
    rules = [rule for use in uses for rule in _as_list(inside(use, "recovery"))]
    rolled = (inside(rule, "formula") for rule in rules if inside(rule, "period") == "recharge")
    if least := number(next(rolled, inside(system, "recharge", "value"))):
        return f"Recharge {least}"
    for use in uses:
        if per_day := number(inside(use, "max")):
            return f"{per_day}/Day"
    return ""


class _ItemAttack(NamedTuple):
    """An item's attack, or the damage that it deals against a saving throw."""

    actor: _Actor
    system: Any
    activity: Any  # None before version 4

    def sentence(self) -> str:
        """Return the attack in a stat block's usual words, or "" if a formula cannot be read."""
        kind = prose(inside(self.activity, "type") or inside(self.system, "actionType"))
        parts = list(self._damage())
        if None in parts:
            return ""
        damage = " plus ".join(filter(None, parts))
        if kind == "save":
            return self._save(damage) if damage else ""
        if kind != "attack" and not kind.endswith("ak"):
            return ""
        bonus = self._bonus()
        is_magical = self._is_spell or self._has("mgc")
        way = "Ranged" if self._is_ranged else "Melee"
        opening = f"{way} {'Spell' if is_magical else 'Weapon'} Attack"
        if bonus is None or not damage:
            return ""
        return f"{opening}: {bonus:+} to hit, {self._distance()}. Hit: {damage}."

    def _has(self, property_: str) -> bool:
        listed = inside(self.system, "properties")
        return property_ in listed if isinstance(listed, list) else bool(inside(listed, property_))

    @property
    def _is_ranged(self) -> bool:
        way = inside(self.activity, "attack", "type", "value") or inside(self.system, "actionType")
        if way:
            return prose(way).startswith("r")
        return prose(inside(self.system, "type", "value")).endswith("R")

    @property
    def _is_spell(self) -> bool:
        classed = inside(self.activity, "attack", "type", "classification")
        return classed == "spell" or prose(inside(self.system, "actionType")).endswith("sak")

    @property
    def _modifier(self) -> int:
        actor = self.actor
        named = prose(inside(self.activity, "attack", "ability") or inside(self.system, "ability"))
        if named == "spellcasting" or (not named and self._is_spell):
            return actor.modifier(actor.spellcasting)
        if named:
            return actor.modifier(named)
        if self._has("fin"):
            return max(actor.modifier("str"), actor.modifier("dex"))
        return actor.modifier("dex" if self._is_ranged else "str")

    @property
    def _magic(self) -> int:
        return number(inside(self.system, "magicalBonus")) or 0

    def _bonus(self) -> int | None:
        attack = inside(self.activity, "attack") or inside(self.system, "attack")
        written = self._formula(inside(attack, "bonus") or inside(self.system, "attackBonus") or 0)
        if written is None or "d" in written:
            return None
        added = _sum_of_numbers(written)
        if inside(attack, "flat"):
            return added
        trained = 0 if inside(self.system, "proficient") in (False, 0) else self.actor.proficiency
        return self._modifier + trained + added + self._magic

    def _formula(self, value: object) -> str | None:
        """Return a formula with its variables filled in, or None unless it is dice and numbers."""
        text = re.sub(r"\[\w*\]|\s", "", str(value)[:200])
        text = text.replace("@mod", str(self._modifier)).replace(
            "@prof", str(self.actor.proficiency)
        )
        text = re.sub(
            r"@abilities\.(\w{3})\.mod", lambda match: str(self.actor.modifier(match[1])), text
        )
        text = text.replace("+-", "-")
        return text if re.fullmatch(r"[+-]?[0-9d]{1,8}([+-][0-9d]{1,8}){0,4}", text) else None

    def _damage(self) -> Iterator[str | None]:
        for index, (formula, kind) in enumerate(self._parts()):
            dice = self._formula(
                f"{formula}+{self._magic}" if self._magic and not index else formula
            )
            if dice and "d" not in dice:
                dice = str(max(0, _sum_of_numbers(dice)))
            yield dice and f"({dice}) {prose(kind)} damage"

    def _parts(self) -> Iterator[tuple[object, object]]:
        if self.activity is None:
            parts = _as_list(inside(self.system, "damage", "parts"))
            yield from (
                (part[0], part[1]) for part in parts if isinstance(part, list) and len(part) == 2
            )
            return
        damage, base = inside(self.activity, "damage"), inside(self.system, "damage", "base")
        has_base = (
            inside(self.activity, "type") == "attack" and inside(damage, "includeBase") is not False
        )
        for part in [*([base] if has_base else []), *_as_list(inside(damage, "parts"))]:
            size, is_custom = inside(part, "denomination"), inside(part, "custom", "enabled")
            dice = f"{inside(part, 'number') or 1}d{size}" if size else ""
            added = ["@mod" if part is base and dice else "", prose(inside(part, "bonus"))]
            formula = (
                inside(part, "custom", "formula")
                if is_custom
                else "+".join(filter(None, [dice, *added]))
            )
            if formula:
                yield formula, next(iter(_as_list(inside(part, "types"))), "")

    def _distance(self) -> str:
        given = inside(
            self.activity if inside(self.activity, "range", "override") else self.system, "range"
        )
        normal, long, reach = (number(inside(given, key)) for key in ("value", "long", "reach"))
        ranges = f"range {normal}/{long} ft" if long else f"range {normal} ft"
        if self._is_ranged and normal:
            return ranges
        if normal and long:
            return f"reach {reach or 5} ft or {ranges}"
        return f"reach {reach or normal or 5} ft"

    def _save(self, damage: str) -> str:
        save = inside(self.activity, "save") or inside(self.system, "save")
        dc = inside(save, "dc")
        basis = prose(
            inside(dc, "calculation") if isinstance(dc, dict) else inside(save, "scaling")
        )
        figure = number(inside(dc, "formula") if isinstance(dc, dict) else dc)
        if basis not in ("", "flat") and not (figure and self.activity is None):
            ability = self.actor.spellcasting if basis.startswith("spell") else basis
            figure = 8 + self.actor.proficiency + self.actor.modifier(ability)
        shape = inside(self.activity, "target", "template") or inside(self.system, "target")
        feet = number(inside(shape, "size") or inside(shape, "value"))
        kind = prose(inside(shape, "type")).replace("radius", "emanation")
        negates = inside(self.activity, "damage", "onSave") == "none"
        saved = f"DC {figure} {prose(inside(save, 'ability'))} saving throw, taking {damage}"
        where = f"A {feet}-foot {kind}. " if feet else ""
        return f"{where}{saved}{'' if negates else ', or half as much'}." if figure else ""
