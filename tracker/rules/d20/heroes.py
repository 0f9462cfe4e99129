"""A sound hero of each class and level, worked out from classes.toml."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Any

from tracker.engine.ruleset import data_beside
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import shown
from tracker.model.statblock import usual_slots
from tracker.model.weapon import Weapon
from tracker.rules.d20.terms import CLASSES, spoken
from tracker.rules.d20.values import CLASS, WEAPONS, level_of, modifier, proficiency_at

_SCORES = (16, 14, 14, 12, 10, 8)  # from the best ability to the worst
_IMPROVES_AT = (4, 8, 12, 16, 19)
_HIGHEST_SCORE = 20
_MAGICAL_FISTS_FROM = 6


@cache
def _data() -> Mapping[str, Any]:
    return data_beside(__file__, "classes.toml")


class Hero:
    def __init__(self, class_name: str, level: int) -> None:
        self.entry: Mapping[str, Any] = _data()["classes"][class_name]
        self.level, self.proficiency = level, proficiency_at(level)
        self.scores = dict(zip(self.entry["abilities"], _SCORES, strict=True))
        for _ in (at for at in self.entry.get("improves_at", _IMPROVES_AT) if at <= level):
            best = next(name for name, score in self.scores.items() if score < _HIGHEST_SCORE)
            self.scores[best] += 2

    def _modifier(self, ability: str) -> int:
        return (self.scores[ability] - 10) // 2

    def _reached(self, key: str) -> list[Any]:
        """Return the entries of a table by level, up to the hero's own."""
        return [value for at, value in self.entry.get(key, {}).items() if int(at) <= self.level]

    def _latest(self, key: str) -> Any:
        return next(reversed(self._reached(key)), None)

    def _gathered(self, key: str) -> list[str]:
        return list(chain.from_iterable(self._reached(key)))

    def values(self) -> dict[str, object]:
        entry, armour = self.entry, self.entry["armour"]
        attacks = self._latest("attacks") or 0
        values = {
            "level": self.level,
            "creature_type": "humanoid",
            "hit_die": entry["hit_die"],
            **self.scores,
            **{f"{name}_save": self._modifier(name) + self.proficiency for name in entry["saves"]},
            "ac": armour["base"] + sum(map(self._modifier, armour.get("add", ()))),
            **{key: self._latest(key) for key in ("speed", "init_advantage", "critical_range")},
            "weapons": list(self._weapons()),
            "multiattack": entry["weapons"][:1] * attacks,
            "multiattack_or": entry["weapons"][1:] * attacks,
            "traits": self._gathered("traits"),
            **self._spellcasting(),
            "text": [f"{name}: yours to play." for name in self._gathered("by_hand")],
        }
        return {key: value for key, value in values.items() if value not in (None, [])}

    def _weapons(self) -> Iterator[str]:
        style = self.entry.get("first_weapon", {})
        for number, name in enumerate(self.entry["weapons"]):
            has_style = number == 0 and self.level >= style.get("from", 1)
            yield self._weapon(name, _data()["weapons"][name], style if has_style else {})
        if die := self._latest("unarmed"):
            fist = {"damage": die, "type": "bludgeoning", "ability": "dex", "cost": "bonus"}
            yield self._weapon(
                "unarmed strike", fist | {"magical": self.level >= _MAGICAL_FISTS_FROM}, {}
            )

    def _weapon(self, name: str, kind: Mapping[str, Any], style: Mapping[str, int]) -> str:
        settings = dict(kind)
        ability = self._modifier(settings.pop("ability"))
        settings["bonus"] = ability + self.proficiency + style.get("bonus", 0)
        settings["damage"] += f"{ability + style.get('damage', 0):+}"
        return shown(Weapon(name, **settings))

    def _spellcasting(self) -> dict[str, object]:
        caster, spells, daily = (
            self.entry.get("caster"),
            self._gathered("spells"),
            self._gathered("daily"),
        )
        if not (caster and spells):
            return {}
        return {
            "spell_mod": self._modifier(caster["ability"]),
            "spell_slots": usual_slots(caster["kind"], self.level),
            "spells": [*spells, *daily],
            "spell_uses": [f"{name} 1/day" for name in daily],
        }


def usual_values(who: Fighter) -> Mapping[str, object]:
    """Return what a class gives. Someone who comes with weapons has been built already."""
    class_name = who[CLASS]
    return (
        Hero(class_name, level_of(who)).values()
        if isinstance(class_name, str) and not who[WEAPONS]
        else {}
    )


def usual_hp(who: Fighter) -> int | None:
    """Return the whole hit die at first level, and its rounded-up mean at each level after."""
    if (class_name := who[CLASS]) not in CLASSES:
        return None
    entry, level = _data()["classes"][class_name], level_of(who)
    each_level = modifier("con", who) + entry.get("more_hp", 0)
    return int(
        max(1, entry["hit_die"] + (level - 1) * (entry["hit_die"] // 2 + 1) + level * each_level)
    )


def summary(class_name: str) -> str:
    entry = _data()["classes"][class_name]
    casts = ["spells"] if "caster" in entry else []
    traits = chain.from_iterable(entry.get("traits", {}).values())
    return ", ".join([entry["weapons"][0], *casts, *map(spoken, traits)])
