"""A spell's entry, from which its odds, its resolving and its worth to the tactics all come."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from attrs import frozen

from tracker.engine.state.keys import Setting, read_settings
from tracker.engine.state.kinds import (
    COUNT,
    DOSE,
    NAME,
    SWITCH,
    TEXT,
    Catalogue,
    Kind,
    ListOf,
    Number,
    OneOf,
    merged,
)
from tracker.engine.state.names import new_name
from tracker.model.errors import Refused
from tracker.rules.d20.terms import ABILITY, CREATURE_TYPES, DAMAGE_TYPES, NoCatalogue, slug, spoken

SHAPES = ("sphere", "cube", "cone", "line", "wall", "aura")
_LARGEST_AREA = 120  # feet; a larger one would be slow to aim
_CANTRIP_STEPS = (5, 11, 17)  # the levels at which a cantrip grows


class Area(NamedTuple):
    shape: str
    feet: int  # a radius, a side or a length

    def __str__(self) -> str:
        return f"{self.feet} ft {self.shape}"


@frozen(eq=False)
class Spell:
    """The fields are the keys of an entry, which docs/rules/d20-spells.md explains."""

    name: str
    level: int | None = None  # None for a spell that the tracker knows nothing of
    time: str = "action"
    range: int = 0  # feet; 0 is the caster, and 5 is a touch
    area: Area | None = None
    targets: int = 1
    more_targets: int = 0
    rays: int = 0
    chooses: bool = False
    only: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    immunity: str = ""
    needs_sight: bool = False
    ignores_cover: bool = False
    attack: str = ""
    save: str = ""
    half: bool = False
    damage: tuple[str, ...] = ()
    heal: str = ""
    temp_hp: str = ""
    more: str = ""
    more_every: int = 1
    add_mod: bool = False
    status: tuple[str, ...] = ()
    lingers: str = ""
    rounds: int = 0
    until: str = ""
    save_ends: str = ""
    ends_on: str = ""
    concentration: bool = False
    zone: str = ""
    waits: bool = False
    again: str = ""
    rams: bool = False
    moves_on: bool = False
    cures: tuple[str, ...] = ()
    revives: bool = False
    hp_pool: str = ""
    hp_limit: int = 0
    push: int = 0
    drains: bool = False
    never_fells: bool = False
    teleport: bool = False
    note: str = ""
    by_hand: bool = False

    def __str__(self) -> str:
        return spoken(self.name).replace("hunters", "hunter's")

    @property
    def has_an_effect(self) -> bool:
        """Say whether the tracker does anything for this spell besides spending its slot."""
        effects = self.damage, self.heal, self.temp_hp, self.status, self.cures, self.teleport
        return any(effects)

    @property
    def grows(self) -> bool:
        return bool(self.level and (self.more or self.more_targets or self.rays))

    @property
    def lasts(self) -> bool:
        """Say whether the spell goes on acting, and not merely through a status that it gave."""
        return bool(self.zone or self.again)

    def steps(self, slot: int, caster_level: int) -> int:
        """Return how often the spell has grown: by its slot, or for a cantrip by its caster."""
        if not self.level:
            return sum(caster_level >= level for level in _CANTRIP_STEPS)
        return max(0, slot - self.level) // self.more_every


class _AreaKind(Kind[Area]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> Area:
        shape, _, feet = text.partition(" ")
        if not feet:
            raise Refused(f'{key} is a shape and its feet, as in "sphere 20", and not "{text}"')
        return Area(
            OneOf(*SHAPES).read(shape, key, rules), Number(1, _LARGEST_AREA).read(feet, key, rules)
        )


class _TypedDice(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        dice, _, kind = text.rpartition(" ")
        if not dice:
            raise Refused(f'{key} is dice and a type, as in "8d6 fire", and not "{text}"')
        return f"{DOSE.read(dice, key, rules)} {OneOf(*DAMAGE_TYPES).read(kind, key, rules)}"


_FEW, _TYPES = Number(1, 20), ListOf(OneOf(*CREATURE_TYPES))
_KINDS: dict[str, Kind[Any]] = {
    "level": Number(0, 9),
    "time": OneOf("action", "bonus", "reaction", "long"),
    "area": _AreaKind(),
    "attack": OneOf("melee", "ranged"),
    "damage": ListOf(_TypedDice()),
    "lingers": _TypedDice(),
    "until": OneOf("this-turn", "their-next-turn", "my-next-turn"),
    "ends_on": OneOf("damage", "attacking"),
    "zone": OneOf("start", "end", "step"),
    "again": OneOf("action", "bonus"),
    "immunity": NAME,
    "note": TEXT,
    "push": Number(0, 100),
    **dict.fromkeys(("range", "rounds", "hp_limit"), COUNT),
    **dict.fromkeys(("targets", "more_targets", "rays", "more_every"), _FEW),
    **dict.fromkeys(("only", "never"), _TYPES),
    **dict.fromkeys(("save", "save_ends"), ABILITY),
    **dict.fromkeys(("heal", "temp_hp", "more", "hp_pool"), DOSE),
    **dict.fromkeys(("status", "cures"), ListOf(NAME)),
    **dict.fromkeys(("chooses", "half", "add_mod", "concentration", "waits", "revives"), SWITCH),
    **dict.fromkeys(("drains", "teleport", "by_hand", "needs_sight", "ignores_cover"), SWITCH),
    **dict.fromkeys(("rams", "moves_on", "never_fells"), SWITCH),
}
SETTINGS = {key: Setting(key, kind, None) for key, kind in _KINDS.items()}
_MOST_PARTS = 3


def read_spell(name: str, entry: Mapping[str, Any]) -> Spell:
    given: dict[str, Any] = merged({}, read_settings(entry, SETTINGS, NoCatalogue))
    given["status"] = tuple(status.lower() for status in given.get("status", ()))
    spell = Spell(new_name(slug(name)), **given)
    faults = {
        "A spell needs a level, which is 0 for a cantrip": spell.level is None,
        "A spell has an attack or a save, and not both": spell.attack and spell.save,
        "A zone needs an area": spell.zone and not spell.area,
        "An attack has a target, and no area": spell.attack and spell.area,
        "save_ends and lingers are about a status, so give one": (spell.save_ends or spell.lingers)
        and not spell.status,
        f"A spell's damage has at most {_MOST_PARTS} parts": len(spell.damage) > _MOST_PARTS,
    }
    if found := [fault for fault, is_so in faults.items() if is_so]:
        raise Refused(*found)
    return spell
