"""The questions that a step may ask, as plain data, and the context that answers them."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tracker.dice import Dice, Roll
from tracker.engine.state.command import Argument
from tracker.engine.state.rolls import RollSpec
from tracker.model.facts import Fact
from tracker.model.state import Encounter, Square

ROLL_IT = "auto"  # the answer to a dice question that leaves the roll to the tracker
NOTHING = ""  # the answer that declines an optional question


class Option(NamedTuple):
    value: Argument  # what a chooser answers with
    names: tuple[str, ...]  # what a person calls it; several for several things at once
    detail: str = ""
    refusal: str = ""  # why it would be refused

    @property
    def label(self) -> str:
        return ",".join(self.names)


class ForPlayer(NamedTuple):
    """A question in words that give nothing away, so that a player can be asked it directly."""

    prompt: str  # `{other}` stands for that person, under the name that the players know
    other: str | None = None  # an id
    options: Mapping[str, str] | None = None  # with their details, if not all of the GM's


class Question(NamedTuple):
    """A question that has stopped a step.

    To answer it, run the step again with `key` among the command's arguments or answers.
    """

    key: str  # a parameter's name; with an @ in it, a roll or a choice
    prompt: str
    options: tuple[Option, ...] = ()
    who: str | None = None  # the id of the fighter who decides or rolls; None is the GM
    free_text: bool = False  # the options are only suggestions
    optional: bool = False  # NOTHING is a valid answer
    dice: RollSpec | None = None
    squares: frozenset[Square] | None = None  # a position is wanted, and these are within reach
    origin: Square | None = None  # where the fighter concerned stands
    advised: str | None = None  # what the tracker would answer, where the rule has a view
    is_reroll: bool = False  # the dice have fallen, and NOTHING or ROLL_IT keeps them
    wants_total: bool = False  # a plain number is the final figure, and not what the dice show
    is_secret: bool = False  # a player types it blind, so the screen must not show the answer
    wants_command: bool = False  # the answer is a whole line
    for_player: ForPlayer | None = None  # Without it, only the GM is asked.
    facts: tuple[Fact, ...] = ()  # what the command has done so far
    state: Encounter | None = None  # the fight as those facts leave it

    def as_a_roll(self, typed: str) -> str:
        """Return an answer to a dice question as a command spells it.

        Where a total is wanted, `19` is the final figure and `n20` is what the dice show.
        """
        if not self.wants_total:
            return typed
        return f"={typed}" if re.fullmatch("-?[0-9]+", typed) else re.sub("^[nN] ?", "", typed)

    @property
    def only_option(self) -> Option | None:
        """Return the only acceptable option, if there is just one, so that nobody is asked."""
        possible = [option for option in self.options if not option.refusal]
        is_closed = not (self.free_text or self.dice) and self.squares is None
        return possible[0] if is_closed and len(possible) == 1 else None


# A chooser answers a question as it arises. It returns None to leave that to a person or a default.
Chooser = Callable[[Question], Argument | None]


class AnswerNeeded(Exception):
    """The exception that stops a step which needs an answer. The step returns the question."""

    def __init__(self, question: Question) -> None:
        self.question = question


class StepContext(NamedTuple):
    """What the caller brings to a step besides the command."""

    interactive: bool = False  # a person is there, so the step may stop with a question
    aim: tuple[str, ...] = ()  # ids of default targets, best first
    marked: tuple[str, ...] = ()  # ids that a GM command applies to by default
    chooser: Chooser | None = None
    unread: bool = False  # nobody will read the log's words or recall the dice, as in a forecast
    aim_is_picked: bool = False  # the GM chose the first of `aim`; otherwise it is only a guess
    thrower: Callable[[Dice, str], Roll] | None = None  # It rolls in place of the fight's seed.

    @property
    def attended(self) -> bool:
        return self.interactive or self.chooser is not None

    def ask(self, question: Question) -> Argument | None:
        """Return the chooser's answer, or else stop the step to ask a person.

        Return None if there is nobody to answer.
        """
        answer = self.chooser(question) if self.chooser else None
        if answer is None and self.interactive:
            raise AnswerNeeded(question)
        return answer
