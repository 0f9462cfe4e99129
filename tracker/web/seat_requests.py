"""The tracker's side of a seat's request. The screen and `tracker run --serve` share it."""

from __future__ import annotations

from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from tracker.engine.state.questions import Question
from tracker.engine.step import Done, Refusal
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.table.seats import CANCEL, Asked, Seats, moment_of
from tracker.web.messages import HELD_UP, NOT_POSSIBLE, NOT_SAVED, STALE, Reply, Request, Seating


class Handled(NamedTuple):
    reply: Reply
    news: str = ""  # for the GM, who gets the true reason for a refusal
    done: Done | None = None


def seating(seats: Seats, gms_own: Asked | None = None, *, takes_knocks: bool = False) -> Seating:
    """`gms_own` is the question that is open on the GM's screen, if there is one."""
    # A question that holds everyone up comes last, and so replaces a hero's own first roll.
    waiting = sorted(seats.waiting, key=lambda asked: not asked.can_be_taken_back)
    waiting += filter(None, [gms_own])
    is_held_up = _is_held_up(seats, gms_own)
    questions = {
        str(asked.question.who): seats.shown_to_its_seat(asked)
        for asked in waiting
        if seats.is_for_a_seat(asked.question) and not (is_held_up and asked.can_be_taken_back)
    }
    return Seating(str(seats.table.path), takes_knocks, is_held_up, questions, dict(seats.notices))


def _is_held_up(seats: Seats, gms_own: Asked | None) -> bool:
    """A command is run again after each answer, so its dice would change if the fight did."""
    return gms_own is not None or not all(asked.can_be_taken_back for asked in seats.waiting)


def answered_by(request: Request, waiting: Sequence[Asked]) -> Asked | None:
    is_theirs = (asked for asked in waiting if asked.question.who == request.hero)
    return next((asked for asked in is_theirs if asked.token == request.token), None)


def handle(seats: Seats, request: Request, gms_own: Asked | None = None) -> Handled:
    """Run a seat's command, or go on with one that a seat began and that has now been answered."""
    is_held_up = _is_held_up(seats, gms_own)
    seats.notices.pop(request.hero, None)
    if request.kind == "command":
        if request.token != moment_of(seats.table.state):
            return Handled(STALE)
        return Handled(HELD_UP) if is_held_up else _run(seats, request.hero, request.text, {})
    if (asked := answered_by(request, seats.waiting)) is None:
        return Handled(STALE)
    if request.text == CANCEL and asked.can_be_taken_back:
        seats.set_aside(asked.sender)
        return Handled(Reply())
    if is_held_up and asked.can_be_taken_back:
        return Handled(HELD_UP)
    try:
        answer = seats.reply_from(asked.question, request.text)
    except Refused as refusal:
        return Handled(Reply(HTTPStatus.UNPROCESSABLE_ENTITY, str(refusal)))
    return _run(seats, asked.sender, asked.line, {**asked.answers, asked.question.key: answer})


def _run(seats: Seats, sender: str, line: str, answers: dict[str, str]) -> Handled:
    table = seats.table
    name = str(table.fight().get(sender) or "Someone")
    result, answers = seats.run(sender, line, answers)
    if isinstance(result, Refusal):
        return Handled(NOT_POSSIBLE, f"{name}'s seat was refused: {result.reason}")
    if isinstance(result, Question):
        seats.hold(Asked(sender, line, answers, result, table.state))
        return Handled(Reply())
    seats.set_aside(sender)
    what = table.history.last_line.removeprefix(f"{quote(name)}: ")
    news = f"From {name}'s seat: {what}"
    return Handled(NOT_SAVED if table.unsaved else Reply(), news, result)
