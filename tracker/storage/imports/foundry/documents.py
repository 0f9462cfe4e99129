"""Getting at the parts of Foundry's documents, whose shapes differ from version to version."""

from __future__ import annotations

from typing import Any

from tracker.storage.imports.json_text import inside

_MOST_PARTS = 1_000


def system_of(document: object) -> Any:
    """Return a document's game data, which versions before 10 call `data`."""
    return inside(document, "system") or inside(document, "data")


def listed(value: object) -> list[Any]:
    """Return the items of a list, or the values of a table keyed by id; otherwise nothing."""
    if isinstance(value, dict):
        value = list(value.values())
    return value[:_MOST_PARTS] if isinstance(value, list) else []


def objects(value: object) -> list[dict[str, Any]]:
    return [part for part in listed(value) if isinstance(part, dict)]


def at_path(value: object, path: str) -> Any:
    return inside(value, *path.split("."))


def has_property(system: object, name: str) -> bool:
    properties = inside(system, "properties")
    return name in properties if isinstance(properties, list) else bool(inside(properties, name))
