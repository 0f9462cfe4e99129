"""The six attacks that roll against a TN."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from tracker.engine.actions.action import CheckRule, Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Threshold
from tracker.engine.actions.effects import Effect, Intent
from tracker.engine.actions.expectations import blow
from tracker.engine.actions.needs import with_status
from tracker.engine.actions.params.people import TARGET
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.averages import changed, damage_amounts
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.rolls import D20, Modifier, RollSpec, spell_modifiers
from tracker.rules.gladiator import house
from tracker.rules.gladiator.budget import Price, earn
from tracker.rules.gladiator.guards import ZONE, a_zone, first_guard, use_up_guard
from tracker.rules.gladiator.ladder import at_range, closing_in, step_to
from tracker.rules.gladiator.poise import use_up_repositioning
from tracker.rules.gladiator.statuses import RESTRAINED
from tracker.rules.gladiator.terms import CLOSE, DISENGAGED_1, MELEE, ROUNDINGS, STANCES, ZONES
from tracker.rules.gladiator.values import ATTACK, DAMAGE_DICE, FLOW, STANCE, TN

SECOND_ZONE = a_zone("second_zone", prompt="and which zone?")
unrestrained = with_status(RESTRAINED, wanted=False)


def coded(code: str) -> dict[str, object]:
    return {"tag": code, "aliases": (code.lower(),)}


def _lean(call: ActionCall, stance: str) -> int:
    return STANCES[stance] * call.fight[house.STANCE_SHIFT]


def _attack_sum(call: ActionCall) -> RollSpec:
    actor = call.actor
    stance = Modifier(-_lean(call, actor[STANCE]), actor[STANCE])
    terms = (*actor.terms(ATTACK), stance, *call.situation())
    return RollSpec("roll", f"{actor}'s attack", actor.id, D20, terms)


def _guarded(call: ActionCall) -> bool:
    if (guard := first_guard(call.target)) is None:
        return False
    if call.action is sunder:
        return call.fight[house.SUNDER_GUARDED]
    either = call.fight[house.SPLIT_EITHER]
    return guard == call[ZONE] or (either and guard == call.get(SECOND_ZONE))


def against_tn(modifier: int) -> CheckRule:
    def build(call: ActionCall) -> Threshold:
        target, base = call.target, call.fight[house.TN]
        terms = [
            Modifier(_lean(call, target[STANCE]), target[STANCE]),
            Modifier(modifier, call.action.tag),
            Modifier(call.fight[house.GUARD_BONUS] if _guarded(call) else 0, "guard"),
            *target.modifiers(TN),
        ]
        why = f"{base}{spell_modifiers(terms)}" if spell_modifiers(terms) else ""
        return Threshold(_attack_sum(call), base + sum(one.amount for one in terms), why)

    return CheckRule(f"d20 + Attack vs TN {modifier:+}".removesuffix(" +0"), build)


def _hits(call: ActionCall, *, reads_guard: bool = False) -> bool:
    """Rolls to hit. Hit or miss, it uses up a guard and what both gained by repositioning."""
    if _guarded(call) and reads_guard:
        earn(call.actor, +1)
    elif _guarded(call):
        earn(call.target, call.fight[house.GUARD_REWARD])
    use_up_guard(call.target)
    use_up_repositioning(call.actor, call.target)
    return call.roll().passed


def _damage_spec(call: ActionCall, *extra: Modifier) -> RollSpec:
    actor = call.actor
    terms = (*extra, *actor.modifiers(DAMAGE))
    return RollSpec("dmg", f"{actor}'s damage", actor.id, read_dice(actor[DAMAGE_DICE]), terms)


def _damage(call: ActionCall, *extra: Modifier) -> int:
    return harm.roll_damage(call.target, _damage_spec(call, *extra))


def _split(call: ActionCall, damage: int) -> int:
    return ROUNDINGS[call.fight[house.SPLIT_ROUNDING]](damage * Fraction(80, 100))


def _expected_hit(call: ActionCall, *extra: Modifier) -> list[Effect]:
    return [blow(call, call.target, damage_amounts(_damage_spec(call, *extra)), call.chance)]


def _expected_flow(call: ActionCall) -> list[Effect]:
    return [Effect(call.actor, FLOW, call.chance)]


def _expected_of_heavy(call: ActionCall) -> list[Effect]:
    flow = call.actor[FLOW]
    spent = flow if call.fight[house.MISS_SPENDS_FLOW] else flow * call.chance
    return [*_expected_hit(call, Modifier(flow, "flow")), Effect(call.actor, FLOW, -spent)]


def _expected_of_split(call: ActionCall) -> list[Effect]:
    amounts = changed(damage_amounts(_damage_spec(call)), partial(_split, call))
    return [blow(call, call.target, amounts, call.chance), *_expected_flow(call)]


@action(
    "Light Strike",
    "A hit deals damage",
    cost=Price(1),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE, CLOSE),),
    check=against_tn(0),
    intent=Intent.HARM,
    expects=_expected_hit,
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
    intent=Intent.AID,
    expects=_expected_flow,
    **coded("FT"),
)
def feint(call: ActionCall) -> None:
    if _hits(call, reads_guard=True):
        call.actor.adjust(FLOW, +1)


@action(
    "Heavy Strike",
    "Damage + flow; the flow is spent either way, and a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET, ZONE),
    needs=(at_range(MELEE),),
    check=against_tn(+1),
    intent=Intent.HARM,
    expects=_expected_of_heavy,
    **coded("HS"),
)
def heavy_strike(call: ActionCall) -> None:
    actor, flow = call.actor, call.actor[FLOW]
    if hit := _hits(call):
        harm.strike(actor, call.target, _damage(call, Modifier(flow, "flow")))
    else:
        earn(actor, -call.fight[house.HEAVY_MISS])
    if hit or call.fight[house.MISS_SPENDS_FLOW]:
        actor.adjust(FLOW, -flow)


@need("two neighbouring zones", firm=True)
def neighbouring(call: ActionCall) -> Verdict:
    if abs(ZONES.index(call[ZONE]) - ZONES.index(call[SECOND_ZONE])) == 1:
        return None
    pair = f"{call[ZONE]} and {call[SECOND_ZONE]}"
    return f"The zones {pair} are not neighbouring (adjacent): choose high mid, or mid low"


@action(
    "Split Strike",
    "80% damage and 1 flow; a guard on either zone counts",
    cost=Price(2),
    params=(TARGET, ZONE, SECOND_ZONE),
    needs=(at_range(MELEE), neighbouring),
    check=against_tn(-2),
    intent=Intent.HARM,
    expects=_expected_of_split,
    **coded("SS"),
)
def split_strike(call: ActionCall) -> None:
    if _hits(call):
        harm.strike(call.actor, call.target, _split(call, _damage(call)))
        call.actor.adjust(FLOW, +1)


@action(
    "Sunder",
    "A hit deals damage and destroys a second guard; a miss costs 1 momentum next round",
    cost=Price(2),
    params=(TARGET,),
    needs=(at_range(MELEE),),
    check=against_tn(0),
    intent=Intent.HARM,
    expects=_expected_hit,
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
    facts=closing_in,
    intent=Intent.HARM,
    expects=lambda call: [*_expected_hit(call), *_expected_flow(call)],
    **coded("LU"),
)
def lunge(call: ActionCall) -> None:
    step_to(call, MELEE)
    if _hits(call):
        harm.strike(call.actor, call.target, _damage(call))
        call.actor.adjust(FLOW, +1)
    else:
        earn(call.actor, -1)


ACTIONS = (light_strike, heavy_strike, feint, split_strike, sunder, lunge)
