"""The secrets of the players' seats. They are kept in the data folder, and never in a save."""

from __future__ import annotations

import os
import secrets
import tomllib
from collections.abc import Mapping
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

import tomli_w

from tracker.model.errors import FileFault
from tracker.storage.files import why, write_text
from tracker.storage.paths import data_folder

_MOST_SAVES = 20  # for one seat; the oldest is forgotten


class _Seat(NamedTuple):
    hero: str  # by name
    saves: list[str]  # a digest of the path of each save in which the seat holds


def seats_in(save: Path) -> dict[str, str]:
    """Return the secret of each seat in this save, by its hero's name."""
    digest = _digest(save)
    return {seat.hero: secret for secret, seat in _read().items() if digest in seat.saves}


def give(save: Path, hero: str) -> str:
    """Return a new secret for the hero's seat. Any earlier one stops working."""
    secret, earlier = secrets.token_urlsafe(16), seats_in(save).get(hero)
    _write(_without(earlier) | {secret: _Seat(hero, [_digest(save)])})
    return secret


def withdraw(secret: str) -> None:
    _write(_without(secret))


def withdraw_all() -> None:
    if _read():
        _write({})


def rename(save: Path, names: Mapping[str, str]) -> None:
    """Keep each seat with its hero. `names` has the new name for each old one."""
    moved = {secret: names[hero] for hero, secret in seats_in(save).items() if hero in names}
    if moved:
        seats = _read().items()
        _write({secret: seat._replace(hero=moved.get(secret, seat.hero)) for secret, seat in seats})


def carry_over(old: Path, new: Path) -> None:
    """Make the seats of one save hold in another too, in place of its own for the same heroes."""
    if not (carried := seats_in(old)):
        return
    seats, digest = _read(), _digest(new)
    for secret, seat in seats.items():
        if seat.hero in carried:
            others = [save for save in seat.saves if save != digest]
            saves = [*others, digest] if carried[seat.hero] == secret else others
            seats[secret] = seat._replace(saves=saves[-_MOST_SAVES:])
    _write(seats)


def _without(secret: str | None) -> dict[str, _Seat]:
    return {other: seat for other, seat in _read().items() if other != secret}


def _digest(save: Path) -> str:
    return blake2b(os.fsencode(os.path.realpath(save)), digest_size=8).hexdigest()


def _file() -> Path:
    return data_folder() / "seats.toml"


def _read() -> dict[str, _Seat]:
    """A file that cannot be read holds no seats, and the players then ask for them again."""
    try:
        tables = tomllib.loads(_file().read_text("utf-8-sig")).items()
        return {secret: _Seat(str(seat["hero"]), list(seat["saves"])) for secret, seat in tables}
    except (OSError, ValueError, KeyError, TypeError):
        return {}


def _write(seats: Mapping[str, _Seat]) -> None:
    path = _file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
    except OSError as error:
        raise FileFault(f"Cannot write {path}: {why(error)}") from None
    tables = {secret: seat._asdict() for secret, seat in seats.items() if seat.saves}
    write_text(path, tomli_w.dumps(tables))
