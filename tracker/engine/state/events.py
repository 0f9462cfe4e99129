"""The events of any fight, for rules to react to. A ruleset may add events of its own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, dataclass_transform

import attrs

from tracker.engine.state.recorder import Cause
from tracker.model.state import Feature, Square, Status

if TYPE_CHECKING:
    from tracker.engine.state.fighter import Fighter


@dataclass_transform()
class Event:
    """Something that has happened.

    The fight may have changed again before a rule reacts. A subclass only lists its fields, and
    gets its constructor from attrs.
    """

    def __init_subclass__(cls) -> None:
        # Every further method that attrs wrote for each kind of event would slow the launch.
        attrs.frozen(cls, slots=False, eq=False, repr=False)


class PersonEvent(Event):
    """An event about one fighter. It is dropped if the fighter has since left the fight."""

    who: Fighter


class Joined(PersonEvent):
    """A fighter has joined the fight, and already has their values and statuses."""


class Left(Event):
    id: str


class Edited(PersonEvent):
    """The GM has set the named values of a fighter."""

    names: frozenset[str]


class Moved(PersonEvent):
    """A fighter's square or named place has changed, whoever caused the move."""

    from_square: Square | None
    to_square: Square | None
    from_place: str | None
    to_place: str | None
    path: Sequence[Square]  # the squares that they walked through


class HpChanged(PersonEvent):
    before: int | None
    after: int


class StatusGained(PersonEvent):
    status: Status


class StatusEnded(PersonEvent):
    """A status ran out, was cleared, or was replaced by another of the same name."""

    status: Status


class WentOut(PersonEvent):
    """A fighter can no longer act."""


class Recovered(PersonEvent):
    """A fighter who was out can act again."""


class Fell(PersonEvent):
    """A fighter is out or at 0 HP, and was neither before."""

    cause: Cause


class FeatureRemoved(Event):
    feature: Feature


class HouseRuleChanged(Event):
    name: str
    before: object


class RulesLoaded(Event):
    """A table's own rules have been loaded, and may have changed anyone's defaults."""


class TurnBegan(PersonEvent):
    """A fighter's turn has begun, or is being skipped.

    It is sent once a pass for each fighter, however often the turn changes hands.
    """


class TurnEnded(PersonEvent):
    """A fighter's turn has ended, or was skipped. It is sent once a pass for each fighter."""


class PassEnded(Event):
    """A pass through the turn order has ended. The statuses that end with it are still on."""

    ends_round: bool


class RoundBegan(Event):
    """A round has begun, and its first turn has not."""


class PassBegan(Event):
    """A pass through the turn order has begun, and its first turn has not."""


class CommandEnded(Event):
    """A command has done all that it does. This lists the other events in the order of delivery."""

    happened: tuple[Event, ...]


class CommandSettled(Event):
    """The rules have also reacted to the command's end, as with a rout, so its result stands."""

    happened: tuple[Event, ...]
