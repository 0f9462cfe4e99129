"""Splits what a terminal sends into keys, pastes and the terminal's own reports.

Older terminals send Alt+N as Escape and then n, so that pair is named by how it arrived:
`alt+n` if it came by itself, and `escape+n` if in a burst. The router decides what it means.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from tracker.ui.toolkit.sequences import key_of_character, keys_of_sequence

ESCAPE = "\x1b"
_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_SEQUENCE = re.compile(
    r"\x1b(\[M...|\[\[[A-E]|\[\d+\$|\[<[-\d;]+[mM]|\[[0-?]*\$?[@-Z^-~]|O[A-DFHMP-SXa-dj-y])",
    re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b{1,2}(\[(M.{0,2}|\[|<[-\d;]*|[0-?]*|\?[\d;]*\$)|O)?", re.DOTALL)
# The mouse, the focus, a mode and the window's size.
_REPORT = re.compile(r"\[(<.*|[IO]|\?.*y|48;.*t)")
_AFTER_ESCAPE = {"b": "ctrl+left", "f": "ctrl+right", "tab": "shift+tab"}
_SLOW_LINE_SECONDS = 1.0


class Pasted(NamedTuple):
    text: str


class Report(NamedTuple):
    sequence: str


Input = str | Pasted | Report  # a string is the name of a key


def _is_windows_console() -> bool:
    return sys.platform == "win32" or "WT_SESSION" in os.environ


class Keyboard:
    def __init__(self, escape_seconds: float) -> None:
        """`escape_seconds` is how long an Escape waits for the rest of a sequence."""
        self._escape_seconds = escape_seconds
        self._waiting = ""
        self._waiting_since = 0.0
        self._paste: list[str] | None = None
        # Elsewhere this code may be the plain Backspace, which must not take a whole word.
        self._ctrl_h = "ctrl+backspace" if _is_windows_console() else "ctrl+h"

    def feed(self, data: str, now: float) -> Iterator[Input]:
        """`data` is what one read of the terminal gave."""
        if self._paste is None and self._waiting == ESCAPE and not data.startswith(("[", "O")):
            # Alt sends both together, so this was the Escape key itself.
            self._waiting = ""
            yield "escape"
        text, at = self._waiting + data, 0
        while at < len(text):
            if self._paste is not None:
                inputs, end = self._read_paste(self._paste, text, at)
            elif _UNFINISHED.fullmatch(text, at):
                break
            else:
                inputs, end = self._read_key(text, at)
            if end == at:
                break
            yield from inputs
            at = end
        self._waiting, self._waiting_since = text[at:], now

    def tick(self, now: float) -> list[Input]:
        """The keys that have waited long enough for the rest of a sequence."""
        rest = self._waiting.lstrip(ESCAPE)
        patience = _SLOW_LINE_SECONDS if len(rest) > 1 else self._escape_seconds
        if self._paste is not None or now - self._waiting_since < patience:
            return []
        waiting, self._waiting = self._waiting, ""
        if not rest:
            return ["escape"] * len(waiting)
        return [f"alt+{rest}"] if len(rest) == 1 else []

    def _read_paste(self, parts: list[str], text: str, at: int) -> tuple[list[Input], int]:
        if (end := text.find(_PASTE_ENDS, at)) >= 0:
            self._paste = None
            return [Pasted("".join(parts) + text[at:end])], end + len(_PASTE_ENDS)
        # The last few characters may be the first half of the closing sequence.
        end = max(at, len(text) - len(_PASTE_ENDS))
        parts.append(text[at:end])
        return [], end

    def _read_key(self, text: str, at: int) -> tuple[list[Input], int]:
        if text[at] != ESCAPE:
            return [self._ctrl_h if text[at] == "\b" else key_of_character(text[at])], at + 1
        if found := _SEQUENCE.match(text, at):
            if found[0] == _PASTE_BEGINS:
                self._paste = []
            elif _REPORT.fullmatch(found[1]):
                return [Report(found[0])], found.end()
            return [*keys_of_sequence(found[1])], found.end()
        if text[at + 1] != ESCAPE:
            key, end = key_of_character(text[at + 1].replace("\b", "\x7f")), at + 2
        elif (found := _SEQUENCE.match(text, at + 1)) and len(keys_of_sequence(found[1])) == 1:
            [key], end = keys_of_sequence(found[1]), found.end()
        else:
            return ["escape"], at + 1
        by_itself = at == 0 and end == len(text)
        return [_AFTER_ESCAPE.get(key) or f"{'alt' if by_itself else 'escape'}+{key}"], end
