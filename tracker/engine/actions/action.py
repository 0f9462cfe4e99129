"""The declaration of an action, which the palette, the help, the odds and the manual all read."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import field, frozen

from tracker.engine.actions.announcements import Announcement
from tracker.engine.actions.checks import Check
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.parameter import Param
from tracker.engine.state.common import ACTED
from tracker.engine.state.events import PersonEvent
from tracker.engine.state.keys import Source, TurnMemo
from tracker.engine.state.phrases import UNTOLD, Phrases

if TYPE_CHECKING:
    from tracker.engine.actions.call import ActionCall
    from tracker.engine.state.fighter import Fighter


class Untracked(Enum):
    NOT_TRACKED = "not tracked"


NOT_TRACKED = Untracked.NOT_TRACKED
Verdict = str | Untracked | None  # why a need is not met, NOT_TRACKED, or None if it is met


class Need(NamedTuple):
    """A precondition of an action."""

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
    """When an action may be taken and what it uses up.

    This base class costs nothing, and allows the action in the actor's own turn.
    """

    keeps_count = False  # `was_paid_by` is exact, though the GM is never refused another.
    is_limited = False  # A turn allows only so many actions of this cost.

    def __init__(self, label: str = "free", *, any_time: bool = False) -> None:
        self.label, self.any_time = label, any_time

    def price(self, call: ActionCall) -> float:
        """Return how many of the turn's actions the call takes, so that a program can weigh it."""
        return 0

    def was_paid_by(self, who: Fighter) -> bool:
        """Say whether the fighter has paid this cost in this turn.

        Where the rules set no limit, the tracker keeps to one such action.
        """
        return who[ACTED]

    def actual_cost(self, call: ActionCall) -> Cost:
        """Return the cost that is really paid, where this cost stands for another system's."""
        return self

    def hands_over_turn(self, call: ActionCall) -> bool:
        """Say whether naming this actor gives them the turn, before anything else is checked."""
        return False

    def unmet(self, call: ActionCall) -> Iterator[str]:
        fight, actor = call.fight, call.actor
        if not fight.running:
            yield fight.why_not_running
        elif actor != fight.active and not self.out_of_turn(call):
            yield f"It is not {actor}'s turn"
        if actor.out:
            yield f"{actor} cannot act ({', '.join(status.name for status in actor.statuses)})"

    def out_of_turn(self, call: ActionCall) -> bool:
        return self.any_time

    def pay(self, call: ActionCall) -> None:
        """Use up what the action costs, before the action is resolved."""

    def finish(self, call: ActionCall) -> None:
        """Use up whatever had to last until the action was resolved."""


class OncePerTurn(Cost):
    is_limited = True

    def __init__(self, label: str) -> None:
        super().__init__(label)
        self.used = TurnMemo(label, False)

    def unmet(self, call: ActionCall) -> Iterator[str]:
        yield from super().unmet(call)
        if call.actor == call.fight.active and call.actor[self.used]:
            yield f"{call.actor} has no {self.label} left this turn"

    def price(self, call: ActionCall) -> float:
        return 1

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
    params: tuple[Param[Any], ...] = ()
    needs: tuple[Need, ...] = ()
    check: CheckRule | None = None
    source: Source = Source.GAME
    tag: str = ""  # a code or an expansion
    aliases: tuple[str, ...] = ()
    typed_as: str = ""  # how its arguments are typed, if it has several forms
    other_words: str = ""  # They find it in the palette, but cannot be typed as its verb.
    generation: int = 0  # 0 for the verbs of 1.0, and one more for each release that adds some
    at_table: bool = False  # it touches files or history, so only an open table carries it out
    intent: Intent | None = None  # every action with a cost has one
    intent_of: Callable[[ActionCall], Intent] | None = None  # where the arguments decide it
    summary_of: Callable[[ActionCall], str] = lambda call: ""  # for the arguments so far
    summary_is_secret: bool = False  # It spells out effects that the players may not know of.
    told: Phrases = UNTOLD  # Every action with a cost declares its own.
    expects: Callable[[ActionCall], Iterable[Expectation]] | None = None
    announces: Callable[[ActionCall], Iterable[Announcement]] | None = None
    verb: str = field()

    @verb.default
    def _verb(self) -> str:
        return re.sub(r"\s+", "-", self.name.lower().replace("'", ""))

    by_name: dict[str, Param[Any]] = field(init=False)

    @by_name.default
    def _by_name(self) -> dict[str, Param[Any]]:
        return {param.name: param for param in self.params}

    def __attrs_post_init__(self) -> None:
        if self.cost and self.intent is None:
            raise TypeError(f"{self.name} must declare its intent")

    @property
    def summary_for_players(self) -> str:
        """Return the summary without what the GM would type, which is in brackets."""
        plain = re.sub(r" \(`.*?`\)", "", self.summary).replace("`", "")
        return "" if self.summary_is_secret else plain

    @property
    def usage(self) -> str:
        return self.usage_without(())

    def usage_without(self, unused: Collection[str]) -> str:
        params = (param.usage for param in self.params if param.name not in unused)
        return " ".join([self.verb, *([self.typed_as] if self.typed_as else params)])

    def param(self, name: str) -> Param[Any] | None:
        return self.by_name.get(name)


Resolver = Callable[["ActionCall"], None]


def action(name: str, summary: str, **details: Any) -> Callable[[Resolver], Action]:
    """Declare an action, with the decorated function as its resolver."""
    return lambda resolve: Action(name, summary, resolve, **details)


class AboutToAct(PersonEvent):
    """A rule action has been accepted but not yet paid for, so someone may interrupt it."""

    call: ActionCall


class ActionTaken(PersonEvent):
    """A rule action has been paid for, and is about to be resolved."""

    action: Action
    has_check: bool
