"""Turning rows of cells into recruits, whether the rows came from text or from a workbook."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import partial

from tracker.model import limits
from tracker.model.errors import FileFault, Refused
from tracker.model.text import clean, fold
from tracker.storage.imports import whole_blocks
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.storage.imports.figures import as_switch
from tracker.storage.imports.formats import not_understood
from tracker.storage.imports.headers import keys_of

_TOTALS = ("total", "totals", "sum", "grandtotal")
_NULLS = ("NULL", "null", "\\N")  # as databases export an empty cell
_NOT_A_PLAYER = re.compile(
    r"(the)?(gm|dm|mc|mj|sl|gamemaster|dungeonmaster|keeper|referee|narrator|storyteller|npcs?)"
)
_BONUS = re.compile(r"'?(?:1?d20 *)?([+\-−–]) *([0-9]+)", re.IGNORECASE)

Row = tuple[str, list[str]]  # where it is, and its cells


def tidy(cells: Iterable[str]) -> list[str]:
    return [" ".join(clean(cell).replace("\u200b", "").split()) for cell in cells]


def read(rows: Iterator[Row], name: object) -> Bundle:
    """Return the recruits in these rows. The first must be the header, and none may be empty."""
    header_place, header = next(rows)
    keys, bundle = keys_of(header), Bundle()
    for key, cell in zip(keys, header, strict=True):
        if key in bundle.columns:
            both = f'"{bundle.columns[key]}" and "{cell}"'
            bundle.faults.append(f"{header_place}: {both} both mean {key}; keep one")
            return bundle
        if key:
            bundle.columns[key] = cell
    for number, (where, cells) in enumerate(rows):
        if number >= limits.ENTRIES:
            raise FileFault(f"{name} has more than {limits.ENTRIES:,} rows")
        if cells == header or (cells[0].startswith(("#", "```")) and not any(cells[1:])):
            continue
        if any(cell and not key for key, cell in zip(keys, cells, strict=False)):
            bundle.leave_out("a column with no header")
        with bundle.reading(where):
            bundle.recruits.append(_recruit(where, keys, cells))
    if len(bundle.recruits) > 1 and fold(bundle.recruits[-1].name).rstrip(":") in _TOTALS:
        bundle.left_out.append(f"the row of totals at {bundle.recruits.pop().where}")
    # A column headed PC or Player holds the names only if it does not hold ticks.
    ticks = [as_switch(recruit.name) in ("on", "off") for recruit in bundle.recruits]
    if fold(bundle.columns["name"]) in ("pc", "npc", "player") and ticks and all(ticks):
        raise not_understood(f"{name} has no header row with a name column")
    if "npc" in fold(bundle.columns.get("pc", "")):
        _leave_out_other_roles(bundle)
    if "init" in keys and "init_bonus" not in keys:
        _read_signs_as_bonuses(bundle)
    return bundle


def _recruit(where: str, keys: list[str], cells: list[str]) -> Recruit:
    if extra := next(filter(None, cells[len(keys) :]), None):
        raise Refused(f'"{extra[:60]}" has no column; is a value unquoted?')
    values = {key: cell for key, cell in zip(keys, cells, strict=False) if key and cell}
    values = {key: cell for key, cell in values.items() if key == "name" or cell not in _NULLS}
    if "name" not in values:
        raise Refused(f'"{next(filter(None, cells))[:60]}" is in a row with no name')
    if "player" in values:
        values.setdefault("pc", "yes" if _is_player(values.pop("player")) else "no")
    if "side" in values:
        values["side"] = values["side"].lower().rstrip(".")
    if match := re.fullmatch(r"(-?[0-9]+) */ *([0-9]+)", values.get("hp", "")):
        values |= {"hp": match[1], "max_hp": match[2]}
    block = partial(whole_blocks.read, dict(values))
    return Recruit(where, values.pop("name"), values, values.pop("count", "1"), block=block)


def _is_player(cell: str) -> bool:
    """Return whether a cell is a tick or a player's name. `GM`, `D.M.` and `Sam (GM)` are not."""
    if as_switch(cell) in ("on", "off"):
        return as_switch(cell) == "on"
    parts = [re.sub(r"[\W_]", "", fold(part)) for part in re.split(r"[(/]", cell)]
    return any(parts) and not any(map(_NOT_A_PLAYER.fullmatch, parts))


def _leave_out_other_roles(bundle: Bundle) -> None:
    """Leave out any value in a `PC/NPC` column that is a third word, such as Boss."""
    for recruit in bundle.recruits:
        if as_switch(recruit.values.get("pc", "")) not in ("on", "off"):
            bundle.leave_out(f'"{recruit.values.pop("pc")[:40]}" at {recruit.where}')


def _read_signs_as_bonuses(bundle: Bundle) -> None:
    """Treat signed initiatives as bonuses if any has a plus, since nobody writes a roll as +2.

    A minus alone proves nothing, as a roll can be -1.
    """
    cells = [recruit.values for recruit in bundle.recruits if "init" in recruit.values]
    signed = [(values, match) for values in cells if (match := _BONUS.fullmatch(values["init"]))]
    if not any(match[1] == "+" for _, match in signed):
        return
    for values, match in signed:
        values["init_bonus"] = match[2] if match[1] == "+" else f"-{match[2]}"
        del values["init"]
    for values in cells:
        if values.get("init") == "0":
            values["init_bonus"] = values.pop("init")
    header = bundle.columns["init_bonus"] = bundle.columns["init"]
    bundle.remarks.append(f'Signed numbers under "{header}" are taken as bonuses, not rolls')
