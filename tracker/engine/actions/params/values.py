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
        **kwargs: Any,
    ) -> None:
        super().__init__(name, **kwargs)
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
    """An optional word at the end of a line, in any order with other flags."""

    def read(self, call: ActionCall, text: str) -> str:
        if text.lower() not in self.aliases and not matches(text, self.options(call)):
            raise Refused(f'"{text}" has no place in: {call.action.usage}')
        return super().read(call, text)


def flag(name: str, *words: str, **kwargs: Any) -> Param[str | None]:
    """Return a flag that accepts one of the `words`, or its own name if there are no words."""
    return Flag(name, words or [name], **kwargs).optional()


def switch_choice(off: str, on: str, **how: Any) -> Choice:
    """Return a choice of two words. The second is also a switch: `running` or `running=yes`."""
    switch = {"on": on, "yes": on, "true": on, "off": off, "no": off, "false": off}
    return Choice(on, (off, on), switch, default=off, **how)


def a_side(**kwargs: Any) -> Choice:
    return Choice("side", lambda call: side_names(call.fight), **kwargs)


class Typed(Param[T]):
    """A parameter for a number or any other `Kind` of value. `usual` are the values to offer."""

    def __init__(self, name: str, kind: Kind[T], usual: Sequence[T] = (), **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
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
    """A parameter for free text. `known` returns the texts to offer."""

    def __init__(
        self,
        name: str,
        known: Callable[[ActionCall], Iterable[str]] = lambda call: (),
        **kwargs: Any,
    ) -> None:
        super().__init__(name, **kwargs)
        self.known = known

    def read(self, call: ActionCall, text: str) -> str:
        if not (words := clean(text).strip()):
            raise Refused(f"The {self.name} cannot be empty")
        return words

    def options(self, call: ActionCall) -> Sequence[str]:
        return list(dict.fromkeys(self.known(call)))


class OnTheField(Param[T]):
    """A parameter that the screen asks for with the cursor on the map."""

    def __init__(
        self,
        name: str = "square",
        reach: Callable[[ActionCall], Collection[Square]] = lambda call: (),
        blast: Callable[[ActionCall, Square], Collection[Square]] | None = None,
        best: Callable[[ActionCall], Square | None] = lambda call: None,
        **kwargs: Any,
    ) -> None:
        """Declare the parameter.

        `reach` returns the squares for the map to light up, and `blast` the squares affected round
        the one aimed at. The cursor starts on the `best` square, if there is one.
        """
        super().__init__(name, **kwargs)
        self.reach, self.blast, self.best = reach, blast, best

    def origin(self, call: ActionCall) -> Square | None:
        """Return the square of the first fighter named in the command, or else of the actor."""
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
    """A parameter for any number of unparsed KEY=VALUE pairs.

    The resolver parses them by `known`.
    """

    def __init__(
        self, known: Callable[[ActionCall], Mapping[str, Settable]], **kwargs: Any
    ) -> None:
        super().__init__("values", prompt="KEY=VALUE", **kwargs)
        self.known = known

    @property
    def placeholder(self) -> str:
        return "KEY=VALUE…"

    def read(self, call: ActionCall, text: str) -> Mapping[str, object]:
        if text in self.known(call):
            raise Refused(f'"{text}" needs a value, as in {text}=VALUE')
        raise Refused(f'"{text}" is not KEY=VALUE{hint(text, self.known(call))}')

    def to_argument(self, value: Mapping[str, object]) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> Mapping[str, object]:
        return argument if isinstance(argument, Mapping) else self.read(call, str(argument))

    def label(self, value: Mapping[str, object]) -> str:
        return " ".join(f"{key}={shown(raw)}" for key, raw in value.items())
