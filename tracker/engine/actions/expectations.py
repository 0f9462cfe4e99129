"""Expected effects that several rule systems share."""

from __future__ import annotations

from collections.abc import Callable

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import Effect
from tracker.engine.mechanics.averages import Amounts, mean_blow
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule

Expects = Callable[[ActionCall], list[Effect]]


def target_gains(status: StatusRule) -> Expects:
    """On a passed check, or always if there is none."""
    return lambda call: [Effect(call.target, status, call.chance)]


def actor_gains(status: StatusRule) -> Expects:
    return lambda call: [Effect(call.actor, status, call.chance)]


def blow(call: ActionCall, target: Fighter, amounts: Amounts, chance: float) -> Effect:
    """The damage of a blow by the actor that lands with that chance."""
    return Effect(target, DAMAGE, chance * mean_blow(call.actor, target, amounts))
