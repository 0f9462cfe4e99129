"""Weapons: which can be used, and what they deal."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.action import NOT_TRACKED, Verdict, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.weapons import UNARMED, WeaponParam, damage_of
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait, kind_of, lying
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rolls import RollSpec
from tracker.model.modifiers import Modifier, spell_modifiers
from tracker.rules.battlestations import house, space
from tracker.rules.battlestations.memos import SET_UP
from tracker.rules.battlestations.values import (
    LUCK,
    MELEE_BONUS,
    SPECIES,
    TARGET_NUMBER,
    WEAPON_BONUS,
)


def is_melee(fight: Fight, weapon: LocatedItem) -> bool:
    return weapon == UNARMED or has_trait(fight, weapon.name, "melee")


def is_weapon(fight: Fight, thing: LocatedItem) -> bool:
    return kind_of(fight, thing.name).damage is not None


def working_weapons(who: Fighter) -> list[LocatedItem]:
    """The unbroken weapons in their hands, in the order held."""
    return [
        thing
        for thing in carried(who, "held")
        if is_weapon(who.fight, thing)
        and not thing.broken
        and not has_trait(who.fight, thing.name, "heavy")
    ]


def melee_weapons(who: Fighter) -> list[LocatedItem]:
    return [thing for thing in working_weapons(who) if is_melee(who.fight, thing)]


def usable_weapons(call: ActionCall) -> list[LocatedItem]:
    """The actor's weapons that can reach the target, if the action has one."""
    weapons = [*working_weapons(call.actor), *map(lying, space.manned_by(call.actor))]
    if (target := call.get(TARGET)) and isinstance(space.within(call, target), str):
        return [weapon for weapon in weapons if not is_melee(call.fight, weapon)]
    return weapons


def mounted(call: ActionCall) -> list[LocatedItem]:
    return [lying(feature) for feature in space.heavy_weapons(call.fight)]


WITH = WeaponParam(usable_weapons, mounted=mounted)

WITH_IF_ANY = WITH.optional()


def _readiness(who: Fighter, weapon: LocatedItem) -> Verdict:
    fight = who.fight
    if weapon.broken:
        return f"The {weapon} is broken"
    if weapon.feature:
        if not SET_UP.of(weapon.feature):
            return f"The {weapon} is not set up"
        if not who.at or not weapon.feature.squares:
            return NOT_TRACKED
        there = who.at in weapon.feature.squares
        return None if there else f"The {weapon} fires only from its own square"
    if has_trait(fight, weapon.name, "heavy"):
        return f"The {weapon} is heavy, and not set up"
    if weapon.slot != "held":
        return f"The {weapon} is not held"
    return None if is_weapon(fight, weapon) else f"The {weapon} is not a weapon"


@need("a working weapon in hand, or none")
def weapon_ready(call: ActionCall) -> Verdict:
    weapon = call[WITH_IF_ANY]
    return None if weapon is None or weapon == UNARMED else _readiness(call.actor, weapon)


def guns(who: Fighter) -> list[LocatedItem]:
    """What they can shoot with now."""
    weapons = [*working_weapons(who), *map(lying, space.manned_by(who))]
    return [weapon for weapon in weapons if not is_melee(who.fight, weapon)]


def against_shooting(call: ActionCall) -> Iterator[str]:
    """Any system's shot needs what an Attack with a gun does."""
    for shot in call.shots:
        verdicts = [space.sees(call, space.sighting_squares(shot.target), shot.target)]
        if shot.weapon and shot.weapon != UNARMED:
            verdicts.append(_readiness(shot.who, shot.weapon))
        elif shot.needs_weapon and not guns(shot.who):
            broken = "".join(
                f", and the {one.name} is broken" for one in shot.who.held if one.broken
            )
            verdicts.append(f"{shot.who} holds no working weapon to shoot with{broken}")
        yield from (verdict for verdict in verdicts if isinstance(verdict, str))


def reaches(call: ActionCall, weapon: LocatedItem, target: Fighter) -> Verdict:
    verdict = space.within(call, target) if is_melee(call.fight, weapon) else None
    if not isinstance(verdict, str):
        return verdict
    broken = [thing for thing in carried(call.actor, "held") if thing.broken]
    melee = weapon if weapon != UNARMED else next(iter(melee_weapons(call.actor)), "unarmed")
    return f"{verdict} for melee ({melee})" + (f", and the {broken[0]} is broken" if broken else "")


@need("adjacent for melee")
def weapon_reaches(call: ActionCall) -> Verdict:
    return reaches(call, call[WITH], call.target)


def damage_sum(who: Fighter, weapon: LocatedItem, name: str = "dmg") -> RollSpec:
    fight = who.fight
    dice = damage_of(fight, weapon, fight[house.HEAVY_DAMAGE if weapon.feature else house.UNARMED])
    knack = who[MELEE_BONUS] if is_melee(fight, weapon) else 0
    knack += 0 if weapon == UNARMED else who[WEAPON_BONUS]
    terms = (Modifier(knack, who[SPECIES]), *who.modifiers(DAMAGE))
    return RollSpec(name, f"{weapon} damage", who.id, dice, terms, spendable=LUCK.name)


def wound(who: Fighter, target: Fighter, weapon: LocatedItem, name: str = "dmg") -> None:
    harm.strike(who, target, harm.roll_damage(target, damage_sum(who, weapon, name)))


def target_working(target: Fighter) -> str:
    """How a target number came about, if it is not simply their own."""
    terms = spell_modifiers(space.target_terms(target))
    return f"{target[TARGET_NUMBER]}{terms}" if terms else ""
