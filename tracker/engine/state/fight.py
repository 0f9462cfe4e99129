"""The working copy of an encounter during one step: its state, and the record of what happens."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from attrs import evolve

from tracker.engine.state.answers import AnswerKey, Answers
from tracker.engine.state.command import Cue
from tracker.engine.state.events import FeatureRemoved
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import (
    FeatureKind,
    FeatureMemo,
    FightMemo,
    HouseRule,
    SceneSetting,
    StatusRule,
)
from tracker.engine.state.kinds import merged
from tracker.engine.state.names import existing, near_miss, pick
from tracker.engine.state.questions import StepContext
from tracker.engine.state.reactions import EventQueue
from tracker.engine.state.recorder import Recorder, person_of
from tracker.engine.state.rules import Rules
from tracker.model.errors import Refused
from tracker.model.facts import Detail, Remark, RemarkKind
from tracker.model.speedups import LazyDict, altered, cached_property
from tracker.model.state import Combatant, Encounter, Feature, Square, Value, id_number
from tracker.model.text import hint

T = TypeVar("T")


class Fight:
    def __init__(
        self,
        state: Encounter,
        rules: Rules,
        context: StepContext | None = None,
        answers: Mapping[str, str] | None = None,
    ) -> None:
        self.state = state
        self.rules = rules
        self.context = context or StepContext()
        self._given = answers or {}
        self._fighters: Mapping[str, Fighter] = LazyDict(partial(Fighter, self))
        self.recorder = Recorder(is_read=not self.context.unread)
        self.cues: list[Cue] = []
        # The palette asks for the order once per action, so the ids are cached with their inputs.
        self._order: tuple[object, object, list[str]] = None, None, []

    @cached_property
    def answers(self) -> Answers:
        return Answers(self._given)

    def answer_key(self, name: str, who: Fighter | None) -> AnswerKey:
        """Count one more roll or choice of this name by the fighter, and return its key."""
        return self.answers.key(name, who.record if who else None)

    @cached_property
    def events(self) -> EventQueue:
        return EventQueue(self)

    def fork(self, answers: Mapping[str, str] | None = None) -> Fight:
        """Return a copy to try something on, with nothing recorded yet."""
        return Fight(self.state, self.rules, self.context, answers)

    def all_or_nothing(self, work: Callable[[], object]) -> None:
        """Run the work. If the work is refused, undo its changes, facts and events."""
        state, recorded, cued = self.state, len(self.recorder.facts), len(self.cues)
        backlog = self.events.backlog()
        try:
            work()
        except Refused:
            self.state = state
            self.events.restore(backlog)
            del self.recorder.facts[recorded:], self.cues[cued:]
            raise

    def begin_next_command(self) -> None:
        """Reset everything but the state, so that one fight can serve for many commands."""
        self.change(commands=self.state.commands + 1)
        self.recorder, self.cues = Recorder(is_read=self.recorder.is_read), []
        self.answers, self.events = Answers({}), EventQueue(self)

    def change(self, **fields: Any) -> None:
        self.state = altered(self.state, **fields)
        if "house" in fields or "rules" in fields:
            for who in self._fighters.values():
                who.forget_whether_out()

    def new_id(self, letter: str) -> str:
        state, number = self.state, self.state.ids + 1
        tables = state.combatants, state.features, state.triggers, state.goals
        while any(f"{letter}{number}" in taken for taken in tables):
            number += 1  # A save that was edited by hand may already use the id.
        self.change(ids=number)
        return f"{letter}{number}"

    # People

    def put(self, record: Combatant) -> None:
        state = self.state
        self.state = altered(state, combatants={**state.combatants, record.id: record})

    def get(self, identifier: str | None) -> Fighter | None:
        if identifier and identifier in self.state.combatants:
            return self._fighters[identifier]
        return None

    def by_id(self, identifier: object) -> Fighter:
        if not isinstance(identifier, str) or identifier not in self.state.combatants:
            raise Refused(f'Nobody in the fight has the id "{identifier}"')
        return self._fighters[identifier]

    def named(self, typed: str) -> Fighter:
        """Return the fighter that a typed name means, or refuse.

        The full name of someone who has left is never taken as the start of another name.
        """
        ids = {record.name: record.id for record in self.state.combatants.values()}
        gone = existing(typed, (record.name for record in self.state.departed.values()))
        if gone and not existing(typed, ids):
            raise Refused(f"{gone} has left the fight{hint(typed, ids, most=0)}")
        return self._fighters[ids[pick(typed, ids, "Nobody is called")]]

    @property
    def everyone(self) -> list[Fighter]:
        """Return all the combatants, in the order they were added."""
        return list(map(self._fighters.__getitem__, self.state.combatants))

    @property
    def order(self) -> list[Fighter]:
        state, (combatants, sides, ids) = self.state, self._order
        if state.combatants is not combatants or state.sides is not sides:
            ids = [who.id for who in sorted(self.everyone, key=self.rank())]
            self._order = state.combatants, state.sides, ids
        return list(map(self._fighters.__getitem__, ids))

    def rank(self) -> Callable[[Fighter], tuple[float, ...]]:
        """Return the sort key of the turn order."""
        sides = self.rules.base.side_order(self)

        def key(who: Fighter) -> tuple[float, ...]:
            record, initiative = who.record, who.initiative
            return sides.get(record.side, 0), initiative is None, -(initiative or 0), record.tie

        return key

    def bearers(self, status: StatusRule) -> list[Fighter]:
        name = status.name
        keys = [
            key
            for key, record in self.state.combatants.items()
            for borne in record.statuses
            if borne.name == name
        ]
        return [self._fighters[key] for key in dict.fromkeys(keys)] if keys else []

    @property
    def running(self) -> bool:
        return self.state.round > 0 and not self.state.ended

    @property
    def why_not_running(self) -> str:
        return "The fight has " + ("ended; start reopens it" if self.state.ended else "not started")

    @property
    def active(self) -> Fighter | None:
        state = self.state
        has_the_turn = state.round and not state.ended and state.active in state.combatants
        return self._fighters[state.active] if has_the_turn and state.active else None

    # The situation

    def __getitem__(self, key: HouseRule[T] | SceneSetting[T] | FightMemo[T]) -> T:
        value: Any
        if isinstance(key, HouseRule):
            value = self.state.house.get(key.name, self.rules.house[key.name].default)
        elif isinstance(key, SceneSetting):
            value = self.state.scene.get(key.name, self.rules.scene[key.name].default)
        else:
            value = key.read(self.state.marks)
        return value  # type: ignore[no-any-return]

    def __setitem__(self, key: SceneSetting[T] | FightMemo[T], value: T) -> None:
        if isinstance(key, FightMemo):
            self.change(marks=key.written(self.state.marks, value))
        else:
            self.change(scene=merged(self.state.scene, {key.name: cast("Value", value)}))

    def features(self, *kinds: FeatureKind) -> list[Feature]:
        """Return the features of these kinds, oldest first. With no kinds, return them all."""
        names = [kind.name for kind in kinds]
        features = [
            feature
            for feature in self.state.features.values()
            if not kinds or feature.kind in names
        ]
        return features and sorted(features, key=lambda feature: id_number(feature.id))

    def add_feature(
        self, kind: FeatureKind, name: str, squares: Collection[Square | None] = ()
    ) -> Feature:
        placed = frozenset(square for square in squares if square is not None)
        return self.put_feature(Feature(self.new_id("f"), kind.name, name, placed))

    def put_feature(self, feature: Feature) -> Feature:
        self.change(features={**self.state.features, feature.id: feature})
        return feature

    def set_memo(self, feature: Feature, memo: FeatureMemo[T], value: T) -> Feature:
        present = self.state.features[feature.id]
        return self.put_feature(evolve(present, marks=memo.written(present.marks, value)))

    def remove_feature(self, feature: Feature) -> None:
        kept = {key: other for key, other in self.state.features.items() if key != feature.id}
        self.change(features=kept)
        self.events.emit(FeatureRemoved(feature))

    # Words

    def tell(
        self, phrase: str, who: Fighter | None = None, aside: str = "", **terms: object
    ) -> None:
        """Add a detail to the story. The phrase follows the name of `who`, if that is given.

        Names and figures go in `terms`, and never in the phrase. Only the GM reads the `aside`.
        """
        if self.recorder.is_read:
            words = {key: str(term) for key, term in terms.items() if term is not None}
            self.recorder.add(Detail(person_of(who), phrase, words, aside))

    def say(self, text: str, kind: RemarkKind = "info") -> None:
        """Write a remark that only the GM's log shows."""
        if self.recorder.is_read:
            self.recorder.add(Remark(None, text, kind))

    @property
    def warnings(self) -> list[str]:
        remarks = (fact for fact in self.recorder.facts if isinstance(fact, Remark))
        return [remark.text for remark in remarks if remark.kind == "warning"]

    def warn(self, text: str) -> None:
        """Warn the GM once of a possible mistake, without stopping the command."""
        if text not in self.warnings:
            self.say(text, "warning")

    def warn_of_near_miss(self, name: str, known: Iterable[str], what: str) -> None:
        if likely := near_miss(name, known):
            self.warn(f'"{name}" is taken as a new {what}; did you mean {likely}?')
