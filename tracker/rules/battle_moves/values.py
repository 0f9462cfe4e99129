"""The values of the Battle Moves, and what the rules note for themselves."""

from __future__ import annotations

from tracker.engine.state.keys import FeatureMemo, Memo, Stat, numbers
from tracker.engine.state.kinds import COUNT

COGNITION, INTUITION = numbers("cognition", "intuition")
SOMATICS, COORDINATION = numbers("somatics", "coordination")
STATS = (COGNITION, INTUITION, SOMATICS, COORDINATION)
ARMOUR = Stat("armour", COUNT, 0)

LAST_MOVE = Memo[int | None]("last_move", None)  # the pass in which they made it
LAST_BLOW = Memo[str | None]("blow", None)  # the id of whoever that move hit

FOOTINGS = SECURE, UNTENABLE_PLACE, OPEN = "secure", "untenable", "open"
FOOTING = FeatureMemo[str | None]("footing", None)

# On another system's map, the middle of the position that each of these belongs to.
HOLD_AT, COVER_AT = Memo("hold_at", ""), Memo("cover_at", "")
UNTENABLE_AT = Memo("untenable_at", "")
