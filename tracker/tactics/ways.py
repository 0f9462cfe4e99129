"""The moves that are open to someone now, and the squares that each can end on."""

from __future__ import annotations

from collections.abc import Collection, Mapping

from tracker.engine.advice import MoveOption
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command
from tracker.model.state import Square
from tracker.tactics.candidates import TurnSoFar
from tracker.tactics.knowledge import Knowledge

_MOST_REFUSALS = 3  # of one way of moving, in a turn


def move_command(way: MoveOption, square: Square) -> Command:
    return Command(way.verb, {"square": square})


def open_ways(
    knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None = None
) -> list[MoveOption]:
    """Return the ways of moving. With a `post`, each ends only on those squares."""
    if not knowledge.is_on_a_map or turn.style == "hold":
        return []
    refused = [command.verb for command in turn.refused]
    ways = []
    for way in knowledge.duels.advisor.ways(knowledge.actor):
        if refused.count(way.verb) < _MOST_REFUSALS:
            lengths = _free_squares(knowledge, way)
            if post is not None and not way.only_to_see:
                lengths = {at: far for at, far in lengths.items() if at in post}
            # After one refusal, as for someone suppressed, each square is checked by the rules.
            if way.verb in refused:
                lengths = {
                    at: far
                    for at, far in lengths.items()
                    if not judge(knowledge.fight, move_command(way, at)).reasons
                }
            ways.append(way._replace(lengths=lengths))
    return ways


def _free_squares(knowledge: Knowledge, way: MoveOption) -> Mapping[Square, float]:
    fight, lengths = knowledge.fight, dict(way.lengths)
    for person in fight.state.combatants.values():
        if person.at in lengths and (
            person.id == knowledge.actor.id or not fight.by_id(person.id).out
        ):
            del lengths[person.at]
    return lengths
