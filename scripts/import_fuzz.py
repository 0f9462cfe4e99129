"""This script imports spoilt copies of some files, and reports any fault or slow case.

python -m scripts.import_fuzz SECONDS FILE…
"""

from __future__ import annotations

import json
import os
import random
import sys
import tempfile
import time
import traceback
from itertools import count
from pathlib import Path
from typing import Any

from tracker.model.errors import TrackerError
from tracker.table.importing import begin_from

_SLOW = 1.0  # CPU seconds for one small file
_PIECES = (
    *("(", ")", "[[", "]]", "{@", "}", "*", "_", "|", ":", ". ", ", ", "\n", " ", "-", "+", "`"),
    *(
        "0",
        "9" * 12,
        "d",
        "1d6 ",
        "0d0",
        "²",
        "٣",
        "İ",
        "<1>",
        "@prof",
        " m ",
        " ft. ",
        "or ",
        "and ",
    ),
    *("Hit: ", "makes ", "two ", "DC 12 ", "damage ", "plus ", "each ", "within ", "AC 9\nHP 9\n"),
)
_VALUES: tuple[object, ...] = (
    None,
    True,
    0,
    -1,
    1.5,
    1e300,
    "",
    "x",
    "²",
    "@x",
    "9" * 30,
    [],
    [[]],
    [None],
    {},
    {"a": {}},
)


def spoilt_text(text: str, chance: random.Random) -> str:
    """Return the text with a few stretches cut, repeated or put in."""
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice((0, 0, 1, 5, 30))
        piece = chance.choice((*_PIECES, *[text[start:end]] * 10, *[""] * 10))
        text = text[:start] + piece * chance.choice((1, 1, 1, 1, 2, 1_500)) + text[end:]
    return text


def spoilt_json(text: str, chance: random.Random) -> str:
    """Return the JSON with a few of its values changed, often to another shape."""
    root = [json.loads(text)]
    for _ in range(chance.randint(1, 4)):
        holder, key = chance.choice(_places(root))
        is_text = isinstance(holder[key], str) and chance.random() < 0.6
        other = json.loads(json.dumps(chance.choice(_VALUES)))
        holder[key] = spoilt_text(holder[key], chance) if is_text else other
    return json.dumps(root[0])


def _places(holder: Any) -> list[tuple[Any, Any]]:
    keys = (
        holder
        if isinstance(holder, dict)
        else range(len(holder))
        if isinstance(holder, list)
        else ()
    )
    return [place for key in keys for place in ((holder, key), *_places(holder[key]))]


def import_spoilt(path: Path, text: str) -> bool:
    """Say whether the text begins a d20 fight. Any error but a refusal is raised."""
    path.write_text(text, encoding="utf-8")
    try:
        begin_from(path, seed=1, rules_name="d20")
    except TrackerError:
        return False
    return True


def main() -> None:
    seconds, *names = sys.argv[1:]
    samples = {Path(name): Path(name).read_text(encoding="utf-8") for name in names}
    folder = Path(tempfile.mkdtemp())
    os.environ["TRACKER_DATA"] = str(folder)
    deadline, slowest, findings = time.monotonic() + float(seconds), 0.0, 0
    for seed in count():
        chance = random.Random(seed)
        sample, text = chance.choice(list(samples.items()))
        spoil = spoilt_json if sample.suffix == ".json" else spoilt_text
        path, start, fault = folder / f"case{sample.suffix}", time.process_time(), ""
        try:
            import_spoilt(path, spoil(text, chance))
        except Exception:
            fault = traceback.format_exc(limit=-2)
        slowest = max(slowest, taken := time.process_time() - start)
        if fault or taken > _SLOW:
            findings += 1
            print(f"{path.rename(path.with_stem(str(seed)))}: {taken:.1f} s\n{fault}", flush=True)
        if time.monotonic() > deadline:
            break
    print(f"{seed + 1:,} files, {findings} faults or slow cases. The slowest took {slowest:.2f} s.")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
