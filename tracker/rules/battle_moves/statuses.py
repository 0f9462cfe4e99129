"""The statuses of the Battle Moves."""

from __future__ import annotations

from tracker.engine.mechanics import ammunition
from tracker.engine.state.keys import Source, StatusRule

_GLITCH = ("glitched", "degraded")

GLITCHED = StatusRule(
    "glitched", "One source: a roll is capped at 9", cleared_with=_GLITCH, source=Source.BASE
)
DEGRADED = StatusRule(
    "degraded", "Two sources: one band down", cleared_with=_GLITCH, source=Source.BASE
)
BOOSTED = StatusRule(
    "boosted", "A miss is lifted to 7", good=True, cleared_with=("elevated",), source=Source.BASE
)
ELEVATED = StatusRule(
    "elevated",
    "Two boosts: one band up",
    good=True,
    cleared_with=("boosted",),
    source=Source.BASE,
)
CANCELLED_OUT = StatusRule("cancelled out", "As many boosts as glitch sources", source=Source.BASE)
PINNED = StatusRule(
    "pinned", "A glitch source until they move, or the last enemy falls", cleared_with=_GLITCH
)
STRAINED = StatusRule(
    "strained", "A glitch source until they are safe, or in a secure place", cleared_with=_GLITCH
)
OFF_BALANCE = StatusRule(
    "off balance", "A glitch source until cleared", cleared_with=_GLITCH, source=Source.BASE
)
UNTENABLE = StatusRule("untenable", "In such a place, or on such a course")
HOLDING_ON = StatusRule(
    "holding on", "Fire on them is only incidental", good=True, gained="is holding on"
)
COVERED = StatusRule("covered", "Cannot come under fire", good=True, tied=True)
SAFE = StatusRule("safe", "As covered", good=True)
SUPPRESSED = StatusRule("suppressed", "Cannot advance", tied=True)
EXPOSED = StatusRule("exposed", "Until they move or hit the deck", source=Source.BASE)
UNLOADED = ammunition.UNLOADED
OPENING = StatusRule("opening", "Until they seize it", good=True, gained="has an opening")
OPPORTUNITY = StatusRule(
    "opportunity",
    "Their next Follow Through is a full hit",
    good=True,
    source=Source.HOUSE,
    gained="has an opportunity",
)
EDGE = StatusRule("edge", "+1 on the next damage they deal", good=True, gained="has an edge")

# The harm track applies only when played alone, as another system has its own HP.
STUNNED = StatusRule(
    "stunned", "2 boxes left: one glitch source", source=Source.BASE, gained="is stunned"
)
WOUNDED = StatusRule(
    "wounded", "1 box left: two glitch sources", source=Source.BASE, gained="is wounded"
)
DEAD = StatusRule("dead", "No boxes left", out=True, source=Source.BASE)
HARM_TRACK = (STUNNED, WOUNDED, DEAD)
