"""Where things are kept."""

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
    """A wheel has themes and examples inside the package; a checkout, beside it."""
    packaged = _PACKAGE / "shipped" / folder
    return packaged if packaged.is_dir() else _PACKAGE.parent / folder


def file_name(name: str) -> str:
    """A name as a TOML file's name that stays in its folder on any system. Reversible."""
    safe = _UNSAFE_IN_NAMES.sub(lambda found: f"%{ord(found[0]):02X}", name)
    if _WINDOWS_DEVICE.match(safe):
        safe = f"%{ord(safe[0]):02X}{safe[1:]}"
    return f"{safe}.toml"


def name_of(file: str) -> str:
    stem = file.removesuffix(".toml")
    return re.sub(r"%([0-7][0-9A-F])", lambda found: chr(int(found[1], 16)), stem)


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", name.lower().replace("'", "")))[:48] or "fight"


def unused(folder: Path, stem: str, suffix: str = ".toml") -> Path:
    """A path that does not exist yet: `stem`, else `stem-2`, and so on."""
    stem = file_name(stem).removesuffix(".toml")
    names = (f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(folder / name for name in names if not os.path.lexists(folder / name))


def is_device_name(name: str) -> bool:
    """Whether Windows keeps this file name for a device, as it does con and nul.toml."""
    return bool(_WINDOWS_DEVICE.match(name))


def toml_files(folder: Path) -> list[Path]:
    """In order of name, without the `._` companions that macOS leaves on other systems' disks."""
    try:
        with os.scandir(folder) as entries:
            names = [one.name for one in entries if one.name.endswith(".toml") and one.is_file()]
    except OSError:
        return []
    return [folder / name for name in sorted(names) if not name.startswith("._")]
