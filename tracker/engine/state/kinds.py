"""The kinds of value that a GM can set, and how each is read from text or from a file."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, Generic, Protocol, TypeVar

from tracker import dice
from tracker.engine.state.names import new_name, pick_option
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Item, Square, Value
from tracker.model.text import clean
from tracker.model.weapon import Weapon

T_co = TypeVar("T_co", covariant=True)

_DECIMAL = re.compile(r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?|[+-]?\.[0-9]{1,20}")
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def shown(value: object) -> str:
    """Return a value as the GM would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Square | Item):
        return str(value)
    if isinstance(value, Weapon):
        settings = (f"{key}={shown(setting)}" for key, setting in value.settings.items())
        return " ".join([value.name, *settings])
    if isinstance(value, tuple | list):
        return ", ".join(map(shown, value))
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)


def as_plain(value: object) -> object:
    """Return a combatant's value as JSON and the library hold it."""
    if isinstance(value, tuple):
        return [part if isinstance(part, int) else shown(part) for part in value]
    return value


class Catalogue(Protocol):
    """The part of the rules that a value may have to be chosen from."""

    @property
    def species(self) -> Collection[str]: ...

    @property
    def gear(self) -> Collection[str]: ...


class Kind(Generic[T_co]):
    """A type of value, which can be read from a command's text or from a file's plain data."""

    def read(self, raw: object, key: str, rules: Catalogue) -> T_co:
        if not isinstance(raw, str | int | float):
            raise Refused(f'{key} cannot be "{shown(raw)[:60]}"')
        return self.read_text(clean(shown(raw)).strip(), key, rules)

    def read_text(self, text: str, key: str, rules: Catalogue) -> T_co:
        raise NotImplementedError

    def options(self, rules: Catalogue) -> Collection[str]:
        return ()

    def is_unset_by(self, raw: object) -> bool:
        return is_blank(raw)


class Text(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        if len(text) > limits.TEXT_LENGTH:
            raise Refused(f"{key} is longer than {limits.TEXT_LENGTH:,} characters")
        return text


class Name(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        return new_name(text)


class Fractional(Kind[float]):
    """A number with at most `places` decimal places."""

    def __init__(
        self, low: float = -limits.NUMBER, high: int = limits.NUMBER, *, places: int
    ) -> None:
        self.low, self.high, self.places = low, high, places

    def read_text(self, text: str, key: str, rules: Catalogue) -> float:
        plain = text.replace("−", "-")
        steps = Decimal(plain) * 10**self.places if _DECIMAL.fullmatch(plain) else None
        if steps is None or steps != int(steps):
            wanted = f"a number in steps of {10**-self.places}" if self.places else "a whole number"
            raise Refused(f'{key} must be {wanted}, not "{text}"')
        number = Decimal(plain)
        if not self.low <= number <= self.high:
            raise Refused(f'{key} must be from {self.low:,} to {self.high:,}, not "{text}"')
        return int(number) if number == int(number) else float(number)


class Number(Kind[int]):
    """A whole number."""

    def __init__(self, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> None:
        self._reader = Fractional(low, high, places=0)

    def read_text(self, text: str, key: str, rules: Catalogue) -> int:
        return int(self._reader.read_text(text, key, rules))


class TextOrCount(Number):
    """Text, under a name that a GM may already have given to a counter of their own."""

    def read_text(self, text: str, key: str, rules: Catalogue) -> Any:
        if _DECIMAL.fullmatch(text):
            return super().read_text(text, key, rules)
        return Text().read_text(text, key, rules)


class Switch(Kind[bool]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> bool:
        if text.lower() not in _SWITCH:
            raise Refused(f'{key} must be on or off (or yes, no, true, false), not "{text}"')
        return _SWITCH[text.lower()]

    def options(self, rules: Catalogue) -> Collection[str]:
        return "on", "off"


class SwitchOrCount(Number):
    """A switch, under a name that a GM may already have given to a counter of their own."""

    def read_text(self, text: str, key: str, rules: Catalogue) -> int:
        if _DECIMAL.fullmatch(text):
            return super().read_text(text, key, rules)
        return Switch().read_text(text, key, rules)

    def options(self, rules: Catalogue) -> Collection[str]:
        return Switch().options(rules)


class OneOf(Kind[str]):
    def __init__(self, *choices: str, aliases: Mapping[str, str] | None = None) -> None:
        self.choices, self.aliases = choices, aliases or {}

    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        return self.aliases.get(text.lower()) or pick_option(text, self.options(rules), key)

    def options(self, rules: Catalogue) -> Collection[str]:
        return self.choices

    def is_unset_by(self, raw: object) -> bool:
        return is_blank(raw) and shown(raw).lower() not in self.choices


class Species(OneOf):
    def options(self, rules: Catalogue) -> Collection[str]:
        return rules.species


class Notation(Kind[int | str]):
    """A number, or dice to be rolled later."""

    def read_text(self, text: str, key: str, rules: Catalogue) -> int | str:
        parsed = read_dice(text)
        return parsed.text if parsed.terms else parsed.constant


class Dose(Kind[str]):
    """The damage or healing of a status: dice or a number that is not negative, as text."""

    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        parsed = read_dice(text)
        if not parsed.terms and parsed.constant < 0:
            raise Refused(f'{key} cannot be negative, as "{text}" is')
        return parsed.text


def _split_at_commas(text: str) -> list[str]:
    """Split the text at each comma that is not within double quotes."""
    import csv  # Only a list from a file needs this import.

    parts = next(csv.reader([text], skipinitialspace=True))
    return [part.strip() for part in parts if part.strip()]


class ListOf(Kind[tuple[T_co, ...]]):
    def __init__(self, element: Kind[T_co]) -> None:
        self.element = element

    def read(self, raw: object, key: str, rules: Catalogue) -> tuple[T_co, ...]:
        parts = _split_at_commas(TEXT.read(raw, key, rules)) if isinstance(raw, str) else raw
        if not isinstance(parts, list | tuple):
            raise Refused(f'{key} must be a list, not "{shown(raw)[:60]}"')
        return tuple(self.element.read(part, key, rules) for part in parts)

    def options(self, rules: Catalogue) -> Collection[str]:
        return self.element.options(rules)


class TagName(Name):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        return new_name(text).lower().replace(" ", "-").replace("armor", "armour")


WHOLE, COUNT, DOSE = Number(), Number(low=0), Dose()
TEXT, NAME, SWITCH, NOTATION, TAGS = Text(), Name(), Switch(), Notation(), ListOf(TagName())


def read_dice(notation: str | int) -> dice.Dice:
    try:
        return dice.parse(str(notation))
    except dice.DiceError as error:
        raise Refused(str(error)[:1].upper() + str(error)[1:]) from None


def is_blank(raw: object) -> bool:
    """Say whether a raw value means "not set": None, empty text or the word `none`."""
    return raw is None or (isinstance(raw, str) and shown(raw).lower() in ("", "none"))


def merged(values: Mapping[str, Value], changes: Mapping[str, Value | None]) -> dict[str, Value]:
    result = dict(values)
    for key, value in changes.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = value
    return result


def is_numeric(kind: Kind[object]) -> bool:
    return isinstance(kind, Number | Fractional)
