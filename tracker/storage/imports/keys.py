"""Looking up a stat block's values, however their keys are spelt."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tracker.model.errors import Refused
from tracker.storage.imports.figures import is_nothing, whole


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    """Return a key without case or separators. The minus in `actions-` has a meaning, and stays."""
    return re.sub(r"[\s_]|-(?!$)", "", key.lower())


def plain(entry: Mapping[Any, Any]) -> dict[str, Any]:
    return {plain_key(str(key)): value for key, value in entry.items()}


def number(value: object) -> int | None:
    with suppress(Refused):
        return whole(value)
    return None


class Keys(dict[str, Any]):
    """A stat block's values by plain key, with a record of which keys have been read."""

    def __init__(self, entry: Mapping[str, Any]) -> None:
        nested = entry.get("resistances_and_immunities")
        super().__init__(plain({**entry, **(nested if isinstance(nested, dict) else {})}))
        self.read: set[str] = set()
        self.unread: list[str] = []

    def first(self, *keys: str) -> Any:
        """Return the first of these keys' values that is not empty.

        Open5e's fixtures keep a list as JSON within a string, so `KEY_json` is tried too.
        """
        for key in keys:
            if not is_nothing(value := self.get(key)):
                self.read.add(key)
                return value
            with suppress(ValueError, RecursionError):
                if isinstance(text := self.get(f"{key}json"), str) and (value := json.loads(text)):
                    return value
        return None
