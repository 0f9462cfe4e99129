"""Closing, withdrawing and wrestling."""

from __future__ import annotations

from tracker.engine.action import Act, Verdict, action, check_rule, need
from tracker.engine.checks import Contest
from tracker.engine.fighter import Fighter
from tracker.engine.needs import with_status
from tracker.engine.params import Choice
from tracker.engine.rolls import D20, Modifier, Sum
from tracker.engine.settings import Source
from tracker.rules.gladiator import budget
from tracker.rules.gladiator.budget import POINT, Price, earn
from tracker.rules.gladiator.guards import ZONES, use_up_guard
from tracker.rules.gladiator.ladder import CLOSE, MELEE, RANGES, at_range, between, set_range
from tracker.rules.gladiator.strikes import TARGET, coded, unrestrained

ANY_ZONE = Choice("zone", ZONES, optional=True)


def _d20_each(act: Act, rival: Fighter | None, *values: str) -> Contest:
    def throw(name: str, who: Fighter | None, *extra: Modifier) -> Sum:
        terms = [term for value in values if who for term in who.terms(value)]
        return Sum(name, f"{who or 'The holder'}'s roll", who, D20, (*terms, *extra))

    theirs = throw("vs", rival, *(rival.modifiers("check") if rival else ()))
    return Contest(throw("roll", act.actor, *act.situation()), theirs)


def _rung_after(act: Act) -> int:
    return RANGES.index(between(act.actor, act.target)) + (-1 if act["way"] == "advance" else +1)


@need("a step left to take", firm=True)
def room_to_move(act: Act) -> Verdict:
    if 0 <= _rung_after(act) < len(RANGES):
        return None
    return (
        f"{act.actor} is already at {between(act.actor, act.target)} range, and cannot {act['way']}"
    )


def _why_no_contest(act: Act) -> str | None:
    target = act.target
    if between(act.actor, target) not in (MELEE, CLOSE):
        return "A maneuver can be contested only at melee or close range"
    if target.out:
        return f"{target} cannot act, and so cannot contest"
    return "; ".join(budget.cannot_pay(target, POINT, offensive=False)) or None


@need("to contest: melee or close, and 1 of the target's momentum")
def contest_possible(act: Act) -> Verdict:
    return _why_no_contest(act) if act["contest"] == "yes" else None


@action(
    "Maneuver",
    "One step along the ladder; at melee or close the target may pay 1 to contest it",
    cost=Price(1),
    params=(
        TARGET,
        Choice("way", ("advance", "withdraw")),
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
    check=check_rule("If contested, d20 each: the mover must roll higher")(
        lambda act: _d20_each(act, act.target) if act["contest"] == "yes" else None
    ),
    closes_on=lambda act, other: act.target == other and act["way"] == "advance",
    **coded("MV"),
)
def maneuver(act: Act) -> None:
    if act.check:
        budget.pay(act.target, POINT)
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
    params=(Choice("for", ("attack", "defence"), {"defense": "defence"}),),
    needs=(engaged,),
    **coded("RP"),
)
def reposition(act: Act) -> None:
    name = "poised" if act["for"] == "attack" else "evasive"
    earlier = act.actor.status(name)
    act.actor.gain(name, 2 + ((earlier.amount or 0) if earlier else 0))


@check_rule("d20 + flow each; a tie is the defender's")
def wrestling(act: Act) -> Contest:
    return _d20_each(act, act.target, "flow")


def _seize(act: Act) -> None:
    use_up_guard(act.target)
    if act.roll().passed:
        act.target.gain("restrained", other=act.actor.id)
    else:
        earn(act.actor, -1)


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


@check_rule(wrestling.text.replace("defender", "holder"))
def breaking_free(act: Act) -> Contest:
    hold = act.actor.status("restrained")
    return _d20_each(act, act.fight.get(hold.other) if hold else None, "flow")


@action(
    "Break Free",
    "Ends restrained",
    cost=Price(1, offensive=False),
    needs=(with_status("restrained"),),
    check=breaking_free,
    source=Source.HOUSE,
)
def break_free(act: Act) -> None:
    if act.roll().passed:
        act.actor.lose("restrained")
    else:
        act.fight.say(f"{act.actor} is still held")


ACTIONS = (maneuver, reposition, grapple, tackle, break_free)
