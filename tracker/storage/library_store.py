"""Creatures and parties in the user's data folder: one TOML file each, named after it.

So listing thousands of creatures parses nothing, and one bad file spoils only itself. Whatever is
replaced or removed moves to earlier/NAME/, where a higher number is a later version.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from tracker.model.errors import FileFault
from tracker.model.text import clean, fold, hint
from tracker.storage.comments import with_comments_of
from tracker.storage.files import why, write_atomically, write_text
from tracker.storage.paths import data_folder, file_name, name_of, toml_files
from tracker.storage.text import decode
from tracker.storage.toml import dump_toml

_NUMBER = re.compile(r"-?[0-9]{1,9}")
_PATIENCE_SECONDS = 10


class Shelf:
    """A folder of named TOML files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._seen: tuple[int, dict[str, tuple[str, str]]] | None = None
        self._folders: dict[str, Path] | None = None

    def _files(self) -> dict[str, tuple[str, str]]:
        """Each name and its file, by the folded name."""
        try:
            changed = self.folder.stat().st_mtime_ns
            if self._seen is None or self._seen[0] != changed:
                named = ((clean(name_of(one.name)), one.name) for one in toml_files(self.folder))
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
        with self._changing():
            before = self._files()
            for name, entry in entries.items():
                if old := before.get(fold(name)):
                    self._replace(self.folder / old[1], name, entry)
                else:
                    write_text(
                        self.folder / file_name(name), dump_toml(entry), durable=len(entries) == 1
                    )

    def _replace(self, path: Path, name: str, entry: Mapping[str, Any]) -> None:
        old, text = path.read_bytes(), dump_toml(entry)
        with suppress(FileFault):  # a file that is not text has no comments to keep
            text = with_comments_of(decode(old, path), entry)
        if text.encode() != old:
            write_atomically(self._version(name, newest=True), [old], like=path)
            write_text(path, text)
        if path.name != file_name(name):
            # Some disks ignore a rename that changes only case, so it goes by way of another name.
            path.replace(self._version(name, newest=True)).replace(path.with_name(file_name(name)))

    def remove(self, name: str) -> None:
        with self._changing():
            if (path := self.path(name)) is None:
                raise FileFault(f'Nothing is kept as "{name}"{hint(name, self.names(), most=0)}')
            path.replace(self._version(name_of(path.name), newest=True))

    def restorable(self) -> list[str]:
        """The names that have an earlier version."""
        folders = sorted(one for one in self.folder.glob("earlier/*") if toml_files(one))
        removed = (
            one.stem for one in self.folder.glob("*.removed") if not one.name.startswith("._")
        )
        names = (clean(name_of(stem)) for stem in (*(one.name for one in folders), *removed))
        return list({fold(name): name for name in names}.values())

    def restore(self, name: str) -> int:
        """Brings back the latest earlier version, and returns how many there then are.

        The present one becomes the earliest, so that restoring again and again loses none.
        """
        with self._changing():
            if not (versions := self._versions(name)):
                raise FileFault(f'"{name}" has no earlier version')
            path = self.path(name)
            if path:
                write_atomically(self._version(name, newest=False), [path.read_bytes()], like=path)
            versions[max(versions)].replace(path or self.folder / file_name(name))
            return len(self._versions(name))

    def _earlier(self, name: str) -> Path:
        """The folder for that name, in whatever case it was first given."""
        if self._folders is None:
            self._folders = {fold(name_of(one.name)): one for one in self.folder.glob("earlier/*")}
        new = self.folder / "earlier" / file_name(name).removesuffix(".toml")
        return self._folders.setdefault(fold(name), new)

    def _versions(self, name: str) -> dict[float, Path]:
        files = toml_files(self._earlier(name))
        versions: dict[float, Path] = {
            int(one.stem): one for one in files if _NUMBER.fullmatch(one.stem)
        }
        removed_by_1_0 = (self.folder / file_name(name)).with_suffix(".removed")
        return versions | ({0.5: removed_by_1_0} if removed_by_1_0.exists() else {})

    def _version(self, name: str, *, newest: bool) -> Path:
        """Where one more version of that name is to go."""
        numbers = list(self._versions(name))
        number = math.floor(max(numbers, default=0)) + 1 if newest else math.ceil(min(numbers)) - 1
        self._earlier(name).mkdir(parents=True, exist_ok=True)
        return self._earlier(name) / f"{number}.toml"

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """One tracker at a time, so that each keeps the version that the other wrote."""
        from filelock import FileLock, Timeout

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock", timeout=_PATIENCE_SECONDS):
                self._seen = self._folders = None
                yield
        except Timeout:
            raise FileFault(f"Another tracker is changing {self.folder}; try again") from None
        except OSError as error:
            raise FileFault(f"Cannot change {self.folder}: {why(error)}") from None
        finally:
            self._seen = None


def creatures(system: str) -> Shelf:
    return Shelf(data_folder() / "library" / system)


def parties() -> Shelf:
    return Shelf(data_folder() / "parties")


def maps() -> Shelf:
    return Shelf(data_folder() / "maps")
