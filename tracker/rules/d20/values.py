"""A creature's values, and the memos that track its turn."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from typing import Any, TypeVar

from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat, TurnMemo
from tracker.engine.state.kinds import (
    COUNT,
    NAME,
    NOTATION,
    SWITCH,
    TEXT,
    WHOLE,
    Catalogue,
    Fractional,
    Kind,
    ListOf,
    Number,
    OneOf,
)
from tracker.engine.state.names import new_name
from tracker.model.errors import Refused
from tracker.model.weapon import Weapon
from tracker.rules.d20.conditions import CONDITIONS
from tracker.rules.d20.spellbook.allowances import AllowanceKind
from tracker.rules.d20.spellbook.catalogue import shipped_spells
from tracker.rules.d20.terms import (
    ABILITIES,
    CLASSES,
    CREATURE_TYPES,
    DAMAGE_TYPES,
    NEW,
    TRAIT_SUMMARIES,
    if_nonmagical,
    slug,
)
from tracker.rules.d20.weapons import WeaponKind

T = TypeVar("T")


class _Paragraphs(ListOf[str]):
    """A list of paragraphs, in which a text is never split at its commas."""

    def read(self, raw: object, key: str, rules: Catalogue) -> tuple[str, ...]:
        return super().read([raw] if isinstance(raw, str) else raw, key, rules)


SCORES = {short: Stat(short, COUNT, 10) for short in ABILITIES}


def modifier(ability: str, who: Fighter) -> int:
    return (who.stat(SCORES[ability]) - 10) // 2


SAVES = {short: Stat[int](f"{short}_save", WHOLE, partial(modifier, short)) for short in ABILITIES}
AC = Stat[int]("ac", WHOLE, lambda who: 10 + modifier("dex", who), total=True)
INIT_BONUS = Stat[int]("init_bonus", WHOLE, partial(modifier, "dex"))
SPEED = Stat("speed", COUNT, 30)

_DAMAGE_TYPES = ListOf(OneOf(*DAMAGE_TYPES, *map(if_nonmagical, DAMAGE_TYPES)))
RESIST, IMMUNE, VULNERABLE = (
    Stat[tuple[str, ...]](name, _DAMAGE_TYPES, ()) for name in ("resist", "immune", "vulnerable")
)
CONDITION_IMMUNE = Stat[tuple[str, ...]](
    "condition_immune", ListOf(OneOf(*(condition.name for condition in CONDITIONS))), ()
)
MAGIC_RESISTANCE = Stat("magic_resistance", SWITCH, False)

WEAPONS = Stat[tuple[Weapon, ...]]("weapons", ListOf(WeaponKind()), ())
MULTIATTACK = Stat[tuple[str, ...]]("multiattack", ListOf(NAME), ())
# As in Freeform, these two give a creature a plain weapon.
ATTACK = Stat("attack", WHOLE, 0)
DAMAGE_DICE = Stat[int | str | None]("damage", NOTATION, None)

LEGENDARY = Stat("legendary", COUNT, 0, total=True)
LEGENDARY_RESISTANCE = Stat("legendary_resistance", COUNT, 0, total=True)
DEATH_SUCCESSES = Stat("death_successes", Number(0, 3), 0, lasting=False, total=True)
DEATH_FAILURES = Stat("death_failures", Number(0, 3), 0, lasting=False, total=True)
SMALL_PRINT = Stat[tuple[str, ...]]("text", _Paragraphs(TEXT), ())  # each as `Name: words`


class _ChallengeRating(Fractional):
    def read_text(self, text: str, key: str, rules: Catalogue) -> float:
        return FRACTIONAL_RATINGS.get(text) or super().read_text(text, key, rules)


class _SpellName(Kind[str]):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        return new_name(slug(text))

    def options(self, rules: Catalogue) -> Collection[str]:
        return shipped_spells()


class _Slots(ListOf[int]):
    def read(self, raw: object, key: str, rules: Catalogue) -> tuple[int, ...]:
        slots = super().read([raw] if isinstance(raw, int) else raw, key, rules)
        if len(slots) > HIGHEST_SLOT:
            raise Refused(f"{key} has a number for each level of spell, and so at most nine")
        return slots


class _Trait(OneOf):
    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        return super().read_text(slug(text), key, rules)


def listed(who: Fighter, stat: Stat[tuple[T, ...]]) -> tuple[T, ...]:
    """Return a list, or an empty one if a counter of the GM's own has taken its name."""
    value = who[stat]
    return value if isinstance(value, tuple) else ()


def level_of(who: Fighter) -> int:
    """Return the level, for which a monster's challenge rating stands in."""
    return min(HIGHEST_LEVEL, max(1, who[LEVEL] or int(who[CHALLENGE] or 0)))


def proficiency_at(level: int) -> int:
    return 2 + (max(1, level) - 1) // 4


def proficiency(who: Fighter) -> int:
    return proficiency_at(int(who[CHALLENGE] or level_of(who)))


def has_trait(who: Fighter, trait: str) -> bool:
    return trait in listed(who, TRAITS)


FRACTIONAL_RATINGS = {"1/8": 0.125, "1/4": 0.25, "1/2": 0.5}
HIGHEST_LEVEL, HIGHEST_SLOT = 20, 9
LEVEL = Stat[int | None]("level", WHOLE, None, total=True, generation=NEW)
CHALLENGE = Stat[float | None]("cr", _ChallengeRating(places=3), None, total=True, generation=NEW)
CLASS = Stat[str | None]("class", OneOf(*CLASSES), None, generation=NEW)
CREATURE_TYPE = Stat[str | None]("creature_type", OneOf(*CREATURE_TYPES), None, generation=NEW)
TRAITS = Stat[tuple[str, ...]]("traits", ListOf(_Trait(*TRAIT_SUMMARIES)), (), generation=NEW)
SNEAK_DICE = Stat[int](
    "sneak_dice", Number(1, 20), lambda who: (level_of(who) + 1) // 2, generation=NEW
)
PARRY_BONUS = Stat[int]("parry_bonus", COUNT, proficiency, generation=NEW)
CRITICAL_RANGE = Stat("critical_range", Number(2, 20), 20, generation=NEW)
INIT_ADVANTAGE = Stat("init_advantage", SWITCH, False, generation=NEW)
# Each weapon here is another multiattack, of as many attacks as it is listed.
MULTIATTACK_OR = Stat[tuple[str, ...]]("multiattack_or", ListOf(NAME), (), generation=NEW)
HIT_DIE = Stat("hit_die", Number(1, 20), 8, generation=NEW)
HIT_DICE_USED = Stat("hit_dice_used", COUNT, 0, total=True, generation=NEW)

SPELLS = Stat[tuple[str, ...]]("spells", ListOf(_SpellName()), (), generation=NEW)
SPELL_USES = Stat[tuple[str, ...]]("spell_uses", ListOf(AllowanceKind()), (), generation=NEW)
SPELL_SLOTS = Stat[tuple[int, ...]]("spell_slots", _Slots(Number(0, 99)), (), generation=NEW)
SPELL_MOD = Stat[int](
    "spell_mod",
    WHOLE,
    lambda who: max(modifier(name, who) for name in ("int", "wis", "cha")),
    generation=NEW,
)
SPELL_ATTACK = Stat[int](
    "spell_attack", WHOLE, lambda who: proficiency(who) + who[SPELL_MOD], generation=NEW
)
SPELL_DC = Stat[int](
    "spell_dc", WHOLE, lambda who: 8 + proficiency(who) + who[SPELL_MOD], total=True, generation=NEW
)
SLOTS_LEFT = Stat[tuple[int, ...]](
    "slots_left",
    _Slots(Number(0, 99)),
    lambda who: listed(who, SPELL_SLOTS),
    lasting=False,
    until_a_rest=True,
    generation=NEW,
)
# A trait or a daily spell is named here once for each time that it has been used.
USED = Stat[tuple[str, ...]](
    "used", ListOf(TEXT), (), lasting=False, until_a_rest=True, generation=NEW
)

ALL: tuple[Stat[Any], ...] = (
    *(AC, INIT_BONUS, SPEED, *SCORES.values(), *SAVES.values()),
    *(RESIST, IMMUNE, VULNERABLE, CONDITION_IMMUNE, MAGIC_RESISTANCE),
    *(WEAPONS, MULTIATTACK, MULTIATTACK_OR, ATTACK, DAMAGE_DICE, LEGENDARY, LEGENDARY_RESISTANCE),
    *(DEATH_SUCCESSES, DEATH_FAILURES, SMALL_PRINT),
    *(LEVEL, CHALLENGE, CLASS, CREATURE_TYPE, TRAITS, SNEAK_DICE, PARRY_BONUS, CRITICAL_RANGE),
    *(INIT_ADVANTAGE, HIT_DIE, HIT_DICE_USED, USED),
    *(SPELLS, SPELL_USES, SPELL_SLOTS, SLOTS_LEFT, SPELL_MOD, SPELL_ATTACK, SPELL_DC),
)

TOOK_ACTION, REACTED = TurnMemo("took_action", False), TurnMemo("reacted", False)
FEET_MOVED, DASHES = TurnMemo("feet_moved", 0), TurnMemo("dashes", 0)
TOOK_BONUS_ACTION, USED_HASTE = TurnMemo("took_bonus_action", False), TurnMemo("used_haste", False)
# The turn has had a spell of 1st level or higher as its action, or any spell as its bonus action.
CAST_A_SPELL = TurnMemo("cast_a_spell", False)
SURGED, HAS_A_SPARE_ACTION = TurnMemo("surged", False), TurnMemo("spare_action", False)
USED_A_FREE_WEAPON = TurnMemo("used_a_free_weapon", False)
