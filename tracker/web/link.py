"""The server's end of its pipe to the tracker, which alone may change a fight."""

from __future__ import annotations

import asyncio
import json
import threading
from itertools import count

from tracker.web.feed import Feed
from tracker.web.messages import Reply, Request, Seating


class Link:
    def __init__(self, feed: Feed) -> None:
        self.seating, self._feed, self._numbers = Seating(), feed, count(1)
        self.has_heard = asyncio.Event()
        self._awaited: dict[int, asyncio.Future[Reply]] = {}

    async def listen(self) -> None:
        """Return when the input ends. It does however the tracker ends, even if that is killed."""
        loop, inbox = asyncio.get_running_loop(), asyncio.Queue[bytes]()

        def read() -> None:
            # Python would abort at its exit if this thread held the lock of `sys.stdin`.
            with open(0, "rb", closefd=False) as lines:
                for line in lines:
                    loop.call_soon_threadsafe(inbox.put_nowait, line)
            loop.call_soon_threadsafe(inbox.put_nowait, b"")

        threading.Thread(target=read, daemon=True).start()
        while line := await inbox.get():
            message = json.loads(line)
            await self._feed.catch_up()  # What the tracker says goes with what it has just saved.
            if "seating" in message:
                self.seating = Seating(*message["seating"])
                self.has_heard.set()
                self._feed.any_change.send()
            elif (awaited := self._awaited.get(message["number"])) and not awaited.done():
                awaited.set_result(Reply(*message["reply"]))
        self.has_heard.set()

    async def ask(self, request: Request) -> Reply:
        number = next(self._numbers)
        self._awaited[number] = asyncio.get_running_loop().create_future()
        print(json.dumps({"request": request._replace(number=number)}), flush=True)
        try:
            return await self._awaited[number]
        finally:
            del self._awaited[number]
