"""Choosing the next command of a turn: what to do, and from where."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from tracker.engine.advice import Way
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command
from tracker.engine.state.common import ACTED
from tracker.model.speedups import LazyDict
from tracker.model.state import Square
from tracker.tactics.candidates import Candidate, TurnSoFar, candidates, ideas, weighed
from tracker.tactics.duels import MELEE, duels_for
from tracker.tactics.evaluation import LEAST_THREAT
from tracker.tactics.knowledge import Knowledge
from tracker.tactics.simple import simple_choice, usual_attack_on

_CAUTION = {"cautious": 3.0}  # how much danger counts for, against the usual
_USUAL_CAUTION = 0.5
_PLANS_TRIED = 4
_STEP = 0.01  # so that of two equal squares the nearer is taken


class Decision(NamedTuple):
    command: Command
    why: str = ""
    ends_the_turn: bool = False
    then: Candidate | None = None  # what a move is made for


def choose_next(turn: TurnSoFar) -> Decision | None:
    """None when there is nothing more to do in this turn."""
    if turn.is_over or (turn.is_spent and len(duels_for(turn.actor.fight).actions) == 1):
        return None
    known = Knowledge(turn.actor)
    if not known.foes:
        return None
    if turn.style == "simple":
        command = simple_choice(known, turn)
        return Decision(command, "the nearest enemy") if command else None
    return _Chooser(known, turn).choose()


class _Chooser:
    def __init__(self, known: Knowledge, turn: TurnSoFar) -> None:
        self.known, self.turn, self.actor = known, turn, known.actor
        self.advisor = known.duels.advisors[0]
        self.caution = _USUAL_CAUTION * _CAUTION.get(turn.style, 1)

    def choose(self) -> Decision | None:
        if (planned := self.turn.planned) and not any(ideas(self.known, self.turn)):
            return self._taking(planned)
        found = candidates(self.known, self.turn)
        costless = (one for one in found if not one.price)
        if free := next(filter(self._works_from_here, costless), None):
            return self._taking(free)
        best = next(filter(self._works_from_here, found), None)
        if move := self._move_to_act(found, best):
            return move
        if best and (self._is_attack(best) or not self._could_close_in()):
            return self._taking(best)
        return self._with_nobody_in_reach(best)

    def _taking(self, candidate: Candidate) -> Decision:
        return Decision(candidate.command, candidate.why)

    def _is_attack(self, candidate: Candidate) -> bool:
        return candidate.option is None or candidate.option.target is not None

    def _could_close_in(self) -> bool:
        """Off a map. Readying oneself can wait until the enemy is near."""
        return not self.known.is_on_a_map and self._approach() is not None

    # Where to stand

    def _works_from_here(self, candidate: Candidate) -> bool:
        option, at = candidate.option, self.actor.at
        goal = option and option.target and self.known.fight.state.combatants[option.target].at
        if not (option and goal and at and self.known.is_on_a_map):
            return True
        squares = self._vantage if option.reach.most == math.inf else (at,)
        hits = self.known.threat_map.hit_from(goal, *option.reach)
        return any(hits[one] for one in squares)

    @cached_property
    def _vantage(self) -> Collection[Square]:
        return self.advisor.vantage(self.actor)

    @cached_property
    def _ways(self) -> list[Way]:
        if not self.known.is_on_a_map or self.turn.style == "hold":
            return []
        refused = [one.verb for one in self.turn.refused]
        ways = (way for way in self.advisor.ways(self.actor) if refused.count(way.verb) < 3)
        return [way._replace(lengths=self._open_squares(way)) for way in ways]

    def _open_squares(self, way: Way) -> Mapping[Square, float]:
        """Those that nobody stands on, and that no rule has refused."""
        state = self.known.fight.state
        barred = {
            one.at
            for one in state.combatants.values()
            if one.at in way.lengths
            and (one.id == self.actor.id or not self.known.fight.by_id(one.id).out)
        }
        lengths = dict(way.lengths)
        for square in filter(None, barred):
            del lengths[square]
        if any(one.verb == way.verb for one in self.turn.refused):  # as for someone suppressed
            fight = self.known.fight
            return {
                at: far for at, far in lengths.items() if not judge(fight, _going(way, at)).reasons
            }
        return lengths

    @cached_property
    def _hazard(self) -> Callable[[Square], float]:
        return self.advisor.hazards(self.actor) or (lambda square: 0)

    @cached_property
    def _risk(self) -> Mapping[Square, float]:
        fear, danger, hazard = self._fear, self.known.danger, self._hazard
        return LazyDict(lambda square: fear * danger(square) + hazard(square))

    @cached_property
    def _fear(self) -> float:
        """Taking cover is worth less where it only turns the fire on a friend."""
        return self.caution / math.sqrt(1 + sum(not who.down for who in self.known.friends))

    def _move_to_act(self, found: list[Candidate], best_here: Candidate | None) -> Decision | None:
        """A move after which something better can be done than from here."""
        aimed = [one for one in found if one.option and one.option.target]
        at = self.actor.at
        if not (aimed and at):
            return None
        pays = self.advisor.rewards_moving and any(way.worth for way in self._ways)
        if (best_here is aimed[0] and not pays) or not self._ways:
            return None
        # Acting from here keeps the move, so the risk of this square need not be run.
        to_beat = best_here.worth - self._least_risk if best_here else -math.inf
        if best_here is None and self.known.patience and not self.turn.has_attacked:
            to_beat = -self._least_risk / max(0.1, self.known.patience) ** 2
        choice, tried = None, 0
        for candidate in aimed:
            plans = list(self._plans(candidate))
            tried += bool(plans)
            for worth, way, square in plans:
                if worth > to_beat:
                    then = None if way.worth else candidate  # a reward may change what is best
                    to_beat, choice = worth, Decision(_going(way, square), then=then)
            if tried == _PLANS_TRIED or candidate is best_here:
                break
        return choice

    def _plans(self, candidate: Candidate) -> Iterator[tuple[float, Way, Square]]:
        """For each way of moving, the best square to do it from."""
        option = candidate.option
        assert option is not None
        if (goal := self.known.fight.by_id(option.target).at) is None:
            return
        hits = self.known.threat_map.hit_from(goal, *option.reach)
        for way in self._ways:
            if way.takes_action or (way.only_to_see and option.reach.most != math.inf):
                continue
            squares = [square for square in way.lengths if hits[square]]
            if squares and way.only_to_see:
                yield candidate.worth - self._least_risk - _STEP, way, squares[0]
            elif squares:
                cost, square = min(
                    (self._risk[one] * way.exposure(one) + _STEP * way.lengths[one], one)
                    for one in squares
                )
                yield candidate.worth + way.worth - cost, way, square

    @cached_property
    def _refuges(self) -> list[Square]:
        usual = next((way for way in self._ways if not (way.takes_action or way.only_to_see)), None)
        return [self.actor.at, *(usual.lengths if usual else ())] if self.actor.at else []

    @cached_property
    def _least_risk(self) -> float:
        """Behind a wall there is usually none, and then the other squares need no weighing."""
        if any(self._risk[square] == 0 for square in self._refuges):
            return 0
        return min(self._risk[square] for square in self._refuges)

    # With nobody to attack

    def _approach(self) -> Command | None:
        if self.turn.style == "hold" or self.actor.record.hidden:
            return None
        foes = sorted(self.known.foes, key=lambda foe: -self.known.weights[foe.id])
        steps = [self.advisor.approach(self.actor, foe) for foe in foes]
        if None in steps:  # someone is within reach already
            return None
        return next(
            (
                one
                for one in steps
                if one and one not in self.turn.refused and not judge(self.known.fight, one).reasons
            ),
            None,
        )

    def _with_nobody_in_reach(self, for_oneself: Candidate | None) -> Decision | None:
        if step := self._approach():
            return Decision(step, "to close in")
        if for_oneself:
            return self._taking(for_oneself)
        moves = (
            []
            if self.actor.record.hidden
            else [one for one in map(self._best_move, self._ways) if one]
        )
        if free := [one for one in moves if not one.price]:
            return self._taking(max(free, key=lambda one: one.worth))
        advisors = () if self.actor.record.hidden else self.known.duels.advisors
        spare = (idea for advisor in advisors for idea in advisor.last_ideas(self.known))
        last = [*moves, *weighed(self.known, self.turn, spare)]
        if last:
            best = max(last, key=lambda one: (one.price, one.worth))
            return Decision(
                best.command, best.why, ends_the_turn=not best.price and self.turn.has_attacked
            )
        return self._any_attack()

    def _best_move(self, way: Way) -> Candidate | None:
        """To the least danger, among the squares that keep the enemy within a turn's reach."""
        if way.only_to_see or not way.lengths or (at := self.actor.at) is None:
            return None
        cost_of = self._cost_of_standing
        cost, square = min(
            (cost_of(one, way.exposure(one)) + _STEP * length, one)
            for one, length in way.lengths.items()
        )
        if (gain := cost_of(at, 1) - cost + way.worth) <= 5 * _STEP:
            return None
        safer = self._risk[square] < self._risk[at]
        why = "to get out of danger" if safer else "" if way.worth else "to close in"
        return Candidate(gain, way.takes_action, _going(way, square), why)

    @cached_property
    def _cost_of_standing(self) -> Callable[[Square, float], float]:
        """Of a square, with some exposure."""
        known, at = self.known, self.actor.at
        placed = [(foe, foe.at) for foe in known.foes if foe.at]
        if not (placed and at):
            return lambda square, exposure: self._hazard(square)
        way_left, menaces = known.threat_map.way_left, known.threat_map.menaces
        foe, goal = min(placed, key=lambda pair: way_left(at, pair[1]))
        stride = max(1, known.stride(self.actor))
        reaches = known.reaches_of(self.actor, foe) or [(LEAST_THREAT, 1.0)]
        damage, reach = reaches[-1]
        is_best_in_melee = reach <= MELEE or (reaches[0][1] <= MELEE and reaches[0][0] > damage)
        presses_on = is_best_in_melee and not known.may_wait
        patience = 1.0 if self.turn.has_attacked and not presses_on else known.patience
        turn_lost = max(1, damage) * (1 - 0.8 * patience)

        danger, hazard, fear = known.danger, self._hazard, patience * self._fear

        def cost(square: Square, exposure: float) -> float:
            risk = fear * exposure * danger(square) + hazard(square)
            if patience and menaces(square, stride, reach, goal):
                return risk
            return risk + turn_lost * (1 + way_left(square, goal) / stride)

        return cost

    def _any_attack(self) -> Decision | None:
        """Better than standing idle, even if it cannot be weighed, as when no damage is set."""
        if self.actor[ACTED] or self.turn.has_attacked or self.turn.is_spent:
            return None
        attack = usual_attack_on(self.known, self.known.main_foe)
        is_open = attack not in self.turn.refused and not judge(self.known.fight, attack).reasons
        return Decision(attack) if is_open else None


def _going(way: Way, square: Square) -> Command:
    return Command(way.verb, {"square": square})
