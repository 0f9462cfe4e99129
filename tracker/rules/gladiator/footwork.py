"""Closing, withdrawing and wrestling."""

from __future__ import annotations

from tracker.engine.action import Act, Verdict, action, check_rule, need
from tracker.engine.checks import Contest
from tracker.engine.fight import Fight
from tracker.engine.fighter import Fighter
from tracker.engine.needs import with_status
from tracker.engine.params import Choice, Someone
from tracker.engine.rolls import D20, Modifier, Sum
from tracker.engine.settings import Source
from tracker.rules.gladiator import budget
from tracker.rules.gladiator.budget import Price, earn, house_price
from tracker.rules.gladiator.guards import a_zone, use_up_guard
from tracker.rules.gladiator.ladder import CLOSE, MELEE, RANGES, at_range, between, set_range
from tracker.rules.gladiator.strikes import TARGET, coded, unrestrained

ANY_ZONE = a_zone(optional=True)  # only colour: a guard stops no grapple
_contest_price = house_price("contest_cost")


def _d20_each(act: Act, rival: Fighter | None, *, flow: bool, wins_ties: bool) -> Contest:
    def throw(name: str, who: Fighter, *extra: Modifier) -> Sum:
        terms = who.terms("flow") if flow else ()
        return Sum(name, f"{who}'s roll", who, D20, (*terms, *extra))

    # A hold that the GM gave has nobody behind it.
    theirs = Sum("vs", "The holder's roll", None, D20)
    if rival:
        theirs = throw("vs", rival, *rival.modifiers("check"))
    return Contest(throw("roll", act.actor, *act.situation()), theirs, lead=0 if wins_ties else 1)


def _advances(act: Act) -> bool:
    return bool(act["choice"] == "advance")


def _rung_after(act: Act) -> int:
    return RANGES.index(between(act.actor, act.target)) + (-1 if _advances(act) else +1)


@need("a step left to take", firm=True)
def room_to_move(act: Act) -> Verdict:
    if 0 <= _rung_after(act) < len(RANGES):
        return None
    now, other_way = between(act.actor, act.target), "withdraw" if _advances(act) else "advance"
    return f"{act.actor} cannot {act['choice']} from {now} range, only {other_way}"


def _why_no_contest(act: Act) -> str | None:
    target = act.target
    if between(act.actor, target) not in (MELEE, CLOSE):
        return "A maneuver can be contested only at melee or close range"
    if target.out:
        return f"{target} cannot act, and so cannot contest"
    return "; ".join(budget.cannot_pay(target, _contest_price(act), offensive=False)) or None


@need("to contest: melee or close, and 1 of the target's momentum")
def contest_possible(act: Act) -> Verdict:
    return _why_no_contest(act) if act["contest"] == "yes" else None


@check_rule("If contested, d20 each: the mover must roll higher")
def contested_step(act: Act) -> Contest | None:
    if act["contest"] == "no":
        return None
    return _d20_each(act, act.target, flow=False, wins_ties=act.fight.house("mover_wins_ties"))


@action(
    "Maneuver",
    "One step along the ladder; at melee or close the target may pay 1 to contest it",
    cost=Price(1),
    params=(
        TARGET,
        Choice("choice", ("advance", "withdraw"), prompt="which way?"),
        Choice(
            "contest",
            ("no", "yes"),
            {"on": "yes", "true": "yes", "off": "no", "false": "no"},
            keyed=True,
            default="no",
            offered=lambda act: _why_no_contest(act) is None,
            prompt="does the target contest it?",
        ),
    ),
    needs=(unrestrained, room_to_move, contest_possible),
    check=contested_step,
    closes_on=lambda act, other: act.target == other and _advances(act),
    **coded("MV"),
)
def maneuver(act: Act) -> None:
    if act.check:
        budget.pay(act.target, _contest_price(act))
        if not act.roll().passed:
            act.fight.say(f"{act.target} keeps the range")
            return
    set_range(act.actor, act.target, RANGES[_rung_after(act)])


@need("melee or close to someone")
def engaged(act: Act) -> Verdict:
    others = (who for who in act.fight.everyone if who != act.actor and not who.out)
    if any(between(act.actor, who) in (MELEE, CLOSE) for who in others):
        return None
    return f"{act.actor} is at melee or close range with nobody"


@action(
    "Reposition",
    "+2 on the next attack roll, or +2 TN against the next attack",
    cost=Price(1),
    params=(Choice("choice", ("attack", "defence"), {"defense": "defence"}, prompt="for what?"),),
    needs=(engaged,),
    **coded("RP"),
)
def reposition(act: Act) -> None:
    name = "poised" if act["choice"] == "attack" else "evasive"
    earlier = act.actor.status(name)
    act.actor.gain(name, 2 + ((earlier.amount or 0) if earlier else 0))


@check_rule("d20 + flow each; a tie is the defender's")
def wrestling(act: Act) -> Contest:
    return _d20_each(act, act["target"], flow=True, wins_ties=act.fight.house("grappler_wins_ties"))


def _holders(who: Fighter) -> list[Fighter]:
    return list(filter(None, (who.fight.get(hold.other) for hold in who.all_of("restrained"))))


def _seize(act: Act) -> None:
    use_up_guard(act.target)
    if not act.roll().passed:
        earn(act.actor, -1)
    elif act.actor not in _holders(act.target):
        act.target.gain("restrained", other=act.actor.id, stacks=True)


@action(
    "Grapple",
    "Won: they are restrained. Lost: 1 less momentum next round",
    cost=Price(1),
    params=(TARGET, ANY_ZONE),
    needs=(at_range(CLOSE),),
    check=wrestling,
    **coded("GP"),
)
def grapple(act: Act) -> None:
    _seize(act)


@action(
    "Tackle",
    "To close range, uncontested, then Grapple",
    cost=Price(2),
    params=(TARGET, ANY_ZONE),
    needs=(at_range(MELEE), unrestrained),
    check=wrestling,
    closes_on=lambda act, other: act.target == other,
    **coded("TK"),
)
def tackle(act: Act) -> None:
    set_range(act.actor, act.target, CLOSE)
    _seize(act)


@need("from someone who restrains the actor")
def their_hold(act: Act) -> Verdict:
    holders = _holders(act.actor)
    if holders and act.target not in holders:
        return f"{act.target} has not restrained {act.actor}"
    return None


@action(
    "Break Free",
    "Ends one hold on the actor",
    cost=Price(house_price("break_free_cost"), "1 momentum", offensive=False),
    params=(
        Someone(
            default=lambda act: next(iter(_holders(act.actor)), None),
            offered=lambda act: len(_holders(act.actor)) > 1,
            prompt="from whom?",
        ),
    ),
    needs=(with_status("restrained"), their_hold),
    check=wrestling._replace(text="d20 + flow each; a tie is the holder's"),
    source=Source.HOUSE,
)
def break_free(act: Act) -> None:
    actor = act.actor
    if not act.roll().passed:
        act.fight.say(f"{actor} is still held")
        return
    for hold in actor.all_of("restrained"):
        if act.fight.get(hold.other) in (act["target"], None):
            actor.drop_status(hold)


def settle_holds(fight: Fight) -> None:
    for who in fight.bearers("restrained"):
        for hold in who.all_of("restrained"):
            holder = fight.get(hold.other)
            if hold.other and (not holder or holder.out or _parted(holder, who)):
                who.drop_status(hold)


def _parted(a: Fighter, b: Fighter) -> bool:
    """Only by a step: a grapple that the GM allowed from further off holds."""
    if not a.earlier or not b.earlier:
        return False
    return RANGES.index(between(a, b)) > RANGES.index(between(a.earlier, b.earlier))


ACTIONS = (maneuver, reposition, grapple, tackle, break_free)
