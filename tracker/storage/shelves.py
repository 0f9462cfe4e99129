"""Creatures and parties in the user's data folder: one TOML file each, named after it.

So listing thousands of creatures parses nothing, and one bad file spoils only itself.
"""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tracker.model.errors import FileFault
from tracker.model.text import clean, fold
from tracker.storage.files import why, write_text
from tracker.storage.paths import data_folder, file_name, name_of
from tracker.storage.toml import dump_toml


class Shelf:
    """A folder of named TOML files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._seen: tuple[int, dict[str, tuple[str, str]]] | None = None

    def _files(self) -> dict[str, tuple[str, str]]:
        """Each name and its file, by the folded name."""
        try:
            changed = self.folder.stat().st_mtime_ns
            if self._seen is None or self._seen[0] != changed:
                with os.scandir(self.folder) as entries:
                    files = sorted(one.name for one in entries if one.name.endswith(".toml"))
                named = ((clean(name_of(file)), file) for file in files)
                self._seen = changed, {fold(name): (name, file) for name, file in named}
        except OSError:
            return {}
        return self._seen[1]

    def names(self) -> list[str]:
        return [name for name, _ in self._files().values()]

    def path(self, name: str) -> Path | None:
        found = self._files().get(fold(name))
        return self.folder / found[1] if found else None

    def put(self, entries: Mapping[str, Mapping[str, Any]]) -> None:
        """A batch of new files does not wait for the disk, as thousands would take seconds."""
        before = self._files()
        self._seen = None
        for name, entry in entries.items():
            old = before.get(fold(name))
            path = self.folder / (old[1] if old else file_name(name))
            write_text(path, dump_toml(entry), durable=len(entries) == 1 or bool(old))

    def remove(self, name: str) -> Path:
        """Keeps the file, under a name that the shelf does not list."""
        if (path := self.path(name)) is None:
            raise FileFault(f'Nothing is kept as "{name}"')
        self._seen = None
        try:
            return path.replace(path.with_suffix(".removed"))
        except OSError as error:
            raise FileFault(f"Cannot remove {path}: {why(error)}") from None


def creatures(system: str) -> Shelf:
    return Shelf(data_folder() / "library" / system)


def parties() -> Shelf:
    return Shelf(data_folder() / "parties")
