"""What an open page asks for again and again: everything that it shows, once that has changed."""

from __future__ import annotations

import asyncio
import json
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from hashlib import blake2b

from tracker.table.views.player_state import names_known
from tracker.table.views.snapshot import Json
from tracker.web.feed import HEARTBEAT_SECONDS, Feed
from tracker.web.limits import MOST_WAITING_FOR_NEWS
from tracker.web.link import Link
from tracker.web.seat import is_up

_UNREADABLE = "Waiting for the GM's save, so this may be old."
_LEFT_BEHIND = "The GM has opened another fight since this one, so this is old."


class News:
    def __init__(self, feed: Feed, link: Link | None) -> None:
        self._feed, self._link = feed, link
        self._waiting = Counter[str]()  # by device

    async def after(self, tag: str, device: str, me: Callable[[], Awaitable[Json]]) -> str | None:
        """Return the news once its tag differs from this one, or None after a short wait."""
        may_wait = self._waiting[device] < MOST_WAITING_FOR_NEWS
        deadline = time.monotonic() + HEARTBEAT_SECONDS * may_wait
        self._waiting[device] += may_wait
        try:
            while True:
                changed = self._feed.any_change.next
                body = self._body(await me())
                if (latest := blake2b(body.encode(), digest_size=8).hexdigest()) != tag:
                    return f'{{"tag": "{latest}", {body}}}'
                if self._feed.closed or (left := deadline - time.monotonic()) <= 0:
                    return None
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), left)
        finally:
            self._waiting -= Counter({device: may_wait})

    def _body(self, me: Json) -> str:
        """The fight is JSON already, and is too long to encode again for every page."""
        feed, link = self._feed, self._link
        is_old = link is None and feed.watcher.is_left_behind()
        page = {
            "trouble": _UNREADABLE if feed.stale else _LEFT_BEHIND if is_old else "",
            "takes_knocks": bool(link and link.seating.takes_knocks),
        }
        return f'"fight": {feed.reading.text}, "page": {json.dumps(page)}, "me": {json.dumps(me)}'

    async def for_an_onlooker(self, name: str) -> Json:
        """Return what is told to a player who has no seat, but has said which hero is theirs."""
        fight = self._feed.reading.fight
        up = fight.active if name else None
        return {"is_up": bool(up and up.pc and is_up(up) and names_known(fight).get(up.id) == name)}
