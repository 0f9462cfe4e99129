"""Reading files as people save them, and writing them so that no crash leaves half of one."""

from __future__ import annotations

import codecs
import errno
import io
import os
import re
import stat
import time
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from tracker.model import limits
from tracker.model.errors import FileFault

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# tomllib needs memory in the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""^[ \t\[]*+(?:[\w"' \t-]++\.){{{limits.NESTING * 2}}}""", re.MULTILINE)
_PLAIN_ARRAY = re.compile(r"\[\n((?:    [^{\[\n].*,\n)+)\]")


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


def decode(data: bytes, name: object) -> str:
    """UTF-8, -16 or -32, or else Windows-1252; with any kind of line ending."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data[:400].count(0) > len(data[:400]) // 8:
        encoding = "utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8-sig" or _has_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise FileFault(
                f"{name} has bytes that are not text in its encoding (line {line})"
            ) from None
        text = data.decode("cp1252", "replace")
    if "\0" in text:
        raise FileFault(f"{name} is not a text file")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _has_utf8(data: bytes) -> bool:
    """Whether some of it is UTF-8, so that reading it all as Windows-1252 would garble that."""
    return not data.decode("utf-8", "ignore").isascii()


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it arrives, in any of those encodings. An endless one is cut short."""
    buffered = cast("io.BufferedReader", stream)
    start = buffered.peek(4)[:4]
    encoding = next((name for mark, name in _MARKS if start.startswith(mark)), None)
    if encoding is None and start[:2].count(0) == 1:
        encoding = "utf-16-le" if start[0] else "utf-16-be"
    errors = "replace" if encoding else "surrogateescape"
    text = io.TextIOWrapper(buffered, encoding or "utf-8", errors)
    most = 2 * limits.LINE_LENGTH
    while line := text.readline(most):
        rest = line
        while len(rest) == most and not rest.endswith("\n"):
            rest = text.readline(most)
        if re.search("[\udc80-\udcff]", line):
            line = line.encode("utf-8", errors).decode("cp1252", "replace")
        yield line.lstrip("\ufeff")


def read_text(path: Path, most: int = limits.TEXT_FILE_BYTES) -> str:
    return unicodedata.normalize("NFC", decode(read_bytes(path, most), path))


def parse_toml(text: str, name: object) -> dict[str, Any]:
    too_deep = FileFault(f"{name} is nested more than {limits.NESTING} deep")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        if "\xa0" in text:  # as pasted from a web page
            return parse_toml(text.replace("\xa0", " "), name)
        reasons = [f"{name} is not valid TOML: {str(error)[:200]}"]
        if re.search("=\\s*[“‘]", text):
            reasons.append("it has curly quotes, where TOML needs straight ones")
        raise FileFault(*reasons) from None
    if depth_of(data) > limits.NESTING:
        raise too_deep
    return data


def depth_of(data: object) -> int:
    depth, level = 0, [data]
    while level and depth <= limits.NESTING:
        depth += 1
        children = (
            one.values() if isinstance(one, dict) else one
            for one in level
            if isinstance(one, dict | list)
        )
        level = [child for group in children for child in group if isinstance(child, dict | list)]
    return depth


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def dump_toml(data: Mapping[str, Any]) -> str:
    """The data as TOML, with each list of plain values on one line."""
    import tomli_w

    def one_line(found: re.Match[str]) -> str:
        return "[" + " ".join(line[4:] for line in found[1].split("\n")[:-1]).rstrip(",") + "]"

    return _PLAIN_ARRAY.sub(one_line, tomli_w.dumps(data))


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
