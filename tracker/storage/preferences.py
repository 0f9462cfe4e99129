"""The config and theme files, as plain data. Faults in the config are reported, not raised."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

from tracker.model.errors import FileFault
from tracker.model.text import clean, hint
from tracker.storage.files import write_text
from tracker.storage.paths import config_folder, shipped, toml_files
from tracker.storage.text import read_text
from tracker.storage.toml import dump_toml, parse_toml, read_toml


class Config(NamedTuple):
    theme: str = "dark"
    keys: dict[str, Any] = {}
    problems: tuple[str, ...] = ()


def config_file() -> Path:
    return config_folder() / "config.toml"


def read_config() -> Config:
    path, config = config_file(), Config()
    try:
        data = read_toml(path) if path.exists() else {}
    except (FileFault, OSError) as fault:
        return Config(problems=(str(fault),))
    problems = []
    for key, value in data.items():
        if key == "theme" and isinstance(value, str):
            config = config._replace(theme=clean(value))
        elif key == "keys" and isinstance(value, dict):
            config = config._replace(keys=value)
        elif key in ("theme", "keys"):
            problems.append(f"{path}: {key} must be {'a name' if key == 'theme' else 'a table'}")
        else:
            problems.append(clean(f'{path}: unknown key "{key}"{hint(key, ["theme", "keys"])}'))
    return config._replace(problems=tuple(problems))


def remember_theme(name: str) -> None:
    """Write the theme to the config file, or raise FileFault. Other lines and comments stay."""
    path = config_file().resolve()
    text = read_text(path) if path.exists() else ""
    line = dump_toml({"theme": name})
    if "theme" in parse_toml(text, path):
        text = re.sub(r"(?m)^[ \t]*\"?theme\"?[ \t]*=.*\n?", lambda _: line, text, count=1)
    else:
        text = line + text
    parse_toml(text, path)
    write_text(path, text)


def theme_files() -> dict[str, Path]:
    """Return each theme's file by name. A user's theme replaces a shipped one of the same name."""
    folders = (shipped("themes"), config_folder() / "themes")
    return {clean(path.stem): path for folder in folders for path in toml_files(folder)}
