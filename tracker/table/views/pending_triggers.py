"""The triggers that are set, soonest first, for the GM."""

from __future__ import annotations

import math
from heapq import nsmallest

from tracker.engine.state.fight import Fight
from tracker.model.state import Trigger
from tracker.triggers.describing import described
from tracker.triggers.moments import MOMENTS


def pending_triggers(fight: Fight, most: int) -> list[str]:
    """Describe the first `most` triggers: those with a known time, then the rest as set."""

    def passes_away(trigger: Trigger) -> float:
        subject = MOMENTS[trigger.when].subject
        return (
            subject.passes_away(fight, trigger.about[0]) if subject and trigger.about else math.inf
        )

    soonest = nsmallest(most, fight.state.triggers.values(), key=passes_away)
    return [described(fight.state, trigger) for trigger in soonest]
