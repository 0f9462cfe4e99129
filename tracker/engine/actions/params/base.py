"""What every parameter does: how it is read, defaulted, offered and spelt."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.actions.action import ActionCall
from tracker.engine.syntax import Word, join
from tracker.engine.syntax import word as as_word
from tracker.model.errors import Refused

LONGEST_NAME = 8  # in words
Condition = bool | Callable[[ActionCall], bool]


def _holds(condition: Condition, call: ActionCall) -> bool:
    return condition(call) if callable(condition) else condition


class Param:
    """Any parameter can also be given as NAME=VALUE, which is how a question is answered."""

    free_text = False  # it takes any words at all
    verbatim = False  # even those shaped like KEY=VALUE
    runs_on = False  # an answer for it may go on to later ones, as in `prone 2`
    exhaustive = False  # `options` lists every value that could do
    most_words = 1

    def __init__(
        self,
        name: str,
        *,
        optional: Condition = False,
        offered: Condition = False,
        keyed: bool = False,
        default: Any = None,
        prompt: str = "",
    ) -> None:
        """An `offered` one is asked for on screen though optional; a `keyed` one is never
        positional; `default` may be a function of the act."""
        self.name, self.keyed, self.prompt = name, keyed, prompt or name.capitalize()
        self._optional = optional or keyed or default is not None
        self._offered, self._default = offered, default

    def required(self, call: ActionCall) -> bool:
        return not _holds(self._optional, call)

    def offered(self, call: ActionCall) -> bool:
        return _holds(self._offered, call)

    def default(self, call: ActionCall) -> Any:
        return self._default(call) if callable(self._default) else self._default

    @property
    def placeholder(self) -> str:
        return self.name.upper()

    @property
    def usage(self) -> str:
        text = f"{self.name}={self.placeholder}" if self.keyed else self.placeholder
        return f"[{text}]" if self._optional else text

    def read(self, call: ActionCall, word: Word) -> Any:
        raise NotImplementedError

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """Each value that the first few words could be, with how many it takes; longest first."""
        for count in range(min(len(words), self.most_words), 0, -1):
            try:
                yield self.read(call, join(list(words[:count]))), count
            except Refused:
                if count == 1:
                    raise

    def spell(self, value: Any, typed: str) -> str:
        return typed

    def explain(self, value: Any, spelt: str) -> str:
        """How it was understood, for the palette and the log."""
        return f"{self.name} {as_word(spelt).text}" if self.keyed else as_word(spelt).text

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        """Values worth offering, by their spelling."""
        return {}

    def none_to_offer(self, call: ActionCall) -> str:
        return f"There is no {self.name} to choose"

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        return self.options(call)

    def aimed(self, call: ActionCall) -> Any:
        """The value that the screen's selection implies, if any."""
        return None
