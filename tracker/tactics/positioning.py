"""Choosing where to stand: the square to act from, and the square to end the turn on."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from tracker.engine.advice import MoveOption
from tracker.model.speedups import LazyDict
from tracker.model.state import Square
from tracker.tactics.candidates import Candidate, Decision, TurnSoFar
from tracker.tactics.duels import MELEE
from tracker.tactics.knowledge import Knowledge
from tracker.tactics.prices import LEAST_THREAT
from tracker.tactics.threat_map import hazards_to
from tracker.tactics.ways import move_command, open_ways

_USUAL_FEAR = 0.5  # the weight of a point of danger, against a point of damage dealt
_STEP = 0.01  # Each step costs a little, so the nearer of two equal squares is taken.
_LEAST_GAIN = 0.3  # A move that gains less wastes the table's time.


class MoveToAct(NamedTuple):
    worth: float  # of the move and the action together
    decision: Decision


class Positioning:
    def __init__(
        self, knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None
    ) -> None:
        """With a `post`, no move leaves those squares."""
        self.knowledge, self.turn, self.actor, self.post = knowledge, turn, knowledge.actor, post

    @cached_property
    def ways(self) -> list[MoveOption]:
        return open_ways(self.knowledge, self.turn, self.post)

    @cached_property
    def hazard(self) -> Callable[[Square], float]:
        return hazards_to(self.actor)

    @cached_property
    def risk(self) -> Mapping[Square, float]:
        fear, danger, hazard = self._fear, self.knowledge.danger, self.hazard
        return LazyDict(lambda square: fear * danger(square) + hazard(square))

    @cached_property
    def _fear(self) -> float:
        """Return the weight of danger, which is less where cover only turns fire on a friend."""
        company = 1 + sum(not who.down for who in self.knowledge.friends)
        return _USUAL_FEAR * self.knowledge.caution / math.sqrt(company)

    @cached_property
    def least_risk(self) -> float:
        """Return the lowest risk of any square within a move.

        Behind a wall there is usually none, and then the other squares need no weighing.
        """
        usual = next(
            (way for way in self.ways if not (way.takes_action or way.only_to_attack)), None
        )
        refuges = [self.actor.at, *(usual.lengths if usual else ())] if self.actor.at else []
        if any(self.risk[square] == 0 for square in refuges):
            return 0
        return min(self.risk[square] for square in refuges)

    def _hits(self, candidate: Candidate) -> Callable[[Square], bool] | None:
        """Return a test of whether the candidate works from a square, or None if any will do."""
        option, knowledge = candidate.option, self.knowledge
        if not (option and option.target and knowledge.is_on_a_map):
            return None
        target = knowledge.fight.by_id(option.target)
        if target.at is None:
            return None
        hits = knowledge.threat_map.hit_from(target.at, *option.reach)
        *_, peeked = knowledge.fight.rules.base.eyes(target)
        if peeked == target.at or option.reach.most != math.inf:
            return hits.__getitem__
        also = knowledge.threat_map.hit_from(peeked, *option.reach)
        return lambda square: hits[square] or also[square]

    def works_from_here(self, candidate: Candidate) -> bool:
        if not ((hits := self._hits(candidate)) and candidate.option and self.actor.at):
            return True
        is_a_shot = candidate.option.reach.most == math.inf
        return any(
            map(
                hits, self.actor.fight.rules.base.eyes(self.actor) if is_a_shot else [self.actor.at]
            )
        )

    def moves_to_act(self, candidate: Candidate) -> Iterator[MoveToAct]:
        """Yield, for each way of moving, the move to the best square for the candidate."""
        if not ((hits := self._hits(candidate)) and candidate.option):
            return
        for way in self.ways:
            if way.takes_action or (way.only_to_see and candidate.option.reach.most != math.inf):
                continue
            if not (squares := list(filter(hits, way.lengths))):
                continue
            if way.only_to_see:
                cost, square = self.least_risk + _STEP, squares[0]
            else:
                cost, square = min(
                    (self.risk[at] * way.exposure(at) + _STEP * way.lengths[at], at)
                    for at in squares
                )
            # A reward for moving may change which candidate is best.
            then = None if way.worth > 0 else candidate
            decision = Decision(move_command(way, square), then=then)
            yield MoveToAct(candidate.worth + way.worth - cost, decision)

    def best_move(self, way: MoveOption) -> Candidate | None:
        """Return the move that best trades danger against keeping the enemy in reach."""
        if way.only_to_attack or not way.lengths or (at := self.actor.at) is None:
            return None
        cost_of = self._cost_of_standing
        if (to_beat := cost_of(at, 1) + way.worth) <= _LEAST_GAIN:
            return None
        cost, square = min(
            (cost_of(end, way.exposure(end)) + _STEP * length, end)
            for end, length in way.lengths.items()
        )
        is_needed = not self.turn.has_attacked and self.knowledge.is_stalling
        if (gain := to_beat - cost) <= (5 * _STEP if is_needed else _LEAST_GAIN):
            return None
        why = "" if way.worth else "to close in"
        if self.risk[square] < self.risk[at]:
            why = "to get out of danger"
        return Candidate(gain, way.takes_action, move_command(way, square), why)

    def safest_move(self, way: MoveOption) -> Decision | None:
        if way.only_to_attack or not way.lengths or (at := self.actor.at) is None:
            return None
        risk, _, square = min((self.risk[end], far, end) for end, far in way.lengths.items())
        move = Decision(move_command(way, square), "to get out of danger")
        return move if risk < self.risk[at] else None

    @cached_property
    def _cost_of_standing(self) -> Callable[[Square, float], float]:
        """Return a function that gives the cost of standing on a square with some exposure."""
        knowledge, at = self.knowledge, self.actor.at
        placed = [(foe, foe.at) for foe in knowledge.foes if foe.at]
        if not (placed and at):
            return lambda square, exposure: self.hazard(square)
        way_left, menaces = knowledge.threat_map.way_left, knowledge.threat_map.menaces
        foe, goal = min(placed, key=lambda pair: way_left(at, pair[1]))
        stride = max(1, knowledge.stride(self.actor))
        reaches = knowledge.reaches_of(self.actor, foe) or [(LEAST_THREAT, 1.0)]
        damage, reach = reaches[-1]
        is_best_in_melee = reach <= MELEE or (reaches[0][1] <= MELEE and reaches[0][0] > damage)
        presses_on = is_best_in_melee and not knowledge.may_wait
        patience = 1.0 if self.turn.has_attacked and not presses_on else knowledge.patience
        turn_lost = max(1, damage) * (1 - 0.8 * patience)

        danger, hazard, fear = knowledge.danger, self.hazard, patience * self._fear

        in_reach = knowledge.threat_map.hit_from(
            goal, reaches[0][1] if is_best_in_melee else reach, True
        )

        def cost(square: Square, exposure: float) -> float:
            risk = fear * exposure * danger(square) + hazard(square)
            if menaces(square, stride, reach, goal) if patience else in_reach[square]:
                return risk
            return risk + turn_lost * (1 + way_left(square, goal) / stride)

        return cost
