"""Reading a file's bytes, and writing them so that no crash leaves half of a file."""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from tracker.model.errors import FileFault


def why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path, max_bytes: int) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileFault(f"{path} is {'a folder' if path.is_dir() else 'not an ordinary file'}")
        if status.st_size > max_bytes:
            raise FileFault(
                f"{path} is too large: the limit for such a file is {max_bytes >> 20} MiB"
            )
        return path.read_bytes()
    except OSError as error:
        raise FileFault(f"Cannot read {path}: {why(error)}") from None
    except ValueError:
        raise FileFault(f'"{path}" cannot be the name of a file') from None


def write_atomically(
    path: Path,
    chunks: Iterable[bytes],
    *,
    durable: bool = True,
    like: Path | None = None,
    locked: bool = False,
) -> None:
    """Replace the file with the chunks, or raise OSError and leave the file as it was.

    `durable` waits for the disk itself. The file is never more readable than `like`, or else than
    it was. `locked` says that no other process writes the file, so one temporary name can be
    reused, and killed runs do not pile up temporary files.
    """
    own_mode = _mode_of(path)
    if own_mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    if own_mode is None:
        path.parent.mkdir(parents=True, exist_ok=True)
    mode = _mode_of(like) if like else None
    mode = own_mode if mode is None else mode | stat.S_IWUSR
    temporary = path.with_name(f".{path.name if locked else os.urandom(6).hex()}.tmp")
    try:
        with _open_with_mode(temporary, mode) as file:
            file.writelines(chunks)
            file.flush()
            if durable:
                _sync(file.fileno())
        _replace(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        _sync_folder(path.parent)


def _mode_of(path: Path) -> int | None:
    try:
        return stat.S_IMODE(path.stat().st_mode)
    except FileNotFoundError:
        return None


def _open_with_mode(path: Path, mode: int | None) -> BinaryIO:
    """Open a file for writing, and set its mode before anything is in it."""
    file = path.open("wb")
    if mode is not None:
        with suppress(OSError):  # some file systems have no modes
            path.chmod(mode)
    return file


def _sync(descriptor: int) -> None:
    """Flush a file to the disk. On macOS a plain fsync leaves the data in the drive's cache."""
    if sys.platform != "win32":
        import fcntl

        if (full_sync := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
            with suppress(OSError):  # network and FAT drives do not have it
                fcntl.fcntl(descriptor, full_sync)
                return
    os.fsync(descriptor)


def _replace(temporary: Path, path: Path) -> None:
    """Rename over `path`, retrying on Windows, which refuses while a reader has the file open."""
    for _ in range(20 if os.name == "nt" else 0):
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(0.01)
    temporary.replace(path)


def _sync_folder(folder: Path) -> None:
    """Make a rename in the folder survive a power cut. Windows cannot do this, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_text(path: Path, text: str, *, durable: bool = True, like: Path | None = None) -> None:
    try:
        write_atomically(path, [text.encode()], durable=durable, like=like)
    except OSError as error:
        raise FileFault(f"Cannot write {path}: {why(error)}") from None


def is_file(path: Path) -> bool:
    """Return whether the path is a file. A name too long or a forbidden folder gives False."""
    return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises for those
