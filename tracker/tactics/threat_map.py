"""The squares from which one fighter can attack another, now and after a move."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from tracker.engine.mechanics import geometry, terrain
from tracker.engine.mechanics.terrain import Barriers
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model import progress
from tracker.model.speedups import LazyDict
from tracker.model.state import Square
from tracker.tactics.duel_options import MELEE
from tracker.tactics.duels import Duels

T = TypeVar("T")
_BEHIND_A_FRIEND = 0.6  # the share of danger left, as many enemies attack whoever is nearest
_LONGEST_STRIDE = 12
_MOST_STANDPOINTS = 16  # the most squares of a move that are tried for a line of sight


def has_diagonals(fight: Fight) -> bool:
    return fight.rules.base.measure(fight, Square(0, 0), Square(1, 1)) < 2


def hazards_to(who: Fighter) -> Callable[[Square], float]:
    """Return a function for the mean damage of ending the turn on a square."""
    if (harm_at := who.fight.rules.base.pending_harm(who)) is None:
        return lambda square: 0
    return lambda square: sum(amount * chance for amount, chance in harm_at(square))


class SquareMap(LazyDict[Square, T]):
    """A value for any square. It is equal only to itself, so it is a quick key for a cache."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        return self is other


class Menace(NamedTuple):
    """What one enemy could do next turn."""

    at: Square
    stride: int
    attacks: Sequence[tuple[float, float]]  # the damage and reach of each, the best first
    screen: float  # how far off the nearest fitter friend of the actor's stands


class ThreatMap:
    """A cache of distances and lines of attack under one set of walls."""

    def __init__(
        self,
        barriers: Barriers,
        walls: frozenset[Square],
        diagonals: bool,
        measure: Callable[[Square, Square], float],
    ) -> None:
        """Make an empty cache. `walls` are those left when every door and airlock is open."""
        self._barriers, self._walls = barriers, walls
        self._diagonals, self._measure = diagonals, measure
        remembered = lru_cache(maxsize=30_000)
        self.way_left, self.menaces = remembered(self._way_left), remembered(self._menaces)
        self.menaced_by = lru_cache(maxsize=1_000)(self._menaced_by)
        self.danger_from = lru_cache(maxsize=2_000)(self._danger_from)
        self.hit_from = lru_cache(maxsize=1_000)(self._hit_from)
        self._standpoints = lru_cache(maxsize=500)(self._sample_reachable)

    def _sees(self, start: Square, goal: Square) -> bool:
        progress.stop_if_asked()
        return geometry.in_sight(start, goal, self._barriers.to_sight)

    def _hit_from(self, goal: Square, reach: float, needs_sight: bool) -> SquareMap[bool]:
        """Return, for each square, whether an attack from there reaches the goal."""

        def hits(start: Square) -> bool:
            in_reach = self._measure(start, goal) <= reach
            return in_reach and (not needs_sight or self._sees(start, goal))

        return SquareMap(hits)

    def _danger_from(self, menaces: tuple[Menace, ...]) -> SquareMap[float]:
        """Return, for each square, the damage that these enemies could deal there next turn."""
        attacks = [
            (
                it,
                [
                    (damage, self.menaced_by(it.at, it.stride, reach))
                    for damage, reach in it.attacks
                ],
            )
            for it in menaces
        ]

        def danger(square: Square) -> float:
            total = 0.0
            for menace, own in attacks:
                for damage, menaced in own:
                    if menaced[square]:
                        has_a_screen = menace.screen < math.inf
                        is_screened = (
                            has_a_screen and self.way_left(square, menace.at) > menace.screen
                        )
                        total += _BEHIND_A_FRIEND * damage if is_screened else damage
                        break
            return total

        return SquareMap(danger)

    def _menaced_by(self, start: Square, stride: int, reach: float) -> Mapping[Square, bool]:
        return LazyDict(partial(self._menaces, start, stride, reach))

    def _menaces(self, start: Square, stride: int, reach: float, goal: Square) -> bool:
        """Say whether an attack of this reach could be made on the goal after a move."""
        if self._measure(start, goal) > stride + reach:
            return False
        if self._sees(start, goal):
            return True
        if reach <= MELEE:
            return self.way_left(start, goal) <= stride + reach
        return any(self._sees(square, goal) for square in self._standpoints(start, stride))

    def within(self, start: Square, stride: int) -> Collection[Square]:
        most = min(stride, _LONGEST_STRIDE)
        return geometry.reachable(start, most, self._barriers.to_feet, self._diagonals)

    def _sample_reachable(self, start: Square, stride: int) -> list[Square]:
        squares = list(self.within(start, stride))
        return squares[:: -math.ceil(len(squares) / _MOST_STANDPOINTS)]

    def _way_left(self, start: Square, goal: Square) -> float:
        """Return the walking distance to the goal.

        If the way is shut, return `NO_WAY` plus the distance with every door and airlock open.
        """
        progress.stop_if_asked()
        if geometry.in_sight(start, goal, self._barriers.to_feet):
            return self._measure(start, goal)
        steps = geometry.way_length(start, goal, self._barriers.to_feet, self._diagonals)
        if steps >= geometry.NO_WAY:
            return geometry.NO_WAY + geometry.way_length(start, goal, self._walls, self._diagonals)
        return max(steps, self._measure(start, goal))


def threat_map_of(fight: Fight, duels: Duels) -> ThreatMap:
    portals = tuple(portal.squares for portal in terrain.portals(fight))
    return _cached_threat_map(duels, terrain.barriers(fight), portals)


@lru_cache(maxsize=8)
def _cached_threat_map(
    duels: Duels, barriers: Barriers, portals: tuple[frozenset[Square], ...]
) -> ThreatMap:
    arena = Fight(duels.arena, duels.rules)
    measure = partial(duels.rules.base.measure, arena)
    return ThreatMap(barriers, barriers.to_feet.difference(*portals), has_diagonals(arena), measure)
