"""A stat block's challenge rating, its type, and the traits that the tracker applies."""

from __future__ import annotations

import re

from tracker.model.statblock import StatBlock
from tracker.rules.d20.terms import CREATURE_TYPES, TRAIT_SUMMARIES, slug
from tracker.rules.d20.values import (
    CHALLENGE,
    CREATURE_TYPE,
    HIT_DIE,
    LEVEL,
    PARRY_BONUS,
    SNEAK_DICE,
    TRAITS,
)
from tracker.rules.d20.weapon_use import without_parentheses

_RATING = re.compile(r"(?i)(?:cr )?(1/[248]|0?\.(?:125|25|5)|[0-9]{1,2})(?:\.0)?(?![0-9/]|\.[0-9])")
_FIGURES = {
    "sneak-attack": (SNEAK_DICE, re.compile(r"\b([1-9]|1[0-9])d6")),
    "parry": (PARRY_BONUS, re.compile(r"(?i)adds ([0-9]) to its AC")),
}
# A passage of one of these names may be another rule altogether, unless it says this.
_TELLTALES = {"parry": "AC", "divine-smite": "slot", "rage": "resist"}


def read_traits(block: StatBlock) -> dict[str, object]:
    values: dict[str, object] = {}
    if rating := _RATING.match(
        block.details.get("Challenge", "").translate(
            str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8"})
        )
    ):
        values[CHALLENGE.name] = rating[1]
    words = re.findall("[a-z]+", block.details.get("Type", "").lower())
    if kind := next(
        (word.removesuffix("s") for word in words if word.removesuffix("s") in CREATURE_TYPES), None
    ):
        values[CREATURE_TYPE.name] = kind
    traits = []
    for passage in block.passages:
        trait = slug(without_parentheses(passage.name))
        if trait not in TRAIT_SUMMARIES or (
            passage.text and _TELLTALES.get(trait, "").lower() not in passage.text.lower()
        ):
            continue
        traits.append(trait)
        if (
            trait in _FIGURES
            and "Level" not in block.details
            and (figure := _FIGURES[trait][1].search(passage.text))
        ):
            values[_FIGURES[trait][0].name] = int(figure[1])
    for label, stat in (("Level", LEVEL), ("Hit die", HIT_DIE)):
        if re.fullmatch("[1-9]|1[0-9]|20", stated := block.details.get(label, "")):
            values[stat.name] = int(stated)
    return values | ({TRAITS.name: list(dict.fromkeys(traits))} if traits else {})
