"""Serving the page until it is told to stop."""

from __future__ import annotations

import asyncio
import os
import socket

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker.web.address import LOOPBACK
from tracker.web.feed import Feed
from tracker.web.limits import (
    MOST_CONNECTIONS,
    MOST_FROM_ONE_DEVICE,
    MOST_HEADER_BYTES,
    REQUEST_SECONDS,
)
from tracker.web.link import Link
from tracker.web.site import Site


class _Connection(H11Protocol):
    """A connection with limits, since uvicorn would hold any number of silent ones for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        host = self.client[0] if self.client else ""
        from_this_host = sum(
            bool(connection.client and connection.client[0] == host)
            for connection in self.connections
            if isinstance(connection, _Connection)
        )
        is_greedy = host != LOOPBACK and from_this_host > MOST_FROM_ONE_DEVICE
        if is_greedy or len(self.connections) > MOST_CONNECTIONS:
            transport.abort()
        else:
            self.loop.call_later(REQUEST_SECONDS, self._drop_if_silent)

    def _drop_if_silent(self) -> None:
        if self.cycle is None:
            self.transport.abort()


def serve(feed: Feed, listener: socket.socket, secret: str, *, with_seats: bool) -> None:
    """With seats, a tracker is at the other end of the standard input and output."""
    link = Link(feed) if with_seats else None
    config = uvicorn.Config(
        Site(feed, secret, link),
        http=_Connection,
        ws="none",
        lifespan="off",
        log_level="critical",
        access_log=False,  # the log would print the secret
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=MOST_HEADER_BYTES,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)

    async def run() -> None:
        listening = [asyncio.create_task(link.listen())] if link else []
        if link:  # Until then, a seat would be told that the fight is not open.
            await link.has_heard.wait()
        following = asyncio.create_task(feed.follow())
        serving = asyncio.create_task(server.serve([listener]))
        tasks = [serving, *listening]
        while not (server.should_exit or any(task.done() for task in tasks)):
            await asyncio.wait(tasks, timeout=0.1)
        server.should_exit = True
        feed.close()
        following.cancel()
        await serving

    if hasattr(os, "nice"):
        os.nice(10)  # the GM's keys come first
    asyncio.run(run())
