"""Lets a fight's rules take what they can of a file's stat blocks."""

from __future__ import annotations

from attrs import evolve

from tracker.engine.ruleset import Ruleset
from tracker.model.text import listing
from tracker.storage.imports.bundle import STAT_BLOCK_TEXT, Bundle


def with_whole_blocks(bundle: Bundle, system: Ruleset) -> Bundle:
    """The bundle itself, where the rules have no use for more than HP and AC."""
    if not any(one.block for one in bundle.recruits) or (adopt := system.adopter()) is None:
        return bundle
    from tracker.storage.imports.whole_blocks import plain_key

    recruits, read, unread, used = [], 0, dict[str, None](), set[str]()
    for recruit in bundle.recruits:
        if recruit.block:
            block = recruit.block()
            adopted = adopt(block)
            # A cell for one of the rules' own keys stays, so that a mistake in it is named.
            own = {stat.name for stat in system.values}
            kept = {
                key: one
                for key, one in recruit.values.items()
                if key in own or plain_key(key) not in block.keys
            }
            used |= recruit.values.keys() - kept.keys()
            recruit = recruit._replace(values={**kept, **adopted.values})
            read += adopted.attacks_read
            unread |= {
                f"{recruit.creature or recruit.name}'s {name}": None for name in adopted.unread
            }
        recruits.append(recruit)
    counted = f"Attacks read: {read}. Not read, and kept as text: {len(unread)}"
    remarks = (
        [f"{counted} ({listing(unread, 'and')})" if unread else counted] if read or unread else []
    )
    return evolve(
        bundle,
        recruits=recruits,
        left_out=[one for one in bundle.left_out if one != STAT_BLOCK_TEXT],
        columns={key: header for key, header in bundle.columns.items() if key not in used},
        remarks=[*remarks, *bundle.remarks],
    )
