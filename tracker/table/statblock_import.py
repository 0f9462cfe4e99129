"""Letting a fight's rules take what they can use from a file's stat blocks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve

from tracker.engine.ruleset import Ruleset
from tracker.model import progress
from tracker.model.errors import TrackerError
from tracker.model.statblock import Adopted
from tracker.model.text import listing
from tracker.storage.imports.bundle import STAT_BLOCK_TEXT, Bundle, Recruit
from tracker.storage.imports.keys import plain_key
from tracker.table.creatures import Library


def with_stat_blocks(bundle: Bundle, system: Ruleset) -> Bundle:
    """Return the bundle with the values that the rules read from its stat blocks.

    The bundle is unchanged if the rules have no use for more than HP and AC.
    """
    if (
        not any(recruit.block for recruit in bundle.recruits)
        or (adopt := system.statblock_importer()) is None
    ):
        return bundle
    library, own = Library(system), {stat.name for stat in system.values if not stat.generation}
    recruits, readings, used = [], [], set[str]()
    for recruit in progress.counted(bundle.recruits, "Reading stat blocks"):
        if recruit.block:
            block = recruit.block()
            base = _base_of(recruit, library) if block.changes else None
            if block.changes and base is None:
                missing = f"base, {recruit.creature}, which is not in the library"
                block = block._replace(unread=[*block.unread, missing])
            adopted = adopt(block, base)
            # A cell for one of the rules' own keys stays, so that a mistake in it is named.
            kept = {
                key: value
                for key, value in recruit.values.items()
                if key in own or plain_key(key) not in block.keys
            }
            used |= recruit.values.keys() - kept.keys()
            values = {**kept, **adopted.values}
            recruit = recruit._replace(
                values={key: value for key, value in values.items() if value is not None}
            )
            kind = recruit.creature if recruit.creature and not block.changes else recruit.name
            readings.append((kind, adopted))
        recruits.append(recruit)
    return evolve(
        bundle,
        recruits=recruits,
        left_out=[part for part in bundle.left_out if part != STAT_BLOCK_TEXT],
        columns={key: header for key, header in bundle.columns.items() if key not in used},
        remarks=[*_account_of(readings), *bundle.remarks],
    )


def _base_of(recruit: Recruit, library: Library) -> Mapping[str, Any] | None:
    with suppress(TrackerError):  # A damaged entry is named when the library fills the recruit in.
        return library.find(recruit.creature)
    return None


def _account_of(readings: Sequence[tuple[str, Adopted]]) -> Iterator[str]:
    """Yield the log's lines about what was read of these creatures, and what was not."""
    read = sum(adopted.attacks_read for _, adopted in readings)
    unread = {f"{who}'s {name}": None for who, adopted in readings for name in adopted.unread}
    partly = {f"{who}'s {name}": None for who, adopted in readings for name in adopted.partly_read}
    if read or unread:
        names = f" ({listing(unread, 'and')})" if unread else ""
        yield f"Attacks read: {read}. Not read, and kept as text: {len(unread)}{names}"
    if partly:
        yield f"Read in part, with the rest kept as text: {listing(partly, 'and')}"
