"""What any imported file comes to: people, and perhaps a field and a situation."""

from __future__ import annotations

from typing import Any, NamedTuple

from attrs import Factory, define

from tracker.model.state import Square


class Tag(NamedTuple):
    """A status that someone arrives with."""

    name: str
    turns: int = 0  # of `anchor`'s turns; 0 is until cleared
    anchor: str = ""  # a recruit's key
    at_end: bool = False
    hidden: bool = False


class Recruit(NamedTuple):
    where: str  # the place in the file, for a message
    name: str
    values: dict[str, Any]
    copies: object = 1  # a number or dice
    tags: tuple[Tag, ...] = ()
    key: str = ""
    squares: tuple[Square, ...] = ()  # one for each copy


class Drawn(NamedTuple):
    kind: str
    name: str
    squares: frozenset[Square]


@define
class Bundle:
    title: str = ""
    recruits: list[Recruit] = Factory(list)
    left_out: list[str] = Factory(list)
    ours: bool = False  # in our own format, so an unknown key is a mistake
    columns: dict[str, str] = Factory(dict)  # a spreadsheet's headers, by the key each means
    rules: str = ""
    tables: dict[str, dict[str, Any]] = Factory(dict)  # scene, house, sides, items, custom
    walls: frozenset[Square] = frozenset()
    features: list[Drawn] = Factory(list)
    setup: list[str] = Factory(list)
