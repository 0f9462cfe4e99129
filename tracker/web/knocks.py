"""Asking the GM for a seat, from the page that everyone shares."""

from __future__ import annotations

import asyncio
from collections import defaultdict
from http import HTTPStatus

from tracker.table.views.player_state import names_known
from tracker.web import limits
from tracker.web.feed import Feed
from tracker.web.link import Link
from tracker.web.messages import Reply, Request

_TOO_MANY = Reply(HTTPStatus.TOO_MANY_REQUESTS, "Too many are asking. Try again in a minute.")


class Knocks:
    def __init__(self, feed: Feed, link: Link) -> None:
        self._feed, self._link, self._waiting = feed, link, 0
        self._rates = defaultdict[str, limits.Rate](lambda: limits.Rate(*limits.KNOCKS))

    async def ask(self, device: str, name: str, code: int) -> Reply:
        """Wait for the GM's word. The phone shows `code`, so that the GM can tell who is asking."""
        if self._waiting >= limits.MOST_KNOCKS or not self._rates[device].allows_another():
            return _TOO_MANY
        if not self._link.seating.takes_knocks:
            return Reply(HTTPStatus.CONFLICT, "The GM is not giving out seats just now.")
        fight = self._feed.reading.fight
        names = names_known(fight)
        heroes = {names[who.id]: who.id for who in fight.everyone if who.pc and not who.unseen}
        if name not in heroes or not 0 <= code < 100:
            return Reply(HTTPStatus.UNPROCESSABLE_ENTITY, "There is no such hero.")
        self._waiting += 1
        try:
            asking = self._link.ask(Request("knock", heroes[name], str(code)))
            return await asyncio.wait_for(asking, limits.KNOCK_SECONDS)
        except TimeoutError:
            return Reply(HTTPStatus.CONFLICT, "The GM has not answered. Ask again.")
        finally:
            self._waiting -= 1
