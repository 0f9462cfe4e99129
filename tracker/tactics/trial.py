"""Trying a decision out: the rest of the turn is played on the real step, in a copy of the fight.

A few sampled dice would drown the small differences between plans. So the damage and the changes
in resources that an action declares are added up by their exact odds. Only the rest is sampled.
"""

from __future__ import annotations

from functools import lru_cache
from random import Random
from statistics import fmean
from typing import NamedTuple

from tracker import dice
from tracker.dice import Dice, Roll
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import USED_UP, Expectation, Intent
from tracker.engine.mechanics.averages import exactly, map_amounts, summed
from tracker.engine.preconditions import bind, judge_as_given
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.questions import Question, StepContext
from tracker.model.errors import Refused
from tracker.model.facts import Outcome
from tracker.model.speedups import altered
from tracker.tactics.autoplay import AutoPlayer
from tracker.tactics.candidates import Decision, TurnSoFar
from tracker.tactics.duel_options import amounts_of
from tracker.tactics.duels import duels_for
from tracker.tactics.evaluation import Averages, Evaluator
from tracker.tactics.prices import hp_of, quantity_of

SAMPLES = 6
_ROLLS_SORTED = 240
_PADDING = 100_000  # These hit points keep a sampled blow from felling anyone.


class Verdict(NamedTuple):
    value: float
    runs: int  # how often the turn was played
    moves: int  # in the first run
    has_attacked: bool


class _Run(NamedTuple):
    value: float
    moves: int
    has_attacked: bool
    is_exact: bool
    check: tuple[bool, float] | None  # whether the first sampled check passed, and its chance


def try_out(evaluator: Evaluator, turn: TurnSoFar, decision: Decision | None) -> Verdict | None:
    """Return the mean value of a turn that goes on with this decision, or None if it is refused."""
    if (first := _play(evaluator, turn, decision, 0)) is None:
        return None
    if first.is_exact:
        return Verdict(first.value, 1, first.moves, first.has_attacked)
    others = (_play(evaluator, turn, decision, sample) for sample in range(1, SAMPLES))
    runs = [first, *filter(None, others)]
    return Verdict(_mean_value(runs), SAMPLES, first.moves, first.has_attacked)


def _mean_value(runs: list[_Run]) -> float:
    """Weigh the runs that passed their first check, and those that failed, by its exact chance."""
    passed = [run.value for run in runs if run.check and run.check[0]]
    failed = [run.value for run in runs if run.check and not run.check[0]]
    if not (passed and failed and runs[0].check and all(run.check for run in runs)):
        return fmean(run.value for run in runs)
    chance = runs[0].check[1]
    return chance * fmean(passed) + (1 - chance) * fmean(failed)


def _play(
    evaluator: Evaluator, turn: TurnSoFar, decision: Decision | None, sample: int
) -> _Run | None:
    player = _TrialPlayer(turn.actor.fight, sample)
    if decision:
        turn = turn.continued_in(player.fight)
        if not player.apply(decision, turn):
            return None
        player.play_on(turn)
    value = evaluator.evaluate(player.fight, player.averages)
    actions = book_of(player.fight).actions
    moves = sum(actions[played.command.verb].intent is Intent.MOVE for played in player.played)
    return _Run(value, moves, turn.has_attacked, player.is_exact, player.first_check)


@lru_cache(maxsize=256)
def _sorted_rolls(thrown: Dice) -> list[Roll]:
    rolls = (dice.roll(thrown, str(number)) for number in range(_ROLLS_SORTED))
    return sorted(rolls, key=lambda roll: roll.total)


@lru_cache(maxsize=256)
def _order_of_luck(key: str) -> list[int]:
    """Return which sixth of the rolls each sample gets, so that together they cover them all."""
    return Random(key).sample(range(SAMPLES), SAMPLES)


class _TrialPlayer(AutoPlayer):
    def __init__(self, fight: Fight, sample: int) -> None:
        context = StepContext(unread=True, thrower=self._throw)
        super().__init__(Fight(altered(fight.state, seed=sample), fight.rules, context))
        self.averages, self.is_exact = Averages(), True
        self.first_check: tuple[bool, float] | None = None
        self._sample, self._is_all_declared = sample, False

    def _throw(self, thrown: Dice, key: str) -> Roll:
        if self._is_all_declared or not thrown.terms:
            return _sorted_rolls(thrown)[_ROLLS_SORTED // 2]
        self.is_exact = False
        luck = (_order_of_luck(key)[self._sample] + 0.5) / SAMPLES
        return _sorted_rolls(thrown)[int(luck * _ROLLS_SORTED)]

    def _advice_on(self, question: Question) -> None:
        """Nobody is counted on to save the day by a choice of their own."""

    def take(self, command: Command, why: str = "", *, is_the_gms: bool = False) -> bool:
        try:
            call = bind(self.fight, command)
            is_possible = call.missing is None and not judge_as_given(call).reasons
        except Refused:
            return False
        effects = call.expectations() if is_possible else []
        declared = [effect for effect in effects if self._can_be_averaged(effect, call)]
        uncertain = (it for it in effects if it not in declared and abs(it.amount) != 1)
        self._is_all_declared = bool(declared) and not (any(uncertain) or call.interruptions)
        chance = call.chance if is_possible and call.check and not self._is_all_declared else None
        if taken := self._take_on_average(command, declared):
            self._note_a_check(chance)
        return taken

    def _can_be_averaged(self, effect: Expectation, call: ActionCall) -> bool:
        if effect.what == DAMAGE:
            return not effect.is_delayed and effect.who.hp is not None and effect.who != call.actor
        is_a_value = not isinstance(effect.what, StatusRule)
        return effect.what == USED_UP or (
            is_a_value and effect.what in duels_for(self.fight).resources
        )

    def _take_on_average(self, command: Command, declared: list[Expectation]) -> bool:
        """Take the command, and put the declared effects' averages in place of how they fell."""
        fight, averages = self.fight, self.averages
        victims = {it.who.id: it.who.record for it in declared if it.what == DAMAGE}
        changing = {(it.who.id, it.what) for it in declared if it.what not in (DAMAGE, USED_UP)}
        before = {(key, what): quantity_of(fight.by_id(key), what) for key, what in changing}
        for record in victims.values():
            fight.put(altered(record, hp=_PADDING, max_hp=_PADDING))
        taken = super().take(command)
        for key, record in victims.items():
            fight.put(altered(fight.by_id(key).record, hp=record.hp, max_hp=record.max_hp))
        if not taken:
            return False
        for (key, what), quantity in before.items():
            averages.gains[key, what] -= quantity_of(fight.by_id(key), what) - quantity
        for effect in declared:
            if effect.what == DAMAGE:
                self._add_a_wound(effect)
            elif effect.what == USED_UP:
                averages.used_up += effect.amount
            else:
                averages.gains[effect.who.id, effect.what] += effect.amount
        return True

    def _add_a_wound(self, effect: Expectation) -> None:
        wounds, key, hp = self.averages.wounds, effect.who.id, int(hp_of(effect.who))
        both = summed(wounds.get(key, exactly(0)), amounts_of(effect))
        wounds[key] = map_amounts(both, lambda amount: min(amount, hp))

    def _note_a_check(self, chance: float | None) -> None:
        played = self.played[-1]
        outcomes = (fact for fact in played.facts if isinstance(fact, Outcome))
        own = next((it for it in outcomes if it.verb == played.command.verb), None)
        if chance is not None and own and self.first_check is None:
            self.first_check = own.result != "failure", chance
