"""The house rules of the d20 system."""

from typing import Any

from tracker.engine.state.common import GROUP_INITIATIVE, LOSSES_WEAR, ROUT
from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import SWITCH, OneOf
from tracker.rules.d20.terms import NEW

OPPORTUNITY_ATTACKS = HouseRule(
    "opportunity_attacks", SWITCH, True, "A move out of an enemy's reach offers it an attack"
)
WAKE_PRONE = HouseRule("wake_prone", SWITCH, True, "Whoever stops being unconscious is prone")
TOTALS = HouseRule(
    "totals",
    SWITCH,
    False,
    "A player's roll is asked for as a total, with every bonus in it",
    generation=NEW,
)
CRITICALS = HouseRule(
    "criticals",
    OneOf("double", "max-plus-roll"),
    "double",
    "A critical hit rolls twice the dice, or adds their most to one roll",
    generation=NEW,
)
TIES_BY_MODIFIER = HouseRule(
    "ties_by_modifier",
    SWITCH,
    False,
    "Of two equal initiatives, the higher bonus goes first",
    generation=NEW,
)

# As in the game, copies of a creature share an initiative, and morale makes nobody flee.
RECOMMENDED: dict[HouseRule[Any], object] = {
    TOTALS: True,
    GROUP_INITIATIVE: "copies",
    LOSSES_WEAR: False,
    ROUT: False,
}
