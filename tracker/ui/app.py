"""The Textual app. It gives keys to the router, and keeps the screens in step with the modes.

Textual would send a key to the widget that has the focus, and the focus moves some time after the
key that moves it. In a burst, a letter meant for the palette would then act as a hotkey.
"""

from __future__ import annotations

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.message import Message

from tracker.ui import key_reader, long_work
from tracker.ui.router import Router
from tracker.ui.widgets.mode_screen import ModeScreen
from tracker.ui.widgets.pane import Pointed

if TYPE_CHECKING:
    from tracker.web.child import PageServer
    from tracker.web.messages import Request

key_reader.install()


class TrackerApp(App[None]):
    TITLE = "tracker"
    CSS_PATH = "tracker.tcss"
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    AUTO_FOCUS = None

    def __init__(self, router: Router) -> None:
        super().__init__(ansi_color=True)  # The theme fits itself to the terminal's colours.
        self.router, self.animation_level = router, "none"
        router.wake, router.work.show = self._wake, self.show
        router.queue_request = self._queue_request
        # Setting the theme in the usual way would have all the CSS parsed twice at launch.
        self.set_reactive(App.theme, self._registered_theme())
        self.stylesheet.set_variables(self.get_css_variables())

    async def on_mount(self) -> None:
        await self._catch_up()
        self.call_after_refresh(self._settle_in)
        self.set_interval(1, self._leave_if_the_terminal_has)
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # not on Windows
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self._leave)

    def _settle_in(self) -> None:
        """What was loaded to get here stays, so no later collection need look through it."""
        if not gc.isenabled():
            gc.freeze()
            gc.enable()

    def post_message(self, message: Message) -> bool:
        """Note each key as it arrives, so that long work can see an Escape that is still queued."""
        if isinstance(message, events.Key | events.Paste):
            self.router.work.typed_ahead.append(message)
        return super().post_message(message)

    async def on_event(self, event: events.Event) -> None:
        typed_ahead = self.router.work.typed_ahead
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif typed_ahead and typed_ahead[0] is event and not self.router.is_finished:
            typed_ahead.popleft()
            if isinstance(event, events.Key):
                await self.handle(self.router.press(event.key), f"the key {event.key}")
            else:
                await self.handle(self.router.paste(event.text), "the paste")

    async def on_pointed(self, message: Pointed) -> None:
        if not self.router.is_finished:
            await self.handle(self.router.modes[-1].point_at(message.target), "the mouse")

    def _queue_request(self, page: PageServer, request: Request) -> None:
        """Another thread calls this. The request waits its turn among the GM's keys."""

        async def hear() -> None:
            if page is self.router.page and not self.router.is_finished:
                await self.handle(self.router.hear(page, request), "a seat's request")

        self.post_message(events.Callback(hear))

    async def handle(self, handling: Awaitable[None], doing: str) -> None:
        with self.router.guarding(doing):
            await handling
        await self._catch_up()

    async def _catch_up(self) -> None:
        """Give each mode its screen before the next key, which may be typed into it."""
        if self.router.is_finished:
            self.exit()
            return
        if self._colours is not self.router.colours:
            self.theme = self._registered_theme()
        wanted = [screen for mode in self.router.modes if (screen := mode.own_screen)]
        with self.batch_update():
            while (shown := self.screen_stack[1:]) != wanted[: len(shown)]:
                await self.pop_screen()
            for screen in wanted[len(shown) :]:
                await self.push_screen(screen)
            if not self.router.work.typed_ahead:
                self.show()

    def show(self) -> None:
        if isinstance(screen := self.screen, ModeScreen) and self.router.modes:
            if not self.router.work.is_busy:
                with self.router.guarding("the seats"):
                    self.router.tell_the_seats()
            screen.show()
            screen.call_after_refresh(self._after_painting)

    def _wake(self) -> None:
        self.post_message(events.Callback(self.show))

    def _after_painting(self) -> None:
        if self.router.modes and not self.router.work.is_busy:
            long_work.collect_as_usual()
            with self.router.guarding("the last good copy"):
                self.router.modes[0].after_painting()

    def _registered_theme(self) -> str:
        self._colours = self.router.colours
        self.register_theme(theme := self._colours.as_theme(self.console.color_system))
        return theme.name

    def _leave_if_the_terminal_has(self) -> None:
        if not self.is_headless and not os.isatty(0):
            self._leave()

    def _leave(self) -> None:
        """Once the terminal is gone, a write to it would kill the thread that we wait for."""
        if not os.isatty(1):
            nowhere = os.open(os.devnull, os.O_RDWR)
            for descriptor in (1, 2):
                os.dup2(nowhere, descriptor)
        self.router.quit()
        self.call_later(self.exit)  # Any command first keeps what it has done.


def run(router: Router) -> int:
    app = TrackerApp(router)
    try:
        app.run()
    finally:
        last_words = router.close_all()
        router.stop_page()
    if last_words:
        print(f"tracker: {last_words}", file=sys.stderr)
    return 1 if last_words else app.return_code or 0
