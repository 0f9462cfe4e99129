"""An action is one declaration: palette, help, odds and the manual all read it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import field, frozen

from tracker.engine.actions.checks import Check, Result
from tracker.engine.actions.facts import Fact
from tracker.engine.state.common import CHECK
from tracker.engine.state.events import PersonEvent
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source, TurnMemo
from tracker.engine.state.rolls import Modifier

if TYPE_CHECKING:
    from tracker.engine.actions.params import Param
    from tracker.engine.mechanics.items import LocatedItem


class Untracked(Enum):
    NOT_TRACKED = "not tracked"


NOT_TRACKED = Untracked.NOT_TRACKED
Verdict = str | Untracked | None  # why it is not met; or not tracked; or None, when it is met


class Need(NamedTuple):
    """A precondition."""

    name: str
    test: Callable[[ActionCall], Verdict]
    firm: bool = False  # not even `!` overrides it, as there would be nothing to act on


def need(name: str, *, firm: bool = False) -> Callable[[Callable[[ActionCall], Verdict]], Need]:
    return lambda test: Need(name, test, firm)


class CheckRule(NamedTuple):
    """An action's check: its wording for the manual, and how to build it."""

    text: str
    build: Callable[[ActionCall], Check | None]


def check_rule(text: str) -> Callable[[Callable[[ActionCall], Check | None]], CheckRule]:
    return lambda build: CheckRule(text, build)


class Cost:
    """When an action may be taken and what it uses up. As it stands: free, in one's turn."""

    def __init__(self, label: str = "free", *, any_time: bool = False) -> None:
        self.label, self.any_time = label, any_time

    def prepare(self, call: ActionCall) -> None:
        """Runs before anything is checked."""

    def unmet(self, call: ActionCall) -> Iterator[str]:
        fight, actor = call.fight, call.actor
        if not fight.running:
            yield fight.why_not_running
        elif actor != fight.active and not self.out_of_turn(call):
            yield f"It is not {actor}'s turn"
        if actor.out:
            yield f"{actor} cannot act ({', '.join(one.name for one in actor.statuses)})"

    def out_of_turn(self, call: ActionCall) -> bool:
        return self.any_time

    def pay(self, call: ActionCall) -> None:
        """Runs before the action is resolved."""

    def finish(self, call: ActionCall) -> None:
        """Runs after it."""


class OncePerTurn(Cost):
    def __init__(self, label: str) -> None:
        super().__init__(label)
        self.used = TurnMemo(label, False)

    def unmet(self, call: ActionCall) -> Iterator[str]:
        yield from super().unmet(call)
        if call.actor == call.fight.active and call.actor[self.used]:
            yield f"{call.actor} has no {self.label} left this turn"

    def pay(self, call: ActionCall) -> None:
        call.actor[self.used] = True


FREE = Cost()
ANY_TIME = Cost("free, any time", any_time=True)


@frozen(eq=False)
class Action:
    name: str
    summary: str
    resolve: Callable[[ActionCall], None]
    cost: Cost | None = None  # None for a GM command, which needs no actor
    params: tuple[Param, ...] = ()
    needs: tuple[Need, ...] = ()
    check: CheckRule | None = None
    source: Source = Source.GAME
    tag: str = ""  # a code or an expansion
    aliases: tuple[str, ...] = ()
    facts: Callable[[ActionCall], Iterable[Fact]] | None = None
    verb: str = field()

    @verb.default
    def _verb(self) -> str:
        return re.sub(r"\s+", "-", self.name.lower().replace("'", ""))

    by_name: dict[str, Param] = field(init=False)

    @by_name.default
    def _by_name(self) -> dict[str, Param]:
        return {param.name: param for param in self.params}

    @property
    def usage(self) -> str:
        return " ".join([self.verb, *(param.usage for param in self.params)])

    def param(self, name: str) -> Param | None:
        return self.by_name.get(name)


Resolver = Callable[["ActionCall"], None]


def action(name: str, summary: str, **details: Any) -> Callable[[Resolver], Action]:
    """Declares an action, with the decorated function as its resolver."""
    return lambda resolve: Action(name, summary, resolve, **details)


class NotGivenYet(Exception):
    """A parameter that the GM has not given yet."""


class ActionCall:
    """An action as someone is taking it."""

    def __init__(self, fight: Fight, action: Action, actor: Fighter | None = None) -> None:
        self.fight, self.action = fight, action
        self.named_actor = actor
        self.forced = False
        self.args: dict[str, Any] = {}
        self.spelt: dict[str, str] = {}  # each argument as a command would spell it
        self.gm_modifier = 0
        self.recorded = True  # a command that only reports leaves no history
        self.chance: float | None = None
        self.paid = ""  # what its cost turned out to be, where that varies
        self.line = ""  # spelt in full, once it is under way
        self.maybe_actor = actor or fight.active

    @property
    def actor(self) -> Fighter:
        if self.maybe_actor is None:
            raise NotGivenYet
        return self.maybe_actor

    def __getitem__(self, name: str) -> Any:
        """An argument, or its default; None if the action has no such parameter."""
        if name in self.args:
            return self.args[name]
        if (param := self.action.by_name.get(name)) is None:
            return None
        if param.required(self):
            raise NotGivenYet
        return param.default(self)

    def given(self, name: str, value: object, spelt: str) -> ActionCall:
        """A copy with one more argument."""
        twin = ActionCall.__new__(ActionCall)
        twin.__dict__ = self.__dict__ | {
            "args": self.args | {name: value},
            "spelt": self.spelt | {name: spelt},
        }
        twin.__dict__.pop("check", None)
        twin.__dict__.pop("facts", None)
        return twin

    @property
    def target(self) -> Fighter:
        target: Fighter = self["target"]
        return target

    @property
    def thing(self) -> LocatedItem:
        thing: LocatedItem = self["item"]
        return thing

    @property
    def explained(self) -> str:
        """The arguments so far, as they were understood."""
        given = (param for param in self.action.params if self.spelt.get(param.name))
        return ", ".join(one.explain(self.args[one.name], self.spelt[one.name]) for one in given)

    @cached_property
    def check(self) -> Check | None:
        return self.action.check.build(self) if self.action.check else None

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(self.action.facts(self)) if self.action.facts else ()

    def freeze(self) -> None:
        """Fixes defaults, check and facts as the palette showed them, before anything is paid."""
        self.args = {param.name: self[param.name] for param in self.action.params}
        _ = self.check, self.facts

    def roll(self) -> Result:
        """Makes the action's check."""
        assert self.check is not None
        return self.check.roll(self.fight)

    def situation(self) -> Iterable[Modifier]:
        """What any check of the actor's gets, whatever the system."""
        return *self.actor.modifiers(CHECK), Modifier(self.gm_modifier, "GM")


@frozen
class ActionTaken(PersonEvent):
    """A rule action has been paid for. It is heard, and then its facts, before it is resolved."""

    action: Action
