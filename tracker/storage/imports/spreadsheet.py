"""CSV and TSV, with any usual separator."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from itertools import islice

from tracker.model.errors import FileFault
from tracker.storage.imports import sheet
from tracker.storage.imports.bundle import Bundle
from tracker.storage.imports.formats import not_understood
from tracker.storage.imports.headers import TITLE_ROWS, header_score

_SEPARATORS = (",", ";", "\t", "|")


def read(text: str, name: object) -> Bundle:
    separator, title_rows = _find_header(text, name)
    return sheet.read(islice(_rows(text, separator, name), title_rows, None), name)


def _rows(text: str, separator: str, name: object) -> Iterator[sheet.Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line, odd_quotes = 1, text.count('"') % 2
    try:
        for cells in reader:
            if odd_quotes and any("\n" in cell for cell in cells):
                raise csv.Error("a quote is never closed")
            if any(tidy := sheet.tidy(cells)):
                yield f"line {line}", tidy
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileFault(f"{name}, line {line}: {error}") from None


def _find_header(text: str, name: object) -> tuple[str, int]:
    """Return the separator that gives the likeliest header, and the number of rows above it."""
    if not text.strip():
        raise FileFault(f"{name} is empty: nobody is in it")
    one_column = not any(separator in text for separator in _SEPARATORS)
    best_score, best, faults = 0, None, []
    for separator in _SEPARATORS:
        try:
            for index, (_, cells) in enumerate(islice(_rows(text, separator, name), TITLE_ROWS)):
                if (score := header_score(cells, one_column=one_column)) > best_score:
                    best_score, best = score, (separator, index)
        except FileFault as fault:
            faults.append(fault)
    if best is None:
        raise (
            faults[0] if faults else not_understood(f"{name} has no header row with a name column")
        )
    return best
