"""A fight's commands, and the lines of play that were undone and cut off.

Entries stay as the save file's bytes until one is needed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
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
        """Return the GM's log of the command. An older release's log shows as it was written."""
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

    number: int  # higher for a branch that was left later
    parent: int
    fork: int
    texts: tuple[bytes, ...]


def as_array_item(array: str, plain: dict[str, Any]) -> bytes:
    """Return one `[[array]]` table as bytes, so that each is serialised once and then kept."""
    _, _, body = dump_toml({array: plain}).partition("\n")
    return f"[[{array}]]\n{body}\n".encode()


@lru_cache(maxsize=512)  # The players' views read the save again after every command.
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
        self.branches = sorted(branches, reverse=True)  # The branch left last comes first.
        self.size = sum(map(len, self.every_text()))
        self._parsed: dict[int, Entry] = {}

    def every_text(self) -> list[bytes]:
        """Return the text of every entry, in any branch. No command makes this list shorter."""
        return [*self.texts, *(text for branch in self.branches for text in branch.texts)]

    @property
    def undone(self) -> int:
        return len(self.texts) - self.position

    @property
    def last_line(self) -> str:
        """Return the line of the last command that has not been undone."""
        return self[self.position - 1].line

    def __getitem__(self, index: int) -> Entry:
        if index not in self._parsed:
            self._parsed[index] = parse_entry(self.texts[index], f"history[{index}]")
        return self._parsed[index]

    def append(self, entry: Entry) -> int:
        """Add an entry, and return how many undone commands it cut off into a new branch."""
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
        """Return a history that follows the branch, and how many commands the two lines share.

        The present line becomes the first branch of the new history.
        """
        chain = self._chain_to(branch)
        other, number = History(self.texts, 0, self.branches), self._next_number()
        for link in chain:
            if not 0 <= link.fork <= len(other.texts):
                raise Refused("That branch no longer fits the history, which was edited by hand")
            other.branches = [kept for kept in other.branches if kept.number != link.number]
            other._cut(link.fork, number)
            other._reparent(link.number, MAIN)
            other.texts += link.texts
            # What is left of this branch after the next fork keeps its number.
            number = link.number
        other.position = len(other.texts)
        return other, chain[0].fork

    def _chain_to(self, branch: Branch) -> list[Branch]:
        """Return the chain of branches from the present line to this branch, which comes last."""
        unused = {other.number: other for other in self.branches}
        chain = [unused.pop(branch.number)]
        while chain[0].parent != MAIN:
            if chain[0].parent not in unused:
                raise Refused("That branch goes on from one that is no longer in the save")
            chain.insert(0, unused.pop(chain[0].parent))
        return chain

    def _next_number(self) -> int:
        return self.branches[0].number + 1 if self.branches else MAIN + 1

    def _cut(self, position: int, number: int) -> None:
        """Move the entries after this position into a new branch."""
        if tail := tuple(self.texts[position:]):
            del self.texts[position:]
            self._parsed = {
                index: entry for index, entry in self._parsed.items() if index < position
            }
            self._reparent(MAIN, number, after=position)
            self.branches = sorted(
                [*self.branches, Branch(number, MAIN, position, tail)], reverse=True
            )

    def _reparent(self, parent: int, new_parent: int, *, after: int = -1) -> None:
        self.branches = [
            branch._replace(parent=new_parent)
            if branch.parent == parent and branch.fork > after
            else branch
            for branch in self.branches
        ]

    def newest_first(self) -> Iterator[tuple[int, Entry]]:
        """Yield the commands that have not been undone, each with its number, counted from 1."""
        return ((index + 1, self[index]) for index in reversed(range(self.position)))

    def oldest_first(self) -> Iterator[Entry]:
        return (self[index] for index in range(self.position))
