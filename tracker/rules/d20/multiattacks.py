"""The multiattacks that a creature can choose between."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from tracker.engine.actions.call import ActionCall
from tracker.engine.state.fighter import Fighter, each_of
from tracker.model.errors import Refused
from tracker.model.weapon import Weapon
from tracker.rules.d20.values import MULTIATTACK_OR, listed
from tracker.rules.d20.weapon_use import (
    WeaponName,
    can_be_used,
    multiattack_of,
    not_ready,
    weapon_named,
)

_MOST_ATTACKS = 30  # Working out the odds of more would delay a key press.


def routines_of(who: Fighter) -> list[list[str]]:
    """Return the weapon names of each multiattack, the usual one first."""
    others = Counter(listed(who, MULTIATTACK_OR)).items()
    usual = multiattack_of(who)
    return [usual, *([name] * count for name, count in others)] if usual else []


def weapons_in_multiattack(who: Fighter, chosen: Weapon | None) -> list[Weapon]:
    """Return the weapons, other than the spent, of the multiattack that has the chosen one."""
    routines = routines_of(who)
    if any(len(names) > _MOST_ATTACKS for names in routines):
        raise Refused(f"A multiattack has at most {_MOST_ATTACKS} attacks")
    weapons = _routine_with(who, chosen, routines) if routines else []
    return [weapon for weapon in weapons if not not_ready(who, weapon)]


def _routine_with(who: Fighter, chosen: Weapon | None, routines: list[list[str]]) -> list[Weapon]:
    for names in routines:
        weapons = [weapon_named(who, name) for name in names]
        if chosen is None or chosen in weapons:
            return weapons
    assert chosen is not None
    # As with Extra Attack, several attacks with one weapon can be made with another.
    if len(set(routines[0])) > 1 or chosen.is_limited or chosen.save:
        raise Refused(f"{who} has no multiattack with the {chosen}")
    return [chosen] * len(routines[0])


class MultiattackWeapon(WeaponName):
    """The `with=` parameter, which chooses a multiattack by one of its weapons."""

    def __init__(self) -> None:
        super().__init__("with", required=False, keyed=True, prompt="with what?")

    def options(self, call: ActionCall) -> Sequence[Weapon]:
        """Return the first weapon of each multiattack, if there is a choice."""
        weapons = []
        for names in routines_of(call.actor) if listed(call.actor, MULTIATTACK_OR) else ():
            with suppress(Refused):  # The action's need names a weapon that is not there.
                weapons.append(weapon_named(call.actor, names[0]))
        return weapons

    def default(self, call: ActionCall) -> Weapon | None:
        """Return the first weapon that reaches every target."""
        actor, options = call.actor, self.options(call)
        targets = each_of(call.target) if options else ()
        in_reach = (it for it in options if all(can_be_used(actor, it, who) for who in targets))
        return next(in_reach, options[0] if options else None)
