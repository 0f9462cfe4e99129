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
        return "ended" if self.ended else f"round {self.round}" if self.round else "not started"


def glance(path: Path) -> Listed:
    """Reads only a file's first keys and last lines."""
    unknown = Listed(path, clean(name_of(path.name)))
    try:
        unknown = unknown._replace(changed=path.stat().st_mtime)
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            file.seek(max(0, path.stat().st_size - _HEAD_BYTES))
            closed = b"checksum" in file.read().replace(b"\0", b"")
        whole_lines = head if len(head) < _HEAD_BYTES else head[: head.rfind(b"\n") & ~1]
        lines = decode(whole_lines, path).partition("\n[")[0].split("\n")
        top = parse_toml(
            "\n".join(one for one in lines if one.partition("=")[0].strip() in _HEAD_KEYS), path
        )
    except (OSError, FileFault):
        return unknown
    prepared = "format" not in top and head.strip() and not last_good_copy(path).exists()
    return unknown._replace(
        name=clean(str(top.get("name", unknown.name))),
        rules=clean(str(top.get("rules", ""))),
        round=top["round"] if isinstance(top.get("round"), int) else 0,
        ended=top.get("ended") is True,
        origin=str(top.get("origin", "")),
        continued_in=_next_save(path, top.get("continued_in")),
        kind="prepared" if prepared else "save" if closed and "format" in top else "damaged",
    )


def _next_save(path: Path, said: object) -> Path | None:
    """What the save says, relative to its own folder, or else what was noted when it could not."""
    found = path.parent / said if isinstance(said, str) and said else moved_saves.moved_to(path)
    for _ in range(_MOST_RENAMES):
        if found is None or is_file(found):
            return found
        found = moved_saves.moved_to(found)  # it has since been renamed
    return None


def latest(path: Path) -> Path:
    """The save in which that one's fight is going on now, however often it has moved."""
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
    """The saves in the folder, and those that were saved elsewhere."""
    real = Path(os.path.realpath(folder))
    outside = [path for path in moved_saves.remembered() if path.parent != real]
    return _newest_first([*toml_files(folder), *outside])


def _newest_first(paths: Iterable[Path]) -> list[Listed]:
    """A save whose fight has gone on in another comes after all the rest."""
    return sorted(map(glance, paths), key=lambda one: (bool(one.continued_in), -one.changed))


def examples() -> list[Listed]:
    return sorted(in_folder(shipped("saves/examples")), key=lambda one: one.rules)


def is_path(typed: str) -> bool:
    return any(mark in typed for mark in ("/", os.sep)) or typed.lower().endswith(".toml")


def new_path(typed: str, folder: Path) -> Path:
    return as_path(typed) if is_path(typed) else folder / file_name(typed)


def locate(typed: str, folder: Path) -> Path:
    """A path, or the file's or the fight's name in the saves folder."""
    tried = [as_path(typed), folder / file_name(typed.removesuffix(".toml"))]
    for path in tried:
        if path.name and (is_file(path) or is_file(last_good_copy(path))):
            return path
    if is_path(typed):
        return tried[0]
    saves = listed(folder)
    for one in saves:
        if fold(typed) in (fold(one.name), fold(one.path.stem)):
            return one.path
    names = (name_of(one.path.name) for one in saves)
    raise FileFault(
        f'There is no file or save called "{typed}" here or in {folder}{hint(typed, names)}'
    )
