"""The six attacks that roll against a TN."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from tracker.engine.actions.action import ActionCall, CheckRule, Verdict, action, check_rule, need
from tracker.engine.actions.checks import Threshold
from tracker.engine.actions.needs import with_status
from tracker.engine.actions.params import Someone
from tracker.engine.mechanics import harm
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.rolls import D20, Modifier, RollSpec, spell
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


def _lean(call: ActionCall, stance: str) -> int:
    return STANCES[stance] * int(call.fight.house("stance_shift"))


def _attack_sum(call: ActionCall) -> RollSpec:
    actor = call.actor
    stance = Modifier(-_lean(call, actor["stance"]), actor["stance"])
    terms = (*actor.terms("attack"), stance, *call.situation())
    return RollSpec("roll", f"{actor}'s attack", actor, D20, terms)


def _guarded(call: ActionCall) -> bool:
    if (guard := first_guard(call.target)) is None:
        return False
    if call.action is sunder:
        return bool(call.fight.house("sunder_guarded"))
    either = call.fight.house("split_either")
    return bool(guard == call["zone"] or (either and guard == call["second_zone"]))


def against_tn(modifier: int) -> CheckRule:
    def build(call: ActionCall) -> Threshold:
        target, base = call.target, call.fight.house("tn")
        terms = [
            Modifier(_lean(call, target["stance"]), target["stance"]),
            Modifier(modifier, call.action.tag),
            Modifier(call.fight.house("guard_bonus") * _guarded(call), "guard"),
            *target.modifiers("tn"),
        ]
        why = f"{base}{spell(terms)}" if spell(terms) else ""
        return Threshold(_attack_sum(call), base + sum(one.amount for one in terms), why)

    return CheckRule(f"d20 + Attack vs TN {modifier:+}".removesuffix(" +0"), build)


def _hits(call: ActionCall, *, reads_guard: bool = False) -> bool:
    """Any attack uses up a guard and what both had gained by repositioning."""
    if _guarded(call) and reads_guard:
        earn(call.actor, +1)
    elif _guarded(call):
        earn(call.target, call.fight.house("guard_reward"))
    use_up_guard(call.target)
    call.actor.lose("poised", quietly=True)
    call.target.lose("evasive", quietly=True)
    return call.roll().passed


def _damage(call: ActionCall, *extra: Modifier) -> int:
    actor = call.actor
    terms = (*extra, *actor.modifiers("damage"))
    spec = RollSpec("dmg", f"{actor}'s damage", actor, read_dice(str(actor["damage"])), terms)
    return harm.roll_damage(call.target, spec)


@action(
    "Light Strike",
    "A hit deals damage",
    cost=Price(1),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE, CLOSE),),
    check=against_tn(0),
    **coded("LS"),
)
def light_strike(call: ActionCall) -> None:
    if _hits(call):
        harm.strike(call.actor, call.target, _damage(call))


@action(
    "Feint",
    "A hit adds 1 flow; naming the guard's zone earns the attacker 1 momentum",
    cost=Price(1),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE),),
    check=check_rule("d20 + Attack vs 2")(lambda call: Threshold(_attack_sum(call), 2)),
    **coded("FT"),
)
def feint(call: ActionCall) -> None:
    if _hits(call, reads_guard=True):
        call.actor.adjust("flow", +1)


@action(
    "Heavy Strike",
    "Damage + flow; the flow is spent either way, and a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE),),
    check=against_tn(+1),
    **coded("HS"),
)
def heavy_strike(call: ActionCall) -> None:
    actor, flow = call.actor, call.actor["flow"]
    if hit := _hits(call):
        harm.strike(actor, call.target, _damage(call, Modifier(flow, "flow")))
    else:
        earn(actor, -call.fight.house("heavy_miss"))
    if hit or call.fight.house("miss_spends_flow"):
        actor.adjust("flow", -flow)


@need("two neighbouring zones", firm=True)
def neighbouring(call: ActionCall) -> Verdict:
    if abs(ZONES.index(call["zone"]) - ZONES.index(call["second_zone"])) == 1:
        return None
    pair = f"{call['zone']} and {call['second']}"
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
def split_strike(call: ActionCall) -> None:
    if _hits(call):
        rounded = ROUNDINGS[call.fight.house("split_rounding")]
        harm.strike(call.actor, call.target, rounded(_damage(call) * Fraction(80, 100)))
        call.actor.adjust("flow", +1)


@action(
    "Sunder",
    "A hit deals damage and destroys a second guard; a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET,),
    needs=(at_range(MELEE),),
    check=against_tn(0),
    **coded("SU"),
)
def sunder(call: ActionCall) -> None:
    if _hits(call):
        harm.strike(call.actor, call.target, _damage(call))
        use_up_guard(call.target)
    else:
        earn(call.actor, -1)


@action(
    "Lunge",
    "Into melee and strike; a hit adds 1 flow, a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET, ZONE),
    needs=(at_range(DISENGAGED_1), unrestrained),
    check=against_tn(-2),
    closes_on=lambda call, other: call.target == other,
    **coded("LU"),
)
def lunge(call: ActionCall) -> None:
    set_range(call.actor, call.target, MELEE)
    if _hits(call):
        harm.strike(call.actor, call.target, _damage(call))
        call.actor.adjust("flow", +1)
    else:
        earn(call.actor, -1)


ACTIONS = (light_strike, heavy_strike, feint, split_strike, sunder, lunge)
