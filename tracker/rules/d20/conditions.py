"""The conditions and other statuses, and lists of those that share an effect."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, Source, StatusRule
from tracker.rules.d20.terms import NEW

_HELPLESS = "Cannot act or move, fails Str and Dex saves, and is attacked with advantage"
_CRITICAL = "a hit from within 5 feet is critical"

BLINDED = StatusRule("blinded", "Attacks with disadvantage, and is attacked with advantage")
CHARMED = StatusRule("charmed", "Cannot attack whoever it is `by`")
DEAFENED = StatusRule("deafened", "Cannot hear")
EXHAUSTION = StatusRule(
    "exhaustion",
    "By its level: 2 halves speed, 3 is disadvantage on attacks and saves, 5 stops them, 6 kills",
    gained="suffers exhaustion",
    ended="is no longer exhausted",
    outlasts_a_rest=True,
)
FRIGHTENED = StatusRule(
    "frightened", "Attacks with disadvantage, and comes no nearer to whoever it is `by`"
)
GRAPPLED = StatusRule(
    "grappled",
    "Cannot move. It ends when whoever it is `by` cannot act, or is out of reach",
    is_a_grip=True,
)
INCAPACITATED = StatusRule("incapacitated", "Takes no actions or reactions")
INVISIBLE = StatusRule(
    "invisible", "Attacks with advantage, and is attacked with disadvantage", good=True
)
PARALYZED = StatusRule("paralyzed", f"{_HELPLESS}; {_CRITICAL}")
PETRIFIED = StatusRule(
    "petrified", f"{_HELPLESS}; resists all damage, and is immune to poison and to being poisoned"
)
POISONED = StatusRule("poisoned", "Attacks with disadvantage")
PRONE = StatusRule(
    "prone",
    "Crawls, and attacks with disadvantage. Attacked with advantage from within 5 feet,"
    " and with disadvantage from further",
)
RESTRAINED = StatusRule(
    "restrained",
    "Cannot move, has disadvantage on attacks and Dex saves, and is attacked with advantage",
)
STUNNED = StatusRule("stunned", _HELPLESS)
UNCONSCIOUS = StatusRule("unconscious", f"{_HELPLESS}; counts as prone; {_CRITICAL}")
CONDITIONS = (
    *(BLINDED, CHARMED, DEAFENED, EXHAUSTION, FRIGHTENED, GRAPPLED, INCAPACITATED, INVISIBLE),
    *(PARALYZED, PETRIFIED, POISONED, PRONE, RESTRAINED, STUNNED, UNCONSCIOUS),
)

CONCENTRATING = StatusRule(
    "concentrating",
    "Damage calls for a Con save to keep it",
    good=True,
    ended="loses concentration",
)
DODGING = StatusRule(
    "dodging", "Attacked with disadvantage, and has advantage on Dex saves", good=True
)
DISENGAGED = StatusRule("disengaged", "Offers no opportunity attacks this turn", good=True)
HALF_COVER, THREE_QUARTERS_COVER = (
    StatusRule(
        name,
        f"+{by} AC and Dex saves",
        {Key("ac"): by, Key("dex_save"): by},
        good=True,
        gained=f"has {name}",
    )
    for name, by in (("half cover", 2), ("three-quarters cover", 5))
)
SPENT = StatusRule(
    "spent",
    "That weapon must recharge. With a number, it has been used so many times",
    source=Source.HOUSE,
    bookkeeping=True,
)
DYING = StatusRule(
    "dying",
    "At 0 HP, and makes death saves. An NPC does so only if you give them this status",
    gained="is dying",
)
STABLE = StatusRule("stable", "At 0 HP, and makes no death saves", good=True)
SURPRISED = StatusRule(
    "surprised", "Cannot move, act or react until the end of their first turn", generation=NEW
)
SUSTAINING = StatusRule(
    "sustaining",
    "Their spell lasts, and needs no concentration",
    good=True,
    source=Source.HOUSE,
    bookkeeping=True,
    generation=NEW,
)
IN_THE_AREA = StatusRule(
    "in the area",
    "With no map, a lasting spell acts on them each turn",
    source=Source.HOUSE,
    bookkeeping=True,
    generation=NEW,
)
DEAD = StatusRule("dead", "Skipped", out=True)
DOWN = StatusRule("down", "A foe at 0 HP, who is skipped", source=Source.HOUSE)
STATUSES = (
    *(*CONDITIONS, CONCENTRATING, DODGING, DISENGAGED, HALF_COVER, THREE_QUARTERS_COVER),
    *(SPENT, DYING, STABLE, DEAD, SURPRISED, SUSTAINING, IN_THE_AREA),
)

COVERS = (THREE_QUARTERS_COVER, HALF_COVER)  # the best first
CHECK_WITH_DISADVANTAGE = (EXHAUSTION, FRIGHTENED, POISONED)
FAIL_STR_AND_DEX_SAVES = (PARALYZED, PETRIFIED, STUNNED, UNCONSCIOUS)
CANNOT_ACT = (INCAPACITATED, *FAIL_STR_AND_DEX_SAVES)
CANNOT_MOVE = (GRAPPLED, RESTRAINED, SURPRISED, *FAIL_STR_AND_DEX_SAVES)
ATTACK_WITH_DISADVANTAGE = (BLINDED, FRIGHTENED, POISONED, PRONE, RESTRAINED)
ATTACKED_WITH_ADVANTAGE = (BLINDED, RESTRAINED, *FAIL_STR_AND_DEX_SAVES)
HIT_CRITICALLY = (PARALYZED, UNCONSCIOUS)


def statuses_among(who: Fighter, *rules: StatusRule) -> list[str]:
    """Return the names of the given statuses that someone has. Anyone at 0 HP is unconscious."""
    if not (who.record.statuses or who.hp_at_most(0)):
        return []
    names = {status.name for status in who.record.statuses if not status.pending}
    if who.hp_at_most(0):
        names.add(UNCONSCIOUS.name)
    return [rule.name for rule in rules if rule.name in names]


def exhaustion(who: Fighter) -> int:
    status = who.status(EXHAUSTION)
    return (status.amount or 1) if status else 0


def is_dodging(who: Fighter) -> bool:
    return who.has(DODGING) and not statuses_among(who, *CANNOT_ACT, *CANNOT_MOVE)


def still_in_the_fight(caught: Iterable[Fighter]) -> list[Fighter]:
    """Return the targets without repeats, leaving out those who are out unless all of them are."""
    everyone = list(dict.fromkeys(caught))
    return [who for who in everyone if not who.out] or everyone
