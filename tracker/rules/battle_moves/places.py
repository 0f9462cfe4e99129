"""Named places, which are secure, untenable or open, and what leaving one ends."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.action import Act, action
from tracker.engine.fight import Fight
from tracker.engine.fighter import Fighter
from tracker.engine.params import Choice, Words
from tracker.engine.roster import place_named, place_names
from tracker.engine.ruleset import Row
from tracker.engine.settings import Source

SECURE, UNTENABLE, OPEN = "secure", "untenable", "open"


def footing(fight: Fight, place: str | None) -> str:
    for feature in fight.state.features.values() if place else ():
        if feature.kind == "place" and feature.name == place:
            return str(feature.marks.get("footing", OPEN))
    return OPEN


def set_footing(fight: Fight, place: str, state: str) -> None:
    known = [feature for feature in fight.features("place") if feature.name == place]
    fight.mark_feature(known[0] if known else fight.add_feature("place", place), footing=state)
    fight.say(f"{place} is {state}")


def untenable(who: Fighter) -> bool:
    return who.has(UNTENABLE) or footing(who.fight, who["place"]) == UNTENABLE


def make_untenable(who: Fighter) -> None:
    """Their place or, if they have none, their course."""
    if who["place"]:
        set_footing(who.fight, who["place"], UNTENABLE)
    else:
        who.gain(UNTENABLE)


@action(
    "Position",
    "Say how a named place stands",
    params=(
        Words("place", lambda act: place_names(act.fight)),
        Choice("state", (SECURE, UNTENABLE, OPEN)),
    ),
    source=Source.HOUSE,
)
def position(act: Act) -> None:
    set_footing(act.fight, place_named(act.fight, act["place"]), act["state"])


def settle(fight: Fight) -> None:
    ground_changed = fight.state.features is not fight.earlier.state.features
    for who in fight.everyone if ground_changed else fight.touched:
        if before := who.earlier:
            _leave_behind(who, before)
        if who.has("strained") and not untenable(who):
            who.lose("strained")


def _leave_behind(who: Fighter, before: Fighter) -> None:
    place, was = who["place"], before["place"]
    stepped = before.at is not None and who.at != before.at
    left = place != was if was else stepped
    lost_security = footing(before.fight, was) == SECURE != footing(who.fight, was)
    # A value that the same command set is the GM's word, and stays.
    for key, lost in (("hold", left or lost_security), ("cover", left)):
        if lost and who[key] == before[key]:
            who.adjust(key, -who[key])
    ended = ["pinned", "exposed"] if stepped or place != was else []
    ended += [UNTENABLE, "holding on"] if was and left else []
    who.lose(*(name for name in ended if before.has(name)))


def rows(fight: Fight) -> Iterable[Row]:
    order = fight.order
    for place in place_names(fight):
        there = ", ".join(who.name for who in order if who["place"] == place)
        yield place, f"{footing(fight, place)}: {there or 'nobody'}"
