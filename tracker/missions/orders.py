"""The `orders` command, and ending the orders whose subject has gone."""

from __future__ import annotations

from typing import Any, cast

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import WHO, Someone
from tracker.engine.actions.params.values import Choice
from tracker.engine.state.command import Command
from tracker.engine.state.events import CommandSettled, Edited, FeatureRemoved, Left
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.missions import places
from tracker.missions.params import PlaceParam
from tracker.model.errors import Refused
from tracker.model.state import Orders
from tracker.model.text import listing

_NONE = "none"
_SUMMARIES = {
    "guard": "stay in a place, and fight from there",
    "protect": "stay near someone, and go for whoever threatens them",
    "unaware": "do nothing until roused",
    "bystander": "never attack, and be nobody's target",
    "flee": "make for a place",
    _NONE: "no orders: fight as usual",
}
_WORDS = {
    "guard": "Guard {}",
    "protect": "Protect {}",
    "unaware": "Unaware until they see an enemy or are hurt",
    "bystander": "Bystander, who never attacks and is nobody's target",
    "flee": "Flee to {}",
}


class OrderParam(Choice):
    def detail(self, call: ActionCall, value: str) -> str:
        return _SUMMARIES[value]


class Ward(Someone):
    """A parameter for someone to protect. The selection is the one who gets the orders."""

    def aimed(self, call: ActionCall) -> None:
        return None

    def options(self, call: ActionCall) -> list[Fighter]:
        guards = call.stated(WHO) or []
        others = (who for who in call.fight.order if who not in guards and not who.record.is_marker)
        return sorted(others, key=lambda who: any(map(who.is_enemy_of, guards)))


ORDER = OrderParam("order", _SUMMARIES, prompt="to do what?")
PLACE = PlaceParam("place", prompt="which place, or X,Y?").only_when(
    lambda call: call.stated(ORDER) in ("guard", "flee")
)
WARD = Ward("ward", may_be_self=True, prompt="protect whom?").only_when(
    lambda call: call.stated(ORDER) == "protect"
)


@action(
    "Orders",
    "Tell NPCs to guard a place, protect someone or flee, or make them unaware or bystanders",
    params=(WHO, ORDER, PLACE, WARD),
    typed_as="WHO guard PLACE|protect NAME|unaware|bystander|flee PLACE|none",
    generation=3,
)
def orders(call: ActionCall) -> None:
    kind, ward = call[ORDER], call[WARD]
    if markers := [who for who in (*call[WHO], ward) if who and who.record.is_marker]:
        raise Refused(f"{markers[0]} is a marker, and has no part in any orders")
    if not (people := [who for who in call[WHO] if who != ward]):
        raise Refused(f"{ward} cannot be their own protector")
    given = Orders(cast("Any", kind), call[PLACE] or "", ward.id if ward else "")
    for who in people:
        who.change(orders=None if kind == _NONE else given)
        call.fight.events.emit(Edited(who, frozenset(["orders"])))
    names = listing(map(str, people), "and")
    call.fight.say(f"Orders for {names}: {orders_in_words(people[0]) or 'none'}")


def _ward_name(who: Fighter, given: Orders) -> str:
    state = who.fight.state
    ward = state.combatants.get(given.ward) or state.departed.get(given.ward)
    return ward.name if ward else ""


def orders_in_words(who: Fighter) -> str:
    if (given := who.record.orders) is None:
        return ""
    subject = places.the_place(given.place) if given.place else _ward_name(who, given)
    return _WORDS[given.kind].format(subject)


def orders_as_typed(who: Fighter) -> str | None:
    """Return the orders as the JSON has them, such as `guard Dock`."""
    if (given := who.record.orders) is None:
        return None
    return f"{given.kind} {given.place or _ward_name(who, given)}".strip()


def command_that_gives(who: Fighter, given: Orders) -> Command:
    subjects = {PLACE.name: given.place or None, WARD.name: given.ward or None}
    return Command(orders.verb, {WHO.name: (who.id,), ORDER.name: given.kind, **subjects})


@on(CommandSettled)
def end_orders_without_a_subject(fight: Fight, event: CommandSettled) -> None:
    removals = [each for each in event.happened if isinstance(each, Left | FeatureRemoved)]
    for who in fight.everyone if removals else ():
        if (given := who.record.orders) is None:
            continue
        has_lost_the_ward = given.ward and not fight.get(given.ward)
        if has_lost_the_ward or places.was_removed(fight, given.place, removals):
            subject = given.place or _ward_name(who, given)
            fight.warn(
                f"{who}'s orders to {given.kind} end, as {subject} is no longer in the fight"
            )
            who.change(orders=None)


REACTIONS = (end_orders_without_a_subject,)
