"""The folders that the tracker uses, and safe names for the files in them."""

from __future__ import annotations

import os
import re
from itertools import count
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|%]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\.|$)", re.IGNORECASE)


def data_folder() -> Path:
    if chosen := os.environ.get("TRACKER_DATA"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("tracker", appauthor=False)


def config_folder() -> Path:
    if chosen := os.environ.get("TRACKER_CONFIG"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_config_path("tracker", appauthor=False)


def saves_folder(chosen: str | None = None) -> Path:
    if chosen := chosen or os.environ.get("TRACKER_SAVES"):
        return Path(chosen).expanduser()
    return Path("saves") if Path("saves").is_dir() else data_folder() / "saves"


def shipped(folder: str) -> Path:
    """Return a shipped folder, which is inside the package in a wheel, beside it in a checkout."""
    packaged = _PACKAGE / "shipped" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def file_name(name: str) -> str:
    """Return a TOML file name that stays in its folder on any system; `name_of` reverses this."""
    safe = _UNSAFE_IN_NAMES.sub(lambda match: f"%{ord(match[0]):02X}", name)
    if _WINDOWS_DEVICE.match(safe):
        safe = f"%{ord(safe[0]):02X}{safe[1:]}"
    return f"{safe}.toml"


def name_of(file: str) -> str:
    stem = file.removesuffix(".toml")
    return re.sub(r"%([0-7][0-9A-F])", lambda match: chr(int(match[1], 16)), stem)


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower().replace("'", "")))[:48] or "fight"


def unused(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    """Return a path that does not exist yet: `stem`, else `stem-2`, and so on."""
    stem = file_name(stem).removesuffix(".toml")
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def is_device_name(name: str) -> bool:
    """Return whether Windows reserves this file name for a device, as it does con and nul.toml."""
    return bool(_WINDOWS_DEVICE.match(name))


def toml_files(folder: Path) -> list[Path]:
    """Return a folder's TOML files in name order, without the `._` files that macOS leaves."""
    try:
        with os.scandir(folder) as entries:
            names = [
                entry.name for entry in entries if entry.name.endswith(".toml") and entry.is_file()
            ]
    except OSError:
        return []
    return [folder / name for name in sorted(names) if not name.startswith("._")]
