"""Shooting, and being shot at."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine import harm, items
from tracker.engine.action import Act, Cost, Verdict, action, need
from tracker.engine.fighter import Fighter
from tracker.engine.items import Thing, carried, kind_of
from tracker.engine.needs import in_slot, with_status
from tracker.engine.params import Choice, Someone, Typed, Who
from tracker.engine.rolls import TWO_D6, Modifier, Sum
from tracker.engine.settings import COUNT, Source
from tracker.engine.weapons import UNARMED, Weapon, damage_of
from tracker.rules.battle_moves.rolling import Band, MoveRoll, net_glitch, roll_plus


class TurnAction(Cost):
    """Whatever the base ruleset means by the turn's action. Alone, these moves have no limit."""

    def prepare(self, act: Act) -> None:
        act.fight.rules.base.action_cost.prepare(act)

    def unmet(self, act: Act) -> Iterator[str]:
        return act.fight.rules.base.action_cost.unmet(act)

    def pay(self, act: Act) -> None:
        act.fight.rules.base.action_cost.pay(act)

    def finish(self, act: Act) -> None:
        act.fight.rules.base.action_cost.finish(act)


TURN_ACTION = TurnAction("the turn's action, if any")


def shelter(who: Fighter) -> str | None:
    """Why they cannot be fired on."""
    if who.has("covered"):
        return f"{who} is covered, and cannot come under fire"
    return f"{who} is safe, as if covered, and cannot come under fire" if who.has("safe") else None


def weapons_held(who: Fighter) -> list[Thing]:
    held = [thing for thing in carried(who, "held") if not thing.item.broken]
    return [thing for thing in held if "damage" in kind_of(who.fight, thing.name)] or held[:1]


def drop_something(who: Fighter) -> None:
    things = {thing.name: thing for thing in reversed(carried(who))}
    names = list(dict.fromkeys(thing.name for thing in carried(who)))
    if not names:
        who.fight.say(f"{who} loses something essential: the GM says what")
        return
    name, prompt = names[0], f"What does {who} drop?"
    if len(names) > 1:
        name = who.fight.choose("item", prompt, dict.fromkeys(names, ""), who, default=name)
    items.drop(who.fight, things[name], who.at)


def come_under_fire(
    who: Fighter, amount: int, *, incidental: bool = False, source: Fighter | None = None
) -> None:
    fight = who.fight
    incidental = incidental or who.has("holding on")
    label = f"{who} under {'incidental' if incidental else 'concentrated'} fire"
    spec = Sum("harm_roll", label, who, TWO_D6, (*who.terms("armour"), *who.modifiers("check")))
    band = MoveRoll(spec, net_glitch(who) - incidental).roll(fight).margin
    if band == Band.MISS:
        harm.hurt(who, amount, source)
    elif band == Band.PARTIAL:
        options = {
            "footing": "loses their footing: a glitch source",
            "item": "drops something",
            "track": "loses track of something",
            "damage": "takes 1",
        }
        match fight.choose("harm_choice", f"The GM picks for {who}", options, who):
            case "footing":
                who.gain("off balance")
            case "item":
                drop_something(who)
            case "track":
                fight.say(f"{who} loses track of something: the GM says what")
            case _:
                harm.hurt(who, 1, source)


@need("not covered")
def exposed_to_fire(act: Act) -> Verdict:
    return next(filter(None, map(shelter, act["who"])), None)


@action(
    "Under Fire",
    "2d6 + Armour (`harm_roll`): 10+ nothing, 7-9 the GM's `harm_choice`, a miss the full harm",
    params=(
        Who(),
        Choice("fire", ("incidental", "concentrated")),
        Typed("harm", COUNT, keyed=True, default=lambda act: act.fight.house("harm")),
    ),
    needs=(exposed_to_fire,),
    source=Source.BASE,
)
def under_fire(act: Act) -> None:
    for who in act["who"]:
        come_under_fire(who, act["harm"], incidental=act["fire"] == "incidental")


@action(
    "Open Fire",
    "A hit deals the weapon's damage; on 7-9 the shooter picks a cost",
    cost=TURN_ACTION,
    params=(Someone(), Weapon(lambda act: weapons_held(act.actor))),
    needs=(in_slot("held", param="with"),),
    check=roll_plus("coordination"),
    source=Source.BASE,
    fires_on=lambda act: [act.target],
)
def open_fire(act: Act) -> None:
    fight, actor, target = act.fight, act.actor, act.target
    band, cost = act.roll().margin, ""
    if band == Band.MISS:
        fight.say("The GM makes a move")
        return
    if band == Band.PARTIAL:
        costs = {
            "exposed": "is left exposed",
            "reload": "must reload",
            "less": "deals 1 less",
            "return": "comes under return fire",
        }
        cost = fight.choose("choice", f"{actor} picks a cost", costs, actor)
    terms = (Modifier(-(cost == "less"), "less"), *actor.modifiers("damage"))
    dice = damage_of(fight, act["with"], fight.house("harm"))
    spec = Sum(
        "dmg", f"{actor}'s damage", actor, dice, terms, spendable=fight.rules.base.reroll_pool
    )
    harm.strike(actor, target, harm.roll_damage(target, spec))
    if cost in ("exposed", "reload"):
        actor.gain("exposed" if cost == "exposed" else "unloaded")
    elif cost == "return" and (reason := shelter(actor)):
        fight.say(reason)
    elif cost == "return":
        come_under_fire(actor, fight.house("harm"), source=target)


@action(
    "Reload",
    "The weapon can fire again",
    cost=TURN_ACTION,
    needs=(with_status("unloaded"),),
    source=Source.BASE,
)
def reload(act: Act) -> None:
    act.actor.lose("unloaded")


def weapon_fired(act: Act) -> Thing:
    weapon: Thing = act["with"] or next(iter(weapons_held(act.actor)), UNARMED)
    return weapon


ACTIONS = (open_fire, reload, under_fire)
