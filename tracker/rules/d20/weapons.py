"""A creature's own weapon, and the line that it is kept as: `bite bonus=7 damage=1d6+4`."""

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
from tracker.rules.d20.terms import ABILITY, DAMAGE_TYPES, FEET


class Part(NamedTuple):
    """Damage of one type."""

    dice: Dice
    type: str


class Weapon(NamedTuple):
    name: str
    bonus: int = 0
    damage: str = ""
    type: str = ""
    damage2: str = ""
    type2: str = ""
    reach: int | None = None
    range: str = ""  # `80/320`: beyond the first, attacks have disadvantage
    save: str = ""
    dc: int = 0
    negates: bool = False  # a save avoids all the damage, and not half
    area: str = ""  # its shape, which only the tactics use
    recharge: int = 0
    uses: int = 0  # between rests
    magical: bool = False
    legendary: int = 0  # how many legendary actions it costs, if it is one

    def __str__(self) -> str:
        return self.name

    @property
    def settings(self) -> dict[str, Any]:
        """Those that are not at their default."""
        usual = self._field_defaults
        return {key: one for key, one in self._asdict().items() if one != usual.get(key, one)}

    @property
    def line(self) -> str:
        return " ".join([self.name, *(f"{key}={shown(one)}" for key, one in self.settings.items())])

    @property
    def parts(self) -> list[Part]:
        given = ((self.damage, self.type), (self.damage2, self.type2))
        return [Part(read_dice(dice), kind) for dice, kind in given if dice]

    @property
    def melee_reach(self) -> int:
        """In feet; 0 for one that is only shot, thrown or saved against."""
        if self.reach is not None:
            return self.reach or FEET  # a swarm's is 0, but nobody shares a square here
        return 0 if self.range or self.save else FEET

    @property
    def normal_range(self) -> int:
        return int(self.range.partition("/")[0] or 0)

    @property
    def longest(self) -> int | None:
        """How far off its target may be. None for one that is saved against, if nothing is set."""
        return max(self.melee_reach, int(self.range.rpartition("/")[2] or 0)) or None

    @property
    def is_limited(self) -> bool:
        return bool(self.recharge or self.uses)


class _Range(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        feet = [Number(1).read_text(one.strip(), key, rules) for one in text.split("/", 1)]
        if feet != sorted(feet):
            raise Refused(
                f'{key} is the normal range and then the long, as in 80/320, not "{text}"'
            )
        return "/".join(map(str, feet))


class _Recharge(Number):
    """A stat block's `5-6` is 5."""

    def read_text(self, text: str, key: str, rules: Catalogue) -> int:
        return super().read_text(re.sub(r"(?<=[0-9])[-–]6$", "", text), key, rules)


_TYPE = OneOf(*DAMAGE_TYPES)
SETTINGS: dict[str, Setting[Any]] = by_name(
    Setting("bonus", WHOLE, 0),
    Setting("damage", DOSE, ""),
    Setting("type", _TYPE, ""),
    Setting("damage2", DOSE, ""),
    Setting("type2", _TYPE, ""),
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
)


class _NoCatalogue:
    """No setting of a weapon is chosen from the rules' own lists."""

    species = gear = ()


def amended(weapon: Weapon, given: Mapping[str, object]) -> Weapon:
    """Refuses what makes no weapon."""
    name = new_name(weapon.name)
    if re.search("[=,]", name):
        raise Refused(f'A weapon cannot be called "{name}", with a comma or an = in it')
    settings: dict[str, Any] = merged(weapon.settings, read_settings(given, SETTINGS, _NoCatalogue))
    new = Weapon(name, **settings)
    if bool(new.save) != bool(new.dc):
        raise Refused(f"{name} needs both save= and dc=, or neither")
    return new


@lru_cache(maxsize=1024)
def read_weapon(line: str) -> Weapon:
    name, *pairs = re.split(r"\s(?=\w+=)", line)
    given = {key.lower(): value for key, _, value in (one.partition("=") for one in pairs)}
    return amended(Weapon(name), given)


class WeaponLine(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        return read_weapon(text).line
