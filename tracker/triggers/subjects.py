"""What a trigger's moment can be about, such as a round, some people, a place or a goal."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import WHO as PEOPLE
from tracker.engine.actions.params.people import belongs_to, group_meant
from tracker.engine.mechanics import terrain
from tracker.engine.mechanics.morale import side_names
from tracker.engine.mechanics.roster import place_names
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import Number
from tracker.engine.state.names import existing, near_miss, new_name, pick
from tracker.language.words import split
from tracker.missions.params import goal_named
from tracker.missions.titles import reference_to, title_of
from tracker.model.errors import Refused
from tracker.model.state import PARTY
from tracker.triggers.lines import as_typed, ids_in, is_token, token


class Subject:
    """The word that follows a moment, as 3 does in `when round 3`."""

    def __init__(self, prompt: str) -> None:
        self.prompt = prompt

    def read(self, fight: Fight, text: str) -> str:
        """Return what the trigger stores for the text, or refuse it."""
        raise NotImplementedError

    def options(self, call: ActionCall) -> Iterable[str]:
        raise NotImplementedError

    def doubts(self, fight: Fight, about: Sequence[str]) -> list[str]:
        """Return warnings about a subject that is accepted, but may be a slip."""
        return []

    def detail(self, fight: Fight, option: str) -> str:
        """Return the words to show beside one of the options."""
        return ""

    def passes_away(self, fight: Fight, about: str) -> float:
        return math.inf


class Round(Subject):
    def read(self, fight: Fight, text: str) -> str:
        number = Number(low=1).read_text(text, "The round", fight.rules)
        if number <= fight.state.round:
            raise Refused(f"Round {number} has already begun")
        return str(number)

    def options(self, call: ActionCall) -> Iterable[str]:
        now = call.fight.state.round
        return map(str, range(now + 1, now + 6))

    def passes_away(self, fight: Fight, about: str) -> float:
        return _passes_until_round(fight, int(about[:9])) if about.isdecimal() else math.inf


def _passes_until_round(fight: Fight, number: int) -> int:
    return (number - 1) * fight.rules.base.passes_per_round + 1 - fight.state.passes


class Phase(Subject):
    """A phase of the fight, counted across rounds. Where there are no phases, a round is one."""

    def read(self, fight: Fight, text: str) -> str:
        number = Number(low=1).read_text(text, "The phase", fight.rules)
        if number <= (now := fight.state.passes):
            raise Refused(f"Phase {number} has already begun: counted across rounds, this is {now}")
        return str(number)

    def options(self, call: ActionCall) -> Iterable[str]:
        now = call.fight.state.passes
        return map(str, range(now + 1, now + 13))

    def detail(self, fight: Fight, option: str) -> str:
        rounds_past, phase = divmod(int(option) - 1, fight.rules.base.passes_per_round)
        return f"round {rounds_past + 1}, phase {phase + 1}"

    def passes_away(self, fight: Fight, about: str) -> float:
        return int(about[:9]) - fight.state.passes if about.isdecimal() else math.inf


class People(Subject):
    """A subject that names people: one person, a side, or a pattern such as `Goblin*`."""

    def read(self, fight: Fight, text: str) -> str:
        return group_meant(fight, text) or token(fight.named(text).id)

    def options(self, call: ActionCall) -> Iterable[str]:
        return [*(who.name for [who] in PEOPLE.options(call)), *side_names(call.fight)]

    def doubts(self, fight: Fight, about: Sequence[str]) -> list[str]:
        return empty_groups(fight, (group for group in about if not is_token(group)))


def empty_groups(fight: Fight, groups: Iterable[str]) -> list[str]:
    return [f"Nobody is in {group} yet" for group in groups if not members(fight, group)]


def is_meant(who: Fighter, about: str) -> bool:
    return about == token(who.id) if is_token(about) else belongs_to(who, about)


def members(fight: Fight, about: str) -> list[Fighter]:
    return [who for who in fight.everyone if is_meant(who, about)]


class Place(Subject):
    def read(self, fight: Fight, text: str) -> str:
        return existing(text, _places(fight)) or new_name(text)

    def options(self, call: ActionCall) -> Iterable[str]:
        return _places(call.fight)

    def doubts(self, fight: Fight, about: Sequence[str]) -> list[str]:
        name, known = about[0], _places(fight)
        if existing(name, known):
            return []
        likely = near_miss(name, known)
        return [
            f'No place is called "{name}" yet' + (f"; did you mean {likely}?" if likely else "")
        ]


def _places(fight: Fight) -> list[str]:
    return list(dict.fromkeys([*place_names(fight), *(room.name for room in terrain.rooms(fight))]))


class ClockName(Subject):
    def read(self, fight: Fight, text: str) -> str:
        return pick(text, _clocks(fight), "No clock is called")

    def options(self, call: ActionCall) -> Iterable[str]:
        return _clocks(call.fight)

    def passes_away(self, fight: Fight, about: str) -> float:
        if not ((clock := fight.state.clocks.get(about)) and clock.left):
            return math.inf
        if clock.in_phases:
            return clock.left + (not fight.state.round)
        return _passes_until_round(fight, max(1, fight.state.round) + clock.left)


def _clocks(fight: Fight) -> list[str]:
    """Return the names of the clocks that there are, and of those that a trigger will start."""
    commands = (split(as_typed(fight.state, later.do)) for later in fight.state.triggers.values())
    to_come = (words[1].text for words in commands if words[1:] and words[0].raw == "clock")
    return list(dict.fromkeys([*fight.state.clocks, *to_come]))


class GoalName(Subject):
    def read(self, fight: Fight, text: str) -> str:
        return token(goal_named(fight, text).id)

    def options(self, call: ActionCall) -> Iterable[str]:
        state = call.fight.state
        return [reference_to(state, goal) for goal in state.goals.values()]

    def doubts(self, fight: Fight, about: Sequence[str]) -> list[str]:
        goal = fight.state.goals[ids_in(about[0])[0]]
        title = title_of(fight.state, goal)
        return [] if goal.state == "open" else [f"{title} is already marked as {goal.state}"]


class SideName(Subject):
    def read(self, fight: Fight, text: str) -> str:
        return pick(text, side_names(fight), "No side is called")

    def options(self, call: ActionCall) -> Iterable[str]:
        return sorted(side_names(call.fight), key=lambda side: side == PARTY)


class TriggerNumber(Subject):
    def read(self, fight: Fight, text: str) -> str:
        if not (triggers := fight.state.triggers):
            raise Refused("No trigger is set")
        return str(Number(1, len(triggers)).read_text(text, "The trigger's number", fight.rules))

    def options(self, call: ActionCall) -> Iterable[str]:
        return map(str, range(1, len(call.fight.state.triggers) + 1))
