"""Parsing JSON within limits, and checking the shape of its parts."""

from __future__ import annotations

import json
from typing import Any

from tracker.model import limits
from tracker.model.errors import FileFault, Refused
from tracker.storage.imports.figures import excerpt


def parse_file(text: str, name: object) -> Any:
    """Return a file's JSON value, or its lines if each is an object, as in Foundry's packs."""
    if sum(map(text.count, "{[")) > limits.JSON_PARTS:
        raise FileFault(f"{name} has more than {limits.JSON_PARTS:,} objects and lists")
    lines = [line for line in text.split("\n", limits.ENTRIES + 1) if line.strip()]
    if len(lines) > 1 and _looks_like_object(lines[0]) and _looks_like_object(lines[1]):
        data = lines  # each is parsed when it is read, so that a bad one spoils only itself
    else:
        try:
            data = _parse(text)
        except Refused as refusal:
            raise FileFault(f"{name} is {refusal.reasons[0]}") from None
    check_entry_count(data, name)
    return data


def _looks_like_object(line: str) -> bool:
    return line.lstrip().startswith("{") and line.rstrip().endswith("}")


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise Refused(f"nested more than {limits.NESTING} deep") from None
    except ValueError as error:
        raise Refused(f"not valid JSON: {str(error)[:200]}") from None


def check_entry_count(entries: object, name: object) -> None:
    if isinstance(entries, list | dict) and len(entries) > limits.ENTRIES:
        raise FileFault(f"{name} has more than {limits.ENTRIES:,} entries")


def as_object(value: object) -> dict[str, Any]:
    """Return the value as an object, parsing it first if a browser stored it inside a string."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = _parse(value)
    if not isinstance(value, dict):
        raise Refused(f"expected an object, found {excerpt(value)}")
    return value


def as_list(value: object) -> list[Any]:
    if not value:
        return []
    if not isinstance(value, list):
        raise Refused(f"expected a list, found {excerpt(value)}")
    if len(value) > limits.ENTRIES:
        raise Refused(f"a list has more than {limits.ENTRIES:,} entries")
    return value


def as_name(value: object) -> str:
    if isinstance(value, bool | list | dict):
        raise Refused(f"expected a name, found {excerpt(value)}")
    if value is None or not str(value).strip():
        raise Refused("it has no name")
    return str(value)


def inside(value: object, *keys: str) -> Any:
    """Return the value found by following the keys through nested objects, or None."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
