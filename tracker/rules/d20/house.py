"""The house rules of the d20 system."""

from typing import Any

from tracker.engine.state.common import GROUP_INITIATIVE, LOSSES_WEAR, ROUT
from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import SWITCH

OPPORTUNITY_ATTACKS = HouseRule(
    "opportunity_attacks", SWITCH, True, "A move out of an enemy's reach offers it an attack"
)
WAKE_PRONE = HouseRule("wake_prone", SWITCH, False, "Whoever is healed from 0 HP is prone")

# As in the game, copies of a creature share an initiative, and morale makes nobody flee.
RECOMMENDED: dict[HouseRule[Any], object] = {
    WAKE_PRONE: True,
    GROUP_INITIATIVE: "copies",
    LOSSES_WEAR: False,
    ROUT: False,
}
