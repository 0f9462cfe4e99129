"""The router, with what every screen of the tracker shares: the saves folder, keys and theme."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.storage import preferences
from tracker.table import faults
from tracker.ui import theme
from tracker.ui.keys import Keymap
from tracker.ui.toolkit.router import Mode, Router

if TYPE_CHECKING:
    from tracker.web.child import PageServer


class AppRouter(Router):
    def __init__(self, saves: Path, home: Callable[[AppRouter], Mode]) -> None:
        """`home` makes the home screen, which opens fights and so cannot be imported by them."""
        super().__init__(faults.report)
        self.saves, self._home = saves, home
        self.page: PageServer | None = None  # it outlasts a fight, to follow the GM to the next
        config = preferences.read_config()
        self.keymap = Keymap(config.keys)
        self.theme, trouble = theme.load(config.theme)
        if problems := list(filter(None, [*config.problems, *self.keymap.problems, trouble])):
            self.say(" · ".join(problems), "warn")

    def is_rebound(self, key: str) -> bool:
        return self.modes[-1].follows_keymap and key in self.keymap.actions

    def stop_page(self) -> None:
        if self.page:
            self.page.stop()
        self.page = None

    def go_home(self) -> None:
        self.start_over(self._home(self))

    def next_theme(self) -> None:
        names = theme.names()
        now = names.index(self.theme.name) if self.theme.name in names else -1
        self.theme, trouble = theme.load(names[(now + 1) % len(names)])
        self.say(trouble or f"Theme: {self.theme.name}", "warn" if trouble else "")
        if not trouble:
            preferences.remember_theme(self.theme.name)
