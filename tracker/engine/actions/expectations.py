"""Expected effects that several rule systems share."""

from __future__ import annotations

from collections.abc import Callable

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import ITEM_LOST, ITEM_READIED, Expectation
from tracker.engine.mechanics.averages import Amounts, through
from tracker.engine.mechanics.harm import blow_modifiers
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.model.modifiers import total_of

Expects = Callable[[ActionCall], list[Expectation]]


def target_gains(status: StatusRule) -> Expects:
    """On a passed check, or always if there is none."""
    return lambda call: [Expectation(call.target, status, call.chance)]


def actor_gains(status: StatusRule) -> Expects:
    return lambda call: [Expectation(call.actor, status, call.chance)]


def blow(call: ActionCall, target: Fighter, amounts: Amounts, chance: float) -> Expectation:
    """The damage of a blow by the actor that lands with that chance."""
    extra = total_of(blow_modifiers(call.actor, target))
    return damage(target, through(target, amounts, extra), chance)


def damage(target: Fighter, amounts: Amounts, chance: float = 1) -> Expectation:
    outcomes = tuple((amount, chance * share) for amount, share in amounts)
    return Expectation(target, DAMAGE, sum(amount * share for amount, share in outcomes), outcomes)


def actor_loses(status: StatusRule) -> Expects:
    return lambda call: [Expectation(call.actor, status, -call.chance)]


def readies_the_item(call: ActionCall) -> list[Expectation]:
    return [Expectation(call.actor, ITEM_READIED, call.chance, item=call.item.item)]


def costs_them_the_item(call: ActionCall) -> list[Expectation]:
    return [Expectation(call.target, ITEM_LOST, call.chance, item=call.item.item)]
