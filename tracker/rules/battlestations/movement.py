"""Moving, dashing, peeking and popping."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from tracker.engine.actions.action import NOT_TRACKED, Need, Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import GainStatus, as_if, plain_action, the_actor
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.moving import is_on_the_map, movement_to, path_verdict
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.destination import Destination
from tracker.engine.actions.params.values import OnTheField, Position, Typed
from tracker.engine.mechanics import terrain, walking
from tracker.engine.mechanics.durations import THIS_PASS, next_turn
from tracker.engine.state.events import Moved, PersonEvent, StatusEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import Number
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.model.state import Square
from tracker.model.text import plural
from tracker.rules.battlestations import space
from tracker.rules.battlestations.economy import (
    ACTION,
    FREE,
    MOVE,
    MOVE_SLOT,
    NO_SLOT,
    TurnCost,
    action_refusals,
    moves_left,
)
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.memos import (
    ACTION_TAKEN,
    DASH,
    MOVED,
    PEEKED_SQUARE,
    POPPED_FROM,
    PUFFED,
    SQUARES_LEFT,
)
from tracker.rules.battlestations.skills import own_check
from tracker.rules.battlestations.statuses import PEEKING, POPPED
from tracker.rules.battlestations.values import ATHLETICS, PUFF

BACK = "back"


class Peeked(PersonEvent):
    """The event of a fighter beginning to peek into a square."""


def travel(call: ActionCall) -> None:
    """Move the actor along the paths that the action announced, ending any peek."""
    call.actor.lose(PEEKING)
    for movement in call.movements:
        walking.walk(call.actor, movement.path)


def _destination(max_steps: Callable[[ActionCall], int]) -> Param[Square | Fighter | None]:
    return Destination(
        reach=lambda call: GRID.free_squares(call.actor, max_steps(call)),
        offered=is_on_the_map,
        prompt="to where?",
    ).optional()


def _path_within(
    name: str,
    destination: Param[Any],
    max_steps: Callable[[ActionCall], int],
    too_far: str = "out of reach",
) -> Need:
    def test(call: ActionCall) -> Verdict:
        steps = max_steps(call)

        def refusal() -> str:
            return f"{too_far}: no path within a move of {plural(steps, 'square')}"

        return path_verdict(GRID, call.actor, call[destination], steps, refusal)

    return Need(name, test)


@need("not immobilised")
def mobile(call: ActionCall) -> Verdict:
    if space.immobile(call.actor):
        return f"{call.actor} is blocked to no move at all, and so immobilised"
    return None


def _move_length(call: ActionCall) -> int:
    return space.move_allowance(call.actor) + call.actor[DASH]


def _puff_length(call: ActionCall) -> int:
    return call.actor[PUFF]


MOVE_TO, PUFF_TO = _destination(_move_length), _destination(_puff_length)
EXTRA_SQUARES = Typed("squares", Number(1, 20), range(1, 4), default=1, offered=True)
PEEK_INTO = Position(reach=lambda call: GRID.paths(call.actor, 1)).optional(unless=is_on_the_map)


@action(
    "Move",
    "The turn's move, or else its action. Toward someone, it stops where the attack reaches",
    cost=MOVE,
    params=(MOVE_TO,),
    needs=(mobile, _path_within("a path within the move", MOVE_TO, _move_length)),
    announces=lambda call: [movement_to(GRID, call.actor, call[MOVE_TO], _move_length(call))],
    intent=Intent.MOVE,
    told=Phrases("move[ to {square}]", ""),
)
def move(call: ActionCall) -> None:
    actor, destination = call.actor, call[MOVE_TO]
    square = GRID.end_of_move(actor, destination, _move_length(call))
    steps_taken = GRID.paths(actor, _move_length(call)).get(square) if square else None
    if steps_taken is not None:
        beyond = max(0, steps_taken - space.move_allowance(actor))
        actor[DASH] -= beyond
        actor[SQUARES_LEFT] = space.move_allowance(actor) + beyond - steps_taken
    else:
        del actor[SQUARES_LEFT]
    actor[MOVED] = True
    travel(call)


@need("the Puff ability, once a phase")
def can_puff(call: ActionCall) -> Verdict:
    if not call.actor[PUFF]:
        return f"{call.actor} is not a whistler, and has no Puff"
    return f"{call.actor} may Puff only once a phase" if call.actor[PUFFED] else None


@action(
    "Puff",
    "A whistler's jet move of up to 10 squares",
    cost=FREE,
    params=(PUFF_TO,),
    needs=(
        can_puff,
        mobile,
        _path_within("a path within the jet move", PUFF_TO, _puff_length),
    ),
    source=Source.BASE,
    announces=lambda call: [movement_to(GRID, call.actor, call[PUFF_TO], _puff_length(call))],
    intent=Intent.MOVE,
    told=Phrases("puff[ to {square}]", "jets off"),
)
def puff(call: ActionCall) -> None:
    call.actor[PUFFED] = True
    travel(call)


@need("not yet moved")
def not_yet_moved(call: ActionCall) -> Verdict:
    return f"{call.actor} has already moved this phase" if call.actor[MOVED] else None


@action(
    "Mad Dash",
    "So many more squares of movement this phase",
    cost=ACTION,
    params=(EXTRA_SQUARES,),
    needs=(not_yet_moved, mobile),
    check=check_rule("Athletics vs 11, +3 each square after the first")(
        lambda call: own_check(call, ATHLETICS, 11 + 3 * (call[EXTRA_SQUARES] - 1))
    ),
    tag="PG",
    intent=Intent.MOVE,
    told=Phrases.attempt("make a mad dash", "breaks into a mad dash"),
)
def mad_dash(call: ActionCall) -> None:
    if call.roll().passed:
        call.actor[DASH] = call[EXTRA_SQUARES]
        call.fight.say(f"{call.actor} may move {plural(_move_length(call), 'square')}")


def has_a_square_left(who: Fighter) -> bool:
    unspent = who[DASH] or who[SQUARES_LEFT] or (moves_left(who) and space.move_allowance(who))
    return bool(unspent) and not space.immobile(who)


@need("a square of movement left")
def square_left(call: ActionCall) -> Verdict:
    actor = call.actor
    if has_a_square_left(actor):
        return None
    unmeasured = actor[SQUARES_LEFT] is None and actor[MOVED] and not space.immobile(actor)
    return NOT_TRACKED if unmeasured else f"{actor} has no square of movement left"


@need("an adjacent square")
def next_square(call: ActionCall) -> Verdict:
    at, square = call.actor.at, call[PEEK_INTO]
    if square and (stopped := terrain.what_stops(call.fight, square)):
        return stopped
    if at is None or square is None:
        return NOT_TRACKED
    return None if GRID.paths(call.actor, 1).get(square) else f"{square} is not an adjacent square"


def _peek(call: ActionCall) -> None:
    square = str(call[PEEK_INTO] or "")
    call.actor[PEEKED_SQUARE] = square
    call.actor.gain(PEEKING, until=next_turn(call.actor), note=square)
    if call[PEEK_INTO]:
        call.fight.events.announce(Peeked(call.actor))


peek = plain_action(
    "Peek",
    "See from, and count as in, that square too; +1 target until one's next turn or move",
    cost=FREE,
    params=(PEEK_INTO,),
    needs=(square_left, next_square),
    intent=Intent.MOVE,
    effects=[as_if(_peek, GainStatus(the_actor, PEEKING))],
    told=Phrases("peek", ""),
)


class PopDestination(OnTheField[Square | str]):
    """A parameter for where a pop goes: a square, or BACK."""

    @property
    def placeholder(self) -> str:
        return "X,Y|back"

    def read(self, call: ActionCall, text: str) -> Square | str:
        return BACK if text.lower() == BACK else Square.read(text)

    def default(self, call: ActionCall) -> str | None:
        """Return BACK if the actor has popped out and acted, as a pop can then only go back."""
        return BACK if call.actor[POPPED_FROM] and call.actor[ACTION_TAKEN] else None

    def offered(self, call: ActionCall) -> bool:
        return is_on_the_map(call) and self.default(call) is None


POP_TO = PopDestination(
    reach=lambda call: GRID.free_squares(call.actor, 1),
    candidates=lambda call: [*sorted(GRID.free_squares(call.actor, 1)), BACK],
    prompt="to where?",
).optional()


@need("an action left; to go back, the move unspent")
def may_pop(call: ActionCall) -> Verdict:
    actor = call.actor
    if call[POP_TO] == BACK:
        return _may_pop_back(call)
    if actor.has(POPPED):
        return f"{actor} has already popped, and owes the action"
    if call[POP_TO] not in (None, actor.at) and space.immobile(actor):
        return mobile.test(call)
    return next(action_refusals(actor, "pop"), None)


def _may_pop_back(call: ActionCall) -> Verdict:
    actor = call.actor
    if not moves_left(actor):
        return f"{actor}'s move is spent, so they cannot pop back"
    if not actor[POPPED_FROM]:
        return f"{actor} has not popped out of a square, or has moved since"
    if not actor[ACTION_TAKEN]:
        return f"{actor} pops back only after the action"
    home = _popped_from(actor)
    return mobile.test(call) or (home and GRID.obstacle(actor, home))


def _popped_from(who: Fighter) -> Square | None:
    stored = who[POPPED_FROM]
    return Square.read(stored) if isinstance(stored, str) else None


def _pop_movement(call: ActionCall) -> list[Movement]:
    square = call[POP_TO]
    if isinstance(square, str):
        square = _popped_from(call.actor)
    return [movement_to(GRID, call.actor, square, 1)]


@action(
    "Pop",
    "Step one square or none, then act at -1; popping back (`pop back`) takes the move",
    cost=TurnCost(
        "part of the action", lambda call: MOVE_SLOT if call[POP_TO] == BACK else NO_SLOT
    ),
    params=(POP_TO,),
    needs=(
        may_pop,
        _path_within(
            "one square at most", POP_TO, lambda call: 1, "not adjacent (one square at most)"
        ),
    ),
    announces=_pop_movement,
    intent=Intent.MOVE,
    told=Phrases("pop[ to {square}]", "pops out", variants={BACK: "pops back", "stays": "pops up"}),
)
def pop(call: ActionCall) -> None:
    actor, square = call.actor, call[POP_TO]
    if isinstance(square, str):  # BACK is the only string.
        call.fight.recorder.tell_as(BACK)
        travel(call)
        del actor[POPPED_FROM]
        actor[SQUARES_LEFT] = 0
        return
    if actor.at is None or square not in (None, actor.at):
        actor[POPPED_FROM] = str(actor.at) if actor.at else True
    actor.gain(POPPED, until=THIS_PASS)
    if square not in (None, actor.at):
        travel(call)
    elif actor.at:
        call.fight.recorder.tell_as("stays")


@on(Moved)
def end_peek_and_pop_on_moving(fight: Fight, event: Moved) -> None:
    """End a peek, and forget the way back from a pop, when a fighter moves or is moved."""
    who = event.who
    if event.from_square == event.to_square:
        return
    who.lose(PEEKING)
    this_was_the_pop = event.from_square == _popped_from(who)
    if not this_was_the_pop:
        del who[POPPED_FROM]


@on(StatusEnded)
def forget_the_peeked_square(fight: Fight, event: StatusEnded) -> None:
    if not event.who.has(PEEKING):
        del event.who[PEEKED_SQUARE]


ACTIONS = (move, mad_dash, peek, pop, puff)


REACTIONS = (end_peek_and_pop_on_moving, forget_the_peeked_square)
