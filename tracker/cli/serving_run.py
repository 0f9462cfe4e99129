"""`tracker run --serve`: the page and its seats, for as long as a script runs."""

from __future__ import annotations

import sys
import threading
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from tracker.model.errors import TrackerError
from tracker.table import faults
from tracker.table.seats import Seats
from tracker.table.table import Table
from tracker.web.child import PageServer
from tracker.web.invitation import audience
from tracker.web.messages import NO_FIGHT, NOT_POSSIBLE, Request
from tracker.web.seat_requests import Handled, handle, seating


class ServedTable:
    """Only standard error says what the seats do, so that each line still gets just one reply."""

    def __init__(self, table: Table, options: Namespace) -> None:
        self._table, self._seats = table, Seats(table, can_ask_the_gm=False)
        self._lock, self._is_open, started = threading.Lock(), True, threading.Event()
        flags = ["--lan"] * options.lan + [f"--port={options.port}"] * (options.port is not None)
        self._page = PageServer(table.path, started.set, self._hear, *flags)
        self._page.publish(seating(self._seats))
        started.wait()
        if self._page.trouble:
            self._page.stop()
            raise TrackerError(self._page.trouble)
        table.page_root = self._page.root
        print(self._page.address, audience(lan=options.lan), sep="\n", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_open = False
        self._page.stop()

    @contextmanager
    def one_command(self) -> Iterator[None]:
        """The script's lines and the seats' requests take turns at the table."""
        with self._lock:
            yield
            self._page.publish(seating(self._seats))

    def _hear(self, page: PageServer, request: Request) -> None:
        with self.one_command():
            try:
                handled = handle(self._seats, request) if self._is_open else Handled(NO_FIGHT)
            except Exception as error:
                handled = Handled(NOT_POSSIBLE, faults.report(error, "a seat's request"))
            notices = self._table.take_notices()
        page.reply(request, handled.reply)
        for text in filter(None, [handled.news, *notices]):
            print(f"tracker: {text}", file=sys.stderr, flush=True)
