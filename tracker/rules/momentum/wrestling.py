"""Grabbing and shoving, whose details are all house rules."""

from __future__ import annotations

import math

from tracker.engine.actions.action import ANY_TIME, Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Movement, Push
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import (
    Adjust,
    GainStatus,
    LoseStatus,
    TakeHold,
    as_if,
    on_success,
    only_if,
    plain_action,
    the_actor,
    the_target,
)
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import empty_hand, with_status
from tracker.engine.actions.params.people import TARGET, Someone
from tracker.engine.mechanics import geometry, terrain, ties
from tracker.engine.mechanics.choices import choose
from tracker.engine.state.events import Moved, PersonEvent, StatusGained, WentOut
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.model.modifiers import Modifier
from tracker.model.state import Square
from tracker.rules.momentum import house
from tracker.rules.momentum.contest import Opposed, oppose, opposed, points_of_failure
from tracker.rules.momentum.offence import ATTACK_ACTION, in_reach
from tracker.rules.momentum.routes import metres, standing_on
from tracker.rules.momentum.statuses import GRABBED, PRONE
from tracker.rules.momentum.values import ATHLETICS, LAST_RUN, MOMENTUM, RAN_IN, REACH, SIZE


def holders_of(who: Fighter) -> list[Fighter]:
    return ties.holders_of(who, GRABBED)


def grabbed_by(holder: Fighter) -> list[Fighter]:
    return ties.held_by(holder, GRABBED)


HOLDER = Someone(
    default=lambda call: next(iter(holders_of(call.actor)), None),
    offered=lambda call: len(holders_of(call.actor)) > 1,
    prompt="from whom?",
).optional()
CAPTIVE = Someone(
    offered=lambda call: len(grabbed_by(call.actor)) > 1, prompt="whom? (none: everyone)"
).optional()


_COST_OF_FAILING = only_if(
    lambda call: call.fight[house.WRESTLING_COSTS], Adjust(the_actor, MOMENTUM, points_of_failure)
)


def _let_go(holder: Fighter | None, who: Fighter) -> None:
    for grab in who.all_of(GRABBED):
        if holder is None or grab.other in (holder.id, None):
            who.drop_status(grab)


@need(empty_hand.name)
def hand_to_hold_with(call: ActionCall) -> Verdict:
    return empty_hand.test(call) if call.fight[house.GRAPPLE_NEEDS_HAND] else None


grapple = plain_action(
    "Grapple",
    "They are grabbed, and neither moves until an escape or a release",
    cost=ATTACK_ACTION,
    params=(TARGET,),
    needs=(hand_to_hold_with, in_reach),
    check=opposed(ATHLETICS, ATHLETICS),
    other_words="grab wrestle",
    intent=Intent.HINDER,
    effects=[_COST_OF_FAILING, on_success(TakeHold(GRABBED))],
    told=Phrases.attempt("grapple {target}", "grapples {target}", GRABBED),
)


@need("from someone who has grabbed the actor")
def their_grab(call: ActionCall) -> Verdict:
    holders = holders_of(call.actor)
    if holders and call.target not in holders:
        return f"{call.target} has not grabbed {call.actor}"
    return None


@check_rule("Athletics vs Athletics")
def escape_check(call: ActionCall) -> Opposed | None:
    """Return the contest with the holder, or None if the GM gave the grab and named no holder."""
    return oppose(call, call.target, ATHLETICS, ATHLETICS) if call[HOLDER] else None


escape = plain_action(
    "Escape",
    "Ends one grab on the actor",
    cost=ATTACK_ACTION,
    params=(HOLDER,),
    needs=(with_status(GRABBED), their_grab),
    check=escape_check,
    source=Source.HOUSE,
    intent=Intent.MOVE,
    effects=[
        _COST_OF_FAILING,
        on_success(
            as_if(lambda call: _let_go(call[HOLDER], call.actor), LoseStatus(the_actor, GRABBED))
        ),
    ],
    told=Phrases.attempt("break free[ of {target}]", "breaks free[ of {target}]", GRABBED),
)


@need("someone grabbed")
def holding_someone(call: ActionCall) -> Verdict:
    held = grabbed_by(call.actor)
    if call[CAPTIVE] and call.target not in held:
        return f"{call.actor} has not grabbed {call.target}"
    return None if held else f"{call.actor} has grabbed nobody"


@action(
    "Release",
    "Lets go",
    cost=ANY_TIME,
    params=(CAPTIVE,),
    needs=(holding_someone,),
    source=Source.HOUSE,
    intent=Intent.HANDLE,
    told=Phrases("let go", "lets go"),
)
def release(call: ActionCall) -> None:
    for who in [call.target] if call[CAPTIVE] else grabbed_by(call.actor):
        _let_go(call.actor, who)


@on(WentOut, StatusGained)
def end_grabs_when_out(fight: Fight, event: PersonEvent) -> None:
    for grab in event.who.all_of(GRABBED):
        if grab.other and event.who.out:
            event.who.drop_status(grab)


@on(Moved)
def end_grabs_out_of_reach(fight: Fight, event: Moved) -> None:
    """End a grab when either fighter moves and the holder can no longer reach.

    Only moving ends it, so a grab that the GM allowed from further off still holds.
    """
    if event.from_square == event.to_square:
        return
    for who in fight.bearers(GRABBED):
        for grab in who.all_of(GRABBED):
            holder = fight.get(grab.other)
            if holder and event.who in (holder, who) and _out_of_reach(holder, who):
                who.drop_status(grab)


def _out_of_reach(holder: Fighter, who: Fighter) -> bool:
    if holder.at is None or who.at is None:
        return False
    too_far = math.dist(holder.at, who.at) > holder.stat(REACH)
    return too_far or not terrain.in_sight(who.fight, holder.at, who.at)


@check_rule("Athletics + the difference in Size vs Athletics")
def shove_check(call: ActionCall) -> Opposed:
    bigger_by = call.actor.stat(SIZE) - call.target.stat(SIZE)
    size = Modifier(bigger_by * call.fight[house.SHOVE_SIZE], "Size")
    return oppose(call, call.target, ATHLETICS, ATHLETICS, size)


def _knock_over_or_back(call: ActionCall) -> None:
    fight, target = call.fight, call.target
    far = max(1, call.result.margin * fight[house.SHOVE_METRES])
    outcomes = {"prone": "knocked over", "back": f"driven back {far} m"}
    plain = {"prone": "knocked over", "back": "driven back"}
    wording = ForPlayer("What does your shove do to {other}?", target.id, plain)
    if choose(fight, "choice", f"{target} is", outcomes, call.actor, for_player=wording) == "prone":
        target.gain(PRONE)
    elif landing := _shove_landing(target, call.actor.at, far):
        fight.recorder.tell_as("nowhere" if landing == target.at else "back")
        target.move_to(landing)
    else:
        fight.recorder.tell_as("back")
        fight.say(f"{target} is driven back {far} m")
        del target[RAN_IN], target[LAST_RUN]


def _shoving(call: ActionCall) -> list[Push]:
    """The distance depends on the dice, so only the first metre is announced."""
    landing = _shove_landing(call.target, call.actor.at, 1)
    return [Push(call.actor, Movement(call.target, (landing,)))] if landing else []


shove = plain_action(
    "Shove",
    "They fall prone, or go back a metre a point and 1 at least",
    cost=ATTACK_ACTION,
    params=(TARGET,),
    needs=(in_reach,),
    check=shove_check,
    announces=_shoving,
    intent=Intent.HINDER,
    effects=[
        _COST_OF_FAILING,
        on_success(as_if(_knock_over_or_back, GainStatus(the_target, PRONE))),
    ],
    told=Phrases.attempt(
        "shove {target}",
        "shoves {target}",
        back="shoves {target} back",
        nowhere="shoves {target}, who has no room to give",
    ),
)


def _shove_landing(who: Fighter, origin: Square | None, far: int) -> Square | None:
    """Return the square about `far` metres back from the origin, short of a wall or anyone."""
    start, walls = who.at, terrain.barriers(who.fight).to_sight
    if not start or not origin or not (apart := metres(origin, start)):
        return None
    landing, taken = start, standing_on(who)
    for gone in range(1, far + 1):
        x, y = (
            round(at + (at - behind) * gone / apart)
            for at, behind in zip(start, origin, strict=True)
        )
        spot = Square(x, y)
        if spot in walls or not spot.on_field or not geometry.in_sight(landing, spot, walls):
            break
        if spot in taken:
            break
        landing = spot
    return landing


ACTIONS = (grapple, shove, escape, release)


REACTIONS = (end_grabs_when_out, end_grabs_out_of_reach)
