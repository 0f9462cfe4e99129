"""Reading a creature's own weapon from what the GM types: `bite bonus=7 damage=1d6+4`."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from tracker.dice import Dice
from tracker.engine.state.keys import Setting, by_name, read_settings
from tracker.engine.state.kinds import (
    COUNT,
    DOSE,
    SWITCH,
    WHOLE,
    Catalogue,
    Kind,
    Number,
    OneOf,
    merged,
    read_dice,
    shown,
)
from tracker.engine.state.names import new_name
from tracker.model.errors import Refused
from tracker.model.weapon import Weapon
from tracker.rules.d20.conditions import CONDITIONS
from tracker.rules.d20.terms import ABILITY, DAMAGE_TYPES, NEW, NoCatalogue


class Part(NamedTuple):
    """Damage of one type."""

    dice: Dice
    type: str
    why: str = ""  # what adds it to a weapon's own damage, such as a sneak attack


def parts_of(weapon: Weapon) -> list[Part]:
    given = (
        (weapon.damage, weapon.type),
        (weapon.damage2, weapon.type2),
        (weapon.damage3, weapon.type3),
    )
    return [Part(read_dice(dice), kind) for dice, kind in given if dice]


class _Range(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        feet = [Number(1).read_text(part.strip(), key, rules) for part in text.split("/", 1)]
        if feet != sorted(feet):
            raise Refused(
                f'{key} is the normal range and then the long, as in 80/320, not "{text}"'
            )
        return "/".join(map(str, feet))


class _Recharge(Number):
    """The lowest roll that recharges a weapon. A stat block's `5-6` is read as 5."""

    def read_text(self, text: str, key: str, rules: Catalogue) -> int:
        return super().read_text(re.sub(r"(?<=[0-9])[-–]6$", "", text), key, rules)


_TYPE = OneOf(*DAMAGE_TYPES)
SETTINGS: dict[str, Setting[Any]] = by_name(
    Setting("bonus", WHOLE, 0),
    Setting("damage", DOSE, ""),
    Setting("type", _TYPE, ""),
    Setting("damage2", DOSE, ""),
    Setting("type2", _TYPE, ""),
    Setting("damage3", DOSE, ""),
    Setting("type3", _TYPE, ""),
    Setting("reach", COUNT, None),
    Setting("range", _Range(), ""),
    Setting("save", ABILITY, ""),
    Setting("dc", COUNT, 0),
    Setting("negates", SWITCH, False),
    Setting("area", OneOf("cone", "line", "burst", "around"), ""),
    Setting("recharge", _Recharge(1, 6), 0),
    Setting("uses", COUNT, 0),
    Setting("magical", SWITCH, False),
    Setting("legendary", COUNT, 0),
    Setting("cost", OneOf("bonus", "free", "legendary"), "", generation=NEW),
    Setting("short_rest", SWITCH, False, generation=NEW),
    Setting("status", OneOf(*(condition.name for condition in CONDITIONS)), "", generation=NEW),
    Setting("rounds", Number(0, 10_000), 0, generation=NEW),
    Setting("repeat", SWITCH, False, generation=NEW),
    Setting("once", SWITCH, False, generation=NEW),
    Setting("spares_friends", SWITCH, False, generation=NEW),
)


def amended(weapon: Weapon, given: Mapping[str, object]) -> Weapon:
    """Return the weapon with the given settings changed, or refuse if they are not valid."""
    name = new_name(weapon.name)
    if re.search("[=,]", name):
        raise Refused(f'A weapon cannot be called "{name}", with a comma or an = in it')
    settings: dict[str, Any] = merged(weapon.settings, read_settings(given, SETTINGS, NoCatalogue))
    new = Weapon(name, **settings)
    if bool(new.save) != bool(new.dc):
        raise Refused(f"{name} needs both save= and dc=, or neither")
    if new.status and not new.save:
        raise Refused(f"{name} gives its status on a failed save, so it needs save= and dc=")
    return new


@lru_cache(maxsize=1024)
def read_weapon(line: str) -> Weapon:
    name, *pairs = re.split(r"\s(?=\w+=)", line)
    given = {key.lower(): value for key, _, value in (pair.partition("=") for pair in pairs)}
    return amended(Weapon(name), given)


class WeaponKind(Kind[Weapon]):
    def read(self, raw: object, key: str, rules: Catalogue) -> Weapon:
        """Read a weapon. One from a save is checked too, as it may have been edited by hand."""
        return super().read(shown(raw) if isinstance(raw, Weapon) else raw, key, rules)

    def read_text(self, text: str, key: str, rules: Catalogue) -> Weapon:
        return read_weapon(text)
