"""Moving over a grid of squares: where someone can go, by what path, and what is in the way."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from tracker.engine.mechanics import geometry, terrain, walking
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square


class Grid:
    """One rule system's way of crossing squares. Distances are counted in steps."""

    longest_move = 100  # A larger search would hold up a key.

    def has_diagonals(self, fight: Fight) -> bool:
        return True

    def fills_a_square(self, who: Fighter) -> bool:
        """Say whether the fighter keeps others from ending a move on their square."""
        return not who.down

    def impassable(self, mover: Fighter) -> frozenset[Square]:
        """Return the squares of the people whom the mover cannot pass."""
        return frozenset()

    def tolls(self, mover: Fighter) -> geometry.Tolls:
        return frozenset()

    def attack_reaches(self, mover: Fighter, target: Fighter) -> Callable[[Square], bool]:
        """Return a test of whether the mover's usual attack reaches the target from a square."""
        raise NotImplementedError

    def way_left(self, fight: Fight, start: Square, goal: Square) -> float:
        walls = terrain.barriers(fight).to_feet
        return geometry.way_length(start, goal, walls, self.has_diagonals(fight))

    def paths(self, mover: Fighter, steps: int) -> Mapping[Square, int]:
        """Return the length of the way to each square within so many steps."""
        if mover.at is None:
            return {}
        return geometry.reachable(mover.at, *self._search(mover, steps))

    def path_to(self, mover: Fighter, square: Square, steps: int) -> tuple[Square, ...]:
        """Return the squares entered on the way, or only the last if no way is known."""
        path = mover.at and geometry.shortest_path(mover.at, square, *self._search(mover, steps))
        return path or (square,)

    def steps_before(self, mover: Fighter, steps: int) -> Mapping[Square, Square | None]:
        """Return, for each square within so many steps, the one before it on the way there."""
        return geometry.steps_before(mover.at, *self._search(mover, steps)) if mover.at else {}

    def _search(
        self, mover: Fighter, steps: int
    ) -> tuple[int, frozenset[Square], bool, frozenset[Square], geometry.Tolls]:
        walls, diagonals = terrain.barriers(mover.fight).to_feet, self.has_diagonals(mover.fight)
        most = min(steps, self.longest_move)
        return most, walls, diagonals, self.impassable(mover), self.tolls(mover)

    def free_squares(self, mover: Fighter, steps: int) -> set[Square]:
        """Return the squares within so many steps on which the move could end."""
        others = (who for who in mover.fight.everyone if who != mover and self.fills_a_square(who))
        return set(self.paths(mover, steps)) - {who.at for who in others}

    def occupants(self, fight: Fight, square: Square | None) -> list[Fighter]:
        there = (who for who in fight.everyone if square and who.at == square)
        return list(filter(self.fills_a_square, there))

    def obstacle(self, mover: Fighter, square: Square) -> str | None:
        """Return the reason that a move cannot end on the square, if there is one."""
        if stopped := terrain.what_stops(mover.fight, square, walking=True):
            return f"{stopped}, so no path leads there"
        others = [who for who in self.occupants(mover.fight, square) if who != mover]
        return f"{square} is occupied by {others[0]}" if others else None

    def end_of_move(
        self, mover: Fighter, destination: Square | Fighter | None, steps: int
    ) -> Square | None:
        """Return the square on which a move ends, if it is known.

        A move toward someone ends where the mover's attack first reaches, or as near as it can.
        """
        if not isinstance(destination, Fighter):
            return destination
        if mover.at is None or (goal := destination.at) is None:
            return None
        lengths = self.paths(mover, steps)
        return walking.best_stop(
            {square: lengths[square] for square in {mover.at, *self.free_squares(mover, steps)}},
            self.attack_reaches(mover, destination),
            lambda square: self.way_left(mover.fight, square, goal),
        )
