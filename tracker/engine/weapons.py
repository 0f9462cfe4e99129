"""Choosing what an attack is made with."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from tracker.dice import Dice
from tracker.engine.action import Act
from tracker.engine.fight import Fight
from tracker.engine.items import FLOOR, Thing, carried, kind_of
from tracker.engine.params import AnItem
from tracker.engine.settings import read_dice
from tracker.model.state import Item

UNARMED = Thing(Item("unarmed"), "held")


def damage_of(fight: Fight, weapon: Thing, otherwise: object) -> Dice:
    return read_dice(str(kind_of(fight, weapon.name).get("damage", otherwise)))


def held_items(act: Act) -> list[Thing]:
    return carried(act.actor, "held")


class Weapon(AnItem):
    """`with=`: by default the first that is `ready`. The screen asks only if several are."""

    def __init__(
        self,
        ready: Callable[[Act], list[Thing]] = held_items,
        *,
        mounted: Callable[[Act], Iterable[Thing]] = lambda act: (),
        **how: Any,
    ) -> None:
        super().__init__(
            lambda act: [*ready(act), *carried(act.actor), *mounted(act), UNARMED],
            lambda thing: thing.slot in ("held", FLOOR),
            "to attack with",
            name="with",
            keyed=True,
            prompt="with what?",
            **{
                "default": lambda act: next(iter(ready(act)), UNARMED),
                "offered": lambda act: len({thing.name for thing in ready(act)}) > 1,
            }
            | how,
        )
        self.ready = ready

    def options(self, act: Act) -> Mapping[str, Any]:
        """A mounted weapon is offered only to whoever can fire it."""
        offered = super().options(act).items()
        return {name: one for name, one in offered if one.slot != FLOOR or one in self.ready(act)}

    @property
    def placeholder(self) -> str:
        return "WEAPON"
