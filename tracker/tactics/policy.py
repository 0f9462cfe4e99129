"""Choosing the next command of a turn: what to do, and from where."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property

from tracker.engine.actions.intent import Intent
from tracker.engine.advice import MoveOption
from tracker.engine.preconditions import bind, judge
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import ACTED
from tracker.engine.state.fight import Fight
from tracker.model.speedups import LazyDict
from tracker.model.state import Square
from tracker.tactics.candidates import (
    Candidate,
    Decision,
    TurnSoFar,
    candidates,
    ideas,
    weigh_ideas,
)
from tracker.tactics.duels import MELEE, duels_for
from tracker.tactics.evaluation import LEAST_THREAT
from tracker.tactics.knowledge import Knowledge
from tracker.tactics.objectives import objective_of
from tracker.tactics.pursuit import Pursuit
from tracker.tactics.simple import simple_choice, usual_attack_on
from tracker.tactics.ways import move_command, open_ways

_CAUTION = {"cautious": 3.0}  # the weight of danger for a style, as a multiple of the usual
_USUAL_CAUTION = 0.5
_PLANS_TRIED = 4
_STEP = 0.01  # Each step costs a little, so the nearer of two equal squares is taken.


def choose_next(turn: TurnSoFar) -> Decision | None:
    """Return the next command of the turn, or None if there is nothing more to do."""
    if turn.is_over or (turn.is_spent and len(duels_for(turn.actor.fight).actions) == 1):
        return None
    actor = turn.actor
    if actor.record.is_marker or actor.record.is_ordered_to("unaware"):
        return None
    knowledge = Knowledge(actor)
    if (objective := objective_of(actor)) is None and not actor.record.orders:
        return _fight(knowledge, turn)
    pursuit = Pursuit(knowledge, turn, objective)
    if (decision := pursuit.next_step()) or not actor.record.will_fight:
        return decision
    return _fight(Knowledge(actor, pursuit.foes_to_fight()), turn, pursuit.post())


def _fight(
    knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None = None
) -> Decision | None:
    """Return the next command against the enemy. With a `post`, no move leaves those squares."""
    while decision := _choose_a_fighting_command(knowledge, turn, post):
        if post is None or not _leaves(post, knowledge.fight, decision.command):
            break
        if decision.command in turn.refused:
            return None
        turn.refused.append(decision.command)
    return decision


def _leaves(post: Collection[Square], fight: Fight, command: Command) -> bool:
    if book_of(fight).actions[command.verb].intent is not Intent.MOVE:
        return False
    return any(move.path and move.path[-1] not in post for move in bind(fight, command).movements)


def _choose_a_fighting_command(
    knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None
) -> Decision | None:
    if not knowledge.foes:
        return None
    if turn.style == "simple":
        command = simple_choice(knowledge, turn)
        return Decision(command, "the nearest enemy") if command else None
    return _Chooser(knowledge, turn, post).choose()


class _Chooser:
    def __init__(
        self, knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None
    ) -> None:
        self.knowledge, self.turn, self.actor, self.post = knowledge, turn, knowledge.actor, post
        self.advisor = knowledge.duels.advisors[0]
        self.caution = _USUAL_CAUTION * _CAUTION.get(turn.style, 1)

    def choose(self) -> Decision | None:
        if (planned := self.turn.planned) and not any(ideas(self.knowledge, self.turn)):
            return self._decision_for(planned)
        ranked = candidates(self.knowledge, self.turn)
        costless = (candidate for candidate in ranked if not candidate.price)
        if free := next(filter(self._works_from_here, costless), None):
            return self._decision_for(free)
        best = next(filter(self._works_from_here, ranked), None)
        if move := self._move_to_act(ranked, best):
            return move
        if best and (self._is_attack(best) or not self._could_close_in()):
            return self._decision_for(best)
        return self._with_nobody_in_reach(best)

    def _decision_for(self, candidate: Candidate) -> Decision:
        return Decision(candidate.command, candidate.why)

    def _is_attack(self, candidate: Candidate) -> bool:
        return candidate.option is None or candidate.option.target is not None

    def _could_close_in(self) -> bool:
        """Say whether the actor is off the map and can approach a foe.

        If so, getting ready can wait until the enemy is near.
        """
        return not self.knowledge.is_on_a_map and self._approach() is not None

    # Where to stand

    def _works_from_here(self, candidate: Candidate) -> bool:
        option, at = candidate.option, self.actor.at
        goal = option and option.target and self.knowledge.fight.state.combatants[option.target].at
        if not (option and goal and at and self.knowledge.is_on_a_map):
            return True
        squares = self._vantage if option.reach.most == math.inf else (at,)
        hits = self.knowledge.threat_map.hit_from(goal, *option.reach)
        return any(hits[square] for square in squares)

    @cached_property
    def _vantage(self) -> Collection[Square]:
        return self.advisor.vantage(self.actor)

    @cached_property
    def _ways(self) -> list[MoveOption]:
        return open_ways(self.knowledge, self.turn, self.post)

    @cached_property
    def _hazard(self) -> Callable[[Square], float]:
        return self.advisor.hazards(self.actor) or (lambda square: 0)

    @cached_property
    def _risk(self) -> Mapping[Square, float]:
        fear, danger, hazard = self._fear, self.knowledge.danger, self._hazard
        return LazyDict(lambda square: fear * danger(square) + hazard(square))

    @cached_property
    def _fear(self) -> float:
        """Return the weight of danger, which is less where cover only turns fire on a friend."""
        return self.caution / math.sqrt(1 + sum(not who.down for who in self.knowledge.friends))

    def _move_to_act(self, ranked: list[Candidate], best_here: Candidate | None) -> Decision | None:
        """Return a move after which the actor can do something better than from here."""
        aimed = [candidate for candidate in ranked if candidate.option and candidate.option.target]
        at = self.actor.at
        if not (aimed and at):
            return None
        pays = self.advisor.rewards_moving and any(way.worth for way in self._ways)
        if (best_here is aimed[0] and not pays) or not self._ways:
            return None
        # Acting from here keeps the move, so the risk of this square need not be run.
        to_beat = best_here.worth - self._least_risk if best_here else -math.inf
        if best_here is None and self.knowledge.patience and not self.turn.has_attacked:
            to_beat = -self._least_risk / max(0.1, self.knowledge.patience) ** 2
        choice, tried = None, 0
        for candidate in aimed:
            plans = list(self._plans(candidate))
            tried += bool(plans)
            for worth, way, square in plans:
                if worth > to_beat:
                    # A reward for moving may change which candidate is best.
                    then = None if way.worth else candidate
                    to_beat, choice = worth, Decision(move_command(way, square), then=then)
            if tried == _PLANS_TRIED or candidate is best_here:
                break
        return choice

    def _plans(self, candidate: Candidate) -> Iterator[tuple[float, MoveOption, Square]]:
        """Yield, for each way of moving, the best square for the candidate and its worth."""
        option = candidate.option
        assert option is not None
        if (goal := self.knowledge.fight.by_id(option.target).at) is None:
            return
        hits = self.knowledge.threat_map.hit_from(goal, *option.reach)
        for way in self._ways:
            if way.takes_action or (way.only_to_see and option.reach.most != math.inf):
                continue
            squares = [square for square in way.lengths if hits[square]]
            if squares and way.only_to_see:
                yield candidate.worth - self._least_risk - _STEP, way, squares[0]
            elif squares:
                cost, square = min(
                    (self._risk[at] * way.exposure(at) + _STEP * way.lengths[at], at)
                    for at in squares
                )
                yield candidate.worth + way.worth - cost, way, square

    @cached_property
    def _refuges(self) -> list[Square]:
        usual = next((way for way in self._ways if not (way.takes_action or way.only_to_see)), None)
        return [self.actor.at, *(usual.lengths if usual else ())] if self.actor.at else []

    @cached_property
    def _least_risk(self) -> float:
        """Return the lowest risk of any square within a move.

        Behind a wall there is usually none, and then the other squares need no weighing.
        """
        if any(self._risk[square] == 0 for square in self._refuges):
            return 0
        return min(self._risk[square] for square in self._refuges)

    # With nobody to attack

    def _approach(self) -> Command | None:
        if self.turn.style == "hold" or self.actor.record.hidden or self.post is not None:
            return None
        foes = sorted(self.knowledge.foes, key=lambda foe: -self.knowledge.weights[foe.id])
        steps = [self.advisor.approach(self.actor, foe) for foe in foes]
        if None in steps:  # Someone is within reach already.
            return None
        for step in steps:
            if (
                step
                and step not in self.turn.refused
                and not judge(self.knowledge.fight, step).reasons
            ):
                return step
        return None

    def _with_nobody_in_reach(self, for_oneself: Candidate | None) -> Decision | None:
        if step := self._approach():
            return Decision(step, "to close in")
        if for_oneself:
            return self._decision_for(for_oneself)
        ways = [] if self.actor.record.hidden else self._ways
        moves = [move for move in map(self._best_move, ways) if move]
        if free := [move for move in moves if not move.price]:
            return self._decision_for(max(free, key=lambda move: move.worth))
        advisors = () if self.actor.record.hidden else self.knowledge.duels.advisors
        spare = (idea for advisor in advisors for idea in advisor.last_ideas(self.knowledge))
        last = [*moves, *weigh_ideas(self.knowledge, self.turn, spare)]
        if last:
            best = max(last, key=lambda candidate: (candidate.price, candidate.worth))
            return Decision(
                best.command, best.why, ends_the_turn=not best.price and self.turn.has_attacked
            )
        return self._any_attack()

    def _best_move(self, way: MoveOption) -> Candidate | None:
        """Return the move that best trades danger against keeping the enemy in reach."""
        if way.only_to_see or not way.lengths or (at := self.actor.at) is None:
            return None
        cost_of = self._cost_of_standing
        cost, square = min(
            (cost_of(end, way.exposure(end)) + _STEP * length, end)
            for end, length in way.lengths.items()
        )
        if (gain := cost_of(at, 1) - cost + way.worth) <= 5 * _STEP:
            return None
        why = "" if way.worth else "to close in"
        if self._risk[square] < self._risk[at]:
            why = "to get out of danger"
        return Candidate(gain, way.takes_action, move_command(way, square), why)

    @cached_property
    def _cost_of_standing(self) -> Callable[[Square, float], float]:
        """Return a function that gives the cost of standing on a square with some exposure."""
        knowledge, at = self.knowledge, self.actor.at
        placed = [(foe, foe.at) for foe in knowledge.foes if foe.at]
        if not (placed and at):
            return lambda square, exposure: self._hazard(square)
        way_left, menaces = knowledge.threat_map.way_left, knowledge.threat_map.menaces
        foe, goal = min(placed, key=lambda pair: way_left(at, pair[1]))
        stride = max(1, knowledge.stride(self.actor))
        reaches = knowledge.reaches_of(self.actor, foe) or [(LEAST_THREAT, 1.0)]
        damage, reach = reaches[-1]
        is_best_in_melee = reach <= MELEE or (reaches[0][1] <= MELEE and reaches[0][0] > damage)
        presses_on = is_best_in_melee and not knowledge.may_wait
        patience = 1.0 if self.turn.has_attacked and not presses_on else knowledge.patience
        turn_lost = max(1, damage) * (1 - 0.8 * patience)

        danger, hazard, fear = knowledge.danger, self._hazard, patience * self._fear

        def cost(square: Square, exposure: float) -> float:
            risk = fear * exposure * danger(square) + hazard(square)
            if patience and menaces(square, stride, reach, goal):
                return risk
            return risk + turn_lost * (1 + way_left(square, goal) / stride)

        return cost

    def _any_attack(self) -> Decision | None:
        """Return the usual attack rather than stand idle, even if no damage is set to weigh it."""
        if self.actor[ACTED] or self.turn.has_attacked or self.turn.is_spent:
            return None
        attack = usual_attack_on(self.knowledge, self.knowledge.main_foe)
        is_open = (
            attack not in self.turn.refused and not judge(self.knowledge.fight, attack).reasons
        )
        return Decision(attack) if is_open else None
