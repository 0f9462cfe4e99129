"""Parameters that are words, numbers, dice or squares."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.actions.action import ActionCall
from tracker.engine.actions.params.base import LONGEST_NAME, Param
from tracker.engine.mechanics.morale import side_names
from tracker.engine.state.keys import Settable
from tracker.engine.state.kinds import Kind, read_dice
from tracker.engine.state.names import pick_option
from tracker.engine.syntax import Word, join, quote
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.model.text import hint


class Choice(Param):
    exhaustive = True

    def __init__(
        self,
        name: str,
        choices: Iterable[str] | Callable[[ActionCall], Iterable[str]],
        aliases: Mapping[str, str] | None = None,
        **how: Any,
    ) -> None:
        super().__init__(name, **how)
        self.choices, self.aliases = choices, aliases or {}
        self.most_words = LONGEST_NAME if callable(choices) else 1

    @property
    def placeholder(self) -> str:
        choices = [] if callable(self.choices) else list(self.choices)
        return "|".join(choices) if 0 < len(choices) <= 3 else self.name.upper()

    def read(self, call: ActionCall, word: Word) -> Any:
        options = list(self.options(call).values())
        return self.aliases.get(word.text.lower()) or pick_option(word.text, options, self.name)

    def spell(self, value: Any, typed: str) -> str:
        return quote(value)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        choices = self.choices(call) if callable(self.choices) else self.choices
        return {quote(choice): choice for choice in choices}


def flag(name: str, **how: Any) -> Choice:
    """A word that is either there or not."""
    return Choice(name, [name], aliases={}, optional=True, **how)


def a_side(**how: Any) -> Choice:
    return Choice("side", lambda call: side_names(call.fight), **how)


class Typed(Param):
    """A number or any other kind of setting."""

    def __init__(self, name: str, kind: Kind[Any], usual: Iterable[int] = (), **how: Any) -> None:
        super().__init__(name, **how)
        self.kind, self.usual = kind, usual

    def read(self, call: ActionCall, word: Word) -> Any:
        return self.kind.read(word, self.name, call.fight.rules)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        return {str(number): number for number in self.usual}

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        return [*self.options(call), *self.kind.options(call.fight.rules)]


class Amount(Param):
    """A number or dice, which may have spaces in it."""

    def read(self, call: ActionCall, word: Word) -> Any:
        return read_dice(word.text)

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        count = 1
        while count < len(words) and not words[count].text.isalpha():
            count += 1
        yield self.read(call, join(list(words[:count]))), count


class Words(Param):
    """Free text. Words shaped like KEY=VALUE stay in it unless the action knows the key."""

    free_text = True
    most_words = limits.LINE_LENGTH

    def __init__(
        self, name: str, known: Callable[[ActionCall], Iterable[str]] = lambda call: (), **how: Any
    ) -> None:
        super().__init__(name, **how)
        self.known = known

    def read(self, call: ActionCall, word: Word) -> Any:
        # Quotes within a sentence are part of it; only those around the whole are syntax.
        whole = re.fullmatch(r'"(?:[^"]|"")*+"?', word.raw)
        if not (text := (word.text if whole else word.raw).strip()):
            raise Refused(f"The {self.name} cannot be empty")
        return text

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """All the words, unless what follows wants the last one or two."""
        follows = self is not [param for param in call.action.params if not param.keyed][-1]
        spare = 2 if follows else 0
        for count in range(max(1, len(words) - spare), len(words) + 1):
            yield self.read(call, join(list(words[:count]))), count

    def spell(self, value: Any, typed: str) -> str:
        return quote(value)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        return {quote(text): text for text in self.known(call)}


class Position(Param):
    def __init__(
        self,
        name: str = "square",
        reach: Callable[[ActionCall], Collection[Square]] = lambda call: (),
        **how: Any,
    ) -> None:
        """`reach` gives the squares for the field to light up."""
        super().__init__(name, **how)
        self.reach = reach

    @property
    def placeholder(self) -> str:
        return "X,Y"

    def origin(self, call: ActionCall) -> Square | None:
        """Where the one concerned stands now."""
        people = call.args.get("who") or [call.maybe_actor]
        return people[0].at if people[0] else None

    def read(self, call: ActionCall, word: Word) -> Any:
        return Square.read(word.text)


class KeyValues(Param):
    """Every KEY=VALUE on the line. The resolver reads them, against `known`."""

    runs_on = True

    def __init__(self, known: Callable[[ActionCall], Mapping[str, Settable]], **how: Any) -> None:
        super().__init__("values", prompt="KEY=VALUE", **how)
        self.known = known

    @property
    def placeholder(self) -> str:
        return "KEY=VALUE…"

    def read(self, call: ActionCall, word: Word) -> Any:
        raise Refused(f'"{word.text}" is not KEY=VALUE{hint(word.text, self.known(call))}')

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        key, equals, _ = typed.partition("=")
        known = self.known(call)
        if equals and key in known:
            return [f"{key}={quote(one)}" for one in known[key].kind.options(call.fight.rules)]
        return [f"{key}=" for key in known]
