"""A program in a real pseudo-terminal, for the tests, the benchmark and the kill trial."""

from __future__ import annotations

import os
import select
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Self

import pexpect
import pyte

TRACKER = str(Path(sys.executable).with_name("tracker"))
PATIENCE = 30.0


class Terminal:
    def __init__(
        self, *command: str, size: tuple[int, int] = (80, 24), env: Mapping[str, str] | None = None
    ) -> None:
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.written = b""
        full = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})}
        self.began = time.perf_counter()
        self.child = pexpect.spawn(command[0], list(command[1:]), dimensions=size[::-1], env=full)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.child.close(force=True)

    @property
    def text(self) -> str:
        # pyte's own `display` trips on a wide character that has been half overwritten.
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def send(self, keys: str) -> float:
        """Returns the moment of sending."""
        sent = time.perf_counter()
        os.write(self.child.child_fd, keys.encode())
        return sent

    def burst(self, wait: float, quiet: float) -> tuple[bytes, float]:
        """Output until it pauses, and when its last byte came. Nothing is emulated meanwhile."""
        data, last = b"", 0.0
        while select.select([self.child.child_fd], [], [], quiet if data else wait)[0]:
            try:
                chunk = os.read(self.child.child_fd, 65536)
            except OSError:  # Linux's way of saying that the program has gone
                chunk = b""
            if not chunk:
                break
            data, last = data + chunk, time.perf_counter()
        self.written += data
        self._stream.feed(data)
        return data, last

    def first_output_with(self, marker: bytes) -> float:
        """The moment those bytes arrive. They are emulated only afterwards."""
        data = b""
        while marker not in data:
            if not select.select([self.child.child_fd], [], [], PATIENCE)[0]:
                raise TimeoutError(f"{marker!r} was never written")
            data += os.read(self.child.child_fd, 65536)
        arrived = time.perf_counter()
        self._stream.feed(data)
        return arrived

    def wait_for(self, text: str, *, shown: bool = True) -> None:
        deadline = time.perf_counter() + PATIENCE
        while (text in self.text) != shown:
            if time.perf_counter() > deadline:
                raise TimeoutError(
                    f"{text!r} is {'not' if shown else 'still'} on screen:\n{self.text}"
                )
            self.burst(0.2, 0.02)

    def wait_for_exit(self) -> int | None:
        """The exit status, or None if a signal killed it."""
        deadline = time.perf_counter() + PATIENCE
        while self.child.isalive():
            if time.perf_counter() > deadline:
                raise TimeoutError(f"It has not ended:\n{self.text}")
            self.burst(0.05, 0.02)
        self.burst(0, 0.02)
        return self.child.exitstatus
