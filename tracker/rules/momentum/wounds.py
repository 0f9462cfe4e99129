"""Wounds, each kept as its location and its severity."""

from __future__ import annotations

import math
from collections import Counter

from tracker.engine.gm.resting import Rested
from tracker.engine.mechanics.harm import BlowDeepened, Struck
from tracker.engine.state.events import Edited, HouseRuleChanged, Joined, PersonEvent
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.reactions import on
from tracker.rules.momentum import house
from tracker.rules.momentum.statuses import ARM_WOUND, HEAD_WOUND, LEG_WOUND, TORSO_WOUND
from tracker.rules.momentum.values import LAST_WOUND, WILLPOWER, WOUNDS

EFFECTS = {
    "head": HEAD_WOUND,
    "torso": TORSO_WOUND,
    "left-arm": ARM_WOUND,
    "right-arm": ARM_WOUND,
    "left-leg": LEG_WOUND,
    "right-leg": LEG_WOUND,
}
LOCATIONS = tuple(EFFECTS)


def choices(fight: Fight) -> dict[str, str]:
    """Each location, with what a wound there does."""
    return {
        location: effect.summary if fight[house.WOUND_STEP] else ""
        for location, effect in EFFECTS.items()
    }


def advised(target: Fighter, picker: Fighter) -> str:
    """The wounded give up what a duel needs least. An attacker takes arm and head by turns."""
    if picker == target:
        return "torso"
    arm, head = (
        sum(one.amount or 0 for one in target.all_of(rule)) for rule in (ARM_WOUND, HEAD_WOUND)
    )
    return "right-arm" if arm <= head else "head"


def hamper(who: Fighter) -> None:
    """Gives them the statuses that their wounds now call for."""
    step, severities = who.fight[house.WOUND_STEP], Counter[StatusRule]()
    for wound in who[WOUNDS] if step else ():
        location, _, severity = wound.rpartition(" ")
        if location in EFFECTS and severity.isdecimal():
            severities[EFFECTS[location]] += int(severity[:9])
    for effect in dict.fromkeys(EFFECTS.values()):
        amount = math.ceil(severities[effect] / step) if step else 0
        if not amount:
            who.lose(effect)
        elif [one.amount for one in who.all_of(effect)] != [amount]:
            who.gain(effect, amount)


def inflict(source: Fighter, target: Fighter, location: str, severity: int) -> None:
    source[LAST_WOUND] = len(target[WOUNDS])
    target[WOUNDS] = (*target[WOUNDS], f"{location} {severity}")
    target.fight.tell(
        "is wounded in the {part}", target, f": {severity}", part=location.replace("-", " ")
    )
    hamper(target)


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
        fight.say(f"{target}'s wound deepens: {wounds[index]}")
        hamper(target)


@on(Edited, Joined)
def follow_the_gms_word(fight: Fight, event: PersonEvent) -> None:
    if not isinstance(event, Edited) or WOUNDS.name in event.names:
        hamper(event.who)


@on(HouseRuleChanged)
def follow_the_house(fight: Fight, event: HouseRuleChanged) -> None:
    for who in fight.everyone if event.name == house.WOUND_STEP.name else ():
        hamper(who)


@on(Rested)
def rest_heals_body_and_will(fight: Fight, event: Rested) -> None:
    del event.who[WOUNDS]
    event.who.top_up(WILLPOWER)


REACTIONS = (
    rest_heals_body_and_will,
    a_blow_has_made_no_wound_yet,
    deepen_its_wound,
    follow_the_gms_word,
    follow_the_house,
)
