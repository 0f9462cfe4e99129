"""Momentum, the budget that a round's actions are paid from. All sums are in whole tenths."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from tracker.engine.action import Act, Cost
from tracker.engine.fighter import Fighter
from tracker.engine.settings import shown

POINT = 10


def tenths(value: float) -> int:
    return round(value * POINT)


def points(count: int) -> int | float:
    return count // POINT if count % POINT == 0 else count / POINT


def cannot_pay(who: Fighter, price: int, *, offensive: bool) -> Iterator[str]:
    if tenths(who["momentum"]) < price:
        yield f"{who} has {shown(who['momentum'])} momentum, and needs {points(price)}"
    if who.has("taunted") and not offensive:
        yield f"{who} is taunted, and spends momentum only on offensive actions"


def pay(who: Fighter, price: int) -> None:
    who["momentum"] = points(max(0, tenths(who["momentum"]) - price))


def earn(who: Fighter, amount: int) -> None:
    """A bonus or a penalty on next round's budget."""
    who["next_momentum"] = points(tenths(who["next_momentum"]) + amount * POINT)
    who.fight.log("value", f"{who}: {amount:+} momentum next round", target=who)


def refill(who: Fighter) -> None:
    who["momentum"] = points(max(0, tenths(who["budget"]) + tenths(who["next_momentum"])))
    who["next_momentum"] = None


def has_begun(who: Fighter) -> bool:
    return bool(who.mark("begun") == who.fight.state.passes)


class Price(Cost):
    """One that may be paid at any time does not count as beginning one's turn."""

    def __init__(
        self,
        price: float | Callable[[Act], int],
        label: str = "",
        *,
        any_time: bool = False,
        offensive: bool = True,
    ) -> None:
        super().__init__(label or f"{price} momentum", any_time=any_time)
        self.price, self.offensive = price, offensive

    def _tenths(self, act: Act) -> int:
        return self.price(act) if callable(self.price) else tenths(self.price)

    def unmet(self, act: Act) -> Iterator[str]:
        yield from super().unmet(act)
        yield from cannot_pay(act.actor, self._tenths(act), offensive=self.offensive)

    def pay(self, act: Act) -> None:
        pay(act.actor, self._tenths(act))
        if not self.any_time:
            act.actor.remember("begun", act.fight.state.passes)
