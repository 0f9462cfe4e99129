"""For someone about to move: where they could attack from, and where they could be attacked."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.tactics.knowledge import Knowledge


def attacking_squares(actor: Fighter, target: Fighter, among: Iterable[Square]) -> set[Square]:
    known = Knowledge(actor)
    reaches = known.reaches_of(actor, target)
    if not reaches or (goal := target.at) is None:
        return set()
    hits = known.threat_map.hit_from(goal, reaches[-1][1], True)
    return {square for square in among if hits[square]}


def covered_squares(actor: Fighter, among: Collection[Square]) -> set[Square]:
    """By an enemy whom they know of, from where that one stands."""
    known = Knowledge(actor)
    guns = [
        (foe.at, reaches[-1][1])
        for foe in known.foes
        if foe.at and (reaches := known.reaches_of(foe, actor))
    ]
    return {
        square
        for square in among
        if any(known.threat_map.hit_from(square, reach, True)[at] for at, reach in guns)
    }
