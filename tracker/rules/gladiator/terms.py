"""The fixed words of Gladiator: its ranges, zones and stances."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

RANGES = ("close", "melee", "disengaged-1", "disengaged-2", "disengaged-3", "fully-disengaged")
CLOSE, MELEE, DISENGAGED_1 = RANGES[:3]
ZONES = ("high", "mid", "low")
STANCES = {"neutral": 0, "aggressive": -1, "defensive": +1}
ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "nearest": round,
    "down": math.floor,
    "up": math.ceil,
}

RANDOM = "random"  # in place of a zone
