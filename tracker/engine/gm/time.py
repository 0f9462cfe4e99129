"""Starting, passing the turn, reordering and ending."""

from __future__ import annotations

from tracker.engine.actions.action import Verdict, action, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import Someone
from tracker.engine.actions.params.values import Choice
from tracker.engine.gm.people import ANYONE
from tracker.engine.mechanics import initiative, turns
from tracker.engine.mechanics.turns import warn_if_actor_moves_down
from tracker.engine.state.common import DELAYING
from tracker.engine.state.fighter import Fighter
from tracker.model.errors import Refused
from tracker.model.facts import FightEnd

SPAN = Choice("span", ("side", "round")).optional()


@need("a fight under way", firm=True)
def running(call: ActionCall) -> Verdict:
    return None if call.fight.running else call.fight.why_not_running


@action("Start", "Roll missing initiative and begin")
def start(call: ActionCall) -> None:
    turns.start(call.fight)


@need("an initiative to roll", firm=True)
def lacks_initiative(call: ActionCall) -> Verdict:
    if call.fight.rules.base.initiative(call.target) is None:
        return "These rules roll no initiative"
    return None if call.target.record.init is None else f"{call.target} has an initiative already"


@action(
    "Initiative",
    "Roll someone's initiative now, ahead of the start",
    params=(ANYONE,),
    needs=(lacks_initiative,),
    generation=3,
)
def roll_initiative(call: ActionCall) -> None:
    initiative.roll_missing(call.fight, [call.target])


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
    order = who.fight.order
    index, edge = order.index(who) + by, "first" if by < 0 else "last"
    if not 0 <= index < len(order):
        raise Refused(f"{who} is already {edge}")
    passed = order[index]
    if not _act_together(who, passed):
        raise Refused(f"{who} is already {edge} of {who.side}, and sides act together")
    with warn_if_actor_moves_down(who.fight):
        initiative.put_beside(who, passed, after=by > 0)
        who.fight.say(f"{who} now goes {'before' if by < 0 else 'after'} {passed}")


def _act_together(who: Fighter, other: Fighter) -> bool:
    """Say whether two fighters can be neighbours in the order.

    They cannot if whole sides act one after another, and their sides have different places.
    """
    places = who.fight.rules.base.side_order(who.fight)
    return places.get(who.side, 0) == places.get(other.side, 0)


@action("Raise", "Move someone one place up the order", params=(ANYONE,))
def raise_(call: ActionCall) -> None:
    _move(call.target, -1)


@action("Lower", "Move someone one place down the order", params=(ANYONE,))
def lower(call: ActionCall) -> None:
    _move(call.target, +1)


AFTER = Someone(prompt="after whom?").optional()


@need("someone who has the turn", firm=True)
def has_the_turn(call: ActionCall) -> Verdict:
    if not call.fight.running:
        return call.fight.why_not_running
    if call.fight.active is None:
        return "Nobody has the turn to delay"
    return None if call.actor == call.fight.active else f"It is not {call.actor}'s turn"


@action(
    "Delay",
    "Put the turn off: to after someone from now on, or until turn calls them",
    params=(AFTER,),
    needs=(has_the_turn,),
    generation=1,
)
def delay(call: ActionCall) -> None:
    who, other = call.actor, call[AFTER]
    if other is None:
        who[DELAYING] = True
        aside = " until called with turn, or until their place comes round"
    elif not _act_together(who, other):
        raise Refused(f"Sides act together, so {who} cannot go after {other}; delay with no name")
    else:
        initiative.put_beside(who, other, after=True)
        aside = f", and now goes after {other}"
        if not turns.is_yet_to_act(other):  # The next chance to follow them is in the next pass.
            aside += f", from the next {call.fight.rules.base.pass_name}"
            turns.finish_turn(who)
    call.fight.tell("delays", who, aside)
    turns.pass_on(call.fight)


@action("End", "End the fight and show the recap")
def end(call: ActionCall) -> None:
    if call.fight.state.ended:
        raise Refused("The fight has already ended")
    call.fight.change(ended=True)
    call.fight.recorder.add(FightEnd(None), in_plain_sight=True)


COMMANDS = (start, roll_initiative, next_, turn, raise_, lower, delay, end)
