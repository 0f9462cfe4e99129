"""Size checks on a workbook, made before it is opened.

The reader lays each sheet out in memory from its first cell to its last, and cannot be stopped. So
a tiny file with one far cell, or with a cell repeated a billion times, must be refused first.
"""

from __future__ import annotations

import io
import re
import zipfile
from typing import IO
from xml.parsers import expat

from tracker.model.errors import Refused

FILE_BYTES = 32 * 2**20
UNPACKED_BYTES = 32 * 2**20  # not counting pictures
CELLS = 2_000_000
CHARACTERS = 32 * 2**20
PARTS = 2_000

_REFERENCE = re.compile(r"([A-Za-z]+)([0-9]+)")
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".emf", ".wmf", ".webp")


def survey(data: bytes) -> int:
    """Refuse too large a workbook. Return how many cells hold an error or an unworked formula."""
    totals = _Totals()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > PARTS:
            raise Refused(f"it has more than {PARTS:,} parts")
        parts = [part for part in parts if not _is_picture(archive, part)]
        if sum(part.file_size for part in parts) > UNPACKED_BYTES:
            raise Refused(f"it unpacks to more than {UNPACKED_BYTES >> 20} MiB")
        # The strings that cells share come first, so that each use of one can be counted.
        for part in sorted(parts, key=lambda part: "sharedstrings" not in part.filename.lower()):
            with archive.open(part) as stream:
                _PartScanner(totals).scan(stream, strict=part.filename.lower().endswith(".xml"))
    return totals.unworked


def _is_picture(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bool:
    if not part.filename.lower().endswith(_PICTURES):
        return False
    with archive.open(part) as stream:
        return stream.read(64).lstrip()[:1] not in (b"<", b"", b"\xef")


class _Totals:
    def __init__(self) -> None:
        self.cells = self.characters = self.unworked = 0
        self.shared: list[int] = []  # the length of each shared string


class _PartScanner:
    """A scanner that measures the cells of one XML file, in Excel's format or OpenDocument's."""

    def __init__(self, totals: _Totals) -> None:
        self.totals = totals
        self.row = self.column = self.height = self.width = 0
        self.rows_repeated = self.repeated = 1
        self.cell: dict[str, str] = {}
        self.inner: set[str] = set()  # the elements within the cell
        self.length, self.last_text = 0, ""

    def scan(self, stream: IO[bytes], *, strict: bool) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self.text, self.entity
        try:
            parser.ParseFile(stream)
        except expat.ExpatError as error:
            if strict and error.code != expat.errors.codes[expat.errors.XML_ERROR_NO_ELEMENTS]:
                raise

    def entity(self, *declared: object) -> None:
        raise Refused("it declares XML entities, which no spreadsheet program does")

    def text(self, text: str) -> None:
        self.length += len(text)
        self.last_text = text.strip() or self.last_text

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name = tag.rpartition(":")[2]
        if name in ("c", "table-cell", "covered-table-cell", "si"):
            self.start_cell(attributes)
        elif name in ("row", "table-row"):
            self.rows_repeated = abs(int(attributes.get("table:number-rows-repeated", 1)))
            self.row = abs(int(attributes.get("r", self.row + self.rows_repeated)))
            self.column = 0
        elif tag == "table:table":
            self.row = self.height = self.width = 0
        else:
            self.inner.add(name)
            self.length += abs(int(attributes.get("text:c", 0)))  # text:c counts repeated spaces

    def start_cell(self, attributes: dict[str, str]) -> None:
        self.cell, self.inner, self.last_text = attributes, set(), ""
        self.length = len(attributes.get("office:string-value", ""))
        self.repeated = abs(int(attributes.get("table:number-columns-repeated", 1)))
        self.column += self.repeated
        if match := _REFERENCE.fullmatch(attributes.get("r", "")):
            self.row, self.column = int(match[2]), 0
            for letter in match[1].upper()[:8]:
                self.column = 26 * self.column + ord(letter) - ord("A") + 1

    def end(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        if name == "si":
            self.totals.shared.append(self.length)
        elif name in ("c", "table-cell", "covered-table-cell") and (
            self.inner or any(key.startswith(("office:", "table:formula")) for key in self.cell)
        ):
            self.count_cell()

    def count_cell(self) -> None:
        totals, kind = self.totals, self.cell.get("t") or self.cell.get("calcext:value-type")
        if kind == "s" and self.last_text.isdecimal() and int(self.last_text) < len(totals.shared):
            self.length = totals.shared[int(self.last_text)]
        if kind in ("e", "error") or ("f" in self.inner and "v" not in self.inner):
            totals.unworked += 1
        totals.cells -= self.height * self.width
        self.height, self.width = max(self.height, self.row), max(self.width, self.column)
        totals.cells += self.height * self.width
        totals.characters += self.length * self.repeated * self.rows_repeated
        if totals.cells > CELLS:
            raise Refused(f"its sheets span more than {CELLS:,} cells")
        if totals.characters > CHARACTERS:
            raise Refused(f"its cells hold more than {CHARACTERS >> 20} MiB of text")
