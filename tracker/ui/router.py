"""The stack of modes, and what they all share: the keymap, the theme and the message."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.controls.keyboard_layouts import latin_key
from tracker.controls.keymap import Keymap
from tracker.model.errors import Refused, TrackerError
from tracker.model.progress import Stopped
from tracker.model.text import clean
from tracker.storage import preferences
from tracker.table import faults
from tracker.ui import themes
from tracker.ui.long_work import LongWork
from tracker.ui.mode import Mode

if TYPE_CHECKING:
    from tracker.web.child import PageServer
    from tracker.web.messages import Request

# Some terminals send these for the keys that they stand for.
_SAME_AS = {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+[": "escape"}
_SAME_AS |= dict.fromkeys(("ctrl+j", "ctrl+m", "ctrl+enter"), "enter")


class Router:
    """This gives each key to the mode on top, and finishes with it before taking the next."""

    def __init__(self, saves: Path, home: Callable[[Router], Mode]) -> None:
        """`home` makes the home screen, which opens fights and so cannot be imported by them."""
        self.saves, self._home = saves, home
        self.modes: list[Mode] = []
        self.is_finished = False
        self.message, self.message_style = "", ""
        self.wake: Callable[[], None] = lambda: None  # Any thread may ask for a new frame.
        self.queue_request: Callable[[PageServer, Request], None] = lambda page, request: None
        self.work = LongWork()
        self.page: PageServer | None = None  # It outlasts a fight, to follow the GM to the next.
        config = preferences.read_config()
        self.keymap = Keymap(config.keys)
        self.colours, trouble = themes.load(config.theme)
        problems = [*config.problems, *self.keymap.problems, trouble]
        self.say(" · ".join(filter(None, problems)), "$warn")

    def say(self, text: str, style: str = "") -> None:
        """Show a message until the next key."""
        self.message, self.message_style = clean(text), style

    # The modes

    def open(self, mode: Mode) -> None:
        self.modes.append(mode)

    def close_top(self) -> None:
        self.modes.pop().on_closing()
        self.is_finished = not self.modes

    def close_prompts(self) -> None:
        while len(self.modes) > 1 and not self.modes[-1].outlasts_a_command():
            self.close_top()

    def close_all(self) -> str:
        """Close every mode, and return what they have to tell the GM."""
        closing, self.modes = self.modes, []
        return "\n".join(filter(None, (mode.on_closing() for mode in reversed(closing))))

    def start_over(self, mode: Mode) -> None:
        self.close_all()
        self.open(mode)

    def go_home(self) -> None:
        last_words = self.close_all()
        self.open(self._home(self))
        self.say(last_words or self.message, "$warn")

    def quit(self) -> None:
        self.is_finished = True
        self.work.stop()

    def stop_page(self) -> None:
        if self.page:
            self.page.stop()
        self.page = None

    def tell_the_seats(self) -> None:
        seating = self.modes[0].seating(self.page) if self.modes else None
        if self.page:
            self.page.publish(seating)

    async def hear(self, page: PageServer, request: Request) -> None:
        """Handle a seat's request, as if it were a key. Even after a fault, it gets its reply."""
        from tracker.web.messages import NOT_POSSIBLE, Reply

        reply: Reply | None = NOT_POSSIBLE
        try:
            reply = await self.modes[0].hear(page, request)
            self.tell_the_seats()
        finally:
            if reply:
                page.reply(request, reply)

    def next_theme(self) -> None:
        names = themes.names()
        now = names.index(self.colours.name) if self.colours.name in names else -1
        self.colours, trouble = themes.load(names[(now + 1) % len(names)])
        self.say(trouble or f"Theme: {self.colours.name}", "$warn" if trouble else "")
        if not trouble:
            preferences.remember_theme(self.colours.name)

    # Keys and pastes

    async def press(self, key: str) -> None:
        prefix, _, rest = key.partition("+")
        if prefix not in ("alt", "escape") or not rest:
            await self._deliver(key)
        elif self.modes[-1].is_alt_key(rest, in_a_burst=prefix == "escape"):
            await self._deliver(f"alt+{rest}")
        else:
            await self._deliver("escape")
            if not self.is_finished:
                await self._deliver(rest)

    async def _deliver(self, key: str) -> None:
        self.say("")
        mode = self.modes[-1]
        is_rebound = mode.follows_keymap and key in self.keymap.names
        if key[:-1] == "ctrl+":
            key = f"ctrl+{latin_key(key[-1]) or key[-1]}"
        elif len(key) == 1 and not (key.isascii() or mode.takes_text or is_rebound):
            if (latin := latin_key(key)) is None:
                self.say(f'"{key}" is not a hotkey: switch to a Latin keyboard layout.', "$warn")
                return
            key = latin
        key = "escape" if key == "ctrl+c" and self.modes[1:] else _SAME_AS.get(key, key)
        await mode.press(key)

    async def paste(self, text: str) -> None:
        self.say("")
        mode = self.modes[-1]
        lines = [line for line in map(clean, text.splitlines()) if line.strip()]
        if not mode.takes_paste:
            raise Refused("Nothing was pasted: nothing here takes text.")
        if len(lines) > 1 and not await mode.paste_lines(lines):
            raise Refused(f"Nothing was pasted: this takes one line, and that is {len(lines):,}.")
        if len(lines) <= 1 and (line := lines[0] if lines else clean(text.strip("\r\n"))):
            await mode.paste(line)

    @contextmanager
    def guarding(self, doing: str) -> Iterator[None]:
        """Turn a refusal, a stop or a fault of our own into a message."""
        try:
            yield
        except TrackerError as error:
            self.say(str(error), "$bad")
        except Stopped:
            self.say("Stopped. The fight is as it was.", "$warn")
        except Exception as error:
            self.say(faults.report_once(error, doing), "$bad")
