"""The numbers and switches of our Momentum house rulings."""

from __future__ import annotations

from typing import Any

from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import COUNT, SWITCH, WHOLE, Number

ASK_POINTS = HouseRule(
    "ask_points", SWITCH, False, "The screen asks for the points, and not the dice"
)
FOCUS = HouseRule("focus", WHOLE, 1, "What being focused adds to the next check")
MOMENTUM = HouseRule("momentum", WHOLE, 1, "The momentum one starts with")
HP = HouseRule("hp", COUNT, 20, "A newcomer's HP")
SEVERITY = HouseRule("severity", WHOLE, 1, "Severity unarmed, or of an item with none set")
ENC = HouseRule("enc", COUNT, 1, "The `enc` of an item with none set")
WILLPOWER = HouseRule("willpower", COUNT, 10, "The usual willpower")
SPEED = HouseRule("speed", COUNT, 6, "The usual speed")
SIZE = HouseRule("size", COUNT, 2, "The usual size")
HANDS = HouseRule("hands", COUNT, 2, "The usual hands")
REACH = HouseRule("reach", COUNT, 2, "The usual reach")
GRAB_NEEDS_HAND = HouseRule("grab_needs_hand", SWITCH, True, "Disarm's `grab` needs an empty hand")
GRAPPLE_NEEDS_HAND = HouseRule("grapple_needs_hand", SWITCH, True, "Grapple needs an empty hand")
WRESTLING_COSTS = HouseRule(
    "wrestling_costs", SWITCH, True, "A failed Grapple, Escape or Shove costs momentum"
)
SHOVE_SIZE = HouseRule(
    "shove_size", COUNT, 1, "What each point of difference in Size adds to a Shove"
)
SHOVE_METRES = HouseRule(
    "shove_metres", Number(0, 10), 1, "How far back each point of a Shove drives"
)

PRONE_PENALTY = HouseRule("prone_penalty", COUNT, 0, "Off the physical checks of someone prone")
GRABBED_PENALTY = HouseRule(
    "grabbed_penalty", COUNT, 0, "Off the Attack and Defence of someone grabbed"
)
WOUND_STEP = HouseRule(
    "wound_step",
    COUNT,
    0,
    "Each so much severity in a location, or part of it, hampers by 1; 0 is never",
)
REPOSITION_MOVES = HouseRule("reposition_moves", SWITCH, False, "Standing still is no Reposition")
EARSHOT = HouseRule("earshot", COUNT, 30, "How many metres Demoralize carries", generation=3)
WEAPONS = HouseRule("weapons", SWITCH, False, "Our list of usual weapons", generation=3)
CAUTIOUS_BONUS = HouseRule(
    "cautious_bonus", WHOLE, 0, "What a Cautious Strike adds to the Attack", generation=3
)

RECOMMENDED: dict[HouseRule[Any], object] = {
    PRONE_PENALTY: 2,
    GRABBED_PENALTY: 2,
    CAUTIOUS_BONUS: 1,
    WOUND_STEP: 5,
    REPOSITION_MOVES: True,
    WEAPONS: True,
}
