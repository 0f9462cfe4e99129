"""Sends each key to the mode on top, at once and in order, so that no burst can overtake one."""

from __future__ import annotations

from collections.abc import Callable

from tracker.model.errors import TrackerError
from tracker.model.text import clean
from tracker.ui.toolkit.lines import Line, Span, Target, fit, paragraph

SMALLEST = (40, 14)


class Mode:
    """Keys are single characters, or names such as space, enter and ctrl+w."""

    tick_seconds = 1.0

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Only a mode that takes text does anything with it."""

    def click(self, target: Target) -> None:
        if target[0] == "key":
            self.key({"esc": "escape"}.get(str(target[1]), str(target[1])))

    def tick(self) -> bool:
        """Called now and then. Returns whether anything needs drawing again."""
        return False

    def painted(self) -> None:
        """Called after each frame, for work that should not hold it up."""

    def close(self) -> str:
        """Returns anything the user must be told once the screen is gone."""
        return ""


class Router:
    def __init__(self, report_fault: Callable[[Exception, str], str]) -> None:
        """`report_fault` writes down an error of our own, and returns what to tell the user."""
        self.modes: list[Mode] = []
        self.finished = False
        self.message = Span("")
        self._report_fault = report_fault
        self._last_fault = self._fault_report = ""

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)

    def pop(self) -> None:
        self.modes.pop().close()
        self.finished = not self.modes

    def back_to_base(self) -> None:
        while len(self.modes) > 1:
            self.pop()

    def start_over(self, mode: Mode) -> None:
        self.close()
        self.modes = [mode]

    def close(self) -> str:
        """Closes every mode. Returns what they have to tell the user."""
        closing, self.modes = self.modes, []
        return "\n".join(filter(None, (mode.close() for mode in reversed(closing))))

    def say(self, text: str, style: str = "") -> None:
        """Shows a message until the next key."""
        self.message = Span(clean(text), style)

    def press(self, key: str) -> None:
        if key.startswith("alt+"):  # Escape, with the next key hard on its heels
            self.press("escape")
            self.press(key.removeprefix("alt+"))
        elif self.modes and not self.finished:
            self.message = Span("")
            if key == "ctrl+c" and len(self.modes) > 1:
                key = "escape"
            self.guarded(lambda: self.modes[-1].key(key), f"the key {key}")

    def paste(self, text: str) -> None:
        self.guarded(lambda: self.modes[-1].paste(text.strip("\r\n")), "the paste")

    def click(self, target: Target) -> None:
        self.guarded(lambda: self.modes[-1].click(target), "the click")

    def tick(self) -> bool:
        changed: list[bool] = []
        self.guarded(lambda: changed.append(self.modes[0].tick()), "a check on the save")
        return any(changed)

    def painted(self) -> None:
        self.guarded(lambda: self.modes[0].painted(), "the last good copy")

    def guarded(self, work: Callable[[], None], doing: str) -> None:
        try:
            if self.modes:
                work()
        except TrackerError as error:
            self.say(str(error), "bad")
        except Exception as error:
            self.fault(error, doing)

    def fault(self, error: Exception, doing: str) -> None:
        """Reports an error of our own. One that repeats at every redraw is written down once."""
        if repr(error) != self._last_fault:
            self._last_fault, self._fault_report = repr(error), self._report_fault(error, doing)
        self.say(self._fault_report, "bad")

    def draw(self, width: int, height: int) -> list[Line]:
        if width < SMALLEST[0] or height < SMALLEST[1]:
            lines = paragraph("Too small: tracker needs {}x{}.".format(*SMALLEST), width)
        else:
            lines = self._draw_top(width, height)
        return [fit(line, width) for line in [*lines, *[Line()] * height][:height]]

    def _draw_top(self, width: int, height: int) -> list[Line]:
        try:
            return self.modes[-1].draw(width, height) if self.modes else []
        except Exception as error:
            self.fault(error, "the drawing of the screen")
            if len(self.modes) == 1:
                return paragraph(
                    f"{self.message.text} Keys still work: u undoes, q quits.", width, "bad"
                )
        self.pop()
        return self._draw_top(width, height)
