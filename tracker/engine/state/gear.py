"""The properties that the rules or the GM give to a kind of item."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from tracker.engine.state.keys import Setting, by_name
from tracker.engine.state.kinds import COUNT, NOTATION, TAGS, WHOLE


class ItemKind(NamedTuple):
    """The properties of a kind of item. A house rule decides any property that is None."""

    damage: int | str | None = None
    traits: Sequence[str] = ()
    enc: int | None = None
    severity: int | None = None
    range: int = 0
    target: int = 0  # what it adds to its bearer's target number


ITEM_VALUES: dict[str, Setting[Any]] = by_name(
    Setting("damage", NOTATION, None),
    Setting("traits", TAGS, ()),
    Setting("enc", COUNT, None),
    Setting("severity", WHOLE, None),
    Setting("range", COUNT, 0),
    Setting("target", WHOLE, 0),
)
