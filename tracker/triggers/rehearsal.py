"""Checking a trigger's command when it is set, by rehearsing it on a copy of the fight."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import group_meant
from tracker.engine.actions.params.values import KeyValues
from tracker.engine.gm.people import NEWCOMER, Newcomer
from tracker.engine.preconditions import judge_as_given
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.step import perform
from tracker.language.parser import read, read_head
from tracker.language.spelling import spell
from tracker.language.syntax import LONGEST_NAME
from tracker.language.words import join, quote, split
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Combatant
from tracker.triggers.lines import WHO, as_stored, stand_in
from tracker.triggers.moments import Moment
from tracker.triggers.subjects import empty_groups, members

DO = "do"  # the parameter of `when` that holds a Plan
LibraryEntry = Mapping[str, Any]


class Plan(NamedTuple):
    line: str  # with ids in braces
    doubts: tuple[str, ...] = ()  # warnings for the GM about a command that is accepted
    adds: str = ""  # the name of anyone whom it adds
    creature: LibraryEntry = {}  # the library's entry of that name, which the table looks up


def filled_in(command: Command, find: Callable[[str], LibraryEntry | None]) -> Command:
    """Return the command with the library's entry for anyone whom it adds, now or later."""
    match command.args.get(NEWCOMER.name) or command.args.get(DO):
        case Newcomer() as newcomer if entry := find(newcomer.name):
            return command.given(NEWCOMER.name, newcomer._replace(kept=entry))
        case Plan() as later if later.adds and (entry := find(later.adds)):
            return command.given(DO, later._replace(creature=entry))
    return command


class _Stage(Fight):
    """A running copy of the fight, for rehearsing a command.

    A stand-in plays each side or pattern that the line names, since its members are settled only
    when the trigger fires.
    """

    def __init__(self, fight: Fight) -> None:
        state = fight.state
        begun = state if state.round else evolve(state, round=1, phase=1, passes=1)
        super().__init__(evolve(begun, ended=False), fight.rules)
        self.depth: int = fight.depth + 1 if isinstance(fight, _Stage) else 1
        self.groups: dict[str, str] = {}  # by the stand-in's id

    def fork(self, answers: Mapping[str, str] | None = None) -> Fight:
        """Return a copy that is still a stage, so that nested triggers are still counted.

        A table's own action may set a trigger that takes that same action.
        """
        twin = _Stage(super().fork())
        twin.depth = self.depth
        twin.answers.add(answers or {})
        return twin

    def cast(self, identifier: str, name: str, like: Fighter | None) -> None:
        self.put(
            evolve(like.record, id=identifier, name=name) if like else Combatant(identifier, name)
        )


def plan(fight: Fight, line: str, moment: Moment, about: tuple[str, ...]) -> Plan:
    stage = _set_stage(fight, line, moment, about)
    action = book_of(stage).action(read_head(stage, line).verb)
    if action.at_table:
        raise Refused(
            f"A trigger cannot touch files or history, list or play turns, so not {action.verb}"
        )
    if WHO in line and stage.get("who") is None and DO not in action.by_name:
        raise Refused(f'{WHO} is whoever sets a trigger off, and nobody sets off "{moment.name}"')
    reading = read(stage, line)
    if reading.fault:
        raise reading.fault
    call = reading.call
    _refuse_the_impossible(call, stage, moment)
    command = call.as_command(reading.answers)
    doubts = _rehearse(stage, command)
    if action.cost and not (moment.is_their_turn or call.forced or action.cost.any_time):
        doubts.append(f"Out of their turn it will be refused; {action.verb}! overrides that")
    spelt = _spelt_with_ids(stage, command)
    doubts += empty_groups(
        fight, (group for group in stage.groups.values() if quote(group) in spelt)
    )
    newcomer, later = command.args.get(NEWCOMER.name), command.args.get(DO)
    adds = ""
    if isinstance(newcomer, Newcomer):
        adds = newcomer.name
    elif isinstance(later, Plan):
        adds = later.adds
    return Plan(spelt, tuple(doubts), adds)


def _set_stage(fight: Fight, line: str, moment: Moment, about: tuple[str, ...]) -> _Stage:
    stage = _Stage(fight)
    if stage.depth > limits.NESTED_WHENS:
        raise Refused(f"At most {limits.NESTED_WHENS} triggers can be nested in one line")
    for number, group in enumerate(dict.fromkeys(_groups_in(fight, line))):
        identifier = f"g{stage.depth}n{number}"
        stage.groups[identifier] = group
        stage.cast(identifier, group, next(iter(members(fight, group)), None))
    concerned = (who for subject in about for who in members(fight, subject))
    causer = next(concerned, None) if moment.has_causer else None
    if WHO in line and moment.has_causer and stage.get("who") is None:
        stage.cast("who", WHO, causer)
    actor = causer if moment.is_their_turn and causer else fight.active
    stage.change(active=actor.id if actor else next(iter(stage.state.combatants), None))
    return stage


def _groups_in(fight: Fight, line: str) -> Iterator[str]:
    words = split(line)
    for end, word in enumerate(words, 1):
        for part in word.parts:
            yield from filter(None, [group_meant(fight, part)])
        if "*" in word.text:  # The word may end a pattern of several words.
            longer = (
                join(words[start:end]).text for start in range(max(1, end - LONGEST_NAME), end - 1)
            )
            yield from (pattern for pattern in longer if members(fight, pattern))


def _refuse_the_impossible(call: ActionCall, stage: _Stage, moment: Moment) -> None:
    """Refuse a command that could never work, however the fight goes."""
    action = call.action
    if param := call.missing:
        raise Refused(f"{action.verb} needs its {param.name}: {action.usage}")
    if action.cost and call.named_actor is None and not moment.is_their_turn:
        raise Refused(f"Say who is to {action.verb}, as in do NAME: {action.usage}")
    for value in (call.named_actor, *call.args.values()):
        if isinstance(value, Fighter) and value.id in stage.groups:
            raise Refused(f"{action.verb} takes one person, not {value}")
    if not action.cost and (reasons := judge_as_given(call.overriding()).reasons):
        raise Refused(*reasons)


def _rehearse(stage: _Stage, command: Command) -> list[str]:
    """Try the command on a copy of the stage, and return any warnings.

    A refusal is only a warning, as things may change. A command that takes keys and values is
    refused outright, since a bad key or value stays bad.
    """
    trial = stage.fork()
    try:
        recorded = perform(trial, command, asking=False).recorded
    except Refused as refusal:
        if any(
            isinstance(param, KeyValues) for param in book_of(stage).actions[command.verb].params
        ):
            raise
        return [f"As things stand, it would be refused: {'; '.join(refusal.reasons)}"]
    if not recorded:
        raise Refused(f"A trigger must do something, and this {command.verb} only reports")
    return trial.warnings


def _spelt_with_ids(stage: _Stage, command: Command) -> str:
    # Each person gets a side of their own, so that a list of people is not shortened to a side.
    renamed = {
        key: evolve(person, name=stage.groups.get(key) or stand_in(key), side=stand_in(key))
        for key, person in stage.state.combatants.items()
    }
    goals = {key: evolve(goal, name=stand_in(key)) for key, goal in stage.state.goals.items()}
    with_ids = Fight(evolve(stage.state, combatants=renamed, goals=goals), stage.rules)
    return as_stored(spell(with_ids, command))
