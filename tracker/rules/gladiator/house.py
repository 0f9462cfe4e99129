"""The numbers and switches of our Gladiator house rulings."""

from __future__ import annotations

from typing import Any

from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import COUNT, NOTATION, SWITCH, WHOLE, Fractional, OneOf
from tracker.rules.gladiator.terms import RANGES, ROUNDINGS

TENTHS = Fractional(0, 1000, places=1)

BUDGET = HouseRule("budget", TENTHS, 4, "The usual momentum a round")
HP = HouseRule("hp", COUNT, 30, "A newcomer's HP")
DAMAGE = HouseRule("damage", NOTATION, 5, "The usual damage")
TN = HouseRule("tn", WHOLE, 10, "The TN of a neutral stance")
STANCE_SHIFT = HouseRule("stance_shift", WHOLE, 2, "What a stance trades between TN and attack")
GUARD_COST = HouseRule(
    "guard_cost", Fractional(0.5, 1000, places=1), 1, "The momentum a guard costs"
)
GUARD_BONUS = HouseRule("guard_bonus", WHOLE, 6, "What the right guard adds to the TN")
GUARD_REWARD = HouseRule("guard_reward", TENTHS, 1, "The momentum that the right guard earns")
CONTEST_COST = HouseRule("contest_cost", TENTHS, 1, "The momentum it costs to contest a Maneuver")
BREAK_FREE_COST = HouseRule("break_free_cost", TENTHS, 1, "The momentum that Break Free costs")
MOVER_WINS_TIES = HouseRule(
    "mover_wins_ties", SWITCH, False, "A tie in a contested Maneuver is the mover's"
)
GRAPPLER_WINS_TIES = HouseRule(
    "grappler_wins_ties", SWITCH, False, "A tie in a Grapple is the actor's"
)
HEAVY_MISS = HouseRule("heavy_miss", TENTHS, 1, "The momentum a missed Heavy Strike costs")
MISS_SPENDS_FLOW = HouseRule(
    "miss_spends_flow", SWITCH, True, "A missed Heavy Strike spends the flow too"
)
SPLIT_EITHER = HouseRule(
    "split_either", SWITCH, True, "A guard on Split Strike's second zone matches too"
)
SPLIT_ROUNDING = HouseRule("split_rounding", OneOf(*ROUNDINGS), "nearest", "How its 80% is rounded")
SUNDER_GUARDED = HouseRule("sunder_guarded", SWITCH, False, "Any guard matches a Sunder")
TEMPO_OUT_OF_TURN = HouseRule("tempo_out_of_turn", SWITCH, True, "Shift Tempo works out of turn")
LATE_TEMPO = HouseRule("late_tempo", SWITCH, False, "Shift Tempo works after one has begun")
START_RANGE = HouseRule("start_range", OneOf(*RANGES), "disengaged-2", "The range of a new pair")

REPEAT_PENALTY = HouseRule(
    "repeat_penalty",
    COUNT,
    0,
    "Off a strike for each time it has been made this round, since the last Reposition",
)
FLOW_AIM = HouseRule("flow_aim", COUNT, 0, "Up to this much flow is added to attack rolls")
RESTRAINED_PENALTY = HouseRule(
    "restrained_penalty", COUNT, 0, "Off the attack rolls and the TN of someone restrained"
)
TAUNTED_PENALTY = HouseRule("taunted_penalty", COUNT, 0, "Off the TN of someone taunted")
NPCS_CONTEST = HouseRule(
    "npcs_contest", SWITCH, False, "An NPC contests a withdrawal unasked, if they can", generation=3
)

RECOMMENDED: dict[HouseRule[Any], object] = {
    SPLIT_EITHER: False,
    GUARD_BONUS: 10,
    REPEAT_PENALTY: 5,
    GUARD_COST: 0.5,
    FLOW_AIM: 1,
    RESTRAINED_PENALTY: 2,
    TAUNTED_PENALTY: 4,
    CONTEST_COST: 0,
    NPCS_CONTEST: True,
}
