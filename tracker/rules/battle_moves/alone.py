"""What the Battle Moves decide when they join no other system."""

from __future__ import annotations

from tracker.engine.mechanics import durations
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rules import BaseRules
from tracker.model.state import Expiry


class BattleMovesBase(BaseRules):
    field_unit = ""

    def initiative(self, who: Fighter) -> None:
        return None

    def starting_hp(self, who: Fighter) -> int:
        return 6


def played_alone(fight: Fight) -> bool:
    return isinstance(fight.rules.base, BattleMovesBase)


def for_rounds(fight: Fight, count: int = 1) -> Expiry:
    """Where sides take turns, the end of the round might come before the enemy has had a shot."""
    return Expiry("pass", count) if played_alone(fight) else durations.passes(fight, count)
