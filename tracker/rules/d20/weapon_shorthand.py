"""Reading a weapon typed without keys, as in `axe +5 1d12+3 slashing`, in any order."""

from __future__ import annotations

import re

from tracker.model.errors import Refused
from tracker.rules.d20.terms import DAMAGE_TYPES

_BONUS = re.compile(r"[+-][0-9]+")
_DICE = re.compile(r"[0-9]*d[0-9]+(?:[+-][0-9d]+)*", re.IGNORECASE)
_HOW = "Write it as in: axe +5 1d12+3 slashing"


def read_shorthand(text: str) -> tuple[str, dict[str, str]]:
    """Return the weapon's name and its settings. Text with no bonus or dice is all name."""
    words = _with_sums_joined(text).split()
    dice = [word for word in words if _DICE.fullmatch(word)]
    bonuses = [word for word in words if _BONUS.fullmatch(word)]
    if not dice:
        return _without_dice(text, words, bonuses)
    if len(dice) > 1:
        raise Refused("A second part of the damage needs its keys, as in damage2=1d6 type2=fire")
    [damage] = dice
    after = words[words.index(damage) + 1 :]
    # In `sword +1 +5 1d8`, the first is part of the name.
    if len(bonuses) > 1 and any(map(_BONUS.fullmatch, after)):
        raise Refused(f"Which of {' and '.join(bonuses)} is added to the attack roll? {_HOW}")
    if after and _BONUS.fullmatch(after[0]) and not _BONUS.search(damage):
        raise Refused(f"{after[0]} could be added to the attack roll or to {damage}. {_HOW}")
    settings = {"damage": damage} | ({"bonus": bonuses[-1]} if bonuses else {})
    if kind := _type_among(words, damage):
        settings["type"] = kind
    name = words[::-1]
    for word in settings.values():
        name.remove(word)
    if not name:
        raise Refused(f"The weapon has no name. {_HOW}")
    return " ".join(reversed(name)), settings


def _with_sums_joined(text: str) -> str:
    """Close up `2d6 + 4` and `2d6 +1d4`, and also `2d6 +4` if the bonus has come already."""
    text = re.sub(r"(?<=[0-9]) ?([+-])(?: (?=[0-9d])|(?=[0-9]*d[0-9]))", r"\1", text)
    return re.sub(r"( [+-][0-9]+ [0-9]*d[0-9]+) (?=[+-][0-9])", r"\1", text)


def _without_dice(text: str, words: list[str], bonuses: list[str]) -> tuple[str, dict[str, str]]:
    """Return the text as a name, such as `sword +1`, unless it looks like a weapon's figures."""
    if bonuses and len(words) > 2 and words[-1].lower() in DAMAGE_TYPES:
        raise Refused(f"There are no dice in that. {_HOW}, or use bonus=, damage= and type=")
    return text, {}


def _type_among(words: list[str], damage: str) -> str:
    """Return the word for the type of damage. In `fire bolt 1d10`, fire is part of the name."""
    figures = [at for at, word in enumerate(words) if word == damage or _BONUS.fullmatch(word)]
    before, among = words[: figures[0]], words[figures[0] :]
    later = [word for word in among if word != damage and not _BONUS.fullmatch(word)]
    if before and len(later) > 1:
        raise Refused(f'"{" ".join(later)}" is not one type of damage. {_HOW}')
    if before and later:
        return later[0]
    name = before or later
    if len(name) > 1 and name[-1].lower() in DAMAGE_TYPES:
        return name[-1]
    follows_the_dice = len(later) > 1 and later[0].lower() in DAMAGE_TYPES
    return later[0] if follows_the_dice else ""
