"""The data that every imported file is read into: recruits, and perhaps a map and settings."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from attrs import Factory, define

from tracker.model import progress
from tracker.model.errors import Refused
from tracker.model.statblock import StatBlock
from tracker.model.state import Square

STAT_BLOCK_TEXT = "stat block text (traits, actions, spells)"


class Tag(NamedTuple):
    """A status that someone arrives with."""

    name: str
    turns: int = 0  # how many of `anchor`'s turns it lasts; 0 is until cleared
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
    creature: str = ""  # what they are, if the file calls them something else
    traits: Mapping[str, Any] = {}  # statuses and triggers, as our own files give them
    block: Callable[[], StatBlock] | None = None  # read only if the rules have a use for it
    unread: tuple[str, ...] = ()  # what the file says of their figures that could not be read


class Drawn(NamedTuple):
    kind: str
    name: str
    squares: frozenset[Square]
    is_open: bool = False


@define
class Bundle:
    title: str = ""
    recruits: list[Recruit] = Factory(list)
    left_out: list[str] = Factory(list)
    faults: list[str] = Factory(list)  # bad entries: a fight refuses, the library names them
    remarks: list[str] = Factory(list)  # for the log: how something doubtful was read
    unread: list[str] = Factory(list)  # for the log: figures that were left unset, and whose
    label: str = ""  # what to call it among the file's encounters, if not its title
    spare: bool = False  # offered beside the others, but never the default
    ours: bool = False  # in our own format, so an unknown key is a mistake
    columns: dict[str, str] = Factory(dict)  # a spreadsheet's headers, by the key each means
    rules: str = ""
    tables: dict[str, dict[str, Any]] = Factory(dict)  # scene, house, sides, items, custom
    walls: frozenset[Square] = frozenset()
    features: list[Drawn] = Factory(list)
    setup: list[str] = Factory(list)
    next_scene: str = ""  # a whole path

    @contextmanager
    def reading(self, where: str, name: object = "") -> Iterator[None]:
        """Record a refusal within the block as one entry's fault, so the others are still read."""
        progress.stop_if_asked()
        try:
            yield
        except Refused as refusal:
            self.faults.append(f"{entry_named(where, name)}: {'; '.join(refusal.reasons)}")

    def leave_out(self, what: str) -> None:
        # The log names only the first few, so looking further for a repeat is wasted time.
        if what not in self.left_out[:50]:
            self.left_out.append(what)


def entry_named(where: str, name: object) -> str:
    """Return a place in a file for a message, with the start of the name that is there."""
    if not isinstance(name, str) or not name or name in where:
        return where
    return f"{where} ({name[:40]}…)" if len(name) > 40 else f"{where} ({name})"
