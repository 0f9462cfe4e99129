"""Worker processes for a forecast. Run as a module, this is one of them.

Each is a fresh interpreter, as under `spawn`. They are not `multiprocessing`'s, which would import
the caller's script again and leave a helper process behind. A worker ends when its pipes close, so
none outlives a tracker that is killed.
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
    """A context manager, which ends the processes however it is left."""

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
        """In a group of its own, so that Ctrl+C reaches only the parent."""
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
        """From any thread. `play` then ends early."""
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
        """What the shares yield, as it comes in."""
        news: queue.SimpleQueue[object] = queue.SimpleQueue()
        for process, share in zip(self._processes, shares, strict=False):
            threading.Thread(target=_converse, args=(process, share, news.put), daemon=True).start()
        busy = len(shares)
        while busy and not self._closed:
            try:
                message = news.get(timeout=0.2)  # Windows would not notice Ctrl+C in a longer wait
            except queue.Empty:
                continue
            if isinstance(message, Exception) and not self._closed:
                raise message
            if message is None:
                busy -= 1
            elif not self._closed:
                yield message


def _converse(
    process: subprocess.Popen[bytes], share: Work, tell: Callable[[object], None]
) -> None:
    """A worker ends its share with None, or with an error."""
    assert process.stdin is not None
    assert process.stdout is not None
    try:
        pickle.dump(share, process.stdin)
        process.stdin.flush()
        while (message := pickle.load(process.stdout)) is not None:
            tell(message)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        tell(TrackerError("A process that was playing the fights has stopped"))
    else:
        tell(None)


def collect_garbage_seldom() -> None:
    """For a process that only plays fights, which make many small objects and few cycles."""
    gc.freeze()
    gc.set_threshold(50_000)


def _serve() -> None:
    def send(message: object) -> None:
        pickle.dump(message, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    if sys.argv[1:] and sys.platform != "win32":
        os.nice(15)
    collect_garbage_seldom()
    while True:
        share = pickle.load(sys.stdin.buffer)
        try:
            for batch in share.play():
                send(batch)
        except TrackerError as error:
            send(TrackerError(*error.reasons))
        except Exception:
            send(RuntimeError(traceback.format_exc()))
        send(None)


if __name__ == "__main__":
    with suppress(EOFError, OSError):
        _serve()
