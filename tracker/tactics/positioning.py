"""Choosing where to stand: the square to act from, and the square to end the turn on."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from tracker.model.speedups import cached_property
from tracker.model.state import Square
from tracker.tactics.candidates import Candidate, Decision, TurnSoFar
from tracker.tactics.duel_options import MELEE
from tracker.tactics.knowledge import Knowledge
from tracker.tactics.prices import LEAST_THREAT
from tracker.tactics.threat_map import SquareMap, ThreatMap, hazards_to
from tracker.tactics.ways import Ends, Way, move_command, open_ways

_USUAL_FEAR = 0.5  # the weight of a point of danger, against a point of damage dealt
_NEARLY_AS_GOOD = 0.8  # Nobody closes in for a better attack if a longer one does this share.
_TIRED = 1.2  # the danger after a tiring move, as a multiple of the usual
_STEP = 0.01  # Each step costs a little, so the nearer of two equal squares is taken.
_LEAST_GAIN = 0.3  # A move that gains less wastes the table's time.


class MoveToAct(NamedTuple):
    worth: float  # of the move and the action together
    decision: Decision


class _Closing(NamedTuple):
    """What it costs to end a turn out of reach of the enemy whom the actor is after."""

    goal: Square
    stride: int
    reach: float
    may_hang_back: bool  # It is enough to be within a move of attacking.
    turn_lost: float


_ANYWHERE, _NO_HAZARD = SquareMap(lambda square: True), SquareMap(lambda square: 0.0)


# The same people often stand on the same squares in one fight after another, so these are cached.


@lru_cache(maxsize=2_000)
def _risks(dangers: SquareMap[float], fear: float, hazards: SquareMap[float]) -> SquareMap[float]:
    return SquareMap(lambda square: fear * dangers[square] + hazards[square])


@lru_cache(maxsize=1_000)
def _costs_of_closing(threat_map: ThreatMap, closing: _Closing) -> SquareMap[float]:
    goal, stride, reach, may_hang_back, turn_lost = closing
    in_reach = threat_map.hit_from(goal, reach, True)

    def cost(square: Square) -> float:
        if threat_map.menaces(square, stride, reach, goal) if may_hang_back else in_reach[square]:
            return 0
        return turn_lost * (1 + threat_map.way_left(square, goal) / stride)

    return SquareMap(cost)


@lru_cache(maxsize=256)
def _either(first: SquareMap[bool], second: SquareMap[bool]) -> SquareMap[bool]:
    return SquareMap(lambda square: first[square] or second[square])


@lru_cache(maxsize=10_000)
def _cheapest_end(
    ends: Ends,
    risks: SquareMap[float],
    allowed: SquareMap[bool] = _ANYWHERE,
    other_costs: SquareMap[float] = _NO_HAZARD,
) -> tuple[float, Square] | None:
    costs = (
        (risks[at] * (_TIRED if far >= ends.tiring else 1) + other_costs[at] + _STEP * far, at)
        for at, far in ends.lengths.items()
        if allowed[at]
    )
    return min(costs, default=None)


class Positioning:
    def __init__(
        self, knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None
    ) -> None:
        """With a `post`, no move leaves those squares."""
        self.knowledge, self.turn, self.actor, self.post = knowledge, turn, knowledge.actor, post

    @cached_property
    def ways(self) -> list[Way]:
        return open_ways(self.knowledge, self.turn, self.post)

    @cached_property
    def _hazards(self) -> SquareMap[float]:
        is_safe = self.actor.fight.rules.base.pending_harm(self.actor) is None
        if (crowding := self.knowledge.crowding) is None:
            return _NO_HAZARD if is_safe else SquareMap(hazards_to(self.actor))
        blasts = hazards_to(self.actor)
        return SquareMap(lambda square: blasts(square) + crowding(square))

    @cached_property
    def risk(self) -> SquareMap[float]:
        return _risks(self.knowledge.dangers, self._fear, self._hazards)

    @cached_property
    def _fear(self) -> float:
        """Return the weight of danger, which is less where cover only turns fire on a friend."""
        company = 1 + sum(not who.down for who in self.knowledge.friends)
        return _USUAL_FEAR * self.knowledge.caution / math.sqrt(company)

    @cached_property
    def least_risk(self) -> float:
        """Return the lowest risk of any square within a move."""
        here = self.risk[self.actor.at] if self.actor.at else 0
        for way in self.ways if here else ():
            if not (way.option.takes_action or way.option.only_to_attack):
                best = _cheapest_end(way.ends, self.risk)
                return min(here, best[0]) if best else here
        return here

    def _hits(self, candidate: Candidate) -> SquareMap[bool] | None:
        """Return whether the candidate works from each square, or None if any will do."""
        option, knowledge = candidate.option, self.knowledge
        if not (option and option.target and knowledge.is_on_a_map):
            return None
        target = knowledge.fight.by_id(option.target)
        if (at := target.at) is None:
            return None
        hits = knowledge.threat_map.hit_from(at, *option.reach)
        if target.record.statuses and option.reach.most == math.inf:
            for peeked in set(knowledge.fight.rules.base.eyes(target)) - {at}:
                hits = _either(hits, knowledge.threat_map.hit_from(peeked, *option.reach))
        return hits

    def works_from_here(self, candidate: Candidate) -> bool:
        hits, at = self._hits(candidate), self.actor.at
        if hits is None or candidate.option is None or at is None or hits[at]:
            return True
        is_a_shot = candidate.option.reach.most == math.inf
        return is_a_shot and any(hits[eye] for eye in self._eyes)

    @cached_property
    def _eyes(self) -> Collection[Square]:
        return self.actor.fight.rules.base.eyes(self.actor)

    def moves_to_act(self, candidate: Candidate) -> Iterator[MoveToAct]:
        """Yield, for each way of moving, the move to the best square for the candidate."""
        if (hits := self._hits(candidate)) is None or candidate.option is None:
            return
        for open_way in self.ways:
            way = open_way.option
            if way.takes_action or (way.only_to_see and candidate.option.reach.most != math.inf):
                continue
            if way.only_to_attack and self.works_from_here(candidate):
                continue
            risks = _NO_HAZARD if way.only_to_see else self.risk
            if best := _cheapest_end(open_way.ends, risks, hits):
                cost, square = best
                cost += self.least_risk if way.only_to_see else 0
                # A reward for moving may change which candidate is best.
                then = None if way.worth > 0 else candidate
                decision = Decision(move_command(way, square), then=then)
                yield MoveToAct(candidate.worth + way.worth - cost, decision)

    def best_move(self, open_way: Way) -> Candidate | None:
        """Return the move that best trades danger against keeping the enemy in reach."""
        way = open_way.option
        if way.only_to_attack or (at := self.actor.at) is None:
            return None
        risks, closing = self._costs_of_standing
        is_needed = not self.turn.has_attacked and not self.knowledge.patience
        least_gain = 5 * _STEP if is_needed else _LEAST_GAIN
        if (staying := risks[at] + closing[at] + way.worth) <= least_gain:
            return None
        if (best := _cheapest_end(open_way.ends, risks, _ANYWHERE, closing)) is None:
            return None
        cost, square = best
        if (gain := staying - cost) <= least_gain:
            return None
        why = "" if way.worth else "to close in"
        if self.risk[square] < self.risk[at]:
            why = "to get out of danger"
        return Candidate(gain, way.takes_action, move_command(way, square), why)

    def safest_move(self, open_way: Way) -> Decision | None:
        way, at = open_way.option, self.actor.at
        best = _cheapest_end(open_way.ends, self.risk)
        if way.only_to_attack or not (at and best) or self.risk[best[1]] >= self.risk[at]:
            return None
        return Decision(move_command(way, best[1]), "to get out of danger")

    @cached_property
    def _costs_of_standing(self) -> tuple[SquareMap[float], SquareMap[float]]:
        """Return the risk of ending the turn on each square, and the time that is lost there."""
        knowledge, at = self.knowledge, self.actor.at
        placed = [(foe, foe.at) for foe in knowledge.foes if foe.at]
        if not (placed and at):
            return self._hazards, _NO_HAZARD
        foe, goal = min(placed, key=lambda pair: knowledge.threat_map.way_left(at, pair[1]))
        best, *longer = knowledge.reaches_of(self.actor, foe) or [(LEAST_THREAT, 1.0)]
        damage, reach = [best, *(it for it in longer if it[0] >= _NEARLY_AS_GOOD * best[0])][-1]
        presses_on = reach <= MELEE and not knowledge.may_wait
        patience = 1.0 if self.turn.has_attacked and not presses_on else knowledge.patience
        turn_lost = max(1, damage) * (1 - 0.8 * patience)
        stride = max(1, knowledge.stride(self.actor))
        closing = _Closing(goal, stride, reach, patience > 0, turn_lost)
        risks = _risks(knowledge.dangers, patience * self._fear, self._hazards)
        return risks, _costs_of_closing(knowledge.threat_map, closing)
