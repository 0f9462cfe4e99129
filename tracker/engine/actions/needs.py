"""Preconditions that several rule systems share."""

from __future__ import annotations

from typing import Any

from tracker.engine.actions.action import Need, Verdict, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.names import existing

_ANY_ITEM = Param[LocatedItem | list[LocatedItem]]("item")
_ANY_WEAPON = Param[LocatedItem]("with")


@need("an empty hand")
def empty_hand(call: ActionCall) -> Verdict:
    return None if call.actor.empty_hands else f"{call.actor} has no empty hand"


@need("an enemy")
def enemy(call: ActionCall) -> Verdict:
    return None if call.target.is_enemy_of(call.actor) else f"{call.target} is not an enemy"


@need("an ally")
def ally(call: ActionCall) -> Verdict:
    friendly = not call.target.is_enemy_of(call.actor)
    return None if friendly else f"{call.target} is not an ally (on a friendly side)"


@need("a player character")
def player_character(call: ActionCall) -> Verdict:
    return None if call.actor.pc else f"{call.actor} is an NPC, not a player character"


@need("a weapon that is not broken")
def unbroken(call: ActionCall) -> Verdict:
    weapon = call[_ANY_WEAPON]
    return f"The {weapon} is broken" if weapon.broken else None


def in_slot(*slots: str, param: Param[Any] = _ANY_ITEM) -> Need:
    """Return a need that the item, or each of several items, is in one of these slots."""
    wanted = " or ".join(slots).replace("pack", "packed")

    def test(call: ActionCall) -> Verdict:
        given = call[param]
        for thing in given if isinstance(given, list) else [given]:
            if thing and thing.slot not in slots:
                return f"The {thing} is not {wanted}"
        return None

    return Need(f"the item {wanted}", test)


def with_status(status: StatusRule, *, of_target: bool = False, wanted: bool = True) -> Need:
    name = status.name

    def test(call: ActionCall) -> Verdict:
        who = call.target if of_target else call.actor
        if any(borne.name == name and not borne.pending for borne in who.statuses) == wanted:
            return None
        return f"{who} is {'not ' if wanted else ''}{name}"

    return Need(f"{'target ' if of_target else ''}{'' if wanted else 'not '}{name}", test)


def holding(name: str) -> Need:
    def test(call: ActionCall) -> Verdict:
        working = [item.name for item in call.actor.held if not item.broken]
        return None if existing(name, working) else f"{call.actor} is not holding a working {name}"

    return Need(f"holding {name}", test)


SHARED = (empty_hand, enemy, ally, player_character)
