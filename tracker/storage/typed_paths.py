"""Paths as a person types them."""

from __future__ import annotations

import os
import re
from pathlib import Path

from tracker.model.errors import FileFault
from tracker.model.text import clean
from tracker.storage.paths import file_name, is_device_name

_LONGEST_PART = 240  # bytes; most disks take 255, and a save's companions add a few
_PLAIN_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}")


def as_path(typed: str) -> Path:
    """Return the path that was typed, or that a terminal pasted for a dragged file.

    Quotes, escapes and `file://` are removed, unless a file really has that name.
    """
    typed = typed.strip() or typed
    text = typed if "\0" in typed or os.path.lexists(_expand_home(typed)) else _unwrapped(typed)
    if "\0" in text:
        raise FileFault(f'"{typed}" cannot be the name of a file')
    path = Path(_expand_home(text))
    if any(len(part.encode(errors="replace")) > _LONGEST_PART for part in path.parts):
        raise FileFault(f'"{typed[:30]}…" is too long to be the name of a file')
    return path


def _expand_home(text: str) -> str:
    return os.path.expanduser(text)  # noqa: PTH111 - Path's raises for an unknown ~user


def _unwrapped(typed: str) -> str:
    text = re.sub(r"^& +(?=['\"])", "", typed)  # PowerShell puts this before a dragged file
    if len(text) > 2 and text[0] == text[-1] == "'":
        text = text[1:-1].replace("'\\''", "'").replace("''", "'")
    elif len(text) > 2 and text[0] == text[-1] == '"':
        text = text[1:-1]
    elif os.sep == "/":
        text = re.sub(r"\\([^\w/])", r"\1", text)
    if text.lower().startswith("file://"):
        from urllib.request import url2pathname

        rest = re.sub(r"(?i)^localhost(?=/)", "", text[len("file://") :])
        return url2pathname(rest if rest.startswith("/") else f"//{rest}")
    return text


def save_path(typed: str, current: Path, bare_names_in: Path | None) -> Path:
    """Return the path that `save-as` should write to.

    The screen has no current folder, so there a bare name goes in `bare_names_in` and always gets
    .toml. A script's path is used as given, and may have any real suffix.
    """
    path = as_path(typed)
    if bare_names_in and len(path.parts) == 1 and not re.search(r"[/\\]|^\.+$", typed):
        if is_device_name(path.name):
            raise FileFault(f'Windows keeps the name "{path.name}" for itself; choose another')
        return bare_names_in / file_name(re.sub(r"(?i)\.toml$", "", path.name))
    if os.path.isdir(path) or typed.endswith(("/", os.sep)):  # noqa: PTH112 - it never raises
        return path / current.name
    keeps_suffix = path.suffix == ".toml" if bare_names_in else _PLAIN_SUFFIX.fullmatch(path.suffix)
    return path if keeps_suffix else path.with_name(f"{path.name}.toml")


def path_completions(typed: str) -> list[str]:
    folder = typed[: max(typed.rfind("/"), typed.rfind(os.sep)) + 1]
    try:
        with os.scandir(as_path(folder or ".")) as entries:
            names = sorted(entry.name + ("/" if entry.is_dir() else "") for entry in entries)
    except (OSError, ValueError, FileFault):
        return []
    shows_hidden = typed[len(folder) :].startswith(".")
    return [clean(folder + name) for name in names if shows_hidden or not name.startswith(".")]
