"""Drawing much at once: a room with its walls, or a sketch in characters."""

from __future__ import annotations

from itertools import count

from attrs import evolve

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import Position, Words
from tracker.engine.gm.field import (
    FEATURE_NAME,
    SQUARES,
    add_walls,
    draw_feature,
    warn_of_fighters_in_walls,
)
from tracker.engine.mechanics import terrain
from tracker.engine.state.common import OPEN
from tracker.engine.state.fight import Fight
from tracker.engine.state.names import existing
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.model.text import plural

_FLOOR, _WALL = ". ·", "#█"


def marked_kinds(fight: Fight) -> dict[str, str]:
    """Return the kinds of feature that a sketch can draw, by the characters that stand for them."""
    return {mark: kind.name for kind in fight.rules.feature_kinds.values() for mark in kind.marks}


def free_name(fight: Fight, stem: str, first: int = 1) -> str:
    """Return the first numbered name that no feature has, such as `Hall 2`."""
    names = [feature.name for feature in fight.features()]
    numbered = (f"{stem} {number}" for number in count(first))
    return next(name for name in numbered if not existing(name, names))


def name_for_a_new(fight: Fight, kind: str) -> str:
    return free_name(fight, kind.removeprefix("battle").capitalize())


@action(
    "Room",
    "Draw a named room, with walls round it",
    params=(FEATURE_NAME, SQUARES),
    generation=2,
)
def room(call: ActionCall) -> None:
    fight, floor = call.fight, call[SQUARES]
    kind = next(kind for kind in fight.rules.feature_kinds.values() if kind.look == "floor")
    around = {Square(x + dx, y + dy) for x, y in floor for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    ways_in = [
        square for door in terrain.portals(fight) if OPEN.of(door) for square in door.squares
    ]
    walls = frozenset(square for square in around.difference(floor, ways_in) if square.on_field)
    for other in fight.features(kind):
        if other.squares & around and (left := other.squares - around):
            fight.put_feature(evolve(other, squares=left))
    name = call[FEATURE_NAME]
    if any(existing(name, [other.name]) and other.squares for other in fight.features(kind)):
        name = free_name(fight, name, first=2)  # Otherwise the older room would lose its floor.
    fight.change(walls=fight.state.walls - floor)
    add_walls(fight, walls)
    draw_feature(fight, kind.name, name, floor)
    fight.say(f"{name} is a room of {plural(len(floor), 'square')}")
    warn_of_fighters_in_walls(fight, walls)


CORNER = Position("corner", prompt="with its top left corner where?")
ROWS = Words("rows", prompt="the rows, with / between them")


@action(
    "Sketch",
    "Draw rows of characters, with / between: # is a wall, . floor and + a door",
    params=(CORNER, ROWS),
    generation=2,
)
def sketch(call: ActionCall) -> None:
    fight, (left, top) = call.fight, call[CORNER]
    marks = {
        Square(left + x, top + y): mark
        for y, row in enumerate(call[ROWS].split("/"))
        for x, mark in enumerate(row)
    }
    for square, mark in marks.items():
        if mark not in _FLOOR + _WALL and mark.upper() not in marked_kinds(fight):
            raise Refused(f'"{mark}" at {square} is not a mark: use # . + A S or @')
        if not square.on_field:
            raise Refused(f"The sketch runs off the field at {square}")
    walls = frozenset(square for square, mark in marks.items() if mark in _WALL)
    fight.change(walls=fight.state.walls.difference(marks))
    add_walls(fight, walls)
    for square, mark in marks.items():
        if kind := marked_kinds(fight).get(mark.upper()):
            draw_feature(fight, kind, name_for_a_new(fight, kind), frozenset([square]))
    fight.say(f"Sketched {plural(len(marks), 'square')}")
    warn_of_fighters_in_walls(fight, walls)


COMMANDS = (room, sketch)
