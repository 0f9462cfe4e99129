"""Parameters that name items."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.actions.action import ActionCall
from tracker.engine.actions.params.base import LONGEST_NAME, Param
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.names import existing, matches, pick
from tracker.engine.syntax import Word, join, quote
from tracker.model.errors import Refused
from tracker.model.text import fold, hint


class AnItem(Param):
    """One of the things that `among` lists, best first. `usual` says which to offer."""

    exhaustive = True
    most_words = LONGEST_NAME

    def __init__(
        self,
        among: Callable[[ActionCall], Iterable[LocatedItem]],
        usual: Callable[[LocatedItem], bool],
        where: str,
        name: str = "item",
        **how: Any,
    ) -> None:
        super().__init__(name, **how)
        self.among, self.usual, self.where = among, usual, where

    def read(self, call: ActionCall, word: Word) -> Any:
        return self.find(word.text, list(self.among(call)))

    def find(self, typed: str, things: list[LocatedItem]) -> LocatedItem:
        usual = list(filter(self.usual, things))
        names = [thing.name for thing in things]
        if existing(typed, names) is None and matches(typed, [thing.name for thing in usual]):
            names = [thing.name for thing in usual]
        if not matches(typed, names):
            raise Refused(f'There is no "{typed}" {self.where}{hint(typed, map(str, usual))}')
        name = pick(typed, list({fold(name): name for name in names}.values()), "There is no")
        return next(thing for thing in usual + things if fold(thing.name) == fold(name))

    def spell(self, value: Any, typed: str) -> str:
        return quote(value.name)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        options: dict[str, LocatedItem] = {}
        for thing in filter(self.usual, self.among(call)):
            options.setdefault(quote(thing.name), thing)
        return options

    def none_to_offer(self, call: ActionCall) -> str:
        return f"There is nothing {self.where}"


class SomeItems(AnItem):
    """One or more, apart by spaces or commas."""

    @property
    def placeholder(self) -> str:
        return "ITEM…"

    def read(self, call: ActionCall, word: Word) -> Any:
        return self._find_all(call, word.parts or [""])

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        whole = join(list(words))
        names = [thing.name for thing in self.among(call)]
        spaced = all(existing(part, names) for part in whole.parts)
        parts = whole.parts if spaced else [part for word in words for part in word.parts]
        yield self._find_all(call, parts or [""]), len(words)

    def _find_all(self, call: ActionCall, parts: Sequence[str]) -> list[LocatedItem]:
        left, found = list(self.among(call)), []
        for part in parts:
            found.append(self.find(part, left))
            left.remove(found[-1])
        return found

    def spell(self, value: Any, typed: str) -> str:
        return ",".join(quote(thing.name) for thing in value)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        """Each alone, then all of them."""
        alone = {spelt: [thing] for spelt, thing in super().options(call).items()}
        every = list(filter(self.usual, self.among(call)))
        return alone | ({self.spell(every, ""): every} if every else {})
