"""What happened in a command, as data. The logs, the account, the recap and the tactics read it.

Class and field names here are the keys of the save file.
"""

from __future__ import annotations

from typing import Literal, NamedTuple

from attrs import Factory, define, field

from tracker.model.modifiers import Modifier
from tracker.model.state import GoalState, Square


class Person(NamedTuple):
    """Someone in a fact, with the name that they had then."""

    id: str
    name: str
    # Whether the players could see them. `early` is before the fight, when names may yet change.
    # An older save's log has no names, and there it is `unrecorded`.
    sight: Literal["seen", "unseen", "early", "unrecorded"] = "seen"

    def __str__(self) -> str:
        return self.name


@define
class Fact:
    who: Person | None
    cause: int | None = field(default=None, kw_only=True)  # the index of its Outcome
    secret: bool = field(default=False, kw_only=True)  # Something hidden caused it.


@define
class Outcome(Fact):
    """An action, or something else that a rule resolves, such as a blast or a saving throw.

    `who` is the actor. What it led to are the later facts that name it as their cause.
    """

    verb: str
    target: Person | None = None
    result: Literal["success", "partial", "failure"] | None = None
    is_action: bool = False  # It is not merely a part or a consequence of one.
    name: str = ""  # of an action
    arguments: str = ""  # of an action, as they were understood
    phrase: str = ""  # how its rule tells this result, such as `misses {target}`
    terms: dict[str, str] = Factory(dict)  # the other words that the phrase needs
    source: Person | None = None  # whoever is behind it, if that is not the actor


@define
class DiceRoll(Fact):
    purpose: str
    total: int
    dice: str = ""  # empty if only the final figure is known
    faces: tuple[int, ...] = ()  # or their total alone, if that is what was typed
    modifiers: tuple[Modifier, ...] = ()
    goal: str = ""
    verdict: str = ""
    against: Person | None = None
    rerolls: tuple[str, ...] = ()
    thrown: tuple[int, ...] = ()  # how many dice, of how many sides, showing how many pips


@define
class Damage(Fact):
    amount: int  # what reached their hit points
    source: Person | None = None
    overkill: int = 0  # how much of it was beyond their last hit point
    modifiers: tuple[Modifier, ...] = ()
    rolled: int = 0  # before the modifiers
    hp_before: int | None = None
    after: int = 0  # their HP or, if they have none, all the damage that they have taken


@define
class Healing(Fact):
    amount: int
    hp_before: int | None = None
    after: int = 0  # as in Damage


@define
class Fall(Fact):
    """They were down when the command ended, and were not before it."""


@define
class StatusChange(Fact):
    status: str
    gained: bool
    description: str = ""  # with its amount, note and duration
    is_news: bool = True  # It is neither bookkeeping nor already told by its cause.
    phrase: str = ""  # its rule's own words for this change, if it has any


@define
class ValueChange(Fact):
    value: str
    before: int | float
    after: int | float
    spent: bool = False


@define
class ItemChange(Fact):
    item: str
    change: Literal["held", "slung", "pack", "dropped", "broken", "mended"]
    square: Square | None = None


@define
class Move(Fact):
    square: Square | None = None
    room: str = ""  # or named place
    entered: bool = False  # They were not in that room before.
    is_forced: bool = False  # Someone else threw, shoved or carried them.
    left: str = ""  # the room that they are no longer in
    heading: Literal["", "up to", "toward", "away from"] = ""
    landmarks: tuple[Person, ...] = ()  # the nearest enemies, whom the heading is measured by


@define
class Presence(Fact):
    change: Literal["joins", "leaves", "sighted", "lost", "revealed"]
    side: str = ""
    hp: int | None = None


@define
class TurnStart(Fact):
    """The turn has passed to them."""


@define
class AutoTurn(Fact):
    """The tracker plays their turn."""


@define
class FromSeat(Fact):
    """Their player gave this command, from their own seat."""


@define
class PassStart(Fact):
    clock: str  # such as `Round 2, phase 1/6`


@define
class SceneStart(Fact):
    number: int
    name: str


@define
class FightEnd(Fact):
    """The GM has ended the fight."""


@define
class ClockChange(Fact):
    name: str
    left: int
    unit: str = ""  # `round` or `phase`, where the rules have both


@define
class GoalChange(Fact):
    """A goal was done or failed, or was set or reopened in mid-fight."""

    goal: str  # its id
    side: str
    title: str
    state: GoalState


@define
class MoraleChange(Fact):
    """A side's morale was tested or changed. If it held, `after` is the same as `before`."""

    side: str
    before: int
    after: int
    word: str


@define
class Detail(Fact):
    """Something worth telling that no other kind of fact holds, and that decides nothing."""

    phrase: str
    terms: dict[str, str] = Factory(dict)
    aside: str = ""  # what the GM's log adds to it


RemarkKind = Literal["info", "warning", "trigger", "note", "override"]


@define
class Remark(Fact):
    """Words for the GM alone, which are no part of the story."""

    text: str
    kind: RemarkKind = "info"
