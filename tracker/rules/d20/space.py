"""Distances in feet, and how far someone can still go."""

from __future__ import annotations

import math
from collections.abc import Iterator

from tracker.engine.actions.action import NOT_TRACKED, Verdict
from tracker.engine.mechanics import geometry, terrain
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.model.state import Square
from tracker.rules.d20.conditions import (
    BLINDED,
    CANNOT_ACT,
    CANNOT_MOVE,
    INVISIBLE,
    PRONE,
    exhaustion,
    statuses_among,
)
from tracker.rules.d20.spell_statuses import OUTLINED, is_under, spell_statuses_on
from tracker.rules.d20.terms import FEET
from tracker.rules.d20.values import DASHES, FEET_MOVED, SPEED


def feet_between(a: Square, b: Square) -> int:
    return FEET * geometry.steps(a, b, diagonals=True)


def feet_apart(who: Fighter, other: Fighter) -> int | None:
    """Return the distance between two fighters in feet, or None if either is off the map."""
    a, b = who.at, other.at
    return feet_between(a, b) if a and b else None


def enemies_of(who: Fighter) -> list[Fighter]:
    """Return the fighter's enemies who are not down."""
    return [enemy for enemy in who.enemies if not enemy.down]


def enemies_within(who: Fighter, steps: int) -> Iterator[tuple[Fighter, Square]]:
    """Yield each enemy who is not down and is so near, with their square."""
    fight, own = who.fight, who.record
    if (at := own.at) is None:
        return
    for record in fight.state.combatants.values():
        square = record.at
        if square and abs(square.x - at.x) <= steps and abs(square.y - at.y) <= steps:
            other = fight.by_id(record.id)
            if other.is_enemy_of(who) and not other.down:
                yield other, square


def is_invisible(who: Fighter) -> bool:
    return bool(statuses_among(who, INVISIBLE)) and not is_under(who, OUTLINED)


def can_see(watcher: Fighter, who: Fighter) -> bool:
    """Say whether the watcher can see `who`, ignoring walls and distance."""
    return not statuses_among(watcher, BLINDED) and not is_invisible(who)


def can_see_and_act(watcher: Fighter, who: Fighter) -> bool:
    return not statuses_among(watcher, *CANNOT_ACT) and can_see(watcher, who)


def adjacent_enemy(who: Fighter) -> Fighter | None:
    """Return an enemy within 5 feet who would spoil the fighter's aim, if there is one."""
    if (at := who.at) is None:
        return None
    for enemy, square in enemies_within(who, 1):
        if can_see_and_act(enemy, who) and terrain.in_sight(who.fight, at, square):
            return enemy
    return None


def out_of_range(who: Fighter, target: Fighter, feet: int | None, limit: str) -> Verdict:
    """Judge a distance and a line of sight. `limit` is as in `reach of the bite`."""
    if who.at is None or target.at is None:
        return NOT_TRACKED
    apart = feet_between(who.at, target.at)
    if feet and apart > feet:
        return f"{target} is {apart} ft away, out of {limit} ({feet} ft)"
    in_sight = terrain.in_sight(who.fight, who.at, target.at)
    return None if in_sight else f"There is no line of sight to {target}"


# With no map, this is the id of the enemy whom they last attacked in melee.
ENGAGED_WITH = Memo("engaged_with", "", lasting=False)


def has_an_ally_beside(attacker: Fighter, target: Fighter) -> bool:
    """Say whether an able ally of the attacker is within 5 feet of the target."""
    if target.at:
        beside = [who for who, _ in enemies_within(target, 1)]
    else:
        beside = [who for who in enemies_of(target) if who[ENGAGED_WITH] == target.id]
    allies = (who for who in beside if who != attacker and who.side == attacker.side)
    return any(not statuses_among(ally, *CANNOT_ACT) for ally in allies)


def speed(who: Fighter) -> int:
    if statuses_among(who, *CANNOT_MOVE) or exhaustion(who) >= 5:
        return 0
    feet = max(0, who.stat(SPEED)) // (2 if exhaustion(who) >= 2 else 1)
    return int(feet * math.prod(rule.speed_factor for rule in spell_statuses_on(who)))


def feet_left(who: Fighter, *, dashing: bool = False) -> int:
    return max(0, speed(who) * (1 + who[DASHES] + dashing) - who[FEET_MOVED])


def cost_of_a_square(who: Fighter) -> int:
    return 2 * FEET if who.has(PRONE) else FEET


def steps_left(who: Fighter, *, dashing: bool = False) -> int:
    return feet_left(who, dashing=dashing) // cost_of_a_square(who)
