"""Looking a creature up by name: the GM's own, then those that ship."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from tracker import rules
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.command import Command
from tracker.engine.state.names import existing
from tracker.model.errors import FileFault
from tracker.model.text import clean
from tracker.storage import library_store
from tracker.storage.toml import read_toml
from tracker.triggers import rehearsal


class Library:
    """The user's creatures for these rules, then their freeform ones, then those we ship."""

    def __init__(self, base: Ruleset) -> None:
        self.base = base

    @cached_property
    def shelves(self) -> list[library_store.Shelf]:
        return [
            library_store.creatures(name) for name in dict.fromkeys([self.base.name, rules.DEFAULT])
        ]

    @cached_property
    def shipped(self) -> Mapping[str, Mapping[str, Any]]:
        return self.base.creatures()

    def names(self) -> list[str]:
        return list(
            dict.fromkeys(
                [*(name for shelf in self.shelves for name in shelf.names()), *self.shipped]
            )
        )

    def find(self, name: str) -> Mapping[str, Any] | None:
        for path in filter(None, (shelf.path(name) for shelf in self.shelves)):
            entry = {clean(key).lower(): value for key, value in read_toml(path).items()}
            items, counters = entry.get("items", {}), entry.get("counters", {})
            tables = [counters, *items.values()] if isinstance(items, dict) else [items]
            if not isinstance(entry.get("name", ""), str) or not all(
                isinstance(table, dict) for table in tables
            ):
                raise FileFault(f"{path}: name must be text, and items and counters tables")
            return entry
        shipped_name = existing(name, self.shipped)
        return {"name": shipped_name, **self.shipped[shipped_name]} if shipped_name else None

    def filled_in(self, command: Command) -> Command:
        """Attach the library entry of anyone the command adds, since the step reads no file."""
        return rehearsal.filled_in(command, self.find)
