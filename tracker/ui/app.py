"""The Textual side: one widget that shows the router's lines, and the terminal's events.

The panes are not widgets of their own, as opening the palette would then cost a new layout.
"""

from __future__ import annotations

import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Iterable
from contextlib import suppress

from rich.segment import Segment
from textual import _xterm_parser, constants, events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from tracker.model.text import clean
from tracker.ui.app_router import AppRouter
from tracker.ui.theme import Theme
from tracker.ui.toolkit.keyboard import Input, Keyboard, Pasted, Report
from tracker.ui.toolkit.lines import Line, Target, cells

_LEFT_BUTTON = 1


class InputParser(_xterm_parser.XTermParser):
    """Reads keys and pastes with our own `Keyboard`, and leaves the mouse and reports to Textual.

    Textual presses each character of a sequence that it does not know as a key. It does so with
    a few words from an input method, and with a paste that has a colour code in it.
    """

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._keyboard = Keyboard(constants.ESCAPE_DELAY)

    def feed(self, data: str) -> Iterable[Message]:
        return self._messages(self._keyboard.feed(data, time.monotonic()))

    def tick(self) -> Iterable[Message]:
        return self._messages(self._keyboard.tick(time.monotonic()))

    def _messages(self, inputs: Iterable[Input]) -> Iterable[Message]:
        for one in inputs:
            if isinstance(one, Pasted):
                yield events.Paste(one.text)
            elif isinstance(one, Report):
                messages = super().feed(one.sequence)
                yield from (each for each in messages if not isinstance(each, events.Key))
            else:
                yield events.Key(one, None)


# Textual has no setting for this. Its drivers take the name when the first app is made.
_xterm_parser.XTermParser = InputParser  # type: ignore[misc]


class Canvas(Widget):
    def __init__(self, router: AppRouter) -> None:
        super().__init__()
        self.router = router
        self.lines: list[Line] = []
        self._drawn: tuple[int, int, Theme] | None = None
        self._strips: dict[int, Strip] = {}

    def repaint(self) -> None:
        """Draws the frame anew, and refreshes only the rows that differ."""
        width, height = self.size
        before, self.lines = self.lines, self.router.draw(width, height)
        if self._drawn != (width, height, self.router.theme):
            self._drawn, self._strips = (width, height, self.router.theme), {}
            self.refresh()
        elif changed := [y for y, line in enumerate(self.lines) if line != before[y]]:
            for y in changed:
                self._strips.pop(y, None)
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every cell is already styled, so Textual's own pass over them can be skipped."""
        if self._drawn is None or self._drawn[:2] != self.size:
            self.repaint()
        return [self._strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        if y not in self._strips:
            style, system = self.router.theme.style, self.app.console.color_system
            line = self.lines[y] if y < len(self.lines) else []
            # The last line of defence: whatever a span holds, no control code is written.
            segments = [Segment(clean(span.text), style(span.style, system)) for span in line]
            self._strips[y] = Strip(Segment.simplify(segments), self.size.width)
        return self._strips[y]

    def target_at(self, x: int, y: int) -> Target | None:
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            x -= cells(span.text)
            if x < 0:
                return span.target
        return None


class TrackerApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    TITLE = "tracker"

    def __init__(self, router: AppRouter) -> None:
        super().__init__(ansi_color=not router.theme.colours)
        self.router, self.canvas = router, Canvas(router)
        self._repaint_due = False

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.set_interval(self.router.modes[0].tick_seconds, self._tick)
        self.call_after_refresh(self._settle_in)
        self.router.wake = self._wake
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # not on Windows
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self._leave)

    def _wake(self) -> None:
        self.post_message(events.Callback(self._repaint))

    def _settle_in(self) -> None:
        """What was loaded to get here stays, so no later collection need look through it."""
        self.router.painted()
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    async def on_event(self, event: events.Event) -> None:
        router = self.router
        if isinstance(event, events.Key):
            router.press(event.key)
        elif isinstance(event, events.Paste):
            router.paste(event.text)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            by = -1 if isinstance(event, events.MouseScrollUp) else 1
            router.scroll(self.canvas.target_at(event.x, event.y), by)
        elif isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
            if target := self.canvas.target_at(event.x, event.y):
                router.click(target)
        else:
            if not isinstance(event, events.MouseEvent):
                await super().on_event(event)
            return
        if router.finished:
            self.exit()
        elif not self._repaint_due:  # after the rest of a burst
            self._repaint_due = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._repaint_due = False
        self.canvas.repaint()
        self.canvas.call_after_refresh(self.router.painted)

    def _tick(self) -> None:
        if not self.is_headless and not os.isatty(0):
            self._leave()
        elif self.router.tick():
            self.canvas.repaint()

    def _leave(self) -> None:
        """Once the terminal is gone, a write to it would kill the thread that we wait for."""
        if not os.isatty(1):
            nowhere = os.open(os.devnull, os.O_RDWR)
            for descriptor in (1, 2):
                os.dup2(nowhere, descriptor)
        self.exit()


def run(router: AppRouter) -> int:
    app = TrackerApp(router)
    try:
        app.run()
    finally:
        last_words = router.close()
    if last_words:
        print(f"tracker: {last_words}", file=sys.stderr)
    return 1 if last_words else app.return_code or 0
