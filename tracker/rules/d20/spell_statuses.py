"""The statuses that spells and class features give, each with what it changes."""

from __future__ import annotations

from typing import Literal

from attrs import frozen

from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, StatusRule
from tracker.rules.d20.terms import ABILITIES, NEW, if_nonmagical


@frozen(eq=False, kw_only=True)
class SpellStatus(StatusRule):
    generation: int = NEW
    added_dice: str = ""  # to their attack rolls and saves
    attacks: Literal["", "adv", "dis"] = ""
    attacked: Literal["", "adv", "dis"] = ""
    ends_after: Literal["", "attacking", "hitting", "being attacked"] = ""
    good_saves: tuple[str, ...] = ()  # They make these with advantage.
    resists: tuple[str, ...] = ()
    immune_to: tuple[str, ...] = ()  # conditions
    speed_factor: float = 1
    unarmoured_ac: int = 0  # before Dex
    least_ac: int = 0
    stops_actions: bool = False
    stops_reactions: bool = False
    stops_healing: bool = False
    weapon_damage: str = ""  # radiant dice, added to their hits with a weapon


def _changing(**by: int) -> dict[Key, int]:
    return {Key(name): amount for name, amount in by.items()}


_PHYSICAL = ("bludgeoning", "piercing", "slashing")

HASTED = SpellStatus(
    "hasted",
    "+2 AC, twice the speed, advantage on Dex saves, and one more attack",
    _changing(ac=2),
    good=True,
    good_saves=("dex",),
    speed_factor=2,
)
SHIELDED = SpellStatus(
    "shielded", "+5 AC, and magic missiles do nothing", _changing(ac=5), good=True
)
RAGING = SpellStatus(
    "raging",
    "Adds its number to melee damage, resists bludgeoning, piercing and slashing,"
    " and has advantage on Str saves",
    good=True,
    good_saves=("str",),
    resists=_PHYSICAL,
    bookkeeping=True,
)
HUNTERS_MARK = SpellStatus(
    "hunter's mark",
    "The hunter's weapons deal 1d6 more to them",
    gained="is marked as prey",
    ended="is no longer marked as prey",
)
FIRE_SHIELD = SpellStatus(
    "fire shield",
    "Resists cold, and burns whoever hits them in melee for 2d8",
    good=True,
    resists=("cold",),
    gained="is wrapped in flames",
)
DEATH_WARD = SpellStatus(
    "death ward",
    "Once, damage that would fell them leaves 1 HP",
    good=True,
    gained="is warded against death",
)
CHILLED = SpellStatus("chilled", "10 feet less speed", _changing(speed=-10))
SHOCKED = SpellStatus("shocked", "Takes no reactions", stops_reactions=True)
OUTLINED = SpellStatus(
    "outlined", "Is attacked with advantage, and gains nothing by being invisible", attacked="adv"
)
LAUGHING = SpellStatus("laughing", "Cannot stand up")
SLOWED = SpellStatus(
    "slowed",
    "-2 AC and Dex saves, half speed, no reactions, and no multiattack",
    _changing(ac=-2, dex_save=-2),
    speed_factor=0.5,
    stops_reactions=True,
)

STATUSES = (
    SpellStatus("blessed", "+1d4 on attack rolls and saves", good=True, added_dice="+1d4"),
    SpellStatus("baned", "-1d4 on attack rolls and saves", added_dice="-1d4"),
    *(HASTED, SHIELDED, RAGING, HUNTERS_MARK, FIRE_SHIELD, DEATH_WARD, CHILLED, SHOCKED),
    SpellStatus(
        "shield of faith", "+2 AC", _changing(ac=2), good=True, gained="is shielded by faith"
    ),
    SpellStatus(
        "mage armor",
        "AC is at least 13 + Dex's modifier",
        good=True,
        unarmoured_ac=13,
        gained="is armoured by magic",
    ),
    SpellStatus(
        "barkskin", "AC is at least 16", good=True, least_ac=16, gained="has skin like bark"
    ),
    SpellStatus(
        "stoneskin",
        "Resists nonmagical bludgeoning, piercing and slashing",
        good=True,
        resists=tuple(map(if_nonmagical, _PHYSICAL)),
        gained="has skin like stone",
    ),
    SpellStatus("blurred", "Is attacked with disadvantage", good=True, attacked="dis"),
    SpellStatus("fearless", "Cannot be frightened", good=True, immune_to=("frightened",)),
    SpellStatus(
        "divine favor",
        "Their weapons deal 1d4 more, radiant",
        good=True,
        weapon_damage="1d4",
        gained="has divine favor",
    ),
    SpellStatus(
        "branding",
        "Their next hit with a weapon deals 2d6 more, radiant",
        good=True,
        weapon_damage="2d6",
        ends_after="hitting",
        bookkeeping=True,
    ),
    *(OUTLINED, LAUGHING, SLOWED),
    SpellStatus("spellbound", "Cannot move", speed_factor=0),
    SpellStatus(
        "banished", "On another plane, and out of everyone's reach", gone=True, speed_factor=0
    ),
    SpellStatus(
        "hallowed",
        "Has advantage on saves, and is attacked with disadvantage",
        good=True,
        attacked="dis",
        good_saves=tuple(ABILITIES),
    ),
    SpellStatus(
        "glittering",
        "The next attack on them has advantage",
        attacked="adv",
        ends_after="being attacked",
    ),
    SpellStatus(
        "mocked", "Their next attack has disadvantage", attacks="dis", ends_after="attacking"
    ),
    SpellStatus("acid-burned", "Takes acid damage as their turn begins"),
    SpellStatus("withered", "Cannot regain HP from a spell", stops_healing=True),
    SpellStatus("commanded", "Obeys one word, and takes no action", stops_actions=True),
    SpellStatus("retching", "Takes no action", stops_actions=True),
    SpellStatus(
        "dancing",
        "Cannot move, attacks with disadvantage, and is attacked with advantage",
        attacks="dis",
        attacked="adv",
        speed_factor=0,
    ),
)


def spell_statuses_on(who: Fighter) -> list[SpellStatus]:
    if not (statuses := who.record.statuses):
        return []
    rules = (who.fight.rules.statuses.get(status.name) for status in statuses)
    return [rule for rule in rules if isinstance(rule, SpellStatus)]


def is_under(who: Fighter, rule: SpellStatus) -> bool:
    """Say whether someone has this status, and not a table's own status of the same name."""
    return rule in spell_statuses_on(who)


def end_statuses_after(who: Fighter, moment: str) -> None:
    who.lose(*(rule for rule in spell_statuses_on(who) if rule.ends_after == moment))
