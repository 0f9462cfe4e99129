"""Sends each key to the mode on top, at once and in order, so that no burst can overtake one."""

from __future__ import annotations

from collections.abc import Callable

from tracker.model.errors import TrackerError
from tracker.model.text import clean
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.layouts import latin_key
from tracker.ui.toolkit.lines import Line, Span, Target, fit, paragraph

SMALLEST = (40, 14)
# What these keys are in a terminal that cannot tell them apart.
_SAME_AS = {
    "ctrl+j": "enter",
    "ctrl+m": "enter",
    "ctrl+enter": "enter",
    "ctrl+h": "backspace",
    "ctrl+i": "tab",
    "ctrl+[": "escape",
}
_WORD_KEYS = ("left", "right", "backspace", "delete", "b", "f")  # with Alt


class Mode:
    """Keys are single characters, or names such as space, enter and ctrl+w."""

    tick_seconds = 1.0
    follows_keymap = False  # whether the keys in the user's config apply

    @property
    def takes_text(self) -> bool:
        """Whether a letter is text. If not it is a hotkey, and is taken by its key's position."""
        return False

    @property
    def takes_paste(self) -> bool:
        return self.takes_text

    def line_being_typed(self) -> Editor | None:
        return None

    def key(self, key: str) -> None:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Takes one line, as if it had been typed."""

    def paste_lines(self, lines: list[str]) -> bool:
        """Returns whether the mode has a use for several lines."""
        return False

    def outlasts_command(self) -> bool:
        """Called as a command ends or is dropped. Returns whether the mode stays open."""
        return False

    def click(self, target: Target) -> None:
        if target[0] == "key":
            self.key({"esc": "escape"}.get(str(target[1]), str(target[1])))

    def scroll(self, target: Target | None, by: int) -> bool:
        """The wheel, over one of the base mode's panes. Returns whether it was."""
        return False

    def tick(self) -> bool:
        """Called now and then. Returns whether anything needs drawing again."""
        return False

    def painted(self) -> None:
        """Called after each frame, for work that should not hold it up."""

    def close(self) -> str:
        """Returns anything the user must be told once the screen is gone."""
        return ""


class LineMode(Mode):
    """A mode with one line to type on."""

    takes_text = True
    editor: Editor

    def line_being_typed(self) -> Editor:
        return self.editor

    def paste(self, text: str) -> None:
        self.editor.insert(text)


class Router:
    def __init__(self, report_fault: Callable[[Exception, str], str]) -> None:
        """`report_fault` writes down an error of our own, and returns what to tell the user."""
        self.modes: list[Mode] = []
        self.finished = False
        self.wake: Callable[[], None] | None = None  # asks for a new frame, from any thread
        self.message = Span("")
        self._remark = ""  # why a key or paste did nothing; shown over any mode until the next key
        self._report_fault = report_fault
        self._last_fault = self._fault_report = ""

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)

    def pop(self) -> None:
        self.modes.pop().close()
        self.finished = not self.modes

    def back_to_base(self) -> None:
        while len(self.modes) > 1 and not self.modes[-1].outlasts_command():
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
        if not self.modes or self.finished:
            return
        self.message, self._remark = Span(""), ""
        prefix, _, rest = key.partition("+")
        if prefix not in ("alt", "escape") or not rest:
            self._deliver(key)
        elif self._is_alt(rest, in_a_burst=prefix == "escape"):
            self._deliver(f"alt+{rest}")
            if rest not in (*_WORD_KEYS, "d"):
                self._remark = f"Alt+{rest} does nothing here. Escape by itself closes this."
        else:
            self.press("escape")
            self.press(rest)

    def _is_alt(self, key: str, *, in_a_burst: bool) -> bool:
        """Whether this was Alt with a key, or Escape with the key hard on its heels.

        Many terminals send the two alike, so in doubt it is the one that loses no typing.
        """
        mode = self.modes[-1]
        line = mode.line_being_typed()
        if line is None and not mode.takes_text:
            return key in ("left", "right") and not in_a_burst
        if key in _WORD_KEYS or (key == "d" and (line is None or line.at < len(line.text))):
            return True
        if in_a_burst:
            return False
        is_ordinary = len(key) == 1 or key == "space"
        return not is_ordinary or line is None or line.holds_typing

    def is_rebound(self, key: str) -> bool:
        """Whether the user has given the key a meaning of their own in the mode on top."""
        return False

    def _deliver(self, key: str) -> None:
        mode = self.modes[-1]
        if not key.isascii():
            if key[:-1] == "ctrl+":
                key = f"ctrl+{latin_key(key[-1]) or key[-1]}"
            elif len(key) == 1 and not mode.takes_text and not self.is_rebound(key):
                if (latin := latin_key(key)) is None:
                    self._remark = f'"{key}" is not a hotkey: switch to a Latin keyboard layout.'
                    return
                key = latin
        key = _SAME_AS.get(key, key)
        if key == "ctrl+c" and len(self.modes) > 1:
            key = "escape"
        self.guarded(lambda: mode.key(key), f"the key {key}")

    def paste(self, text: str) -> None:
        self.message, self._remark = Span(""), ""
        lines = [line for line in map(clean, text.splitlines()) if line.strip()]
        self.guarded(lambda: self._paste(lines or [clean(text.strip("\r\n"))]), "the paste")

    def _paste(self, lines: list[str]) -> None:
        mode = self.modes[-1]
        if not mode.takes_paste:
            self._remark = "Nothing was pasted: nothing here takes text."
        elif len(lines) > 1 and not mode.paste_lines(lines):
            self._remark = f"Nothing was pasted: this takes one line, and that is {len(lines):,}."
        elif len(lines) == 1 and lines[0]:
            mode.paste(lines[0])

    def click(self, target: Target) -> None:
        self._remark = ""
        self.guarded(lambda: self.modes[-1].click(target), "the click")

    def scroll(self, target: Target | None, by: int) -> None:
        """Anywhere but over a pane, the wheel is the up and down keys."""
        scrolled: list[bool] = []
        self.guarded(lambda: scrolled.append(self.modes[0].scroll(target, by)), "the wheel")
        if not any(scrolled):
            self.press("down" if by > 0 else "up")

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
            if self._remark:
                remark = paragraph(f" {clean(self._remark)}", width, "warn", indent=1)
                lines = [*lines, *[Line()] * height][: height - len(remark)] + remark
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
