"""Named values that a GM can set, and how each is read from text or from a file."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from tracker import dice
from tracker.engine.state.names import new_name, pick_option
from tracker.engine.syntax import Word, word
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Value
from tracker.model.text import clean, hint

if TYPE_CHECKING:
    from tracker.engine.rulebook import Rulebook

_DECIMAL = re.compile(r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?|[+-]?\.[0-9]{1,20}")
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


class Source(StrEnum):
    """Whose rule something is."""

    GAME = "game"
    BASE = "base rules"
    HOUSE = "house"
    TABLE = "your table"


def shown(value: object) -> str:
    """A value as the GM would type it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Word):
        return value.text
    if isinstance(value, tuple | list):
        return ", ".join(map(shown, value))
    return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)


class Kind:
    """Reads a value from a command's word or from a file's plain data. As it stands, text."""

    def read(self, raw: object, key: str, rules: Rulebook) -> Value:
        if isinstance(raw, Word):
            raw = raw.text
        if not isinstance(raw, str | int | float):
            raise Refused(f'{key} cannot be "{shown(raw)[:60]}"')
        return self.read_text(clean(shown(raw)).strip(), key, rules)

    def read_text(self, text: str, key: str, rules: Rulebook) -> Value:
        if len(text) > limits.TEXT_LENGTH:
            raise Refused(f"{key} is longer than {limits.TEXT_LENGTH:,} characters")
        return text

    def options(self, rules: Rulebook) -> Collection[str]:
        return ()


class Name(Kind):
    def read_text(self, text: str, key: str, rules: Rulebook) -> Value:
        return new_name(text)


class Number(Kind):
    def __init__(
        self, low: int = -limits.NUMBER, high: int = limits.NUMBER, places: int = 0
    ) -> None:
        self.low, self.high, self.places = low, high, places

    def read_text(self, text: str, key: str, rules: Rulebook) -> int | float:
        plain = text.replace("−", "-")
        if not _DECIMAL.fullmatch(plain) or Decimal(plain) * 10**self.places != int(
            Decimal(plain) * 10**self.places
        ):
            wanted = f"a number in steps of {10**-self.places}" if self.places else "a whole number"
            raise Refused(f'{key} must be {wanted}, not "{text}"')
        number = Decimal(plain)
        if not self.low <= number <= self.high:
            raise Refused(f'{key} must be from {self.low:,} to {self.high:,}, not "{text}"')
        return int(number) if number == int(number) else float(number)


class Switch(Kind):
    def read_text(self, text: str, key: str, rules: Rulebook) -> Value:
        if text.lower() not in _SWITCH:
            raise Refused(f'{key} must be on or off (or yes, no, true, false), not "{text}"')
        return _SWITCH[text.lower()]

    def options(self, rules: Rulebook) -> Collection[str]:
        return "on", "off"


class OneOf(Kind):
    def __init__(self, *choices: str, aliases: Mapping[str, str] | None = None) -> None:
        self.choices, self.aliases = choices, aliases or {}

    def read_text(self, text: str, key: str, rules: Rulebook) -> Value:
        return self.aliases.get(text.lower()) or pick_option(text, self.options(rules), key)

    def options(self, rules: Rulebook) -> Collection[str]:
        return self.choices


class Species(OneOf):
    def options(self, rules: Rulebook) -> Collection[str]:
        return rules.species


class Notation(Kind):
    """A number, or dice to be rolled later."""

    def read_text(self, text: str, key: str, rules: Rulebook) -> Value:
        parsed = read_dice(text)
        return parsed.text if parsed.terms else parsed.constant


class ListOf(Kind):
    def __init__(self, each: Kind) -> None:
        self.each = each

    def read(self, raw: object, key: str, rules: Rulebook) -> tuple[str, ...]:
        raw = word(raw) if isinstance(raw, str) else raw
        parts = raw.parts if isinstance(raw, Word) else raw
        if not isinstance(parts, list | tuple):
            raise Refused(f'{key} must be a list, not "{shown(raw)[:60]}"')
        return tuple(str(self.each.read(part, key, rules)) for part in parts)

    def options(self, rules: Rulebook) -> Collection[str]:
        return self.each.options(rules)


class Tag(Name):
    def read_text(self, text: str, key: str, rules: Rulebook) -> Value:
        return new_name(text).lower().replace(" ", "-").replace("armor", "armour")


WHOLE, COUNT = Number(), Number(low=0)
TEXT, NAME, SWITCH, NOTATION, TAGS = Kind(), Name(), Switch(), Notation(), ListOf(Tag())


class Setting(NamedTuple):
    key: str
    kind: Kind
    default: Value | Callable[[Any], Value | None] | None = None  # a function takes the fighter
    summary: str = ""
    lasting: bool = True  # goes along into the library and the next fight


def numbers(*keys: str, default: int = 0) -> tuple[Setting, ...]:
    return tuple(Setting(key, WHOLE, default) for key in keys)


def read_dice(text: str) -> dice.Dice:
    try:
        return dice.parse(text)
    except dice.DiceError as error:
        raise Refused(str(error)[:1].upper() + str(error)[1:]) from None


def is_blank(raw: object) -> bool:
    """Whether the GM means "not set"."""
    return raw is None or (isinstance(raw, Word | str) and shown(raw).lower() in ("", "none"))


def read_settings(
    given: Mapping[str, object], known: Mapping[str, Setting], rules: Rulebook
) -> dict[str, Value | None]:
    """Reads each value by its setting. None stands for the default."""
    for key in given:
        if key not in known:
            raise Refused(f'There is no key "{key}"{hint(key, known, most=40)}')
    return {
        key: None if is_blank(raw) else known[key].kind.read(raw, key, rules)
        for key, raw in given.items()
    }


def merged(values: Mapping[str, Value], changes: Mapping[str, Value | None]) -> dict[str, Value]:
    return {key: value for key, value in {**values, **changes}.items() if value is not None}
