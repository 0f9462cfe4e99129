"""Colours by role, from a theme file. A bad file is reported, and a sound one stands in."""

from __future__ import annotations

import os
import re
from pathlib import Path

from rich.color import Color, ColorType
from rich.style import Style

from tracker.engine.state.names import existing
from tracker.model.errors import FileFault
from tracker.model.text import hint
from tracker.storage.paths import shipped
from tracker.storage.preferences import theme_files
from tracker.storage.toml import read_toml
from tracker.ui.toolkit.sixteen import in_sixteen

ROLES = (
    *("background", "bar", "text", "dim", "border", "accent", "selection"),
    *("friend", "foe", "good", "warn", "bad", "reach", "wall"),
)
DEFAULT = "dark"
_HEX = re.compile(r"#[0-9a-fA-F]{6}")
_SIXTEEN_COLOURS = {"standard": ColorType.STANDARD, "windows": ColorType.WINDOWS}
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
        self._styles: dict[tuple[str, str | None], Style] = {}
        self._palettes: dict[str | None, dict[str, Color]] = {}

    def style(self, spec: str, system: str | None = None) -> Style:
        """`system` is Rich's name for the colours that the terminal has."""
        if (spec, system) not in self._styles:
            self._styles[spec, system] = self._build(spec.split(), system)
        return self._styles[spec, system]

    def _palette(self, system: str | None) -> dict[str, Color]:
        if system not in self._palettes:
            self._palettes[system] = (
                in_sixteen(self.colours, _SIXTEEN_COLOURS[system])
                if system in _SIXTEEN_COLOURS
                else {role: Color.parse(colour) for role, colour in self.colours.items()}
            )
        return self._palettes[system]

    def _build(self, words: list[str], system: str | None) -> Style:
        if "printed" in words:  # a camera wants a QR code dark on light, whatever the theme
            return Style(color="#000000", bgcolor="#ffffff")
        if not self.colours:
            return Style.parse(
                " ".join(_WITHOUT_COLOUR.get(word, "") for word in words).strip() or "none"
            )
        colours = self._palette(system)
        ink = next((word for word in words if word in colours), "text")
        paper = next((word[3:] for word in words if word.startswith("on:")), "background")
        if "reverse" in words:
            ink, paper = "background", ink
        # Of 16 colours there may be none that all the text can be read on.
        unlit = system in _SIXTEEN_COLOURS and colours[paper] == colours["background"]
        return Style(
            color=colours[ink],
            bgcolor=colours[paper],
            bold="bold" in words or None,
            underline=(unlit and paper in ("selection", "reach")) or None,
        )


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


def names() -> list[str]:
    """Ours and the user's, and then Textual's."""
    from tracker.ui import builtin_themes

    return list(dict.fromkeys([*theme_files(), *builtin_themes.names()]))


def load(name: str) -> tuple[Theme, str]:
    """The theme, and what was wrong with it if anything. Colours it lacks are the default's."""
    if os.environ.get("NO_COLOR"):
        return Theme(name, {}), ""
    usual: dict[str, str] = {}
    try:
        usual = _colours(shipped("themes") / f"{DEFAULT}.toml")
        files = theme_files()
        if own := existing(name, files):
            return Theme(name := own, usual | _colours(files[name])), ""
        if not (built_in := existing(name, names())):
            raise FileFault(f'There is no theme "{name}"{hint(name, names())}')
        from tracker.ui import builtin_themes

        return Theme(built_in, builtin_themes.colours(built_in)), ""
    except FileFault as fault:
        return Theme(name, usual), str(fault)
