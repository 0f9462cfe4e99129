"""A monster as 5e-database, Open5e, 5etools and Obsidian's statblocks describe it."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from tracker.storage.imports import whole_blocks
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.storage.imports.derived import Originals
from tracker.storage.imports.figures import (
    figure,
    given,
    is_dice,
    is_in_words,
    is_number,
    modifier,
    whole,
)
from tracker.storage.imports.json_text import as_name
from tracker.storage.imports.keys import plain

# Keys are compared without case, spaces or underscores. The first that has a value is used.
_HP = ("hitpoints", "hp")
_MAX_HP = ("maxhp", "hpmax", "maxhitpoints")
_HIT_DICE = ("hitpointsroll", "hitdice")
_AC = ("ac", "armorclass", "armourclass")
_BONUS = ("initiativebonus", "initiativemodifier", "initbonus", "modifier")
_DEXTERITY = ("dexterity", "dex", "abilityscoredexterity")
_SCORES = ("abilityscores", "abilities", "stats")
FIGURE_KEYS = (*_HP, *_MAX_HP, *_HIT_DICE, *_AC, *_BONUS, *_DEXTERITY, "stats", "initiative")
# No monster list has these, so their meaning would be a guess.
_UNREAD = ("init", "side", "pc", "count", "quantity", "hidden", "currenthp")


def _first(entry: dict[str, Any], keys: Iterable[str]) -> Any:
    return next((entry[key] for key in keys if entry.get(key) not in (None, "", [])), None)


def is_monster(entry: dict[str, Any]) -> bool:
    keys = plain(entry).keys()
    if keys & {"cost", "rarity"}:  # these mark an item, which may have hit points too
        return False
    return "name" in keys and bool(keys & {*_HP, *_MAX_HP, *_DEXTERITY, "copy", "extends"})


def has_long_keys(entry: dict[str, Any]) -> bool:
    return bool(plain(entry).keys() & {"hitpoints", "armorclass"})


def recruit(entry: dict[str, Any], where: str, originals: Originals, bundle: Bundle) -> Recruit:
    """Return the recruit for one entry in a list of monsters."""
    name = as_name(plain(entry).get("name"))
    derived = originals.resolved(entry)
    keys = plain(derived.entry)
    unread = [key for key in _UNREAD if key in keys]
    # Outside a full stat block, a bare initiative is as likely a roll as a bonus.
    is_full = keys.keys() & {*_DEXTERITY, *_SCORES, "source"} or isinstance(keys.get("hp"), dict)
    if not is_full and isinstance(keys.get("initiative"), int | float):
        unread.append("initiative")
    for key in unread:
        bundle.leave_out(f'"{key}"')
        del keys[key]
    block = partial(whole_blocks.read, derived.entry, derived.changes)
    return Recruit(
        where, name, figures_of(keys), creature=derived.base, block=block, unread=derived.unread
    )


def figures_of(keys: dict[str, Any]) -> dict[str, Any]:
    """Return the HP, AC and initiative bonus of a stat block whose keys went through `plain`."""
    hp = _hit_points(_first(keys, _HP))
    max_hp = _hit_points(_first(keys, _MAX_HP))
    dice = figure(_first(keys, _HIT_DICE)) if not (hp or max_hp) else ""
    return given(
        {
            "hp": dice if is_dice(dice) else hp,
            "max_hp": max_hp,
            "ac": _armour_class(_first(keys, _AC)),
            "init_bonus": _initiative_bonus(keys),
        }
    )


def _hit_points(value: object) -> str:
    if not isinstance(value, dict):
        return figure(value)
    parts = plain(value)
    if "special" in parts:
        return figure(parts["special"])
    return figure(_first(parts, ("average", "max", "value", "formula")))


def _armour_class(value: object) -> str:
    """Return the AC. Of several, the first is used: the rest need a spell or another shape."""
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict):
        parts = plain(value)
        if "special" in parts:
            return figure(parts["special"])
        value = _first(parts, ("ac", "value"))
    # Any other number after the first is another AC, as in `12 unarmored or 15 with mage armor`.
    return re.sub(r"^([0-9]+) +(?!plus|per|times|for)[A-Za-z]{2}.*", r"\1", figure(value))


def _initiative_bonus(keys: dict[str, Any]) -> int | str | None:
    stated = _first(keys, (*_BONUS, "initiative"))
    times_proficient = 0
    if isinstance(stated, list):
        stated = stated[0]
    if isinstance(stated, dict):
        times_proficient = whole(stated.get("proficiency")) or 0
        stated = _first(stated, ("initiative", "modifier", "bonus"))
    if is_in_words(figure(stated)):
        return figure(stated)
    if (bonus := whole(stated)) is not None:
        return bonus
    if (bonus := modifier(_dexterity(keys))) is None or not times_proficient:
        return bonus
    return bonus + times_proficient * proficiency(keys.get("cr"))


def _dexterity(keys: dict[str, Any]) -> object:
    score = _first(keys, _DEXTERITY)
    for scores in (keys.get(key) for key in _SCORES):
        if score is None and isinstance(scores, dict):
            score = _first(plain(scores), _DEXTERITY)
    # Any other number of stats belongs to another game.
    if score is None and isinstance(stats := keys.get("stats"), list) and len(stats) == 6:
        score = stats[1]
    text = figure(score.get("special") if isinstance(score, dict) else score)
    return None if (isinstance(score, dict) and not is_number(text)) or is_in_words(text) else text


def proficiency(challenge: object) -> int:
    """Return the proficiency bonus at a challenge rating, such as 5, "1/4" or {"cr": "13"}."""
    rating = figure(challenge.get("cr") if isinstance(challenge, dict) else challenge)
    return max(2, 1 + math.ceil(float(rating) / 4)) if is_number(rating) else 2
