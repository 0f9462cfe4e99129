"""Workbooks from Excel, LibreOffice and Google Sheets: each sheet with a header is an encounter."""

from __future__ import annotations

import datetime
import io
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tracker.model.errors import FileFault, Refused
from tracker.model.text import plural
from tracker.storage.files import read_bytes
from tracker.storage.imports import sheet, workbook_survey
from tracker.storage.imports.bundle import Bundle
from tracker.storage.imports.formats import not_understood
from tracker.storage.imports.headers import TITLE_ROWS, header_score


class _Sheet(NamedTuple):
    name: str
    hidden: bool
    rows: list[list[object]]


def read(path: Path) -> list[Bundle]:
    data = read_bytes(path, workbook_survey.FILE_BYTES)
    try:
        unworked = workbook_survey.survey(data)
        sheets = _sheets(data)
    except Refused as refusal:
        advice = "save the sheet as CSV, and import that"
        raise FileFault(f"{path} is too large a workbook: {refusal.reasons[0]}", advice) from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # zip, XML and the reader each fail in their own way, a panic included
        raise FileFault(
            f"{path} is damaged, locked with a password or no workbook; save the sheet as CSV"
        ) from None
    by_sheet = {worksheet.name: _bundle(worksheet) for worksheet in sheets}
    bundles = [bundle for bundle in by_sheet.values() if bundle]
    if not bundles:
        raise not_understood(f"{path} has no header row with a name column")
    headless = [name for name, _, rows in sheets if rows and by_sheet[name] is None]
    for bundle in bundles:
        bundle.left_out += [f'the sheet "{name}" (no name column)' for name in headless]
        if unworked:
            cells = plural(unworked, "cell")
            bundle.left_out.append(f"{cells} with an error or a formula that was never worked out")
    return bundles


def _sheets(data: bytes) -> list[_Sheet]:
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        return [
            _Sheet(
                about.name,
                about.visible != SheetVisibleEnum.Visible,
                _unmerged(book.get_sheet_by_name(about.name)),
            )
            for about in book.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet
        ]


def _unmerged(source: CalamineSheet) -> list[list[object]]:
    """Return a sheet's rows, with a cell merged down several rows copied to each non-empty one."""
    rows: list[list[object]] = [list(row) for row in source.to_python(skip_empty_area=False)]
    used = [any(cell != "" for cell in row) for row in rows]
    room = workbook_survey.CELLS
    for (top, left), (bottom, _) in _merged_ranges(source):
        below = range(top + 1, min(bottom + 1, len(rows)))
        if (room := room - len(below)) < 0:
            raise Refused("it has too many merged cells")
        for index in below:
            if used[index] and left < len(rows[index]):
                rows[index][left] = rows[top][left]
    return rows


def _merged_ranges(source: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return source.merged_cell_ranges or []
    except CalamineError:  # The reader cannot tell which cells of an .ods are merged.
        return []


def _bundle(worksheet: _Sheet) -> Bundle | None:
    top = [cells for _, cells in islice(_rows(worksheet), TITLE_ROWS)]
    one_column = all(sum(map(bool, cells)) == 1 for cells in top)
    scores = [header_score(cells, one_column=one_column) for cells in top]
    if not any(scores):
        return None
    try:
        bundle = sheet.read(
            islice(_rows(worksheet), scores.index(max(scores)), None), worksheet.name
        )
    except FileFault as fault:  # the other sheets may be sound
        bundle = Bundle(faults=["; ".join(fault.reasons)])
    bundle.label, bundle.spare = worksheet.name, worksheet.hidden
    return bundle


def _rows(worksheet: _Sheet) -> Iterator[sheet.Row]:
    for number, row in enumerate(worksheet.rows, 1):
        if any(cell != "" for cell in row) and any(cells := sheet.tidy(map(_as_text, row))):
            yield f"{worksheet.name}, row {number}", cells


def _as_text(cell: object) -> str:
    if isinstance(cell, float):  # the reader gives numbers as floats
        return f"{cell:.10g}"
    # Excel makes a date of 5/8. In words, it cannot pass for a number or for dice.
    if isinstance(cell, datetime.date):
        return f"{cell.day} {cell:%B %Y}"
    return unicodedata.normalize("NFC", str(cell))
