"""The state that the Battlestations rules remember, and the map features that they create."""

from __future__ import annotations

from tracker.engine.state.keys import FeatureKind, FeatureMemo, FightMemo, Memo, TurnMemo

ACTION_TAKEN = TurnMemo("action", False)
MOVES_MADE = TurnMemo("moves", 0)  # the moves made that cost no action
MOVED = TurnMemo("moved", False)
PUFFED = TurnMemo("puff", False)
DASH = TurnMemo("dash", 0)  # the squares that a Mad Dash has added
SQUARES_LEFT = TurnMemo[int | None]("squares_left", None)  # unused in the last move, if measured
POPPED_FROM = TurnMemo[str | bool | None]("popped_from", None)  # True if the square is not known

PEEKED_SQUARE = Memo("peek", "")
BELOW_ZERO = Memo("below_zero", False)  # whether HP has been below 0 since it was last above 0
CRUSHED = Memo("crushed", 0)  # a bot's damage toward its next damage level

ORATIONS = FightMemo("orations", 0)  # for each side, how often a morale check has been forced

BREACH = FeatureKind("breach", "▒", layer=2, look="terrain", public=True)
GRENADE = FeatureKind("grenade", "*", layer=7, look="danger", public=True)

SET_UP = FeatureMemo[str | None]("set_up", None)  # the id of whoever set it up
IMPROVISED = FeatureMemo("improvised", False)  # named in an action, and never drawn by the GM
THROWER = FeatureMemo[str | None]("thrower", None)

# The ids of the enemies who meet an overwatch's trigger, but no longer set it off.
LET_PASS = Memo[str | None]("let_pass", None, lasting=False)
