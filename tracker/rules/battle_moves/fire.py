"""Shooting, and being shot at."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.action import ANY_TIME, Cost, Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import settle_by
from tracker.engine.actions.effects import LoseStatus, plain_action, the_actor
from tracker.engine.actions.expected_damage import blow
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.needs import in_slot, unbroken, with_status
from tracker.engine.actions.params.people import TARGET, WHO
from tracker.engine.actions.params.values import Choice, Typed
from tracker.engine.actions.weapons import UNARMED, WeaponParam, damage_of
from tracker.engine.mechanics import harm, items
from tracker.engine.mechanics.averages import damage_amounts
from tracker.engine.mechanics.choices import GM, choose
from tracker.engine.mechanics.items import (
    FLOOR,
    LocatedItem,
    armour_of,
    carried,
    has_trait,
    kind_of,
)
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.common import CHECK, DAMAGE
from tracker.engine.state.events import PassEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import COUNT
from tracker.engine.state.phrases import PARTIAL, Phrases, hit_or_miss
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import TWO_D6, RollSpec
from tracker.model.modifiers import Modifier
from tracker.rules.battle_moves import house, places
from tracker.rules.battle_moves.alone import players_only
from tracker.rules.battle_moves.rolling import Band, MoveRoll, net_glitch, roll_plus
from tracker.rules.battle_moves.statuses import (
    COVERED,
    EXPOSED,
    HOLDING_ON,
    OFF_BALANCE,
    SAFE,
    UNLOADED,
)
from tracker.rules.battle_moves.values import ARMOUR, COORDINATION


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


def why_sheltered(who: Fighter) -> str | None:
    """Return the reason that the fighter cannot be fired on, if there is one."""
    if gone := who.gone:
        return f"{who} is out of everyone's reach ({gone.name})"
    if who.has(COVERED):
        return f"{who} is covered, and cannot come under fire"
    return f"{who} is safe, as if covered, and cannot come under fire" if who.has(SAFE) else None


def weapons_held(who: Fighter) -> list[LocatedItem]:
    """Return what the fighter might shoot with.

    If no held item has its damage set, the first that is whole and not for melee counts as a gun.
    """
    fight = who.fight
    if (guns := fight.rules.base.guns(who)) is not None:
        return list(guns)
    held = [
        thing
        for thing in carried(who, "held")
        if not thing.broken and not has_trait(fight, thing.name, "melee")
    ]
    return [thing for thing in held if kind_of(fight, thing.name).damage is not None] or held[:1]


def choose_name(
    who: Fighter, key: str, prompt: str, names: list[str], default: str | None = None
) -> str:
    """Have one of the names chosen for the fighter, without asking if there is only one."""
    if len(names) == 1 and not who.fight.answers.typed(key):
        return names[0]
    return choose(who.fight, key, prompt, dict.fromkeys(names, ""), who, default=default)


def drop_something(who: Fighter) -> None:
    fight, things = who.fight, carried(who)
    if not things:
        fight.tell("loses something essential", who, ": the GM says what")
        return
    names = list(dict.fromkeys(thing.name for thing in things))
    name = choose_name(who, "item", f"What does {who} drop?", names, default=names[0])
    items.drop(fight, next(thing for thing in things if thing.name == name), who.at)


def harm_roll(who: Fighter, *, incidental: bool) -> MoveRoll:
    incidental = incidental or who.has(HOLDING_ON)
    spec = RollSpec(
        "harm_roll",
        f"defence against {'incidental' if incidental else 'concentrated'} fire",
        who.id,
        TWO_D6,
        (Modifier(armour_of(who, ARMOUR), "Armour"), *who.modifiers(CHECK)),
        spendable=who.fight.rules.base.reroll_pool,
    )
    return MoveRoll(spec, net_glitch(who) - (1 if incidental else 0))


def come_under_fire(
    who: Fighter, amount: int, *, incidental: bool = False, source: Fighter | None = None
) -> None:
    """Have the fighter roll against incoming fire, and record the outcome as their own."""
    recorder = who.fight.recorder
    weight = "incidental" if incidental or who.has(HOLDING_ON) else "concentrated"
    with recorder.outcome(
        under_fire.verb,
        under_fire.told,
        who,
        name=under_fire.name,
        arguments=f"{weight}, from {source}" if source else weight,
        source=source,
    ):
        recorder.mention("fire", weight)
        band = settle_by(harm_roll(who, incidental=incidental), who.fight).margin
        _suffer_fire(who, band, amount, source)


def _suffer_fire(who: Fighter, band: int, amount: int, source: Fighter | None) -> None:
    fight = who.fight
    if band == Band.MISS:
        harm.hurt(who, amount, source)
    elif band == Band.PARTIAL:
        options = {
            "footing": "loses their footing: a glitch source",
            "item": "drops something",
            "track": "loses track of something",
            "damage": "takes 1",
        }
        match choose(
            fight,
            "harm_choice",
            f"The GM picks for {who}",
            options,
            who,
            by=GM,
            advised="damage" if who.has(OFF_BALANCE) else "footing",
        ):
            case "footing":
                who.gain(OFF_BALANCE)
            case "item":
                drop_something(who)
            case "track":
                fight.tell("loses track of something", who, ": the GM says what")
            case _:
                harm.hurt(who, 1, source)


WEIGHT = Choice("fire", ("incidental", "concentrated"), prompt="how heavy?")
HARM = Typed[int](
    "harm",
    COUNT,
    keyed=True,
    default=lambda call: call.fight[house.HARM],
    prompt="how much harm?",
)
WITH = WeaponParam(lambda call: weapons_held(call.actor))


@need("not covered")
def exposed_to_fire(call: ActionCall) -> Verdict:
    return next(filter(None, map(why_sheltered, call[WHO])), None)


@action(
    "Under Fire",
    "10+: nothing. 7-9: the GM picks a lesser harm. Miss: the full harm",
    params=(WHO, WEIGHT, HARM),
    needs=(exposed_to_fire,),
    check=check_rule("2d6 + Armour, boosted if incidental")(
        lambda call: harm_roll(call[WHO][0], incidental=call[WEIGHT] == "incidental")
    ),
    source=Source.BASE,
    told=Phrases(
        "put {who} under {fire} fire",
        "comes through {fire} fire[ from {source}] unharmed",
        "is caught by {fire} fire[ from {source}]",
        {PARTIAL: "is rattled by {fire} fire[ from {source}]"},
    ),
)
def under_fire(call: ActionCall) -> None:
    for who in call[WHO]:
        shooter = call.named_actor if call.named_actor != who else None
        come_under_fire(who, call[HARM], incidental=call[WEIGHT] == "incidental", source=shooter)


def prompt_gm_move(who: Fighter) -> None:
    """Prompt the GM's move after a miss. If the enemy has no turns, suggest shooting back."""
    fight = who.fight
    fight.say("The GM makes a move")
    if players_only(fight) and not why_sheltered(who) and _has_enemies(who):
        fire = Command(
            under_fire.verb, {WHO.name: (who.id,), WEIGHT.name: "concentrated", HARM.name: None}
        )
        fight.cues.append(Cue(f"The GM makes a move. Put {who} under fire?", fire))


def _has_enemies(who: Fighter) -> bool:
    """Say whether an enemy still stands. If the roster lists none, the GM is imagining them."""
    enemies = [other for other in who.fight.everyone if other.side != who.side]
    return not enemies or any(not other.out for other in enemies)


@need("not a melee weapon")
def not_melee(call: ActionCall) -> Verdict:
    melee = has_trait(call.fight, call[WITH].name, "melee")
    return f"The {call[WITH]} is a melee weapon, and cannot fire" if melee else None


def _damage_spec(call: ActionCall, *extra: Modifier) -> RollSpec:
    fight, actor = call.fight, call.actor
    dice, pool = damage_of(fight, call[WITH], fight[house.HARM]), fight.rules.base.reroll_pool
    terms = (*extra, *actor.modifiers(DAMAGE))
    return RollSpec("dmg", "damage", actor.id, dice, terms, spendable=pool)


def _expected_damage(call: ActionCall) -> list[Expectation]:
    """Return the expected damage, assuming that the cost picked on a 7-9 is not to deal less."""
    return [blow(call, call.target, damage_amounts(_damage_spec(call)), call.chance)]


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
        prompt_gm_move(actor)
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
        )
    spec = _damage_spec(call, Modifier(-1 if cost == "less" else 0, "less"))
    harm.strike(actor, target, harm.roll_damage(target, spec))
    match cost:
        case "exposed":
            actor.gain(EXPOSED)
        case "reload" if not actor.has(UNLOADED):
            actor.gain(UNLOADED)
        case "return" if reason := why_sheltered(actor):
            fight.say(reason)
        case "return" if not _has_enemies(actor):
            fight.say("Nobody is left to return fire")
        case "return":
            come_under_fire(actor, fight[house.HARM], source=target)


reload = plain_action(
    "Reload",
    "The weapon can fire again",
    cost=TURN_ACTION,
    needs=(with_status(UNLOADED),),
    source=Source.BASE,
    intent=Intent.HANDLE,
    effects=[LoseStatus(the_actor, UNLOADED)],
    told=Phrases("reload", "reloads", implies=(UNLOADED,)),
)


def _broken_weapon_objections(who: Fighter) -> list[str]:
    """Return an objection for each broken item held, if the fighter has nothing else to shoot.

    Someone with nothing in hand is assumed to have a gun. A base system that tracks guns makes its
    own objections.
    """
    if weapons_held(who) or who.fight.rules.base.guns(who) is not None:
        return []
    return [f"The {item.name} is broken" for item in who.held if item.broken]


def shot_objections(call: ActionCall) -> Iterator[str]:
    """Yield the objections to any ruleset's action that is a shot."""
    for shot in call.shots:
        if not shot.covering and (reason := why_sheltered(shot.target)):
            yield reason
        if shot.needs_weapon and shot.who.has(UNLOADED):
            yield f"{shot.who} is unloaded, and must reload"
        if shot.needs_weapon and shot.weapon in (None, UNARMED):
            yield from _broken_weapon_objections(shot.who)


def discharge(who: Fighter, weapon: LocatedItem | None = None) -> None:
    """Unload the fighter if the weapon fired, by default the first held, has the reload trait."""
    fired = weapon or next(iter(weapons_held(who)), UNARMED)
    if has_trait(who.fight, fired.name, "reload") and not who.has(UNLOADED):
        who.gain(UNLOADED)


@on(Shot)
def unload_after_shot(fight: Fight, shot: Shot) -> None:
    if shot.needs_weapon:
        discharge(shot.who, shot.weapon)


@on(PassEnded)
def offer_fire_on_the_exposed(fight: Fight, event: PassEnded) -> None:
    """Offer the GM a shot at each fighter at risk as the round ends, if the enemy has no turns."""
    if not players_only(fight):
        return
    for who in places.at_risk(fight):
        if why_sheltered(who) or not _has_enemies(who):
            continue
        weights = ["incidental"] if who.has(HOLDING_ON) else ["concentrated", "incidental"]
        options = {
            weight: harm_roll(who, incidental=weight == "incidental").odds().working
            for weight in weights
        }
        prompt = (
            f"{who} is {'exposed' if who.has(EXPOSED) else 'untenable'}. Do they come under fire?"
        )
        weight = choose(
            fight,
            "incoming",
            prompt,
            options | {"no": ""},
            who,
            default="no",
            by=GM,
            advised=weights[0],
        )
        if weight != "no":
            come_under_fire(who, fight[house.HARM], incidental=weight == "incidental")


ACTIONS = (open_fire, reload, under_fire)


REACTIONS = (unload_after_shot, offer_fire_on_the_exposed)
