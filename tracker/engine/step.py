"""The one pure step: an encounter and a command give a result, a refusal or a question."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tracker.engine.actions.action import AboutToAct, ActionTaken
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.params.values import KeyValues, OnTheField
from tracker.engine.mechanics import turns
from tracker.engine.mechanics.log import once_for_a_group
from tracker.engine.preconditions import bind, judge_call, option_for, weigh
from tracker.engine.rulebook import Rulebook
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.common import ACTED
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import NOTHING, AnswerNeeded, Question, StepContext
from tracker.model.errors import Refused
from tracker.model.state import Encounter, LogLine
from tracker.model.text import listing

_OPTIONS_JUDGED = 200  # of a longer list, the rest are judged when picked


class Done(NamedTuple):
    state: Encounter
    log: tuple[LogLine, ...]
    command: Command  # complete with its dice and choices, so it gives the same result again
    recorded: bool = True  # False for a command that only reports
    report: Mapping[str, object] = {}  # what it reports, as data
    cues: tuple[Cue, ...] = ()


class Refusal(NamedTuple):
    reason: str


StepResult = Done | Refusal | Question


def step(
    state: Encounter, rules: Rulebook, command: Command, context: StepContext | None = None
) -> StepResult:
    """After a question, add its answer to the command and run it again from the same state."""
    fight = Fight(state, rules, context)
    outcome = result_of(fight, lambda: perform(fight, command))
    if not (unused := fight.answers.unused()):
        return outcome
    # Only now is it known that `dmg@Kara=` is for no roll of hers, and so for damage she takes.
    again = Fight(state, rules, context)
    again.answers.for_takers = unused
    return result_of(again, lambda: perform(again, command))


def result_of(fight: Fight, work: Callable[[], ActionCall]) -> StepResult:
    """Does one command's work on a fresh fight, lets the rules react, and says how it went."""
    before = fight.state
    try:
        call = work()
        if not call.recorded:
            return Done(before, tuple(fight.log_lines), call.as_command(), False, call.report)
        fight.events.end_command()
        if unused := [f"{key}={text}" for key, text in fight.answers.unused().items()]:
            fight.warn(f"Nothing was rolled or chosen for {listing(unused, 'and')}")
    except Refused as refusal:
        return Refusal(str(refusal))
    except AnswerNeeded as asking:
        return asking.question._replace(log=tuple(fight.log_lines))
    fight.change(commands=before.commands + 1)
    # To `add`, a plain init= is a value and not the roll of that name.
    exact = any(isinstance(param, KeyValues) for param in call.action.params)
    command = call.as_command(fight.answers.kept(exact=exact))
    return Done(fight.state, once_for_a_group(fight), command, cues=tuple(fight.cues))


def perform(fight: Fight, command: Command, *, asking: bool = True) -> ActionCall:
    """Carries out one command within a step. One that comes from a file is not `asking`."""
    fight.answers.add(command.answers)
    call = bind(fight, command)
    if call.action.cost and call.action.cost.hands_over_turn(call):
        name = call.actor.name
        if not turns.open_turn(call.actor):
            fight.warn(f"{name}'s turn is over before they can act")
            return call
    call = admit(call, command, asking=asking)
    if cost := call.action.cost:
        if (resumed := _after_interruptions(call)) is None:
            return call
        call = resumed
        call.freeze()
        cost.pay(call)
        if call.actor == fight.active:
            call.actor[ACTED] = True
        for event in (
            ActionTaken(call.actor, call.action, call.check is not None),
            *call.announcements,
        ):
            fight.events.announce(event)
    call.action.resolve(call)
    if cost:
        cost.finish(call)
    fight.events.settle()
    return call


def _after_interruptions(call: ActionCall) -> ActionCall | None:
    """The action once others have had their chance. None if it is no longer possible."""
    fight, before = call.fight, call.fight.state
    fight.events.announce(AboutToAct(call.actor, call))
    if fight.state is before:
        return call
    try:
        resumed = bind(fight, call.as_command())
        if reasons := judge_call(resumed).reasons:
            raise Refused(*reasons)
    except Refused as refusal:
        fight.say(f"The {call.action.name} does not happen: {refusal}")
        return None
    return resumed


def admit(call: ActionCall, command: Command, *, asking: bool = True) -> ActionCall:
    """The command with all that it lacked asked for, ready to be resolved; or a refusal."""
    fight = call.fight
    attended = asking and fight.context.attended
    while True:
        judgement = judge_call(call)
        if judgement.reasons:
            raise Refused(*judgement.reasons)
        if (param := _to_ask_for(call) if attended else None) is None:
            break
        answer = fight.context.ask(_question(call, param))
        command = command.given(param.name, None if answer == NOTHING else answer)
        call = bind(fight, command)
    _insist_complete(call)
    if call.action.cost:
        _log_action(call)
    if judgement.overridden:
        fight.log("override", f"GM override: {'; '.join(judgement.overridden)}")
    return call


def _to_ask_for(call: ActionCall) -> Param[Any] | None:
    for param in call.action.params:
        if not call.answered(param):
            if param.required(call) or param.offered(call):
                return param
        elif call.stated(param) is None and param.required(call):
            return None  # it was declined, so the command cannot be completed
    return None


def _insist_complete(call: ActionCall) -> None:
    if param := call.missing:
        options = listing(option_for(param, value).label for value in param.options(call))
        raise Refused(f"{call.action.verb} needs its {param.name}: {options or call.action.usage}")


def _log_action(call: ActionCall) -> None:
    target, explained = call.stated(TARGET), call.explained
    text = f"{call.actor}: {call.action.name}" + (f" → {explained}" if explained else "")
    aimed_at = target if isinstance(target, Fighter) else None
    call.fight.log("action", text, actor=call.actor, target=aimed_at, label=call.action.name)


def _question(call: ActionCall, param: Param[Any]) -> Question:
    optional = not param.required(call)
    options = [
        weigh(call, param, value) if index < _OPTIONS_JUDGED else option_for(param, value)
        for index, value in enumerate(param.options(call))
    ]
    if optional and param.exhaustive and param.default(call) is None:
        options.insert(0, weigh(call, param, None))
    question = Question(
        param.name,
        f"{call.action.name}: {param.prompt_in(call)}",
        tuple(sorted(options, key=lambda option: bool(option.refusal))),
        who=call.maybe_actor.id if call.maybe_actor else None,
        free_text=not param.offers_all,
        optional=optional,
        wants_command=param.is_command,
    )
    if isinstance(param, OnTheField):
        return question._replace(squares=frozenset(param.reach(call)), origin=param.origin(call))
    return question
