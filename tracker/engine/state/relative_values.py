"""Relative changes to values (KEY+=N and KEY-=N), and the text that reports a change."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from decimal import Decimal

from tracker.engine.state.keys import Settable
from tracker.engine.state.kinds import Catalogue, Fractional, is_numeric, shown
from tracker.model.errors import Refused

_ANY_NUMBER = Fractional(places=2)
ValueNow = Callable[[str], object]


def plain_key(key: str) -> str:
    return key.rstrip("+-")


def resolve_relative(
    given: Mapping[str, object], known: Mapping[str, Settable], now: ValueNow, rules: Catalogue
) -> dict[str, object]:
    """Return the given values, with each relative change replaced by the resulting number."""
    values: dict[str, object] = {}
    for typed_key, raw in given.items():
        key = plain_key(typed_key)
        setting, sign = known.get(key), typed_key[len(key) :]
        if setting and setting.total and not sign and shown(raw).startswith("+"):
            sign = "+"
        if not (setting and sign):
            values[key] = raw  # An unknown key is refused later, when it is read.
            continue
        if not is_numeric(setting.kind):
            raise Refused(f"{key} is not a number, so {typed_key}= cannot change it")
        before = values.get(key, now(key))
        if before is None:
            raise Refused(f"{key} is not set, so there is nothing to change; give {key}=N")
        start = Decimal(shown(_ANY_NUMBER.read(before, key, rules)))
        by = Decimal(shown(_ANY_NUMBER.read(raw, key, rules)))
        values[key] = str(start + by if sign == "+" else start - by)
    return values


def describe_changes(before: Mapping[str, object], now: ValueNow) -> str:
    """Return the changes as text, such as `hp 20 → 25, ac 15` if the AC was 15 already."""
    pairs = ((key, shown(old) or "none", shown(now(key)) or "none") for key, old in before.items())
    return ", ".join(
        f"{key} {new}" if old == new else f"{key} {old} → {new}" for key, old, new in pairs
    )
