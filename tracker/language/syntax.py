"""How each kind of parameter is typed on a line, spelt back and completed."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Generic, TypeVar

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.gear import SomeItems
from tracker.engine.actions.params.people import Someone, Targets, Who, lineup
from tracker.engine.actions.params.values import Amount, KeyValues, Words
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.fighter import Fighter, each_of
from tracker.engine.state.kinds import ListOf, is_blank, shown
from tracker.engine.state.names import existing
from tracker.language.words import Word, join, quote, word
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.model.text import fold

P = TypeVar("P", bound=Param[Any])
S = TypeVar("S", bound="type[Syntax[Any]]")
Readings = Iterator[tuple[Any, int]]  # pairs of a value and how many words it takes

LONGEST_NAME = 8  # in words
_MOST_SPACED_TARGETS = 16  # in words
_BARE_VALUE = re.compile(r'[^\s":]*(?<!,)')
_SYNTAXES: dict[type, type[Syntax[Any]]] = {}


class Syntax(Generic[P]):
    """How one kind of parameter is typed. This base class reads and spells one word or name."""

    free_text = False  # it takes any words at all
    verbatim = False  # it takes even words shaped like KEY=VALUE
    runs_on = False  # an answer for it may go on to later parameters, as in `prone 2`
    numeric = False  # a name before it leaves it the last word

    def __init__(self, param: P) -> None:
        self.param = param

    def read(self, call: ActionCall, word: Word) -> Any:
        return self.param.read(call, word.text)

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """Yield each value that the first few words could be, the longest first."""
        for count in range(min(len(words), LONGEST_NAME if self.param.is_name else 1), 0, -1):
            try:
                yield self.read(call, join(words[:count])), count
            except Refused:
                if count == 1:
                    raise

    def claims(self, call: ActionCall, words: Sequence[Word], people: Collection[str]) -> bool:
        """Return whether these words, if readable, are this parameter's and not a mistyped name."""
        return True

    def spell(self, call: ActionCall, value: Any) -> str:
        return str(value) if isinstance(value, Square) else spell_names(self.param.names(value))

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        options = (spell_names(self.param.names(value)) for value in self.param.options(call))
        return [*options, *self.param.suggestions(call, typed)]


def spell_names(names: Iterable[str]) -> str:
    return ",".join(map(quote, names))


def syntax_for(*kinds: type) -> Callable[[S], S]:
    """Register the decorated class for these kinds of parameter, and their subclasses."""

    def register(syntax: S) -> S:
        _SYNTAXES.update(dict.fromkeys(kinds, syntax))
        return syntax

    return register


@lru_cache(maxsize=1024)
def syntax_of(param: Param[Any]) -> Syntax[Any]:
    kinds = (_SYNTAXES[kind] for kind in type(param).__mro__ if kind in _SYNTAXES)
    return next(kinds, Syntax)(param)


class PersonSyntax(Syntax[P]):
    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """Yield each reading of the first few words as a name, keeping to exact names if any.

        If only `Goblin 2` is here, those two words are never `Goblin` and an amount. A name that is
        not exact leaves the last word for the amount.
        """
        state = call.fight.state
        names = {fold(who.name) for who in (*state.combatants.values(), *state.departed.values())}
        counts = range(min(len(words), LONGEST_NAME), 0, -1)
        exact = [count for count in counts if fold(join(words[:count]).text) in names]
        if not exact:
            wants_number = any(syntax_of(param).numeric for param in call.action.params)
            spare = words[:-1] if wants_number and words[1:] else words
            for value, count in super().readings(call, spare):
                if spare[count:] and spare[count].raw.isdecimal() and self._is_numbered(value):
                    # `Goblin 3` is a name that is not here, and not Goblin 1 followed by a 3.
                    self.read(call, join(spare[: count + 1]))
                yield value, count
        for count in exact:
            yield self.read(call, join(words[:count])), count

    def _is_numbered(self, value: Any) -> bool:
        return self.param.names(value)[-1][-1].isdecimal()


@syntax_for(Someone)
class SomeoneSyntax(PersonSyntax[Someone]):
    pass


@syntax_for(Targets)
class TargetsSyntax(PersonSyntax[Targets]):
    """Targets, separated by commas or spaces."""

    def read(self, call: ActionCall, word: Word) -> Fighter:
        if not word.parts:
            raise Refused("A name cannot be empty")
        return lineup([who for part in word.parts for who in each_of(self.param.read(call, part))])

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """Yield the fewest targets first, so a later word is not taken for the start of a name."""
        for first, used in super().readings(call, words):
            yield first, used
            if used < len(words) <= _MOST_SPACED_TARGETS:
                for rest, more in self.readings(call, words[used:]):
                    yield lineup([*each_of(first), *each_of(rest)]), used + more


@syntax_for(Who)
class WhoSyntax(PersonSyntax[Who]):
    def read(self, call: ActionCall, word: Word) -> list[Fighter]:
        if not word.parts:
            raise Refused("A name cannot be empty")
        return list(
            dict.fromkeys(who for part in word.parts for who in self.param.read(call, part))
        )

    def spell(self, call: ActionCall, value: list[Fighter]) -> str:
        """Spell the names, as one word if they are a whole side or all the copies of a name."""
        names = self.param.names(value)
        stem = names[0].rstrip("0123456789 ")
        shorter = [f"{quote(stem)}*"] if stem else []
        for short in (*shorter, quote(value[0].side)) if len(value) > 2 else ():
            with suppress(Refused):
                if self.read(call, word(short)) == value:
                    return short
        return spell_names(names)


@syntax_for(SomeItems)
class ItemsSyntax(Syntax[SomeItems]):
    """Items, separated by spaces or commas."""

    def read(self, call: ActionCall, word: Word) -> list[LocatedItem]:
        return self.param.find_all(call, word.parts)

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        whole = join(words)
        names = [thing.name for thing in self.param.each.among(call)]
        spaced = all(existing(part, names) for part in whole.parts)
        parts = whole.parts if spaced else [part for typed in words for part in typed.parts]
        yield self.param.find_all(call, parts), len(words)


@syntax_for(Amount)
class AmountSyntax(Syntax[Param[Any]]):
    """A number or dice, which may have spaces in them."""

    numeric = True

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        count = 1
        while count < len(words) and not words[count].text.isalpha():
            count += 1
        yield self.read(call, join(words[:count])), count

    def spell(self, call: ActionCall, value: Any) -> str:
        return self.param.label(value)


@syntax_for(Words)
class WordsSyntax(Syntax[Words]):
    """Free text. Words shaped like KEY=VALUE stay in the text unless the action knows the key."""

    free_text = True

    def read(self, call: ActionCall, word: Word) -> str:
        # Quotes within a sentence are part of it; only those around the whole are syntax.
        whole = re.fullmatch(r'"(?:[^"]|"")*+"?', word.raw)
        return self.param.read(call, word.text if whole else word.raw)

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Readings:
        """Yield the words as text, first leaving two or one for any parameter that follows."""
        last = [param for param in call.action.params if not param.keyed][-1]
        spare = 0 if self.param is last else 2
        for count in range(max(1, len(words) - spare), len(words) + 1):
            yield self.read(call, join(words[:count])), count


@syntax_for(KeyValues)
class KeyValuesSyntax(Syntax[KeyValues]):
    runs_on = True

    def gathered(self, call: ActionCall, words: Mapping[str, Word]) -> dict[str, object]:
        """Return each value as its text, or as its parts where the key takes a list."""
        known = self.param.known(call)

        def is_list(key: str) -> bool:
            return key in known and isinstance(known[key].kind, ListOf)

        return {
            key: typed.parts if is_list(key) and not is_blank(typed.text) else typed.text
            for key, typed in words.items()
        }

    def spell(self, call: ActionCall, value: Mapping[str, object]) -> str:
        def spelt(setting: object) -> str:
            if isinstance(setting, tuple | list):
                return spell_names(setting)
            return text if _BARE_VALUE.fullmatch(text := shown(setting)) else quote(text)

        return " ".join(f"{key}={spelt(setting)}" for key, setting in value.items())

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        key, equals, _ = typed.partition("=")
        known = self.param.known(call)
        if equals and key in known:
            return [
                f"{key}={quote(option)}" for option in known[key].kind.options(call.fight.rules)
            ]
        return [f"{key}=" for key in known]
