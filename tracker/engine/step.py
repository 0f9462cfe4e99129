"""The one pure step: an encounter and a command give a result, a refusal or a question."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.actions.action import AboutToAct, ActionTaken, Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.params.values import KeyValues, OnTheField
from tracker.engine.mechanics import turns
from tracker.engine.preconditions import bind, judge_call, judged_option, option_for
from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.state.command import Command, Cue
from tracker.engine.state.common import ACTED, FOG
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import NOTHING, AnswerNeeded, Question, StepContext
from tracker.model.errors import Refused
from tracker.model.facts import Fact
from tracker.model.speedups import altered
from tracker.model.state import Encounter, Feature
from tracker.model.text import listing
from tracker.narration.audience import LogLine
from tracker.narration.gm_log import gm_log

_OPTIONS_JUDGED = 200  # of a longer list, the rest are judged when picked


class Done(NamedTuple):
    state: Encounter
    facts: tuple[Fact, ...]
    command: Command  # complete with its dice and choices, so it gives the same result again
    recorded: bool = True  # False for a command that only reports
    report: Mapping[str, object] = {}  # what it reports, as data
    cues: tuple[Cue, ...] = ()

    @property
    def log(self) -> list[LogLine]:
        return gm_log(self.facts)


class Refusal(NamedTuple):
    reason: str


StepResult = Done | Refusal | Question


def step(
    state: Encounter, rules: Rulebook, command: Command, context: StepContext | None = None
) -> StepResult:
    """Run one command, and return its result, a refusal or a question.

    After a question, add the answer to the command and run it again from the same state.
    """
    fight = Fight(state, rules, context)
    outcome = result_of(fight, lambda: perform(fight, command))
    if not (unused := fight.answers.unused()):
        return outcome
    # Only now is it known that `dmg@Kara=` is for no roll of hers, and so for damage she takes.
    again = Fight(state, rules, context)
    again.answers.for_takers = unused
    return result_of(again, lambda: perform(again, command))


def result_of(fight: Fight, work: Callable[[], ActionCall]) -> StepResult:
    """Do one command's work on a fresh fight, let the rules react, and return the result."""
    before = fight.state
    try:
        call = work()
        if not call.recorded:
            return Done(before, tuple(fight.recorder.facts), call.as_command(), False, call.report)
        fight.events.end_command()
        if unused := [f"{key}={text}" for key, text in fight.answers.unused().items()]:
            fight.warn(f"Nothing was rolled or chosen for {listing(unused, 'and')}")
    except Refused as refusal:
        return Refusal(str(refusal))
    except AnswerNeeded as asking:
        return asking.question._replace(facts=tuple(fight.recorder.facts), state=fight.state)
    return done_so_far(call, before)


def done_so_far(call: ActionCall, before: Encounter) -> Done:
    """Return the result that the command would have if it ended now."""
    fight = call.fight
    # To `add`, a plain init= is a value and not the roll of that name.
    exact = any(isinstance(param, KeyValues) for param in call.action.params)
    command = call.as_command(fight.answers.kept(exact=exact))
    if fight.context.interactive:  # The screen shows a command's line on an undo or a recall.
        secrets = [param.name for param in call.action.params if param.is_secret(call)]
        command = evolve(
            command, args={key: value for key, value in command.args.items() if key not in secrets}
        )
    state = altered(fight.state, commands=before.commands + 1)
    return Done(state, tuple(fight.recorder.facts), command, cues=tuple(fight.cues))


def perform(fight: Fight, command: Command, *, asking: bool = True) -> ActionCall:
    """Carry out one command within a step. Turn `asking` off for a command from a file."""
    fight.answers.add(command.answers)
    call = bind(fight, command)
    if call.action.cost and call.action.cost.hands_over_turn(call):
        name = call.actor.name
        if not turns.open_turn(call.actor):
            fight.warn(f"{name}'s turn is over before they can act")
            return call
    call = admit(call, command, asking=asking)
    if (cost := call.action.cost) is None:
        call.action.resolve(call)
    elif resumed := _after_interruptions(call):
        call = resumed
        _take_action(call, cost)
    fight.events.settle()
    return call


def perform_as_given(fight: Fight, command: Command) -> ActionCall:
    """Carry out a whole command. Only an argument that someone else decides is asked for."""
    fight.answers.add(command.answers)
    for param in book_of(fight).actions[command.verb].params:
        if param.is_anothers and param.name not in command.args:
            command = command.given(param.name, param.others_choice(bind(fight, command)))
    return perform(fight, command, asking=False)


def _unexplored_feature(call: ActionCall, name: str) -> Feature | None:
    """Return the argument if a foe acts on a part of the map whose name the players lack."""
    value, fight = call.args.get(name), call.fight
    if not (isinstance(value, Feature) and value.squares and fight[FOG]):
        return None
    is_known = value.id in fight.state.seen_features or call.actor.record.is_ours
    return None if is_known or call.actor.unseen else value


def _take_action(call: ActionCall, cost: Cost) -> None:
    fight, action = call.fight, call.action
    call.freeze()
    cost.pay(call)
    if call.actor == fight.active:
        call.actor[ACTED] = True
    with call.as_an_outcome():
        if fight.recorder.is_read:
            # People are kept as people, so that each audience has its own names for them.
            people = {TARGET.name} if call.targets else set()
            for key, term in call.terms(sorted(action.told.terms - people)).items():
                unexplored = _unexplored_feature(call, key)
                fight.recorder.mention(key, f"unseen {unexplored.kind}" if unexplored else term)
        elif (weapon := action.param("with")) and call.is_hostile:
            fight.recorder.mention("with", call[weapon] and weapon.in_a_sentence(call[weapon]))
        for event in (ActionTaken(call.actor, action, call.check is not None), *call.announcements):
            fight.events.announce(event)
        action.resolve(call)
        cost.finish(call)


def _after_interruptions(call: ActionCall) -> ActionCall | None:
    """Let others interrupt the action, then return its call, or None if it is now impossible."""
    fight, before = call.fight, call.fight.state
    fight.events.announce(AboutToAct(call.actor, call))
    if fight.state is before:
        return call
    try:
        resumed = bind(fight, call.as_command())
        if reasons := judge_call(resumed).reasons:
            raise Refused(*reasons)
    except Refused as refusal:
        if actor := fight.get(call.actor.id):
            fight.tell(
                "is stopped short", actor, f", so the {call.action.name} does not happen: {refusal}"
            )
        return None
    return resumed


def admit(call: ActionCall, command: Command, *, asking: bool = True) -> ActionCall:
    """Ask for any arguments that the call lacks, and return it ready to resolve, or refuse."""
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
    _require_complete(call)
    if judgement.overridden:
        fight.say(f"GM override: {'; '.join(judgement.overridden)}", "override")
    return call


def _to_ask_for(call: ActionCall) -> Param[Any] | None:
    for param in call.action.params:
        if not call.answered(param):
            if param.required(call) or param.offered(call):
                return param
        elif call.stated(param) is None and param.required(call):
            return None  # The parameter was declined, so the command cannot be completed.
    return None


def _require_complete(call: ActionCall) -> None:
    if param := call.missing:
        options = listing(option_for(param, value).label for value in param.options(call))
        raise Refused(f"{call.action.verb} needs its {param.name}: {options or call.action.usage}")


def _question(call: ActionCall, param: Param[Any]) -> Question:
    optional = not param.required(call)
    options = [
        judged_option(call, param, value) if index < _OPTIONS_JUDGED else option_for(param, value)
        for index, value in enumerate(param.options(call))
    ]
    if optional and param.exhaustive and param.default(call) is None:
        options.insert(0, judged_option(call, param, None))
    question = Question(
        param.name,
        f"{call.action.name}: {param.prompt_in(call)}",
        tuple(sorted(options, key=lambda option: bool(option.refusal))),
        who=call.maybe_actor.id if call.maybe_actor else None,
        free_text=not param.offers_all,
        optional=optional,
        is_secret=param.is_secret(call) and call.maybe_actor is not None and call.maybe_actor.pc,
        wants_command=param.is_command,
    )
    if isinstance(param, OnTheField):
        return question._replace(squares=frozenset(param.reach(call)), origin=param.origin(call))
    return question
