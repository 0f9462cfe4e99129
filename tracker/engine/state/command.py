"""A command as plain data: the step's input, whether a person typed it or a program built it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from attrs import Factory, evolve, frozen

# An argument is plain data, such as an id, a number or a square. Each parameter says which.
Argument = object


@frozen(slots=False)
class Command:
    verb: str  # in full
    args: Mapping[str, Argument | None] = Factory(dict)  # None means offered and declined
    actor: str | None = None  # an id; None is whoever has the turn
    forced: bool = False  # the GM overrides its needs and its cost
    modifier: int | str = 0  # the GM's bonus or penalty on the actor's check; text is dice
    answers: Mapping[str, str] = Factory(dict)  # dice and choices, as {"dmg@kara": "4"}

    def given(self, name: str, value: Argument | None) -> Command:
        return evolve(self, args={**self.args, name: value})


class Cue(NamedTuple):
    """A follow-up command that is suggested to the GM, who may run it or ignore it."""

    prompt: str
    command: Command
    at_once: bool = False  # The screen begins it unasked, as it opens with a question of its own.
