"""Wounds, each kept as its location and its severity."""

from __future__ import annotations

import math
from collections import Counter

from tracker.engine.gm.resting import Rested
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.harm import BlowDeepened, Struck
from tracker.engine.state.events import Edited, HouseRuleChanged, Joined, PersonEvent
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.questions import ForPlayer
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


def choose_location(
    picker: Fighter, target: Fighter, severity: int, default: str | None = None
) -> str:
    fight = target.fight
    options = {
        location: effect.summary if fight[house.WOUND_STEP] else ""
        for location, effect in EFFECTS.items()
    }
    prompt = f"{target} takes a wound of Severity {severity}. {picker} picks where"
    advice = advised(target, picker)
    return choose(
        fight,
        "location",
        prompt,
        options,
        target,
        default=default,
        by=picker,
        advised=advice,
        for_player=ForPlayer("Where is {other} wounded?", target.id),
    )


def advised(target: Fighter, picker: Fighter) -> str:
    """Return the location that the tactics pick for a wound.

    The victim picks the torso, which a duel needs least. An attacker picks arm and head by turns.
    """
    if picker == target:
        return "torso"
    arm, head = (
        sum(status.amount or 0 for status in target.all_of(rule))
        for rule in (ARM_WOUND, HEAD_WOUND)
    )
    return "right-arm" if arm <= head else "head"


def update_wound_statuses(who: Fighter) -> None:
    """Bring the fighter's wound statuses into line with their wounds."""
    step, severities = who.fight[house.WOUND_STEP], Counter[StatusRule]()
    for wound in who[WOUNDS] if step else ():
        location, _, severity = wound.rpartition(" ")
        if location in EFFECTS and severity.isdecimal():
            severities[EFFECTS[location]] += int(severity[:9])
    for effect in dict.fromkeys(EFFECTS.values()):
        amount = math.ceil(severities[effect] / step) if step else 0
        if not amount:
            who.lose(effect)
        elif [status.amount for status in who.all_of(effect)] != [amount]:
            who.gain(effect, amount)


def inflict(source: Fighter, target: Fighter, location: str, severity: int) -> None:
    source[LAST_WOUND] = len(target[WOUNDS])
    target[WOUNDS] = (*target[WOUNDS], f"{location} {severity}")
    target.fight.tell(
        "is wounded in the {part}", target, f": {severity}", part=location.replace("-", " ")
    )
    update_wound_statuses(target)


@on(Struck)
def forget_last_wound(fight: Fight, event: Struck) -> None:
    del event.who[LAST_WOUND]


@on(BlowDeepened)
def deepen_last_wound(fight: Fight, event: BlowDeepened) -> None:
    target, index = event.target, event.who[LAST_WOUND]
    wounds = list(target[WOUNDS])
    if index is None or not 0 <= index < len(wounds):
        return
    location, _, severity = wounds[index].rpartition(" ")
    if severity.isdecimal():
        wounds[index] = f"{location} {int(severity) + event.amount}"
        target[WOUNDS] = tuple(wounds)
        fight.say(f"{target}'s wound deepens: {wounds[index]}")
        update_wound_statuses(target)


@on(Edited, Joined)
def update_wounds_on_edit(fight: Fight, event: PersonEvent) -> None:
    if not isinstance(event, Edited) or WOUNDS.name in event.names:
        update_wound_statuses(event.who)


@on(HouseRuleChanged)
def update_wounds_on_house_change(fight: Fight, event: HouseRuleChanged) -> None:
    if event.name == house.WOUND_STEP.name:
        for who in fight.everyone:
            update_wound_statuses(who)


@on(Rested)
def restore_on_rest(fight: Fight, event: Rested) -> None:
    del event.who[WOUNDS]
    event.who.top_up(WILLPOWER)


REACTIONS = (
    restore_on_rest,
    forget_last_wound,
    deepen_last_wound,
    update_wounds_on_edit,
    update_wounds_on_house_change,
)
