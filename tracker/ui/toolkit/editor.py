"""One line of text being typed."""

from __future__ import annotations

from tracker.model import limits
from tracker.model.text import clean
from tracker.ui.toolkit.lines import Line, Span, cells


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.at = text, len(text)

    def insert(self, text: str) -> None:
        # One past the limit, so that too long a paste is refused and not run in part.
        text = clean(text)[: max(0, limits.LINE_LENGTH + 1 - len(self.text))]
        self._splice(self.at, self.at, text)

    def key(self, key: str) -> None:
        at = self.at
        match key:
            case "backspace":
                self._splice(max(0, at - 1), at)
            case "delete" | "ctrl+d":
                self._splice(at, at + 1)
            case "ctrl+w":
                self._splice(self.text[:at].rstrip().rfind(" ") + 1, at)
            case "ctrl+u":
                self._splice(0, at)
            case "ctrl+k":
                self._splice(at, len(self.text))
            case "left" | "right":
                self.at = min(len(self.text), max(0, at + (1 if key == "right" else -1)))
            case "home" | "ctrl+a":
                self.at = 0
            case "end" | "ctrl+e":
                self.at = len(self.text)
            case "space":
                self.insert(" ")
            case _ if len(key) == 1:
                self.insert(key)

    def _splice(self, start: int, stop: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[stop:]
        self.at = start + len(text)

    def draw(self, width: int, prompt: str = "> ") -> Line:
        """The prompt and the text, scrolled so that the cursor shows."""
        room = max(2, width - cells(prompt) - 2)
        before = self.text[max(0, self.at - room) : self.at]
        while cells(before) > room:
            before = before[1:]
        under, after = self.text[self.at : self.at + 1] or " ", self.text[self.at + 1 :]
        return [Span(prompt, "accent bold"), Span(before), Span(under, "reverse"), Span(after)]
