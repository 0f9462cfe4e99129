"""The dice and choices that a command came with, and those that it ended with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from tracker.model.state import Combatant
from tracker.model.text import fold


class AnswerKey(NamedTuple):
    """One occurrence of a roll or choice."""

    name: str
    exact: str  # dmg@goblin2#2
    stable: str  # the same by id, so that a rename shifts no dice


class Answers:
    """`dmg=4` answers every roll of that name; `dmg@Kara=4` only Kara's."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._given: dict[str, str] = {}
        self._asked: dict[tuple[str, str], int] = {}  # how often, by name and id
        self._wanted: set[str] = set()
        self._kept: dict[AnswerKey, str] = {}
        self._in_passing: set[str] = set()  # the keys of a command made within another
        self._depth = 0
        self.for_takers: Collection[str] = ()  # keys known to be for no roll of that one's own
        self.add(given)

    def add(self, given: Mapping[str, str]) -> None:
        for key, text in given.items():
            self._given[fold(key)] = text

    def key(self, name: str, who: Combatant | None) -> AnswerKey:
        whose = who.id if who else ""
        self._asked[name, whose] = count = self._asked.get((name, whose), 0) + 1
        exact = f"{name}@{fold(who.name) if who else ''}{f'#{count}' if count > 1 else ''}"
        self._wanted.add(exact)
        if self._depth:
            self._in_passing.add(exact)
        return AnswerKey(name, exact, f"{name}/{whose}/{count}")

    def typed(self, name: str) -> str | None:
        return self._given.get(name)

    def get(self, key: AnswerKey) -> str | None:
        return self._given.get(key.exact, self._given.get(key.name))

    def withdraw(self, name: str) -> str | None:
        """Returns that answer and forgets it, so that no later roll or choice can use it."""
        return self._given.pop(name, None)

    def withdraw_for(self, name: str, who: Combatant) -> str | None:
        """What was typed as NAME@WHO, for a roll that is theirs to take though not to throw."""
        key = f"{name}@{fold(who.name)}"
        return self.withdraw(key) if key in self.for_takers else None

    def withdraw_used(self) -> None:
        """So that `dmg=7`, typed for one command, is not also the roll of one that it sets off."""
        for name, _ in self._asked:
            self.withdraw(name)

    @contextmanager
    def for_an_interruption(self, *, shared: bool) -> Iterator[None]:
        """Unless they are `shared`, plain `roll=9` is kept for the command that was interrupted."""
        kept_back = (
            {} if shared else {key: one for key, one in self._given.items() if "@" not in key}
        )
        self._given = {key: one for key, one in self._given.items() if key not in kept_back}
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            self._given |= kept_back

    def unused(self) -> dict[str, str]:
        """Those typed for someone by name that no roll or choice has asked for."""
        return {
            key: text for key, text in self._given.items() if "@" in key and key not in self._wanted
        }

    def borrowed(self, key: AnswerKey) -> bool:
        """Whether the answer was typed for all of its name, and an earlier one has used it."""
        return key.exact not in self._given and any(one.name == key.name for one in self._kept)

    def keep(self, key: AnswerKey, text: str) -> None:
        self._kept[key] = text

    def keep_only_what_was_given(self) -> None:
        """For a command of many rolls, which the fight's seed would throw the same again."""
        self._kept = {key: text for key, text in self._kept.items() if self.get(key) is not None}

    def kept(self, *, exact: bool) -> dict[str, str]:
        """What was rolled and chosen, as answers that give the same result again.

        A name that came up only once stands alone, unless `exact` asks for whose it was.
        """
        times = Counter(name for name, _ in Counter(self._asked).elements())
        return {
            key.exact
            if exact or times[key.name] > 1 or key.exact in self._in_passing
            else key.name: text
            for key, text in self._kept.items()
        }
