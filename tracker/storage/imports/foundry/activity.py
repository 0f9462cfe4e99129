"""An item's attack or saving throw, written out as a stat block's sentence.

From version 4 of the dnd5e system its fields are in an activity, and before that in the item.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from tracker.storage.imports.foundry import formulas
from tracker.storage.imports.foundry.actor import Actor
from tracker.storage.imports.foundry.documents import at_path, has_property, listed, system_of
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import number
from tracker.storage.imports.prose import prose
from tracker.storage.imports.whole_blocks import ABILITIES

_ABILITY_NAMES = {name[:3]: name.title() for name in ABILITIES}
_PROFICIENCIES = {"simpleM": "sim", "simpleR": "sim", "martialM": "mar", "martialR": "mar"}


class Activity(NamedTuple):
    actor: Actor
    item: dict[str, Any]
    fields: Any  # None before version 4

    def own(self, path: str) -> Any:
        return at_path(self.fields, path)

    def of_item(self, path: str) -> Any:
        return at_path(system_of(self.item), path)

    def sentence(self) -> str:
        """Return the sentence, or "" if there is no damage or a formula cannot be worked out."""
        kind = prose(self.own("type") or self.of_item("actionType"))
        damage = self.damage()
        if damage and kind == "save" and (save := self.save()):
            half = "" if self.own("damage.onSave") in ("none", "full") else ", or half as much"
            return f"{self._targets()} must make a {save}, taking {damage} damage{half}."
        if damage and (kind == "attack" or kind.endswith("ak")) and (opening := self.opening()):
            return f"{opening}. Hit: {damage} damage."
        return ""

    def look_up(self, path: str) -> object:
        return self._modifier if path == "mod" else self.actor.look_up(path)

    def shared(self, key: str) -> Any:
        """Return the range or the target: a weapon's own, unless the activity overrides it."""
        is_the_items = self.of_item(key) is not None and not self.own(f"{key}.override")
        return self.of_item(key) if is_the_items else self.own(key)

    # Attack rolls

    def opening(self) -> str:
        if (bonus := self.bonus()) is None:
            return ""
        is_magical = self._is_spell or self._has("mgc")
        way = "Ranged" if self._is_ranged else "Melee"
        opening = f"{way} {'Spell' if is_magical else 'Weapon'} Attack: {bonus:+} to hit"
        return ", ".join(filter(None, [opening, self._distance()]))

    def _has(self, name: str) -> bool:
        return has_property(system_of(self.item), name)

    @property
    def _weapon_type(self) -> str:
        return prose(self.of_item("type.value") or self.of_item("weaponType"))

    @property
    def _way(self) -> str:
        """Return `melee` or `ranged` if the attack says which it is, or else nothing."""
        older = {"m": "melee", "r": "ranged"}.get(prose(self.of_item("actionType"))[:1], "")
        return prose(self.own("attack.type.value")) or older

    @property
    def _is_ranged(self) -> bool:
        return self._way == "ranged" if self._way else self._weapon_type.endswith("R")

    @property
    def _is_spell(self) -> bool:
        is_an_older_spell = prose(self.of_item("actionType")).endswith("sak")
        return self.own("attack.type.classification") == "spell" or is_an_older_spell

    @property
    def _modifier(self) -> int:
        actor = self.actor
        named = prose(self.own("attack.ability") or self.of_item("ability"))
        if named == "spellcasting" or (not named and self._is_spell):
            return actor.modifier(actor.spellcasting)
        if named:
            return actor.modifier(named)
        if self._has("fin") or (self._weapon_type == "natural" and self.fields):
            return max(actor.modifier("str"), actor.modifier("dex"))
        is_thrown = self._weapon_type.endswith("M")
        return actor.modifier("dex" if self._is_ranged and not is_thrown else "str")

    @property
    def _is_proficient(self) -> bool:
        if (stated := self.of_item("proficient")) is not None:
            return bool(stated)
        if not self.actor.is_a_character or self._weapon_type not in _PROFICIENCIES:
            return self._weapon_type != "improv" or not self.actor.is_a_character
        known = listed(self.actor.get("traits.weaponProf.value"))
        return _PROFICIENCIES[self._weapon_type] in known or self.of_item("type.baseItem") in known

    def _added(self, to: str) -> list[object]:
        """Return the formulas that the item's magic and its owner add to `attack` or `damage`."""
        kind = f"{'r' if self._is_ranged else 'm'}{'s' if self._is_spell else 'w'}ak"
        is_attuned = self.of_item("attunement") != "required" or self.of_item("attuned")
        return [
            self.of_item("magicalBonus") if is_attuned else 0,
            self.actor.get(f"bonuses.{kind}.{to}"),
        ]

    def bonus(self) -> int | None:
        attack = self.own("attack") or self.of_item("attack")
        parts = [inside(attack, "bonus") or self.of_item("attackBonus")]
        if not inside(attack, "flat"):
            parts += ["@mod", "@prof" if self._is_proficient else 0, *self._added("attack")]
        return formulas.total_of(_sum_of(parts), self.look_up)

    def _distance(self) -> str:
        given = self.shared("range")
        normal, long, reach = (_length(inside(given, key)) for key in ("value", "long", "reach"))
        unit = _unit(given)
        ranges = (
            f"range {normal}/{long} {unit}" if long and long != normal else f"range {normal} {unit}"
        )
        if self._is_ranged:
            return ranges if normal else ""
        usual = "reach 10 ft" if self._has("rch") else "reach 5 ft"
        if self.fields is None or self.item.get("type") != "weapon" or self.own("range.override"):
            # There is one distance, which is the reach unless the weapon is thrown.
            is_thrown = long and normal
            return (
                f"{usual} or {ranges}"
                if is_thrown
                else f"reach {normal} {unit}"
                if normal
                else usual
            )
        melee = f"reach {reach} {unit}" if reach else usual
        is_also_ranged = self._has("thr") or (self._weapon_type == "natural" and not self._way)
        return f"{melee} or {ranges}" if normal and is_also_ranged else melee

    # Damage

    def damage(self) -> str:
        """Return the damage as in `2d6+4 piercing plus 1d6 acid`, or "" if it is not understood."""
        is_an_attack = self.own("type") == "attack" or prose(self.of_item("actionType")).endswith(
            "ak"
        )
        parts: list[str] = []
        for formula, types in self._parts():
            added = self._added("damage") if is_an_attack and not parts else []
            if (dice := formulas.simplified(_sum_of([formula, *added]), self.look_up)) is None:
                return ""
            parts.append(f"{'0' if dice.startswith('-') else dice} {prose(types, ' or ')}".strip())
        return " damage plus ".join(parts)

    def _parts(self) -> Iterator[tuple[object, object]]:
        if self.fields is None:
            for part in listed(self.of_item("damage.parts")):
                if isinstance(part, list) and len(part) == 2:
                    yield part[0], part[1]
            return
        has_base = self.own("type") == "attack" and self.own("damage.includeBase") is not False
        base = self.of_item("damage.base")
        if has_base and (formula := formula_of(base)):
            is_rolled = "d" in (formulas.simplified(formula, self.look_up) or "")
            is_a_natural_spell = self._is_spell and self._weapon_type == "natural"
            needs_the_modifier = is_rolled and not is_a_natural_spell and "@mod" not in formula
            yield f"{formula}+@mod" if needs_the_modifier else formula, inside(base, "types")
        for part in listed(self.own("damage.parts")):
            if formula := formula_of(part):
                yield formula, inside(part, "types")

    # Saving throws

    def dc(self) -> int | None:
        save = self.own("save") or self.own("check") or self.of_item("save")
        dc = inside(save, "dc")
        if isinstance(dc, dict):
            basis = prose(dc.get("calculation"))
            return self.actor.dc(basis) if basis else self.actor.total(dc.get("formula")) or None
        basis = prose(inside(save, "scaling"))
        return number(dc) or (self.actor.dc(basis) if basis not in ("", "flat") else None)

    def save(self) -> str:
        ability = prose(inside(self.own("save") or self.of_item("save"), "ability"))[:3]
        name = _ABILITY_NAMES.get(ability)
        return f"DC {self.dc()} {name} saving throw" if name and self.dc() else ""

    def _targets(self) -> str:
        target, given = self.shared("target"), self.shared("range")
        shape = inside(target, "template") or target
        kind = prose(inside(shape, "type"))
        size = _length(inside(shape, "size") or inside(shape, "value"))
        area = f"{size} {_unit(shape)}"
        away = f"{_length(inside(given, 'value'))} {_unit(given)}"
        is_away = _length(inside(given, "value")) and inside(given, "units") != "self"
        if size and kind in ("cone", "line"):
            return f"Each creature in a {area} {kind}"
        if size and kind in ("radius", "sphere", "cylinder", "circle"):
            around = f"{area} radius, at a point within {away}" if is_away else f"{area} emanation"
            return f"Each creature in a {around}"
        if size and kind in ("cube", "square", "wall"):
            return f"Each creature in a {area} {kind}" + (f" within {away}" if is_away else "")
        if inside(given, "units") == "touch":
            return "One creature that it touches"
        return f"One creature within {away}" if is_away else "One creature"


def formula_of(part: object) -> str:
    if inside(part, "custom", "enabled"):
        return prose(inside(part, "custom", "formula"))
    size = number(inside(part, "denomination"))
    dice = f"{number(inside(part, 'number')) or 1}d{size}" if size else ""
    return "+".join(filter(None, [dice, prose(inside(part, "bonus"))]))


def _sum_of(parts: list[object]) -> str:
    return "+".join(str(part) for part in parts if part)


def _length(value: object) -> str:
    text = prose(value).removesuffix(".0")
    return text if number(text) else ""


def _unit(distance: object) -> str:
    units = prose(inside(distance, "units"))
    return {"m": "m", "mi": "miles", "km": "km"}.get(units, "ft")
