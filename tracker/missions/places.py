"""The places that a goal or an order can name, and who is in one.

A place is a room, another named feature, a named place with no squares, or just some squares.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from tracker.engine.gm.field import read_area
from tracker.engine.mechanics import geometry, terrain
from tracker.engine.mechanics.roster import place_names
from tracker.engine.state.common import ITEM, PLACE
from tracker.engine.state.events import Event, FeatureRemoved
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing
from tracker.model.errors import Refused
from tracker.model.state import Feature, Square
from tracker.model.text import fold
from tracker.narration.grammar import fill

_CORNER = r"[-+]?[0-9]+,[-+]?[0-9]+"
_SQUARES = re.compile(rf"{_CORNER}(\.\.{_CORNER})?")


def modules(fight: Fight) -> list[Feature]:
    """Return the rooms, with any that have a name but no squares."""
    kinds = fight.rules.feature_kinds.values()
    return fight.features(*(kind for kind in kinds if kind.look == "floor"))


def _landmarks(fight: Fight) -> list[Feature]:
    kinds = fight.rules.feature_kinds.values()
    return fight.features(*(kind for kind in kinds if kind.drawable and kind is not ITEM))


def known_places(fight: Fight) -> list[str]:
    """Return the name of every place, with the rooms first."""
    rooms, others = ([part.name for part in parts] for parts in (modules(fight), _landmarks(fight)))
    return list(dict.fromkeys([*rooms, *place_names(fight), *others]))


def is_just_squares(place: str) -> bool:
    return _SQUARES.fullmatch(place) is not None


def exists(fight: Fight, place: str) -> bool:
    return is_just_squares(place) or existing(place, known_places(fight)) is not None


def was_removed(fight: Fight, place: str, happened: Iterable[Event]) -> bool:
    """Say whether these events took the place off the field, with no namesake in its stead."""
    removed = (event.feature.name for event in happened if isinstance(event, FeatureRemoved))
    return existing(place, removed) is not None and not exists(fight, place)


def squares_of(fight: Fight, place: str) -> frozenset[Square]:
    """Return the squares of the place. A room comes before any other feature of its name."""
    if is_just_squares(place):
        return _area(place)
    features = (*modules(fight), *_landmarks(fight))
    return next((part.squares for part in features if fold(part.name) == fold(place)), frozenset())


@lru_cache(maxsize=64)
def _area(text: str) -> frozenset[Square]:
    try:
        return read_area([text])
    except Refused:  # The save was edited by hand.
        return frozenset()


def the_place(place: str) -> str:
    """Return the place as a sentence has it, such as `the Dock`."""
    return place if is_just_squares(place) else fill("the {place}", {"place": place})


def people_in(fight: Fight, place: str) -> set[Fighter]:
    """Return everyone who is in the place.

    If it is full, as an airlock is with one person in it, those who queue beside a friend count.
    """
    squares = squares_of(fight, place)
    there = {
        who
        for who in fight.everyone
        if (who.at in squares or fold(who[PLACE] or "") == fold(place)) and not who.gone
    }
    floor = squares - terrain.barriers(fight).to_feet
    if floor and floor <= {who.at for who in there}:
        while queueing := [who for who in fight.everyone if _is_queueing(who, there)]:
            there.update(queueing)
    return there.union(*map(fight.rules.base.people_carried, there))


def _is_queueing(who: Fighter, there: Collection[Fighter]) -> bool:
    if who in there or who.gone or (at := who.at) is None:
        return False
    return any(
        geometry.steps(at, friend.at, diagonals=True) <= 1
        and terrain.in_sight(who.fight, at, friend.at)
        for friend in there
        if friend.at and not friend.is_enemy_of(who)
    )
