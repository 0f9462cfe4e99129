"""The strikes, Demoralize and Disarm."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tracker.engine.actions.action import (
    NOT_TRACKED,
    OncePerTurn,
    Verdict,
    action,
    check_rule,
    need,
)
from tracker.engine.actions.announcements import Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Result, Results
from tracker.engine.actions.effects import (
    Adjust,
    Do,
    DropItem,
    GainStatus,
    MoveItems,
    OnResult,
    Special,
    on_failure,
    on_success,
    plain_action,
    the_actor,
    the_target,
    told_as,
)
from tracker.engine.actions.expected_damage import blow
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.needs import in_slot, unbroken
from tracker.engine.actions.params.gear import AnItem
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.params.values import switch_choice
from tracker.engine.actions.weapons import UNARMED, WeaponParam
from tracker.engine.mechanics import harm, losses, terrain
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait, kind_of
from tracker.engine.state.events import Edited
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases, hit_or_miss
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.model.modifiers import Modifier
from tracker.rules.momentum import house, wounds
from tracker.rules.momentum.contest import Opposed, oppose, opposed, points_of_failure
from tracker.rules.momentum.routes import working_weapons
from tracker.rules.momentum.statuses import FOCUSED
from tracker.rules.momentum.values import (
    ATTACK,
    DEFENCE,
    MOMENTUM,
    PERSUASION,
    REACH,
    RESOLVE,
    WILLPOWER,
)

ATTACK_ACTION = OncePerTurn("attack action")


def _weapons_reaching_first(call: ActionCall) -> list[LocatedItem]:
    return sorted(
        working_weapons(call.actor),
        key=lambda weapon: isinstance(within(call, call.target, _range(call, weapon)), str),
    )


WITH = WeaponParam(_weapons_reaching_first)


def _range(call: ActionCall, weapon: LocatedItem) -> int:
    return kind_of(call.fight, weapon.name).range


def within(call: ActionCall, target: Fighter, weapon_range: float = 0) -> Verdict:
    here, there = call.actor.at, target.at
    if here is None or there is None:
        return NOT_TRACKED
    if (far := math.dist(here, there)) > (most := max(call.actor.stat(REACH), weapon_range)):
        return f"{target} is out of reach or range ({far:.1f} m, of {most})"
    if not terrain.in_sight(call.fight, here, there):
        return f"{target} is out of reach and out of sight, behind a wall or door"
    return None


@need("within reach, or the weapon's range")
def weapon_reaches(call: ActionCall) -> Verdict:
    return within(call, call.target, _range(call, call[WITH]))


@need("within reach")
def in_reach(call: ActionCall) -> Verdict:
    return within(call, call.target)


def _shot_if_ranged(call: ActionCall, weapon_range: int) -> list[Shot]:
    is_a_shot = weapon_range and not has_trait(call.fight, call[WITH].name, "melee")
    return [Shot(call.actor, call.target, call[WITH])] if is_a_shot else []


_STRIKE = {
    "cost": ATTACK_ACTION,
    "params": (TARGET, WITH),
    "needs": (weapon_reaches, in_slot("held", param=WITH), unbroken),
    "announces": lambda call: _shot_if_ranged(call, _range(call, call[WITH])),
}


def _points_won(call: ActionCall, result: Result) -> int:
    """Return the momentum that passes to the actor, which is 0 if the target is out."""
    return 0 if call.target.out else result.margin


@check_rule("Attack vs Defence")
def cautious_check(call: ActionCall) -> Opposed:
    bonus = Modifier(call.fight[house.CAUTIOUS_BONUS], "cautious")
    return oppose(call, call.target, ATTACK, DEFENCE, bonus)


cautious_strike = plain_action(
    "Cautious Strike",
    "The points pass from the target's momentum to the actor's, or back on a failure",
    check=cautious_check,
    intent=Intent.HINDER,
    effects=[
        Adjust(the_actor, MOMENTUM, _points_won),
        Adjust(the_target, MOMENTUM, lambda call, result: -_points_won(call, result)),
    ],
    told=Phrases(
        "make a cautious strike at {target}",
        "presses {target} with a cautious strike[ of the {with}]",
        "is outfought by {target} in a cautious strike[ of the {with}]",
    ),
    **_STRIKE,
)


def _severity_before_points(call: ActionCall) -> int:
    own = kind_of(call.fight, call[WITH].name).severity
    weapon = call.fight[house.SEVERITY] if own is None else own
    return weapon + call.actor[MOMENTUM] - call.target[MOMENTUM]


def _point_out_an_unknown_weapon(call: ActionCall) -> None:
    fight, weapon = call.fight, call[WITH]
    if fight[house.WEAPONS] and weapon != UNARMED and kind_of(fight, weapon.name).severity is None:
        fight.warn(f"The {weapon} counts as a fist until the item command sets its Severity")


@check_rule("Attack vs Defence")
def decisive_check(call: ActionCall) -> Opposed:
    check, base = oppose(call, call.target, ATTACK, DEFENCE), _severity_before_points(call)
    return check._replace(aside=f"expect severity {base + check.expected_points} ({base} + points)")


def _momentum_lost(call: ActionCall, points: int) -> int:
    """Return the momentum that a Decisive Strike costs. It leaves 1, less any points of failure."""
    lost = call.actor[MOMENTUM] - (1 + min(0, points))
    return max(0, lost) if call.target.out else lost  # Nothing is gained from the fallen.


def _expected_wound(call: ActionCall) -> list[Expectation]:
    base = _severity_before_points(call)
    severities = ((base + points, chance) for (_, points, _), chance in call.results)
    amounts = tuple((severity, chance) for severity, chance in severities if severity >= 1)
    lost = call.mean(lambda result: _momentum_lost(call, result.margin))
    return [blow(call, call.target, amounts, 1), Expectation(call.actor, MOMENTUM, -lost)]


@action(
    "Decisive Strike",
    "A wound of severity + points + the lead in momentum; then momentum is 1, less any failure",
    check=decisive_check,
    intent=Intent.HARM,
    expects=_expected_wound,
    told=hit_or_miss(
        "make a decisive strike at {target}",
        " with a decisive strike[ of the {with}]",
        forced="fumbles a decisive strike[ of the {with}], but still wounds {target}",
        harmless="reaches {target} with a decisive strike[ of the {with}], but makes no wound",
    ),
    **_STRIKE,
)
def decisive_strike(call: ActionCall) -> None:
    fight, actor, target = call.fight, call.actor, call.target
    points = call.roll().margin
    severity = _severity_before_points(call) + points
    lead = actor[MOMENTUM] - target[MOMENTUM]
    working = f"{severity - points - lead} {call[WITH]} {points:+} points {lead:+} momentum"
    fight.say(f"Severity {working} = {severity}" + (": no wound" if severity < 1 else ""))
    _point_out_an_unknown_weapon(call)
    wound, lost = 0, _momentum_lost(call, points)
    if severity >= 1:
        location = wounds.choose_location(actor if points >= 0 else target, target, severity)
        if wound := harm.strike(actor, target, severity):
            wounds.inflict(actor, target, location, wound)
    if bool(wound) != (points >= 0):
        fight.recorder.tell_as("forced" if wound else "harmless")
    actor.adjust(MOMENTUM, -lost)


def _willpower_change(call: ActionCall, result: Result) -> int:
    return -abs(result.margin)


@need("in sight, and within `earshot`")
def in_earshot(call: ActionCall) -> Verdict:
    if call.target.out:
        return f"{call.target} is out of the fight, and past caring"
    return within(call, call.target, call.fight[house.EARSHOT])


demoralize = plain_action(
    "Demoralize",
    "The points come off the loser's willpower; a failure leaves the target focused",
    cost=ATTACK_ACTION,
    params=(TARGET,),
    needs=(in_earshot,),
    check=opposed(PERSUASION, RESOLVE),
    intent=Intent.HINDER,
    effects=[
        on_success(
            OnResult([told_as("tied")], lambda result: result.margin == 0),
            Adjust(the_target, WILLPOWER, _willpower_change, floor=0),
            Do(lambda call: _give_up_if_broken(call.target)),
        ),
        on_failure(
            Adjust(the_actor, WILLPOWER, _willpower_change, floor=0),
            GainStatus(the_target, FOCUSED),
            Do(lambda call: _give_up_if_broken(call.actor)),
        ),
    ],
    told=Phrases.attempt(
        "demoralize {target}", "demoralizes {target}", tied="needles {target}, who is unmoved"
    ),
)


def _give_up_if_broken(who: Fighter) -> None:
    if who[WILLPOWER] <= 0 and not who.out:
        losses.give_up([who], f"{who} has no willpower left")


@on(Edited)
def give_up_on_willpower_edit(fight: Fight, event: Edited) -> None:
    if WILLPOWER.name in event.names:
        _give_up_if_broken(event.who)


def _disarm_weapons(call: ActionCall) -> list[LocatedItem]:
    return [
        weapon
        for weapon in working_weapons(call.actor)
        if has_trait(call.fight, weapon.name, "disarm")
    ]


DISARM_WEAPON = WeaponParam(_disarm_weapons)
GRAB = switch_choice("drop", "grab")


def _by_hand(call: ActionCall) -> bool:
    grabs = call[GRAB] == "grab" and call.fight[house.GRAB_NEEDS_HAND]
    return grabs or not has_trait(call.fight, call[DISARM_WEAPON].name, "disarm")


def _disarm_range(call: ActionCall) -> int:
    return 0 if _by_hand(call) else _range(call, call[DISARM_WEAPON])


@need("an empty hand, or a disarm weapon unless grabbing")
def hand_or_disarm_weapon(call: ActionCall) -> Verdict:
    if call.actor.empty_hands or not _by_hand(call):
        return None
    if call[GRAB] == "grab":
        return f"{call.actor} has no empty hand to grab with"
    return f"{call.actor} has no empty hand, and is using no weapon with the disarm trait"


@need("within reach, or the disarm weapon's range")
def disarm_reaches(call: ActionCall) -> Verdict:
    return within(call, call.target, _disarm_range(call))


def _enc(call: ActionCall) -> int:
    own = kind_of(call.fight, call.item.name).enc
    return call.fight[house.ENC] if own is None else own


@check_rule("Attack vs Defence, by the item's `enc`")
def disarm_check(call: ActionCall) -> Opposed:
    check = oppose(call, call.target, ATTACK, DEFENCE, lead=_enc(call))
    return check._replace(aside=f"needs {_enc(call)}+")


def _grabs(call: ActionCall) -> bool:
    """Say whether the actor takes the item. If the command did not say and they could, ask."""
    by_hand = call.actor.empty_hands and not isinstance(within(call, call.target), str)
    can_grab = by_hand or not call.fight[house.GRAB_NEEDS_HAND]
    if call.answered(GRAB) or not can_grab:
        return call[GRAB] == "grab"
    options = {"drop": "knock it down", "grab": "take it"}
    prompt = f"The {call.item} comes loose"
    return (
        choose(
            call.fight,
            "choice",
            prompt,
            options,
            call.actor,
            default="drop",
            for_player=ForPlayer(prompt),
        )
        == "grab"
    )


_KNOCK_DOWN, _TAKE = DropItem(lambda call: call.target.at), MoveItems(the_actor)


def _take_or_knock_down(call: ActionCall) -> None:
    if _grabs(call):
        call.fight.recorder.tell_as("grabbed")
        _TAKE.apply(call)
    else:
        _KNOCK_DOWN.apply(call)


def _expected_of_the_item(call: ActionCall, results: Results) -> Iterable[Expectation]:
    return (_TAKE if call[GRAB] == "grab" else _KNOCK_DOWN).expected(call, results)


disarm = plain_action(
    "Disarm",
    "Points of at least its `enc` drop or grab the item, and the rest come off their momentum",
    cost=ATTACK_ACTION,
    params=(
        TARGET,
        AnItem(
            lambda call: carried(call.target),
            lambda thing: thing.slot != "pack",
            "held or slung by them",
        ),
        GRAB,
        DISARM_WEAPON,
    ),
    needs=(
        hand_or_disarm_weapon,
        disarm_reaches,
        in_slot("held", "slung"),
        in_slot("held", param=WITH),
        unbroken,
    ),
    check=disarm_check,
    announces=lambda call: _shot_if_ranged(call, _disarm_range(call)),
    intent=Intent.HINDER,
    effects=[
        Adjust(the_actor, MOMENTUM, points_of_failure),
        on_success(
            Special(_take_or_knock_down, _expected_of_the_item),
            Adjust(the_target, MOMENTUM, lambda call, result: _enc(call) - result.margin),
        ),
    ],
    told=Phrases.attempt(
        "disarm {target} of the {item}",
        "disarms {target} of the {item}",
        grabbed="snatches the {item} from {target}",
    ),
)


ACTIONS = (cautious_strike, decisive_strike, demoralize, disarm)
