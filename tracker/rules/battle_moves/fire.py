"""Shooting and reloading."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from tracker.engine.actions.action import ANY_TIME, Cost, Verdict, action, need
from tracker.engine.actions.announcements import Discharge, Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import LoseStatus, as_if, plain_action, the_actor
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.needs import in_slot, unbroken
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.weapons import WeaponParam
from tracker.engine.mechanics import ammunition
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.items import FLOOR, has_trait
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.phrases import Phrases, hit_or_miss
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.model.modifiers import Modifier
from tracker.rules.battle_moves import guns, house, incoming
from tracker.rules.battle_moves.rolling import Band, roll_plus
from tracker.rules.battle_moves.statuses import EXPOSED, UNLOADED
from tracker.rules.battle_moves.values import COORDINATION


class TurnAction(Cost):
    """The cost of the turn's action in the base ruleset. Played alone, these moves are free."""

    def actual_cost(self, call: ActionCall) -> Cost:
        fight = call.fight
        return book_of(fight).system.action_cost if fight[house.MOVES_TAKE_ACTION] else ANY_TIME

    def price(self, call: ActionCall) -> float:
        return self.actual_cost(call).price(call)

    def hands_over_turn(self, call: ActionCall) -> bool:
        return self.actual_cost(call).hands_over_turn(call)

    def unmet(self, call: ActionCall) -> Iterator[str]:
        return self.actual_cost(call).unmet(call)

    def pay(self, call: ActionCall) -> None:
        self.actual_cost(call).pay(call)

    def finish(self, call: ActionCall) -> None:
        self.actual_cost(call).finish(call)


TURN_ACTION = TurnAction("the turn's action, if any")


WITH = WeaponParam(
    lambda call: guns.weapons_held(call.actor),
    mounted=lambda call: guns.gunnery_of(call.fight).mounted(call),
)


@need("not a melee weapon")
def not_melee(call: ActionCall) -> Verdict:
    melee = has_trait(call.fight, call[WITH].name, "melee")
    return f"The {call[WITH]} is a melee weapon, and cannot fire" if melee else None


def _expected_damage(call: ActionCall) -> list[Expectation]:
    """Return the expected damage, assuming that the cost picked on a 7-9 is not to deal less."""
    return [guns.gunnery_of(call.fight).expected(call, call[WITH], call.fight[house.HARM])]


@action(
    "Open Fire",
    "A hit deals the weapon's damage; on 7-9 the shooter picks a cost",
    cost=TURN_ACTION,
    params=(TARGET, WITH),
    needs=(in_slot("held", FLOOR, param=WITH)._replace(name="the item held"), unbroken, not_melee),
    check=roll_plus(COORDINATION),
    source=Source.BASE,
    announces=lambda call: [Shot(call.actor, call.target, call[WITH])],
    intent=Intent.HARM,
    expects=_expected_damage,
    told=hit_or_miss("open fire on {target}", partial="hits {target}[ with the {with}], at a cost"),
)
def open_fire(call: ActionCall) -> None:
    fight, actor, target = call.fight, call.actor, call.target
    band, cost = call.roll().margin, ""
    if band == Band.MISS:
        incoming.prompt_gm_move(actor)
        return
    if band == Band.PARTIAL:
        costs = {
            "exposed": "is left exposed",
            "reload": "must reload",
            "less": "deals 1 less",
            "return": "comes under return fire",
        }
        cost = choose(
            fight,
            "choice",
            f"{actor} picks a cost",
            costs,
            actor,
            advised="less" if actor.has(EXPOSED) else "exposed",
            for_player=ForPlayer("You hit, at a cost. Pick it"),
        )
    less = Modifier(-1 if cost == "less" else 0, "less")
    guns.gunnery_of(fight).hit(call, call[WITH], fight[house.HARM], less)
    match cost:
        case "exposed":
            actor.gain(EXPOSED)
        case "reload" if not guns.empties_with_each_shot(fight, call[WITH]):
            ammunition.run_empty(actor, guns.gun_fired(actor, call[WITH]))
        case "return":
            _return_fire(actor, target)


def _return_fire(who: Fighter, target: Fighter) -> None:
    """The target shoots back, or else another enemy who can."""
    enemies = (other for other in [target, *who.fight.order] if other.is_enemy_of(who))
    if shooter := incoming.first_who_can_fire(enemies, who):
        incoming.draw_fire(who, shooter)
    else:
        who.fight.say("Nobody is left who can return fire")


@need("an empty weapon")
def something_to_reload(call: ActionCall) -> Verdict:
    if call.actor.has(UNLOADED) or guns.empty_gun(call.actor):
        return None
    return f"{call.actor} is not unloaded"


def _reload(call: ActionCall) -> None:
    ammunition.reload(call.actor, guns.empty_gun(call.actor))


reload = plain_action(
    "Reload",
    "One empty weapon can fire again",
    cost=TURN_ACTION,
    needs=(something_to_reload,),
    source=Source.BASE,
    intent=Intent.HANDLE,
    effects=[as_if(_reload, LoseStatus(the_actor, UNLOADED))],
    told=Phrases("reload", "reloads", implies=(UNLOADED,)),
)


def _fires_a_gun(shot: Shot | Discharge) -> bool:
    return isinstance(shot, Discharge) or shot.needs_weapon or shot.weapon is not None


def shot_objections(call: ActionCall) -> Iterator[str]:
    """Yield the objections to any ruleset's action that fires a weapon."""
    for shot in call.announcements:
        if (
            isinstance(shot, Shot)
            and not shot.covering
            and (why := incoming.why_sheltered(shot.target))
        ):
            yield why
        if isinstance(shot, Shot | Discharge) and _fires_a_gun(shot):
            if why := guns.why_empty(shot.who, shot.weapon):
                yield why
            elif ammunition.are_too_few_loaded(shot.who, [other.weapon for other in call.shots]):
                yield guns.unloaded(shot.who, guns.gun_fired(shot.who, shot.weapon))


@on(Shot, Discharge)
def unload_after_shot(fight: Fight, shot: Any) -> None:
    if _fires_a_gun(shot):
        guns.use_up_a_shot(shot.who, shot.weapon)


ACTIONS = (open_fire, reload)


REACTIONS = (unload_after_shot,)
