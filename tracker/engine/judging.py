"""Whether an act can be taken. The palette and the step both ask here, so they agree."""

from __future__ import annotations

from typing import NamedTuple

from tracker.engine.action import NOT_TRACKED, Act, Unknown
from tracker.engine.checks import Odds
from tracker.engine.reading import Reading, missing


class Judgement(NamedTuple):
    reasons: tuple[str, ...] = ()  # why it is refused
    overridden: tuple[str, ...] = ()  # what `!` has set aside
    vouched: tuple[str, ...] = ()  # needs that are not tracked
    example: Act | None = None  # the act, with a possible value for whatever is missing

    def odds(self) -> Odds | None:
        try:
            return self.example.check.odds() if self.example and self.example.check else None
        except Unknown:
            return None


def judge(reading: Reading) -> Judgement:
    act = reading.act
    if act.action.cost:
        act.action.cost.prepare(act)
    if reading.fault:
        return Judgement((*reading.fault.reasons, *_as_it_stands(act).reasons))
    return judge_act(act)


def judge_act(act: Act) -> Judgement:
    """An act with a choice still open is possible if any of the options is."""
    judgement = _as_it_stands(act)
    param = missing(act)
    if param is None or not param.exhaustive:
        return judgement
    options = param.options(act)
    if not options:
        return Judgement((*judgement.reasons, param.none_to_offer(act)))
    if judgement.reasons:
        return judgement
    first = None
    for spelt, value in options.items():
        option = act.given(param.name, value, spelt)
        if first and _fails_a_need(option):  # only the first refusal's reasons are wanted
            continue
        tried = judge_act(option)
        if not tried.reasons:
            return tried
        first = first or tried
    return first or judgement


def _fails_a_need(act: Act) -> bool:
    for need in act.action.needs:
        try:
            if (need.firm or not act.forced) and isinstance(need.test(act), str):
                return True
        except Unknown:
            continue
    return False


def _as_it_stands(act: Act) -> Judgement:
    action = act.action
    firm: list[str] = []
    soft: list[str] = []
    vouched: list[str] = []
    for need in action.needs:
        try:
            verdict = need.test(act)
        except Unknown:
            continue
        if verdict is NOT_TRACKED:
            vouched.append(need.name)
        elif verdict:
            (firm if need.firm else soft).append(verdict)
    if action.cost:
        for objections in (action.cost.unmet, *act.fight.rules.objectors):
            try:
                soft.extend(objections(act))
            except Unknown:  # those found before a missing argument was needed still count
                continue
    if act.forced:
        return Judgement(tuple(firm), tuple(soft), tuple(vouched), act)
    return Judgement(tuple(dict.fromkeys(firm + soft)), (), tuple(vouched), act)
