"""Starting, passing the turn, reordering and ending."""

from __future__ import annotations

from tracker.engine.actions.action import Verdict, action, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import Choice
from tracker.engine.gm.people import ANYONE
from tracker.engine.mechanics import turns
from tracker.engine.state.fighter import Fighter
from tracker.model.errors import Refused

SPAN = Choice("span", ("side", "round")).optional()


@need("a fight under way", firm=True)
def running(call: ActionCall) -> Verdict:
    return None if call.fight.running else call.fight.why_not_running


@action("Start", "Roll missing initiative and begin")
def start(call: ActionCall) -> None:
    turns.start(call.fight)


@action(
    "Next",
    "Pass the turn, or all that are left of the side or the round",
    params=(SPAN,),
)
def next_(call: ActionCall) -> None:
    if call.fight.state.ended:
        raise Refused(call.fight.why_not_running)
    if not call.fight.running:
        turns.start(call.fight)
    elif call[SPAN] == "side":
        turns.advance_side(call.fight)
    elif call[SPAN] == "round":
        turns.advance_round(call.fight)
    else:
        turns.advance(call.fight)


@need("able to act")
def target_able(call: ActionCall) -> Verdict:
    return f"{call.target} is out of the fight and cannot act" if call.target.out else None


@action(
    "Turn",
    "Hand the turn to someone; whoever had it comes up again",
    params=(ANYONE,),
    needs=(running, target_able),
)
def turn(call: ActionCall) -> None:
    if call.target == call.fight.active:
        raise Refused(f"It is already {call.target}'s turn")
    turns.open_turn(call.target)


def _move(who: Fighter, by: int) -> None:
    """Passing someone means taking their initiative and a place beside them in the tie."""
    fight = who.fight
    order, rank = fight.order, fight.rank()
    index = order.index(who) + by
    edge = "first" if by < 0 else "last"
    if not 0 <= index < len(order):
        raise Refused(f"{who} is already {edge}")
    passed = order[index]
    if rank(passed)[0] != rank(who)[0]:
        raise Refused(f"{who} is already {edge} of {who.side}, and sides act together")
    shift = (who.initiative or 0) - (who.record.init or 0)
    who.change(init=None if passed.initiative is None else passed.initiative - shift)
    order[index], order[index - by] = who, passed
    tied = [one for one in order if rank(one)[:-1] == rank(passed)[:-1]]
    for one, tie in zip(tied, sorted(one.record.tie for one in tied), strict=True):
        one.change(tie=tie)
    fight.say(f"{who} now goes {'before' if by < 0 else 'after'} {passed}")


@action("Raise", "Move someone one place up the order", params=(ANYONE,))
def raise_(call: ActionCall) -> None:
    _move(call.target, -1)


@action("Lower", "Move someone one place down the order", params=(ANYONE,))
def lower(call: ActionCall) -> None:
    _move(call.target, +1)


@action("End", "End the fight and show the recap")
def end(call: ActionCall) -> None:
    if call.fight.state.ended:
        raise Refused("The fight has already ended")
    call.fight.change(ended=True)
    call.fight.log("end", "The fight ends")


COMMANDS = (start, next_, turn, raise_, lower, end)
