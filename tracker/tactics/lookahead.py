"""Choosing with care: each proposal is tried out, on what the actor knows, before one is taken."""

from __future__ import annotations

from functools import lru_cache

from tracker.engine.state.fight import Fight
from tracker.model.speedups import altered
from tracker.tactics.candidates import Decision, TurnSoFar
from tracker.tactics.evaluation import Evaluator
from tracker.tactics.known_fight import known_fight
from tracker.tactics.policy import Skirmish, next_choice
from tracker.tactics.proposals import proposals
from tracker.tactics.searching import search
from tracker.tactics.trial import Verdict, try_out

# The budget is a count and never a time, so that one fight always gives one plan.
_MOST_RUNS = 48  # turns played out, for one command
_RUNS_TIMES_PEOPLE = 300  # A run takes longer in a crowd, so there are fewer.
_FEWEST_RUNS = 4
# These are shares of the actor's usual blow.
_CLEAR_GAIN = 0.03  # what a proposal must gain on the quick policy's choice
_DOUBT = 0.12  # and this much more, if some of its dice were sampled
_TEDIUM = 0.06  # what it costs the table to watch a move


def choose_carefully(turn: TurnSoFar) -> Decision | None:
    """Return the next command of the turn, or None if there is nothing more to do."""
    choice = next_choice(as_known := turn.continued_in(known_fight(turn.actor)))
    if not isinstance(choice, Skirmish):
        return choice or search(as_known)
    usual, budget = choice.decide(), _budget(turn.actor.fight)
    if (
        turn.style == "simple"
        or (usual and (usual.is_owed or usual.pays_later))
        or budget < _FEWEST_RUNS
    ):
        return usual
    return _remembered(_Moment(choice, usual, budget))


class _Moment:
    """A choice to be made. It equals any other in which the actor knows just the same."""

    def __init__(self, skirmish: Skirmish, usual: Decision | None, budget: int) -> None:
        self.skirmish, self.usual, self.budget = skirmish, usual, budget
        fight, turn = skirmish.knowledge.fight, skirmish.turn
        state = altered(fight.state, walls=None, seen=None, seen_walls=None, seen_features=None)
        so_far = turn.taken, turn.refused, turn.has_attacked, usual and usual.command
        self._key = fight.rules, fight.state.walls, repr((state, so_far))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Moment) and other._key == self._key


@lru_cache(maxsize=256)
def _remembered(moment: _Moment) -> Decision | None:
    """A command is run again from its start after each answer, and must not think again."""
    return _best_in_trial(moment.skirmish, moment.usual, moment.budget)


def _budget(fight: Fight) -> int:
    return min(
        _MOST_RUNS, _RUNS_TIMES_PEOPLE // max(1, sum(not who.down for who in fight.everyone))
    )


def _best_in_trial(skirmish: Skirmish, usual: Decision | None, budget: int) -> Decision | None:
    others = _distinct_proposals(skirmish, usual)
    if not others:
        return usual
    evaluator, turn = Evaluator(skirmish.knowledge), skirmish.turn
    if (standard := try_out(evaluator, turn, usual)) is None:
        return usual
    best, to_beat = usual, _score(evaluator, standard) + _CLEAR_GAIN * evaluator.blow
    budget -= standard.runs
    for proposal in others:
        if budget <= 0:
            break
        verdict = try_out(evaluator, turn, proposal)
        budget -= verdict.runs if verdict else 1
        if verdict:
            doubt = _DOUBT * evaluator.blow if max(verdict.runs, standard.runs) > 1 else 0
            if (score := _score(evaluator, verdict) - doubt) > to_beat:
                best, to_beat = proposal, score
    return best


def _distinct_proposals(skirmish: Skirmish, usual: Decision | None) -> list[Decision | None]:
    seen, kept = [usual and usual.command], []
    for proposal in proposals(skirmish, usual):
        command = proposal and proposal.command
        if command not in seen and not (command and skirmish.leaves_the_post(command)):
            seen.append(command)
            kept.append(proposal)
    return kept


def _score(evaluator: Evaluator, verdict: Verdict) -> float:
    """Return the verdict's value, less a little for each move in a turn that has its attack."""
    moves = verdict.moves if verdict.has_attacked else 0
    return verdict.value - _TEDIUM * evaluator.blow * moves
