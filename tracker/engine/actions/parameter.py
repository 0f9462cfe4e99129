"""The base class of an action's parameters. `language` decides how each is typed on a line."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Generic, Self, TypeVar, cast

from tracker.engine.state.command import Argument
from tracker.model.text import listing

if TYPE_CHECKING:
    from tracker.engine.actions.call import ActionCall

T = TypeVar("T")
Condition = bool | Callable[["ActionCall"], bool]


class Param(Generic[T]):
    """A parameter of an action, and the typed key to its argument: `call[WITH]` is a T."""

    exhaustive = False  # `options` lists every acceptable value
    is_name = False  # its value is named in words, perhaps several
    is_anothers = False  # someone other than the actor decides it, in `others_choice`
    is_command = False  # its value is a whole line, which follows the parameter's name as a word

    def __init__(
        self,
        name: str,
        *,
        default: T | Callable[[ActionCall], T] | None = None,
        required: Condition | None = None,
        offered: Condition = False,
        keyed: bool = False,
        prompt: str = "",
        candidates: Callable[[ActionCall], Iterable[T]] | None = None,
    ) -> None:
        """Declare a parameter, which is required unless it has a default.

        An `offered` parameter is asked for on the screen even when it is not required. A `keyed`
        parameter is given only as NAME=VALUE. `candidates` lists the values for `legal_moves` to
        try, where the options or the squares within reach are not the right ones.
        """
        self.name, self.keyed, self.prompt = name, keyed, prompt or name.capitalize()
        self._required = default is None if required is None else required
        self._offered, self._default, self._candidates = offered, default, candidates
        self._applies: Callable[[ActionCall], bool] | None = None

    @property
    def offers_all(self) -> bool:
        """Say whether the options are the only values that would be accepted."""
        return self.exhaustive

    def optional(self, *, unless: Condition = False) -> Param[T | None]:
        """Return a copy of the parameter that may be left out, and is then None."""
        copied = copy(self)
        copied._required = unless
        return cast("Param[T | None]", copied)

    def only_when(self, applies: Callable[[ActionCall], bool]) -> Self:
        """Return a copy of the parameter that only some forms of the command have."""
        copied = copy(self)
        copied._applies = applies
        return copied

    def others_choice(self, call: ActionCall) -> T | None:
        """Ask whoever decides the argument, and return it."""
        return None

    def applies(self, call: ActionCall) -> bool:
        return self._applies is None or self._applies(call)

    def required(self, call: ActionCall) -> bool:
        if self._applies and not self._applies(call):
            return False
        required = self._required
        return required if isinstance(required, bool) else required(call)

    def offered(self, call: ActionCall) -> bool:
        offered = self._offered
        return self.applies(call) and (offered if isinstance(offered, bool) else offered(call))

    def default(self, call: ActionCall) -> T | None:
        return self._default(call) if callable(self._default) else self._default

    def is_secret(self, call: ActionCall) -> bool:
        """Say whether the value is kept off the screen: the question, the log and the history."""
        return False

    def aimed(self, call: ActionCall) -> T | None:
        """Return the value that the screen's selection implies, if any."""
        return None

    def doubts_the_selection(self, call: ActionCall) -> bool:
        """Say whether the screen should ask for the value, and not take it from the selection."""
        return False

    # Its values

    def read(self, call: ActionCall, text: str) -> T:
        """Return the value that the typed text means, or refuse."""
        raise NotImplementedError

    def options(self, call: ActionCall) -> Sequence[T]:
        """Return the values worth offering to a person, best first."""
        return ()

    def candidates(self, call: ActionCall) -> Iterable[T]:
        """Return the values to try in listing legal commands. The action's needs filter them."""
        return self._candidates(call) if self._candidates else self.usual_candidates(call)

    def usual_candidates(self, call: ActionCall) -> Iterable[T]:
        return self.options(call)

    def none_to_offer(self, call: ActionCall) -> str:
        return f"There is no {self.name} to choose"

    def suggestions(self, call: ActionCall, typed: str) -> Collection[str]:
        """Return the words that completion offers besides the options."""
        return ()

    def completes_a_beginning(self, call: ActionCall) -> bool:
        """Say whether a word that begins a listed value more likely means it than a new name."""
        return not self.offers_all

    # In a Command

    def to_argument(self, value: T) -> Argument:
        return self.label(value)

    def from_argument(self, call: ActionCall, argument: Argument) -> T:
        """Return the value of a command's argument, checked since a program may have built it."""
        return self.read(call, str(argument))

    # In words

    def label(self, value: T) -> str:
        return str(value)

    def detail(self, call: ActionCall, value: T) -> str:
        """Return the text to show beside a value in a list, where the value has no odds."""
        return ""

    def prompt_in(self, call: ActionCall) -> str:
        return self.prompt

    def names(self, value: T) -> tuple[str, ...]:
        """Return the value's label, or a label for each part if the value is several things."""
        return (self.label(value),)

    def in_a_sentence(self, value: T) -> str:
        """Return the value as the account tells it. If that is empty, it is left unsaid."""
        return listing(self.names(value), "and")

    def explain(self, value: T) -> str:
        """Return the value as it was understood, for the palette and the log."""
        labels = ",".join(self.names(value))
        return f"{self.name} {labels}" if self.keyed else labels

    @property
    def placeholder(self) -> str:
        return self.name.upper()

    @property
    def usage(self) -> str:
        text = f"{self.name}={self.placeholder}" if self.keyed else self.placeholder
        return text if self._required is True and not self._applies else f"[{text}]"
