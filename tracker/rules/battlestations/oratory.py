"""The Diplomacy actions: confusing an enemy, shifting morale and making an approach."""

from __future__ import annotations

from tracker.engine.actions.action import Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import GainStatus, on_success, plain_action, the_target
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import enemy
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.params.values import Typed, a_side
from tracker.engine.mechanics import morale
from tracker.engine.mechanics.choices import offer
from tracker.engine.state.kinds import COUNT, Number
from tracker.engine.state.phrases import Phrases
from tracker.model.state import PARTY
from tracker.rules.battlestations import space
from tracker.rules.battlestations.economy import ACTION
from tracker.rules.battlestations.memos import ORATIONS
from tracker.rules.battlestations.skills import SkillCheck, own_check
from tracker.rules.battlestations.statuses import CONFUSED
from tracker.rules.battlestations.values import APPROACH, DIPLOMACY, MD

PENALTY = Typed("penalty", Number(1, 20), range(1, 4), keyed=True, default=1, offered=True)
SIDE = a_side()


@check_rule("Diplomacy vs 8 + distance, +3 each point of penalty past the first")
def confuse_check(call: ActionCall) -> SkillCheck:
    apart = space.distance(call, call.target)
    return own_check(call, DIPLOMACY, 8 + (1 if apart is None else apart) + 3 * (call[PENALTY] - 1))


confuse_enemy = plain_action(
    "Confuse Enemy",
    "The penalty comes off their next action",
    cost=ACTION,
    params=(TARGET, PENALTY, space.RANGE),
    needs=(enemy,),
    check=confuse_check,
    tag="PT",
    intent=Intent.HINDER,
    effects=[on_success(GainStatus(the_target, CONFUSED, lambda call: call[PENALTY], stacks=True))],
    told=Phrases.attempt("confuse {target}", "confuses {target}", CONFUSED),
)


def _recorded_distance(call: ActionCall) -> int | None:
    """Return the recorded distance between the actor's side and the named side, if any.

    The distance is the same both ways. The party's value counts only if the other side has none.
    """
    if call[SIDE] == call.actor.side:
        return 0
    sides = call.fight.state.sides
    values = {
        side: sides[side].values.get(morale.DISTANCE.name) for side in (call[SIDE], call.actor.side)
    }
    given = {side: distance for side, distance in values.items() if isinstance(distance, int)}
    return max(
        (distance for side, distance in given.items() if side != PARTY), default=given.get(PARTY)
    )


HOW_FAR = Typed(
    "distance",
    COUNT,
    keyed=True,
    offered=lambda call: _recorded_distance(call) is None,
    prompt="how far away are they? (none: 0)",
).optional()


def _distance(call: ActionCall) -> int:
    if (given := call[HOW_FAR]) is not None:
        return given
    return _recorded_distance(call) or 0


def _remember_distance(call: ActionCall) -> None:
    """Record the distance given, so that it is asked for only once.

    It is stored on the named side or, if that is the party, on the actor's side.
    """
    if call[HOW_FAR] is not None and call[SIDE] != call.actor.side:
        side = call.actor.side if call[SIDE] == PARTY else call[SIDE]
        morale.set_side(call.fight, side, {morale.DISTANCE.name: call[HOW_FAR]})


def _earlier_tries(call: ActionCall) -> int:
    return call.fight[ORATIONS.about(call[SIDE])]


@need("another side")
def another_side(call: ActionCall) -> Verdict:
    own = call[SIDE] == call.actor.side
    return f"{call[SIDE]} is {call.actor}'s own side; it must be another side" if own else None


@action(
    "Force Morale Check",
    "That side's pressure rises by 1, and a morale check is offered",
    cost=ACTION,
    params=(SIDE, HOW_FAR),
    needs=(another_side,),
    check=check_rule("Diplomacy vs its distance, +3 each earlier try")(
        lambda call: own_check(call, DIPLOMACY, _distance(call) + 3 * _earlier_tries(call))
    ),
    tag="PT",
    intent=Intent.HINDER,
    told=Phrases.attempt("unnerve the {side}", "unnerves the {side}"),
)
def force_morale_check(call: ActionCall) -> None:
    fight, side = call.fight, call[SIDE]
    _remember_distance(call)
    fight[ORATIONS.about(side)] += 1
    if call.roll().passed:
        pressure = morale.side_value(fight, side, morale.PRESSURE) + 1
        morale.set_side(fight, side, {morale.PRESSURE.name: pressure})
        fight.say(f"Pressure on {side}: {pressure}")
        if offer(fight, "check", f"Roll a morale check for {side} now?", None):
            morale.check(fight, side, "morale")


@action(
    "Rally",
    "That side's morale rises by 1",
    cost=ACTION,
    params=(a_side(default=lambda call: call.actor.side), HOW_FAR),
    check=check_rule("Diplomacy vs 11 + its distance (0 for one's own)")(
        lambda call: own_check(call, DIPLOMACY, 11 + _distance(call))
    ),
    tag="PT",
    intent=Intent.AID,
    told=Phrases.attempt("rally the {side}", "rallies the {side}"),
)
def rally(call: ActionCall) -> None:
    _remember_distance(call)
    if call.roll().passed:
        morale.shift(call.fight, call[SIDE], +1)


@action(
    "Diplomatic Approach",
    "The scene records the approach, in place of a warp-in",
    cost=ACTION,
    check=check_rule("Diplomacy vs 18 + the scene's `md`")(
        lambda call: own_check(call, DIPLOMACY, 18 + call.fight[MD])
    ),
    tag="PT",
    intent=Intent.HANDLE,
    told=Phrases.attempt("make a diplomatic approach", "makes a diplomatic approach"),
)
def diplomatic_approach(call: ActionCall) -> None:
    if call.roll().passed:
        call.fight[APPROACH] = True
        call.fight.say("The diplomatic approach replaces the warp-in")


ACTIONS = (confuse_enemy, force_morale_check, rally, diplomatic_approach)
