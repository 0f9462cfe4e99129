"""Reading a file's bytes, and writing them so that no crash leaves half of a file."""

from __future__ import annotations

import errno
import os
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tracker.model.errors import FileFault


def why(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def read_bytes(path: Path, most: int) -> bytes:
    try:
        found = path.stat()
        if not stat.S_ISREG(found.st_mode):
            raise FileFault(f"{path} is {'a folder' if path.is_dir() else 'not an ordinary file'}")
        if found.st_size > most:
            raise FileFault(f"{path} is too large: the limit for such a file is {most >> 20} MiB")
        return path.read_bytes()
    except OSError as error:
        raise FileFault(f"Cannot read {path}: {why(error)}") from None
    except ValueError:
        raise FileFault(f'"{path}" cannot be the name of a file') from None


def write_atomically(path: Path, chunks: Iterable[bytes], *, durable: bool = True) -> None:
    """Raises OSError, and then `path` is as it was. `durable` waits for the disk itself."""
    temporary = path.with_name(f".{path.name}.tmp")
    exists = path.exists()
    if exists and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    if not exists:
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with temporary.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            if durable:
                os.fsync(file.fileno())
        if exists:
            with suppress(OSError):  # some file systems have no modes
                temporary.chmod(stat.S_IMODE(path.stat().st_mode))
        _replace(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    if durable:
        _sync_folder(path.parent)


def _replace(temporary: Path, path: Path) -> None:
    """Windows refuses for the moment that a reader, such as the player view, has the file open."""
    for _ in range(20 if os.name == "nt" else 0):
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(0.01)
    temporary.replace(path)


def _sync_folder(folder: Path) -> None:
    """Makes the rename survive a power cut. Windows cannot open a folder, and need not."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_text(path: Path, text: str, *, durable: bool = True) -> None:
    try:
        write_atomically(path, [text.encode()], durable=durable)
    except OSError as error:
        raise FileFault(f"Cannot write {path}: {why(error)}") from None
