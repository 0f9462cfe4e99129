"""The common effects of actions. Each effect both applies itself and says what to expect of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from attrs import frozen

from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Result, Results
from tracker.engine.actions.expected_damage import blow
from tracker.engine.actions.intent import HEALING, ITEM_LOST, ITEM_READIED, Expectation
from tracker.engine.mechanics import harm, items, ties
from tracker.engine.mechanics.averages import damage_amounts, map_amounts
from tracker.engine.mechanics.durations import next_turn
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat, StatusRule
from tracker.engine.state.rolls import RollSpec
from tracker.model.state import Expiry, Square

T = TypeVar("T")
Whom = Callable[[ActionCall], Fighter]
ByResult = Callable[[ActionCall, Result], int]


def the_actor(call: ActionCall) -> Fighter:
    return call.actor


def the_target(call: ActionCall) -> Fighter:
    return call.target


def the_item(call: ActionCall) -> list[LocatedItem]:
    return [call.item]


def the_margin(call: ActionCall, result: Result) -> int:
    return result.margin


def until_their_next_turn(call: ActionCall) -> Expiry:
    return next_turn(call.actor)


def _evaluate(given: T | Callable[[ActionCall], T], call: ActionCall) -> T:
    return given(call) if callable(given) else given


def chance_of(results: Results) -> float:
    return sum(chance for _, chance in results)


class Effect:
    def apply(self, call: ActionCall) -> None:
        raise NotImplementedError

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        """Return the effect's average results, given the check `results` on which it applies."""
        return ()


def plain_action(name: str, summary: str, effects: Sequence[Effect], **details: Any) -> Action:
    """Declare an action that applies these effects in order.

    The first effect that needs the check rolls it.
    """
    all_effects = Several(effects)
    return Action(
        name,
        summary,
        all_effects.apply,
        expects=lambda call: all_effects.expected(call, call.results),
        **details,
    )


@frozen
class Several(Effect):
    effects: Sequence[Effect]

    def apply(self, call: ActionCall) -> None:
        for effect in self.effects:
            effect.apply(call)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        return [
            expectation for effect in self.effects for expectation in effect.expected(call, results)
        ]


@frozen
class OnResult(Several):
    applies: Callable[[Result], bool]

    def apply(self, call: ActionCall) -> None:
        if self.applies(call.result):
            super().apply(call)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        return super().expected(call, [pair for pair in results if self.applies(pair[0])])


def on_success(*effects: Effect) -> Effect:
    return OnResult(effects, lambda result: result.passed)


def on_failure(*effects: Effect) -> Effect:
    return OnResult(effects, lambda result: not result.passed)


@frozen
class _Guarded(Several):
    goes_ahead: Callable[[ActionCall], bool]
    is_a_step: bool

    def apply(self, call: ActionCall) -> None:
        if self.goes_ahead(call):
            super().apply(call)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        return super().expected(call, results) if self.is_a_step or self.goes_ahead(call) else ()


def only_if(holds: Callable[[ActionCall], bool], *effects: Effect) -> Effect:
    return _Guarded(effects, holds, is_a_step=False)


def after(step: Callable[[ActionCall], bool], *effects: Effect) -> Effect:
    """Return an effect that runs a step, then applies the effects if the step returns True.

    The step may change the fight. Expectations assume that the effects follow.
    """
    return _Guarded(effects, step, is_a_step=True)


@frozen
class Do(Effect):
    """An effect that runs the action's own code, and that the tactics need not weigh."""

    step: Callable[[ActionCall], object]

    def apply(self, call: ActionCall) -> None:
        self.step(call)


def told_as(variant: str) -> Effect:
    return Do(lambda call: call.fight.recorder.tell_as(variant))


class GainStatus(Effect):
    """An effect that gives a status. Its amount and other `fields` may be functions of the call."""

    def __init__(
        self,
        whom: Whom,
        status: StatusRule,
        amount: int | Callable[[ActionCall], int] | None = None,
        **fields: Any,
    ) -> None:
        self.whom, self.status, self.amount, self.fields = whom, status, amount, fields

    def apply(self, call: ActionCall) -> None:
        fields = {key: _evaluate(given, call) for key, given in self.fields.items()}
        self.whom(call).gain(self.status, _evaluate(self.amount, call), **fields)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        size = _evaluate(self.amount, call)
        yield Expectation(self.whom(call), self.status, chance_of(results), size=size)


@frozen
class TakeHold(Effect):
    """An effect that gives the target a status tied to the actor, unless they already have it."""

    tie: StatusRule

    def apply(self, call: ActionCall) -> None:
        if call.actor not in ties.holders_of(call.target, self.tie):
            call.target.gain(self.tie, other=call.actor.id, stacks=True)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        yield Expectation(call.target, self.tie, chance_of(results))


@frozen
class LoseStatus(Effect):
    whom: Whom
    status: StatusRule
    quietly: bool = False

    def apply(self, call: ActionCall) -> None:
        self.whom(call).lose(self.status, quietly=self.quietly)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        if (who := self.whom(call)).has(self.status):
            yield Expectation(who, self.status, -chance_of(results))


@frozen
class Adjust(Effect):
    whom: Whom
    stat: Stat[int]
    by: int | ByResult
    floor: int | None = None

    def _change(self, call: ActionCall, result: Result) -> int:
        by = self.by(call, result) if callable(self.by) else self.by
        return by if self.floor is None else max(by, self.floor - self.whom(call)[self.stat])

    def apply(self, call: ActionCall) -> None:
        self.whom(call).adjust(self.stat, self._change(call, call.result))

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        mean = sum(self._change(call, result) * chance for result, chance in results)
        yield Expectation(self.whom(call), self.stat, mean)


@frozen
class DealDamage(Effect):
    """An effect that rolls damage and strikes the target.

    `scale` changes the roll before armour.
    """

    dice: Callable[[ActionCall], RollSpec]
    scale: Callable[[ActionCall, int], int] = lambda call, damage: damage

    def apply(self, call: ActionCall) -> None:
        rolled = harm.roll_damage(call.target, self.dice(call))
        harm.strike(call.actor, call.target, self.scale(call, rolled))

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        amounts = map_amounts(damage_amounts(self.dice(call)), partial(self.scale, call))
        yield blow(call, call.target, amounts, chance_of(results))


@frozen
class Heal(Effect):
    whom: Whom
    amount: ByResult

    def apply(self, call: ActionCall) -> None:
        harm.heal(self.whom(call), self.amount(call, call.result))

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        who = self.whom(call)
        room = harm.room_to_heal(who)
        healed = tuple((min(self.amount(call, result), room), chance) for result, chance in results)
        yield Expectation(who, HEALING, sum(amount * chance for amount, chance in healed), healed)


@frozen
class MoveItems(Effect):
    to: Whom
    slot: items.Slot = "held"
    which: Callable[[ActionCall], Iterable[LocatedItem]] = the_item

    def apply(self, call: ActionCall) -> None:
        for thing in self.which(call):
            items.transfer(thing, self.to(call), self.slot)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        taker, chance = self.to(call), chance_of(results)
        for thing in self.which(call):
            if thing.owner not in (None, taker):
                yield from _loss_of(thing, chance)
            if self.slot == "held":
                yield Expectation(taker, ITEM_READIED, chance, item=thing.item)


@frozen
class DropItem(Effect):
    square: Callable[[ActionCall], Square | None]

    def apply(self, call: ActionCall) -> None:
        items.drop(call.fight, call.item, self.square(call))

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        return _loss_of(call.item, chance_of(results))


class BreakItem(Effect):
    def apply(self, call: ActionCall) -> None:
        items.set_broken(call.fight, call.item, broken=True)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        return _loss_of(call.item, chance_of(results))


def _loss_of(thing: LocatedItem, chance: float) -> list[Expectation]:
    return [Expectation(thing.owner, ITEM_LOST, chance, item=thing.item)] if thing.owner else []


@frozen
class Special(Effect):
    """An effect that runs the action's own code, and tells the tactics what to expect of it."""

    step: Callable[[ActionCall], object]
    expects: Callable[[ActionCall, Results], Iterable[Expectation]]

    def apply(self, call: ActionCall) -> None:
        self.step(call)

    def expected(self, call: ActionCall, results: Results) -> Iterable[Expectation]:
        return self.expects(call, results)


def as_if(step: Callable[[ActionCall], object], effect: Effect) -> Effect:
    """Return an effect that runs `step`, and that the tactics weigh as they would `effect`."""
    return Special(step, effect.expected)
