"""Reading text as people save it: in any usual encoding, with any line endings."""

from __future__ import annotations

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.files import read_bytes

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Decoded(NamedTuple):
    text: str
    guess: str  # the encoding, if the file neither named it nor was UTF-8


def remark_on(guess: str) -> str:
    return f"The encoding was guessed to be {guess}; if a name is wrong, save it as UTF-8"


def decode(data: bytes, name: object) -> str:
    """UTF-8, -16 or -32, or else Windows-1252; with any kind of line ending."""
    return _decode(data, name).text


def _decode(data: bytes, name: object) -> Decoded:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8-sig")
    guess = ""
    if encoding == "utf-8-sig" and data[:400].count(0) > len(data[:400]) // 8:
        encoding = "utf-16-le" if data[1:400:2].count(0) > data[:400:2].count(0) else "utf-16-be"
        guess = "UTF-16"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8-sig" or _has_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise FileFault(
                f"{name} has bytes that are not text in its encoding (line {line})"
            ) from None
        text, guess = data.decode("cp1252", "replace"), "Windows-1252"
    if "\0" in text:
        raise FileFault(f"{name} is not a text file")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.rstrip("\x1a"), guess)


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
    return read_decoded(path, most).text


def read_decoded(path: Path, most: int) -> Decoded:
    text, guess = _decode(read_bytes(path, most), path)
    return Decoded(unicodedata.normalize("NFC", text), guess)
