"""A forecast's worker processes, and the program that each of them runs.

Each worker is a fresh interpreter that ends when its pipes close, so none outlives a tracker that
is killed. `multiprocessing` would import the caller's script again. loky's workers outlive a killed
parent, and print tracebacks if Ctrl+C comes while they start.
"""

from __future__ import annotations

import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, Self

from tracker.model.errors import TrackerError


class Work(Protocol):
    def play(self) -> Iterator[Any]: ...


class Workers:
    """A context manager that starts the worker processes, and always ends them."""

    def __init__(self, count: int, *, in_the_background: bool = False) -> None:
        self.count, self._processes = count, list[subprocess.Popen[bytes]]()
        self._flags = ["nice"] if in_the_background else []
        self._closed = False

    def __enter__(self) -> Self:
        try:
            while len(self._processes) < self.count and not self._closed:
                self._processes.append(self._start())
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _start(self) -> subprocess.Popen[bytes]:
        """Start a worker in its own process group, so that Ctrl+C reaches only the parent."""
        search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *self._flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def stop(self) -> None:
        """Kill the workers, so that `play` ends early. Any thread may call this."""
        self._closed = True
        for process in self._processes:
            process.kill()

    def close(self) -> None:
        self.stop()
        for process in self._processes:
            process.wait()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()

    def play(self, shares: Sequence[Work]) -> Iterator[Any]:
        """Give each worker a share, and yield their batches as they arrive."""
        inbox: queue.SimpleQueue[object] = queue.SimpleQueue()
        for process, share in zip(self._processes, shares, strict=False):
            threading.Thread(target=_relay, args=(process, share, inbox.put), daemon=True).start()
        busy = len(shares)
        while busy and not self._closed:
            try:
                # Windows notices Ctrl+C only between waits.
                message = inbox.get(timeout=0.2)
            except queue.Empty:
                continue
            if isinstance(message, Exception) and not self._closed:
                raise message
            if message is None:
                busy -= 1
            elif not self._closed:
                yield message


def _relay(
    process: subprocess.Popen[bytes], share: Work, deliver: Callable[[object], None]
) -> None:
    """Send a worker its share and deliver its replies, ending with None or an error."""
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        pickle.dump(share, process.stdin)
        process.stdin.flush()
        while (message := pickle.load(process.stdout)) is not None:
            deliver(message)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        deliver(TrackerError("A process that was playing the fights has stopped"))
    else:
        deliver(None)


def collect_garbage_seldom() -> None:
    """Make garbage collection rare, since fights make many small objects and few cycles."""
    gc.freeze()
    gc.set_threshold(50_000)


def _listen_to_the_parent(deliver: Callable[[Work], None]) -> None:
    """Pass on each share, and end the process when the pipe closes, even in mid-fight."""
    try:
        while True:
            deliver(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    def send(message: object) -> None:
        pickle.dump(message, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    if sys.argv[1:] and sys.platform != "win32":
        os.nice(15)
    collect_garbage_seldom()
    shares: queue.SimpleQueue[Work] = queue.SimpleQueue()
    threading.Thread(target=_listen_to_the_parent, args=(shares.put,), daemon=True).start()
    while True:
        share = shares.get()
        try:
            for batch in share.play():
                send(batch)
        except TrackerError as error:
            send(TrackerError(*error.reasons))
        except Exception:
            send(RuntimeError(traceback.format_exc()))
        send(None)


if __name__ == "__main__":
    try:
        _serve()
    finally:
        os._exit(0)  # A usual exit would wait on the pipe that the other thread is reading.
