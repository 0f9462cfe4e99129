"""Closing, withdrawing and wrestling."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from tracker.engine.actions.action import ActionTaken, Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Contest
from tracker.engine.actions.effects import (
    Do,
    GainStatus,
    LoseStatus,
    Several,
    TakeHold,
    as_if,
    on_failure,
    on_success,
    only_if,
    plain_action,
    the_actor,
)
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import with_status
from tracker.engine.actions.params.people import TARGET, Someone
from tracker.engine.actions.params.values import Choice
from tracker.engine.mechanics import ties
from tracker.engine.mechanics.choices import offer
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import CHECK, TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import D20, RollSpec
from tracker.model.modifiers import Modifier, total_of
from tracker.rules.gladiator import budget, house
from tracker.rules.gladiator.budget import LoseMomentum, Price, house_price
from tracker.rules.gladiator.guards import ZONE, use_up_guard
from tracker.rules.gladiator.ladder import Parted, at_range, between, closing_in, step_to
from tracker.rules.gladiator.poise import status_modifiers, use_up_repositioning
from tracker.rules.gladiator.statuses import EVASIVE, POISED, PREDICTABLE, RESTRAINED
from tracker.rules.gladiator.strikes import table_code, unrestrained
from tracker.rules.gladiator.terms import CLOSE, MELEE, RANGES
from tracker.rules.gladiator.values import FLOW, IS_RUNNING

ANY_ZONE = ZONE.optional()  # The zone changes nothing, as no guard stops a grapple.
DIRECTION = Choice("choice", ("advance", "withdraw"), prompt="which way?")


class Contesting(Choice):
    """A parameter for whether a Maneuver is contested, which its target decides."""

    is_anothers = True

    def others_choice(self, call: ActionCall) -> str | None:
        if _why_no_contest(call):
            return None
        prompt = f"{call.actor} would {call[DIRECTION]}. Does {call.target} contest it?"
        wording = ForPlayer(f"{{other}} would {call[DIRECTION]}. Do you contest it?", call.actor.id)
        contests = offer(
            call.fight,
            "resist",
            prompt,
            call.target,
            advised=not _advances(call),
            for_player=wording,
        )
        return "yes" if contests else "no"


CONTEST = Contesting(
    "contest",
    ("no", "yes"),
    {"on": "yes", "true": "yes", "off": "no", "false": "no"},
    keyed=True,
    default=lambda call: "yes" if _contests_unasked(call) else "no",
    offered=lambda call: _why_no_contest(call) is None and not _contests_unasked(call),
    prompt="does the target contest it?",
)
PURPOSE = Choice("choice", ("attack", "defence"), {"defense": "defence"}, prompt="for what?")
HOLDER = Someone(
    default=lambda call: next(iter(_holders(call.actor)), None),
    offered=lambda call: len(_holders(call.actor)) > 1,
    prompt="from whom?",
).optional()
_contest_price = house_price(house.CONTEST_COST)


def _d20_each(
    call: ActionCall,
    rival: Fighter | None,
    terms: Callable[[Fighter], Iterable[Modifier]],
    *,
    wins_ties: bool,
) -> Contest:
    def throw(name: str, who: Fighter, *extra: Modifier) -> RollSpec:
        return RollSpec(name, "contest", who.id, D20, (*terms(who), *extra))

    # A hold that the GM gave has nobody behind it.
    theirs = RollSpec("vs", "the holder's contest", None, D20)
    if rival:
        theirs = throw("vs", rival, *rival.modifiers(CHECK))
    mine = throw("roll", call.actor, *call.check_modifiers())
    return Contest(mine, theirs, lead=0 if wins_ties else 1).between(call.actor, rival)


def _advances(call: ActionCall) -> bool:
    return call[DIRECTION] == "advance"


def _rung_after(call: ActionCall) -> int:
    return RANGES.index(between(call.actor, call.target)) + (-1 if _advances(call) else +1)


@need("a step left to take", firm=True)
def room_to_move(call: ActionCall) -> Verdict:
    if 0 <= _rung_after(call) < len(RANGES):
        return None
    now, other_way = between(call.actor, call.target), "withdraw" if _advances(call) else "advance"
    return f"{call.actor} cannot {call[DIRECTION]} from {now} range, only {other_way}"


def _why_no_contest(call: ActionCall) -> str | None:
    target = call.target
    if between(call.actor, target) not in (MELEE, CLOSE):
        return "A maneuver can be contested only at melee or close range"
    if target.helpless:
        return f"{target} cannot act, and so cannot contest"
    reasons = [*budget.payment_refusals(target, _contest_price(call), offensive=False)]
    if not reasons and call.stated(CONTEST) is None:  # Another system may forbid them to follow.
        contested = call.given(CONTEST, "yes")
        reasons = [why for objector in book_of(call.fight).objectors for why in objector(contested)]
    return "; ".join(reasons) or None


def _contests_unasked(call: ActionCall) -> bool:
    if not call.fight[house.NPCS_CONTEST] or _advances(call):
        return False
    is_the_trackers = not call.target.pc and call.target[TACTICS] != "manual"
    return is_the_trackers and _why_no_contest(call) is None


@need("to contest: melee or close, and `contest_cost` of the target's momentum")
def contest_possible(call: ActionCall) -> Verdict:
    return _why_no_contest(call) if call[CONTEST] == "yes" else None


def _movements(call: ActionCall) -> list[Movement]:
    """To contest a withdrawal is to follow it."""
    if _advances(call):
        return [Movement(call.actor, toward=call.target)]
    following = [Movement(call.target, toward=call.actor)] if call[CONTEST] == "yes" else []
    return [Movement(call.actor), *following]


@check_rule("If contested, d20 each: the mover must roll higher")
def maneuver_check(call: ActionCall) -> Contest | None:
    if call[CONTEST] == "no":
        return None
    return _d20_each(call, call.target, lambda who: (), wins_ties=call.fight[house.MOVER_WINS_TIES])


@action(
    "Maneuver",
    "One step along the ladder; at melee or close the target may contest it",
    cost=Price(1),
    params=(TARGET, DIRECTION, CONTEST),
    needs=(unrestrained, room_to_move, contest_possible),
    check=maneuver_check,
    announces=_movements,
    other_words="withdraw advance",
    intent=Intent.MOVE,
    told=Phrases(
        "{choice} against {target}",
        "advances on {target}, to {range} range",
        "tries to {choice}, but {target} keeps the range",
        {"withdraw": "withdraws from {target}, to {range} range"},
    ),
    **table_code("MV"),
)
def maneuver(call: ActionCall) -> None:
    if call.check:
        budget.pay(call.target, _contest_price(call))
        if not call.roll().passed:
            return
    rung = RANGES[_rung_after(call)]
    call.fight.recorder.mention("range", rung)
    if not _advances(call):
        call.fight.recorder.tell_as("withdraw")
        call.actor[IS_RUNNING] = True
    step_to(call, rung)


@need("melee or close to someone")
def engaged(call: ActionCall) -> Verdict:
    others = (
        who
        for who in call.fight.everyone
        if who != call.actor and not (who.out or who.record.is_marker)
    )
    if any(between(call.actor, who) in (MELEE, CLOSE) for who in others):
        return None
    return f"{call.actor} is at melee or close range with nobody"


def _is_for_attack(call: ActionCall) -> bool:
    return call[PURPOSE] == "attack"


def _reposition_bonus(call: ActionCall) -> int:
    return 2 + total_of(status_modifiers(call.actor, POISED if _is_for_attack(call) else EVASIVE))


reposition = plain_action(
    "Reposition",
    "+2 on the next attack roll, or +2 TN against the next attack",
    cost=Price(1),
    params=(PURPOSE,),
    needs=(engaged,),
    intent=Intent.AID,
    effects=[
        only_if(_is_for_attack, GainStatus(the_actor, POISED, _reposition_bonus)),
        only_if(
            lambda call: not _is_for_attack(call), GainStatus(the_actor, EVASIVE, _reposition_bonus)
        ),
        LoseStatus(the_actor, PREDICTABLE, quietly=True),
    ],
    told=Phrases("reposition for {choice}", "shifts their footing", implies=(POISED, EVASIVE)),
    **table_code("RP"),
)


@check_rule("d20 + flow each, with any Reposition; a tie is the defender's")
def grapple_check(call: ActionCall) -> Contest:
    def terms(who: Fighter) -> list[Modifier]:
        return [*who.terms(FLOW), *status_modifiers(who, POISED if who == call.actor else EVASIVE)]

    return _d20_each(call, call.target, terms, wins_ties=call.fight[house.GRAPPLER_WINS_TIES])


@check_rule("d20 + flow each; a tie is the holder's")
def break_free_check(call: ActionCall) -> Contest:
    wins_ties = call.fight[house.GRAPPLER_WINS_TIES]
    return _d20_each(call, call[HOLDER], lambda who: who.terms(FLOW), wins_ties=wins_ties)


def _holders(who: Fighter) -> list[Fighter]:
    return ties.holders_of(who, RESTRAINED)


def _use_up_guard_and_repositioning(call: ActionCall) -> None:
    _ = call.result  # The dice come first, or asking for them would show the guard.
    use_up_guard(call.target)
    use_up_repositioning(call.actor, call.target)


_GRAPPLE_EFFECTS = Several(
    [
        Do(_use_up_guard_and_repositioning),
        on_success(TakeHold(RESTRAINED)),
        on_failure(LoseMomentum(1)),
    ]
)


grapple = plain_action(
    "Grapple",
    "Won: they are restrained. Lost: 1 less momentum next round",
    cost=Price(1),
    params=(TARGET, ANY_ZONE),
    needs=(at_range(CLOSE),),
    check=grapple_check,
    other_words="grab wrestle",
    intent=Intent.HINDER,
    effects=[_GRAPPLE_EFFECTS],
    told=Phrases.attempt("grapple {target}", "grapples {target}", RESTRAINED),
    **table_code("GP"),
)


tackle = plain_action(
    "Tackle",
    "To close range, uncontested, then Grapple",
    cost=Price(2),
    params=(TARGET, ANY_ZONE),
    needs=(at_range(MELEE), unrestrained),
    check=grapple_check,
    announces=closing_in,
    intent=Intent.HINDER,
    effects=[Do(lambda call: step_to(call, CLOSE)), _GRAPPLE_EFFECTS],
    told=Phrases(
        "tackle {target}",
        "tackles {target}",
        "closes in, but fails to tackle {target}",
        implies=(RESTRAINED,),
    ),
    **table_code("TK"),
)


@need("from someone who restrains the actor")
def their_hold(call: ActionCall) -> Verdict:
    holders = _holders(call.actor)
    if holders and call.target not in holders:
        return f"{call.target} has not restrained {call.actor}"
    return None


def _end_the_hold(call: ActionCall) -> None:
    for hold in call.actor.all_of(RESTRAINED):
        if call.fight.get(hold.other) in (call[HOLDER], None):
            call.actor.drop_status(hold)


break_free = plain_action(
    "Break Free",
    "Ends one hold on the actor",
    cost=Price(house_price(house.BREAK_FREE_COST), "1 momentum", offensive=False),
    params=(HOLDER,),
    needs=(with_status(RESTRAINED), their_hold),
    check=break_free_check,
    source=Source.HOUSE,
    intent=Intent.MOVE,
    effects=[on_success(as_if(_end_the_hold, LoseStatus(the_actor, RESTRAINED)))],
    told=Phrases.attempt("break free[ of {target}]", "breaks free[ of {target}]", RESTRAINED),
)


@on(Parted)
def end_holds_on_parting(fight: Fight, event: Parted) -> None:
    """End any hold between two fighters when the range between them grows.

    Only a step apart ends it, so a grapple that the GM allowed from further off still holds.
    """
    for who, holder in ((event.first, event.second), (event.second, event.first)):
        for hold in who.all_of(RESTRAINED):
            if hold.other == holder.id:
                who.drop_status(hold)


@on(ActionTaken)
def stop_running(fight: Fight, event: ActionTaken) -> None:
    del event.who[IS_RUNNING]


ACTIONS = (maneuver, reposition, grapple, tackle, break_free)


REACTIONS = (end_holds_on_parting, stop_running)
