"""A stat block as read from any file format. Each ruleset decides what the block means."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

# Every format of stat block has these lists of words.
SHORT_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
PHYSICAL_DAMAGE = ("bludgeoning", "piercing", "slashing")
WAYS_TO_MOVE = ("walk", "fly", "swim", "climb", "burrow")
SENSES = ("darkvision", "blindsight", "tremorsense", "truesight")

_FULL_CASTER = (
    *("2", "3", "42", "43", "432", "433", "4331", "4332", "43331", "43332"),
    *("433321", "433321", "4333211", "4333211", "43332111", "43332111"),
    *("433321111", "433331111", "433332111", "433332211"),
)  # a digit for each level of spell


def usual_slots(kind: str, level: int) -> list[int]:
    """Return the slots of a `full`, `half`, `third` or `pact` caster of this level."""
    if kind == "pact":
        count = sum(level >= reached for reached in (1, 2, 11, 17))
        return [*[0] * (min(5, (level + 1) // 2) - 1), count]
    share = {"full": 1, "half": 2, "third": 3}.get(kind)
    if not share or level < share:
        return []
    return list(map(int, _FULL_CASTER[min(20, math.ceil(level / share)) - 1]))


NOT_READ = "Not read"  # the heading, on a creature's sheet, of what an import could not read

Section = Literal["trait", "action", "bonus action", "reaction", "legendary"]


class Passage(NamedTuple):
    """A trait or an action. Its name has any limit in brackets, as in `Web (Recharge 5-6)`."""

    section: Section
    name: str
    text: str
    readings: Sequence[str] = ()  # the text, and a sentence made of the file's fields; best first


class Changes(NamedTuple):
    """How a stat block differs from the creature in the library that it is based on."""

    removed: Sequence[str]  # the names of passages
    keeps_actions: bool


class StatBlock(NamedTuple):
    scores: Mapping[str, int]  # by `str`, `dex` and so on
    saves: Mapping[str, int]
    speed: str
    defences: Mapping[str, str]  # the words for resist, immune, vulnerable and condition_immune
    details: Mapping[str, str]  # such as Senses
    passages: Sequence[Passage]
    legendary_actions: int | None = None  # in a round, where the file says
    keys: frozenset[str] = frozenset()  # the file's keys or columns that the block was read from
    unread: Sequence[str] = ()  # the parts of the file that the reader could make nothing of
    changes: Changes | None = None


class Adopted(NamedTuple):
    """The combatant's values that a ruleset has made from a stat block."""

    values: Mapping[str, object]  # as `set` takes them; None is a value to leave unset
    attacks_read: int
    unread: Sequence[str]  # the names of the attacks that were kept only as text
    partly_read: Sequence[str] = ()  # the names of the parts whose text says more than was read


# The second argument is the library's entry for the creature that the block changes, if any.
StatBlockImporter = Callable[[StatBlock, Mapping[str, Any] | None], Adopted]
