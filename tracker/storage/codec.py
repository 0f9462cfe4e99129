"""The model to plain data and back. Reading is strict, and strips control characters."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

import attrs
import cattrs

from tracker.model import limits
from tracker.model.errors import FileFault, Refused
from tracker.model.facts import Fact, Person
from tracker.model.modifiers import Modifier
from tracker.model.state import Item, Square, Value
from tracker.model.text import clean, hint
from tracker.model.weapon import Weapon

T = TypeVar("T")
_LARGEST = 2**63 - 1


def _only(kind: type[T], words: str) -> Callable[[object, object], T]:
    def structure(value: object, _: object = None) -> T:
        if type(value) is not kind or (isinstance(value, int) and abs(value) > _LARGEST):
            raise Refused(f"expected {words}, found {value!r:.40}")
        return value

    return structure


_whole, _string = _only(int, "a whole number"), _only(str, "text in quotes")


def _text(value: object, _: object = None) -> str:
    return clean(_string(value, None))


def _number(value: object, _: object = None) -> int | float | None:
    return value if isinstance(value, float) and math.isfinite(value) else _whole(value, None)


def _value(value: object, _: object) -> object:
    if isinstance(value, list):
        if all(isinstance(part, dict) for part in value):
            return tuple(_CONVERTER.structure(value, list[Weapon]))
        if all(type(part) is int for part in value):
            return tuple(_whole(part, None) for part in value)
        return tuple(map(_text, value))
    if isinstance(value, bool):
        return value
    return _text(value) if isinstance(value, str) else _number(value)


def _plain_value(value: Value) -> object:
    if isinstance(value, tuple):
        return [to_plain(part) if isinstance(part, Weapon) else part for part in value]
    return value


def _square(value: object, _: object = None) -> Square:
    return Square.read(",".join(map(str, value)) if isinstance(value, list) else _text(value))


def _squares(value: object, _: object) -> frozenset[Square]:
    squares = value if isinstance(value, list) else _text(value).split()
    if len(squares) > limits.SQUARES:
        raise Refused(f"more than {limits.SQUARES:,} squares")
    return frozenset(map(_square, squares))


def _items(value: object, _: object) -> tuple[Item, ...]:
    return tuple(Item.read(_text(one)) for one in _only(list, "a list in [brackets]")(value, None))


def _person(value: object, _: object) -> Person:
    """Read `c2: Orc`, or `unseen c2: Orc`."""
    if not (found := re.fullmatch(r"(?:(unseen|early) )?(\w+): ?(.*)", _text(value))):
        raise Refused(f"expected an id and a name, found {value!r:.40}")
    return Person(found[2], found[3], cast("Any", found[1] or "seen"))


def _modifier(value: object, _: object) -> Modifier:
    amount, _space, why = _text(value).partition(" ")
    return Modifier(int(amount), why)


_KINDS_OF_FACT = {kind.__name__: kind for kind in Fact.__subclasses__()}


def _facts(tables: list[dict[str, Any]], _: object) -> tuple[Fact, ...]:
    facts: list[Fact] = []
    for table in tables:
        fields: dict[str, Any] = {"who": None, **table}
        if (kind := _KINDS_OF_FACT.get(name := fields.pop("fact", ""))) is None:
            raise Refused(f'there is no kind of fact called "{name}"')
        facts.append(_CONVERTER.structure(fields, kind))
    return tuple(facts)


def _plain_facts(facts: tuple[Fact, ...]) -> list[dict[str, Any]]:
    tables = ({"fact": type(fact).__name__, **to_plain(fact)} for fact in facts)
    return [{key: value for key, value in table.items() if value is not None} for table in tables]


def _plain_person(who: Person) -> str:
    return f"{who.id}: {who.name}" if who.sight == "seen" else f"{who.sight} {who.id}: {who.name}"


def _converter() -> cattrs.Converter:
    converter = cattrs.Converter(
        omit_if_default=True, forbid_extra_keys=True, unstruct_collection_overrides={tuple: list}
    )
    readers: dict[Any, Callable[[Any, Any], object]] = {
        int: _whole,
        str: _text,
        bool: _only(bool, "true or false"),
        Square: _square,
        Person: _person,
        Modifier: _modifier,
        int | float: _number,
        int | float | None: _number,
        Value: _value,
        frozenset[Square]: _squares,
        tuple[Item, ...]: _items,
        tuple[Fact, ...]: _facts,
    }
    writers: dict[Any, Callable[[Any], object]] = {
        Square: str,
        Person: _plain_person,
        Modifier: str,
        tuple[Fact, ...]: _plain_facts,
        Item: str,
        Value: _plain_value,
        frozenset[Square]: lambda squares: " ".join(map(str, sorted(squares))),
    }
    for kind, reader in readers.items():
        if isinstance(kind, type):
            converter.register_structure_hook(kind, reader)
        else:
            converter.register_structure_hook_func(_is(kind), reader)
    for kind, writer in writers.items():
        converter.register_unstructure_hook_func(_is(kind), writer)
    return converter


def _is(kind: object) -> Callable[[object], bool]:
    return lambda other: other == kind


_CONVERTER = _converter()


def to_plain(value: object) -> dict[str, Any]:
    plain: dict[str, Any] = _CONVERTER.unstructure(value)
    return plain


def from_plain(data: object, kind: type[T], place: str = "") -> T:
    """Raises FileFault with the path of the first value that is wrong."""
    try:
        return _CONVERTER.structure(data, kind)
    except Exception as error:
        first = cattrs.transform_error(error, place, _explain)[0]
        what, _, where = first.rpartition(" @ ")
        raise FileFault(f"at {where.lstrip('.') or 'the top'}: {what}") from None


def _explain(error: BaseException, kind: object) -> str:
    if isinstance(error, Refused):
        return error.reasons[0]
    if isinstance(error, cattrs.ForbiddenExtraKeysError):
        key = min(error.extra_fields)
        return f'unknown key "{key}"{hint(key, attrs.fields_dict(error.cl), most=0)}'
    return "it is missing" if isinstance(error, KeyError) else "it is the wrong kind of value"
