"""Attacks on people and their equipment."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine import harm, items
from tracker.engine.action import Act, Verdict, action, check_rule, need
from tracker.engine.fighter import Fighter
from tracker.engine.items import Thing, carried
from tracker.engine.needs import in_slot
from tracker.engine.params import AnItem, Someone
from tracker.engine.rolls import Modifier
from tracker.engine.weapons import UNARMED, Weapon
from tracker.rules.battlestations import arms, space
from tracker.rules.battlestations.arms import WITH, weapon_reaches, weapon_ready
from tracker.rules.battlestations.economy import ACTION, TWO_ACTIONS, finishes_job
from tracker.rules.battlestations.skills import SkillCheck, own_check
from tracker.rules.battlestations.space import RANGE, adjacent, line_of_sight

TARGET = Someone()
THEIR_ITEM = AnItem(
    lambda act: carried(act.target), lambda thing: thing.slot != "pack", "held or slung by them"
)


def _long_range(act: Act, target: Fighter) -> Modifier:
    tens = (space.distance(act, target) or 0) // 10
    return Modifier(-tens if act.fight.house("range_penalty") else 0, "range")


def _to_hit(act: Act, target: Fighter, *extra: Modifier, name: str = "roll") -> SkillCheck:
    difficulty, why = space.target_number(target), arms.target_working(target)
    return own_check(
        act, "combat", difficulty, *extra, _long_range(act, target), name=name, why=why
    )


def _shot_at(act: Act) -> list[Fighter]:
    return [] if arms.is_melee(act.fight, act["with"]) else [act.target]


@check_rule("Combat vs the target number")
def attack_check(act: Act) -> SkillCheck:
    damage = arms.damage_sum(act.actor, act["with"])
    return _to_hit(act, act.target)._replace(aside=f"{act['with']} {damage}")


@action(
    "Attack",
    "A hit deals the weapon's damage",
    cost=ACTION,
    params=(TARGET, WITH, RANGE),
    needs=(line_of_sight, weapon_ready, weapon_reaches),
    check=attack_check,
    fires_on=_shot_at,
)
def attack(act: Act) -> None:
    if act.roll().passed:
        arms.wound(act.actor, act.target, act["with"])


def _both_attacks(act: Act) -> Iterable[tuple[Thing, Fighter]]:
    weapons = [*arms.working_weapons(act.actor), UNARMED, UNARMED]
    return zip(weapons, [act.target, act["second"] or act.target], strict=False)


@need("two held weapons")
def two_weapons(act: Act) -> Verdict:
    if len(arms.working_weapons(act.actor)) >= 2:
        return None
    broken = any(item.broken for item in act.actor.held)
    return f"{act.actor} needs two held weapons" + (", and none broken" if broken else "")


@need("line of sight, and adjacent for melee")
def both_reach(act: Act) -> Verdict:
    if len(arms.working_weapons(act.actor)) < 2:
        return None
    verdicts = [
        verdict
        for weapon, target in _both_attacks(act)
        for verdict in (
            space.sees(act, space.squares_of(target), target),
            arms.reaches(act, weapon, target),
        )
    ]
    return next((one for one in verdicts if isinstance(one, str)), verdicts[0])


_TWO_WEAPONS = Modifier(-6, "two weapons")


@action(
    "Two Weapon Attack",
    "Two attacks, one with each weapon in the order held (`roll2`, `dmg2`)",
    cost=ACTION,
    params=(TARGET, Someone("second", optional=True), RANGE),
    needs=(two_weapons, both_reach),
    check=check_rule("Combat -6, twice")(
        lambda act: _to_hit(act, act.target, _TWO_WEAPONS)._replace(aside="for the first of two")
    ),
    fires_on=lambda act: [
        who for one, who in _both_attacks(act) if not arms.is_melee(act.fight, one)
    ],
)
def two_weapon_attack(act: Act) -> None:
    for suffix, (weapon, target) in zip(("", "2"), _both_attacks(act), strict=True):
        if _to_hit(act, target, _TWO_WEAPONS, name=f"roll{suffix}").roll(act.fight).passed:
            arms.wound(act.actor, target, weapon, f"dmg{suffix}")


@need("the item not broken")
def item_whole(act: Act) -> Verdict:
    return f"The {act.thing} is already broken" if act.thing.item.broken else None


@action(
    "Attack Personal Equipment",
    "A hit breaks the item until it is repaired",
    cost=ACTION,
    params=(
        TARGET,
        AnItem(
            lambda act: sorted(carried(act.target), key=lambda thing: thing.item.broken),
            THEIR_ITEM.usual,
            THEIR_ITEM.where,
        ),
        WITH,
        RANGE,
    ),
    needs=(line_of_sight, weapon_ready, weapon_reaches, in_slot("held", "slung"), item_whole),
    check=check_rule("Combat vs 11")(
        lambda act: own_check(act, "combat", 11, _long_range(act, act.target))
    ),
    fires_on=_shot_at,
)
def attack_personal_equipment(act: Act) -> None:
    if act.roll().passed:
        items.set_broken(act.fight, act.thing, broken=True)


@need("the target cannot defend")
def defenceless(act: Act) -> Verdict:
    if space.helpless(act.target):
        return None
    return f"{act.target} can defend, and this is only for the helpless, who cannot defend"


@need("a melee attack")
def melee_only(act: Act) -> Verdict:
    melee = arms.is_melee(act.fight, act["with"])
    return None if melee else f"The {act['with']} is not a melee weapon"


@action(
    "Coup de Grace",
    "Triple damage, with no roll to hit",
    cost=TWO_ACTIONS,
    params=(TARGET, Weapon(lambda act: arms.melee_weapons(act.actor)), RANGE),
    needs=(adjacent, defenceless, weapon_ready, melee_only),
    tag="GCW",
)
def coup_de_grace(act: Act) -> None:
    if finishes_job(act, act.target):
        damage = harm.roll_damage(act.target, arms.damage_sum(act.actor, act["with"]))
        act.fight.say(f"Tripled: {3 * damage}")
        harm.strike(act.actor, act.target, 3 * damage)


ACTIONS = (attack, two_weapon_attack, attack_personal_equipment, coup_de_grace)
