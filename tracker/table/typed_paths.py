"""Paths as a person types them."""

from __future__ import annotations

import os
from pathlib import Path

from tracker.model.text import clean


def as_path(typed: str) -> Path:
    """With ~ for home, and without the single quotes that a dragged file may bring."""
    bare = typed[1:-1] if len(typed) > 2 and typed[0] == typed[-1] == "'" else typed
    return Path(os.path.expanduser(bare))  # noqa: PTH111 - this one leaves an unknown ~user alone


def path_completions(typed: str) -> list[str]:
    folder = typed[: max(typed.rfind("/"), typed.rfind(os.sep)) + 1]
    try:
        with os.scandir(as_path(folder or ".")) as entries:
            names = sorted(one.name + ("/" if one.is_dir() else "") for one in entries)
    except (OSError, ValueError):
        return []
    shows_hidden = typed[len(folder) :].startswith(".")
    return [clean(folder + name) for name in names if shows_hidden or not name.startswith(".")]
