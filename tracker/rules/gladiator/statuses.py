"""The statuses of Gladiator."""

from __future__ import annotations

from tracker.engine.state.common import INITIATIVE
from tracker.engine.state.keys import Source, StatusRule
from tracker.rules.gladiator.values import ATTACK, TN

POISED = StatusRule("poised", "Its amount is added to the next attack roll", {ATTACK: 1}, good=True)
EVASIVE = StatusRule("evasive", "Its amount is added to the next TN", {TN: 1}, good=True)
RESTRAINED = StatusRule("restrained", "No Maneuver, Tackle or Lunge", tied=True)
TAUNTED = StatusRule("taunted", "Momentum goes only on offensive actions")
HURRIED = StatusRule(
    "hurried", "Its amount is added to initiative", {INITIATIVE: 1}, good=True, bookkeeping=True
)
HESITATING = StatusRule(
    "hesitating", "Its amount comes off initiative", {INITIATIVE: -1}, bookkeeping=True
)
DOWN = StatusRule("down", "No HP left", out=True, source=Source.HOUSE)

PREDICTABLE = StatusRule(
    "predictable",
    "Has made the named strike this round, and is worse at it",
    source=Source.HOUSE,
    bookkeeping=True,
)
