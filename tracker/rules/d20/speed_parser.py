"""A parser for a stat block's speeds, such as `30 ft., fly 60 ft. (hover)`."""

from __future__ import annotations

import re

from tracker.rules.d20.wording import FEET, normalized, pattern

_WAYS = "walk|fly|swim|climb|burrow|crawl"
_SPEED = pattern(
    rf"(?:speed:? )?(?:(?P<way>{_WAYS})\w*:? )?(?P<feet>[0-9]{{1,4}})(?:\.0)?"
    rf"(?:{FEET}| ?(?=\(|$|{_WAYS}))"
)


def read_speed(text: str) -> int | None:
    """Return the walking speed, or the best other speed of a creature that cannot walk."""
    parts = re.split(r"[,;/] ?", normalized(text))
    speeds = [speed for part in parts if (speed := _SPEED.match(part.strip()))]
    if not _SPEED.match(parts[0].strip()) and re.search("[0-9]", parts[0]):
        return None
    on_foot = (speed for speed in speeds if (speed["way"] or "walk").lower() == "walk")
    walking = next((int(speed["feet"]) for speed in on_foot), 0)
    return walking or max((int(speed["feet"]) for speed in speeds), default=None)
