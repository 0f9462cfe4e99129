"""Attacking with one weapon, or with all those of a multiattack."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, repeat

from tracker.engine.actions.action import NOT_TRACKED, Verdict, action, check_rule, need
from tracker.engine.actions.announcements import Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.params.people import TARGET, Targets
from tracker.engine.mechanics import ties
from tracker.engine.mechanics.choices import choose
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.keys import Source
from tracker.engine.state.phrases import Phrases, hit_or_miss
from tracker.engine.state.questions import ForPlayer
from tracker.model.errors import Refused
from tracker.model.text import plural
from tracker.model.weapon import Weapon
from tracker.rules.d20 import space, weapon_effects, weapon_use
from tracker.rules.d20.conditions import CHARMED, still_in_the_fight
from tracker.rules.d20.economy import ACTION, REACTION, WITH
from tracker.rules.d20.gunnery import as_an_item
from tracker.rules.d20.multiattacks import MultiattackWeapon, weapons_in_multiattack
from tracker.rules.d20.rolls import (
    ADV,
    DIS,
    AttackRoll,
    FailedSave,
    is_shot,
)
from tracker.rules.d20.spell_statuses import SLOWED, is_under
from tracker.rules.d20.terms import CRITICAL
from tracker.rules.d20.values import MULTIATTACK
from tracker.rules.d20.weapon_effects import EXTRA, Swing

TARGETS = Targets()
ROUTINE = MultiattackWeapon()
_NOBODY = "nobody"


_SWING = hit_or_miss(
    "attack {target} with the {with}",
    critical="hits {target} critically[ with the {with}]",
    area="attacks[ with the {with}]",
    uses="uses a power[: {with}]",
)


def _multiattack_weapons(call: ActionCall) -> list[Weapon]:
    return weapons_in_multiattack(call.actor, call[ROUTINE])


def _swings(call: ActionCall) -> list[Swing]:
    """Pair each attack's weapon with its target.

    In a multiattack each target takes one attack in turn, and the last takes all the rest.
    """
    targets = each_of(call.target)
    if call.action is not multiattack:
        return [Swing(call[WITH], target) for target in still_in_the_fight(targets)]
    try:
        return list(map(Swing, _multiattack_weapons(call), chain(targets, repeat(targets[-1]))))
    except Refused:  # The need `has_a_multiattack` reports this refusal.
        return []


def _first_check(call: ActionCall) -> AttackRoll | FailedSave | None:
    swings = _swings(call)
    return weapon_effects.check_of(call, swings[0]) if swings else None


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
        count = len(_multiattack_weapons(call))
    except Refused as refusal:
        return str(refusal)
    if count < len(each_of(call.target)):
        return f"{actor} has only {plural(count, 'attack')} ready"
    return None


@need("not slowed")
def not_slowed(call: ActionCall) -> Verdict:
    is_slowed = is_under(call.actor, SLOWED)
    return f"{call.actor} is slowed, and makes only one attack" if is_slowed else None


@need("a melee weapon")
def in_melee(call: ActionCall) -> Verdict:
    weapon = call[WITH]
    if weapon.save or is_shot(call.actor, weapon, call.target):
        return f"The {weapon} is no melee attack from there"
    return None


def _expected(call: ActionCall) -> Iterator[Expectation]:
    return weapon_effects.expected(call, _swings(call))


def _shots(call: ActionCall) -> list[Shot]:
    actor, swings = call.actor, dict.fromkeys(_swings(call))
    return [
        Shot(actor, target, as_an_item(actor, weapon), needs_weapon=False)
        for weapon, target in swings
        if is_shot(actor, weapon, target)
    ]


def _attack(call: ActionCall) -> None:
    weapon_effects.use(call, call[WITH], still_in_the_fight(each_of(call.target)))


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
            **{name: _SWING.variants[name] for name in ("area", "uses")},
        },
    ),
)(_attack)


@action(
    "Multiattack",
    "Each weapon of the actor's list. Each target takes one in turn, and the last takes the rest",
    cost=ACTION,
    params=(TARGETS, ROUTINE, ADV, DIS),
    needs=(has_a_multiattack, not_slowed, reaches, not_charmed),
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
        if actor.down:  # A reaction has felled them.
            break
        target = instead.get(named, named)
        if target and (target.down, target.out) != at_first[target]:
            target = instead[named] = _another_target(call, weapon, target)
        if target and (call.forced or weapon_use.can_be_used(actor, weapon, target)):
            with recorder.outcome(call.action.verb, _SWING, actor, target, is_attack=True):
                recorder.mention("with", weapon)
                hits.append(weapon_effects.use(call, weapon, [target]))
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
