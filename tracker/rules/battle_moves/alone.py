"""What the Battle Moves decide when they join no other system."""

from __future__ import annotations

from tracker.engine.mechanics import durations
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.rules import BaseRules
from tracker.model.state import Expiry
from tracker.rules.battle_moves import house


class BattleMovesBase(BaseRules):
    field_unit = ""

    def initiative(self, who: Fighter) -> None:
        return None

    def starting_hp(self, who: Fighter) -> int:
        return 6

    def takes_turns(self, who: Fighter) -> bool:
        """With no player character left to have it, the spotlight goes to the rest."""
        fight = who.fight
        return who.pc or not players_only(fight) or all(one.out for one in fight.everyone if one.pc)


def played_alone(fight: Fight) -> bool:
    return isinstance(fight.rules.base, BattleMovesBase)


def players_only(fight: Fight) -> bool:
    """Whether the spotlight and the moves are the players' alone."""
    return fight[house.SPOTLIGHT] == "players" and played_alone(fight)


def for_rounds(fight: Fight, count: int = 1) -> Expiry:
    """Where sides take turns, the end of the round might come before the enemy has had a shot."""
    return Expiry("pass", count) if played_alone(fight) else durations.passes(fight, count)
