"""Reading a save into a fight that makes sense under its rules."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from tracker import rules
from tracker.engine.rulebook import Rulebook
from tracker.engine.state.fight import Fight
from tracker.model.errors import Damaged, FileFault, Refused
from tracker.model.state import Encounter
from tracker.storage import saveformat
from tracker.storage.files import is_file
from tracker.storage.history import History
from tracker.storage.paths import is_device_name
from tracker.storage.savefile import SaveFile, last_good_copy
from tracker.storage.saveformat import Contents
from tracker.table import commands
from tracker.table.validation import validated


def rulebook_of(state: Encounter) -> Rulebook:
    return rules.rulebook(state.rules, state.custom, commands.COMMANDS)


def validated_contents(contents: Contents, path: Path) -> tuple[Fight, History]:
    try:
        book = rulebook_of(contents.state)
        return Fight(validated(contents.state, book), book), contents.history
    except Refused as refusal:
        raise Damaged(f"{path} is damaged: {refusal}") from None


def read_save(path: Path) -> tuple[Fight, History]:
    """Read a save without locking it."""
    require_save(path)
    return validated_contents(saveformat.read(path), path)


def require_save(path: Path) -> None:
    if not os.path.lexists(path) and path.name and is_file(last_good_copy(path)):
        raise Damaged(f"{path} is missing, but its last good copy is there")
    if not is_file(path):
        saveformat.read(path)  # this raises the right fault before a lock file is left there


def new_save_file(path: Path, like: Path | None = None) -> SaveFile:
    """Return a SaveFile for a new path, or refuse if the path exists.

    The path is checked again under the lock, so that two trackers cannot both find it free.
    """
    if os.name == "nt" and is_device_name(path.name):
        raise FileFault(f'Windows keeps the name "{path.name}" for itself; choose another')
    file = SaveFile(path, like=like)
    if not os.path.lexists(path):
        with suppress(OSError):
            file.lock()
    if os.path.lexists(path):
        file.close()
        raise FileFault(f"{path} already exists, and is left as it is")
    return file
