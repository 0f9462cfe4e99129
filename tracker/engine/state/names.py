"""Finds what a loosely typed name means."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable

from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.text import clean, closest, fold, hint, listing

_NUMBERED = re.compile(r"(.*?\D)([0-9]+)")


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """An exact name; else those it begins; else `g2` for Goblin 2; else by a later word."""
    wanted = fold(typed)
    if not wanted:
        return []
    folded = {name: fold(name) for name in names}
    found = [name for name, plain in folded.items() if plain == wanted]
    if len(found) > 1 and typed in found:
        return [typed]
    found = found or [name for name, plain in folded.items() if _begins(plain, wanted)]
    if not found and (short := _NUMBERED.fullmatch(wanted)):
        pattern = re.compile(rf"{re.escape(short[1])}.*(?<![0-9]){short[2]}")
        found = [name for name, plain in folded.items() if pattern.fullmatch(plain)]
    if not found and wanted.isalpha():
        found = [name for name in folded if any(fold(part) == wanted for part in name.split())]
    return found


def _begins(name: str, beginning: str) -> bool:
    """A number is never the beginning of a longer one: Goblin 1 is not Goblin 10."""
    cuts_a_number = beginning[-1].isdecimal() and name[len(beginning) :][:1].isdecimal()
    return name.startswith(beginning) and not cuts_a_number


def near_miss(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one may be a slip for. Room 2 is no slip for Room 1."""
    names = list(known)
    if existing(name, names):
        return None
    stem = fold(name).rstrip("0123456789")
    return closest(name, (one for one in names if fold(one).rstrip("0123456789") != stem), 0.78)


def pick(typed: str, names: Collection[str], unknown: str) -> str:
    """The one name meant. `unknown` begins the refusal, as in `Nobody is called`."""
    found = matches(typed, names)
    if len(found) > 1:
        raise Refused(f'"{typed}" could be {listing(found)}')
    if not found:
        raise Refused(f'{unknown} "{typed}"{hint(typed, names)}')
    return found[0]


def pick_option(typed: str, options: Collection[str], what: str) -> str:
    """One of a few fixed words; a refusal lists them all."""
    found = matches(typed, options)
    if len(found) != 1:
        choices = listing(options, most=20)
        raise Refused(f'"{typed}" will not do for {what.replace("_", " ")}: choose {choices}')
    return found[0]


def existing(name: str, names: Iterable[str]) -> str | None:
    """The spelling already in use for this very name."""
    wanted = fold(name)
    return next((one for one in names if fold(one) == wanted), None)


def new_name(text: str) -> str:
    name = " ".join(clean(text).split())
    if not fold(name):
        raise Refused("A name cannot be empty")
    if len(name) > limits.NAME_LENGTH:
        raise Refused(f'"{name[:20]}…" is longer than {limits.NAME_LENGTH} characters')
    return name
