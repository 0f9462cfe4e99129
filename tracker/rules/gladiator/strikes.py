"""The six attacks that roll against a TN."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from tracker.engine import harm
from tracker.engine.action import Act, CheckRule, Verdict, action, check_rule, need
from tracker.engine.checks import Threshold
from tracker.engine.needs import with_status
from tracker.engine.params import Someone
from tracker.engine.rolls import D20, Modifier, Sum, spell
from tracker.engine.settings import read_dice
from tracker.rules.gladiator.budget import Price, earn
from tracker.rules.gladiator.guards import ZONES, a_zone, first_guard, use_up_guard
from tracker.rules.gladiator.ladder import CLOSE, DISENGAGED_1, MELEE, at_range, set_range

STANCES = {"neutral": 0, "aggressive": -1, "defensive": +1}
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "nearest": round,
    "down": math.floor,
    "up": math.ceil,
}
TARGET, ZONE = Someone(), a_zone()
unrestrained = with_status("restrained", wanted=False)


def coded(code: str) -> dict[str, object]:
    return {"tag": code, "aliases": (code.lower(),)}


def _lean(act: Act, stance: str) -> int:
    return STANCES[stance] * int(act.fight.house("stance_shift"))


def _attack_sum(act: Act) -> Sum:
    actor = act.actor
    stance = Modifier(-_lean(act, actor["stance"]), actor["stance"])
    terms = (*actor.terms("attack"), stance, *act.situation())
    return Sum("roll", f"{actor}'s attack", actor, D20, terms)


def _guarded(act: Act) -> bool:
    if (guard := first_guard(act.target)) is None:
        return False
    if act.action is sunder:
        return bool(act.fight.house("sunder_guarded"))
    either = act.fight.house("split_either")
    return bool(guard == act["zone"] or (either and guard == act["second_zone"]))


def against_tn(modifier: int) -> CheckRule:
    def build(act: Act) -> Threshold:
        target, base = act.target, act.fight.house("tn")
        terms = [
            Modifier(_lean(act, target["stance"]), target["stance"]),
            Modifier(modifier, act.action.tag),
            Modifier(act.fight.house("guard_bonus") * _guarded(act), "guard"),
            *target.modifiers("tn"),
        ]
        why = f"{base}{spell(terms)}" if spell(terms) else ""
        return Threshold(_attack_sum(act), base + sum(one.amount for one in terms), why)

    return CheckRule(f"d20 + Attack vs TN {modifier:+}".removesuffix(" +0"), build)


def _hits(act: Act, *, reads_guard: bool = False) -> bool:
    """Any attack uses up a guard and what both had gained by repositioning."""
    if _guarded(act) and reads_guard:
        earn(act.actor, +1)
    elif _guarded(act):
        earn(act.target, act.fight.house("guard_reward"))
    use_up_guard(act.target)
    act.actor.lose("poised", quietly=True)
    act.target.lose("evasive", quietly=True)
    return act.roll().passed


def _damage(act: Act, *extra: Modifier) -> int:
    actor = act.actor
    terms = (*extra, *actor.modifiers("damage"))
    spec = Sum("dmg", f"{actor}'s damage", actor, read_dice(str(actor["damage"])), terms)
    return harm.roll_damage(act.target, spec)


@action(
    "Light Strike",
    "A hit deals damage",
    cost=Price(1),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE, CLOSE),),
    check=against_tn(0),
    **coded("LS"),
)
def light_strike(act: Act) -> None:
    if _hits(act):
        harm.strike(act.actor, act.target, _damage(act))


@action(
    "Feint",
    "A hit adds 1 flow; naming the guard's zone earns the attacker 1 momentum",
    cost=Price(1),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE),),
    check=check_rule("d20 + Attack vs 2")(lambda act: Threshold(_attack_sum(act), 2)),
    **coded("FT"),
)
def feint(act: Act) -> None:
    if _hits(act, reads_guard=True):
        act.actor.adjust("flow", +1)


@action(
    "Heavy Strike",
    "Damage + flow; the flow is spent either way, and a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE),),
    check=against_tn(+1),
    **coded("HS"),
)
def heavy_strike(act: Act) -> None:
    actor, flow = act.actor, act.actor["flow"]
    if hit := _hits(act):
        harm.strike(actor, act.target, _damage(act, Modifier(flow, "flow")))
    else:
        earn(actor, -act.fight.house("heavy_miss"))
    if hit or act.fight.house("miss_spends_flow"):
        actor.adjust("flow", -flow)


@need("two neighbouring zones", firm=True)
def neighbouring(act: Act) -> Verdict:
    if abs(ZONES.index(act["zone"]) - ZONES.index(act["second_zone"])) == 1:
        return None
    pair = f"{act['zone']} and {act['second']}"
    return f"The zones {pair} are not neighbouring (adjacent): choose high mid, or mid low"


@action(
    "Split Strike",
    "80% damage and 1 flow; a guard on either zone counts",
    cost=Price(2),
    params=(TARGET, ZONE, a_zone("second_zone", prompt="and which zone?")),
    needs=(at_range(MELEE), neighbouring),
    check=against_tn(-2),
    **coded("SS"),
)
def split_strike(act: Act) -> None:
    if _hits(act):
        rounded = ROUNDINGS[act.fight.house("split_rounding")]
        harm.strike(act.actor, act.target, rounded(_damage(act) * Fraction(80, 100)))
        act.actor.adjust("flow", +1)


@action(
    "Sunder",
    "A hit deals damage and destroys a second guard; a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET,),
    needs=(at_range(MELEE),),
    check=against_tn(0),
    **coded("SU"),
)
def sunder(act: Act) -> None:
    if _hits(act):
        harm.strike(act.actor, act.target, _damage(act))
        use_up_guard(act.target)
    else:
        earn(act.actor, -1)


@action(
    "Lunge",
    "Into melee and strike; a hit adds 1 flow, a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET, ZONE),
    needs=(at_range(DISENGAGED_1), unrestrained),
    check=against_tn(-2),
    closes_on=lambda act, other: act.target == other,
    **coded("LU"),
)
def lunge(act: Act) -> None:
    set_range(act.actor, act.target, MELEE)
    if _hits(act):
        harm.strike(act.actor, act.target, _damage(act))
        act.actor.adjust("flow", +1)
    else:
        earn(act.actor, -1)


ACTIONS = (light_strike, heavy_strike, feint, split_strike, sunder, lunge)
