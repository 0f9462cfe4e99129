"""The numbers and switches of our Battlestations house rulings."""

from __future__ import annotations

from typing import Any

from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import COUNT, NOTATION, SWITCH, WHOLE, Number, OneOf

GCW = HouseRule("gcw", SWITCH, True, "Actions of the GCW expansion")
PG = HouseRule("pg", SWITCH, True, "Actions of the PG expansion")
PT = HouseRule("pt", SWITCH, True, "Actions of the PT expansion")
ANY_ORDER = HouseRule(
    "any_order", SWITCH, True, "Naming someone on the acting side hands them the turn"
)
DIAGONALS = HouseRule("diagonals", SWITCH, False, "A diagonal is one step, and adjacent")
RANGE_PENALTY = HouseRule(
    "range_penalty", SWITCH, False, "The game's option: -1 to hit for every 10 squares of range"
)
FREE_ATTACKS = HouseRule(
    "free_attacks", SWITCH, True, "Enemies take their free melee attacks unprompted"
)
GRAPPLE_MARGIN = HouseRule(
    "grapple_margin",
    OneOf("winner", "difference"),
    "winner",
    "The winner's margin, or that less the loser's successes",
)
AGILE_BONUS = HouseRule(
    "agile_bonus", WHOLE, 1, "What Agile takes off one's own grapple difficulty"
)
QUICK_STACKS = HouseRule("quick_stacks", SWITCH, True, "Each quick action adds its -3 to the last")
UNARMED = HouseRule("unarmed", NOTATION, "1d6-2", "Unarmed damage")
HEAVY_DAMAGE = HouseRule(
    "heavy_damage", NOTATION, "3d6", "Damage of a heavy weapon that `item` has not defined"
)
GRENADE_DAMAGE = HouseRule("grenade_damage", NOTATION, "2d6-1", "A grenade's damage")
GRENADE_RADIUS = HouseRule("grenade_radius", COUNT, 2, "How many squares its blast reaches")
GRENADE_THROW = HouseRule("grenade_throw", WHOLE, 8, "The difficulty of throwing one")
HEAL_REACH = HouseRule("heal_reach", COUNT, 1, "How many squares away Heal works")
BOT_DISABLED_AT = HouseRule("bot_disabled_at", COUNT, 3, "The damage level that disables a bot")
PASSING_COST = HouseRule(
    "passing_cost",
    Number(1, 20),
    1,
    "The squares of a move that an enemy's square takes",
    generation=3,
)

RECOMMENDED: dict[HouseRule[Any], object] = {PASSING_COST: 2}
EXPANSIONS = {"GCW": GCW, "PG": PG, "PT": PT}  # by the tag of their actions
