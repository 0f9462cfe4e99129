"""Notes in the data folder that record saves outside the saves folder, and where a fight moved.

Each note is a small file of its own, so two trackers never write the same one. Notes are only a
convenience, so one that cannot be written or read is ignored.
"""

from __future__ import annotations

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from tracker.storage.files import is_file, write_atomically
from tracker.storage.paths import data_folder
from tracker.storage.savefile import Stamp, stamp_of

_ON_SCREEN = "on-screen"


def _note_on(path: Path, kind: str) -> Path:
    digest = blake2b(os.fsencode(os.path.realpath(path)), digest_size=8).hexdigest()
    return data_folder() / "elsewhere" / f"{digest}.{kind}"


def _write(note: Path, *lines: bytes) -> None:
    with suppress(OSError):
        write_atomically(note, [b"\0".join(lines)], durable=False)


def _read(note: Path) -> list[str]:
    try:
        return [os.fsdecode(line) for line in note.read_bytes().split(b"\0")]
    except (OSError, ValueError):
        return []


def remember(path: Path, saves: Path) -> None:
    """Note a save that is outside the saves folder, so that it is listed with the others."""
    real = Path(os.path.realpath(path))
    if real.parent != Path(os.path.realpath(saves)):
        _write(_note_on(real, "save"), os.fsencode(real))


def remembered() -> list[Path]:
    """Return the noted saves that exist now. A save on an unplugged drive keeps its note."""
    notes = (data_folder() / "elsewhere").glob("*.save")
    return [Path(lines[0]) for lines in map(_read, notes) if lines and is_file(Path(lines[0]))]


def note_move(old: Path, new: Path) -> None:
    """Note a move that the old save cannot record. The note holds until that file changes."""
    _write(_note_on(old, "moved"), os.fsencode(new), str(stamp_of(old)).encode())


def moved_to(old: Path) -> Path | None:
    match _read(_note_on(old, "moved")):
        case [new, stamp] if stamp == str(stamp_of(old)):
            return Path(new)
    return None


def note_on_screen(path: Path) -> None:
    """Note the save on screen, so that the players' page can follow the GM to the next fight."""
    _write(data_folder() / "elsewhere" / _ON_SCREEN, os.fsencode(os.path.realpath(path)))


def on_screen() -> Path | None:
    lines = _read(data_folder() / "elsewhere" / _ON_SCREEN)
    return Path(lines[0]) if lines else None


def on_screen_since() -> Stamp | None:
    """Return the stamp of that note. A later stamp is the greater."""
    return stamp_of(data_folder() / "elsewhere" / _ON_SCREEN)
