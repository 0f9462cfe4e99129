"""The save format: the present state, the history, its branches, and a closing table.

One reader serves every format, and `migration` brings an older one up to date.
"""

from __future__ import annotations

import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve

from tracker.model import limits
from tracker.model.errors import Damaged, FileFault
from tracker.model.state import Encounter, id_number
from tracker.storage import branchformat
from tracker.storage.changes import RECORDS
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.files import read_bytes
from tracker.storage.history import FORMAT, Branch, Entry, History, as_array_item
from tracker.storage.migration import migrated_state
from tracker.storage.text import decode
from tracker.storage.toml import dump_toml, parse_toml

_ENTRY, _END = b"[[history]]\n", b"[end]\n"
_DECLARED_FORMAT = re.compile(rb"^format *= *([0-9]{1,9})\b", re.MULTILINE)
_STATE_BYTES = 8 * 2**20
_MOST_RECORDS = {
    "combatants": limits.COMBATANTS,
    "triggers": limits.TRIGGERS,
    "goals": limits.GOALS,
}


class NotASave(FileFault):
    """The error for an undamaged file of another kind, such as a prepared encounter."""


class Contents(NamedTuple):
    state: Encounter
    history: History
    continued_in: str = ""  # the save in which the fight went on


class Encoder:
    """An encoder that keeps each record's text, so that a command pays only for what it changed."""

    def __init__(self) -> None:
        self._texts: dict[tuple[str, str], tuple[object, bytes]] = {}
        self._branch_texts: dict[int, tuple[Branch, bytes]] = {}

    def encode(self, state: Encounter, history: History, continued_in: str = "") -> list[bytes]:
        no_records: dict[str, Any] = {table: {} for table in RECORDS}
        head = to_plain(evolve(state, **no_records))
        moved = {"continued_in": continued_in} if continued_in else {}
        parts = [dump_toml({"format": FORMAT, **moved, **head}).encode(), b"\n"]
        for table in RECORDS:
            parts += [self._text(table, record) for record in getattr(state, table).values()]
        past = b"".join([*history.texts, *map(self._branch_text, history.branches)])
        end = {"undone": history.undone, "checksum": _checksum(past)}
        return [b"".join(parts), past, _END + dump_toml(end).encode()]

    def _text(self, table: str, record: Any) -> bytes:
        kept = self._texts.get((table, record.id))
        if kept is None or kept[0] is not record:
            kept = self._texts[table, record.id] = record, as_array_item(table, to_plain(record))
        return kept[1]

    def _branch_text(self, branch: Branch) -> bytes:
        kept = self._branch_texts.get(branch.number)
        if kept is None or kept[0] is not branch:
            kept = self._branch_texts[branch.number] = branch, branchformat.encode(branch)
        return kept[1]


def _checksum(past: bytes | memoryview) -> str:
    return f"{zlib.crc32(past):08x}"


def read(path: Path) -> Contents:
    return parse(read_bytes(path, limits.SAVE_BYTES), path)


def parse(data: bytes, name: object) -> Contents:
    declared = _DECLARED_FORMAT.search(data[:4096])
    if declared:
        _refuse_newer_format(int(declared[1]), name)
    if data.count(b"\n[[combatants]]") > limits.COMBATANTS:
        raise FileFault(f"{name} has more than {limits.COMBATANTS:,} combatants")
    try:
        if not data.isascii() or b"\r" in data or b"\0" in data:
            data = decode(data, "it").encode()
        return _parse_lazily(data) or _parse_whole(data.decode(), name)
    except (NotASave, _Newer):
        raise
    except FileFault as fault:
        raise Damaged(f"{name} is damaged: {fault}") from None


class _Newer(FileFault):
    pass


def _is_known(declared: object) -> bool:
    return type(declared) is int and 1 <= declared <= FORMAT


def _refuse_newer_format(declared: object, name: object) -> None:
    if type(declared) is int and declared > FORMAT:
        raise _Newer(f"{name} is in format {declared}, from a newer tracker; upgrade to open it")


def _parse_lazily(data: bytes) -> Contents | None:
    """Parse only the state, or return None unless the history is just as it was written."""
    end = data.rfind(b"\n" + _END) + 1
    start = (data.find(b"\n" + _ENTRY) + 1) or end
    if (start or len(data)) > _STATE_BYTES:
        raise FileFault(f"its state is larger than {_STATE_BYTES >> 20} MiB")
    if not 0 < start <= end or len(data) - end > 4096:
        return None
    try:
        closing = parse_toml(data[end:].decode(), "it")
        if list(closing) != ["end"] or closing["end"].get("checksum") != _checksum(
            memoryview(data)[start:end]
        ):
            return None
        plain = parse_toml(data[:start].decode(), "it")
    except FileFault:
        return None  # Parsing the whole file will give the right line number.
    if plain.keys() & {"history", "branches"} or not _is_known(plain.get("format")):
        return None
    forks = (data.find(b"\n" + branchformat.HEADER, start, end) + 1) or end
    texts = branchformat.split_before(_ENTRY, data[start:forks])
    branches = branchformat.from_bytes(data[forks:end])
    return _contents(plain, History(texts, _undone(closing["end"]), branches))


def _parse_whole(text: str, name: object) -> Contents:
    if not text.strip():
        raise FileFault("it is empty")
    plain = parse_toml(text, "it")
    if not plain.keys() & {"format", "end", "history"}:
        raise NotASave(f"{name} has no format key, so it is not a save; tracker open starts it")
    declared, end = plain.get("format"), plain.pop("end", None)
    _refuse_newer_format(declared, name)
    if not _is_known(declared):
        raise FileFault(f"at format: expected 1 to {FORMAT}, found {declared!r:.40}")
    if not isinstance(end, dict) or "checksum" not in end:
        raise FileFault(
            f"it is cut off at line {len(text.splitlines())}, before a whole [end] table"
        )
    entries = from_plain(plain.pop("history", []), list[Entry], "history")
    texts = [as_array_item("history", to_plain(entry)) for entry in entries]
    branches = branchformat.from_tables(plain.pop("branches", []))
    return _contents(plain, History(texts, _undone(end), branches))


def _undone(end: dict[str, Any]) -> int:
    return from_plain(end.get("undone", 0), int, "end.undone")


def _contents(plain: dict[str, Any], history: History) -> Contents:
    continued_in = from_plain(plain.pop("continued_in", ""), str, "continued_in")
    is_old = plain.pop("format") < FORMAT
    state = _state(plain)
    return Contents(migrated_state(state) if is_old else state, history, continued_in)


def _state(plain: dict[str, Any]) -> Encounter:
    for table in RECORDS:
        plain[table] = _by_id(table, plain.get(table, []))
    for table, most in _MOST_RECORDS.items():
        if len(plain[table]) > most:
            raise FileFault(f"it has more than {most:,} {table}")
    return from_plain(plain, Encounter)


def _by_id(table: str, records: object) -> dict[str, Any]:
    """Return the records by id, with a new id for any whose own is missing, invalid or taken.

    A record added by hand may have no id, or that of the record it was copied from.
    """
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise FileFault(f"at {table}: expected [[{table}]] tables")
    by_id: dict[str, Any] = {}
    given = {str(record.get("id")) for record in records}
    for number, record in enumerate(records, 1):
        key = record.get("id")
        if not isinstance(key, str) or not key.isalnum() or key in by_id:
            key = f"{table[0]}0{number}"
            while key in given:
                key += "0"
        by_id[key] = {**record, "id": key}
    return {key: by_id[key] for key in sorted(by_id, key=id_number)}
