"""The errors for a file that is in none of the formats that we read."""

from __future__ import annotations

from pathlib import Path

from tracker.model.errors import FileFault
from tracker.storage.imports.json_text import inside

_FORMATS = (
    "import reads CSV, TSV, .xlsx and .ods with a name column; stat blocks as text or Markdown;"
    " JSON from Improved Initiative, 5e-database, Open5e, 5etools and Foundry;"
    " Obsidian encounters and statblocks; and prepared encounters in TOML"
)
_COPY_IT = "which is not read; copy a stat block's text, and paste it at add"
_DRAW_IT = "which is not read; draw the walls in the map editor"
_XML = f"XML or a web page, {_COPY_IT}"
_UNIVERSAL_VTT = f"a Universal VTT map, {_DRAW_IT}"
_BY_SUFFIX = {
    (".xls", ".xlsb", ".numbers"): "a workbook of another kind; save it as .xlsx or CSV",
    (".dd2vtt", ".df2vtt", ".uvtt"): _UNIVERSAL_VTT,
    (".xml", ".compendium"): f"XML, {_COPY_IT}",
    (".html", ".htm"): f"a web page, {_COPY_IT}",
    (".pdf",): f"a PDF, {_COPY_IT}",
    (".doc", ".docx", ".odt", ".rtf", ".pages"): f"a word processor's document, {_COPY_IT}",
    (".png", ".jpg", ".jpeg", ".webp", ".gif"): "a picture, which is not read",
    (".zip", ".gz", ".7z", ".rar"): "an archive; unpack it, and import what is inside",
    (".ldb",): "part of a Foundry database; export the actors from Foundry as JSON",
}
_BY_KEY = {
    ("line_of_sight", "pixels_per_grid"): _UNIVERSAL_VTT,
    ("baseHitPoints", "averageHitPoints"): f"from D&D Beyond, {_COPY_IT}",
    ("attribs",): f"from Roll20, {_COPY_IT}",
    ("keyability",): "from Pathbuilder, which is not read",
    ("tokenVision",): f"a Foundry scene, {_DRAW_IT}",
}


def not_understood(reason: str) -> FileFault:
    return FileFault(reason, _FORMATS)


def refuse_by_suffix(path: Path) -> None:
    """Name a format that we do not read, before its size or its bytes can be blamed."""
    for suffixes, what in _BY_SUFFIX.items():
        if path.suffix.lower() in suffixes:
            raise FileFault(f"{path} is {what}")


def refuse_markup(text: str, path: Path) -> None:
    if text.lstrip()[:20].lower().startswith(("<?xml", "<!doctype html", "<html", "<compendium")):
        raise FileFault(f"{path} is {_XML}")


def refuse_other_json(data: object, name: object) -> None:
    """Name another program's JSON, by a key that only it writes."""
    outer = [data, *(inside(data, key) for key in ("data", "character", "build"))]
    objects = [part[0] if isinstance(part, list) and part else part for part in outer]
    found = {key for part in objects if isinstance(part, dict) for key in part}
    for keys, what in _BY_KEY.items():
        if found.intersection(keys):
            raise FileFault(f"{name} is {what}")
