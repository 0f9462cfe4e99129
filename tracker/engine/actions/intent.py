"""What an action is for, and what it is likely to do: enough to choose one without playing it."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from tracker.engine.mechanics.averages import Amounts
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, StatusRule
from tracker.model.state import Item

HEALING = Key("healing")
ITEM_READIED, ITEM_LOST = Key("item readied"), Key("item lost")  # into a hand; lost or broken
USED_UP = Key("used up")  # Its amount is the damage that a scarce thing could have done later.


class Intent(StrEnum):
    HARM = "harm"
    MOVE = "move"
    AID = "aid"  # oneself or a friend
    HINDER = "hinder"
    HANDLE = "handle"  # gear, the ship, and any other task


class Expectation(NamedTuple):
    """An effect of an action, averaged over every way that the dice can fall, misses included."""

    who: Fighter
    what: Key | StatusRule  # one of the keys above, DAMAGE, a stat that changes, or a status
    amount: float  # for a status or an item, the chance; below 0, that of the status ending
    outcomes: Amounts = ()  # of damage or healing, where they are known
    size: int | None = None  # the status's own amount
    item: Item | None = None
    is_delayed: bool = False  # It comes as the pass ends, so there may be time to get away.
