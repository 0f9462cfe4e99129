"""A command as plain data: the step's input, whether a person typed it or a program built it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from attrs import Factory, evolve, frozen

# Plain data, such as an id, a name, a number or a square. Each parameter says which it takes.
Argument = object


@frozen(slots=False)
class Command:
    verb: str  # in full
    args: Mapping[str, Argument | None] = Factory(dict)  # None was offered, and declined
    actor: str | None = None  # an id; None is whoever has the turn
    forced: bool = False  # the GM overrides its needs and its cost
    modifier: int = 0  # the GM's own, on the actor's check
    answers: Mapping[str, str] = Factory(
        dict
    )  # dice and choices, as {"roll": "9", "dmg@kara": "4"}

    def given(self, name: str, value: Argument | None) -> Command:
        return evolve(self, args={**self.args, name: value})


class Cue(NamedTuple):
    """A command that the last one calls for, and that the GM may take up or let go."""

    prompt: str
    command: Command
