"""The values, statuses and house rules of Battlestations."""

from __future__ import annotations

from tracker.engine.rulebook import Rulebook
from tracker.engine.ruleset import StatusRule
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import (
    COUNT,
    NOTATION,
    SWITCH,
    TAGS,
    WHOLE,
    Number,
    OneOf,
    Setting,
    Source,
    Species,
    numbers,
)

SKILLS = ("athletics", "combat", "engineering", "piloting", "science", "diplomacy")
PROFESSIONS = {
    "athlete": "athletics",
    "marine": "combat",
    "engineer": "engineering",
    "pilot": "piloting",
    "scientist": "science",
    "diplomat": "diplomacy",
}
EXPANSIONS = ("GCW", "PG", "PT")
ANY_HANDS = 99
LONGEST_MOVE = 100


class _Hands(Number):
    def read_text(self, text: str, key: str, rules: Rulebook) -> int | float:
        return ANY_HANDS if text.lower() == "any" else super().read_text(text, key, rules)


def _move(who: Fighter) -> int:
    on_hands = who["move_with_hands"]
    return 5 if on_hands is None else int(on_hands) + who.empty_hands


VALUES = (
    Setting("species", Species(), "human"),
    Setting("profession", OneOf(*SKILLS, aliases=PROFESSIONS)),
    Setting("rank", COUNT, 1),
    *numbers(*SKILLS),
    Setting("luck", COUNT, lambda who: 5 + who["rank"] if who.pc else 0),
    Setting("armour", COUNT, 0),
    Setting("traits", TAGS, ()),
    Setting("target", WHOLE, 8),
    Setting("hands", _Hands(0, ANY_HANDS), 2),
    Setting("move", Number(0, LONGEST_MOVE), _move),
    Setting("damage_level", COUNT, 0),
    # What a species brings
    Setting("base_hp", COUNT, 4),
    Setting("moves", Number(1, 9), 1),
    Setting("move_with_hands", Number(0, LONGEST_MOVE)),
    Setting("puff", Number(0, LONGEST_MOVE), 0),
    Setting("soak", NOTATION, 0),
    *numbers("melee_bonus", "weapon_bonus"),
    Setting("reroll_dice", Number(1, 2), 1),
    Setting("rerolls_damage", SWITCH, False),
    Setting("bot", SWITCH, False),
)

SCENE = (
    Setting("ooc", COUNT, 0, "Out of control: off every check and move, falling 1 a phase"),
    Setting("md", WHOLE, 0, "Mission difficulty"),
    Setting("approach", SWITCH, False, "A diplomatic approach has replaced the warp-in"),
)

HOUSE = (
    *(Setting(tag.lower(), SWITCH, True, f"Actions of the {tag} expansion") for tag in EXPANSIONS),
    Setting("any_order", SWITCH, True, "Naming someone on the acting side hands them the turn"),
    Setting("diagonals", SWITCH, False, "A diagonal is one step, and adjacent"),
    Setting("range_penalty", SWITCH, False, "The game's option: -1 to hit a full 10 squares"),
    Setting("free_attacks", SWITCH, True, "Enemies take their free melee attacks unprompted"),
    Setting(
        "grapple_margin",
        OneOf("winner", "difference"),
        "winner",
        "The winner's margin, or that less the loser's successes",
    ),
    Setting("agile_bonus", WHOLE, 1, "What Agile takes off one's own grapple difficulty"),
    Setting("quick_stacks", SWITCH, True, "Each quick action adds its -3 to the last"),
    Setting("unarmed", NOTATION, "1d6-2", "Unarmed damage"),
    Setting(
        "heavy_damage", NOTATION, "3d6", "Damage of a heavy weapon that `item` has not defined"
    ),
    Setting("grenade_damage", NOTATION, "2d6-1", "A grenade's damage"),
    Setting("grenade_radius", COUNT, 2, "How many squares its blast reaches"),
    Setting("grenade_throw", WHOLE, 8, "The difficulty of throwing one"),
    Setting("heal_reach", COUNT, 1, "How many squares away Heal works"),
    Setting("bot_disabled_at", COUNT, 3, "The damage level that disables a bot"),
)

_BASE, _HOUSE = Source.BASE, Source.HOUSE
STATUSES = (
    StatusRule("unconscious", "0 HP or less: skipped, 3 easier to hit", out=True, source=_BASE),
    StatusRule("dying", "-6 HP or less: 1d6 as each round ends", out=True, source=_BASE),
    StatusRule("dead", "Marked by the GM", out=True, source=_BASE),
    StatusRule("disabled", "A bot too damaged to act", out=True, source=_HOUSE),
    StatusRule("deactivated", "Needs no life support; stays off until cleared", out=True),
    StatusRule("spaced", "Thrown out of an airlock", out=True),
    StatusRule("helpless", "Cannot defend, by the GM's word", source=_HOUSE),
    StatusRule("recovering", "The next action must be Recovery"),
    StatusRule("grapple won", "May Block, Crush, Hinder, Throw or Wrest", good=True),
    StatusRule("blocked", "Its amount comes off movement", {"move": -1}),
    StatusRule("hindered", "Its amount comes off checks", {"skill": -1}),
    StatusRule("rushed", "After a quick action: its amount comes off checks", {"skill": -1}),
    StatusRule("confused", "Its amount comes off the next action"),
    StatusRule("popped", "The coming action is at -1"),
    StatusRule("peeking", "In two squares at once, +1 target", {"target": 1}, good=True),
    StatusRule("braced", "May reroll damage from internal hits", good=True),
    StatusRule("overwatch", "May take the named action once, out of turn", good=True),
    StatusRule("prepared", "Its amount is added to the named action", good=True),
    StatusRule("assisted", "+1 on the next check in the named skill", good=True),
    StatusRule("cpr", "May roll Athletics vs 11 to avoid dying damage", good=True),
    StatusRule("carrying", "-3 on checks; each load takes a hand and 1 move"),
    StatusRule("carried", "Goes where the carrier goes"),
    StatusRule("working", "Halfway through a two-action job", good=True, source=_HOUSE),
    StatusRule("on grenade", "Will take the whole blast"),
)
