"""The kinds of argument that an action takes."""

from tracker.engine.params.base import Param
from tracker.engine.params.people import Friend, Someone, Who
from tracker.engine.params.things import AnItem, SomeItems
from tracker.engine.params.values import (
    Amount,
    Choice,
    KeyValues,
    Position,
    Typed,
    Words,
    a_side,
    flag,
)

__all__ = [
    "Amount",
    "AnItem",
    "Choice",
    "Friend",
    "KeyValues",
    "Param",
    "Position",
    "SomeItems",
    "Someone",
    "Typed",
    "Who",
    "Words",
    "a_side",
    "flag",
]
