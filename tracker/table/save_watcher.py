"""Following a fight from another process, by looking at its save."""

from __future__ import annotations

import os
from pathlib import Path

from tracker.engine.state.fight import Fight
from tracker.storage import catalogue, moved_saves
from tracker.storage.history import History
from tracker.storage.savefile import stamp_of
from tracker.table.loading import read_save


class SaveWatcher:
    """A watcher of one save, which moves on after a `save-as` and to the GM's next fight."""

    def __init__(self, path: Path) -> None:
        self.path, self._on_screen = catalogue.latest(path), moved_saves.on_screen()
        self._stamp = stamp_of(self.path)

    def read(self) -> tuple[Fight, History]:
        return read_save(self.path)

    def has_news(self) -> bool:
        before, self._on_screen = self._on_screen, moved_saves.on_screen()
        if self._on_screen and before and self._on_screen != before and self._is_at(before):
            self.path = self._on_screen
        elif stamp_of(self.path) == self._stamp and not moved_saves.moved_to(self.path):
            return False
        self.path = catalogue.latest(self.path)
        self._stamp = stamp_of(self.path)
        return True

    def is_left_behind(self) -> bool:
        """Say whether the GM has put another fight on screen since this one was last played."""
        if self._on_screen is None or self._is_at(self._on_screen):
            return False
        since, played = moved_saves.on_screen_since(), stamp_of(self.path)
        return since is not None and played is not None and since > played

    def _is_at(self, path: Path) -> bool:
        return os.path.realpath(catalogue.latest(path)) == os.path.realpath(self.path)
