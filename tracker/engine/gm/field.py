"""Placing people and drawing the field."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from tracker.engine.actions.action import ActionCall, action
from tracker.engine.actions.params import Choice, Position, Who, Words
from tracker.engine.mechanics.roster import place_named, place_names
from tracker.engine.state.common import ITEM
from tracker.engine.state.fight import Fight
from tracker.engine.state.names import existing, new_name, pick_option
from tracker.engine.syntax import Word, join, quote
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.model.text import listing, plural

_LIKE_A_SQUARE = re.compile(r"[-+−]?[0-9][^,]*,.*|[-+−]?[0-9.]+")


class Whereabouts(Position):
    """A square, the name of a place, or nowhere."""

    @property
    def placeholder(self) -> str:
        return "X,Y|PLACE|none"

    def read(self, call: ActionCall, word: Word) -> Any:
        if _LIKE_A_SQUARE.fullmatch(word.raw):
            return Square.read(word.text)
        return "none" if word.raw.lower() == "none" else place_named(call.fight, word.text)

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        yield self.read(call, join(list(words))), len(words)

    def options(self, call: ActionCall) -> dict[str, str]:
        return {quote(name): name for name in [*place_names(call.fight), "none"]}


class Area(Position):
    """Squares, where 0,0..4,2 is a whole rectangle."""

    @property
    def placeholder(self) -> str:
        return "X,Y…"

    def read(self, call: ActionCall, word: Word) -> frozenset[Square]:
        return read_area(re.sub(r",\s+", ",", word.text).split())

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        yield self.read(call, join(list(words))), len(words)


def read_area(pieces: Sequence[str]) -> frozenset[Square]:
    squares: set[Square] = set()
    for piece in pieces or [""]:
        first, _, last = piece.partition("..")
        a, b = Square.read(first), Square.read(last or first)
        across = range(min(a.x, b.x), max(a.x, b.x) + 1)
        down = range(min(a.y, b.y), max(a.y, b.y) + 1)
        _insist_fits(len(squares) + len(across) * len(down))
        squares.update(Square(x, y) for x in across for y in down)
    return frozenset(squares)


def _insist_fits(count: int) -> None:
    if count > limits.SQUARES:
        raise Refused(f"The walls, or a feature, cover at most {limits.SQUARES:,} squares")


class FeatureName(Words):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        count = 1
        while count < len(words) and (words[count].quoted or "," not in words[count].raw):
            count += 1
        if "," in words[0].raw and _LIKE_A_SQUARE.fullmatch(words[0].raw):
            raise Refused(f'A feature needs a name before "{words[0].raw}"')
        yield self.read(call, join(list(words[:count]))), count


@action(
    "Place",
    "Put someone on a square or in a named place, at no cost",
    params=(Who(), Whereabouts("where")),
)
def place(call: ActionCall) -> None:
    where = call["where"]
    for who in call["who"]:
        if isinstance(where, Square):
            who.move_to(where)
        elif where == "none":
            who.relocate(None, None)
        else:
            who.move_into(where)
    outcome = "no position" if where == "none" else f"at {where}"
    call.fight.say(f"{listing(map(str, call['who']), 'and')}: {outcome}")


def add_walls(fight: Fight, squares: frozenset[Square]) -> None:
    _insist_fits(len(fight.state.walls | squares))
    fight.change(walls=fight.state.walls | squares)


@action("Wall", "Draw walls; 0,0..5,0 is a run of them", params=(Area("squares"),))
def wall(call: ActionCall) -> None:
    add_walls(call.fight, call["squares"])
    call.fight.say(f"Wall on {plural(len(call['squares']), 'square')}")
    if walled_in := [who.name for who in call.fight.everyone if who.at in call["squares"]]:
        call.fight.log("override", f"Now inside a wall: {listing(walled_in, 'and')}")


def drawable_kinds(fight: Fight) -> list[str]:
    return [kind.name for kind in fight.rules.feature_kinds.values() if kind.drawable]


def draw_feature(fight: Fight, kind_name: str, name: str, squares: frozenset[Square]) -> None:
    """Each item is one thing on one square; anything else of the same name is redrawn."""
    kind = fight.rules.feature_kinds[
        pick_option(kind_name, drawable_kinds(fight), "kind of feature")
    ]
    name = new_name(name)
    if kind is ITEM:
        for where in [[square] for square in sorted(squares)] or [[]]:
            fight.add_feature(kind, name, where)
    elif same := [one for one in fight.features(kind) if existing(name, [one.name])]:
        fight.put_feature(evolve(same[0], squares=squares))
    else:
        fight.add_feature(kind, name, squares)


@action(
    "Feature",
    "Put an item, airlock, battlestation, module or heavy weapon on the field",
    params=(
        Choice("kind", lambda call: drawable_kinds(call.fight)),
        FeatureName("name"),
        Area("squares", optional=True, offered=lambda call: bool(call.fight.rules.base.field_unit)),
    ),
)
def feature(call: ActionCall) -> None:
    draw_feature(call.fight, call["kind"], call["name"], call["squares"] or frozenset())
    call.fight.say(f"{call['kind'].capitalize()} {call['name']} is on the field")


@action("Erase", "Remove walls and features from squares", params=(Area("squares"),))
def erase(call: ActionCall) -> None:
    fight, squares = call.fight, call["squares"]
    features = [one for one in fight.features() if one.squares & squares]
    if not features and not fight.state.walls & squares:
        raise Refused(f"There is nothing to erase at {call.spelt['squares']}")
    fight.change(walls=fight.state.walls - squares)
    for one in features:
        if one.squares <= squares:
            fight.remove_feature(one)
        else:
            fight.put_feature(evolve(one, squares=one.squares - squares))
    fight.say(f"Erased {plural(len(squares), 'square')}")


COMMANDS = (place, wall, feature, erase)
