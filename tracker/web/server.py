"""Serving the page until it is told to stop."""

from __future__ import annotations

import asyncio
import os
import socket
import threading

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from tracker.web.address import LOOPBACK
from tracker.web.feed import Feed
from tracker.web.site import MOST_REQUEST_BYTES, Site

MOST_CONNECTIONS, MOST_FROM_ONE_DEVICE = 128, 16
REQUEST_SECONDS = 5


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


def serve(feed: Feed, listener: socket.socket, secret: str, *, until_input_ends: bool) -> None:
    config = uvicorn.Config(
        Site(feed, secret),
        http=_Connection,
        ws="none",
        lifespan="off",
        log_level="critical",
        access_log=False,  # the log would print the secret
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=MOST_REQUEST_BYTES,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)

    def wait_for_the_tracker() -> None:
        while os.read(0, 1024):
            pass
        server.should_exit = True

    async def run() -> None:
        following = asyncio.create_task(feed.follow())
        serving = asyncio.create_task(server.serve([listener]))
        while not (server.should_exit or serving.done()):
            await asyncio.wait([serving], timeout=0.1)
        feed.close()
        following.cancel()
        await serving

    if until_input_ends:  # input ends however the tracker does, even if it is killed
        threading.Thread(target=wait_for_the_tracker, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)  # the GM's keys come first
    asyncio.run(run())
