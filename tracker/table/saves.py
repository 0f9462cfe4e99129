"""Starting fights in the saves folder, and looking after the saves there."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from attrs import evolve

from tracker import rules
from tracker.engine.state.names import new_name
from tracker.model import limits
from tracker.model.errors import Damaged, FileFault
from tracker.model.state import Encounter
from tracker.storage import catalogue, moved_saves
from tracker.storage.catalogue import Listed
from tracker.storage.files import is_file, why
from tracker.storage.paths import name_of, slug, unused
from tracker.storage.savefile import SaveFile, last_good_copy, lock_file
from tracker.storage.saveformat import Contents
from tracker.table import importing
from tracker.table.loading import read_save
from tracker.table.table import Table


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4))


def blank(name: str, rules_name: str, seed: int | None = None, dice: str = "auto") -> Encounter:
    scene = {} if dice == "auto" else {"dice": dice}
    seed = fresh_seed() if seed is None else seed
    return Encounter(
        new_name(name[: limits.NAME_LENGTH]), rules.normal_name(rules_name), seed, scene={**scene}
    )


def with_recommended_rulings(state: Encounter) -> Encounter:
    return evolve(state, house={**state.house, **rules.rulebook(state.rules).recommended})


def write_new(
    path: Path, rules_name: str = "", seed: int | None = None, source: Path | None = None
) -> None:
    """Write a new save, which is empty or begins as `source` describes."""
    seed = fresh_seed() if seed is None else seed
    if source:
        state = importing.begin_from(source, seed, rules_name)
    else:
        state = blank(name_of(path.name).strip() or "Fight", rules_name or rules.DEFAULT, seed)
    with Table.create(path, state) as table:
        if table.unsaved:
            raise FileFault(f"Cannot write {path}: {table.unsaved}")


def begin(folder: Path, state: Encounter) -> Table:
    return Table.create(unused(folder, slug(state.name)), state)


def is_prepared(path: Path) -> bool:
    if not is_file(path) or last_good_copy(path).exists():
        return False
    kind = catalogue.glance(path).kind
    return kind == "prepared" or (
        kind == "damaged" and path.suffix.lower() != ".toml" and not _begins_as_save(path)
    )


def _begins_as_save(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(6) == b"format"
    return False


def unfinished(source: Path, folder: Path, rules_name: str = "") -> Listed | None:
    """Return the newest save begun from this prepared encounter that has not ended or moved."""
    origin = importing.origin_of(source)
    going_on = (save for save in catalogue.listed(folder) if not (save.ended or save.continued_in))
    started = (save for save in going_on if save.origin == origin)
    return next((save for save in started if rules_name in ("", save.rules)), None)


def example(rules_name: str) -> Path:
    """Return the path of the example for these rules, or else for their base system."""
    rules.rulebook(rules_name)
    by_rules = {save.rules: save.path for save in catalogue.examples()}
    if path := by_rules.get(rules_name) or by_rules.get(rules_name.partition("+")[0]):
        return path
    raise FileFault(f"No example is installed for {rules_name}")


def recover(path: Path) -> Path | None:
    """Restore a damaged save from its last good copy, and return where the damaged file is kept."""
    try:
        read_save(path)
    except Damaged:
        file = SaveFile(path)
        try:
            return file.restore()
        finally:
            file.close()
    raise FileFault(f"{path} is not damaged, so it is left as it is")


def rename(path: Path, name: str) -> Path:
    """Rename the fight and its file. This is not a command, so undo and redo stay as they were."""
    if went_on := catalogue.glance(path).continued_in:
        raise FileFault(f"This fight went on in {went_on}; rename that one")
    with Table.open(path) as table:
        table.state = evolve(table.state, name=new_name(name))
        table.save()
        if table.unsaved:
            raise FileFault(f"Cannot write {path}: {table.unsaved}")
    # Names that differ only in case are the same file on most Windows and macOS disks.
    if path.stem.casefold() == slug(name).casefold():
        return path
    renamed = _move(path, unused(path.parent, slug(name)))
    moved_saves.note_move(path, renamed)
    return renamed


def copy(path: Path) -> Path:
    fight, history = read_save(path)
    file = SaveFile(unused(path.parent, f"{path.stem}-copy"), like=path)
    try:
        file.write(Contents(evolve(fight.state, name=f"{fight.state.name} (copy)"), history))
    except OSError as error:
        raise FileFault(f"Cannot write {file.path}: {why(error)}") from None
    finally:
        file.close()
    return file.path


def archive(path: Path) -> Path:
    return _move(path, unused(path.parent / "archive", path.stem))


def _move(path: Path, to: Path) -> Path:
    file = SaveFile(path)
    try:
        file.lock()
        to.parent.mkdir(exist_ok=True)
        path.rename(to)
        if last_good_copy(path).exists():
            last_good_copy(path).replace(last_good_copy(to))
    except OSError as error:
        raise FileFault(f"Cannot move {path}: {why(error)}") from None
    finally:
        file.close()
    with suppress(OSError):
        lock_file(path).unlink()
    return to
