"""Wounds, each kept as its location and its severity."""

from __future__ import annotations

from tracker.engine.mechanics.harm import BlowDeepened, Struck
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.rules.momentum.values import LAST_WOUND, WOUNDS

LOCATIONS = ("head", "torso", "left-arm", "right-arm", "left-leg", "right-leg")


def inflict(source: Fighter, target: Fighter, location: str, severity: int) -> None:
    source[LAST_WOUND] = len(target[WOUNDS])
    target[WOUNDS] = (*target[WOUNDS], f"{location} {severity}")
    target.fight.log("value", f"{target} is wounded: {location} {severity}", target=target)


@on(Struck)
def a_blow_has_made_no_wound_yet(fight: Fight, event: Struck) -> None:
    del event.who[LAST_WOUND]


@on(BlowDeepened)
def deepen_its_wound(fight: Fight, event: BlowDeepened) -> None:
    target, index = event.target, event.who[LAST_WOUND]
    wounds = list(target[WOUNDS])
    if index is None or not 0 <= index < len(wounds):
        return
    location, _, severity = wounds[index].rpartition(" ")
    if severity.isdecimal():
        wounds[index] = f"{location} {int(severity) + event.amount}"
        target[WOUNDS] = tuple(wounds)
        fight.log("value", f"{target}'s wound deepens: {wounds[index]}", target=target)


REACTIONS = (a_blow_has_made_no_wound_yet, deepen_its_wound)
