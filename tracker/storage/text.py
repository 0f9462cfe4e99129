"""This module reads text as people save it: in any usual encoding, with any line endings."""

from __future__ import annotations

import io
import math
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.files import read_bytes


class _Search(NamedTuple):
    """These are the encodings that the library tries, and how many bytes it judges them by."""

    encodings: list[str]
    sample_bytes: int


_NARROW_ENCODINGS = ["utf_8", "cp1252"]
_WIDE_ENCODINGS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
# A longer sample takes in odd names and symbols, which count against valid UTF-8.
_FILE_SEARCH = _Search(_NARROW_ENCODINGS + _WIDE_ENCODINGS, 16)
# With so small a sample valid UTF-8 wins, and the library still checks every byte.
_LINE_SEARCH = _Search(_NARROW_ENCODINGS, 1)
_GUESSES = {"cp1252": "Windows-1252", "utf_16_le": "UTF-16", "utf_16_be": "UTF-16"}


class Decoded(NamedTuple):
    """This is a file's text, and its encoding if that had to be guessed."""

    text: str
    guess: str


def remark_on(guess: str) -> str:
    """Return the sentence that tells the GM that an encoding was guessed."""
    return f"The encoding was guessed to be {guess}; if a name is wrong, save it as UTF-8"


def _text_and_encoding(data: bytes, search: _Search = _FILE_SEARCH) -> tuple[str, str] | None:
    """Return the library's reading of the bytes, or None if it has none or a garbled one."""
    if data.isascii() and b"\0" not in data:
        # Plain ASCII needs no guess, and the import would slow every launch.
        return data.decode(), "ascii"
    from charset_normalizer import from_bytes

    match = from_bytes(
        data,
        cp_isolation=search.encodings,
        steps=1,
        chunk_size=search.sample_bytes,
        threshold=math.inf,  # Tables and commands look too untidy for the usual limit.
        preemptive_behaviour=False,  # A note may mention an encoding that it is not in.
    ).best()
    if match is None or _is_garbled(data, match.encoding):
        return None
    return str(match), match.encoding


def _is_garbled(data: bytes, encoding: str) -> bool:
    """Return whether the bytes contradict the guess, as when a damaged file fits it by chance."""
    if encoding == "cp1252":
        return not data.decode("utf-8", "ignore").isascii()
    if encoding in ("utf_16_le", "utf_16_be"):
        # Commands and headings are ASCII, which the wrong encoding turns into other scripts.
        start = data[:400].decode(encoding, "ignore")
        return 4 * sum(character.isascii() for character in start) <= len(start)
    return False


def decode(data: bytes, name: object) -> str:
    """Return the text of a file in UTF-8, -16, -32 or Windows-1252, with Unix line endings."""
    return _decode(data, name).text


def _decode(data: bytes, name: object, search: _Search = _FILE_SEARCH) -> Decoded:
    text, encoding = _text_and_encoding(data, search) or (None, "")
    if text is None or "\0" in text:
        raise FileFault(
            f"{name} is not a text file, or has bytes that are not text in its encoding"
        )
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(text.rstrip("\x1a"), _GUESSES.get(encoding, ""))


def lines_of(stream: BinaryIO) -> Iterator[str]:
    """Yield each line as soon as it arrives, and cut an endless line short."""
    buffered = cast("io.BufferedReader", stream)
    start = buffered.peek()
    # A wide encoding has wide line endings, so it must be known before lines are split.
    _, encoding = _text_and_encoding(start[: len(start) // 2 * 2]) or ("", "")
    if encoding in _WIDE_ENCODINGS:
        for line in _split_lines(io.TextIOWrapper(buffered, encoding, "replace")):
            yield line.lstrip("\ufeff")
        return
    # Escaping keeps each line's bytes, since the first accent may come on any line.
    escaped = io.TextIOWrapper(buffered, "utf-8", "surrogateescape")
    for number, line in enumerate(_split_lines(escaped), 1):
        if not line.isascii():
            data = line.encode("utf-8", "surrogateescape")
            line = _decode(data, f"Line {number} of the input", _LINE_SEARCH).text
        yield line.lstrip("\ufeff")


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
