"""CSV and TSV, with any usual separator and any usual spelling of a header."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.model.text import clean, fold
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.storage.imports.figures import as_switch

_SEPARATORS = (",", ";", "\t", "|")
_TITLE_ROWS = 50
_SPELLINGS = {
    "name": "name names character charactername creature monster combatant",
    "hp": "hp hps hitpoints health currenthp currenthitpoints",
    "max_hp": "maxhp hpmax maxhitpoints maximumhp maximumhitpoints hpmaximum",
    "init": "init initiative",
    "init_bonus": "initbonus initiativebonus initmod initmodifier initiativemod initiativemodifier",
    "side": "side team faction",
    "pc": "pc ispc playercharacter",
    "player": "player isplayer",
    "count": "count qty quantity copies",
    "ac": "ac armorclass armourclass",
    "armour": "armor armour",
    "defence": "defense defence",
    "notes": "notes note comment comments",
}
_HEADERS = {
    spelling: key for key, spellings in _SPELLINGS.items() for spelling in spellings.split()
}
_TOTALS = ("total", "totals", "sum", "grandtotal")

Row = tuple[int, list[str]]


def read(text: str, name: object) -> Bundle:
    rows, (header_line, header) = _find_header(text, name)
    keys = [_key(cell) for cell in header]
    for index, key in enumerate(keys):
        if key and key in keys[:index]:
            both = f'"{header[keys.index(key)]}" and "{header[index]}"'
            raise FileFault(f"{name}, line {header_line}: {both} both mean {key}; keep one")
    bundle = Bundle()
    for line, cells in rows:
        if cells == header or (cells[0].startswith(("#", "```")) and not any(cells[1:])):
            continue
        if len(bundle.recruits) >= limits.ENTRIES:
            raise FileFault(f"{name} has more than {limits.ENTRIES:,} rows")
        if any(cells[len(keys) :]):
            extra = next(filter(None, cells[len(keys) :]))
            raise FileFault(f'{name}, line {line}: "{extra}" has no column; is a value unquoted?')
        if any(cell and not key for key, cell in zip(keys, cells, strict=False)):
            bundle.left_out += {"a column with no header"} - set(bundle.left_out)
        values = {key: cell for key, cell in zip(keys, cells, strict=False) if key and cell}
        if "name" not in values:
            raise FileFault(
                f'{name}, line {line}: "{next(filter(None, cells))}" is in a row with no name'
            )
        bundle.recruits.append(_recruit(f"line {line}", values))
    if len(bundle.recruits) > 1 and fold(bundle.recruits[-1].name).rstrip(":") in _TOTALS:
        bundle.left_out.append(f"the row of totals at {bundle.recruits.pop().where}")
    bundle.columns = {key: cell for key, cell in zip(keys, header, strict=True) if key}
    return bundle


def _key(header: str) -> str:
    plain = re.sub(r"\(.*\)", "", header)
    return _HEADERS.get(re.sub(r"[\W_]", "", fold(plain))) or "_".join(
        re.findall(r"\w+", plain.lower())
    )


def _rows(text: str, separator: str, name: object) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any("\n" in cell for cell in cells) and text.count('"') % 2:
                raise csv.Error("a quote is never closed")
            tidy = [" ".join(clean(cell).replace("\u200b", "").split()) for cell in cells]
            if any(tidy):
                yield line, tidy
            line = reader.line_num + 1
    except csv.Error as error:
        raise FileFault(f"{name}, line {line}: {error}") from None


def _find_header(text: str, name: object) -> tuple[Iterator[Row], Row]:
    """The row, under any separator, that has a name column and the most headers we know."""
    best: tuple[int, str, int] | None = None
    faults = []
    for separator in _SEPARATORS:
        try:
            for index, (_, cells) in enumerate(islice(_rows(text, separator, name), _TITLE_ROWS)):
                keys = [_key(cell) for cell in cells[:200]]
                score = 100 * len(_SPELLINGS.keys() & keys) + min(99, len(cells))
                if "name" in keys and (best is None or score > best[0]):
                    best = score, separator, index
        except FileFault as fault:
            faults.append(fault)
    if best is None:
        lack = (
            "has no header row with a name column" if text.strip() else "is empty: nobody is in it"
        )
        raise faults[0] if faults else FileFault(f"{name} {lack}")
    rows = islice(_rows(text, best[1], name), best[2], None)
    return rows, next(rows)


def _recruit(where: str, values: dict[str, str]) -> Recruit:
    if "player" in values:  # a tick, or the name of whoever plays them
        values.setdefault("pc", "no" if as_switch(values["player"]) == "off" else "yes")
        del values["player"]
    if "side" in values:
        values["side"] = values["side"].lower().rstrip(".")
    if found := re.fullmatch(r"(-?[0-9]+) */ *([0-9]+)", values.get("hp", "")):
        values |= {"hp": found[1], "max_hp": found[2]}
    return Recruit(where, values.pop("name"), values, values.pop("count", "1"))
