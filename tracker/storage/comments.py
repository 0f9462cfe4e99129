"""Writing new values into a TOML file that a person has written comments in."""

from __future__ import annotations

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from typing import Any

from tracker.model.errors import FileFault
from tracker.storage.toml import dump_toml, parse_toml


def with_comments_of(old_text: str, entry: Mapping[str, Any]) -> str:
    """Return the entry as TOML, keeping the old text's layout and comments where possible."""
    plain = dump_toml(entry)
    if "#" not in old_text:
        return plain
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    with suppress(TOMLKitError, FileFault, RecursionError, ValueError):
        document = tomlkit.parse(old_text)
        _update(document, entry)
        text = tomlkit.dumps(document)
        if parse_toml(text, "it") == parse_toml(plain, "it"):
            return text
    return plain


def _update(table: MutableMapping[str, Any], entry: Mapping[str, Any]) -> None:
    for key in [key for key in table if key not in entry]:
        del table[key]
    for key, value in entry.items():
        old = table.get(key)
        if isinstance(old, MutableMapping) and isinstance(value, Mapping):
            _update(old, value)
        elif _are_named(old) and _are_named(value):
            _update_named(table[key], value)
        elif old != value:
            table[key] = value


def _are_named(tables: object) -> bool:
    return (
        isinstance(tables, list)
        and bool(tables)
        and all(isinstance(table, Mapping) and "name" in table for table in tables)
    )


def _update_named(tables: list[Any], entries: list[Mapping[str, Any]]) -> None:
    """Update a list of tables, such as a party's members, matching them to entries by name."""
    old = {str(table["name"]): table for table in tables}
    tables.clear()
    for entry in entries:
        if entry["name"] in old:
            _update(old[entry["name"]], entry)
        tables.append(old.get(entry["name"], entry))
