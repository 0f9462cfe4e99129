"""The weapons that a creature has: giving them, choosing one, spending it and getting it back."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from tracker import dice
from tracker.engine.actions.action import Verdict, action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import WHO
from tracker.engine.actions.params.values import KeyValues, Words
from tracker.engine.mechanics.items import kind_of
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.events import Edited, Joined, PersonEvent, TurnBegan
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.keys import Source
from tracker.engine.state.names import existing, matches, pick
from tracker.engine.state.reactions import on
from tracker.engine.state.relative_values import resolve_relative
from tracker.engine.state.rolls import RollSpec
from tracker.model.errors import Refused
from tracker.model.state import Status
from tracker.model.text import fold, plural
from tracker.model.weapon import Weapon
from tracker.rules.d20 import space
from tracker.rules.d20.conditions import SPENT
from tracker.rules.d20.values import (
    ATTACK,
    DAMAGE_DICE,
    MULTIATTACK,
    MULTIATTACK_OR,
    WEAPONS,
    listed,
    modifier,
)
from tracker.rules.d20.weapon_shorthand import read_shorthand
from tracker.rules.d20.weapons import SETTINGS, amended, parts_of

_D6 = dice.parse("d6")
_USUAL_PROFICIENCY = 2


def weapons_of(who: Fighter) -> list[Weapon]:
    """Return the creature's weapons, or an unarmed strike if it has none."""
    weapons = list(who[WEAPONS])
    if who[DAMAGE_DICE] is not None:
        weapons.append(Weapon("strike", who[ATTACK], str(who[DAMAGE_DICE])))
    for item in who.held:
        if not item.broken and (damage := kind_of(who.fight, item.name).damage) is not None:
            weapons.append(Weapon(item.name, who[ATTACK], str(damage)))
    if weapons:
        return weapons
    strength = modifier("str", who)
    bonus = who[ATTACK] or strength + _USUAL_PROFICIENCY
    return [Weapon("unarmed strike", bonus, str(max(0, 1 + strength)), "bludgeoning")]


def without_parentheses(name: str) -> str:
    """Return the name up to its first parenthesis, so `Bite (Wolf Form Only)` gives `Bite`."""
    return re.sub(r"\s?\(.*", "", name).strip() or name


def weapon_named(who: Fighter, typed: str) -> Weapon:
    weapons = {weapon.name: weapon for weapon in weapons_of(who)}
    name = typed if matches(typed, weapons) else without_parentheses(typed)
    return weapons[pick(name, weapons, f"{who} has no weapon called")]


def multiattack_of(who: Fighter) -> list[str]:
    """Return the multiattack's weapon names. A number alone is a count for the first weapon."""
    names = who[MULTIATTACK]
    if len(names) == 1 and re.fullmatch("[0-9]{1,3}", names[0]):
        return [weapons_of(who)[0].name] * int(names[0])
    return list(names)


def describe(weapon: Weapon) -> str:
    """Return the weapon in words, as in `+7, 1d6+4 piercing, reach 10 ft`."""
    halves = "negates" if weapon.negates or not weapon.damage else "halves"
    parts = [
        f"{weapon.save.title()} DC {weapon.dc} {halves}" if weapon.save else f"{weapon.bonus:+}",
        " and ".join(f"{part.dice.text} {part.type}".strip() for part in parts_of(weapon)),
        weapon.status,
        weapon.magical and "magical",
        weapon.reach not in (None, 0, 5) and f"reach {weapon.reach} ft",
        weapon.range and f"{weapon.range} ft {weapon.area}".strip(),
        weapon.recharge and f"recharge {weapon.recharge}+",
        weapon.uses and plural(weapon.uses, "use") + " a short rest" * weapon.short_rest,
        weapon.cost and f"{weapon.cost} action",
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part)


# Whether a weapon can be used


def _spent(who: Fighter, weapon: Weapon) -> Status | None:
    return next(
        (status for status in who.all_of(SPENT) if fold(status.about) == fold(weapon.name)), None
    )


def not_ready(who: Fighter, weapon: Weapon) -> str | None:
    if not weapon.is_limited or (spent := _spent(who, weapon)) is None:
        return None
    if weapon.recharge:
        return f"{who}'s {weapon} must recharge first, on {weapon.recharge} or more"
    return f"{who}'s {weapon} has no uses left" if (spent.amount or 1) >= weapon.uses else None


def out_of_reach(who: Fighter, weapon: Weapon, target: Fighter) -> Verdict:
    limit = f"{'range' if weapon.range else 'reach'} of the {weapon}"
    return space.out_of_range(who, target, weapon.longest, limit)


def can_be_used(who: Fighter, weapon: Weapon, target: Fighter) -> bool:
    return not not_ready(who, weapon) and not isinstance(out_of_reach(who, weapon, target), str)


def spend(who: Fighter, weapon: Weapon) -> None:
    if not weapon.is_limited:
        return
    if earlier := _spent(who, weapon):
        who.drop_status(earlier, quietly=True)
    times = 1 + ((earlier.amount or 1) if earlier else 0)
    who.gain(SPENT, None if weapon.recharge else times, about=weapon.name, stacks=True)


@on(TurnBegan)
def recharge(fight: Fight, event: TurnBegan) -> None:
    who = event.who
    if not who.has(SPENT) or who.out:
        return
    for weapon in who[WEAPONS]:
        if weapon.recharge and (spent := _spent(who, weapon)):
            spec = RollSpec(
                "recharge", f"{weapon} recharge", who.id, _D6, goal=f"vs {weapon.recharge}"
            )
            is_back = roll_dice(fight, spec).report() >= weapon.recharge
            fight.say(f"{who}'s {weapon} {'recharges' if is_back else 'is still spent'}")
            if is_back:
                who.drop_status(spent, quietly=True)


class WeaponName(Param[Weapon]):
    is_name = True

    @property
    def placeholder(self) -> str:
        return "WEAPON"

    def read(self, call: ActionCall, text: str) -> Weapon:
        return weapon_named(call.actor, text)


class OwnWeapon(WeaponName):
    """The `with=` parameter, which names one of the actor's weapons."""

    exhaustive = True

    def __init__(self) -> None:
        super().__init__(
            "with",
            default=self._usual,
            offered=lambda call: len(self._usable(call)) > 1,
            keyed=True,
            prompt="with what?",
        )

    def options(self, call: ActionCall) -> Sequence[Weapon]:
        return sorted(
            weapons_of(call.actor),
            key=lambda weapon: (bool(weapon.cost), weapon.is_limited, bool(weapon.save)),
        )

    def _usual(self, call: ActionCall) -> Weapon:
        """Return the first usable weapon. A limited one counts only for several targets."""
        is_a_crowd = len(each_of(call.target)) > 1
        usable = (weapon for weapon in self._usable(call) if is_a_crowd or not weapon.is_limited)
        return next(usable, self.options(call)[0])

    def _usable(self, call: ActionCall) -> list[Weapon]:
        """Return the weapons that can be used now. Several targets need one that has a save."""
        targets = each_of(call.target)
        return [
            weapon
            for weapon in self.options(call)
            if (weapon.save or len(targets) == 1) and can_be_used(call.actor, weapon, targets[0])
        ]


# The GM's commands

WEAPON_NAME = Words(
    "name", lambda call: [weapon.name for who in call[WHO] for weapon in who[WEAPONS]]
)
WEAPON_SETTINGS = KeyValues(lambda call: SETTINGS).optional()


@action(
    "Weapon",
    "Give someone a weapon of their own, or change one",
    params=(WHO, WEAPON_NAME, WEAPON_SETTINGS),
    source=Source.HOUSE,
    generation=2,
)
def weapon(call: ActionCall) -> None:
    name, in_short = read_shorthand(call[WEAPON_NAME])
    settings = call[WEAPON_SETTINGS]
    for who in call[WHO]:
        weapons = {weapon.name: weapon for weapon in who[WEAPONS]}
        call.fight.warn_of_near_miss(name, weapons, "weapon")
        old = weapons.get(existing(name, weapons) or "", Weapon(name))
        given = resolve_relative(
            {**in_short, **(settings or {})}, SETTINGS, partial(getattr, old), call.fight.rules
        )
        new = amended(old, given)
        who[WEAPONS] = tuple((weapons | {new.name: new}).values())
        call.fight.say(f"{who}'s {new}: {describe(new)}")


@action(
    "Remove Weapon",
    "Take a weapon away",
    params=(WHO, WEAPON_NAME),
    source=Source.HOUSE,
    generation=2,
)
def remove_weapon(call: ActionCall) -> None:
    for who in call[WHO]:
        weapons = {weapon.name: weapon for weapon in who[WEAPONS]}
        name = pick(call[WEAPON_NAME], weapons, f"{who} has no weapon called")
        who[WEAPONS] = tuple(weapon for weapon in weapons.values() if weapon.name != name)
        for key in (MULTIATTACK, MULTIATTACK_OR):
            if key is MULTIATTACK or listed(who, key):
                who[key] = tuple(it for it in who[key] if matches(it, weapons) != [name])
        call.fight.say(f"{who} no longer has the {name}")


@on(Joined, Edited)
def point_out_an_unknown_weapon(fight: Fight, event: PersonEvent) -> None:
    """Warn of a multiattack that names an unknown weapon.

    A creature with no weapons yet gets no warning, as it may be given them next.
    """
    who = event.who
    for name in (*multiattack_of(who), *listed(who, MULTIATTACK_OR)) if who[WEAPONS] else ():
        try:
            weapon_named(who, name)
        except Refused as refusal:
            fight.warn(f"In the multiattack: {refusal}")
