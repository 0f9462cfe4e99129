"""The fight as the save has it, kept up to date for every open page."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from tracker.engine.state.fight import Fight
from tracker.model.errors import TrackerError
from tracker.storage.history import History
from tracker.table import faults
from tracker.table.save_watcher import SaveWatcher
from tracker.table.views.player_json import players_json

_POLL_SECONDS, HEARTBEAT_SECONDS = 0.1, 2


@frozen(eq=False)
class Reading:
    """One version of the save."""

    path: Path
    fight: Fight
    history: History
    text: str  # the players' JSON


class Signal:
    """Something that any number of tasks may wait for, again and again."""

    def __init__(self) -> None:
        self.next = asyncio.Event()

    def send(self) -> None:
        sent, self.next = self.next, asyncio.Event()
        sent.set()


class Feed:
    def __init__(self, path: Path) -> None:
        """Read the save, or refuse it. A save that goes bad later only makes the feed stale."""
        self.watcher, self._looking = SaveWatcher(path), asyncio.Lock()
        self.any_change, self._visible_change = Signal(), Signal()
        self.reading, self.stale, self.closed = self._read(), False, False

    def _read(self) -> Reading:
        fight, history = self.watcher.read()
        return Reading(self.watcher.path, fight, history, json.dumps(players_json(fight, history)))

    def _poll(self) -> tuple[Reading, bool]:
        """Return the save and whether it is stale. No error is sent: it may name someone hidden."""
        try:
            return (self._read(), False) if self.watcher.has_news() else (self.reading, self.stale)
        except (TrackerError, OSError):
            return self.reading, True
        except Exception as error:
            faults.report(error, "the players' page")
            return self.reading, True

    async def catch_up(self) -> None:
        async with self._looking:
            reading, stale = await asyncio.to_thread(self._poll)
            if (reading.text, stale) != (self.reading.text, self.stale):
                self._visible_change.send()
            if (reading, stale) != (self.reading, self.stale):
                self.any_change.send()
            self.reading, self.stale = reading, stale

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            await self.catch_up()

    def close(self) -> None:
        self.closed = True
        self._visible_change.send()
        self.any_change.send()

    async def events(self) -> AsyncIterator[str]:
        """Yield server-sent events: the fight when it changes, and a status at every heartbeat.

        A command that the players cannot see sends nothing, so not even its time is known.
        """
        sent = ""
        while not self.closed:
            changed = self._visible_change.next
            if sent != self.reading.text:
                sent = self.reading.text
                yield f"event: fight\ndata: {sent}\n\n"
            yield f"event: status\ndata: {'stale' if self.stale else 'fresh'}\n\n"
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), HEARTBEAT_SECONDS)
