"""Each change as a few words of a sentence, such as `takes 5` or `is down`."""

from __future__ import annotations

import re

from tracker.model.facts import (
    Damage,
    Detail,
    Fact,
    Fall,
    GoalChange,
    Healing,
    ItemChange,
    MoraleChange,
    Move,
    Outcome,
    Presence,
    StatusChange,
    ValueChange,
)
from tracker.model.state import PARTY
from tracker.model.text import listing
from tracker.narration.audience import Audience
from tracker.narration.grammar import fill, the_side

PRESENCE = {
    "joins": "joins the fight",
    "leaves": "leaves the fight",
    "sighted": "comes into view",
    "lost": "goes out of sight",
    "revealed": "comes out of hiding",
}
_ITEM_CHANGES = {
    "held": "takes the {item}",
    "slung": "slings the {item}",
    "pack": "packs the {item}",
    "dropped": "drops the {item}",
    "broken": "has the {item} broken",
    "mended": "has the {item} mended",
}
# The GM may give any status. One that does not look like an adjective is told as a name.
_ADJECTIVE = re.compile(
    r"(ed|ing|[ai]ble|less|ous|ive)$|^(on|off|in|out of) "
    r"|^(prone|dead|down|safe|asleep|afraid|blind|deaf|sick|slow|spent|stuck|held)$"
    r"|^(broken|fallen|frozen|hidden|shaken)$"
)


def clause_for(fact: Fact, cause: Outcome | None, audience: Audience) -> str:
    """Return what is said of `fact.who`, or a whole clause if it is about nobody.

    It is empty for a fact that is not told. `cause` is the outcome that it is told with.
    """
    match fact:
        case Damage() if audience.knows_hp(fact.who):
            return f"takes {fact.amount or 'no'} damage"
        case Damage():
            return "is hurt" if fact.amount else "is unharmed"
        case Healing() if not fact.amount:
            return "is no better"
        case Healing():
            return f"heals {fact.amount}" if audience.knows_hp(fact.who) else "is healed"
        case Fall():
            return "is down"
        case StatusChange() if fact.is_news:
            return fact.phrase or _status(fact)
        case ValueChange():
            verb = "spends" if fact.spent else "gains" if fact.after > fact.before else "loses"
            return f"{verb} {round(abs(fact.after - fact.before), 2):g} {fact.value}"
        case ItemChange() if fact.who and not (cause and "item" in cause.terms):
            return fill(_ITEM_CHANGES[fact.change], {"item": fact.item})
        case Move():
            return _move(fact, cause, audience)
        case Presence():
            return PRESENCE[fact.change]
        case MoraleChange():
            state = "holds" if fact.after == fact.before else f"is now {fact.word}"
            return fill("the morale of the {side} {state}", {"side": fact.side, "state": state})
        case GoalChange():
            return goal_news(fact, audience.title(fact)).removesuffix(".")
        case Detail():
            return fill(fact.phrase, fact.terms)
    return ""


def goal_news(change: GoalChange, title: str) -> str:
    """Return words such as `goal done: Wreck the Engine`. Another side's goal says whose it is."""
    news = "new goal" if change.state == "open" else f"goal {change.state}"
    whose = "" if change.side == PARTY else f" for {the_side(change.side)}"
    return f"{news}{whose}: {title}"


def _status(change: StatusChange) -> str:
    if _ADJECTIVE.search(change.status):
        return f"is {change.status}" if change.gained else f"is no longer {change.status}"
    return f"{'has' if change.gained else 'loses'} the status {change.status}"


def _move(move: Move, cause: Outcome | None, audience: Audience) -> str:
    """Tell a move by its room and by the nearest enemy, and never by its square."""
    if move.is_forced:
        return fill("ends up in the {room}", {"room": move.room}) if move.entered else ""
    landmark = listing(filter(None, map(audience.name, move.landmarks)), "and")
    terms = {"room": move.room, "heading": f"{move.heading} {landmark}" if landmark else ""}
    if move.entered:
        return fill(
            "moves into the {room}[, {heading}]" if move.square else "moves to the {room}", terms
        )
    if landmark:
        return fill("moves {heading}", terms)
    if move.left:
        return fill("leaves the {room}", {"room": move.left})
    return "" if cause and cause.phrase else fill("changes position[ in the {room}]", terms)
