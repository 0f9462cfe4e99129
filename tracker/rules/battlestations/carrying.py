"""Carrying the fallen, and dismantled heavy weapons."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from tracker.engine.actions.action import Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Movement, Push
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import empty_hand, with_status
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import Someone
from tracker.engine.mechanics import walking
from tracker.engine.state.command import Argument
from tracker.engine.state.common import HELPLESS
from tracker.engine.state.events import (
    Edited,
    FeatureRemoved,
    Joined,
    Left,
    Moved,
    PersonEvent,
    Recovered,
    StatusEnded,
    StatusGained,
    WentOut,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.names import existing, matches
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.reactions import on
from tracker.model.state import Feature
from tracker.narration.grammar import fill
from tracker.rules.battlestations import grappling, space
from tracker.rules.battlestations.economy import ACTION, FREE
from tracker.rules.battlestations.memos import SET_UP
from tracker.rules.battlestations.skills import own_check
from tracker.rules.battlestations.space import RANGE
from tracker.rules.battlestations.statuses import CARRIED, CARRYING
from tracker.rules.battlestations.values import ATHLETICS

_SOMEONE = Someone()


class Load(Param[Fighter | Feature]):
    """A parameter for a person or a heavy weapon to carry. A command stores the load's id."""

    exhaustive = is_name = True

    def __init__(self) -> None:
        super().__init__("target")

    def read(self, call: ActionCall, text: str) -> Fighter | Feature:
        weapons = {weapon.name: weapon for weapon in space.heavy_weapons(call.fight)}
        people = [who.name for who in call.fight.everyone]
        matching = matches(text, weapons)
        if matching and (existing(text, weapons) or not matches(text, people)):
            return weapons[matching[0]]
        return _SOMEONE.read(call, text)

    def to_argument(self, value: Fighter | Feature) -> Argument:
        return value.id

    def from_argument(self, call: ActionCall, argument: Argument) -> Fighter | Feature:
        weapons = (weapon for weapon in space.heavy_weapons(call.fight) if weapon.id == argument)
        return next(weapons, None) or _SOMEONE.from_argument(call, argument)

    def in_a_sentence(self, value: Fighter | Feature) -> str:
        if isinstance(value, Feature):
            return fill("the {name}", {"name": value.name})
        return value.name

    def label(self, value: Fighter | Feature) -> str:
        return value.name

    def options(self, call: ActionCall) -> Sequence[Fighter | Feature]:
        near = [] if call.forced else space.nearby(call)
        weapons = {weapon.name: weapon for weapon in space.heavy_weapons(call.fight)}
        return [*(near or _SOMEONE.options(call)), *weapons.values()]

    def none_to_offer(self, call: ActionCall) -> str:
        return _SOMEONE.none_to_offer(call)

    def aimed(self, call: ActionCall) -> Fighter | None:
        """Return the selected fighter only if they could be carried, as it is usually an enemy."""
        who = _SOMEONE.aimed(call)
        return who if who and (who.helpless or not who.is_enemy_of(call.actor)) else None


LOAD = Load()


@need("adjacent")
def load_adjacent(call: ActionCall) -> Verdict:
    return space.within(call, call[LOAD])


def _loads(who: Fighter) -> list[Fighter | Feature]:
    load_ids = [status.other or "" for status in who.all_of(CARRYING)]
    loads = (who.fight.get(key) or who.fight.state.features.get(key) for key in load_ids)
    return [load for load in loads if load]


def carrier_of(fight: Fight, load: Fighter | Feature) -> Fighter | None:
    for carrier in fight.bearers(CARRYING):
        if any(borne.id == load.id for borne in _loads(carrier)):
            return carrier
    return None


def _let_go(fight: Fight, load_id: str) -> None:
    for carrier in fight.bearers(CARRYING):
        for status in carrier.all_of(CARRYING):
            if status.other == load_id:
                carrier.drop_status(status)


@need("an ally, someone helpless or a dismantled heavy weapon")
def can_be_carried(call: ActionCall) -> Verdict:
    load = call[LOAD]
    if isinstance(load, Feature):
        return f"The {load.name} is set up, and must be dismantled" if SET_UP.of(load) else None
    if load.helpless or not load.is_enemy_of(call.actor):
        return None
    return f"{load} is neither a willing ally nor helpless"


@need("not already carried", firm=True)
def not_already_carried(call: ActionCall) -> Verdict:
    load = call[LOAD]
    if carrier := carrier_of(call.fight, load):
        return f"{carrier} is already carrying {load.name}"
    if isinstance(load, Fighter) and (load.has(CARRYING) or call.actor.has(CARRIED)):
        return "Nobody can carry and be carried at once"
    return None


@need("carrying nobody")
def not_carrying(call: ActionCall) -> Verdict:
    if space.load_count(call.actor):
        return f"{call.actor} is already carrying: use firemans-carry"
    return None


def _lift(call: ActionCall) -> None:
    load = call[LOAD]
    call.actor.gain(CARRYING, other=load.id, stacks=True)
    if isinstance(load, Fighter):
        load.gain(CARRIED, other=call.actor.id)


def _lifting(call: ActionCall) -> list[Push]:
    load, square = call[LOAD], call.actor.at
    if not isinstance(load, Fighter):
        return []
    return [Push(call.actor, Movement(load, (square,) if square else ()))]


@need("not held by someone else's grapple")
def not_held(call: ActionCall) -> Verdict:
    load = call[LOAD]
    return grappling.why_held(load, call.actor) if isinstance(load, Fighter) else None


_LIFT_NEEDS = (load_adjacent, can_be_carried, not_already_carried, not_held, empty_hand)


@action(
    "Carry the Fallen",
    "The load moves along; -1 move and -3 on all checks",
    cost=ACTION,
    params=(LOAD, RANGE),
    needs=(not_carrying, *_LIFT_NEEDS),
    announces=_lifting,
    intent=Intent.AID,
    told=Phrases("carry {target}", "picks up {target}", implies=(CARRYING, CARRIED)),
)
def carry_the_fallen(call: ActionCall) -> None:
    _lift(call)


@action(
    "Fireman's Carry",
    "One more load; each takes a hand and 1 move, leaving 1 at least",
    cost=ACTION,
    params=(LOAD, RANGE),
    needs=(with_status(CARRYING), *_LIFT_NEEDS),
    announces=_lifting,
    check=check_rule("Athletics vs 11, +3 each one after the second")(
        lambda call: own_check(call, ATHLETICS, 11 + 3 * max(0, space.load_count(call.actor) - 1))
    ),
    tag="PG",
    intent=Intent.AID,
    told=Phrases.attempt("shoulder {target}", "shoulders {target} as well", CARRYING, CARRIED),
)
def firemans_carry(call: ActionCall) -> None:
    if call.roll().passed:
        _lift(call)


class CarriedLoad(Load):
    def options(self, call: ActionCall) -> Sequence[Fighter | Feature]:
        return _loads(call.actor)

    def none_to_offer(self, call: ActionCall) -> str:
        return f"{call.actor} is carrying nobody"

    def aimed(self, call: ActionCall) -> None:
        return None


@need("carrying them", firm=True)
def carrying_it(call: ActionCall) -> Verdict:
    load = call[LOAD]
    if carrier_of(call.fight, load) == call.actor:
        return None
    return f"{call.actor} is not carrying {load.name}"


@action(
    "Put Down",
    "The load stays where the actor stands",
    cost=FREE,
    params=(CarriedLoad(),),
    needs=(carrying_it,),
    source=Source.HOUSE,
    intent=Intent.HANDLE,
    told=Phrases("put {target} down", "puts {target} down", implies=(CARRYING, CARRIED)),
)
def put_down(call: ActionCall) -> None:
    _let_go(call.fight, call[LOAD].id)


def _bring_loads_along(carrier: Fighter) -> None:
    if (square := carrier.at) is None:
        return
    for load in _loads(carrier):
        if isinstance(load, Fighter):
            load.move_to(square)
        elif load.squares != {square}:
            carrier.fight.put_feature(evolve(load, squares=frozenset([square])))


@on(Moved)
def move_loads_with_carrier(fight: Fight, event: Moved) -> None:
    """Move a carrier's loads with the carrier, and release a load that moves off by itself."""
    who = event.who
    carrier = carrier_of(fight, who) if who.has(CARRIED) else None
    if carrier and event.from_square != event.to_square and who.at != carrier.at:
        _let_go(fight, who.id)
    _bring_loads_along(who)


@on(StatusGained)
def move_new_load_to_carrier(fight: Fight, event: StatusGained) -> None:
    if event.status.name == CARRYING.name and not event.who.out:
        _bring_loads_along(event.who)


@on(WentOut, StatusGained, Joined)
def drop_loads_when_out(fight: Fight, event: PersonEvent) -> None:
    if event.who.has(CARRYING) and event.who.out:
        event.who.lose(CARRYING)


@on(Recovered, StatusEnded, Edited)
def release_conscious_enemy(fight: Fight, event: PersonEvent) -> None:
    """Release a carried enemy who wakes, or a carried friend who changes sides.

    An enemy who was already awake when the GM had them picked up stays carried.
    """
    who = event.who
    if isinstance(event, StatusEnded) and event.status.name != HELPLESS.name:
        return
    if isinstance(event, Edited) and event.names.isdisjoint(("side", "orders")):
        return
    if (carrier := carrier_of(fight, who)) and carrier.is_enemy_of(who) and not who.helpless:
        _let_go(fight, who.id)


@on(StatusEnded)
def end_carrying_for_both(fight: Fight, event: StatusEnded) -> None:
    if event.status.name == CARRIED.name and not event.who.has(CARRIED):
        _let_go(fight, event.who.id)
        walking.warn_of_a_shared_square(event.who)
    elif event.status.name == CARRYING.name:
        _clear_stale_carried(fight)


@on(Left)
def end_carrying_on_leaving(fight: Fight, event: Left) -> None:
    _let_go(fight, event.id)
    _clear_stale_carried(fight)


@on(FeatureRemoved)
def end_carrying_of_removed_feature(fight: Fight, event: FeatureRemoved) -> None:
    _let_go(fight, event.feature.id)


def _clear_stale_carried(fight: Fight) -> None:
    """End `carried` on anyone whose carrier has let go, but keep a `carried` that the GM gave."""
    for person in fight.bearers(CARRIED):
        if any(status.other for status in person.all_of(CARRIED)) and not carrier_of(fight, person):
            person.lose(CARRIED, quietly=True)


ACTIONS = (carry_the_fallen, firemans_carry, put_down)


REACTIONS = (
    move_loads_with_carrier,
    move_new_load_to_carrier,
    drop_loads_when_out,
    release_conscious_enemy,
    end_carrying_for_both,
    end_carrying_on_leaving,
    end_carrying_of_removed_feature,
)
