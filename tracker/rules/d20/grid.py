"""How creatures cross the map. Friends may be passed, but not enemies."""

from __future__ import annotations

import math
from collections.abc import Callable

from tracker.engine.mechanics import terrain
from tracker.engine.mechanics.grid import Grid
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.rules.d20 import space, weapon_use
from tracker.rules.d20.terms import FEET


class BattleMat(Grid):
    longest_move = 48

    def impassable(self, mover: Fighter) -> frozenset[Square]:
        return frozenset(enemy.at for enemy in space.enemies_of(mover) if enemy.at)

    def attack_reaches(self, mover: Fighter, target: Fighter) -> Callable[[Square], bool]:
        weapon = min(weapon_use.weapons_of(mover), key=lambda weapon: weapon.is_limited)
        reach, goal = weapon.melee_reach or weapon.normal_range or FEET, target.at
        return lambda square: (
            goal is not None
            and space.feet_between(square, goal) <= reach
            and terrain.in_sight(mover.fight, square, goal)
        )

    def way_left(self, fight: Fight, start: Square, goal: Square) -> float:
        """Return the distance left. Of two squares as many steps away, the straighter is nearer."""
        return super().way_left(fight, start, goal) + math.dist(start, goal) / 10_000


GRID = BattleMat()
