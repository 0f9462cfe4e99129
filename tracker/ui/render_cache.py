"""What has been worked out for the screen, kept until the fight changes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from tracker.model.state import Encounter
from tracker.table.table import Table

T = TypeVar("T")


class RenderCache:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._built_for: tuple[Encounter, int] | None = None
        self._built: dict[str, tuple[object, Any]] = {}

    def get(self, name: str, key: object, build: Callable[[], T]) -> T:
        """Builds it again only if the fight or `key` has changed since."""
        state, position = self._table.state, self._table.history.position
        if not self._built_for or self._built_for[0] is not state or self._built_for[1] != position:
            self._built_for, self._built = (state, position), {}
        if name not in self._built or self._built[name][0] != key:
            self._built[name] = key, build()
        value: T = self._built[name][1]
        return value
