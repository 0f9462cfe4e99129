"""The triggers that are set, soonest first, for the GM."""

from __future__ import annotations

from heapq import nsmallest

from tracker.model.state import Encounter, Trigger
from tracker.triggers.lines import described


def pending_triggers(state: Encounter, most: int) -> list[str]:
    """Those whose round is known come first; the rest keep the order of their setting."""

    def rounds_away(trigger: Trigger) -> float:
        about = trigger.about[0] if trigger.about else ""
        if trigger.when == "round" and about.isdecimal():
            return int(about[:9]) - state.round
        if trigger.when == "clock" and about in state.clocks and state.clocks[about].left:
            return state.clocks[about].left
        return float("inf")

    return [
        described(state, one) for one in nsmallest(most, state.triggers.values(), key=rounds_away)
    ]
