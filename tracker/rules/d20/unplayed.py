"""What a creature has that the tracker does not play, for a forecast to name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from string import capwords
from textwrap import shorten

from tracker.engine.state.fighter import Fighter
from tracker.model.text import fold
from tracker.rules.d20.riders import REGENERATION, rider_of
from tracker.rules.d20.save_parser import read_save
from tracker.rules.d20.spell_ideas import is_cast_by_the_tactics
from tracker.rules.d20.spell_slots import known_spells
from tracker.rules.d20.spellbook.catalogue import spell_named
from tracker.rules.d20.spellcasting_parser import is_about_casting
from tracker.rules.d20.terms import slug
from tracker.rules.d20.values import (
    LEGENDARY_RESISTANCE,
    MAGIC_RESISTANCE,
    MULTIATTACK,
    SMALL_PRINT,
    WEAPONS,
    has_trait,
)
from tracker.rules.d20.weapon_use import without_parentheses

_NOT_ABILITIES = (
    "senses",
    "languages",
    "skills",
    "challenge",
    "level",
    "hit die",
    "type",
    "about",
    "size",
    "alignment",
    "source",
    "gear",
    "not read",
)
_DEFENCES = {"resists": "resistance", "immune": "immunity", "weak to": "vulnerability"}
_WAYS_OF_MOVING = {"fly": "flight", "swim": "swimming", "climb": "climbing", "burrow": "burrowing"}
_PLAYED_AS_VALUES = (MULTIATTACK.name, MAGIC_RESISTANCE.name, LEGENDARY_RESISTANCE.name)
_LONGEST_NAME = 40
_LARGE = re.compile(r"(?i)\b(?:large|huge|gargantuan)\b")


def unplayed(who: Fighter) -> Iterator[str]:
    for paragraph in who[SMALL_PRINT]:
        yield from _unplayed_in(who, paragraph)
    for spell in (spell_named(who.fight, name) for name in known_spells(who)):
        if not is_cast_by_the_tactics(spell):
            yield capwords(str(spell))
        elif spell.note:
            yield f"part of {capwords(str(spell))}"


def _unplayed_in(who: Fighter, paragraph: str) -> Iterator[str]:
    weapons = {fold(weapon.name): weapon for weapon in who[WEAPONS]}
    name, has_a_name, text = paragraph.partition(": ")
    plain = without_parentheses(name).lower()
    own_name = plain.rpartition(", ")[2]  # without its section, such as `Reaction`
    if weapon := weapons.get(fold(name)) or weapons.get(fold(plain)) or weapons.get(fold(own_name)):
        if rider := rider_of(who, weapon):
            is_rolled = read_save(rider) and not weapon.save
            yield f"the rest of {name}" + (", apart from its saving throw" if is_rolled else "")
    elif plain == "regeneration" and REGENERATION.search(text):
        yield "whatever stops its Regeneration"
    elif plain in ("type", "size") and _LARGE.search(text):
        yield "its size"
    elif plain == "speed":
        yield from (way for word, way in _WAYS_OF_MOVING.items() if word in text.lower())
    elif plain == "breath weapons" and any(it.endswith("breath") for it in weapons):
        yield "its second breath"
    elif plain in _DEFENCES:
        yield f"part of its {_DEFENCES[plain]}"
    elif plain not in _NOT_ABILITIES and not _is_kept_as_a_value(who, own_name, paragraph):
        yield name if has_a_name else shorten(paragraph, _LONGEST_NAME, placeholder="…") or "…"


def _is_kept_as_a_value(who: Fighter, name: str, paragraph: str) -> bool:
    """Say whether a value plays this paragraph, as `magic_resistance`, `traits` or `spells` may."""
    key = name.replace(" ", "_")
    if key in _PLAYED_AS_VALUES:
        return bool(who.value_named(key))
    if name == "magic weapons":
        return any(weapon.magical for weapon in who[WEAPONS])
    if paragraph.startswith("Legendary") and name.endswith(" attack"):
        priced = (weapon.name for weapon in who[WEAPONS] if weapon.legendary)
        return name.removesuffix(" attack") in priced
    gives_spells = not paragraph.startswith("Legendary") and (
        name == "spells" or is_about_casting(name, paragraph)
    )
    return has_trait(who, slug(name)) or bool(gives_spells and known_spells(who))
