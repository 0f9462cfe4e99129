"""Notes in the data folder on saves outside the saves folder, and on where a fight went on.

Each note is a small file of its own, so two trackers never write the same one. They are a
convenience: a note that cannot be written or read is done without.
"""

from __future__ import annotations

import os
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from tracker.storage.files import is_file, write_atomically
from tracker.storage.paths import data_folder
from tracker.storage.savefile import stamp_of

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
    """Has that save listed with the others, if it is not in the saves folder."""
    real = Path(os.path.realpath(path))
    if real.parent != Path(os.path.realpath(saves)):
        _write(_note_on(real, "save"), os.fsencode(real))


def remembered() -> list[Path]:
    """Those that are there now. One on an unplugged drive comes back with it."""
    notes = (data_folder() / "elsewhere").glob("*.save")
    return [Path(lines[0]) for lines in map(_read, notes) if lines and is_file(Path(lines[0]))]


def note_move(old: Path, new: Path) -> None:
    """For when the old save cannot say so itself. It holds until that file next changes."""
    _write(_note_on(old, "moved"), os.fsencode(new), str(stamp_of(old)).encode())


def moved_to(old: Path) -> Path | None:
    match _read(_note_on(old, "moved")):
        case [new, stamp] if stamp == str(stamp_of(old)):
            return Path(new)
    return None


def note_on_screen(path: Path) -> None:
    """So that the players' page can follow the GM to the next fight."""
    _write(data_folder() / "elsewhere" / _ON_SCREEN, os.fsencode(os.path.realpath(path)))


def on_screen() -> Path | None:
    lines = _read(data_folder() / "elsewhere" / _ON_SCREEN)
    return Path(lines[0]) if lines else None
