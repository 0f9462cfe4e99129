"""The keys that the engine itself reads, in every rule system."""

from __future__ import annotations

from tracker.engine.state.keys import (
    FeatureKind,
    FeatureMemo,
    HouseRule,
    Key,
    Memo,
    MissionSetting,
    SceneSetting,
    Source,
    Stat,
    StatusRule,
    TurnMemo,
)
from tracker.engine.state.kinds import (
    COUNT,
    NAME,
    SWITCH,
    TEXT,
    WHOLE,
    Number,
    OneOf,
    Species,
    SwitchOrCount,
    TextOrCount,
)

# A status can modify these, as well as a combatant's values.
CHECK, INITIATIVE, DAMAGE = Key("check"), Key("init"), Key("damage")

HOLD = Stat("hold", COUNT, 0, lasting=False, total=True)
COVER = Stat("cover", COUNT, 0, lasting=False, total=True)
PLACE = Stat[str | None]("place", NAME, None, lasting=False)
TACTICS = Stat("tactics", OneOf("best", "simple", "cautious", "hold", "manual"), "best")
MARKER = Stat[int | None]("marker", SwitchOrCount(), None, generation=3)
ALIAS = Stat[str | int | None]("alias", TextOrCount(), None, generation=3)
COMMON_VALUES = (HOLD, COVER, PLACE, TACTICS, MARKER, ALIAS)

# A rule system may lack these values, so they are read with `who.get`.
SPECIES = Stat[str | None]("species", Species(), None)
HANDS = Stat("hands", COUNT, 2)
INIT_BONUS = Stat("init_bonus", WHOLE, 0)

DAMAGE_TAKEN = Memo("taken", 0)  # by someone who has no HP
DELAYING = Memo("delaying", False, lasting=False)  # They have put their turn off until called.
SIGHTED = Memo("sighted", "never")  # by the players, under fog: never, before or now
KNOWN_AS = Memo("known_as", "")  # the name that the players last saw, if it has since changed
TOOK_NO_PART = Memo("took_no_part", False)  # of someone who has left, and so was not defeated
EXPERIENCE = Memo("experience", 0)  # for having defeated someone who has since left
ACTED = TurnMemo("acted", False)  # They have taken an action in their current turn.
USUAL_HP = Memo[int | None]("usual_hp", None)  # the HP that the rules gave, while it is unchanged

MOST_MORALE = 5
MORALE_START = HouseRule("morale_start", Number(0, MOST_MORALE), 3, "The morale a side begins with")
MORALE_BASE = HouseRule(
    "morale_base", WHOLE, 5, "A morale check fails above this plus the side's morale"
)
LOSSES_WEAR = HouseRule(
    "losses_wear",
    SWITCH,
    False,
    "From half a side down, each loss costs 1 morale and calls for a check",
)
ROUT = HouseRule(
    "rout", SWITCH, False, "Whoever is broken flees or yields, and is out of the fight"
)
MORALE_HOUSE = (MORALE_START, MORALE_BASE, LOSSES_WEAR, ROUT)
GROUP_INITIATIVE = HouseRule(
    "group_initiative",
    OneOf("off", "copies", "sides"),
    "off",
    "One roll for all copies of a name, or for a whole side",
)
REROLL_INITIATIVE = HouseRule("reroll_initiative", SWITCH, False, "New rolls as each round begins")
INITIATIVE_HOUSE = (GROUP_INITIATIVE, REROLL_INITIATIVE)
COMMON_HOUSE = (*MORALE_HOUSE, *INITIATIVE_HOUSE)

DICE_MODE = MissionSetting("dice", OneOf("auto", "players", "ask"), "auto", "Who rolls")
BRIEFING = SceneSetting("notes", TEXT, "", "The GM's briefing")
FOG = MissionSetting("fog", SWITCH, False, "The players see only what their characters do")
FOE_HEALTH = MissionSetting(
    "foe_health", OneOf("words", "finer", "numbers", "none"), "words", "How the players see it"
)
COMMON_SCENE = (DICE_MODE, BRIEFING, FOG, FOE_HEALTH)

ITEM = FeatureKind("item", "¤", layer=6, drawable=True, public=True)
NAMED_PLACE = FeatureKind("place")
START = FeatureKind("start", "@", layer=2, drawable=True, marks="@")  # where the party arrives
ITEM_BROKEN = FeatureMemo("broken", False)
OPEN = FeatureMemo("open", False)  # of a door or an airlock
DAMAGE_DONE = FeatureMemo("damage", 0)  # to a module, an airlock or a wall
HACKED = FeatureMemo("hacked", False)
SURROUNDS = FeatureMemo("surrounds", "")  # the id of whoever is at the centre of an aura

HELPLESS = StatusRule("helpless", "Cannot defend, by the GM's word", source=Source.HOUSE)

# In every system, statuses of these two names limit what the players see.
BLINDED, INVISIBLE = StatusRule("blinded"), StatusRule("invisible")

FLED = StatusRule(
    "fled",
    "Out of the fight, and off the field",
    out=True,
    gone=True,
    source=Source.HOUSE,
    gained="flees",
    ended="returns",
)
YIELDED = StatusRule(
    "yielded", "Out of the fight", out=True, source=Source.HOUSE, gained="yields", ended="fights on"
)
RANK = Stat("rank", COUNT, 1)
