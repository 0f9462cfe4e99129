"""Parameters that name items. A command holds their names."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.command import Argument
from tracker.engine.state.names import existing, matches, pick
from tracker.model.errors import Refused
from tracker.model.text import fold, hint

_MOST_COMBINED = 6


class AnItem(Param[LocatedItem]):
    """A parameter for one of the items that `among` lists, best first.

    `usual` says which items to offer. The others can still be named, so that a need can say what is
    wrong with them. `where` ends the sentence "There is nothing …".
    """

    exhaustive = is_name = True

    def __init__(
        self,
        among: Callable[[ActionCall], Iterable[LocatedItem]],
        usual: Callable[[LocatedItem], bool],
        where: str,
        name: str = "item",
        **kwargs: Any,
    ) -> None:
        super().__init__(name, **kwargs)
        self.among, self.usual, self.where = among, usual, where

    def read(self, call: ActionCall, text: str) -> LocatedItem:
        exact_matches = (
            thing for thing in self.among(call) if thing.name == text and self.usual(thing)
        )
        return next(exact_matches, None) or self.find(text, list(self.among(call)))

    def find(self, typed: str, things: list[LocatedItem]) -> LocatedItem:
        usual = list(filter(self.usual, things))
        names = [thing.name for thing in things]
        if existing(typed, names) is None and matches(typed, [thing.name for thing in usual]):
            names = [thing.name for thing in usual]
        if not matches(typed, names):
            raise Refused(f'There is no "{typed}" {self.where}{hint(typed, map(str, usual))}')
        name = pick(typed, list({fold(name): name for name in names}.values()), "There is no")
        return next(thing for thing in usual + things if fold(thing.name) == fold(name))

    def options(self, call: ActionCall) -> Sequence[LocatedItem]:
        """Return the first usual item of each name."""
        options: dict[str, LocatedItem] = {}
        for thing in filter(self.usual, self.among(call)):
            options.setdefault(thing.name, thing)
        return list(options.values())

    def none_to_offer(self, call: ActionCall) -> str:
        return f"There is nothing {self.where}"


class SomeItems(Param[list[LocatedItem]]):
    """A parameter for one or more of the items that the parameter `each` accepts."""

    exhaustive = is_name = True

    def __init__(self, each: AnItem, **kwargs: Any) -> None:
        super().__init__(each.name, **kwargs)
        self.each = each

    @property
    def placeholder(self) -> str:
        return "ITEM…"

    def find_all(self, call: ActionCall, names: Sequence[str]) -> list[LocatedItem]:
        left, chosen = list(self.each.among(call)), []
        for name in names or [""]:
            chosen.append(self.each.find(name, left))
            left.remove(chosen[-1])
        return chosen

    def to_argument(self, value: list[LocatedItem]) -> Argument:
        return self.names(value)

    def from_argument(self, call: ActionCall, argument: Argument) -> list[LocatedItem]:
        names = argument if isinstance(argument, tuple | list) else [argument]
        return self.find_all(call, [str(name) for name in names])

    def names(self, value: list[LocatedItem]) -> tuple[str, ...]:
        return tuple(thing.name for thing in value)

    def options(self, call: ActionCall) -> Sequence[list[LocatedItem]]:
        """Return each item alone, and then all the items together."""
        alone = [[thing] for thing in self.each.options(call)]
        usual = list(filter(self.each.usual, self.each.among(call)))
        return [*alone, usual] if len(usual) > 1 else alone

    def usual_candidates(self, call: ActionCall) -> Iterable[list[LocatedItem]]:
        """Return every combination of the items, or only the options if there are too many."""
        usual = list(filter(self.each.usual, self.each.among(call)))
        if len(usual) > _MOST_COMBINED:
            return self.options(call)
        sizes = range(1, len(usual) + 1)
        selections = (list(selection) for size in sizes for selection in combinations(usual, size))
        return {
            tuple(sorted(self.names(selection))): selection for selection in selections
        }.values()

    def none_to_offer(self, call: ActionCall) -> str:
        return self.each.none_to_offer(call)
