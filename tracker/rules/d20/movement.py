"""Moving over the map, and the opportunity attacks that it offers."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from tracker.engine.actions.action import Verdict, action, need
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.moving import is_on_the_map, movement_to, path_verdict
from tracker.engine.actions.needs import with_status
from tracker.engine.actions.params.destination import Destination
from tracker.engine.mechanics import durations, ties, walking
from tracker.engine.mechanics.choices import offer
from tracker.engine.mechanics.walking import Stepped, Walk
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.engine.step import perform
from tracker.model.state import Expiry, Square
from tracker.model.weapon import Weapon
from tracker.rules.d20 import house, space, weapon_use
from tracker.rules.d20.attacks import opportunity_attack
from tracker.rules.d20.conditions import (
    CANNOT_MOVE,
    DISENGAGED,
    DODGING,
    FRIGHTENED,
    PRONE,
    statuses_among,
)
from tracker.rules.d20.economy import ACTION, MOVEMENT, can_react
from tracker.rules.d20.grid import GRID
from tracker.rules.d20.spell_statuses import LAUGHING, is_under
from tracker.rules.d20.values import DASHES, FEET_MOVED


def _steps(call: ActionCall) -> int:
    return space.steps_left(call.actor, dashing=call.action is dash)


DESTINATION = Destination(
    reach=lambda call: GRID.free_squares(call.actor, _steps(call)),
    offered=is_on_the_map,
    prompt="to where?",
).optional(unless=lambda call: call.action.cost is MOVEMENT)


@need("a speed")
def can_move(call: ActionCall) -> Verdict:
    actor = call.actor
    if space.speed(actor):
        return None
    reason = ", ".join(statuses_among(actor, *CANNOT_MOVE)) or "their speed is 0"
    return f"{actor} cannot move ({reason})"


@need("a path within the movement left")
def has_a_path(call: ActionCall) -> Verdict:
    actor, destination = call.actor, call[DESTINATION]
    if isinstance(destination, Fighter) and actor.at is None:
        return f"{actor} is not on the map; place puts them there"
    if destination is None or not space.speed(actor):
        return None

    def refusal() -> str:
        feet = space.feet_left(actor, dashing=call.action is dash)
        return f"out of reach: no path within the {feet} ft that {actor} has left"

    return path_verdict(GRID, actor, destination, _steps(call), refusal)


def _movements(call: ActionCall) -> list[Movement]:
    movement = movement_to(GRID, call.actor, call[DESTINATION], _steps(call))
    stays = movement.path in ((), (call.actor.at,))
    return [] if stays else [movement]


def nears_what_they_fear(who: Fighter, square: Square) -> Fighter | None:
    """Return whoever frightens the creature, if this square is nearer to them."""
    for feared in ties.holders_of(who, FRIGHTENED):
        there, here = feared.at, who.at
        if (
            here
            and there
            and not feared.out
            and space.feet_between(square, there) < space.feet_between(here, there)
        ):
            return feared
    return None


@need("no nearer to whoever frightens them")
def keeps_away_from_fear(call: ActionCall) -> Verdict:
    actor = call.actor
    squares = (
        (square for movement in _movements(call) for square in movement.path)
        if actor.has(FRIGHTENED)
        else ()
    )
    feared = next(filter(None, (nears_what_they_fear(actor, square) for square in squares)), None)
    return f"{actor} is frightened of {feared}, and will come no nearer" if feared else None


def _travel(call: ActionCall) -> None:
    actor = call.actor
    for path in (movement.path for movement in call.movements):
        if actor.at:
            actor[FEET_MOVED] += len(path) * space.cost_of_a_square(actor)
        walking.walk(actor, path)


move = action(
    "Move",
    "Up to one's `speed` in a turn, in any number of parts. Toward someone, it stops in reach",
    cost=MOVEMENT,
    params=(DESTINATION,),
    needs=(can_move, has_a_path, keeps_away_from_fear),
    announces=_movements,
    intent=Intent.MOVE,
    source=Source.BASE,
    told=Phrases("move to {square}", ""),
)(_travel)


@action(
    "Dash",
    "One's speed again in this turn, and perhaps a move with it",
    cost=ACTION,
    params=(DESTINATION,),
    needs=(can_move, has_a_path, keeps_away_from_fear),
    announces=_movements,
    intent=Intent.MOVE,
    source=Source.BASE,
    generation=2,
    told=Phrases("dash[ to {square}]", "dashes"),
)
def dash(call: ActionCall) -> None:
    call.actor[DASHES] += 1
    _travel(call)


@need("half one's speed left")
def can_get_up(call: ActionCall) -> Verdict:
    actor = call.actor
    if is_under(actor, LAUGHING):
        return f"{actor} is laughing too hard to stand up"
    has_enough = space.feet_left(actor) >= space.speed(actor) // 2
    return None if has_enough else f"{actor} has too little movement left to stand up"


@action(
    "Stand",
    "Ends prone, for half one's speed",
    cost=MOVEMENT,
    needs=(with_status(PRONE), can_move, can_get_up),
    intent=Intent.MOVE,
    source=Source.BASE,
    generation=2,
    told=Phrases("stand up", "stands up", implies=(PRONE,)),
)
def stand(call: ActionCall) -> None:
    call.actor[FEET_MOVED] += space.speed(call.actor) // 2
    call.actor.lose(PRONE)


@action(
    "Disengage",
    "One's moves in this turn offer no opportunity attacks",
    cost=ACTION,
    intent=Intent.MOVE,
    source=Source.BASE,
    generation=2,
    told=Phrases("disengage", "disengages", implies=(DISENGAGED,)),
)
def disengage(call: ActionCall) -> None:
    call.actor.gain(DISENGAGED, until=Expiry("end", 0, call.actor.id))


@action(
    "Dodge",
    "Until one's next turn, attacks on one have disadvantage, and one's Dex saves advantage",
    cost=ACTION,
    intent=Intent.AID,
    source=Source.BASE,
    generation=2,
    told=Phrases("dodge", "takes the Dodge action", implies=(DODGING,)),
)
def dodge(call: ActionCall) -> None:
    call.actor.gain(DODGING, until=durations.next_turn(call.actor))


ACTIONS = (move, dash, stand, disengage, dodge)


# Opportunity attacks


class Threat(NamedTuple):
    """An enemy who could make an opportunity attack, with their longest weapon."""

    enemy: Fighter
    at: Square
    weapon: Weapon

    def is_provoked_by(self, here: Square, there: Square) -> bool:
        reach = self.weapon.melee_reach
        return space.feet_between(self.at, here) <= reach < space.feet_between(self.at, there)


def threats_to(who: Fighter) -> Iterator[Threat]:
    if who.has(DISENGAGED) or not who.fight[house.OPPORTUNITY_ATTACKS]:
        return
    for enemy in space.enemies_of(who):
        melee = [
            weapon
            for weapon in weapon_use.weapons_of(enemy)
            if not (weapon.save or weapon.is_limited)
        ]
        weapon = max(melee, key=lambda weapon: weapon.melee_reach, default=None)
        is_armed = weapon and weapon.melee_reach and enemy.record.will_fight and can_react(enemy)
        if weapon and is_armed and enemy.at and space.can_see_and_act(enemy, who):
            yield Threat(enemy, enemy.at, weapon)


@on(Stepped)
def offer_opportunity_attacks(fight: Fight, event: Stepped) -> None:
    who, here, there, walk = event.who, event.from_square, event.square, event.walk
    if here is None or there is None:
        return
    provoked = [threat for threat in threats_to(who) if threat.is_provoked_by(here, there)]
    for enemy, _, weapon in provoked:
        if enemy.id in walk.let_pass_by:
            continue
        if not _takes_the_opportunity(enemy, weapon, who, here, walk):
            walk.let_pass_by.add(enemy.id)
        elif who.down:
            walk.halted = True
            fight.say(f"{who}'s move ends at {here}")
            return


def _takes_the_opportunity(
    enemy: Fighter, weapon: Weapon, who: Fighter, square: Square, walk: Walk
) -> bool:
    fight, trial = who.fight, who.fight.fork()
    strike = Command(opportunity_attack.verb, {"target": who.id, "with": weapon.name}, enemy.id)
    trial.by_id(who.id).change(at=square)
    if (judgement := judge(trial, strike)).reasons:
        return False
    prompt = f"{who} leaves {enemy}'s reach. Make an opportunity attack? {judgement.outlook()}"
    wording = ForPlayer("{other} leaves your reach. Make an opportunity attack?", who.id)
    if not offer(fight, "opportunity", prompt, enemy, for_player=wording):
        return False
    who.move_to(square, walk.trodden[:-1])
    with fight.answers.for_an_interruption(shared=True):
        perform(fight, strike, asking=False)
    return True
