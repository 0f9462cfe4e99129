"""The damage that a blow is expected to do."""

from __future__ import annotations

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Expectation
from tracker.engine.mechanics.averages import Amounts, after_armour
from tracker.engine.mechanics.harm import blow_modifiers
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fighter import Fighter
from tracker.model.modifiers import total_of


def blow(call: ActionCall, target: Fighter, amounts: Amounts, chance: float) -> Expectation:
    """Return the expected damage of a blow by the actor that lands with this chance."""
    extra = total_of(blow_modifiers(call.actor, target))
    return damage(target, after_armour(target, amounts, extra), chance)


def damage(target: Fighter, amounts: Amounts, chance: float = 1) -> Expectation:
    outcomes = tuple((amount, chance * share) for amount, share in amounts)
    return Expectation(target, DAMAGE, sum(amount * share for amount, share in outcomes), outcomes)
