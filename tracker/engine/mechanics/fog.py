"""Fog of war: what the player characters see now, and what they remember having seen."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

from attrs import evolve

from tracker.engine.mechanics import geometry, terrain
from tracker.engine.state.common import BLINDED, FOG, KNOWN_AS, SIGHTED
from tracker.engine.state.events import CommandEnded, Moved
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.engine.state.recorder import NO_CAUSE
from tracker.model.facts import Person, Presence
from tracker.model.speedups import LazyDict
from tracker.model.state import Feature, Square

_FARTHEST_DRAWN = 30  # squares from a viewer; people are seen at any distance
_MARGIN = 2  # squares round everything on the field


def _viewpoints(fight: Fight) -> frozenset[Square]:
    viewers = (who for who in fight.everyone if who.pc and not (who.out or who.has(BLINDED)))
    return frozenset(square for who in viewers for square in fight.rules.base.eyes(who))


@lru_cache(maxsize=16)
def sight_of(eyes: frozenset[Square], opaque: frozenset[Square]) -> Mapping[Square, bool]:
    """Return whether any of the eyes sees each square. The nearest are the likeliest to."""

    def is_seen(square: Square) -> bool:
        nearest_first = sorted(eyes, key=partial(geometry.steps, square))
        return any(geometry.in_sight(eye, square, opaque) for eye in nearest_first)

    return LazyDict(is_seen)


@lru_cache(maxsize=256)
def _seen_from(
    eye: Square, opaque: frozenset[Square], across: range, down: range
) -> frozenset[Square]:
    """Return the floor squares that are in sight from `eye`, and the walls beside them."""
    seen, looked_at, edge = {eye}, {eye}, [eye]
    while edge:
        for square in set(geometry.neighbours(edge.pop(), frozenset(), True)) - looked_at:
            looked_at.add(square)
            is_near = geometry.steps(eye, square, diagonals=True) <= _FARTHEST_DRAWN
            if square in opaque:
                seen.add(square)
            elif (
                is_near
                and square.x in across
                and square.y in down
                and geometry.in_sight(eye, square, opaque)
            ):
                seen.add(square)
                edge.append(square)
    return frozenset(seen)


def _span(values: Iterable[int]) -> range:
    ordered = sorted(values)
    return range(ordered[0] - _MARGIN, ordered[-1] + _MARGIN + 1)


def in_view(fight: Fight) -> frozenset[Square]:
    """Return the squares that the conscious player characters see now."""
    state, opaque = fight.state, terrain.barriers(fight).to_sight
    if not (eyes := _viewpoints(fight)):
        return frozenset()
    areas = [feature.squares for feature in fight.features() if feature.squares]
    corners = [*map(min, areas), *map(max, areas)]
    return _in_view(eyes, opaque, state.walls, frozenset(corners))


@lru_cache(maxsize=16)
def _in_view(
    eyes: frozenset[Square],
    opaque: frozenset[Square],
    walls: frozenset[Square],
    corners: frozenset[Square],
) -> frozenset[Square]:
    # What the players cannot see must not stretch the area, or its shape would give that away.
    drawn = [*eyes, *walls, *(corner for corner in corners if sight_of(eyes, opaque)[corner])]
    across, down = map(_span, zip(*drawn, strict=True))
    return frozenset[Square]().union(*(_seen_from(eye, opaque, across, down) for eye in eyes))


def hides(fight: Fight, square: Square | None) -> bool:
    """Say whether fog keeps the players from seeing what happens on the square."""
    if square is None or not fight[FOG]:
        return False
    return not sight_of(_viewpoints(fight), terrain.barriers(fight).to_sight)[square]


def update_fog(fight: Fight) -> None:
    """Update which fighters and squares the players have seen."""
    if fight[FOG]:
        _update_sightings(fight)
        _remember_the_map(fight, in_view(fight))


def reveal(who: Fighter) -> None:
    """Bring someone out of hiding. Under fog, they must also be in sight to be seen."""
    fight, was_hidden = who.fight, who.record.hidden
    who.change(hidden=False)
    update_fog(fight)
    if was_hidden and fight.running and not fight[FOG]:
        fight.recorder.add(Presence(who.person, "revealed"), in_plain_sight=True)


def _update_sightings(fight: Fight) -> None:
    """Update which fighters the players see.

    A fighter with no square is seen only while no player character has a square either.
    """
    sight = sight_of(_viewpoints(fight), terrain.barriers(fight).to_sight)
    heroes_are_placed = any(who.pc and who.at for who in fight.everyone)
    for who in fight.everyone:
        if who.record.is_ours or (who.is_invisible_to_the_party and not who.record.hidden):
            continue
        squares = fight.rules.base.eyes(who)
        in_line = any(sight[square] for square in squares)
        is_seen = not who.record.hidden and (in_line if squares else not heroes_are_placed)
        if is_seen != (who[SIGHTED] == "now"):
            _change_sighting(who, is_seen=is_seen)


def _change_sighting(who: Fighter, *, is_seen: bool) -> None:
    """Mark a fighter as seen or lost. Record that only if they are new or have the turn."""
    fight, is_new = who.fight, who[SIGHTED] == "never"
    who[SIGHTED] = "now" if is_seen else "before"
    del who[KNOWN_AS]
    if fight.running and not who.record.hidden and (is_new or who == fight.active):
        with fight.recorder.caused_by(NO_CAUSE):
            fight.recorder.add(Presence(Person(who.id, who.name), "sighted" if is_seen else "lost"))


def _remember_the_map(fight: Fight, view: frozenset[Square]) -> None:
    state = fight.state
    seen = state.seen | view
    features = {
        key: feature
        for key, feature in state.seen_features.items()
        if view.isdisjoint(feature.squares)
    }
    for feature in fight.features():
        if not view.isdisjoint(feature.squares) and not is_with_someone_unseen(fight, feature):
            features[feature.id] = evolve(feature, squares=feature.squares & seen)
    now = {
        "seen": seen,
        "seen_walls": state.seen_walls - view | state.walls & view,
        "seen_features": features,
    }
    fight.change(**{key: value for key, value in now.items() if value != getattr(state, key)})


def is_with_someone_unseen(fight: Fight, feature: Feature) -> bool:
    """Say whether an unseen fighter carries the feature, so that showing it would give them away.

    A danger is shown all the same.
    """
    kind = fight.rules.feature_kinds.get(feature.kind)
    bearers = (
        who
        for who in fight.everyone
        if any(status.other == feature.id for status in who.record.statuses)
    )
    return not (kind and kind.look == "danger") and any(
        who.unseen or who.is_invisible_to_the_party for who in bearers
    )


@on(Moved)
def update_fog_after_a_move(fight: Fight, event: Moved) -> None:
    update_fog(fight)


@on(CommandEnded)
def update_fog_after_a_command(fight: Fight, event: CommandEnded) -> None:
    update_fog(fight)


REACTIONS = (update_fog_after_a_move, update_fog_after_a_command)
