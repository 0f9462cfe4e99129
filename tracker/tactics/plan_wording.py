"""A plan in words, such as `move to 7,4 and attack Kara twice`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.model.text import listing
from tracker.narration.grammar import fill, placeholders

# A plan can have these commands of the GM's, which have no phrases of their own.
_GM_COMMANDS = {"status": "flee", "place": "go to {where}", "hand": "pick up the {item}"}
_TIMES = {1: "", 2: " twice"}


def as_an_order(call: ActionCall) -> str:
    """Return the call as an order, such as `attack Kara`."""
    plan = call.action.told.plan or _GM_COMMANDS[call.action.verb]
    return fill(plan, call.terms(placeholders(plan)))


def in_words(calls: Sequence[ActionCall]) -> str:
    """Return the orders as a list in words. Of two moves in a row, only the second is told."""
    pairs = zip_longest(calls, calls[1:])
    orders = Counter(
        as_an_order(call) for call, later in pairs if not _is_superseded_move(call, later)
    )
    counted = (order + _TIMES.get(times, f" {times} times") for order, times in orders.items())
    return listing(counted, "and")


def _is_superseded_move(call: ActionCall, later: ActionCall | None) -> bool:
    is_a_move = "square" in call.args and call.action.intent is Intent.MOVE
    return is_a_move and later is not None and later.action is call.action
