"""What can happen in any fight, for rules to react to. A ruleset may add events of its own."""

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
    """Something that has happened. Later things may have too, by the time a rule hears of it.

    A subclass only lists its fields, and gets its constructor from attrs.
    """

    def __init_subclass__(cls) -> None:
        # Every further method that attrs wrote for each kind of event would slow the launch.
        attrs.frozen(cls, slots=False, eq=False, repr=False)


class PersonEvent(Event):
    """Nobody hears of it if that one has since left the fight."""

    who: Fighter


class Joined(PersonEvent):
    """They are new to the fight, and already have their values and statuses."""


class Left(Event):
    id: str


class Edited(PersonEvent):
    """The GM has set these values."""

    names: frozenset[str]


class Moved(PersonEvent):
    """Their square or their named place has changed, by their own doing or anyone's."""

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
    """It ran out, was cleared, or was replaced by another of its name."""

    status: Status


class WentOut(PersonEvent):
    """They can no longer act."""


class CameTo(PersonEvent):
    """They were out, and can act again."""


class Fell(PersonEvent):
    """They are out, or at 0 HP, and were neither before."""

    cause: Cause


class FeatureRemoved(Event):
    feature: Feature


class HouseRuleChanged(Event):
    name: str
    before: object


class RulesLoaded(Event):
    """A table's own rules have come in, and may have changed anyone's defaults."""


class TurnBegan(PersonEvent):
    """Once a pass, however often the turn is handed about, and for those who are skipped too."""


class TurnEnded(PersonEvent):
    """Once a pass, for those who are skipped too."""


class PassEnded(Event):
    """Heard before the statuses that end with the pass run out."""

    ends_round: bool


class RoundBegan(Event):
    """Heard before the round's first turn."""


class CommandEnded(Event):
    """The last event of every command, with all the others in the order they were heard."""

    happened: tuple[Event, ...]
