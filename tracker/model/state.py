"""The state of a fight. Field names here are the keys of the save file."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from attrs import Factory, frozen

from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.weapon import Weapon

Value = bool | int | float | str | tuple[str, ...] | tuple[int, ...] | tuple[Weapon, ...]
Values = dict[str, Value]

PARTY = "party"
FOES = "foes"
SLOTS = ("held", "slung", "pack")

_SQUARE = re.compile(r"\s*([+-]?[0-9]{1,9})\s*,\s*([+-]?[0-9]{1,9})\s*")
_BROKEN = " (broken)"


class Square(NamedTuple):
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"

    @staticmethod
    @lru_cache(maxsize=4096)
    def read(text: str) -> Square:
        if not (match := _SQUARE.fullmatch(text.replace("−", "-"))):
            raise Refused(f'"{text}" is not a position; write whole numbers as X,Y, such as 3,4')
        square = Square(int(match[1]), int(match[2]))
        if not square.on_field:
            raise Refused(f'"{text}" is off the field, which ends at ±{limits.COORDINATE}')
        return square

    @staticmethod
    def read_if_any(text: str) -> Square | None:
        try:
            return Square.read(text)
        except Refused:
            return None

    @property
    def on_field(self) -> bool:
        return max(abs(self.x), abs(self.y)) <= limits.COORDINATE


class Item(NamedTuple):
    name: str
    broken: bool = False

    def __str__(self) -> str:
        return self.name + _BROKEN if self.broken else self.name

    @staticmethod
    def read(text: str) -> Item:
        return Item(text.removesuffix(_BROKEN), text.endswith(_BROKEN))


@frozen
class Expiry:
    """A status's end: the `count`th start or end of `who`'s turn, or end of a pass or round."""

    at: Literal["start", "end", "pass", "round"]
    count: int = 1
    who: str | None = None


@frozen
class Status:
    name: str
    amount: int | None = None
    until: Expiry | None = None
    pending: bool = False  # shown now, in force from the next pass
    other: str | None = None  # the id of the fighter or feature that the bearer is tied to
    note: str = ""  # the GM's own words, which no rule reads
    hidden: bool = False  # hidden from the players
    damage: str = ""  # dice, dealt as each of the bearer's turns begins
    damage_type: str = ""
    heal: str = ""  # dice, healed at the same moment
    action: str = ""  # the verb that the status concerns, such as the prepared action
    about: str = ""  # the skill, weapon, item or trigger that it concerns
    save: str = ""  # the ability whose saving throw ends it
    dc: int = 0  # of that saving throw
    concentration: bool = False  # It ends when `other` stops concentrating.
    sources: tuple[str, ...] = ()  # the statuses that a derived one sums up


@frozen
class Gauge:
    """The maximum of a counter, and when the counter goes back to it."""

    most: int
    refill: Literal["never", "turn", "round"] = "never"


@frozen
class Orders:
    """What the GM has told someone to do when the tracker plays them."""

    kind: Literal["guard", "protect", "unaware", "bystander", "flee"]
    place: str = ""  # to guard, or to flee to
    ward: str = ""  # the id of the one to protect


@frozen(slots=False)
class Combatant:
    id: str
    name: str
    side: str = FOES
    pc: bool = False
    hidden: bool = False
    init: int | float | None = None
    tie: int = 0  # order among equal initiatives
    hp: int | None = None
    max_hp: int | None = None
    at: Square | None = None
    held: tuple[Item, ...] = ()
    slung: tuple[Item, ...] = ()
    pack: tuple[Item, ...] = ()
    notes: str = ""
    orders: Orders | None = None
    began: int = 0  # the last pass in which their turn began
    finished: int = 0  # the last pass in which their turn ended
    statuses: tuple[Status, ...] = ()
    values: Values = Factory(dict)  # only those that differ from the ruleset's defaults
    gauges: dict[str, Gauge] = Factory(dict)  # for the values that have a maximum
    spent: Values = Factory(dict)  # memos that are forgotten as their turn begins
    marks: Values = Factory(dict)  # memos; only the save format calls them marks

    @property
    def is_ours(self) -> bool:
        """Say whether the combatant is a player character, or is on the party's side."""
        return self.pc or self.side == PARTY

    @property
    def is_marker(self) -> bool:
        """Say whether this is only a row in the order, such as a lair.

        A number under the same name is a counter of the GM's own.
        """
        return self.values.get("marker") is True

    @property
    def alias(self) -> str:
        """Return the name that the players know instead of the true one, if there is one."""
        alias = self.values.get("alias")
        return alias if isinstance(alias, str) else ""

    @property
    def only_the_alias(self) -> Values:
        """Return the values that must be kept of someone who has left."""
        return {"alias": self.alias} if self.alias else {}

    def is_ordered_to(self, *kinds: str) -> bool:
        return self.orders is not None and self.orders.kind in kinds

    @property
    def takes_part(self) -> bool:
        """Say whether the combatant can be anyone's enemy, and counts toward a win."""
        is_a_bystander = self.orders is not None and self.orders.kind == "bystander"
        return not is_a_bystander and self.values.get("marker") is not True

    @property
    def will_fight(self) -> bool:
        """Say whether the tracker may have the combatant attack."""
        return self.takes_part and not (self.orders and self.is_ordered_to("unaware", "flee"))


@frozen
class Side:
    number: int
    values: Values = Factory(dict)


@frozen
class Feature:
    """An object or area on the field. If it has no squares, its position is not tracked."""

    id: str
    kind: str
    name: str
    squares: frozenset[Square] = frozenset()
    marks: Values = Factory(dict)


@frozen
class Clock:
    """A countdown of rounds or phases."""

    left: int
    size: int  # what it counts down from
    hidden: bool = False
    in_phases: bool = False


@frozen
class Trigger:
    """A command that waits for an event. In `about` and `do`, a person is an id in braces."""

    id: str
    when: str
    do: str
    about: tuple[str, ...] = ()  # the round, place or clock; or people, sides and patterns
    creature: dict[str, Any] = Factory(dict)  # the library's entry for someone whom it adds


GoalState = Literal["open", "done", "failed"]


@frozen
class Goal:
    """Something that a side sets out to do. Its kind decides which of the subjects it has."""

    id: str
    side: str
    kind: str
    people: tuple[str, ...] = ()  # ids
    groups: tuple[str, ...] = ()  # sides and patterns, which mean whoever is in them by then
    item: str = ""
    place: str = ""  # or module
    round: int = 0
    text: str = ""
    name: str = ""  # the GM's own name for it
    optional: bool = False
    hidden: bool = False
    state: GoalState = "open"
    settled: int = 0  # higher for a goal that was done or failed later
    missing: tuple[str, ...] = ()  # the names of its subjects that are no longer in the fight


@frozen
class Scene:
    """What the recap needs of a scene that is over."""

    id: str
    name: str
    rounds: int = 0
    winner: str = ""
    goals: tuple[Goal, ...] = ()  # each with its title as its name
    players_goals: tuple[Goal, ...] = ()  # those that the players knew, by the titles they knew
    people: tuple[Combatant, ...] = ()  # those left behind; `hidden` if the players never met them


@frozen(slots=False)
class Encounter:
    name: str
    rules: str
    seed: int = 0
    origin: str = ""  # the prepared encounter it was started from
    next_scene: str = ""  # the path of the prepared encounter that follows this one
    commands: int = 0
    ids: int = 0  # how many ids have been given out
    round: int = 0
    phase: int = 0
    passes: int = 0
    active: str | None = None
    ended: bool = False
    walls: frozenset[Square] = frozenset()
    scene: Values = Factory(dict)
    house: Values = Factory(dict)
    marks: Values = Factory(dict)
    numbers: dict[str, int] = Factory(dict)  # the last number given to a copy of each name
    sides: dict[str, Side] = Factory(lambda: {PARTY: Side(0), FOES: Side(1)})
    items: dict[str, Values] = Factory(dict)
    clocks: dict[str, Clock] = Factory(dict)
    custom: dict[str, Any] = Factory(dict)  # the table's own rules
    features: dict[str, Feature] = Factory(dict)
    combatants: dict[str, Combatant] = Factory(dict)
    departed: dict[str, Combatant] = Factory(dict)  # a status may still end at their turn
    triggers: dict[str, Trigger] = Factory(dict)
    goals: dict[str, Goal] = Factory(dict)
    earlier_scenes: dict[str, Scene] = Factory(dict)
    # Under fog, these hold the squares that the players have seen, as they last saw them.
    seen: frozenset[Square] = frozenset()
    seen_walls: frozenset[Square] = frozenset()
    seen_features: dict[str, Feature] = Factory(dict)

    @property
    def cast(self) -> dict[str, Combatant]:
        """Return by id everyone who has been in any scene, with those who are here now first."""
        earlier = (person for scene in self.earlier_scenes.values() for person in scene.people)
        return self.combatants | self.departed | {person.id: person for person in earlier}


def id_number(identifier: str) -> tuple[int, str]:
    """Return a sort key that puts ids in the order they were given out."""
    return len(identifier), identifier
