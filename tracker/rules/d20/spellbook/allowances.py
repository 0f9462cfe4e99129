"""How often a spell is cast with no slot, as in `fireball 2/day level 4`."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from tracker.engine.state.kinds import Catalogue, Kind
from tracker.engine.state.names import new_name
from tracker.model.errors import Refused
from tracker.rules.d20.terms import slug

_WRITTEN = re.compile(
    r"(?i)(?P<names>.+?)(?: (?P<at_will>at[ -]will)| (?P<daily>[1-9][0-9]?) ?/ ?day)?"
    r"(?: level (?P<level>[0-9]))?"
)
_LONGEST = 400


class Allowance(NamedTuple):
    names: tuple[str, ...]  # Several spells may share their uses.
    at_will: bool = False
    daily: int = 0
    level: int | None = None  # It is cast at this level, which may be above its own.

    @property
    def name(self) -> str:
        return " or ".join(self.names)

    def __str__(self) -> str:
        words = [
            self.name,
            "at will" if self.at_will else "",
            f"{self.daily}/day" if self.daily else "",
            "" if self.level is None else f"level {self.level}",
        ]
        return " ".join(filter(None, words))


@lru_cache(maxsize=1024)
def read_allowance(text: str) -> Allowance:
    found = _WRITTEN.fullmatch(text) if len(text) <= _LONGEST else None
    if found is None or found["names"] == text:
        raise Refused(f'"{text[:60]}" should be as in "fireball 2/day level 4" or "light at will"')
    names = tuple(new_name(slug(name)) for name in found["names"].split(" or "))
    level = None if found["level"] is None else int(found["level"])
    return Allowance(names, bool(found["at_will"]), int(found["daily"] or 0), level)


class AllowanceKind(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        return str(read_allowance(text))
