"""The page's server, as a process that the tracker starts, talks to and stops."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from tracker.web.messages import Reply, Request, Seating


class PageServer:
    """The server's process. Nothing waits for it to start or to listen, so it holds up no key."""

    def __init__(
        self,
        path: Path,
        wake: Callable[[], None],
        hear: Callable[[PageServer, Request], None],
        *flags: str,
    ) -> None:
        """Another thread calls `wake` when the address is known or lost, and `hear` for a seat."""
        self.lan, self.address, self.trouble = "--lan" in flags, "", ""
        self.save, self._stopping = path, False
        self._seating: Seating | None = None
        self._outbox = SimpleQueue[str | None]()
        search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        words = ["serve", str(path.absolute()), "--for-the-screen", *flags]
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tracker", *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self._listen, args=(wake, hear), daemon=True).start()
        threading.Thread(target=self._speak, daemon=True).start()

    @property
    def root(self) -> str:
        """Return the address without its secret, or nothing if the page is not up."""
        return self.address and self.address.removesuffix("/").rpartition("/")[0] + "/"

    def publish(self, seating: Seating | None) -> None:
        """None says that no fight is open."""
        seating = seating or Seating()
        if seating != self._seating:
            self._seating, self.save = seating, Path(seating.save or self.save)
            self._outbox.put(json.dumps({"seating": seating}))

    def reply(self, request: Request, reply: Reply) -> None:
        self._outbox.put(json.dumps({"number": request.number, "reply": reply}))

    def _speak(self) -> None:
        assert self._process.stdin
        with (
            suppress(OSError, ValueError),
            self._process.stdin as pipe,
        ):  # `_listen` reports a death.
            while line := self._outbox.get():
                print(line, file=pipe, flush=True)

    def _listen(
        self, wake: Callable[[], None], hear: Callable[[PageServer, Request], None]
    ) -> None:
        complaint = ""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if line.startswith('{"request"'):
                    hear(self, Request(*json.loads(line)["request"]))
                elif line.startswith("http://"):
                    self.address = line.strip()
                    wake()
                elif line.startswith("tracker: "):
                    complaint = line.removeprefix("tracker: ").strip()
        if not self._stopping:
            self.address, self.trouble = "", complaint or "The players' page has stopped."
            wake()

    def stop(self) -> None:
        self._stopping = True
        self._process.kill()  # It has nothing to save.
        self._process.wait()
        self._outbox.put(None)
