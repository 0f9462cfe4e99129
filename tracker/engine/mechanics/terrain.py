"""What blocks movement and sight: walls, and closed doors and airlocks."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.mechanics import geometry
from tracker.engine.state.common import OPEN
from tracker.engine.state.events import Event
from tracker.engine.state.fight import Fight
from tracker.engine.state.rules import Rules
from tracker.model.speedups import LastResult
from tracker.model.state import Feature, Square


class DoorChanged(Event):
    door: Feature
    is_open: bool


class Barriers(NamedTuple):
    to_feet: frozenset[Square]
    to_sight: frozenset[Square]  # and to blasts, blows and whatever is thrown


def portals(fight: Fight) -> list[Feature]:
    """Return the doors and airlocks."""
    kinds = fight.rules.portal_kinds
    return [feature for feature in fight.state.features.values() if feature.kind in kinds]


def hull(fight: Fight) -> frozenset[Square]:
    """Return the walls, doors and airlocks, if the rules have space beyond them."""
    if not fight.rules.base.in_space:
        return frozenset()
    return fight.state.walls.union(*(portal.squares for portal in portals(fight)))


def rooms(fight: Fight) -> list[Feature]:
    kinds = [kind for kind in fight.rules.feature_kinds.values() if kind.look == "floor"]
    return [room for room in fight.features(*kinds) if room.squares]


def room_at(fight: Fight, square: Square | None) -> str | None:
    return next((room.name for room in rooms(fight) if square in room.squares), None)


def barriers(fight: Fight) -> Barriers:
    return _barriers_among(fight.state.walls, fight.state.features, fight.rules)


@LastResult
def _barriers_among(
    walls: frozenset[Square], features: Mapping[str, Feature], rules: Rules
) -> Barriers:
    kinds = rules.portal_kinds
    doors = (feature for feature in features.values() if feature.kind in kinds)
    return _barriers(
        walls,
        tuple(
            (door.squares, "nothing" if OPEN.of(door) else kinds[door.kind].stops) for door in doors
        ),
    )


@lru_cache(maxsize=16)
def _barriers(
    walls: frozenset[Square], doors: tuple[tuple[frozenset[Square], str], ...]
) -> Barriers:
    """Return the blocked squares. A door or an airlock takes the place of any wall under it."""
    solid = walls.difference(*(squares for squares, _ in doors))
    solid = solid.union(*(squares for squares, stops in doors if stops == "everything"))
    return Barriers(solid, solid.union(*(squares for squares, stops in doors if stops == "sight")))


def in_sight(fight: Fight, a: Square, b: Square) -> bool:
    return geometry.in_sight(a, b, barriers(fight).to_sight)


def what_stops(fight: Fight, square: Square, *, walking: bool = False) -> str | None:
    """Return why a square is blocked, or None. A door does not block someone who is `walking`."""
    to_feet, to_sight = barriers(fight)
    if square not in (to_feet if walking else to_sight):
        return None
    portal = next((door for door in portals(fight) if square in door.squares), None)
    return f"{portal.name} at {square} is closed" if portal else f"{square} is a wall"


def open_up(fight: Fight, portal: Feature) -> None:
    fight.change(walls=fight.state.walls - portal.squares)
    fight.set_memo(portal, OPEN, True)
    fight.events.announce(DoorChanged(portal, True))


def close(fight: Fight, portal: Feature) -> None:
    fight.set_memo(portal, OPEN, False)
    fight.events.announce(DoorChanged(portal, False))


def open_doors_at(fight: Fight, square: Square) -> None:
    if square not in barriers(fight).to_sight:
        return
    for portal in portals(fight):
        is_door = fight.rules.portal_kinds[portal.kind].stops == "sight"
        if is_door and square in portal.squares and not OPEN.of(portal):
            open_up(fight, portal)
