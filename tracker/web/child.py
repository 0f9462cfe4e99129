"""The page's server, as a process that the tracker's screen starts and stops."""

from __future__ import annotations

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path


class PageServer:
    """The server's process. Nothing waits for it to start, so it never holds up a key."""

    def __init__(self, path: Path, wake: Callable[[], None], *flags: str) -> None:
        self.lan, self.address, self.trouble = "--lan" in flags, "", ""
        self._stopping = False
        search_path = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH", "")]
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                "tracker",
                "serve",
                str(path.absolute()),
                "--for-the-screen",
                *flags,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, search_path))},
            encoding="utf-8",
            errors="replace",
        )
        threading.Thread(target=self._listen, args=(wake,), daemon=True).start()

    def _listen(self, wake: Callable[[], None]) -> None:
        complaint = ""
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                if line.startswith("http://"):
                    self.address = line.strip()
                    wake()
                elif line.startswith("tracker: "):
                    complaint = line.removeprefix("tracker: ").strip()
        if not self._stopping:
            self.address, self.trouble = "", complaint or "The players' page has stopped."
            wake()

    def stop(self) -> None:
        self._stopping = True
        self._process.kill()  # it has nothing to save
        self._process.wait()
        if self._process.stdin:
            self._process.stdin.close()
