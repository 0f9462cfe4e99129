"""The values of Battlestations: each character's, and the scene's."""

from __future__ import annotations

from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, MissionSetting, SceneSetting, Stat, by_name, numbers
from tracker.engine.state.kinds import (
    COUNT,
    NOTATION,
    SWITCH,
    TAGS,
    WHOLE,
    Catalogue,
    Number,
    OneOf,
    Species,
)

PROFESSIONS = {
    "athlete": "athletics",
    "marine": "combat",
    "engineer": "engineering",
    "pilot": "piloting",
    "scientist": "science",
    "diplomat": "diplomacy",
}
ANY_HANDS = 99
LONGEST_MOVE = 100
ANY_SKILL = Key("skill")  # for a status that weighs on every skill check


class _Hands(Number):
    def read_text(self, text: str, key: str, rules: Catalogue) -> int:
        return ANY_HANDS if text.lower() == "any" else super().read_text(text, key, rules)


def _usual_move(who: Fighter) -> int:
    on_hands = who[MOVE_WITH_HANDS]
    return 5 if on_hands is None else on_hands + who.empty_hands


def _usual_luck(who: Fighter) -> int:
    return 5 + who[RANK] if who.pc else 0


SPECIES = Stat("species", Species(), "human")
PROFESSION = Stat[str | None]("profession", OneOf(*PROFESSIONS.values(), aliases=PROFESSIONS), None)
RANK = Stat("rank", COUNT, 1)
ATHLETICS, COMBAT, ENGINEERING = numbers("athletics", "combat", "engineering")
PILOTING, SCIENCE, DIPLOMACY = numbers("piloting", "science", "diplomacy")
SKILLS = by_name(ATHLETICS, COMBAT, ENGINEERING, PILOTING, SCIENCE, DIPLOMACY)
LUCK = Stat[int]("luck", COUNT, _usual_luck, total=True)
ARMOUR = Stat("armour", COUNT, 0)
TRAITS = Stat("traits", TAGS, ())
TARGET_NUMBER = Stat("target", WHOLE, 8, total=True)
HANDS = Stat("hands", _Hands(0, ANY_HANDS), 2)
MOVE_SQUARES = Stat[int]("move", Number(0, LONGEST_MOVE), _usual_move, total=True)
DAMAGE_LEVEL = Stat("damage_level", COUNT, 0)

# A species sets these values.
BASE_HP = Stat("base_hp", COUNT, 4)
MOVES = Stat("moves", Number(1, 9), 1)
MOVE_WITH_HANDS = Stat[int | None]("move_with_hands", Number(0, LONGEST_MOVE), None)
PUFF = Stat("puff", Number(0, LONGEST_MOVE), 0)
SOAK = Stat("soak", NOTATION, 0)
MELEE_BONUS, WEAPON_BONUS = numbers("melee_bonus", "weapon_bonus")
REROLL_DICE = Stat("reroll_dice", Number(1, 2), 1)
REROLLS_DAMAGE = Stat("rerolls_damage", SWITCH, False)
BOT = Stat("bot", SWITCH, False)

OOC = SceneSetting(
    "ooc", COUNT, 0, "Out of control: off every check and move, falling 1 a phase", total=True
)
MD = MissionSetting("md", WHOLE, 0, "Mission difficulty")
LIFE_SUPPORT = SceneSetting[int | None](
    "life_support", COUNT, None, "How many the ship supports; unset, everyone", total=True
)
APPROACH = SceneSetting("approach", SWITCH, False, "A diplomatic approach has replaced the warp-in")
