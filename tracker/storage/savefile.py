"""One save on disk: its lock, its atomic writes, its last good copy, and edits from outside."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.model import limits
from tracker.model.errors import Damaged, FileFault
from tracker.storage import saveformat
from tracker.storage.files import read_bytes, why, write_atomically
from tracker.storage.history import History
from tracker.storage.paths import unused
from tracker.storage.saveformat import Contents, Encoder

if TYPE_CHECKING:
    from filelock import BaseFileLock

Stamp = tuple[int, int, int]

_ENDING_BYTES = 24


class InUse(FileFault):
    """Another tracker has the save open for writing."""


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def last_good_copy(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def lock_file(path: Path) -> Path:
    """Return the save's lock file. It is separate because each write gives the save a new inode."""
    return path.with_name(f".{path.name}.lock")


def _ending(path: Path) -> bytes:
    """Return a save's last bytes, which hold the checksum of its history."""
    try:
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - _ENDING_BYTES))
            return file.read()
    except OSError:
        return b""


class SaveFile:
    def __init__(self, path: Path, *, like: Path | None = None) -> None:
        """A new save gets the permissions of the file `like`, so that it is no more readable."""
        self.path, self._like = Path(os.path.realpath(path)), like
        self._lock: BaseFileLock | None = None
        self._stamp: Stamp | None = None
        self._encoder = Encoder()
        self._as_opened: list[bytes] | None = None
        self._pending_copy: list[bytes] | None = None

    def lock(self) -> None:
        """Lock the save until it is closed or this process dies, or raise InUse or OSError."""
        if self._lock:
            return
        from filelock import FileLock, Timeout

        lock = FileLock(lock_file(self.path), thread_local=False)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise InUse(
                f"{self.path} is open in another tracker; close that one, or use show or watch"
            ) from None
        self._lock = lock

    def close(self) -> None:
        self.write_last_good_copy()
        if self._lock:
            self._lock.release()
            self._lock = None

    def read(self) -> Contents:
        stamp = stamp_of(self.path)
        contents = saveformat.read(self.path)
        self._stamp = stamp
        return contents

    @property
    def edited_outside(self) -> bool:
        return stamp_of(self.path) not in (None, self._stamp)

    def catch_up_with(self, reader: SaveFile) -> None:
        """Accept the version that `reader` read, so that it no longer counts as an outside edit."""
        self._stamp = reader._stamp

    def prepare(self, contents: Contents) -> None:
        """Encode the fight as it was opened, before any change.

        The last writer may have died before making its last good copy, so the first write makes
        that copy from these contents.
        """
        if self._as_opened is None:
            self._as_opened = self._encoder.encode(*contents)

    def write(self, contents: Contents) -> Path | None:
        """Write the save, or raise OSError or InUse. Return where any outside edit was copied."""
        self.lock()
        self._pending_copy, self._as_opened = self._pending_copy or self._as_opened, []
        self.write_last_good_copy()
        chunks = self._encoder.encode(*contents)
        aside = self.set_aside("edited") if self.edited_outside else None
        write_atomically(self.path, chunks, like=self._like, locked=True)
        self._like = None
        self._stamp, self._pending_copy = stamp_of(self.path), chunks
        return aside

    def write_last_good_copy(self) -> None:
        """Write the pending backup. It can wait for the screen, but not past the next write."""
        if chunks := self._pending_copy:
            self._pending_copy = None
            with suppress(OSError):  # the save itself is whole, and its next write will report
                write_atomically(
                    last_good_copy(self.path), chunks, durable=False, like=self.path, locked=True
                )

    def set_aside(self, reason: str) -> Path:
        """Copy the file as it is on disk, so that the next write loses nothing."""
        aside = self.keep_beside(reason, [self.path.read_bytes()])
        self._stamp = stamp_of(self.path)
        return aside

    def keep_beside(self, reason: str, chunks: Iterable[bytes]) -> Path:
        """Write a file such as fight.toml.older, which can be opened but is not listed."""
        aside = unused(self.path.parent, f"{self.path.name}.{reason}", suffix="")
        write_atomically(aside, chunks, like=self.path)
        return aside

    def keep_version(self, reason: str, contents: Contents) -> Path:
        return self.keep_beside(reason, self._encoder.encode(*contents))

    def rescue_last_good_copy(self, opened: History) -> Path | None:
        """Set the last good copy aside if it has more history than the save; return its path.

        That happens when an older file has been put over the save.
        """
        copy = last_good_copy(self.path)
        if _ending(copy) in (b"", _ending(self.path)):
            return None
        try:
            data = read_bytes(copy, limits.SAVE_BYTES)
            if len(saveformat.parse(data, copy).history.every_text()) <= len(opened.every_text()):
                return None
            kept = self.keep_beside("newer", [data])
            write_atomically(copy, [self.path.read_bytes()], like=self.path, locked=True)
        except (FileFault, OSError):
            return None
        return kept

    def restore(self) -> Path | None:
        """Replace the save with its last good copy, and return where the damaged file now is."""
        copy = last_good_copy(self.path)
        if not copy.is_file():
            raise FileFault(f"{self.path} has no last good copy ({copy.name}) to restore")
        data = read_bytes(copy, limits.SAVE_BYTES)
        try:
            saveformat.parse(data, copy)
            self.lock()
            kept = self.set_aside("damaged") if self.path.exists() else None
            write_atomically(self.path, [data], like=copy if kept is None else None, locked=True)
        except Damaged as damage:
            raise FileFault(f"The last good copy is no use either: {damage}") from None
        except OSError as error:
            raise FileFault(f"Cannot restore {self.path}: {why(error)}") from None
        return kept
