"""Defend, Covering Fire, Maintain and Hit the Deck, and the spending of hold."""

from __future__ import annotations

from tracker.engine.actions.action import (
    ANY_TIME,
    NOT_TRACKED,
    Verdict,
    action,
    need,
)
from tracker.engine.actions.announcements import Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Result
from tracker.engine.actions.effects import (
    Adjust,
    Do,
    GainStatus,
    LoseStatus,
    OnResult,
    as_if,
    on_failure,
    on_success,
    plain_action,
    the_actor,
    the_target,
)
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.needs import with_status
from tracker.engine.actions.params.people import Friend
from tracker.engine.mechanics import ammunition, durations, harm, ties
from tracker.engine.mechanics.choices import GM, ask_text, choose, reading_an_answer
from tracker.engine.mechanics.durations import THIS_PASS
from tracker.engine.mechanics.roster import place_named
from tracker.engine.state.common import HOLD, PLACE
from tracker.engine.state.phrases import PARTIAL, Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.model.errors import Refused
from tracker.rules.battle_moves import guns, house, incoming, places
from tracker.rules.battle_moves.alone import for_rounds, played_alone
from tracker.rules.battle_moves.fire import TURN_ACTION
from tracker.rules.battle_moves.hold import take_cover
from tracker.rules.battle_moves.rolling import Band, is_partial, roll_plus
from tracker.rules.battle_moves.statuses import (
    COVERED,
    EXPOSED,
    HOLDING_ON,
    PINNED,
    SAFE,
    STRAINED,
    UNLOADED,
    UNTENABLE,
)
from tracker.rules.battle_moves.values import (
    COGNITION,
    COORDINATION,
    HOLD_AT,
    INTUITION,
    SECURE,
    SOMATICS,
    UNTENABLE_AT,
    UNTENABLE_PLACE,
)


@need("a secure place")
def in_secure_place(call: ActionCall) -> Verdict:
    actor, place = call.actor, call.actor[PLACE]
    if place and (state := places.footing(call.fight, place)) != SECURE:
        return f"{place} is {state}, not a secure place; the command position changes that"
    if actor.has(UNTENABLE):
        return f"{actor}'s course is untenable, not secure"
    return None if place else NOT_TRACKED


def _hold_gained(call: ActionCall, result: Result) -> int:
    """Return the change in hold. A miss loses it all, and a hit replaces it unless hold stacks."""
    kept = result.passed and call.fight[house.HOLD_STACKS]
    won = {Band.FULL: 3, Band.PARTIAL: 1, Band.MISS: 0}[Band(result.margin)]
    return won if kept else won - call.actor[HOLD]


def _name_the_position(call: ActionCall) -> None:
    """Ask for the name of a position that has neither a name nor squares. It is then secure."""
    fight, actor = call.fight, call.actor
    if actor[PLACE] or places.on_a_map(actor):
        return
    if typed := ask_text(fight, "place", f"What is {actor} defending? Name the position"):
        with reading_an_answer():
            place = place_named(fight, typed)
            if (state := places.declared_footing(fight, place)) not in (None, SECURE):
                raise Refused(f"{place} is {state}, not a secure place")
        actor.move_into(place)
        places.set_footing(fight, place, SECURE)


def _remember_hold_position(call: ActionCall) -> None:
    actor = call.actor
    actor[HOLD_AT] = str(actor.at) if places.on_a_map(actor) and actor[HOLD] else ""


defend = plain_action(
    "Defend a Secure Position",
    "10+: hold 3. 7-9: hold 1. Miss: the place turns untenable",
    cost=TURN_ACTION,
    needs=(in_secure_place,),
    check=roll_plus(COGNITION),
    intent=Intent.AID,
    effects=[
        Do(_name_the_position),
        Adjust(the_actor, HOLD, _hold_gained),
        Do(_remember_hold_position),
        on_failure(Do(lambda call: places.make_untenable(call.actor))),
    ],
    told=Phrases.attempt(
        "defend the position", "defends the position", partial="barely holds the position"
    ),
)


@need("an enemy in sight")
def enemy_in_sight(call: ActionCall) -> Verdict:
    actor = call.actor
    if not incoming.has_enemies(actor):
        return "No enemy is left to fire at"
    enemies = [who for who in call.fight.everyone if who.is_enemy_of(actor) and not who.out]
    if not (enemies and places.on_a_map(actor)):
        return None
    if any(who.at and not guns.is_out_of_sight(actor, who) for who in enemies):
        return None
    if not all(who.at for who in enemies):
        return NOT_TRACKED
    return f"{actor} has no line of sight to any enemy, and so nobody to fire at"


def _covering_shot(call: ActionCall) -> list[Shot]:
    if not call.fight[house.COVERING_FIRES]:
        return []
    return [Shot(call.actor, call.target, covering=True)]


def _give_covered(call: ActionCall) -> None:
    until = THIS_PASS if played_alone(call.fight) else durations.next_turn(call.actor)
    ties.renew(call.target, COVERED, call.actor, until)


provide_covering_fire = plain_action(
    "Provide Covering Fire",
    "Hit: they are covered this round, but untenable on 7-9. Miss: concentrated fire on them",
    cost=TURN_ACTION,
    params=(Friend(),),
    needs=(enemy_in_sight,),
    check=roll_plus(INTUITION),
    announces=_covering_shot,
    intent=Intent.AID,
    effects=[
        on_success(as_if(_give_covered, GainStatus(the_target, COVERED))),
        OnResult([GainStatus(the_target, UNTENABLE)], is_partial),
        on_failure(Do(lambda call: incoming.draw_fire(call.target))),
    ],
    told=Phrases.attempt(
        "give {target} covering fire",
        "gives {target} covering fire",
        COVERED,
        partial="gives {target} patchy covering fire",
    ),
)


def _abandon_or_take_fire(call: ActionCall) -> None:
    fight, actor = call.fight, call.actor
    options = {"abandon": "leave the place or course", "fire": "stay, under concentrated fire now"}
    wording = ForPlayer("You cannot hold on. Choose")
    if (
        choose(fight, "choice", f"{actor} must choose", options, actor, for_player=wording)
        == "fire"
    ):
        incoming.draw_fire(actor)
        return
    middle = places.middle_of(actor, UNTENABLE_AT)
    actor.lose(UNTENABLE)
    if places.footing(fight, actor[PLACE]) == UNTENABLE_PLACE:
        fight.tell("abandons the {place}", actor, place=actor[PLACE])
        actor.move_into(None)
    else:
        fight.tell("gives way", actor)
        if places.on_a_map(actor):
            fight.warn(f"Move {actor} out of the position around {middle}")


maintain = plain_action(
    "Maintain an Untenable Position",
    "Hit: only incidental fire this round, but a glitch on 7-9. Miss: abandon it or take fire",
    cost=ANY_TIME,
    needs=(with_status(UNTENABLE),),
    check=roll_plus(SOMATICS),
    aliases=("maintain-an-untenable-position-or-course",),
    intent=Intent.AID,
    effects=[
        on_success(GainStatus(the_actor, HOLDING_ON, until=lambda call: for_rounds(call.fight))),
        OnResult([GainStatus(the_actor, STRAINED)], is_partial),
        on_failure(LoseStatus(the_actor, HOLDING_ON), Do(_abandon_or_take_fire)),
    ],
    told=Phrases.attempt(
        "hold on where they are", "holds on", HOLDING_ON, partial="barely holds on"
    ),
)


def _expected_safety(call: ActionCall) -> list[Expectation]:
    """Return what Hit the Deck is expected to do, assuming that a 7-9 pins the actor."""
    actor = call.actor
    full = call.mean(lambda result: result.margin == Band.FULL)
    ended = [
        Expectation(actor, status, -call.chance)
        for status in (UNLOADED, EXPOSED)
        if actor.has(status)
    ]
    return [Expectation(actor, SAFE, full), Expectation(actor, PINNED, call.chance - full), *ended]


@action(
    "Hit the Deck",
    "10+: safe this round. 7-9: in cover, at the GM's price. Any hit reloads",
    cost=ANY_TIME,
    check=roll_plus(COORDINATION),
    other_words="duck take cover",
    intent=Intent.AID,
    expects=_expected_safety,
    told=Phrases(
        "hit the deck",
        "hits the deck",
        "fails to reach cover",
        {PARTIAL: "reaches cover, at a price"},
    ),
)
def hit_the_deck(call: ActionCall) -> None:
    fight, actor, band = call.fight, call.actor, call.roll().margin
    if band == Band.MISS:
        incoming.prompt_gm_move(actor)
        return
    actor.lose(UNLOADED, EXPOSED)
    for gun in guns.weapons_held(actor):
        ammunition.reload(actor, gun)
    if band == Band.FULL:
        actor.gain(SAFE, until=for_rounds(fight, fight[house.SAFE_ROUNDS]))
        return

    if fight[house.DECK_SHELTERS]:
        actor.gain(HOLDING_ON, until=for_rounds(fight))
    if points := fight[house.DECK_COVER]:
        take_cover(actor, points)
    prices = {
        "pinned": "a glitch source until they move",
        "drop": "loses something essential",
        "glance": "takes 1",
    }
    match choose(
        fight,
        "choice",
        "The GM picks one",
        prices,
        actor,
        by=GM,
        advised="glance" if actor.has(PINNED) else "pinned",
    ):
        case "pinned":
            actor.gain(PINNED)
        case "drop":
            incoming.drop_something(actor)
        case _:
            harm.hurt(actor, 1, armour=False)


MOVES = (defend, provide_covering_fire, maintain, hit_the_deck)
