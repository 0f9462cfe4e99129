"""A creature's values, and the memos that track its turn."""

from __future__ import annotations

from functools import partial
from typing import Any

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
    ListOf,
    Number,
    OneOf,
)
from tracker.model.weapon import Weapon
from tracker.rules.d20.conditions import CONDITIONS
from tracker.rules.d20.terms import ABILITIES, DAMAGE_TYPES, if_nonmagical
from tracker.rules.d20.weapons import WeaponKind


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

ALL: tuple[Stat[Any], ...] = (
    *(AC, INIT_BONUS, SPEED, *SCORES.values(), *SAVES.values()),
    *(RESIST, IMMUNE, VULNERABLE, CONDITION_IMMUNE, MAGIC_RESISTANCE),
    *(WEAPONS, MULTIATTACK, ATTACK, DAMAGE_DICE, LEGENDARY, LEGENDARY_RESISTANCE),
    *(DEATH_SUCCESSES, DEATH_FAILURES, SMALL_PRINT),
)

TOOK_ACTION, REACTED = TurnMemo("took_action", False), TurnMemo("reacted", False)
FEET_MOVED, DASHES = TurnMemo("feet_moved", 0), TurnMemo("dashes", 0)
