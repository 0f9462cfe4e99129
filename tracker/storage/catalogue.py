"""The saves folder: finding a save by name, and listing them without opening each."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from tracker.model.errors import FileFault
from tracker.model.text import clean, fold, hint
from tracker.storage import moved_saves
from tracker.storage.files import is_file
from tracker.storage.paths import file_name, name_of, shipped, toml_files
from tracker.storage.savefile import last_good_copy
from tracker.storage.text import decode
from tracker.storage.toml import parse_toml
from tracker.storage.typed_paths import as_path

_HEAD_BYTES = 4096

_MOST_RENAMES = 20
_HEAD_KEYS = ("format", "name", "rules", "origin", "round", "ended", "continued_in")


class Listed(NamedTuple):
    path: Path
    name: str
    rules: str = ""
    round: int = 0
    ended: bool = False
    origin: str = ""
    changed: float = 0
    kind: str = "damaged"  # or "save", or "prepared"
    continued_in: Path | None = None  # the save in which the fight went on

    @property
    def progress(self) -> str:
        if self.kind != "save":
            return self.kind
        if self.continued_in:
            return "moved"
        if self.ended:
            return "ended"
        return f"round {self.round}" if self.round else "not started"


def glance(path: Path) -> Listed:
    """Return a save's summary for a list, reading only its first keys and last lines."""
    unknown = Listed(path, clean(name_of(path.name)))
    try:
        unknown = unknown._replace(changed=path.stat().st_mtime)
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            file.seek(max(0, path.stat().st_size - _HEAD_BYTES))
            has_checksum = b"checksum" in file.read().replace(b"\0", b"")
        whole_lines = head if len(head) < _HEAD_BYTES else head[: head.rfind(b"\n") & ~1]
        lines = decode(whole_lines, path).partition("\n[")[0].split("\n")
        top = parse_toml(
            "\n".join(line for line in lines if line.partition("=")[0].strip() in _HEAD_KEYS), path
        )
    except (OSError, FileFault):
        return unknown
    if "format" in top:
        kind = "save" if has_checksum else "damaged"
    else:
        kind = "prepared" if head.strip() and not last_good_copy(path).exists() else "damaged"
    return unknown._replace(
        name=clean(str(top.get("name", unknown.name))),
        rules=clean(str(top.get("rules", ""))),
        round=top["round"] if isinstance(top.get("round"), int) else 0,
        ended=top.get("ended") is True,
        origin=str(top.get("origin", "")),
        continued_in=_next_save(path, top.get("continued_in")),
        kind=kind,
    )


def _next_save(path: Path, continued_in: object) -> Path | None:
    """Return the save in which the fight continued, if that file can be found.

    `continued_in` is what the save itself says, relative to its folder. If it says nothing, the
    notes of moved saves are used.
    """
    if isinstance(continued_in, str) and continued_in:
        target: Path | None = path.parent / continued_in
    else:
        target = moved_saves.moved_to(path)
    for _ in range(_MOST_RENAMES):
        if target is None or is_file(target):
            return target
        target = moved_saves.moved_to(target)  # it has since been renamed
    return None


def latest(path: Path) -> Path:
    """Return the save that holds this save's fight now, however often the fight has moved."""
    passed = [path]
    while True:
        here = passed[-1]
        there = glance(here).continued_in if is_file(here) else _next_save(here, None)
        if there is None or there in passed:
            return here
        passed.append(there)


def in_folder(folder: Path) -> list[Listed]:
    return _newest_first(toml_files(folder))


def listed(folder: Path) -> list[Listed]:
    """Return the saves in the folder, and those that were saved elsewhere."""
    real = Path(os.path.realpath(folder))
    outside = [path for path in moved_saves.remembered() if path.parent != real]
    return _newest_first([*toml_files(folder), *outside])


def _newest_first(paths: Iterable[Path]) -> list[Listed]:
    """Summarise the saves, newest first, except that a save whose fight has moved comes last."""
    return sorted(map(glance, paths), key=lambda save: (bool(save.continued_in), -save.changed))


def examples() -> list[Listed]:
    return sorted(in_folder(shipped("saves/examples")), key=lambda example: example.rules)


def is_path(typed: str) -> bool:
    return any(mark in typed for mark in ("/", os.sep)) or typed.lower().endswith(".toml")


def new_path(typed: str, folder: Path) -> Path:
    return as_path(typed) if is_path(typed) else folder / file_name(typed)


def locate(typed: str, folder: Path) -> Path:
    """Return the file that is meant by a path, or by a save's file name or fight name."""
    tried = [as_path(typed), folder / file_name(typed.removesuffix(".toml"))]
    for path in tried:
        if path.name and (is_file(path) or is_file(last_good_copy(path))):
            return path
    if is_path(typed):
        return tried[0]
    saves = listed(folder)
    for save in saves:
        if fold(typed) in (fold(save.name), fold(save.path.stem)):
            return save.path
    names = (name_of(save.path.name) for save in saves)
    raise FileFault(
        f'There is no file or save called "{typed}" here or in {folder}{hint(typed, names)}'
    )
