"""Attacking with one weapon, or with all those of a multiattack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from tracker.dice import rough_mean
from tracker.engine.actions.action import NOT_TRACKED, Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import settle_by
from tracker.engine.actions.expected_damage import damage
from tracker.engine.actions.intent import USED_UP, Expectation, Intent
from tracker.engine.actions.params.people import TARGET, Targets
from tracker.engine.actions.params.values import Amount
from tracker.engine.mechanics import harm, ties
from tracker.engine.mechanics.averages import Amounts, after_armour, exactly, summed
from tracker.engine.mechanics.choices import choose
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.phrases import Phrases, hit_or_miss
from tracker.engine.state.questions import ForPlayer
from tracker.model.errors import Refused
from tracker.model.text import plural
from tracker.model.weapon import Weapon
from tracker.rules.d20 import riders, space, weapon_use
from tracker.rules.d20.conditions import CHARMED, still_in_the_fight
from tracker.rules.d20.damage import Blow
from tracker.rules.d20.economy import ACTION, REACTION, WITH
from tracker.rules.d20.gunnery import as_an_item
from tracker.rules.d20.rolls import (
    ADV,
    CRITICAL_HIT,
    DIS,
    AttackRoll,
    Edge,
    FailedSave,
    SavingThrow,
    attack_roll,
    is_shot,
    saving_throw,
)
from tracker.rules.d20.terms import CRITICAL
from tracker.rules.d20.values import MULTIATTACK

TARGETS = Targets()
EXTRA = Amount("extra", keyed=True, prompt="more damage dice, as for a sneak attack").optional()
_NOBODY = "nobody"
_MOST_ATTACKS = 30  # Working out the odds of more would delay a key press.


_SWING = hit_or_miss(
    "attack {target} with the {with}",
    critical="hits {target} critically[ with the {with}]",
    area="attacks[ with the {with}]",
)


class Swing(NamedTuple):
    """One use of a weapon on one target."""

    weapon: Weapon
    target: Fighter


def _multiattack_weapons(who: Fighter) -> list[Weapon]:
    """Return the weapons of the creature's multiattack that are not spent."""
    if len(names := weapon_use.multiattack_of(who)) > _MOST_ATTACKS:
        raise Refused(f"A multiattack has at most {_MOST_ATTACKS} attacks")
    weapons = (weapon_use.weapon_named(who, name) for name in names)
    return [weapon for weapon in weapons if not weapon_use.not_ready(who, weapon)]


def _swings(call: ActionCall) -> list[Swing]:
    """Pair each attack's weapon with its target.

    In a multiattack each target takes one attack in turn, and the last takes all the rest.
    """
    targets = each_of(call.target)
    if call.action is not multiattack:
        return [Swing(call[WITH], target) for target in still_in_the_fight(targets)]
    try:
        return list(
            map(Swing, _multiattack_weapons(call.actor), chain(targets, repeat(targets[-1])))
        )
    except Refused:  # The need `has_a_multiattack` reports this refusal.
        return []


def _save(call: ActionCall, weapon: Weapon, target: Fighter) -> SavingThrow:
    edge = Edge.given(call)
    return saving_throw(target, weapon.save, weapon.dc, "vs", edge, magical=weapon.magical)


def _check(call: ActionCall, swing: Swing) -> AttackRoll | FailedSave:
    weapon, target = swing
    if weapon.save:
        return FailedSave(_save(call, weapon, target))
    situation = [*call.check_modifiers(as_attack=False), *harm.attack_modifiers(call.actor, target)]
    return attack_roll(call.actor, weapon, target, Edge.given(call), situation)


def _first_check(call: ActionCall) -> AttackRoll | FailedSave | None:
    swings = _swings(call)
    return _check(call, swings[0]) if swings else None


# Needs


@need("a weapon that is not spent")
def ready(call: ActionCall) -> Verdict:
    return weapon_use.not_ready(call.actor, call[WITH])


@need("one target, unless the weapon is saved against", firm=True)
def one_target(call: ActionCall) -> Verdict:
    if call[WITH].save or len(each_of(call.target)) == 1:
        return None
    return f"The {call[WITH]} attacks one target at a time; multiattack takes several"


@need("within reach or range, and in sight")
def reaches(call: ActionCall) -> Verdict:
    verdicts = [
        weapon_use.out_of_reach(call.actor, weapon, target) for weapon, target in _swings(call)
    ]
    refusals = (verdict for verdict in verdicts if isinstance(verdict, str))
    return next(refusals, NOT_TRACKED if NOT_TRACKED in verdicts else None)


@need("not charmed by the target")
def not_charmed(call: ActionCall) -> Verdict:
    charmers = set(ties.holders_of(call.actor, CHARMED)).intersection(each_of(call.target))
    return f"{call.actor} is charmed by {charmers.pop()}" if charmers else None


@need("a `multiattack` list, with an attack for each target", firm=True)
def has_a_multiattack(call: ActionCall) -> Verdict:
    actor = call.actor
    if not actor[MULTIATTACK]:
        return f"{actor} has no multiattack; set one as in multiattack=bite,claw,claw"
    try:
        count = len(_multiattack_weapons(actor))
    except Refused as refusal:
        return str(refusal)
    if count < len(each_of(call.target)):
        return f"{actor} has only {plural(count, 'attack')} ready"
    return None


@need("a melee weapon")
def in_melee(call: ActionCall) -> Verdict:
    weapon = call[WITH]
    if weapon.save or is_shot(call.actor, weapon, call.target):
        return f"The {weapon} is no melee attack from there"
    return None


# Expected effects

_RECHARGING = 0.3  # the share of its worth that is lost by using a weapon that may come back


def _amounts(call: ActionCall, swing: Swing, *, is_first: bool) -> Amounts:
    """Return the chance of each amount of damage from one swing, counting a miss as 0."""
    weapon, target = swing
    chances: dict[int, float] = defaultdict(float)
    for result, chance in _check(call, swing).results():
        dealt = Blow.of(call.actor, weapon, call.get(EXTRA), critical=result == CRITICAL_HIT)
        is_spared = not result.passed and (weapon.negates or not weapon.save)
        half = not result.passed
        amounts = exactly(0) if is_spared else dealt.amounts(target, half=half, is_first=is_first)
        for amount, share in amounts:
            chances[amount] += chance * share
    return tuple(chances.items())


def _expected(call: ActionCall) -> Iterator[Expectation]:
    swings = _swings(call)
    for target in dict.fromkeys(swing.target for swing in swings):
        amounts = [
            _amounts(call, swing, is_first=index == 0)
            for index, swing in enumerate(swings)
            if swing.target == target
        ]
        yield damage(target, after_armour(target, summed(*amounts)))
    for weapon in dict.fromkeys(swing.weapon for swing in swings):
        if weapon.is_limited and weapon.damage:
            share = _RECHARGING if weapon.recharge else 1
            yield Expectation(call.actor, USED_UP, share * rough_mean(read_dice(weapon.damage)))


def _shots(call: ActionCall) -> list[Shot]:
    actor, swings = call.actor, dict.fromkeys(_swings(call))
    return [
        Shot(actor, target, as_an_item(actor, weapon), needs_weapon=False)
        for weapon, target in swings
        if is_shot(actor, weapon, target)
    ]


# Resolving attacks


def _strike(call: ActionCall, swing: Swing) -> bool:
    """Make an attack roll, and say whether it hit."""
    actor, (weapon, target) = call.actor, swing
    if not (result := settle_by(_check(call, swing), call.fight)).passed:
        return False

    dealt = Blow.of(actor, weapon, call.get(EXTRA), critical=result == CRITICAL_HIT)
    if dealt.parts:
        dealt.deal(target, dealt.thrown(call.fight, target))
    elif not riders.rider_of(actor, weapon):
        call.fight.say(f"A hit, but the {weapon} has no damage set")
    riders.remind_and_offer_save(actor, weapon, target)
    return True


def _roll_saves(call: ActionCall, weapon: Weapon, targets: Iterable[Fighter]) -> bool:
    """Have each target save against one roll of the damage, and say whether any failed."""
    dealt = Blow.of(call.actor, weapon, call.get(EXTRA))
    thrown, failures = dealt.thrown(call.fight), []
    for target in targets:
        with _save(call, weapon, target).as_an_outcome(call.action.verb) as saved:
            failures.append(not saved)
            if dealt.parts and not (saved and weapon.negates):
                dealt.deal(target, thrown, half=saved)
    call.fight.recorder.settle_by_parts(failures)
    call.fight.recorder.tell_as("area")
    riders.remind(call.actor, weapon)
    return any(failures)


def _use(call: ActionCall, weapon: Weapon, targets: Sequence[Fighter]) -> bool:
    hit = (
        _roll_saves(call, weapon, targets)
        if weapon.save
        else _strike(call, Swing(weapon, targets[0]))
    )
    weapon_use.spend(call.actor, weapon)
    return hit


def _attack(call: ActionCall) -> None:
    _use(call, call[WITH], still_in_the_fight(each_of(call.target)))


attack = action(
    "Attack",
    "A hit deals the weapon's damage. If it has a `save`, each target saves (`vs`) for half",
    cost=ACTION,
    params=(TARGETS, WITH, ADV, DIS, EXTRA),
    needs=(one_target, ready, reaches, not_charmed),
    check=check_rule("d20 + the weapon's `bonus` vs `ac`")(_first_check),
    intent=Intent.HARM,
    source=Source.BASE,
    expects=_expected,
    announces=_shots,
    told=_SWING,
)(_attack)

opportunity_attack = action(
    "Opportunity Attack",
    "One melee attack out of turn. On a map, a move out of reach offers it",
    cost=REACTION,
    params=(TARGET, WITH, ADV, DIS, EXTRA),
    needs=(in_melee, ready, reaches, not_charmed),
    check=check_rule("As Attack")(_first_check),
    intent=Intent.HARM,
    source=Source.BASE,
    expects=_expected,
    generation=2,
    told=Phrases(
        "make an opportunity attack on {target}",
        "hits {target} [with the {with} ]in an opportunity attack",
        "misses {target} [with the {with} ]in an opportunity attack",
        {
            CRITICAL: "hits {target} critically [with the {with} ]in an opportunity attack",
            "area": _SWING.variants["area"],
        },
    ),
)(_attack)


@action(
    "Multiattack",
    "Each weapon of the actor's list. Each target takes one in turn, and the last takes the rest",
    cost=ACTION,
    params=(TARGETS, ADV, DIS),
    needs=(has_a_multiattack, reaches, not_charmed),
    check=check_rule("As Attack, for each")(_first_check),
    intent=Intent.HARM,
    source=Source.BASE,
    expects=_expected,
    announces=_shots,
    told=Phrases("make a multiattack on {target}", "makes a multiattack", "makes a multiattack"),
)
def multiattack(call: ActionCall) -> None:
    actor, swings, recorder = call.actor, _swings(call), call.fight.recorder
    hits: list[bool] = []
    at_first = {who: (who.down, who.out) for who in call.fight.everyone}
    instead: dict[Fighter, Fighter | None] = {}  # the replacement for each fallen target
    for weapon, named in swings:
        target = instead.get(named, named)
        if target and (target.down, target.out) != at_first[target]:
            target = instead[named] = _another_target(call, weapon, target)
        if target and (call.forced or weapon_use.can_be_used(actor, weapon, target)):
            with recorder.outcome(call.action.verb, _SWING, actor, target, is_attack=True):
                recorder.mention("with", weapon)
                hits.append(_use(call, weapon, [target]))
            call.fight.events.settle()
    recorder.settle_by_parts(hits)


def _another_target(call: ActionCall, weapon: Weapon, fallen: Fighter) -> Fighter | None:
    actor = call.actor
    others = {
        enemy.name: enemy
        for enemy in sorted(space.enemies_of(actor), key=lambda enemy: enemy.hp or 0)
        if not enemy.record.hidden and weapon_use.can_be_used(actor, weapon, enemy)
    }
    chosen = _NOBODY
    if others:
        options = dict.fromkeys([*others, _NOBODY], "")
        prompt = f"{fallen} is down. On whom does {actor} make the rest of the attacks?"
        chosen = choose(
            call.fight,
            "instead",
            prompt,
            options,
            actor,
            default=_NOBODY,
            advised=next(iter(others)),
            for_player=ForPlayer("{other} is down. Whom do you attack next?", fallen.id),
        )
    if chosen not in others:
        call.fight.say(f"{fallen} is down, so the rest of the attacks on them are not made")
    return others.get(chosen)
