"""A fight's commands, and the lines of play that were undone and cut off.

Entries stay as the save file's bytes until one is needed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import Factory, frozen

from tracker.model.errors import FileFault, Refused
from tracker.model.facts import AutoTurn, Fact, Outcome
from tracker.narration.account import narrate
from tracker.narration.audience import Audience, LogLine
from tracker.narration.gm_log import gm_log
from tracker.storage.changes import Change
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.edits import Edit
from tracker.storage.migration import migrated_change
from tracker.storage.old_log import OldLogLine, facts_from
from tracker.storage.toml import dump_toml, parse_toml

FORMAT = 3  # of the save, and of each entry that this release writes
MAIN = 0  # the number of the line that is being played


@frozen
class Entry:
    line: str
    facts: tuple[Fact, ...] = ()
    before: dict[str, Any] = Factory(dict)
    after: dict[str, Any] = Factory(dict)
    edits: tuple[Edit, ...] = ()

    format: int = 2  # An entry stays as it was written, and is migrated when it is used.
    events: tuple[OldLogLine, ...] = ()  # what formats 1 and 2 have in place of facts

    @property
    def happened(self) -> Sequence[Fact]:
        return self.facts or facts_from(self.events)

    @property
    def log(self) -> list[LogLine]:
        """Return the GM's log of it. An older release's log shows as it was written."""
        return gm_log(self.facts) or [
            LogLine(old.kind, old.text) for old in self.events if old.text
        ]

    @property
    def full_log(self) -> list[LogLine]:
        """Return the log, and after it the account if the command resolved anything."""
        has_a_story = any(isinstance(fact, Outcome | AutoTurn) for fact in self.facts)
        return self.log + (narrate(self.facts, Audience()) if has_a_story else [])

    def change(self, rules: str) -> Change:
        change = Change(self.before, self.after, self.edits)
        return change if self.format == FORMAT else migrated_change(change, rules)


class Branch(NamedTuple):
    """Commands that go on from the first `fork` commands of another line, its parent."""

    number: int  # a branch left later has a higher one
    parent: int
    fork: int
    texts: tuple[bytes, ...]


def as_array_item(array: str, plain: dict[str, Any]) -> bytes:
    """One `[[array]]` table, so that each can be serialised once and its text kept."""
    _, _, body = dump_toml({array: plain}).partition("\n")
    return f"[[{array}]]\n{body}\n".encode()


def parse_entry(text: bytes, place: str) -> Entry:
    tables = parse_toml(text.decode(errors="replace"), place).get("history")
    if not isinstance(tables, list) or len(tables) != 1:
        raise FileFault(f"{place} is not one entry")
    return from_plain(tables[0], Entry, place)


class History:
    def __init__(
        self, texts: Iterable[bytes] = (), undone: int = 0, branches: Iterable[Branch] = ()
    ) -> None:
        self.texts = list(texts)
        self.position = len(self.texts) - min(max(0, undone), len(self.texts))
        self.branches = sorted(branches, reverse=True)  # the last one left comes first
        self.size = sum(map(len, self.every_text()))
        self._parsed: dict[int, Entry] = {}

    def every_text(self) -> list[bytes]:
        """Of all that was ever played. No command makes this list shorter."""
        return [*self.texts, *(text for branch in self.branches for text in branch.texts)]

    @property
    def undone(self) -> int:
        return len(self.texts) - self.position

    @property
    def last_line(self) -> str:
        """Of the last command in force."""
        return self[self.position - 1].line

    def __getitem__(self, index: int) -> Entry:
        if index not in self._parsed:
            self._parsed[index] = parse_entry(self.texts[index], f"history[{index}]")
        return self._parsed[index]

    def append(self, entry: Entry) -> int:
        """Returns how many undone commands this has cut off, and so made a branch."""
        text, cut_off = as_array_item("history", to_plain(entry)), 0
        is_a_redo = self.undone and self.texts[self.position] == text
        if not is_a_redo:
            cut_off = self.undone
            self._cut(self.position, self._next_number())
            self.texts.append(text)
            self.size += len(text)
        self._parsed[self.position] = entry
        self.position += 1
        return cut_off

    def along(self, branch: Branch) -> tuple[History, int]:
        """This history with that branch as its line, and the present line as the first branch.

        Also returns how many commands the two lines share.
        """
        chain = self._way_to(branch)
        other, number = History(self.texts, 0, self.branches), self._next_number()
        for link in chain:
            if not 0 <= link.fork <= len(other.texts):
                raise Refused("That branch no longer fits the history, which was edited by hand")
            other.branches = [one for one in other.branches if one.number != link.number]
            other._cut(link.fork, number)
            other._adopt(link.number, MAIN)
            other.texts += link.texts
            number = link.number  # what is left of it, beyond the next fork, keeps its place
        other.position = len(other.texts)
        return other, chain[0].fork

    def _way_to(self, branch: Branch) -> list[Branch]:
        """The branches that lead there from the present line, ending with it."""
        unused = {one.number: one for one in self.branches}
        chain = [unused.pop(branch.number)]
        while chain[0].parent != MAIN:
            if chain[0].parent not in unused:
                raise Refused("That branch goes on from one that is no longer in the save")
            chain.insert(0, unused.pop(chain[0].parent))
        return chain

    def _next_number(self) -> int:
        return self.branches[0].number + 1 if self.branches else MAIN + 1

    def _cut(self, position: int, number: int) -> None:
        """Makes a branch of whatever comes after that position."""
        if tail := tuple(self.texts[position:]):
            del self.texts[position:]
            self._parsed = {index: one for index, one in self._parsed.items() if index < position}
            self._adopt(MAIN, number, after=position)
            self.branches = sorted(
                [*self.branches, Branch(number, MAIN, position, tail)], reverse=True
            )

    def _adopt(self, parent: int, new_parent: int, *, after: int = -1) -> None:
        self.branches = [
            one._replace(parent=new_parent) if one.parent == parent and one.fork > after else one
            for one in self.branches
        ]

    def newest_first(self) -> Iterator[tuple[int, Entry]]:
        """The commands that have not been undone, each with its number, counted from 1."""
        return ((index + 1, self[index]) for index in reversed(range(self.position)))

    def oldest_first(self) -> Iterator[Entry]:
        return (self[index] for index in range(self.position))
