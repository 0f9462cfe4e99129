"""The limits on what a page may send. docs/players.md states them."""

from __future__ import annotations

from collections import deque
from time import monotonic

MOST_CONNECTIONS, MOST_FROM_ONE_DEVICE = 128, 16
MOST_HEADER_BYTES, MOST_BODY_BYTES = 8192, 1024
REQUEST_SECONDS = 5
# A browser keeps six connections to one server, so these must leave some for another tab.
MOST_WAITING_FOR_NEWS = 3  # from one device
MOST_KNOCKS, KNOCK_SECONDS = 8, 120  # waiting at once, and for how long
TAPS, KNOCKS = (100, 5), (10, 60)  # so many in so many seconds, from a seat and from a device


class Rate:
    def __init__(self, most: int, seconds: float) -> None:
        self._times, self._seconds = deque[float](maxlen=most), seconds

    def allows_another(self) -> bool:
        now, times = monotonic(), self._times
        if len(times) == times.maxlen and now - times[0] < self._seconds:
            return False
        times.append(now)
        return True
