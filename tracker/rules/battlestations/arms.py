"""Weapons: which can be used, what they deal, and the free melee attack."""

from __future__ import annotations

from tracker.engine.actions.action import NOT_TRACKED, Verdict, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.weapons import UNARMED, Weapon, damage_of
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait, kind_of, lying
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rolls import Modifier, RollSpec, spell_modifiers
from tracker.rules.battlestations import house, space
from tracker.rules.battlestations.memos import SET_UP
from tracker.rules.battlestations.skills import check_by
from tracker.rules.battlestations.values import (
    COMBAT,
    LUCK,
    MELEE_BONUS,
    SPECIES,
    TARGET_NUMBER,
    WEAPON_BONUS,
)

_NO, _YES = ("no", "off", "false"), ("yes", "on", "true")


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


WITH = Weapon(usable_weapons, mounted=mounted)

WITH_IF_ANY = WITH.optional()


@need("a working weapon in hand, or none")
def weapon_ready(call: ActionCall) -> Verdict:
    weapon, fight = call[WITH_IF_ANY], call.fight
    if weapon is None or weapon == UNARMED:
        return None
    if weapon.broken:
        return f"The {weapon} is broken"
    if weapon.feature:
        if not SET_UP.of(weapon.feature):
            return f"The {weapon} is not set up"
        if not call.actor.at or not weapon.feature.squares:
            return NOT_TRACKED
        there = call.actor.at in weapon.feature.squares
        return None if there else f"The {weapon} fires only from its own square"
    if has_trait(fight, weapon.name, "heavy"):
        return f"The {weapon} is heavy, and not set up"
    if weapon.slot != "held":
        return f"The {weapon} is not held"
    return None if is_weapon(fight, weapon) else f"The {weapon} is not a weapon"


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
    return RollSpec(name, f"{who}'s damage ({weapon})", who.id, dice, terms, spendable=LUCK.name)


def wound(who: Fighter, target: Fighter, weapon: LocatedItem, name: str = "dmg") -> None:
    harm.strike(who, target, harm.roll_damage(target, damage_sum(who, weapon, name)))


def target_working(target: Fighter) -> str:
    """How a target number came about, if it is not simply their own."""
    terms = spell_modifiers(space.target_terms(target))
    return f"{target[TARGET_NUMBER]}{terms}" if terms else ""


def _told(fight: Fight) -> str:
    return (fight.answers.typed("free") or "").lower()


def strikes_first(call: ActionCall, defender: Fighter, *, unprompted: bool = True) -> bool:
    """`free=no` waives a free attack; `free=yes` or its roll calls for one."""
    if defender.helpless:
        return False
    if told := _told(call.fight):
        return told not in _NO
    return unprompted and call.fight[house.FREE_ATTACKS]


def survives_free_attack(call: ActionCall, defender: Fighter, *, unprompted: bool = True) -> bool:
    fight, actor = call.fight, call.actor
    if not strikes_first(call, defender, unprompted=unprompted):
        if _told(fight) in _NO:  # so that the recalled line waives it too
            fight.answers.keep(fight.answer_key("free", defender), "no")
        return True
    if _told(fight) in _YES:  # it is no roll
        fight.answers.withdraw("free")
    fight.log("action", f"{defender} makes a free attack", defender, actor, label="Free attack")
    difficulty, why = space.target_number(actor), target_working(actor)
    if check_by(defender, COMBAT, difficulty, name="free", why=why).roll(fight).passed:
        wound(defender, actor, next(iter(melee_weapons(defender)), UNARMED), "free_dmg")
    if actor.out:
        fight.say(f"{actor} is dropped, and the action is lost")
    return not actor.out
