"""Parameters that are words, numbers, dice or squares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from tracker.dice import Dice
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import WHO
from tracker.engine.mechanics.morale import side_names
from tracker.engine.state.command import Argument
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import Settable
from tracker.engine.state.kinds import Kind, read_dice, shown
from tracker.engine.state.names import matches, pick_option
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.model.text import clean, hint

T = TypeVar("T")


class Choice(Param[str]):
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
        self.is_name = callable(choices)

    @property
    def placeholder(self) -> str:
        choices = [] if callable(self.choices) else list(self.choices)
        return "|".join(choices) if 0 < len(choices) <= 3 else self.name.upper()

    def read(self, call: ActionCall, text: str) -> str:
        return self.aliases.get(text.lower()) or pick_option(text, self.options(call), self.name)

    def options(self, call: ActionCall) -> Sequence[str]:
        return list(self.choices(call) if callable(self.choices) else self.choices)


class Flag(Choice):
    """A word that may close a line, in any order with others of its kind."""

    def read(self, call: ActionCall, text: str) -> str:
        if text.lower() not in self.aliases and not matches(text, self.options(call)):
            raise Refused(f'"{text}" has no place in: {call.action.usage}')
        return super().read(call, text)


def flag(name: str, *words: str, **how: Any) -> Param[str | None]:
    """It is one of the `words`, or with none given its own name."""
    return Flag(name, words or [name], **how).optional()


def a_side(**how: Any) -> Choice:
    return Choice("side", lambda call: side_names(call.fight), **how)


class Typed(Param[T]):
    """A number or any other kind of setting. `usual` are the values to offer."""

    def __init__(self, name: str, kind: Kind[T], usual: Sequence[T] = (), **how: Any) -> None:
        super().__init__(name, **how)
        self.kind, self.usual = kind, usual

    def read(self, call: ActionCall, text: str) -> T:
        return self.kind.read(text, self.name, call.fight.rules)

    def label(self, value: T) -> str:
        return shown(value)

    def to_argument(self, value: T) -> Argument:
        return value

    def options(self, call: ActionCall) -> Sequence[T]:
        return self.usual

    def suggestions(self, call: ActionCall, typed: str) -> Collection[str]:
        return self.kind.options(call.fight.rules)


class Amount(Param[Dice]):
    """A number or dice. A command holds the notation."""

    def read(self, call: ActionCall, text: str) -> Dice:
        return read_dice(text)

    def label(self, value: Dice) -> str:
        return value.text


class Words(Param[str]):
    """Free text. `known` gives what to offer."""

    def __init__(
        self, name: str, known: Callable[[ActionCall], Iterable[str]] = lambda call: (), **how: Any
    ) -> None:
        super().__init__(name, **how)
        self.known = known

    def read(self, call: ActionCall, text: str) -> str:
        if not (words := clean(text).strip()):
            raise Refused(f"The {self.name} cannot be empty")
        return words

    def options(self, call: ActionCall) -> Sequence[str]:
        return list(dict.fromkeys(self.known(call)))


class OnTheField(Param[T]):
    """Anything that the screen asks for with the cursor."""

    def __init__(
        self,
        name: str = "square",
        reach: Callable[[ActionCall], Collection[Square]] = lambda call: (),
        blast: Callable[[Fight, Square], Collection[Square]] | None = None,
        **how: Any,
    ) -> None:
        """`reach` gives the squares for the field to light up, and `blast` those round an aim."""
        super().__init__(name, **how)
        self.reach, self.blast = reach, blast

    def origin(self, call: ActionCall) -> Square | None:
        """Where the one concerned stands now."""
        first = people[0] if (people := call.stated(WHO)) else call.maybe_actor
        return first.at if first else None

    def to_argument(self, value: T) -> Argument:
        return value


class Position(OnTheField[Square]):
    @property
    def placeholder(self) -> str:
        return "X,Y"

    def read(self, call: ActionCall, text: str) -> Square:
        return Square.read(text)

    def usual_candidates(self, call: ActionCall) -> Iterable[Square]:
        return sorted(self.reach(call))


class KeyValues(Param[Mapping[str, object]]):
    """Any number of KEY=VALUE, not yet read. The resolver reads them, against `known`."""

    def __init__(self, known: Callable[[ActionCall], Mapping[str, Settable]], **how: Any) -> None:
        super().__init__("values", prompt="KEY=VALUE", **how)
        self.known = known

    @property
    def placeholder(self) -> str:
        return "KEY=VALUE…"

    def read(self, call: ActionCall, text: str) -> Mapping[str, object]:
        raise Refused(f'"{text}" is not KEY=VALUE{hint(text, self.known(call))}')

    def to_argument(self, value: Mapping[str, object]) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> Mapping[str, object]:
        return argument if isinstance(argument, Mapping) else self.read(call, str(argument))

    def label(self, value: Mapping[str, object]) -> str:
        return " ".join(f"{key}={shown(one)}" for key, one in value.items())
