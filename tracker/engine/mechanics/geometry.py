"""Distances, paths and lines of sight on a field of squares."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from itertools import chain, takewhile

from tracker.model.speedups import LazyDict
from tracker.model.state import Square

_STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
_DIAGONAL = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_LARGEST_SEARCHED = 40_000  # squares; on a larger map, a way is reckoned as if it had no walls
NO_WAY = 10_000  # added to the length of a way that is walled off


def steps(a: Square, b: Square, *, diagonals: bool = False) -> int:
    across, down = abs(a.x - b.x), abs(a.y - b.y)
    return max(across, down) if diagonals else across + down


def neighbours(square: Square, walls: frozenset[Square], diagonals: bool) -> Iterator[Square]:
    x, y = square
    for dx, dy in _STRAIGHT + _DIAGONAL if diagonals else _STRAIGHT:
        there = Square(x + dx, y + dy)
        if there not in walls and there.on_field and not _is_blocked_corner(square, there, walls):
            yield there


@lru_cache(maxsize=8)
def _beside(walls: frozenset[Square], diagonals: bool) -> Mapping[Square, tuple[Square, ...]]:
    return LazyDict(lambda square: tuple(neighbours(square, walls, diagonals)))


Tolls = frozenset[tuple[Square, int]]  # squares, each with the extra steps that entering it takes


@lru_cache(maxsize=512)
def reachable(
    start: Square,
    most: int,
    walls: frozenset[Square],
    diagonals: bool = False,
    taken: frozenset[Square] = frozenset(),
    tolls: Tolls = frozenset(),
) -> Mapping[Square, int]:
    """Return the length of the shortest path to each square within `most` steps.

    No path enters a `taken` square, but unlike walls, two of those leave a gap at a corner.
    """
    lengths, edge, beside = {start: 0}, [start], _beside(walls, diagonals)
    extra, entered_at = dict(tolls), dict[Square, int]()
    for distance in range(1, most + 1):
        near = dict.fromkeys(chain.from_iterable(map(beside.__getitem__, edge)))
        edge = [there for there in near if there not in lengths and there not in taken]
        if extra:
            entered_at = {at: distance + extra[at] for at in edge if at in extra} | entered_at
            edge = [there for there in edge if there not in extra]
            edge += [there for there, length in entered_at.items() if length == distance]
        lengths |= dict.fromkeys(edge, distance)
    return lengths


@lru_cache(maxsize=4096)
def shortest_path(
    start: Square,
    end: Square,
    most: int,
    walls: frozenset[Square],
    diagonals: bool,
    taken: frozenset[Square] = frozenset(),
    tolls: Tolls = frozenset(),
) -> tuple[Square, ...]:
    """Return the squares entered on the way to `end`, or none if it is over `most` steps away."""
    if end not in (lengths := reachable(start, most, walls, diagonals, taken, tolls)):
        return ()
    backwards = [end]
    while (
        end != start and (before := step_before(backwards[-1], lengths, walls, diagonals)) != start
    ):
        backwards.append(before)
    return tuple(reversed(backwards))


@lru_cache(maxsize=512)
def steps_before(
    start: Square,
    most: int,
    walls: frozenset[Square],
    diagonals: bool,
    taken: frozenset[Square],
    tolls: Tolls,
) -> Mapping[Square, Square | None]:
    lengths = reachable(start, most, walls, diagonals, taken, tolls)
    return {
        square: step_before(square, lengths, walls, diagonals) if length else None
        for square, length in lengths.items()
    }


def step_before(
    square: Square, lengths: Mapping[Square, int], walls: frozenset[Square], diagonals: bool
) -> Square:
    """Return the square before this one on a shortest path. `lengths` come from `reachable`."""
    start = next(iter(lengths))
    if square in _beside(walls, diagonals)[start]:  # A start inside a wall is nobody's neighbour.
        return start
    reached = (near for near in _beside(walls, diagonals)[square] if near in lengths)
    return min(reached, key=lengths.__getitem__)


def way_length(start: Square, goal: Square, walls: frozenset[Square], diagonals: bool) -> int:
    """Return the number of steps from one square to another, round any walls, however far."""
    straight = steps(start, goal, diagonals=diagonals)
    if in_sight(start, goal, walls) or (box := _bounding_box(walls)) is None:
        return straight
    entry, exit_ = _nearest_within(box, start), _nearest_within(box, goal)
    outside = steps(start, entry, diagonals=diagonals) + steps(exit_, goal, diagonals=diagonals)
    inside = _lengths_to(frozenset([exit_]), box, walls, diagonals).get(entry)
    return NO_WAY + straight if inside is None else inside + outside


@lru_cache(maxsize=256)
def way_lengths_to(
    goals: frozenset[Square], walls: frozenset[Square], diagonals: bool
) -> Mapping[Square, int]:
    """Return the number of steps from any square to the nearest of the goals, however far."""
    box = _bounding_box(walls | goals)

    def length_from(start: Square) -> int:
        if box is None:
            return min(steps(start, goal, diagonals=diagonals) for goal in goals)
        entry = _nearest_within(box, start)
        inside = _lengths_to(goals, box, walls, diagonals).get(entry, NO_WAY)
        return inside + steps(start, entry, diagonals=diagonals)

    return LazyDict(length_from)


Box = tuple[range, range]


@lru_cache(maxsize=16)
def _bounding_box(walls: frozenset[Square]) -> Box | None:
    """Return the walls' bounding box with a margin of 1, or None if it is too large to search."""
    across, down = (range(min(axis) - 1, max(axis) + 2) for axis in zip(*walls, strict=True))
    return (across, down) if len(across) * len(down) <= _LARGEST_SEARCHED else None


def _nearest_within(box: Box, square: Square) -> Square:
    return Square(*(min(max(at, span[0]), span[-1]) for at, span in zip(square, box, strict=True)))


@lru_cache(maxsize=256)
def _lengths_to(
    goals: frozenset[Square], box: Box, walls: frozenset[Square], diagonals: bool
) -> Mapping[Square, int]:
    lengths, waiting = dict.fromkeys(goals, 0), deque(goals)
    while waiting:
        here = waiting.popleft()
        for there in neighbours(here, walls, diagonals):
            if there not in lengths and there.x in box[0] and there.y in box[1]:
                lengths[there] = lengths[here] + 1
                waiting.append(there)
    return lengths


@lru_cache(maxsize=4)
def outside(hull: frozenset[Square]) -> Callable[[Square], bool]:
    """Return a test of whether a square is outside the hull.

    A gap of one square is no leak. If the hull encloses no room, no square is outside.
    """
    gaps = {
        Square(x + dx, y + dy)
        for x, y in hull
        for dx, dy in _STRAIGHT
        if (x + 2 * dx, y + 2 * dy) in hull
    }
    sealed = hull | gaps
    if not hull or (box := _bounding_box(hull)) is None:
        return lambda square: False
    beyond = _lengths_to(frozenset([Square(box[0][0], box[1][0])]), box, sealed, False)
    has_a_room = len(beyond) + len(sealed) < len(box[0]) * len(box[1])
    return lambda square: has_a_room and _nearest_within(box, square) in beyond


def straight_path(start: Square, end: Square) -> tuple[Square, ...]:
    """Return the squares that a straight line enters, up to and including `end`."""
    before_end = takewhile(lambda square: square != end, ray(start, end, diagonals=True))
    return (*before_end, end)


def rectangles(squares: Collection[Square]) -> Iterator[tuple[Square, Square]]:
    """Yield a few rectangles that make up these squares, each as its first and last corner."""
    left = set(squares)
    for first in sorted(squares, key=lambda square: (square.y, square.x)):
        if first not in left:
            continue
        right, bottom = first
        while Square(right + 1, first.y) in left:
            right += 1
        across = range(first.x, right + 1)
        while all(Square(x, bottom + 1) in left for x in across):
            bottom += 1
        left -= {Square(x, y) for x in across for y in range(first.y, bottom + 1)}
        yield first, Square(right, bottom)


def ray(start: Square, toward: Square, *, diagonals: bool) -> Iterator[Square]:
    """Yield the squares that a line from centre to centre enters, and go on without end.

    Where the line crosses a corner exactly, it takes one diagonal step, or two straight steps if
    `diagonals` is off.
    """
    across, down = abs(toward.x - start.x), abs(toward.y - start.y)
    dx, dy = (1 if toward.x > start.x else -1), (1 if toward.y > start.y else -1)
    went_across = went_down = 0
    while across or down:
        lean = (1 + 2 * went_across) * down - (1 + 2 * went_down) * across
        went_across += lean <= 0
        went_down += lean > 0 or (lean == 0 and diagonals)
        yield Square(start.x + dx * went_across, start.y + dy * went_down)


@lru_cache(maxsize=32_768)
def in_sight(a: Square, b: Square, walls: frozenset[Square]) -> bool:
    """Say whether no wall blocks the line between two squares.

    A line may graze one wall's corner, but not pass between two walls that touch.
    """
    here = a
    for there in ray(a, b, diagonals=True) if walls else ():
        if _is_blocked_corner(here, there, walls):
            return False
        if there == b:
            break
        if there in walls:
            return False
        here = there
    return True


def _is_blocked_corner(here: Square, there: Square, walls: frozenset[Square]) -> bool:
    diagonal = here.x != there.x and here.y != there.y
    return diagonal and (here.x, there.y) in walls and (there.x, here.y) in walls
