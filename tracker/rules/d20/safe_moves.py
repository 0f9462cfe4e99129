"""The moves that draw no opportunity attack, cross no friend's zone and near nothing feared."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from tracker.engine.mechanics import geometry
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.rules.d20 import movement, space
from tracker.rules.d20.casting.zones import own_sides_zones
from tracker.rules.d20.conditions import FRIGHTENED
from tracker.rules.d20.grid import GRID
from tracker.rules.d20.terms import FEET

_LONGEST_REACH = 12  # squares


def is_pinned_by_an_enemy(who: Fighter) -> bool:
    """Say whether walking off would draw an opportunity attack."""
    return any(
        who.at and space.feet_between(who.at, at) <= weapon.melee_reach
        for _, at, weapon in movement.threats_to(who)
    )


def safe_squares(who: Fighter, steps: int) -> Mapping[Square, int]:
    """Return the distance to each square that can be reached without an opportunity attack."""
    lengths, start = GRID.paths(who, steps), who.at
    is_frightened, shunned = who.has(FRIGHTENED), own_sides_zones(who)
    near = [
        (at, min(weapon.melee_reach // FEET, _LONGEST_REACH))
        for _, at, weapon in (movement.threats_to(who) if steps else ())
        if start and space.feet_between(start, at) < steps * FEET + weapon.melee_reach
    ]
    if not (near or is_frightened or shunned):
        return lengths
    safe: dict[Square, int] = {}
    watched_by: dict[Square, int] = defaultdict(int)  # a bit for each enemy
    for number, (at, reach) in enumerate(near):
        for square in geometry.reachable(at, reach, frozenset(), True):
            watched_by[square] |= 1 << number
    for square, before in GRID.steps_before(who, steps).items():  # The nearest come first.
        if square in shunned or (is_frightened and movement.nears_what_they_fear(who, square)):
            continue
        if before is None or (before in safe and not watched_by[before] & ~watched_by[square]):
            safe[square] = lengths[square]
    return safe


def standpoints(who: Fighter) -> list[Square]:
    """Return the squares on which the rest of this turn's move could safely end."""
    steps = space.steps_left(who)
    return sorted(GRID.free_squares(who, steps).intersection(safe_squares(who, steps)))
