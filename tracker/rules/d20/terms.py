"""The game's fixed lists of words."""

from __future__ import annotations

import re

from tracker.engine.state.kinds import OneOf

ABILITIES = {
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
}
IN_SHORT = {name: short for short, name in ABILITIES.items()}
ABILITY = OneOf(*ABILITIES, aliases=IN_SHORT)

DAMAGE_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)
# These tags describe damage, besides its type.
MAGICAL, CRITICAL = "magical", "critical"

CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend"),
    *("giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)

FEET = 5  # in a square
MINUTE, HOUR = 10, 600  # in rounds
NEW = 3  # the generation of the names that came after release 1.1


def if_nonmagical(damage_type: str) -> str:
    """Return the name of a defence against this type of damage that magic overcomes."""
    return f"nonmagical-{damage_type}"


def slug(name: str) -> str:
    """Return the name of a spell or a trait as it is typed: `Hunter's Mark` is `hunters-mark`."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower())))


def spoken(name: str) -> str:
    return name.replace("-", " ")


CLASSES = (
    *("barbarian", "bard", "cleric", "druid", "fighter", "monk"),
    *("paladin", "ranger", "rogue", "sorcerer", "warlock", "wizard"),
)
TRAIT_SUMMARIES = {
    "action-surge": "One more action in a turn, once between short rests, or twice from level 17",
    "agonizing-blast": "Eldritch blast adds `spell_mod` to each beam",
    "cunning-action": "Dash and Disengage are bonus actions",
    "divine-smite": "A melee hit offers to spend a slot: 2d8 radiant, and 1d8 more for each"
    " level above the first",
    "evasion": "A Dex save for half takes none if it is made, and half if it is failed",
    "nimble-escape": "Disengage is a bonus action",
    "pack-tactics": "Advantage against anyone who has an able ally of the attacker beside them",
    "pact-magic": "A short rest brings back every spell slot",
    "parry": "A reaction adds `parry_bonus` to AC against one melee hit",
    "rage": "A bonus action gives a minute of `raging`, 2 to 6 times a day by level",
    "second-wind": "A bonus action heals 1d10 + level, once between short rests",
    "sneak-attack": "Once a turn, `sneak_dice` d6 are added to a hit with advantage, or with an"
    " ally beside the target and no disadvantage",
    "uncanny-dodge": "A reaction halves the damage of one hit",
    "undead-fortitude": "A Con save against 5 + the damage leaves 1 HP, unless the damage is"
    " radiant or critical",
}


class NoCatalogue:
    """An empty catalogue, since no key of a weapon or a spell is chosen from the rules' lists."""

    species = gear = ()
