"""The one pure step: an encounter and a command give a result, a refusal or a question."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine.actions.action import ActionCall, ActionTaken
from tracker.engine.actions.params import Param, Position
from tracker.engine.legality import judge, judge_act
from tracker.engine.parser import missing, read, spell
from tracker.engine.rulebook import Rulebook
from tracker.engine.state.fight import Fight, StepContext
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Asking, Option, Question
from tracker.engine.syntax import word
from tracker.model.errors import Refused
from tracker.model.state import Encounter, LogLine
from tracker.model.text import listing

_OPTIONS_JUDGED = 200  # of a longer list, the rest are judged when picked


class Done(NamedTuple):
    state: Encounter
    log: tuple[LogLine, ...]
    line: str  # complete with its dice and choices
    recorded: bool = True
    chance: float | None = None


class Refusal(NamedTuple):
    reason: str


Outcome = Done | Refusal | Question


def step(
    state: Encounter,
    rules: Rulebook,
    line: str,
    answers: Mapping[str, str] | None = None,
    context: StepContext | None = None,
) -> Outcome:
    """After a question, add its answer and run the step again from the same encounter."""
    answers = answers or {}
    chosen = {key: word(text).text for key, text in answers.items() if "@" in key}
    fight = Fight(state, rules, context, chosen)
    try:
        call = perform(fight, line, answers)
        if not call.recorded:
            return Done(state, tuple(fight.log_lines), line, recorded=False, chance=call.chance)
        fight.events.end_command()
    except Refused as refusal:
        return Refusal(str(refusal))
    except Asking as asking:
        return asking.question._replace(log=tuple(fight.log_lines))
    fight.change(commands=state.commands + 1)
    recalled = " ".join(
        [call.line, *fight.answers.as_words(exact=bool(call.action.param("values")))]
    )
    return Done(fight.state, tuple(fight.log_lines), recalled)


def perform(
    fight: Fight, line: str, answers: Mapping[str, str] | None = None, *, asking: bool = True
) -> ActionCall:
    """Carries out one command within a step. One that comes from a file is not `asking`."""
    reading = read(fight, line, answers)
    call, judgement = reading.call, judge(reading)
    if judgement.reasons:
        raise Refused(*judgement.reasons)
    _ask_for_arguments(call, asking and fight.context.interactive)
    call.line = spell(call)
    cost = call.action.cost
    if cost:
        _announce(call)
    if judgement.overridden:
        fight.log("override", f"GM override: {'; '.join(judgement.overridden)}")
    if cost is None:
        call.action.resolve(call)
        fight.events.settle()
        return call
    call.freeze()
    cost.pay(call)
    for event in (ActionTaken(call.actor, call.action), *call.facts):
        fight.events.announce(event)
    call.action.resolve(call)
    cost.finish(call)
    fight.events.settle()
    return call


def _announce(call: ActionCall) -> None:
    target = call.args.get("target")
    text = f"{call.actor}: {call.action.name}" + (f" → {call.explained}" if call.explained else "")
    aimed_at = target if isinstance(target, Fighter) else None
    call.fight.log("action", text, actor=call.actor, target=aimed_at, label=call.action.name)


def _ask_for_arguments(call: ActionCall, asking: bool) -> None:
    if not asking:
        if param := missing(call):
            options = listing(param.options(call))
            wanted = f"{param.name}: {options}" if options else f"{param.name}: {call.action.usage}"
            raise Refused(f"{call.action.verb} needs its {wanted}")
        return
    for param in call.action.params:
        if param.name not in call.args and (param.required(call) or param.offered(call)):
            raise Asking(_question(call, param))


def _question(call: ActionCall, param: Param) -> Question:
    optional = not param.required(call)
    options = [
        weigh(call, param, spelt, value) if index < _OPTIONS_JUDGED else Option(spelt)
        for index, (spelt, value) in enumerate(param.options(call).items())
    ]
    if optional and param.exhaustive and param.default(call) is None:
        options.insert(0, weigh(call, param, "", None))
    return Question(
        param.name,
        f"{call.action.name}: {param.prompt}",
        tuple(sorted(options, key=lambda option: bool(option.refusal))),
        free_text=not param.exhaustive,
        optional=optional,
        squares=(lambda: param.reach(call)) if isinstance(param, Position) else None,
        origin=param.origin(call) if isinstance(param, Position) else None,
        complete=lambda typed: param.completions(call, typed),
    )


def weigh(call: ActionCall, param: Param, spelt: str, value: object) -> Option:
    """An option with its odds, or the reason it would be refused."""
    judgement = judge_act(call.given(param.name, value, spelt))
    if judgement.reasons:
        return Option(spelt, refusal="; ".join(judgement.reasons))
    return Option(spelt, str(judgement.odds() or ""))
