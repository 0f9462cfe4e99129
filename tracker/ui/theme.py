"""Colours by role, from a theme file. A bad file is reported, and a sound one stands in."""

from __future__ import annotations

import os
import re
from pathlib import Path

from rich.style import Style

from tracker.engine.state.names import existing
from tracker.model.errors import FileFault
from tracker.model.text import hint
from tracker.storage.paths import shipped
from tracker.storage.preferences import theme_files
from tracker.storage.toml import read_toml

ROLES = (
    *("background", "bar", "text", "dim", "border", "accent", "selection"),
    *("friend", "foe", "good", "warn", "bad", "reach", "wall"),
)
DEFAULT = "dark"
_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_WITHOUT_COLOUR = {
    "bold": "bold",
    "accent": "bold",
    "dim": "dim",
    "border": "dim",
    "reverse": "reverse",
    "on:selection": "bold",
}


class Theme:
    """With no colours, it uses only bold, dim and reverse."""

    def __init__(self, name: str, colours: dict[str, str]) -> None:
        self.name, self.colours = name, colours
        self._styles: dict[str, Style] = {}

    def style(self, spec: str) -> Style:
        if spec not in self._styles:
            self._styles[spec] = self._build(spec.split())
        return self._styles[spec]

    def _build(self, words: list[str]) -> Style:
        colours = self.colours
        if not colours:
            return Style.parse(
                " ".join(_WITHOUT_COLOUR.get(word, "") for word in words).strip() or "none"
            )
        ink = next((word for word in words if word in colours), "text")
        paper = next((word[3:] for word in words if word.startswith("on:")), "background")
        if "reverse" in words:
            ink, paper = "background", ink
        return Style(color=colours[ink], bgcolor=colours[paper], bold="bold" in words or None)


def _colours(path: Path) -> dict[str, str]:
    data = read_toml(path)
    colours = data.get("colours", data.get("colors"))
    if not isinstance(colours, dict) or len(data) > 1:
        raise FileFault(f"{path}: a theme is one [colours] table")
    for role, colour in colours.items():
        if role not in ROLES:
            raise FileFault(f'{path}: there is no colour "{role}"{hint(role, ROLES, most=20)}')
        if not isinstance(colour, str) or not _HEX.fullmatch(colour):
            raise FileFault(f'{path}: {role} must look like "#1a2b3c", not {colour!r:.30}')
    return colours


def load(name: str) -> tuple[Theme, str]:
    """The theme, and what was wrong with it if anything. Colours it lacks are the default's."""
    if os.environ.get("NO_COLOR"):
        return Theme(name, {}), ""
    usual: dict[str, str] = {}
    try:
        usual = _colours(shipped("themes") / f"{DEFAULT}.toml")
        files = theme_files()
        name = existing(name, files) or name
        if name not in files:
            raise FileFault(f'There is no theme "{name}"{hint(name, files)}')
        return Theme(name, usual | _colours(files[name])), ""
    except FileFault as fault:
        return Theme(name, usual), str(fault)
