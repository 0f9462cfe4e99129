"""One line of text being typed."""

from __future__ import annotations

from collections.abc import Callable

from tracker.model import limits
from tracker.model.text import clean
from tracker.ui.toolkit.characters import character_after, character_before, word_after, word_before
from tracker.ui.toolkit.lines import Line, Span, cells

Motion = Callable[[str, int], int]  # from the text and the cursor to another place in the text


def _line_start(text: str, at: int) -> int:
    return 0


def _line_end(text: str, at: int) -> int:
    return len(text)


def _after_last_space(text: str, at: int) -> int:
    return text[:at].rstrip().rfind(" ") + 1


def _by_key(motions: dict[str, Motion]) -> dict[str, Motion]:
    return {key: motion for keys, motion in motions.items() for key in keys.split()}


_MOVES = _by_key(
    {
        "left ctrl+b": character_before,
        "right ctrl+f": character_after,
        "ctrl+left alt+left alt+b": word_before,
        "ctrl+right alt+right alt+f": word_after,
        "home ctrl+a ctrl+home super+left": _line_start,
        "end ctrl+e ctrl+end super+right": _line_end,
    }
)
_DELETES = _by_key({"backspace": character_before, "delete ctrl+d": character_after})
_CUTS = _by_key(
    {
        "ctrl+backspace alt+backspace": word_before,
        "ctrl+delete alt+delete alt+d": word_after,
        "ctrl+w": _after_last_space,
        "ctrl+u super+backspace": _line_start,
        "ctrl+k": _line_end,
    }
)


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)
        self._given, self._cut = text, ""

    @property
    def holds_typing(self) -> bool:
        """Whether anything of the user's would be lost with the line."""
        return self.text not in ("", self._given)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        # One past the limit, so that too long a paste is refused and not run in part.
        text = clean(text)[: max(0, limits.LINE_LENGTH + 1 - len(self.text))]
        self._splice(self.at, self.at, text)

    def key(self, key: str) -> bool:
        """Returns whether the key is one of the editor's."""
        if key in _MOVES:
            self.at = _MOVES[key](self.text, self.at)
        elif motion := _DELETES.get(key) or _CUTS.get(key):
            start, stop = sorted((self.at, motion(self.text, self.at)))
            if key in _CUTS and start < stop:
                self._cut = self.text[start:stop]
            self._splice(start, stop)
        elif key == "ctrl+y":
            self.insert(self._cut)
        elif key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else key)
        else:
            return False
        return True

    def _splice(self, start: int, stop: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.at = start + len(text)

    def draw(self, width: int, prompt: str = "> ") -> Line:
        """The prompt and the text, scrolled so that the cursor shows."""
        text, at, room = self.text, self.at, max(2, width - cells(prompt) - 2)
        start = character_before(text, at - room + 1) if at > room else 0
        while cells(text[start:at]) > room:
            start = character_after(text, start)
        stop = character_after(text, at)
        return [
            Span(prompt, "accent bold"),
            Span(text[start:at]),
            Span(text[at:stop] or " ", "reverse"),
            Span(text[stop:]),
        ]
