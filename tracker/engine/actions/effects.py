"""What an action is for, and what it is likely to do: enough to choose one without playing it."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, StatusRule

HEALING = Key("healing")


class Intent(StrEnum):
    HARM = "harm"
    MOVE = "move"
    AID = "aid"  # oneself or a friend
    HINDER = "hinder"
    HANDLE = "handle"  # gear, the ship, and any other task


class Effect(NamedTuple):
    """An average over every way that the dice can fall, misses included."""

    who: Fighter
    what: Key | StatusRule  # DAMAGE, HEALING, a stat that changes, or a status that is gained
    amount: float  # for a status, the chance of it
