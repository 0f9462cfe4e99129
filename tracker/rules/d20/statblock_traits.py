"""A stat block's challenge rating, its type, and the traits that the tracker applies."""

from __future__ import annotations

import re
from collections.abc import Iterator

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
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8"})
_FIGURES = {
    "sneak-attack": (SNEAK_DICE, re.compile(r"\b([1-9]|1[0-9])d6")),
    "parry": (PARRY_BONUS, re.compile(r"(?i)adds ([0-9]) to its AC")),
}
# A passage of one of these names may be another rule altogether, unless it says this.
_TELLTALES = {"parry": "AC", "divine-smite": "slot", "rage": "resist"}


def read_traits(block: StatBlock) -> dict[str, object]:
    return dict([*_details(block), *_traits(block)])


def _details(block: StatBlock) -> Iterator[tuple[str, object]]:
    if rating := _RATING.match(block.details.get("Challenge", "").translate(_FRACTIONS)):
        yield CHALLENGE.name, rating[1]
    words = re.findall("[a-z]+", block.details.get("Type", "").lower())
    singulars = (word.removesuffix("s") for word in words)
    if kind := next((word for word in singulars if word in CREATURE_TYPES), None):
        yield CREATURE_TYPE.name, kind
    for label, stat in (("Level", LEVEL), ("Hit die", HIT_DIE)):
        if re.fullmatch("[1-9]|1[0-9]|20", stated := block.details.get(label, "")):
            yield stat.name, int(stated)


def _traits(block: StatBlock) -> Iterator[tuple[str, object]]:
    """Yield the list of traits, and a monster's figures for them. A hero's go by level."""
    traits, is_a_hero = [], "Level" in block.details
    for passage in block.passages:
        trait = slug(without_parentheses(passage.name))
        reads_like_it = _TELLTALES.get(trait, "").lower() in passage.text.lower()
        if trait not in TRAIT_SUMMARIES or (passage.text and not reads_like_it):
            continue
        traits.append(trait)
        if trait in _FIGURES and not is_a_hero:
            stat, wording = _FIGURES[trait]
            if figure := wording.search(passage.text):
                yield stat.name, int(figure[1])
    if traits:
        yield TRAITS.name, list(dict.fromkeys(traits))
