"""What the tracker and the page's server say to each other, as one line of JSON at a time."""

from __future__ import annotations

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Literal, NamedTuple


class Request(NamedTuple):
    """A player's request, which the server passes on to the tracker."""

    kind: Literal["command", "answer", "knock"]  # To knock is to ask for a seat.
    hero: str  # an id
    text: str  # the line, the answer, or the code that the knocker's phone shows
    token: str = ""  # the turn or the question that it is meant for
    number: int = 0  # for the reply to quote


class Reply(NamedTuple):
    status: int = HTTPStatus.OK
    reason: str = ""  # The player reads this, so it never quotes the rules' own refusal.
    secret: str = ""  # of a seat that the GM has just given


class Seating(NamedTuple):
    """What the seats need to know that is not in the save."""

    save: str = ""  # the path of the open fight, if there is one
    takes_knocks: bool = False
    is_held_up: bool = False  # A command awaits an answer, and no other may come between.
    questions: Mapping[str, Any] = {}  # by the id of the hero who is asked
    notices: Mapping[str, str] = {}  # likewise


STALE = Reply(HTTPStatus.CONFLICT, "The fight has moved on. Look again.")
HELD_UP = Reply(HTTPStatus.CONFLICT, "Someone else must answer a question first.")
NOT_POSSIBLE = Reply(HTTPStatus.UNPROCESSABLE_ENTITY, "That cannot be done now. Ask the GM.")
NOT_SAVED = Reply(HTTPStatus.INSUFFICIENT_STORAGE, "It is done, but the GM's computer cannot save.")
NO_FIGHT = Reply(HTTPStatus.CONFLICT, "The GM does not have this fight open.")
