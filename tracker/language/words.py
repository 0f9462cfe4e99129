"""Splitting a table command into words."""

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
        """Return the two halves of KEY=VALUE. In KEY+=N and KEY-=N, the sign stays on the key."""
        if not (match := _KEYED.fullmatch(self.raw)):
            return None
        name, at, whose = match[1].partition("@")
        return re.sub(r"-(?!$)", "_", name.lower()) + at + word(whose).text, word(match[2])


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
    return words[0] if len(words) == 1 else word(" ".join(part.raw for part in words))


def split_actor(line: str) -> tuple[str, str] | None:
    """Return the text before and after the first colon outside quotes, or None if there is none."""
    match = _ACTOR.fullmatch(line)
    return (word(match[1]).text.strip(), match[2]) if match else None


@lru_cache(maxsize=4096)
def quote(text: str) -> str:
    """Return the text as one word of a command, quoted if need be."""
    return text if _PLAIN.fullmatch(text) else '"' + text.replace('"', '""') + '"'
