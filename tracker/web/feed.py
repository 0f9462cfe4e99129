"""The players' JSON, kept up to date, and sent to every open page."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from tracker.model.errors import TrackerError
from tracker.table import faults
from tracker.table.save_watcher import SaveWatcher
from tracker.table.views.player_json import players_json

_POLL_SECONDS, _HEARTBEAT_SECONDS = 0.1, 2


class Feed:
    def __init__(self, path: Path) -> None:
        """Read the save, or refuse it. A save that goes bad later only makes the feed stale."""
        self._follower, self._changed = SaveWatcher(path), asyncio.Event()
        self.text, self.stale, self.closed = self._read(), False, False

    def _read(self) -> str:
        return json.dumps(players_json(*self._follower.read()))

    def _poll(self) -> tuple[str, bool]:
        """Return the JSON and whether it is stale. No error is sent: it may name someone hidden."""
        try:
            return (self._read(), False) if self._follower.has_news() else (self.text, self.stale)
        except (TrackerError, OSError):
            return self.text, True
        except Exception as error:
            faults.report(error, "the players' page")
            return self.text, True

    async def follow(self) -> None:
        """Poll the save, waking the pages only if their view changes.

        A command that the players cannot see sends nothing, so not even its time is known.
        """
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if (latest := await asyncio.to_thread(self._poll)) != (self.text, self.stale):
                self.text, self.stale = latest
                self._wake_the_pages()

    def close(self) -> None:
        self.closed = True
        self._wake_the_pages()

    def _wake_the_pages(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def events(self) -> AsyncIterator[str]:
        """Yield server-sent events: the fight when it changes, and a status at every heartbeat."""
        sent = ""
        while not self.closed:
            changed = self._changed
            if sent != self.text:
                sent = self.text
                yield f"event: fight\ndata: {sent}\n\n"
            yield f"event: status\ndata: {'stale' if self.stale else 'fresh'}\n\n"
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), _HEARTBEAT_SECONDS)
