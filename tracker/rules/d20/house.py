"""What a table may switch."""

from tracker.engine.state.common import LOSSES_WEAR, ROUT
from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import SWITCH

OPPORTUNITY_ATTACKS = HouseRule(
    "opportunity_attacks", SWITCH, True, "A move out of an enemy's reach offers it an attack"
)
WAKE_PRONE = HouseRule("wake_prone", SWITCH, False, "Whoever is healed from 0 HP is prone")

# The game has no morale, so nobody is made to flee.
RECOMMENDED: dict[HouseRule[bool], bool] = {WAKE_PRONE: True, LOSSES_WEAR: False, ROUT: False}
