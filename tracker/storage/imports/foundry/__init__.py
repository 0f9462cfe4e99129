"""Actors exported from Foundry. An export holds few totals, so they are worked out as it does."""

from __future__ import annotations

from functools import partial
from typing import Any

from tracker.storage.imports.bundle import Recruit
from tracker.storage.imports.figures import figure, given, whole
from tracker.storage.imports.foundry import stat_block
from tracker.storage.imports.foundry.actor import Actor
from tracker.storage.imports.foundry.documents import system_of
from tracker.storage.imports.foundry.totals import armour_class, initiative_bonus, maximum_hp
from tracker.storage.imports.json_text import as_name, inside


def _hit_points(system: object) -> Any:
    return inside(system, "attributes", "hp") or inside(system, "health")


def is_actor(entry: dict[str, Any]) -> bool:
    system = system_of(entry)
    return isinstance(system, dict) and (
        entry.get("type") in ("npc", "character") or _hit_points(system) is not None
    )


def recruit(entry: dict[str, Any], where: str) -> Recruit:
    name, actor = as_name(entry.get("name")), Actor(entry)
    hp = _hit_points(actor.system)
    if inside(hp, "max") == 0 and not inside(hp, "value"):  # the HP was never filled in
        hp = None
    current = figure(hp.get("value") if isinstance(hp, dict) else hp)
    maximum, ac, bonus = maximum_hp(actor, hp), armour_class(actor), initiative_bonus(actor)
    if maximum and current.isdecimal():
        current = str(min(int(current), maximum))
    is_unread = {
        "maximum HP": maximum is None and isinstance(hp, dict) and "max" in hp,
        "AC": ac is None and actor.get("attributes.ac"),
        "initiative bonus": bonus is None and actor.get("attributes.init.bonus"),
    }
    values = {
        "hp": current or maximum,
        "max_hp": maximum,
        "cover": whole(inside(hp, "temp")) or None,
        "ac": ac,
        "init_bonus": bonus,
        "pc": actor.is_a_character or None,
    }
    unread = (*(what for what, is_so in is_unread.items() if is_so), *actor.unread_effects)
    return Recruit(where, name, given(values), block=partial(stat_block.read, actor), unread=unread)
