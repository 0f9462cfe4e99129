"""Hints for a move: the squares to attack from, and the squares open to attack."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.tactics.knowledge import Knowledge


def attacking_squares(actor: Fighter, target: Fighter, among: Iterable[Square]) -> set[Square]:
    knowledge = Knowledge(actor)
    reaches = knowledge.reaches_of(actor, target)
    if not reaches or (goal := target.at) is None:
        return set()
    hits = knowledge.threat_map.hit_from(goal, reaches[-1][1], True)
    return {square for square in among if hits[square]}


def covered_squares(actor: Fighter, among: Collection[Square]) -> set[Square]:
    """Return the squares that a known enemy could attack without moving."""
    knowledge = Knowledge(actor)
    guns = [
        (foe.at, reaches[-1][1])
        for foe in knowledge.foes
        if foe.at and (reaches := knowledge.reaches_of(foe, actor))
    ]
    return {
        square
        for square in among
        if any(knowledge.threat_map.hit_from(square, reach, True)[at] for at, reach in guns)
    }
