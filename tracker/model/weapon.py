"""A weapon that belongs to one creature, as in a stat block. Field names are the save's keys."""

from __future__ import annotations

from typing import Any

from attrs import fields, frozen

USUAL_REACH = 5  # feet


@frozen(cache_hash=True)
class Weapon:
    name: str
    bonus: int = 0
    damage: str = ""
    type: str = ""
    damage2: str = ""
    type2: str = ""
    damage3: str = ""
    type3: str = ""
    reach: int | None = None
    range: str = ""  # `80/320`: beyond the first, attacks have disadvantage
    save: str = ""
    dc: int = 0
    negates: bool = False  # A save avoids all the damage, and not half.
    area: str = ""  # its shape, which only the tactics use
    recharge: int = 0
    uses: int = 0  # between rests
    magical: bool = False
    legendary: int = 0  # how many legendary actions it costs, if it is one
    cost: str = ""  # `bonus`, `free` or `legendary`, if it does not take the turn's action
    short_rest: bool = False  # A short rest brings its uses back.
    status: str = ""  # for whoever fails its save
    rounds: int = 0  # how long the status lasts, if it runs out
    repeat: bool = False  # The save is made again at the end of each turn.
    once: bool = False  # It acts on each creature only once.
    spares_friends: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def settings(self) -> dict[str, Any]:
        """Return the fields after the name that are not at their default."""
        values = ((key, getattr(self, key.name)) for key in fields(Weapon)[1:])
        return {key.name: value for key, value in values if value != key.default}

    @property
    def melee_reach(self) -> int:
        """Return the reach in feet, or 0 if the weapon is only shot, thrown or saved against."""
        if self.reach is not None:
            return self.reach or USUAL_REACH  # A swarm's is 0, but nobody shares a square here.
        return 0 if self.range or self.save else USUAL_REACH

    @property
    def normal_range(self) -> int:
        return int(self.range.partition("/")[0] or 0)

    @property
    def longest(self) -> int | None:
        """Return the greatest distance to a target in feet, or None if there is no limit."""
        return max(self.melee_reach, int(self.range.rpartition("/")[2] or 0)) or None

    @property
    def is_limited(self) -> bool:
        return bool(self.recharge or self.uses)
