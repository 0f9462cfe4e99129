"""The quick policy: the next command of a turn, by the price of each single effect."""

from __future__ import annotations

import math
from collections.abc import Collection

from tracker.engine.actions.intent import Intent
from tracker.engine.advice import Occasion
from tracker.engine.preconditions import bind, judge
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import ACTED
from tracker.model.speedups import cached_property
from tracker.model.state import Square
from tracker.tactics.candidates import (
    Candidate,
    Decision,
    TurnSoFar,
    candidates,
    ideas,
    worth_the_time,
)
from tracker.tactics.duels import duels_for
from tracker.tactics.knowledge import Knowledge, steps_toward
from tracker.tactics.objectives import objective_of
from tracker.tactics.positioning import Positioning
from tracker.tactics.pursuit import Pursuit
from tracker.tactics.simple import simple_choice, usual_attack_on

_PLANS_TRIED = 4


def choose_quickly(turn: TurnSoFar) -> Decision | None:
    """Return the next command of the turn, or None if there is nothing more to do."""
    choice = next_choice(turn)
    return choice.decide() if isinstance(choice, Skirmish) else choice


def next_choice(turn: TurnSoFar) -> Decision | Skirmish | None:
    """Return what orders or a goal call for next, or else the fighting that is to be decided."""
    if turn.is_over or (turn.is_spent and len(duels_for(turn.actor.fight).actions) == 1):
        return None
    actor = turn.actor
    if actor.record.is_marker or actor.record.is_ordered_to("unaware"):
        return None
    knowledge = Knowledge(actor)
    if (objective := objective_of(actor)) is None and not actor.record.orders:
        return Skirmish(knowledge, turn) if knowledge.foes else None
    pursuit = Pursuit(knowledge, turn, objective)
    if (decision := pursuit.next_step()) or not actor.record.will_fight:
        return decision
    foes = pursuit.foes_to_fight()
    return Skirmish(Knowledge(actor, foes), turn, pursuit.post()) if foes else None


class Skirmish:
    """The choice of one command against the enemy. With a `post`, no move leaves those squares."""

    def __init__(
        self, knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None = None
    ) -> None:
        self.knowledge, self.turn, self.actor, self.post = knowledge, turn, knowledge.actor, post
        self.positioning = Positioning(knowledge, turn, post)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return candidates(self.knowledge, self.turn)

    def decide(self) -> Decision | None:
        decision = self._simple_decision() if self.turn.style == "simple" else self._best_decision()
        if decision is None or not self.leaves_the_post(decision.command):
            return decision
        if decision.command in self.turn.refused:
            return None
        self.turn.refused.append(decision.command)
        return Skirmish(self.knowledge, self.turn, self.post).decide()

    def leaves_the_post(self, command: Command) -> bool:
        fight, post = self.knowledge.fight, self.post
        if post is None or book_of(fight).actions[command.verb].intent is not Intent.MOVE:
            return False
        return any(
            move.path and move.path[-1] not in post for move in bind(fight, command).movements
        )

    def _simple_decision(self) -> Decision | None:
        command = simple_choice(self.knowledge, self.turn)
        return Decision(command, "the nearest enemy") if command else None

    def _best_decision(self) -> Decision | None:
        knowledge, turn, works_from_here = (
            self.knowledge,
            self.turn,
            self.positioning.works_from_here,
        )
        if turn.planned and not any(ideas(knowledge, turn, Occasion.TURN)):
            return turn.planned.decision
        ranked = worth_the_time(knowledge, self.candidates)
        if self.must_attack:
            if not any(it.does_damage for it in ranked) and (step := self._approach()):
                return Decision(step, "to close in")
            ranked.sort(
                key=lambda candidate: not (candidate.does_damage or candidate.decision.is_owed)
            )
        costless = (candidate for candidate in ranked if not candidate.price)
        if free := next(filter(works_from_here, costless), None):
            return free.decision
        best = next(filter(works_from_here, ranked), None)
        if move := self._move_to_act(ranked, best):
            return move
        if best and (_is_aimed_or_an_idea(best) or not self._could_close_in()):
            return best.decision
        return self._with_nobody_in_reach(best)

    @property
    def must_attack(self) -> bool:
        """Say whether damage comes before all else, so that no fight is stalled for ever."""
        return self.knowledge.is_stalling and not self.turn.has_attacked

    def _could_close_in(self) -> bool:
        """Say whether the actor is off the map and can approach a foe.

        If so, getting ready can wait until the enemy is near.
        """
        return not self.knowledge.is_on_a_map and self._approach() is not None

    def _move_to_act(self, ranked: list[Candidate], best_here: Candidate | None) -> Decision | None:
        """Return a move after which the actor can do something better than from here."""
        aimed = [candidate for candidate in ranked if candidate.option and candidate.option.target]
        positioning = self.positioning
        if not (aimed and self.knowledge.is_on_a_map):
            return None
        if best_here is aimed[0] and not self._moving_may_pay():
            return None
        if not positioning.ways:
            return None
        # Acting from here keeps the move, so the risk of this square need not be run.
        to_beat = best_here.worth - positioning.least_risk if best_here else -math.inf
        if best_here is None and self.knowledge.patience and not self.turn.has_attacked:
            to_beat = -positioning.least_risk / max(0.1, self.knowledge.patience) ** 2
        choice, tried = None, 0
        for candidate in aimed:
            moves = list(positioning.moves_to_act(candidate))
            tried += bool(moves)
            for move in moves:
                if move.worth > to_beat:
                    to_beat, choice = move
            if tried == _PLANS_TRIED or candidate is best_here:
                break
        return choice

    def _moving_may_pay(self) -> bool:
        return self.knowledge.duels.advisor.rewards_moving and any(
            way.option.worth > 0 for way in self.positioning.ways
        )

    def _approach(self) -> Command | None:
        if self.turn.style == "hold" or self.actor.record.hidden or self.post is not None:
            return None
        foes = sorted(self.knowledge.foes, key=lambda foe: -self.knowledge.weights[foe.id])
        ways = [steps_toward(self.actor, foe) for foe in foes]
        if not all(ways):  # Someone is within reach already.
            return None
        return next(filter(self._is_open, (steps[0] for steps in ways)), None)

    def _is_open(self, command: Command) -> bool:
        return command not in self.turn.refused and not judge(self.knowledge.fight, command).reasons

    def _with_nobody_in_reach(self, for_oneself: Candidate | None) -> Decision | None:
        if step := self._approach():
            return Decision(step, "to close in")
        if for_oneself:
            return for_oneself.decision
        if self.actor.record.hidden:
            return self._any_attack()
        if free := self._best_moves(takes_action=False):
            return max(free, key=lambda move: move.worth).decision
        moves = self._best_moves(takes_action=True)
        spare = list(ideas(self.knowledge, self.turn, Occasion.SPARE_TIME))
        if last := moves if moves and self.must_attack else moves + spare:
            best = max(last, key=lambda candidate: (candidate.price, candidate.worth))
            is_the_end = not best.price and self.turn.has_attacked
            return best.decision._replace(ends_the_turn=is_the_end)
        return self._any_attack()

    def _best_moves(self, *, takes_action: bool) -> list[Candidate]:
        ways = (way for way in self.positioning.ways if way.option.takes_action == takes_action)
        return list(filter(None, map(self.positioning.best_move, ways)))

    def _any_attack(self) -> Decision | None:
        """Return the usual attack rather than stand idle, even if no damage is set to weigh it."""
        if self.actor[ACTED] or self.turn.has_attacked or self.turn.is_spent:
            return None
        attack = usual_attack_on(self.knowledge, self.knowledge.main_foe)
        return Decision(attack) if self._is_open(attack) else None


def _is_aimed_or_an_idea(candidate: Candidate) -> bool:
    return candidate.option is None or candidate.option.target is not None
