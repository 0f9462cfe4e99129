"""The kinds of argument that an action takes."""

from tracker.engine.actions.params.base import Param
from tracker.engine.actions.params.people import Friend, Someone, Who
from tracker.engine.actions.params.things import AnItem, SomeItems
from tracker.engine.actions.params.values import (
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
