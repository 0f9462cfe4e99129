"""Momentum, the budget that a round's actions are paid from. All sums are in whole tenths."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from attrs import frozen

from tracker.engine.actions.action import Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Results
from tracker.engine.actions.effects import Effect, chance_of
from tracker.engine.actions.intent import Expectation
from tracker.engine.state.events import RoundBegan
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import shown
from tracker.engine.state.reactions import on
from tracker.rules.gladiator.statuses import TAUNTED
from tracker.rules.gladiator.values import BUDGET, MOMENTUM, NEXT_MOMENTUM

POINT = 10


def tenths(value: float) -> int:
    return round(value * POINT)


def points(count: int) -> int | float:
    return count // POINT if count % POINT == 0 else count / POINT


def payment_refusals(who: Fighter, price: int, *, offensive: bool) -> Iterator[str]:
    if tenths(who[MOMENTUM]) < price:
        yield f"{who} has {shown(who[MOMENTUM])} momentum, and needs {points(price)}"
    if who.has(TAUNTED) and not offensive:
        yield f"{who} is taunted, and spends momentum only on offensive actions"


def pay(who: Fighter, price: int) -> None:
    who[MOMENTUM] = points(max(0, tenths(who[MOMENTUM]) - price))


def earn(who: Fighter, amount: float) -> None:
    """Add to the fighter's momentum for the next round. A negative amount takes from it."""
    if amount:
        before = who[NEXT_MOMENTUM]
        who[NEXT_MOMENTUM] = points(tenths(before) + tenths(amount))
        who.record_change("momentum next round", before, who[NEXT_MOMENTUM])


@frozen
class LoseMomentum(Effect):
    """An effect that takes an amount from the actor's momentum in the next round."""

    amount: float | HouseRule[float]

    def _size(self, call: ActionCall) -> float:
        return call.fight[self.amount] if isinstance(self.amount, HouseRule) else self.amount

    def apply(self, call: ActionCall) -> None:
        earn(call.actor, -self._size(call))

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        yield Expectation(call.actor, NEXT_MOMENTUM, -self._size(call) * chance_of(results))


@on(RoundBegan)
def refill_momentum(fight: Fight, event: RoundBegan) -> None:
    for who in fight.everyone:
        who[MOMENTUM] = points(max(0, tenths(who[BUDGET]) + tenths(who[NEXT_MOMENTUM])))
        del who[NEXT_MOMENTUM]


def house_price(key: HouseRule[float]) -> Callable[[ActionCall], int]:
    return lambda call: tenths(call.fight[key])


class Price(Cost):
    """A cost in momentum, given as points or as a function that returns tenths.

    Someone who is taunted may pay it only for an offensive action.
    """

    is_limited = True

    def __init__(
        self,
        price: float | Callable[[ActionCall], int],
        label: str = "",
        *,
        any_time: bool = False,
        offensive: bool = True,
    ) -> None:
        super().__init__(label or f"{price} momentum", any_time=any_time)
        self._price, self.offensive = price, offensive

    def _tenths(self, call: ActionCall) -> int:
        return self._price(call) if callable(self._price) else tenths(self._price)

    def price(self, call: ActionCall) -> float:
        return self._tenths(call) / POINT

    def unmet(self, call: ActionCall) -> Iterator[str]:
        yield from super().unmet(call)
        yield from payment_refusals(
            call.actor, self._tenths(call), offensive=self.offensive or call.is_hostile
        )

    def pay(self, call: ActionCall) -> None:
        pay(call.actor, self._tenths(call))


REACTIONS = (refill_momentum,)
