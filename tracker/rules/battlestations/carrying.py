"""Carrying the fallen, and dismantled heavy weapons."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from tracker.engine.actions.action import Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import empty_hand, with_status
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import Someone
from tracker.engine.state.command import Argument
from tracker.engine.state.common import HELPLESS
from tracker.engine.state.events import (
    CameTo,
    Edited,
    FeatureRemoved,
    Joined,
    Left,
    Moved,
    PersonEvent,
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
from tracker.rules.battlestations import space
from tracker.rules.battlestations.economy import ACTION, FREE
from tracker.rules.battlestations.memos import SET_UP
from tracker.rules.battlestations.skills import own_check
from tracker.rules.battlestations.space import RANGE
from tracker.rules.battlestations.statuses import CARRIED, CARRYING
from tracker.rules.battlestations.values import ATHLETICS

_SOMEONE = Someone()


class Load(Param[Fighter | Feature]):
    """Someone, or a heavy weapon. A command holds its id."""

    exhaustive = is_name = True

    def __init__(self) -> None:
        super().__init__("target")

    def read(self, call: ActionCall, text: str) -> Fighter | Feature:
        weapons = {one.name: one for one in space.heavy_weapons(call.fight)}
        people = [who.name for who in call.fight.everyone]
        found = matches(text, weapons)
        if found and (existing(text, weapons) or not matches(text, people)):
            return weapons[found[0]]
        return _SOMEONE.read(call, text)

    def to_argument(self, value: Fighter | Feature) -> Argument:
        return value.id

    def from_argument(self, call: ActionCall, argument: Argument) -> Fighter | Feature:
        weapons = (one for one in space.heavy_weapons(call.fight) if one.id == argument)
        return next(weapons, None) or _SOMEONE.from_argument(call, argument)

    def in_a_sentence(self, value: Fighter | Feature) -> str:
        return (
            fill("the {name}", {"name": value.name}) if isinstance(value, Feature) else value.name
        )

    def label(self, value: Fighter | Feature) -> str:
        return value.name

    def options(self, call: ActionCall) -> Sequence[Fighter | Feature]:
        near = [] if call.forced else space.nearby(call)
        weapons = {one.name: one for one in space.heavy_weapons(call.fight)}
        return [*(near or _SOMEONE.options(call)), *weapons.values()]

    def none_to_offer(self, call: ActionCall) -> str:
        return _SOMEONE.none_to_offer(call)

    def aimed(self, call: ActionCall) -> Fighter | None:
        """The selection is usually an enemy, so it counts only if it could be carried."""
        who = _SOMEONE.aimed(call)
        return who if who and (who.side == call.actor.side or who.helpless) else None


LOAD = Load()


@need("adjacent")
def load_adjacent(call: ActionCall) -> Verdict:
    return space.within(call, call[LOAD])


def _loads(who: Fighter) -> list[Fighter | Feature]:
    others = [status.other or "" for status in who.all_of(CARRYING)]
    return list(
        filter(None, (who.fight.get(one) or who.fight.state.features.get(one) for one in others))
    )


def carrier_of(fight: Fight, load: Fighter | Feature) -> Fighter | None:
    bearers = fight.bearers(CARRYING)
    return next((who for who in bearers if load.id in [one.id for one in _loads(who)]), None)


def _let_go(fight: Fight, load_id: str) -> None:
    for carrier in fight.bearers(CARRYING):
        for status in carrier.all_of(CARRYING):
            if status.other == load_id:
                carrier.drop_status(status)


@need("an ally, someone helpless or a dismantled heavy weapon")
def willing(call: ActionCall) -> Verdict:
    load = call[LOAD]
    if isinstance(load, Feature):
        return f"The {load.name} is set up, and must be dismantled" if SET_UP.of(load) else None
    if load.side == call.actor.side or load.helpless:
        return None
    return f"{load} is neither a willing ally nor helpless"


@need("not already carried", firm=True)
def not_taken(call: ActionCall) -> Verdict:
    load = call[LOAD]
    if carrier := carrier_of(call.fight, load):
        return f"{carrier} is already carrying {load.name}"
    if isinstance(load, Fighter) and (load.has(CARRYING) or call.actor.has(CARRIED)):
        return "Nobody can carry and be carried at once"
    return None


@need("carrying nobody")
def unladen(call: ActionCall) -> Verdict:
    return (
        f"{call.actor} is already carrying: use firemans-carry" if space.loads(call.actor) else None
    )


def _lift(call: ActionCall) -> None:
    load = call[LOAD]
    call.actor.gain(CARRYING, other=load.id, stacks=True)
    if isinstance(load, Fighter):
        load.gain(CARRIED, other=call.actor.id)


_LIFTING = (load_adjacent, willing, not_taken, empty_hand)


@action(
    "Carry the Fallen",
    "The load moves along; -1 move and -3 on all checks",
    cost=ACTION,
    params=(LOAD, RANGE),
    needs=(unladen, *_LIFTING),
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
    needs=(with_status(CARRYING), *_LIFTING),
    check=check_rule("Athletics vs 11, +3 each one after the second")(
        lambda call: own_check(call, ATHLETICS, 11 + 3 * max(0, space.loads(call.actor) - 1))
    ),
    tag="PG",
    intent=Intent.AID,
    told=Phrases.attempt("shoulder {target}", "shoulders {target} as well", CARRYING, CARRIED),
)
def firemans_carry(call: ActionCall) -> None:
    if call.roll().passed:
        _lift(call)


class Borne(Load):
    def options(self, call: ActionCall) -> Sequence[Fighter | Feature]:
        return _loads(call.actor)

    def none_to_offer(self, call: ActionCall) -> str:
        return f"{call.actor} is carrying nobody"

    def aimed(self, call: ActionCall) -> None:
        return None


@need("carrying them", firm=True)
def carrying_it(call: ActionCall) -> Verdict:
    load = call[LOAD]
    return (
        None
        if carrier_of(call.fight, load) == call.actor
        else f"{call.actor} is not carrying {load.name}"
    )


@action(
    "Put Down",
    "The load stays where the actor stands",
    cost=FREE,
    params=(Borne(),),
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
def loads_go_along(fight: Fight, event: Moved) -> None:
    """Unless it is the load that has moved off by itself."""
    who = event.who
    carrier = carrier_of(fight, who) if who.has(CARRIED) else None
    if carrier and event.from_square != event.to_square and who.at != carrier.at:
        _let_go(fight, who.id)
    _bring_loads_along(who)


@on(StatusGained)
def a_load_comes_to_its_carrier(fight: Fight, event: StatusGained) -> None:
    if event.status.name == CARRYING.name and not event.who.out:
        _bring_loads_along(event.who)


@on(WentOut, StatusGained, Joined)
def the_fallen_carry_nothing(fight: Fight, event: PersonEvent) -> None:
    if event.who.has(CARRYING) and event.who.out:
        event.who.lose(CARRYING)


@on(CameTo, StatusEnded, Edited)
def an_enemy_who_wakes_is_free(fight: Fight, event: PersonEvent) -> None:
    """Or a friend who turns enemy. One whom the GM had carried while awake stays so."""
    who = event.who
    if isinstance(event, StatusEnded) and event.status.name != HELPLESS.name:
        return
    if isinstance(event, Edited) and "side" not in event.names:
        return
    if (carrier := carrier_of(fight, who)) and carrier.side != who.side and not who.helpless:
        _let_go(fight, who.id)


@on(StatusEnded)
def carrying_ends_for_both(fight: Fight, event: StatusEnded) -> None:
    if event.status.name == CARRIED.name and not event.who.has(CARRIED):
        _let_go(fight, event.who.id)
    elif event.status.name == CARRYING.name:
        _set_down_the_uncarried(fight)


@on(Left)
def nobody_carries_or_is_carried_by_the_departed(fight: Fight, event: Left) -> None:
    _let_go(fight, event.id)
    _set_down_the_uncarried(fight)


@on(FeatureRemoved)
def nobody_carries_what_is_gone(fight: Fight, event: FeatureRemoved) -> None:
    _let_go(fight, event.feature.id)


def _set_down_the_uncarried(fight: Fight) -> None:
    """A `carried` that the GM gave names no carrier, and stays."""
    for person in fight.bearers(CARRIED):
        if any(one.other for one in person.all_of(CARRIED)) and not carrier_of(fight, person):
            person.lose(CARRIED, quietly=True)


ACTIONS = (carry_the_fallen, firemans_carry, put_down)


REACTIONS = (
    loads_go_along,
    a_load_comes_to_its_carrier,
    the_fallen_carry_nothing,
    an_enemy_who_wakes_is_free,
    carrying_ends_for_both,
    nobody_carries_or_is_carried_by_the_departed,
    nobody_carries_what_is_gone,
)
