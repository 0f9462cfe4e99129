"""The game's fixed lists of words."""

from __future__ import annotations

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

FEET = 5  # in a square


def if_nonmagical(damage_type: str) -> str:
    """Return the name of a defence against this type of damage that magic overcomes."""
    return f"nonmagical-{damage_type}"
