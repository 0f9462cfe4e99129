"""Squares: who can attack whom from where, now and after a move."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from tracker.engine.mechanics import geometry, terrain
from tracker.engine.mechanics.terrain import Barriers
from tracker.engine.state.fight import Fight
from tracker.model.speedups import LazyDict
from tracker.model.state import Square
from tracker.tactics.duels import MELEE, Duels

_MOST_STANDPOINTS = 16  # of those that a move can reach, how many are tried for a line of sight


class ThreatMap:
    """The field under one set of walls. It remembers what it has worked out."""

    def __init__(
        self,
        barriers: Barriers,
        walls: frozenset[Square],
        diagonals: bool,
        measure: Callable[[Square, Square], float],
    ) -> None:
        """`walls` are those that are left when every door and airlock is open."""
        self._barriers, self._walls, self._diagonals, self._measure = (
            barriers,
            walls,
            diagonals,
            measure,
        )
        remembered = lru_cache(maxsize=30_000)
        self.way_left, self.menaces = remembered(self._way_left), remembered(self._menaces)
        self.menaced_by = lru_cache(maxsize=1_000)(self._menaced_by)
        self.hit_from = lru_cache(maxsize=1_000)(self._hit_from)
        self._standpoints = lru_cache(maxsize=500)(self._some_within)

    def _sees(self, start: Square, goal: Square) -> bool:
        return geometry.in_sight(start, goal, self._barriers.to_sight)

    def _hit_from(self, goal: Square, reach: float, needs_sight: bool) -> Mapping[Square, bool]:
        """For each square, whether an attack from there reaches the goal."""

        def hits(start: Square) -> bool:
            in_reach = self._measure(start, goal) <= reach
            return in_reach and (not needs_sight or self._sees(start, goal))

        return LazyDict(hits)

    def _menaced_by(self, start: Square, stride: int, reach: float) -> Mapping[Square, bool]:
        return LazyDict(partial(self._menaces, start, stride, reach))

    def _menaces(self, start: Square, stride: int, reach: float, goal: Square) -> bool:
        """Whether an attack of that reach could be made on the goal after a move."""
        if self._measure(start, goal) > stride + reach:
            return False
        if self._sees(start, goal):
            return True
        if reach <= MELEE:
            return self.way_left(start, goal) <= stride + reach
        return any(self._sees(one, goal) for one in self._standpoints(start, stride))

    def _some_within(self, start: Square, stride: int) -> list[Square]:
        squares = list(
            geometry.reachable(start, min(stride, 12), self._barriers.to_feet, self._diagonals)
        )
        return squares[:: -math.ceil(len(squares) / _MOST_STANDPOINTS)]

    def _way_left(self, start: Square, goal: Square) -> float:
        """Where they are shut out, the way as it would be with the airlocks open, and then some."""
        if geometry.in_sight(start, goal, self._barriers.to_feet):
            return self._measure(start, goal)
        steps = geometry.way_length(start, goal, self._barriers.to_feet, self._diagonals)
        if steps >= geometry.NO_WAY:
            return geometry.NO_WAY + geometry.way_length(start, goal, self._walls, self._diagonals)
        return max(steps, self._measure(start, goal))


def threat_map_of(fight: Fight, duels: Duels) -> ThreatMap:
    portals = tuple(one.squares for one in terrain.portals(fight))
    return _ground(duels, terrain.barriers(fight), portals)


@lru_cache(maxsize=8)
def _ground(duels: Duels, barriers: Barriers, portals: tuple[frozenset[Square], ...]) -> ThreatMap:
    arena = Fight(duels.arena, duels.rules)
    measure = partial(duels.rules.base.measure, arena)
    return ThreatMap(
        barriers, barriers.to_feet.difference(*portals), duels.advisors[0].diagonals(arena), measure
    )
