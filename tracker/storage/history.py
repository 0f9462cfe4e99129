"""A fight's commands. Entries stay as the save file's bytes until one is needed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from attrs import Factory, frozen

from tracker.model.errors import FileFault
from tracker.model.state import LogLine
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.toml import dump_toml, parse_toml


@frozen
class Entry:
    line: str
    events: tuple[LogLine, ...] = ()
    before: dict[str, Any] = Factory(dict)
    after: dict[str, Any] = Factory(dict)


def as_array_item(array: str, plain: dict[str, Any]) -> bytes:
    """One `[[array]]` table, so that each can be serialised once and its text kept."""
    _, _, body = dump_toml({array: plain}).partition("\n")
    return f"[[{array}]]\n{body}\n".encode()


class History:
    def __init__(self, texts: list[bytes] | None = None, undone: int = 0) -> None:
        self.texts = texts or []
        self.position = len(self.texts) - min(max(0, undone), len(self.texts))
        self.size = sum(map(len, self.texts))
        self._parsed: dict[int, Entry] = {}

    @property
    def undone(self) -> int:
        return len(self.texts) - self.position

    @property
    def last_line(self) -> str:
        """Of the last command in force."""
        return self[self.position - 1].line

    def __getitem__(self, index: int) -> Entry:
        if index not in self._parsed:
            place = f"history[{index}]"
            tables = parse_toml(self.texts[index].decode(errors="replace"), place).get("history")
            if not isinstance(tables, list) or len(tables) != 1:
                raise FileFault(f"{place} is not one entry")
            self._parsed[index] = from_plain(tables[0], Entry, place)
        return self._parsed[index]

    def append(self, entry: Entry) -> None:
        """What had been undone can no longer be redone."""
        text = as_array_item("history", to_plain(entry))
        for index in range(self.position, len(self.texts)):
            self.size -= len(self.texts.pop())
            self._parsed.pop(index, None)
        self._parsed[self.position] = entry
        self.texts.append(text)
        self.size += len(text)
        self.position += 1

    def newest_first(self) -> Iterator[tuple[int, Entry]]:
        """The commands that have not been undone, each with its number, counted from 1."""
        return ((index + 1, self[index]) for index in reversed(range(self.position)))

    def log(self) -> Iterator[LogLine]:
        return (event for index in range(self.position) for event in self[index].events)
