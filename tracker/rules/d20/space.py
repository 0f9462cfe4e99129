"""Distances in feet, and how far someone can still go."""

from __future__ import annotations

from tracker.engine.mechanics import geometry, terrain
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.rules.d20.conditions import (
    BLINDED,
    CANNOT_ACT,
    CANNOT_MOVE,
    INVISIBLE,
    PRONE,
    among,
    exhaustion,
)
from tracker.rules.d20.terms import FEET
from tracker.rules.d20.values import DASHES, FEET_MOVED, SPEED


def feet_between(a: Square, b: Square) -> int:
    return FEET * geometry.steps(a, b, diagonals=True)


def apart(one: Fighter, other: Fighter) -> int | None:
    """None where either has no square."""
    a, b = one.at, other.at
    return feet_between(a, b) if a and b else None


def enemies_of(who: Fighter) -> list[Fighter]:
    """Those who are standing."""
    side = who.side
    return [one for one in who.fight.everyone if one.side != side and not one.down]


def can_strike_at(watcher: Fighter, who: Fighter) -> bool:
    """Whether they see them and can act, wherever the two stand."""
    return not among(watcher, BLINDED, *CANNOT_ACT) and not who.has(INVISIBLE)


def besetting(who: Fighter) -> Fighter | None:
    """An enemy within 5 feet who would spoil their aim."""
    if (at := who.at) is None:
        return None
    for enemy in enemies_of(who):
        is_beside = enemy.at and feet_between(at, enemy.at) <= FEET
        if (
            is_beside
            and enemy.at
            and can_strike_at(enemy, who)
            and terrain.in_sight(who.fight, at, enemy.at)
        ):
            return enemy
    return None


def speed(who: Fighter) -> int:
    if among(who, *CANNOT_MOVE) or exhaustion(who) >= 5:
        return 0
    return max(0, who.stat(SPEED)) // (2 if exhaustion(who) >= 2 else 1)


def feet_left(who: Fighter, *, dashing: bool = False) -> int:
    return max(0, speed(who) * (1 + who[DASHES] + dashing) - who[FEET_MOVED])


def cost_of_a_square(who: Fighter) -> int:
    return 2 * FEET if who.has(PRONE) else FEET


def steps_left(who: Fighter, *, dashing: bool = False) -> int:
    return feet_left(who, dashing=dashing) // cost_of_a_square(who)
