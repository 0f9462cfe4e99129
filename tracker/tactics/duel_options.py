"""One thing that a combatant can do in a duel: its price, its reach and its likely effects."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from tracker.engine.actions.action import ANY_TIME, FREE
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import USED_UP, Expectation
from tracker.engine.actions.params.people import TARGET
from tracker.engine.mechanics.averages import Amounts, exactly, summed
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fighter import Fighter
from tracker.model.speedups import cached_property

MELEE = 3  # the longest reach that is not a range
Order = tuple[str, tuple[tuple[str, object], ...]]  # a verb and its arguments, as a key


def sets_no_limit(rules: Rulebook) -> bool:
    """Say whether a turn may have any number of actions. The tracker then keeps to one."""
    return not rules.system.action_cost.is_limited


def price_of(call: ActionCall) -> float:
    """Return the price in actions. A GM's command with a check, such as enemy fire, costs one."""
    cost, rules = call.action.cost, book_of(call.fight)
    if cost is None:
        return 1 if call.action.check else 0
    if sets_no_limit(rules):
        return cost is not ANY_TIME and cost.actual_cost(call) is rules.system.action_cost
    return cost.price(call)


def amounts_of(effect: Expectation) -> Amounts:
    """Return the chance of each amount of damage, with a miss as 0."""
    outcomes = effect.outcomes or exactly(round(effect.amount))
    return (*outcomes, (0, max(0, 1 - sum(chance for _, chance in outcomes))))


class Blow(NamedTuple):
    """What one use of an attack does to its target."""

    amounts: Amounts  # misses included
    price: float
    reach: float


class Reach(NamedTuple):
    most: float  # how far off the target may be
    needs_sight: bool


class DuelOption:
    """A legal command, and what it is expected to do."""

    def __init__(self, call: ActionCall, find_reach: Callable[[Order], Reach]) -> None:
        self.action, self.command = call.action, call.as_command()
        self.effects, self.chance = call.expectations(), call.chance
        self.cost, self.price = (call.action.cost or FREE).actual_cost(call), price_of(call)
        target = call.args.get(TARGET.name)
        self.target = target.id if isinstance(target, Fighter) and target != call.actor else None
        self._find_reach = find_reach

    @cached_property
    def damage(self) -> float:
        """Return the expected damage to the target, for each action that the command takes."""
        dealt = sum(
            effect.amount
            for effect in self.effects
            if effect.what == DAMAGE and effect.who.id == self.target
        )
        return dealt / max(1, self.price)

    @cached_property
    def is_scarce(self) -> bool:
        return any(effect.what == USED_UP for effect in self.effects)

    @property
    def blow(self) -> Blow:
        wounds = (it for it in self.effects if it.what == DAMAGE and it.who.id == self.target)
        return Blow(summed(*map(amounts_of, wounds)), max(1, self.price), self.reach.most)

    @cached_property
    def reach(self) -> Reach:
        if self.target is None:
            return Reach(math.inf, False)
        return self._find_reach((self.command.verb, tuple(self.command.args.items())))
