"""Splits a table command into words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

# An unclosed quote runs to the end of the line, as it does while the GM is still typing.
_QUOTED = r'"(?:[^"]|"")*+(?:"|$)'
_WORD = re.compile(rf'(?:{_QUOTED}|,\s*|[^\s"])++')
_PIECE = re.compile(rf'{_QUOTED}|,\s*|[^",]+')
_KEYED = re.compile(r'([^\W\d][\w-]*\+?(?:@(?:"(?:[^"]|"")*"|[^="])*)?)=(.*)')
_ACTOR = re.compile(rf'\s*((?:{_QUOTED}|[^":])++):(.*)')
_PLAIN = re.compile(r'[^\s",:=*]+')


class Word(NamedTuple):
    raw: str  # as typed
    text: str  # without its quotes
    parts: tuple[str, ...]  # split at commas outside quotes

    @property
    def quoted(self) -> bool:
        return '"' in self.raw

    def keyed(self) -> tuple[str, Word] | None:
        """The two halves of KEY=VALUE. In KEY+=N and KEY-=N, the sign stays on the key."""
        if not (found := _KEYED.fullmatch(self.raw)):
            return None
        name, at, whose = found[1].partition("@")
        return re.sub(r"-(?!$)", "_", name.lower()) + at + word(whose).text, word(found[2])


def word(raw: str) -> Word:
    text, parts = "", [""]
    for piece in _PIECE.findall(raw):
        if piece.startswith(","):
            parts.append("")
        else:
            if piece.startswith('"'):
                closed = piece.count('"') % 2 == 0
                piece = piece[1 : -1 if closed else None].replace('""', '"')
            parts[-1] += piece
        text += piece
    return Word(raw, text, tuple(part.strip() for part in parts if part.strip()))


def split(line: str) -> list[Word]:
    return [word(raw) for raw in _WORD.findall(line)]


def join(words: Sequence[Word]) -> Word:
    return words[0] if len(words) == 1 else word(" ".join(one.raw for one in words))


def split_actor(line: str) -> tuple[str, str] | None:
    """What stands before and after the first colon outside quotes."""
    found = _ACTOR.fullmatch(line)
    return (word(found[1]).text.strip(), found[2]) if found else None


@lru_cache(maxsize=4096)
def quote(text: str) -> str:
    """Text as one word of a command."""
    return text if _PLAIN.fullmatch(text) else '"' + text.replace('"', '""') + '"'
