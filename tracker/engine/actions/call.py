"""An action as someone is taking it: a command's arguments, looked up in a fight."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import Any, TypeVar

from tracker.engine.actions.action import Action
from tracker.engine.actions.announcements import Announcement, Movement, Shot
from tracker.engine.actions.checks import Check, Odds, Result, settle_by
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.parameter import Param
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.command import Command
from tracker.engine.state.common import CHECK
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.rules import Interruption
from tracker.model.errors import Refused
from tracker.model.modifiers import Modifier
from tracker.model.speedups import cached_property

T = TypeVar("T")
_CACHED = frozenset({"check", "odds", "results", "result", "announcements", "interruptions"})


class NotGivenYet(Exception):
    """A rule has read a parameter that is still to be asked for, so it has no verdict yet."""


class ActionCall:
    def __init__(
        self, fight: Fight, action: Action, actor: Fighter | None = None, *, forced: bool = False
    ) -> None:
        self.fight, self.action, self.forced = fight, action, forced
        self.named_actor = actor
        self.maybe_actor = actor or fight.active
        self.args: dict[str, Any] = {}  # None means offered and declined
        self.gm_modifier: int | str = 0
        self.recorded = True  # A command that only reports leaves no history.
        self.report: dict[str, object] = {}  # what such a command adds to its JSON
        self.paid = ""  # what its cost turned out to be, where that varies
        self._open: frozenset[str] = frozenset()
        self._frozen: dict[str, Any] | None = None
        if action.cost and self.maybe_actor is None:
            if fight.running:
                raise Refused("Nobody has the turn; pass it on with next, or name the actor")
            raise Refused(fight.why_not_running)

    @classmethod
    def of(cls, fight: Fight, action: Action, command: Command) -> ActionCall:
        """Return the call that a command makes. Refuse an argument that means nothing here."""
        if unknown := command.args.keys() - action.by_name.keys():
            raise Refused(f'{action.verb} takes no "{min(unknown)}"')
        actor = None if command.actor is None else fight.by_id(command.actor)
        call = cls(fight, action, actor, forced=command.forced)
        call.gm_modifier = command.modifier
        for param in action.params:
            if param.name in command.args:
                argument = command.args[param.name]
                try:
                    value = None if argument is None else param.from_argument(call, argument)
                except NotGivenYet:  # It needs an earlier argument, yet to be asked for.
                    continue
                call.args[param.name] = value
        return call

    def as_command(self, answers: Mapping[str, str] | None = None) -> Command:
        args = {
            name: None if value is None else self.action.by_name[name].to_argument(value)
            for name, value in self.args.items()
        }
        actor = self.named_actor.id if self.named_actor else None
        return Command(self.action.verb, args, actor, self.forced, self.gm_modifier, answers or {})

    def given(self, param: Param[T], value: T | None) -> ActionCall:
        """Return a copy of the call with one more argument."""
        return self._copy(args=self.args | {param.name: value})

    def overriding(self) -> ActionCall:
        """Return a copy of the call, as if it had been forced with `!`."""
        return self._copy(forced=True)

    def leaving_open(self, params: Iterable[Param[Any]]) -> ActionCall:
        """Return a copy in which these parameters count as not given yet, despite any default."""
        return self._copy(_open=frozenset(param.name for param in params))

    def _copy(self, **changes: object) -> ActionCall:
        copied = ActionCall.__new__(ActionCall)
        copied.__dict__ = self.__dict__ | changes
        for cached in _CACHED.intersection(copied.__dict__):
            copied.__dict__.pop(cached, None)
        return copied

    # Arguments

    def __getitem__(self, param: Param[T]) -> T:
        """Return the argument or its default. Raise KeyError if there is no such parameter."""
        return self._value(param.name)  # type: ignore[return-value]

    def get(self, param: Param[T]) -> T | None:
        """Return the argument or its default, or None if the action has no such parameter."""
        return self[param] if param.name in self.action.by_name else None

    def _value(self, name: str) -> object:
        if self._frozen is not None:
            return self._frozen[name]
        if (value := self.args.get(name)) is not None:
            return value
        param = self.action.by_name[name]
        if name in self._open or param.required(self):
            raise NotGivenYet
        return param.default(self)

    def answered(self, param: Param[Any]) -> bool:
        """Say whether the parameter has been given or declined."""
        return param.name in self.args

    def stated(self, param: Param[T]) -> T | None:
        """Return the argument if the command gives it, and otherwise None, never the default."""
        return self.args.get(param.name)

    def explain(self, param: Param[Any]) -> str:
        return param.explain(self[param])

    @property
    def missing(self) -> Param[Any] | None:
        """Return the first required parameter that has not been given, if there is one."""
        for param in self.action.params:
            if self.args.get(param.name) is None and param.required(self):
                return param
        return None

    @property
    def actor(self) -> Fighter:
        if self.maybe_actor is None:
            raise NotGivenYet
        return self.maybe_actor

    @property
    def target(self) -> Fighter:
        """Return the argument called `target`, which must be a fighter."""
        target = self._value("target")
        assert isinstance(target, Fighter), f"{self.action.verb} may have nobody as its target"
        return target

    @property
    def targets(self) -> tuple[Fighter, ...]:
        """Return the people whom the action is aimed at, if any."""
        target = self._value("target") if "target" in self.action.by_name else None
        return each_of(target) if isinstance(target, Fighter) else ()

    @property
    def item(self) -> LocatedItem:
        """Return the argument called `item`, which must be a single item."""
        item = self._value("item")
        assert isinstance(item, LocatedItem), f"{self.action.verb} has no single item"
        return item

    @property
    def explained(self) -> str:
        """Return the arguments so far as text, as they were understood."""
        values = ((param, self.stated(param)) for param in self.action.params)
        explanations = (param.explain(value) for param, value in values if value is not None)
        return ", ".join(filter(None, explanations))

    @property
    def intent(self) -> Intent | None:
        return self.action.intent_of(self) if self.action.intent_of else self.action.intent

    @property
    def is_hostile(self) -> bool:
        return self.intent in (Intent.HARM, Intent.HINDER)

    # Resolving

    @cached_property
    def check(self) -> Check | None:
        return self.action.check.build(self) if self.action.check else None

    @cached_property
    def odds(self) -> Odds | None:
        if self.check is None:
            return None
        chance, working = self.check.odds()
        texts = (interruption.text for interruption in self.interruptions)
        return Odds(chance * self._chance_to_begin, " · ".join([*texts, working]))

    @cached_property
    def interruptions(self) -> list[Interruption]:
        hooks = self.fight.rules.interruptions if self.action.cost else ()
        return [interruption for hook in hooks for interruption in hook(self)]

    @property
    def _chance_to_begin(self) -> Fraction:
        return math.prod((1 - each.chance for each in self.interruptions), start=Fraction(1))

    @property
    def chance(self) -> float:
        """Return the chance of passing the check, or 1 if there is no check."""
        return sum(chance for result, chance in self.results if result.passed)

    def mean(self, of: Callable[[Result], float]) -> float:
        """Return the average of a function over the possible results of the check."""
        return sum(of(result) * chance for result, chance in self.results)

    @cached_property
    def results(self) -> list[tuple[Result, float]]:
        """Return each result of the check with its chance. With no check, the action passes."""
        results = list(self.check.results()) if self.check else [(Result(True, 0), 1.0)]
        if not self.interruptions:
            return results
        return [(result, chance * float(self._chance_to_begin)) for result, chance in results]

    def expectations(self) -> list[Expectation]:
        expected = self.action.expects(self) if self.action.expects else ()
        return [effect for effect in expected if effect.amount]

    @cached_property
    def announcements(self) -> tuple[Announcement, ...]:
        return tuple(self.action.announces(self)) if self.action.announces else ()

    @property
    def shots(self) -> list[Shot]:
        return [
            announcement for announcement in self.announcements if isinstance(announcement, Shot)
        ]

    @property
    def movements(self) -> list[Movement]:
        return [each for each in self.announcements if isinstance(each, Movement)]

    def freeze(self) -> None:
        """Fix the defaults, the check and the announcements as the palette showed them."""
        self._frozen = {name: self._value(name) for name in self.action.by_name}
        _ = self.check, self.announcements

    def roll(self) -> Result:
        """Make the action's check, which settles its outcome."""
        assert self.check is not None
        return settle_by(self.check, self.fight)

    @cached_property
    def result(self) -> Result:
        """Return how the check went, rolling it the first time. With no check, it is passed."""
        return self.roll() if self.check else Result(True, 0)

    def as_an_outcome(self) -> AbstractContextManager[None]:
        """Record the action, as the cause of every fact that is recorded in this block."""
        action, recorder, targets = self.action, self.fight.recorder, self.targets
        # Each of several targets gets its own outcome, so prefer a target that the players see.
        target = next((who for who in targets if not who.unseen), targets[0] if targets else None)
        return recorder.outcome(
            action.verb,
            action.told,
            self.actor,
            target,
            name=action.name,
            arguments=self.explained if recorder.is_read else "",
            is_attack=self.is_hostile,
            secret=self.actor.keeps_secret(action.verb),
        )

    def terms(self, names: Collection[str]) -> dict[str, str]:
        """Return the words for these placeholders: the arguments, and the action's `name`."""
        params = filter(None, map(self.action.param, names))
        values = ((param, self[param]) for param in params)
        terms = {param.name: param.in_a_sentence(value) for param, value in values if value}
        return terms | ({"name": self.action.name} if "name" in names else {})

    @property
    def gms_term(self) -> Modifier:
        given = self.gm_modifier
        return Modifier(given, "GM") if isinstance(given, int) else Modifier(0, "GM", given)

    def check_modifiers(self, *, as_attack: bool = True) -> list[Modifier]:
        """Return the modifiers that any check by the actor gets, from every system in the fight."""
        actor, target = self.actor, self.args.get("target")
        terms = [modifier for hook in self.fight.rules.action_modifiers for modifier in hook(self)]
        if as_attack and self.is_hostile and isinstance(target, Fighter):
            terms += harm.attack_modifiers(actor, target)
        return [*terms, *actor.modifiers(CHECK), self.gms_term]
