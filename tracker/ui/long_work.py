"""Doing work in a thread, so that the screen can show its progress and Escape can stop it."""

from __future__ import annotations

import asyncio
import gc
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Generic, TypeVar

from textual import events

from tracker.model.progress import Progress, Stopped
from tracker.ui.key_reader import escape_is_urgent

T = TypeVar("T")

_UNNOTICED_SECONDS = 0.1  # Work that ends sooner than this shows nothing.
_POLL_SECONDS, _POLLS_PER_FRAME = 0.02, 10
_USUAL_FULL_COLLECTIONS = gc.get_threshold()[2]


class Job(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.progress = Progress()
        self.future = asyncio.get_running_loop().run_in_executor(None, self._run, work)

    def _run(self, work: Callable[[], T]) -> T | Stopped:
        try:
            return self.progress.run(work)
        except Stopped as stop:
            return stop


class LongWork:
    def __init__(self) -> None:
        self.typed_ahead: deque[events.Key | events.Paste] = deque()  # not yet given to a mode
        self.shown: Progress | None = None
        self.show: Callable[[], object] = lambda: None
        self.is_busy = self._is_ending = False

    def stop(self) -> None:
        """Stop this work and any later work, as the program ends."""
        self._is_ending = True

    async def wait_for(self, job: Job[T]) -> T:
        """Return the job's result, or raise `Stopped`. Other keys wait their turn meanwhile."""
        self.is_busy = True
        if not job.future.done():
            await asyncio.wait([job.future], timeout=_UNNOTICED_SECONDS)
        if not job.future.done():
            await self._follow(job)
        self.is_busy = False
        if isinstance(result := job.future.result(), Stopped):
            self._drop_keys_up_to_the_stop()
            raise result
        return result

    async def wait_out(self, job: Job[T]) -> T:
        """Return the result of a short job that is not the GM's, and so is not theirs to stop."""
        self.is_busy = True
        try:
            result = await job.future
        finally:
            self.is_busy = False
        assert not isinstance(result, Stopped)
        return result

    async def _follow(self, job: Job[T]) -> None:
        # An Escape further along in a burst was typed for some later prompt.
        typed_blind, polls = len(self.typed_ahead), 0
        self.shown = job.progress
        escape_is_urgent.set()
        # A full collection can take most of a second, so it waits for `collect_as_usual`.
        gc.set_threshold(*gc.get_threshold()[:2], 10**9)
        try:
            while not job.future.done():
                keys = (*islice(self.typed_ahead, 1), *islice(self.typed_ahead, typed_blind, None))
                if self._is_ending or any(map(_is_a_stop, keys)):
                    job.progress.is_stopping = True
                elif polls % _POLLS_PER_FRAME == 0:
                    self.show()
                polls += 1
                await asyncio.wait([job.future], timeout=_POLL_SECONDS)
        finally:
            self.shown = None
            escape_is_urgent.clear()

    def _drop_keys_up_to_the_stop(self) -> None:
        while any(map(_is_a_stop, self.typed_ahead)):
            self.typed_ahead.popleft()


def collect_as_usual() -> None:
    gc.set_threshold(*gc.get_threshold()[:2], _USUAL_FULL_COLLECTIONS)


def _is_a_stop(event: events.Event) -> bool:
    return isinstance(event, events.Key) and event.key in ("escape", "ctrl+c", "ctrl+[")
