"""The shots and moves that a table's own action announces to the rule systems."""

from __future__ import annotations

from tracker.engine.actions.announcements import Announcement, Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait, kind_of
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing
from tracker.rules.custom.effects import EffectLines

_FROM_CLOSE_BY = ("adjacent", "a grapple won", "within reach", "close", "melee")  # names of needs


def announcements_of(
    effects: EffectLines, is_shot: bool | None, call: ActionCall
) -> list[Announcement]:
    """Return the action's moves and shot. If `is_shot` is None, its needs and intent decide."""
    announcements: list[Announcement] = [*effects.movements(call)]
    if (target := call.get(TARGET)) is None or is_shot is False:
        return announcements
    weapon = _weapon_named(call)
    if is_shot or _seems_a_shot(call, target, weapon):
        announcements.append(Shot(call.actor, target, weapon, needs_weapon=bool(is_shot or weapon)))
    return announcements


def _weapon_named(call: ActionCall) -> LocatedItem | None:
    """Return the weapon that the action needs the actor to hold, if there is one."""
    needs = [need.name for need in call.action.needs]
    named = (
        item for item in carried(call.actor, "held") if existing(f"holding {item.name}", needs)
    )
    kinds = ((item, kind_of(call.fight, item.name)) for item in named if not item.broken)
    return next((item for item, kind in kinds if kind.damage is not None or kind.range), None)


def _seems_a_shot(call: ActionCall, target: Fighter, weapon: LocatedItem | None) -> bool:
    fight, needs = call.fight, [need.name for need in call.action.needs]
    if not call.is_hostile or any(name in _FROM_CLOSE_BY for name in needs):
        return False
    if weapon:
        return not has_trait(fight, weapon.name, "melee")
    here, there = call.actor.at, target.at
    beside = here and there and fight.rules.base.measure(fight, here, there) <= 1
    return call.action.intent is Intent.HARM and ("line of sight" in needs or not beside)
