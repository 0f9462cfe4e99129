"""Reading text as people save it: in any usual encoding, with any line endings."""

from __future__ import annotations

import io
import math
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.files import read_bytes

_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_NARROW = ["cp1252"]
_GUESSES = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}


class Decoded(NamedTuple):
    text: str
    guess: str  # the encoding, if it had to be guessed


def remark_on(guess: str) -> str:
    """Return the sentence that tells the GM that an encoding was guessed."""
    return f"The encoding was guessed to be {guess}; if a name is wrong, save it as UTF-8"


def _read(data: bytes, encodings: list[str]) -> tuple[str, str] | None:
    """Return the text and its encoding, or None if the bytes are not text."""
    if b"\0" not in data:
        # Valid UTF-8 needs no guess, and importing the library would slow every launch.
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig"), "utf_8"
    from charset_normalizer import from_bytes

    # Tables and commands look too untidy for the library's usual threshold.
    match = from_bytes(data, cp_isolation=encodings, threshold=math.inf).best()
    return None if match is None else (str(match), match.encoding)


def decode(data: bytes, name: object) -> str:
    """Return the text of a file in UTF-8, -16, -32 or Windows-1252, with Unix line endings."""
    return _decode(data, name).text


def _decode(data: bytes, name: object) -> Decoded:
    text, encoding = _read(data, _WIDE + _NARROW) or (None, "")
    is_damaged_utf8 = encoding in _NARROW and not data.decode("utf-8", "ignore").isascii()
    if text is None or "\0" in text or is_damaged_utf8:
        raise FileFault(
            f"{name} is not a text file, or has bytes that are not text in its encoding"
        )
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.rstrip("\x1a"), _GUESSES.get(encoding, ""))


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Yield each line as soon as it arrives, and cut an endless line short."""
    buffered = cast("io.BufferedReader", stream)
    # A wide encoding has wide line endings, so it must be known before lines are split.
    start = buffered.peek()
    if b"\0" in start[:4] and (wide := _read(start[: len(start) // 4 * 4], _WIDE)):
        _, encoding = wide
        for line in _split_lines(io.TextIOWrapper(buffered, encoding, "replace")):
            yield line.lstrip("\ufeff")
        return
    # Escaping keeps each line's bytes, since the first accent may come on any line.
    escaped = io.TextIOWrapper(buffered, "utf-8", "surrogateescape")
    for line in _split_lines(escaped):
        data = line.replace("\0", "").encode("utf-8", "surrogateescape")
        text, _ = _read(data, _NARROW) or (data.decode(errors="replace"), "")
        yield text


def _split_lines(stream: io.TextIOWrapper) -> Iterator[str]:
    most = 2 * limits.LINE_LENGTH
    while line := stream.readline(most):
        rest = line
        while len(rest) == most and not rest.endswith("\n"):
            rest = stream.readline(most)
        yield line


def read_text(path: Path, most: int = limits.TEXT_FILE_BYTES) -> str:
    """Return the text of a file of at most `most` bytes."""
    return read_decoded(path, most).text


def read_decoded(path: Path, most: int) -> Decoded:
    """Return a file's text with its accents composed, and the encoding if it was guessed."""
    text, guess = _decode(read_bytes(path, most), path)
    return Decoded(unicodedata.normalize("NFC", text), guess)
