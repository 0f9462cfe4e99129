"""Branches as a save holds them: `[[branches]]`, each with a `[[branches.history]]` of its own."""

from __future__ import annotations

import re

from attrs import frozen

from tracker.model.errors import FileFault
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.history import MAIN, Branch, Entry, as_array_item
from tracker.storage.toml import parse_toml

HEADER = b"[[branches]]\n"
_NESTED_ENTRY = b"[[branches.history]]\n"


@frozen
class _Stored:
    number: int
    parent: int
    fork: int
    history: tuple[Entry, ...] = ()


def split_before(header: bytes, data: bytes) -> list[bytes]:
    """Split the data before each line that is this header."""
    return re.split(rb"(?<=\n)(?=%s)" % re.escape(header), data) if data else []


def encode(branch: Branch) -> bytes:
    head = f"number = {branch.number}\nparent = {branch.parent}\nfork = {branch.fork}\n\n"
    nested = re.sub(rb"(?m)^(\[\[?)history\b", rb"\1branches.history", b"".join(branch.texts))
    return HEADER + head.encode() + nested


def from_bytes(data: bytes) -> list[Branch]:
    """Read branches from bytes that are just as `encode` wrote them, parsing no entry."""
    branches = []
    for text in split_before(HEADER, data):
        head, *entries = split_before(_NESTED_ENTRY, text)
        numbers = parse_toml(head.removeprefix(HEADER).decode(), "a branch")
        stored = from_plain(numbers, _Stored, "branches")
        texts = (re.sub(rb"(?m)^(\[\[?)branches\.", rb"\1", entry) for entry in entries)
        branches.append(Branch(stored.number, stored.parent, stored.fork, tuple(texts)))
    return _checked(branches)


def from_tables(tables: object) -> list[Branch]:
    return _checked(
        [
            Branch(
                stored.number,
                stored.parent,
                stored.fork,
                tuple(as_array_item("history", to_plain(entry)) for entry in stored.history),
            )
            for stored in from_plain(tables, list[_Stored], "branches")
        ]
    )


def _checked(branches: list[Branch]) -> list[Branch]:
    numbers = {branch.number for branch in branches if branch.number > MAIN and branch.texts}
    if len(numbers) < len(branches):
        raise FileFault("at branches: each needs a history, and a number of its own above 0")
    return branches
