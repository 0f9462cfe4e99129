"""The values of the Battle Moves, and the state that the rules remember."""

from __future__ import annotations

from tracker.engine.state.keys import FeatureMemo, Memo, Stat, numbers
from tracker.engine.state.kinds import COUNT, TextOrCount

COGNITION, INTUITION = numbers("cognition", "intuition")
SOMATICS, COORDINATION = numbers("somatics", "coordination")
STATS = (COGNITION, INTUITION, SOMATICS, COORDINATION)
ARMOUR = Stat("armour", COUNT, 0)
IMPULSE = Stat[int | str | None]("impulse", TextOrCount(), None, generation=3)

# This is the pass of the fighter's last move.
LAST_MOVE = Memo[int | None]("last_move", None, lasting=False)
# This is the pass in which they last came under fire.
FIRED_ON = Memo[int | None]("fired_on", None, lasting=False)
LAST_BLOW = Memo[str | None]("blow", None, lasting=False)  # the id of whoever that move hit
# What that blow did, and then what it would have done with each further point, as in "0 0 1 2".
BLOW_GROWTH = Memo("blow_growth", "", lasting=False)
GAVE_UP_A_GUN = Memo("gave_up_a_gun", False)

FOOTINGS = SECURE, UNTENABLE_PLACE, OPEN = "secure", "untenable", "open"
FOOTING = FeatureMemo[str | None]("footing", None)

# On another system's map, hold, cover and being untenable are each tied to a position's middle.
HOLD_AT, COVER_AT = Memo("hold_at", ""), Memo("cover_at", "")
UNTENABLE_AT = Memo("untenable_at", "")
POSITION_IS_LOST = Memo("position_is_lost", False)  # It is not only their course that is untenable.
