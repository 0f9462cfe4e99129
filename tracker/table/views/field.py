"""The field as glyphs on squares, with a key to them and the rulesets' own rows."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rich.cells import chop_cells

from tracker.engine.mechanics import fog, terrain
from tracker.engine.presentation import Row
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import FOG, OPEN
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import FeatureKind
from tracker.model.state import Feature, Square

_MOST_TRIED = 20  # the most rows and columns of a room that are tried for its name


class Glyph(NamedTuple):
    text: str
    look: str  # a feature kind's look, or friend, foe or down
    id: str = ""
    name: str = ""
    meaning: str = ""  # of a feature's sign, for a key to the map


class FieldView(NamedTuple):
    walls: frozenset[Square]
    glyphs: dict[Square, Glyph]
    tokens: dict[str, str]  # by combatant id
    rows: tuple[Row, ...]
    things: tuple[Row, ...]  # each feature, and where and how it is
    hull: frozenset[Square] = frozenset()  # the walls that have space beyond them
    labels: Mapping[Square, str] = {}  # rooms' names, two cells to the square
    path: tuple[Square, ...] = ()  # the squares of a planned move
    blasts: frozenset[Square] = frozenset()  # the squares endangered by whatever is about to go off
    in_view: frozenset[Square] | None = None  # under fog, what the players see now
    explored: frozenset[Square] | None = None  # under fog, all the squares on the players' map


def token_for(name: str, taken: set[str]) -> str:
    """Return a free token of at most two cells, such as `Ka` for Kara or `P2` for Pirate 2."""
    letters = [char for char in name if char.isalnum() and ord(char) < 0x1100] or ["?"]
    first, number = letters[0].upper()[0], re.search(r"[0-9]{1,2}$", name)
    tries = []
    if number:
        tries.append(first + number[0] if len(number[0]) == 1 else number[0])
    seconds = [*letters[1:], *"123456789abcdefghijklmnopqrstuvwxyz"]
    tries += [first + second.lower()[0] for second in seconds]
    return next((token for token in tries if token not in taken), tries[0])


@lru_cache(maxsize=2)  # The names seldom change between one frame and the next.
def _tokens_for(names: tuple[str, ...]) -> list[str]:
    tokens, taken = list[str](), set[str]()
    for name in names:
        tokens.append(token_for(name, taken))
        taken.add(tokens[-1])
    return tokens


def _glyph_of(kind: FeatureKind, feature: Feature) -> Glyph:
    if kind.open_glyph and OPEN.of(feature):
        return Glyph(kind.open_glyph, "object", meaning=f"open {kind.name}")
    look = "sealed" if kind.stops == "everything" else kind.look
    return Glyph(kind.glyph, look, meaning=f"closed {kind.name}" if kind.open_glyph else kind.name)


def _labels(fight: Fight, glyphs: Mapping[Square, Glyph]) -> dict[Square, str]:
    """Return the rooms' names by square, on a wall above or below each room or on its floor."""
    rooms = terrain.rooms(fight)
    floors = {square for room in rooms for square in room.squares}
    # On a wall between two rooms, a name could be taken for either's.
    free = {
        wall
        for wall in fight.state.walls.difference(glyphs)
        if not {(wall.x, wall.y - 1), (wall.x, wall.y + 1)} <= floors
    }
    labels: dict[Square, str] = {}
    taken: set[Square] = set()  # by a name, or by the gap that keeps it from the next
    for room in rooms:
        floor = {square for square in room.squares if glyphs[square].look == "floor"}
        pieces = chop_cells(room.name, 2)
        place = _place_for_a_name(room.squares, len(pieces), (free | floor) - taken)
        labels |= dict(zip(place, pieces, strict=False))
        taken |= {Square(x + step, y) for x, y in place for step in (-1, 0, 1)}
    return labels


def _place_for_a_name(room: Collection[Square], length: int, free: set[Square]) -> list[Square]:
    """Return the first row of free squares that is long enough, or else the longest row."""
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*room, strict=True))
    longest: list[Square] = []
    for y in (ys[0] - 1, ys[-1] + 1, *ys[:_MOST_TRIED]):
        for x in (*xs[:_MOST_TRIED], *range(xs[0] - 1, xs[-1] - length, -1)):
            row = list(
                takewhile(free.__contains__, (Square(x + step, y) for step in range(length)))
            )
            if len(row) == length:
                return row
            longest = row if len(row) > len(longest) else longest
    return longest


def field_view(fight: Fight) -> FieldView:
    glyphs: dict[Square, Glyph] = {}
    things = []
    drawn = (kind for kind in fight.rules.feature_kinds.values() if kind.glyph)
    for kind in sorted(drawn, key=lambda kind: kind.layer):
        for feature in fight.features(kind):
            glyph, closed = _glyph_of(kind, feature), kind.open_glyph and not OPEN.of(feature)
            glyphs |= dict.fromkeys(feature.squares, glyph)
            where = str(min(feature.squares)) if len(feature.squares) == 1 else ""
            states = (part.feature_state(feature) for part in book_of(fight).presentations)
            details = [where, "closed" if closed else "", next(filter(None, states), "")]
            is_named_on_the_map = kind.look == "floor" and feature.squares
            if any(details) or not is_named_on_the_map:
                things.append((f"{glyph.text} {feature.name}", ", ".join(filter(None, details))))
    placed = {record.id: record.name for record in fight.state.combatants.values() if record.at}
    tokens = dict(zip(placed, _tokens_for(tuple(placed.values())), strict=True))
    for record in fight.state.combatants.values():
        if record.at:
            who, below = fight.get(record.id), glyphs.get(record.at)
            look = "friend" if record.is_ours else "foe"
            if who and who.down:
                look = "down"
            if look != "down" or not (below and below.id):
                glyphs[record.at] = Glyph(tokens[record.id], look, record.id, record.name)
    rows = tuple(row for part in book_of(fight).presentations for row in part.field_rows(fight))
    return FieldView(
        fight.state.walls,
        glyphs,
        tokens,
        rows,
        tuple(reversed(things)),
        terrain.hull(fight),
        _labels(fight, glyphs),
        blasts=frozenset(
            square
            for part in book_of(fight).presentations
            for feature in fight.features()
            for square in part.endangered(fight, feature)
        ),
        in_view=fog.in_view(fight) if fight[FOG] else None,
    )
