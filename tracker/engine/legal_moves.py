"""What a program needs in order to play: the commands that are open."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.preconditions import judge_as_given, prepare_call
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model import limits, progress

NEXT = Command("next")


def legal_commands(
    fight: Fight, actor: Fighter | None = None, actions: Iterable[Action] | None = None
) -> list[Command]:
    """Return every complete command that the actor, or whoever has the turn, could give now.

    Each command would be accepted if sent next, unless a choice arises after its roll. If `actions`
    is given, only those are tried. Otherwise the list ends with passing the turn.
    """
    fight = Fight(fight.state, fight.rules)  # This copy has no selection, and nobody to ask.
    named = fight.get(actor.id) if actor else None
    if not fight.running or (named or fight.active) is None:
        return []
    commands = [
        call.as_command()
        for action in (book_of(fight).rule_actions if actions is None else actions)
        for call in islice(ways_to_take(ActionCall(fight, action, named)), limits.LEGAL_COMMANDS)
    ]
    may_pass = named in (None, fight.active) and any(not who.out for who in fight.everyone)
    return [*commands, NEXT] if actions is None and may_pass else commands


def ways_to_take(call: ActionCall) -> Iterator[ActionCall]:
    """Yield the call completed with each legal choice of its undecided parameters."""
    call = prepare_call(call)
    undecided = [param for param in call.action.params if not call.answered(param)]
    if not judge_as_given(call.leaving_open(undecided)).reasons:
        yield from _completed(call, undecided)


def _completed(call: ActionCall, params: Sequence[Param[Any]]) -> Iterator[ActionCall]:
    """Yield the legal completions, deciding one parameter at a time and pruning failed needs."""
    if not params:
        yield call
        return
    param, later = params[0], params[1:]
    values = list(param.candidates(call))
    if not param.required(call):
        default = param.default(call)
        values = [None, *(value for value in values if value != default)]
    worth_judging = len(values) > 1 or not later
    for value in values:
        progress.stop_if_asked()
        decided = call if value is None else call.given(param, value)
        if not (worth_judging and judge_as_given(decided.leaving_open(later)).reasons):
            yield from _completed(decided, later)
