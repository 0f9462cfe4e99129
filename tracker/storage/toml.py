"""Reading TOML within limits, and writing it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.text import read_text

# tomllib needs memory in the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""^[ \t\[]*+(?:[\w"' \t-]++\.){{{limits.NESTING * 2}}}""", re.MULTILINE)
_PLAIN_ARRAY = re.compile(r"\[\n((?:    [^{\[\n].*,\n)+)\]")


def parse_toml(text: str, name: object) -> dict[str, Any]:
    too_deep = FileFault(f"{name} is nested more than {limits.NESTING} deep")
    if _DEEP_KEY.search(text):
        raise too_deep
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        if "\xa0" in text:  # text pasted from a web page has no-break spaces
            return parse_toml(text.replace("\xa0", " "), name)
        reasons = [f"{name} is not valid TOML: {str(error)[:200]}"]
        if re.search("=\\s*[“‘]", text):
            reasons.append("it has curly quotes, where TOML needs straight ones")
        raise FileFault(*reasons) from None
    if depth_of(data) > limits.NESTING:
        raise too_deep
    return data


def depth_of(data: object) -> int:
    depth, level = 0, [data]
    while level and depth <= limits.NESTING:
        depth += 1
        children = (
            value.values() if isinstance(value, dict) else value
            for value in level
            if isinstance(value, dict | list)
        )
        level = [child for group in children for child in group if isinstance(child, dict | list)]
    return depth


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def dump_toml(data: Mapping[str, Any]) -> str:
    """Return the data as TOML, with each list of plain values on one line."""
    import tomli_w

    def one_line(match: re.Match[str]) -> str:
        return "[" + " ".join(line[4:] for line in match[1].split("\n")[:-1]).rstrip(",") + "]"

    return _PLAIN_ARRAY.sub(one_line, tomli_w.dumps(data))
