"""Readers for the files that GMs already have."""

from __future__ import annotations

import re
from pathlib import Path

from tracker.model import limits
from tracker.storage.imports.bundle import Bundle
from tracker.storage.imports.formats import refuse_by_suffix, refuse_markup
from tracker.storage.text import read_decoded, remark_on
from tracker.storage.toml import parse_toml

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_KINDS = {
    ".json": "json",
    ".jsonl": "json",
    ".db": "json",
    ".toml": "toml",
    ".md": "note",
    ".markdown": "note",
    ".csv": "cells",
    ".tsv": "cells",
}


def read_encounters(path: Path, *, for_library: bool = False) -> list[Bundle]:
    """Return the encounters in a file. `for_library` asks for an export's creatures instead."""
    suffix = path.suffix.lower()
    refuse_by_suffix(path)
    if suffix in _WORKBOOKS:
        from tracker.storage.imports import workbook

        return workbook.read(path)
    kind = _KINDS.get(suffix)
    max_bytes = limits.JSON_BYTES if kind == "json" else limits.TEXT_FILE_BYTES
    text, guess = read_decoded(path, max_bytes)
    refuse_markup(text, path)
    bundles = _read_as(kind or _kind_of(text), text, path, for_library)
    if guess:
        for bundle in bundles:
            bundle.remarks.append(remark_on(guess))
    return bundles


def _read_as(kind: str, text: str, path: Path, for_library: bool) -> list[Bundle]:
    match kind:
        case "json":
            from tracker.storage.imports import json_files

            return json_files.read(text, path, for_library=for_library)
        case "note":
            from tracker.storage.imports import obsidian

            return obsidian.read(text, path)
        case "toml":
            from tracker.storage.imports import prepared

            return [prepared.read(parse_toml(text, path), path)]
        case _:
            from tracker.storage.imports import spreadsheet

            return [spreadsheet.read(text, path)]


def _kind_of(text: str) -> str:
    if re.search(r"(?im)^[ >]*(```|~~~) *(encounter|statblock)|`encounter: |^statblock:", text):
        return "note"
    if re.search(r"(?im)^\[\[ *combatants? *\]\]", text):
        return "toml"
    if re.match(r"\s*(\[|\{(?!\{))", text):  # Homebrewery's frames begin with two braces.
        return "json"
    from tracker.storage.imports.page_lines import find_blocks

    return "note" if find_blocks(text) else "cells"
