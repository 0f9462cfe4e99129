"""A Foundry actor with its effects applied, and the values that its formulas refer to."""

from __future__ import annotations

import re
from typing import Any

from tracker.model.statblock import SENSES, SHORT_ABILITIES, WAYS_TO_MOVE
from tracker.storage.imports.foundry import formulas
from tracker.storage.imports.foundry.documents import at_path, objects, system_of
from tracker.storage.imports.foundry.effects import with_effects
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import number
from tracker.storage.imports.monsters import proficiency
from tracker.storage.imports.prose import prose


class Actor:
    def __init__(self, entry: dict[str, Any]) -> None:
        self.document, self.unread_effects = with_effects(_with_its_species(entry))
        self.name = prose(entry.get("name"))
        self.is_a_character = entry.get("type") == "character"
        self.system = system_of(self.document)
        self.items: list[dict[str, Any]] = self.document["items"]
        self.classes = self.items_of_type("class")
        self.level = sum(map(levels_in, self.classes))
        challenge = self.level or prose(self.get("details.cr"))[:10]
        self.proficiency = number(self.get("attributes.prof")) or proficiency(number(challenge))
        # A score may be a sum left by an effect, but it refers to nothing.
        scores = {name: self.get(f"abilities.{name}.value") for name in SHORT_ABILITIES}
        totals = {name: formulas.total_of(score, str) for name, score in scores.items() if score}
        self.scores = {name: score for name, score in totals.items() if score is not None}
        self.unread_scores = [name for name, score in totals.items() if score is None]

    def get(self, path: str) -> Any:
        return at_path(self.system, path)

    def flag(self, name: str) -> bool:
        return bool(inside(self.document, "flags", "dnd5e", name))

    def items_of_type(self, *types: str) -> list[dict[str, Any]]:
        return [item for item in self.items if item.get("type") in types]

    def modifier(self, ability: str) -> int:
        return (self.scores.get(ability, 10) - 10) // 2

    @property
    def spellcasting(self) -> str:
        of_classes = (inside(system_of(item), "spellcasting", "ability") for item in self.classes)
        return prose(self.get("attributes.spellcasting") or next(filter(None, of_classes), ""))

    def dc(self, ability: str) -> int:
        ability = self.spellcasting if ability.startswith("spell") else ability
        return 8 + self.proficiency + self.modifier(ability)

    def total(self, formula: object) -> int | None:
        return formulas.total_of(formula, self.look_up)

    def look_up(self, path: str) -> object:
        """Return what `@path` stands for, or None."""
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["abilities", ability, "mod"]:
                return self.modifier(ability)
            case ["abilities", ability, "dc"]:
                return self.dc(ability)
            case ["attributes", "spell", "dc"] | ["attributes", "spelldc"]:
                return self.dc("spellcasting")
            case ["attributes", "spell", "mod"] | ["attributes", "spellmod"]:
                return self.modifier(self.spellcasting)
            case ["details", "level"]:
                return self.level
            case ["classes", name, "levels"]:
                return sum(levels_in(item) for item in self.classes if _identifier(item) == name)
            case ["scale", owner, name] | ["scale", owner, name, "value" | "formula"]:
                return self._scale_value(owner, name)
            case ["skills", skill, "passive"]:
                return self._passive(skill)
        value = self.get(path)
        return value if isinstance(value, str | int | float) else None

    def _passive(self, skill: str) -> int | None:
        ability, trained = (self.get(f"skills.{skill}.{key}") for key in ("ability", "value"))
        bonus = number(self.get(f"skills.{skill}.bonuses.passive")) or 0
        bonus += number(self.get(f"skills.{skill}.bonuses.check")) or 0
        training = (number(trained) or 0) * self.proficiency
        return 10 + self.modifier(prose(ability)) + training + bonus if ability else None

    def _scale_value(self, owner: str, name: str) -> object:
        """Return a value that grows with a class's level, such as a monk's die."""
        for item in self.items_of_type("class", "subclass", "race"):
            steps = advancements(item, "ScaleValue") if _identifier(item) == owner else []
            for step in steps:
                scale = inside(step, "configuration", "scale")
                own_name = inside(step, "configuration", "identifier") or _slug(step.get("title"))
                if own_name == name and isinstance(scale, dict):
                    return _value_at(scale, levels_in(item) or self.level)
        return None


def levels_in(class_item: dict[str, Any]) -> int:
    return number(inside(system_of(class_item), "levels")) or 0


def hit_die_of(class_item: dict[str, Any]) -> int | None:
    system = system_of(class_item)
    die = inside(system, "hd", "denomination") or inside(system, "hitDice")
    return number(prose(die).removeprefix("d"))


def advancements(item: dict[str, Any], kind: str) -> list[dict[str, Any]]:
    steps = objects(inside(system_of(item), "advancement"))
    return [step for step in steps if step.get("type") == kind]


def _slug(name: object) -> str:
    return "-".join(re.findall(r"\w+", prose(name).lower()))


def _identifier(item: dict[str, Any]) -> str:
    return prose(inside(system_of(item), "identifier")) or _slug(item.get("name"))


def _value_at(scale: dict[str, Any], level: int) -> object:
    reached = [key for key in scale if 0 < (number(key) or 0) <= level]
    step = scale[max(reached, key=lambda key: number(key) or 0)] if reached else {"value": 0}
    if faces := inside(step, "faces") or inside(step, "die"):
        return f"{inside(step, 'number') or inside(step, 'n') or 1}d{faces}"
    return inside(step, "value")


def speeds_in(system: object) -> dict[str, Any]:
    movement = inside(system, "movement")
    return {way: inside(movement, "speeds", way) or inside(movement, way) for way in WAYS_TO_MOVE}


def senses_in(system: object) -> dict[str, Any]:
    senses = inside(system, "senses")
    return {sense: inside(senses, "ranges", sense) or inside(senses, sense) for sense in SENSES}


def _with_its_species(entry: dict[str, Any]) -> dict[str, Any]:
    """Return the actor with its species' speeds and senses, wherever it has none of its own."""
    species = [
        system_of(item) for item in objects(entry.get("items")) if item.get("type") == "race"
    ]
    attributes = inside(system_of(entry), "attributes")
    if not species or not isinstance(attributes, dict):
        return entry
    merged = dict(attributes)
    for key, read in (("movement", speeds_in), ("senses", senses_in)):
        own, inborn = read(attributes), read(species[0])
        units = inside(attributes, key, "units") or inside(species[0], key, "units")
        merged[key] = {name: own[name] or inborn[name] for name in own} | {"units": units}
    return entry | {"system": system_of(entry) | {"attributes": merged}}
