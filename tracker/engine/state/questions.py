"""What a step may ask, and the answers it has been given."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from tracker.engine.state.rolls import RollSpec
from tracker.engine.syntax import quote
from tracker.model.state import Combatant, LogLine, Square
from tracker.model.text import fold

ROLL_IT = "auto"  # the answer to a dice prompt that leaves the roll to the tracker


class Option(NamedTuple):
    value: str  # as a command would spell it
    detail: str = ""
    refusal: str = ""


class Question(NamedTuple):
    """Answer by running the step again with `key` among the answers."""

    key: str
    prompt: str
    options: tuple[Option, ...] = ()
    free_text: bool = False
    optional: bool = False  # an empty answer will do
    dice: RollSpec | None = None
    squares: Callable[[], Collection[Square]] | None = None  # a position is wanted; these will do
    origin: Square | None = None  # where the cursor starts
    complete: Callable[[str], Collection[str]] | None = None
    log: tuple[LogLine, ...] = ()  # what the command has done so far


class Asking(Exception):
    """Unwinds a step that cannot go on without an answer."""

    def __init__(self, question: Question) -> None:
        self.question = question


class AnswerKey(NamedTuple):
    """One occurrence of a roll or choice."""

    name: str
    exact: str  # dmg@goblin2#2
    stable: str  # the same by id, so that a rename shifts no dice


class Answers:
    """`dmg=4` answers every roll of that name; `dmg@Kara=4` only Kara's."""

    def __init__(self, given: Mapping[str, str]) -> None:
        self._given: dict[str, str] = {}
        self._asked: Counter[tuple[str, str]] = Counter()
        self._kept: dict[AnswerKey, str] = {}
        self.add(given)

    def add(self, given: Mapping[str, str]) -> None:
        self._given |= {fold(key): text for key, text in given.items()}

    def key(self, name: str, who: Combatant | None) -> AnswerKey:
        whose = who.id if who else ""
        self._asked[name, whose] += 1
        count = self._asked[name, whose]
        exact = f"{name}@{fold(who.name) if who else ''}{f'#{count}' if count > 1 else ''}"
        return AnswerKey(name, exact, f"{name}/{whose}/{count}")

    def typed(self, name: str) -> str | None:
        return self._given.get(name)

    def get(self, key: AnswerKey) -> str | None:
        return self._given.get(key.exact, self._given.get(key.name))

    def withdraw(self, name: str) -> str | None:
        """An answer that may be used only once."""
        return self._given.pop(name, None)

    def borrowed(self, key: AnswerKey) -> bool:
        """Whether the answer was typed for all of its name, and an earlier one has used it."""
        return key.exact not in self._given and any(one.name == key.name for one in self._kept)

    def keep(self, key: AnswerKey, text: str) -> None:
        self._kept[key] = text

    def as_words(self, *, exact: bool) -> list[str]:
        """What was rolled and chosen, spelt so that the same line gives the same result.

        `exact` is for a command such as `add`, to which a plain `init=` means something else.
        """
        times = Counter(name for name, _ in self._asked.elements())
        words = []
        for key, text in self._kept.items():
            whose = key.exact.partition("@")[2]
            plain = times[key.name] == 1 and not exact
            spelt = key.name if plain else f"{key.name}@{whose and quote(whose)}"
            words.append(f"{spelt}={quote(text) if ' ' in text or chr(34) in text else text}")
        return words
