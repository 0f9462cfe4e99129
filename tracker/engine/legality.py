"""Whether an act can be taken. The palette and the step both ask here, so they agree."""

from __future__ import annotations

from typing import NamedTuple

from tracker.engine.actions.action import NOT_TRACKED, ActionCall, NotGivenYet
from tracker.engine.actions.checks import Odds
from tracker.engine.parser import Reading, missing
from tracker.engine.rulebook import book_of


class Judgement(NamedTuple):
    reasons: tuple[str, ...] = ()  # why it is refused
    overridden: tuple[str, ...] = ()  # what `!` has set aside
    vouched: tuple[str, ...] = ()  # needs that are not tracked
    example: ActionCall | None = None  # the act, with a possible value for whatever is missing

    def odds(self) -> Odds | None:
        try:
            return self.example.check.odds() if self.example and self.example.check else None
        except NotGivenYet:
            return None


def judge(reading: Reading) -> Judgement:
    call = reading.call
    if call.action.cost:
        call.action.cost.prepare(call)
    if reading.fault:
        return Judgement((*reading.fault.reasons, *_as_it_stands(call).reasons))
    return judge_act(call)


def judge_act(call: ActionCall) -> Judgement:
    """An act with a choice still open is possible if any of the options is."""
    judgement = _as_it_stands(call)
    param = missing(call)
    if param is None or not param.exhaustive:
        return judgement
    options = param.options(call)
    if not options:
        return Judgement((*judgement.reasons, param.none_to_offer(call)))
    if judgement.reasons:
        return judgement
    first = None
    for spelt, value in options.items():
        option = call.given(param.name, value, spelt)
        if first and _fails_a_need(option):  # only the first refusal's reasons are wanted
            continue
        tried = judge_act(option)
        if not tried.reasons:
            return tried
        first = first or tried
    return first or judgement


def _fails_a_need(call: ActionCall) -> bool:
    for need in call.action.needs:
        try:
            if (need.firm or not call.forced) and isinstance(need.test(call), str):
                return True
        except NotGivenYet:
            continue
    return False


def _as_it_stands(call: ActionCall) -> Judgement:
    action = call.action
    firm: list[str] = []
    soft: list[str] = []
    vouched: list[str] = []
    for need in action.needs:
        try:
            verdict = need.test(call)
        except NotGivenYet:
            continue
        if verdict is NOT_TRACKED:
            vouched.append(need.name)
        elif verdict:
            (firm if need.firm else soft).append(verdict)
    if action.cost:
        for objections in (
            action.cost.unmet,
            *(part.objections for part in book_of(call.fight).parts),
        ):
            try:
                soft.extend(objections(call))
            except NotGivenYet:  # those found before a missing argument was needed still count
                continue
    if call.forced:
        return Judgement(tuple(firm), tuple(soft), tuple(vouched), call)
    return Judgement(tuple(dict.fromkeys(firm + soft)), (), tuple(vouched), call)
