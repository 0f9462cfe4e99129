"""The other ways in which a turn might go on, besides the quick policy's choice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from tracker.engine.advice import Occasion
from tracker.model.state import Square
from tracker.tactics.candidates import Candidate, Decision, ideas
from tracker.tactics.policy import Skirmish

_MOST_ACTIONS, _MOST_OF_ONE_VERB, _MOST_APPROACHES = 7, 3, 2


def proposals(skirmish: Skirmish, usual: Decision | None) -> Iterator[Decision | None]:
    """Yield decisions to try, the likeliest first. None is to end the turn."""
    knowledge, turn, positioning = skirmish.knowledge, skirmish.turn, skirmish.positioning
    may_hang_back = turn.has_attacked or _may_wait(skirmish, usual)
    may_prepare = not skirmish.must_attack and not skirmish.actor.record.hidden
    ranked = _varied(skirmish.candidates)
    if may_hang_back:
        yield None
    if may_prepare:
        yield from (idea.decision for idea in ideas(knowledge, turn, Occasion.TRIAL))
    for candidate in filter(positioning.works_from_here, ranked):
        if may_prepare or candidate.does_damage:
            yield candidate.decision
    reachable = filter(None, (list(positioning.moves_to_act(candidate)) for candidate in ranked))
    for _, moves in zip(range(_MOST_APPROACHES), reachable, strict=False):
        yield from (move.decision for move in moves)
    if skirmish.actor.record.hidden:
        return
    for way in positioning.ways:
        if move := positioning.best_move(way):
            yield move.decision
        if may_hang_back and (retreat := positioning.safest_move(way)):
            yield retreat
    if may_hang_back:
        can_strike = any(it.does_damage and positioning.works_from_here(it) for it in ranked)
        spare = ideas(knowledge, turn, Occasion.SPARE_TIME)
        yield from (idea.decision for idea in spare if not can_strike)


def _may_wait(skirmish: Skirmish, usual: Decision | None) -> bool:
    """Say whether holding off is worth trying. Patience runs out, or both sides might wait."""
    knowledge, risk, at = skirmish.knowledge, skirmish.positioning.risk, skirmish.actor.at
    if not (knowledge.patience and knowledge.is_on_a_map and at and usual):
        return knowledge.patience > 0
    square = usual.command.args.get("square")
    return not isinstance(square, Square) or risk[square] > risk[at]


def _varied(ranked: list[Candidate]) -> list[Candidate]:
    """Return the best few candidates, with no command twice and no verb crowding out the rest."""
    kept: list[Candidate] = []
    verbs = Counter[str]()
    for candidate in ranked:
        is_new = all(candidate.command != other.command for other in kept)
        if is_new and verbs[candidate.command.verb] < _MOST_OF_ONE_VERB:
            kept.append(candidate)
            verbs[candidate.command.verb] += 1
    return kept[:_MOST_ACTIONS]
