"""Parameters that name items."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.action import Act
from tracker.engine.items import Thing
from tracker.engine.names import existing, matches, pick
from tracker.engine.params.base import LONGEST_NAME, Param
from tracker.engine.syntax import Word, join, quote
from tracker.model.errors import Refused
from tracker.model.text import fold, hint


class AnItem(Param):
    """One of the things that `among` lists, best first. `usual` says which to offer."""

    exhaustive = True
    most_words = LONGEST_NAME

    def __init__(
        self,
        among: Callable[[Act], Iterable[Thing]],
        usual: Callable[[Thing], bool],
        where: str,
        name: str = "item",
        **how: Any,
    ) -> None:
        super().__init__(name, **how)
        self.among, self.usual, self.where = among, usual, where

    def read(self, act: Act, word: Word) -> Any:
        return self.find(word.text, list(self.among(act)))

    def find(self, typed: str, things: list[Thing]) -> Thing:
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

    def options(self, act: Act) -> Mapping[str, Any]:
        options: dict[str, Thing] = {}
        for thing in filter(self.usual, self.among(act)):
            options.setdefault(quote(thing.name), thing)
        return options

    def none_to_offer(self, act: Act) -> str:
        return f"There is nothing {self.where}"


class SomeItems(AnItem):
    """One or more, apart by spaces or commas."""

    @property
    def placeholder(self) -> str:
        return "ITEM…"

    def read(self, act: Act, word: Word) -> Any:
        return self._find_all(act, word.parts or [""])

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        whole = join(list(words))
        names = [thing.name for thing in self.among(act)]
        spaced = all(existing(part, names) for part in whole.parts)
        parts = whole.parts if spaced else [part for word in words for part in word.parts]
        yield self._find_all(act, parts or [""]), len(words)

    def _find_all(self, act: Act, parts: Sequence[str]) -> list[Thing]:
        left, found = list(self.among(act)), []
        for part in parts:
            found.append(self.find(part, left))
            left.remove(found[-1])
        return found

    def spell(self, value: Any, typed: str) -> str:
        return ",".join(quote(thing.name) for thing in value)

    def options(self, act: Act) -> Mapping[str, Any]:
        """Each alone, then all of them."""
        alone = {spelt: [thing] for spelt, thing in super().options(act).items()}
        every = list(filter(self.usual, self.among(act)))
        return alone | ({self.spell(every, ""): every} if every else {})
