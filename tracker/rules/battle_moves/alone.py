"""What the Battle Moves decide when they join no other system."""

from __future__ import annotations

from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rules import BaseRules


class BattleMovesBase(BaseRules):
    field_unit = ""

    def initiative(self, who: Fighter) -> None:
        return None

    def starting_hp(self, who: Fighter) -> int:
        return 6


def played_alone(fight: Fight) -> bool:
    return isinstance(fight.rules.base, BattleMovesBase)
