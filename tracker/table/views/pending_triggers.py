"""The triggers that are set, soonest first, for the GM."""

from __future__ import annotations

import math
from heapq import nsmallest

from tracker.model.state import Encounter, Trigger
from tracker.triggers.describing import described
from tracker.triggers.moments import MOMENTS


def pending_triggers(state: Encounter, most: int) -> list[str]:
    """Describe the first `most` triggers: those with a known round, then the rest as set."""

    def rounds_away(trigger: Trigger) -> float:
        subject = MOMENTS[trigger.when].subject
        return (
            subject.rounds_away(state, trigger.about[0]) if subject and trigger.about else math.inf
        )

    return [
        described(state, trigger)
        for trigger in nsmallest(most, state.triggers.values(), key=rounds_away)
    ]
