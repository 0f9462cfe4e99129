"""The statuses of Momentum."""

from __future__ import annotations

from tracker.engine.state.keys import Source, StatusRule

FOCUSED = StatusRule("focused", "+1 on the next check", good=True)
GRABBED = StatusRule(
    "grabbed", "Neither moves until an escape or a release", tied=True, source=Source.HOUSE
)
PRONE = StatusRule("prone", "Must stand before moving", source=Source.HOUSE)
BROKEN = StatusRule("broken", "No willpower left", source=Source.HOUSE)
DOWN = StatusRule("down", "No HP left", out=True, source=Source.HOUSE)
