"""Rules that react to events, and the bounded queue that the events wait in."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from tracker.engine.state.events import CommandEnded, CommandSettled, Event, HpChanged, PersonEvent
from tracker.engine.state.recorder import Cause
from tracker.model import limits, progress
from tracker.model.errors import Refused

if TYPE_CHECKING:
    from tracker.engine.state.fight import Fight

E = TypeVar("E", bound=Event)
Work = Callable[[], None]
Backlog = tuple[
    deque[tuple[Event, int, Cause]], list[Event], deque[tuple[Work, int]], deque[tuple[Work, int]]
]

_ENDLESS = "The rules keep setting each other off, so nothing was done"


class Reaction(NamedTuple):
    kinds: tuple[type[Event], ...]
    react: Callable[[Fight, Any], None]


def on(*kinds: type[E]) -> Callable[[Callable[[Fight, E], None]], Reaction]:
    """Declare the decorated function as a reaction to events of exactly these kinds."""
    return lambda react: Reaction(kinds, react)


class EventQueue:
    """The events in the order they happened, each with its depth in a chain of reactions."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._waiting: deque[tuple[Event, int, Cause]] = deque()
        self._heard: list[Event] = []
        self._depth = 0  # 0 while the command itself is running, and not a reaction
        self._set_off = 0
        self._muted = False
        self._deferred: deque[tuple[Work, int]] = deque()
        self._deferred_to_end: deque[tuple[Work, int]] = deque()
        self.chain = 0  # the length of the chain of deferred work that is now running
        self.chained_count = 0  # how many pieces of deferred work were set off by other pieces

    def emit(self, event: Event) -> None:
        """Queue an event, to be delivered to the rules at the next `settle`."""
        if not self._muted:
            self._waiting.append((event, self._depth, self._fight.recorder.cause))

    def announce(self, event: Event) -> None:
        """Deliver an event now, before the command goes on. Events that it causes are queued."""
        if type(event) in self._fight.rules.reactions:
            self._deliver(event, self._depth, self._fight.recorder.cause)
        else:
            self._heard.append(event)

    def settle(self) -> None:
        """Deliver every waiting event, and the events that the reactions add."""
        while self._waiting:
            self._deliver(*self._waiting.popleft())

    def defer(self, work: Work) -> None:
        """Defer work until the command is done, since a command cannot run within another."""
        self._deferred.append((work, self.chain + 1))

    def defer_to_end(self, work: Work) -> None:
        """Defer work until all other deferred work is done, with everything that it leads to."""
        self._deferred_to_end.append((work, self.chain))

    @property
    def may_fire_triggers(self) -> bool:
        """Say whether work is deferred, or someone's HP has changed and so may set off work."""
        events = [*self._heard, *(waiting[0] for waiting in self._waiting)]
        return bool(self._deferred) or HpChanged in map(type, events)

    def end_command(self) -> None:
        self.wind_up()
        while queue := self._deferred or self._deferred_to_end:
            work, self.chain = queue.popleft()
            self.chained_count += self.chain > 1
            self._count_one_set_off()
            work()
            self.wind_up()
        self.chain = 0

    def wind_up(self) -> None:
        """Deliver the waiting events, and then the two events that close every command."""
        self.settle()
        happened, self._heard = tuple(self._heard), []
        self.announce(CommandEnded(happened))
        self.settle()
        self.announce(CommandSettled(happened))
        self.settle()

    def backlog(self) -> Backlog:
        """Return a copy of the queue's events and deferred work, for `restore` to go back to."""
        return (
            self._waiting.copy(),
            self._heard.copy(),
            self._deferred.copy(),
            self._deferred_to_end.copy(),
        )

    def restore(self, backlog: Backlog) -> None:
        self._waiting, self._heard, self._deferred, self._deferred_to_end = backlog

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Drop the events emitted in this block, as a newcomer's first values are no change."""
        was, self._muted = self._muted, True
        try:
            yield
        finally:
            self._muted = was

    def _count_one_set_off(self) -> None:
        self._set_off += 1
        if self._set_off > limits.REACTIONS:
            raise Refused(_ENDLESS)

    def _deliver(self, event: Event, depth: int, cause: Cause) -> None:
        fight = self._fight
        if isinstance(event, PersonEvent) and event.who.id not in fight.state.combatants:
            return
        if depth > limits.REACTION_DEPTH:
            raise Refused(_ENDLESS)
        if depth:
            self._count_one_set_off()
        self._heard.append(event)
        if not (reactions := fight.rules.reactions.get(type(event))):
            return
        progress.stop_if_asked()
        outer = self._depth, fight.recorder.cause
        self._depth, fight.recorder.cause = depth + 1, cause
        try:
            for reaction in reactions:
                reaction.react(fight, event)
        finally:
            self._depth, fight.recorder.cause = outer
