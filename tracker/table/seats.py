"""Running what players send from their seats, and keeping the questions that await an answer.

The page's server has already checked a line against the list that its seat was offered.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tracker.dice import DiceError
from tracker.engine.preconditions import bind
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import ROLL_IT, Question
from tracker.engine.step import Refusal, StepResult
from tracker.language.parser import parse
from tracker.language.words import quote
from tracker.model.errors import Refused, TrackerError
from tracker.model.facts import FromSeat, Outcome, TurnStart
from tracker.model.state import Encounter
from tracker.storage import seat_secrets
from tracker.table.table import Table
from tracker.table.views.seat_question import for_a_seat
from tracker.table.views.snapshot import Json

CANCEL = "cancel"
_MOST_ANSWERS = 500  # that the tracker gives within one command


class Asked(NamedTuple):
    """A command that has stopped at a question. Nothing of it is saved yet."""

    sender: str  # the id of the hero whose seat sent it, or "" for the GM
    line: str
    answers: Mapping[str, str]
    question: Question
    began: Encounter

    @property
    def token(self) -> str:
        """Return what an answer must quote, so that it cannot be taken for a later question's."""
        return f"{self.began.commands}/{self.line}/{len(self.answers)}/{self.question.key}"

    @property
    def can_be_taken_back(self) -> bool:
        """Say whether the player has learnt nothing yet, since only their own first roll is due."""
        question = self.question
        is_untouched = all(
            isinstance(fact, FromSeat | Outcome | TurnStart)
            and fact.who
            and fact.who.id == self.sender
            for fact in question.facts
        )
        is_their_roll = question.dice and not question.is_reroll and question.who == self.sender
        return bool(is_their_roll and is_untouched and not self.answers)


def moment_of(state: Encounter) -> str:
    """Return a token for the present turn, so that a late tap does not act in a later one."""
    return f"{len(state.earlier_scenes)}/{state.passes}/{state.active}"


class Seats:
    def __init__(self, table: Table, *, can_ask_the_gm: bool) -> None:
        self.table, self._can_ask_the_gm = table, can_ask_the_gm
        self._asked: dict[str, Asked] = {}  # by sender
        self.notices: dict[str, str] = {}  # by the id of the hero whose player is to be told

    @property
    def waiting(self) -> list[Asked]:
        """Return the seats' commands that await an answer, less any that the fight has outrun."""
        state = self.table.state
        for sender, asked in list(self._asked.items()):
            is_same_turn = moment_of(asked.began) == moment_of(state)
            if asked.began is not state and not (asked.can_be_taken_back and is_same_turn):
                del self._asked[sender]
                self.notices[sender] = "The fight has moved on, so that was not done."
        return list(self._asked.values())

    def set_aside(self, sender: str) -> None:
        self._asked.pop(sender, None)

    def hold(self, asked: Asked) -> None:
        self._asked[asked.sender] = asked

    def is_for_a_seat(self, question: Question) -> bool:
        who = self.table.fight().get(question.who)
        if not (who and who.pc and question.for_player):
            return False
        return who.name in seat_secrets.seats_in(self.table.path)

    def shown_to_its_seat(self, asked: Asked) -> Json:
        json = for_a_seat(asked.question, self.table.rules).json
        cancel = [{"line": CANCEL, "label": "Cancel", "detail": ""}] * asked.can_be_taken_back
        return json | {"options": json["options"] + cancel, "token": asked.token}

    def reply_from(self, question: Question, line: str) -> str:
        """Return a seat's line as the step's answer, or refuse it in words fit for the player."""
        answers = for_a_seat(question, self.table.rules).answers
        if line in answers:
            return quote(answers[line])
        if question.dice is None:
            raise Refused("That is not one of the answers")
        try:
            roll, _ = question.dice.read(question.as_a_roll(line))
        except DiceError:
            raise Refused("Those dice cannot show that") from None
        if roll.natural is None and not question.wants_total:
            raise Refused("Give what the dice show")
        return quote(question.as_a_roll(line))

    def run(
        self, sender: str, line: str, answers: Mapping[str, str]
    ) -> tuple[StepResult, dict[str, str]]:
        """Run a seat's line as far as a question for a person. Return the answers given by then."""
        given = dict(answers)
        for _ in range(_MOST_ANSWERS):
            result = self._try(sender, line, given)
            if not isinstance(result, Question):
                return result, given
            if (answer := self._trackers_answer(result)) is None:
                return result, given
            given[result.key] = quote(answer)
        return Refusal("The command asks too many questions"), given

    def _try(self, sender: str, line: str, answers: Mapping[str, str]) -> StepResult:
        self.table.load_outside_edits()
        fight = self.table.fight()
        try:
            _require_their_own(fight, sender, parse(fight, line))
            command = parse(fight, line, answers)
        except TrackerError as error:
            return Refusal(str(error))
        return self.table.submit_from_seat(sender, command)

    def _trackers_answer(self, question: Question) -> str | None:
        """Answer for the foes as `auto` would, and for everyone unseated if no GM can be asked."""
        from tracker.tactics.autoplay import AutoPlayer, is_left_to_a_person

        if question.only_option:
            return question.only_option.label
        if self.is_for_a_seat(question):
            return None
        assert question.state is not None
        fight = Fight(question.state, self.table.rules)
        who = fight.get(question.who)
        if self._can_ask_the_gm and (question.dice or who is None or is_left_to_a_person(who)):
            return None
        return ROLL_IT if question.dice else str(AutoPlayer(fight).answer(question))


def _require_their_own(fight: Fight, hero: str, command: Command) -> None:
    """Refuse anything but the hero's own action, whatever the server may have passed on."""
    if command.verb == "next":
        is_theirs = fight.state.active == hero and not command.args
    elif command.verb == "initiative":
        is_theirs = command.args == {"target": hero}
    else:
        is_theirs = command.actor == hero and bind(fight, command).action.cost is not None
    if (
        not (is_theirs and fight.by_id(hero).pc)
        or command.forced
        or command.modifier
        or command.answers
    ):
        raise Refused("A seat may give only its own hero's actions")
