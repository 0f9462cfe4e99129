"""How people cross a deck plan."""

from __future__ import annotations

from collections.abc import Callable

from tracker.engine.mechanics.geometry import Tolls
from tracker.engine.mechanics.grid import Grid
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.rules.battlestations import house, space, weapon_use
from tracker.rules.battlestations.statuses import CARRIED
from tracker.rules.battlestations.values import LONGEST_MOVE


class Deck(Grid):
    longest_move = LONGEST_MOVE

    def has_diagonals(self, fight: Fight) -> bool:
        return fight[house.DIAGONALS]

    def fills_a_square(self, who: Fighter) -> bool:
        return not who.out and not who.has(CARRIED)

    def tolls(self, mover: Fighter) -> Tolls:
        if not (extra := mover.fight[house.PASSING_COST] - 1):
            return frozenset()
        enemies = filter(self.fills_a_square, mover.enemies)
        return frozenset([(at, extra) for who in enemies if (at := who.at)])

    def attack_reaches(self, mover: Fighter, target: Fighter) -> Callable[[Square], bool]:
        fight, squares = mover.fight, space.sighting_squares(target)
        weapons = weapon_use.working_weapons(mover)
        shoots = any(not weapon_use.is_melee(fight, weapon) for weapon in weapons)
        reaches = space.in_view if shoots else space.touches
        return lambda square: reaches(fight, [square], squares)


GRID = Deck()
