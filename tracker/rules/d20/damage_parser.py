"""A parser for the damage in a stat block's sentence, such as `7 (1d8 + 3) slashing damage`."""

from __future__ import annotations

import re
from typing import NamedTuple

from tracker import dice
from tracker.dice.odds import rough_mean
from tracker.rules.d20.terms import DAMAGE_TYPES
from tracker.rules.d20.wording import DICE, pattern

_TYPE = "|".join(DAMAGE_TYPES)
_DAMAGE = (
    rf"(?:(?:(?P<average>[0-9]{{1,4}}) ?)?\( ?(?P<dice>{DICE}|[0-9]{{1,3}}) ?\)"  # 12 (2d6 + 5)
    rf"|(?P<bare>{DICE})(?: \([0-9]{{1,4}}\))?"  # 2d6 + 5
    r"|(?P<flat>[0-9]{1,4}))"  # 1
    r" ?(?:points of )?(?:magical |nonmagical )?"
    rf"(?:(?P<choice>(?:(?:{_TYPE}),? ){{1,8}}or (?:{_TYPE})) damage"
    rf"|(?P<type>{_TYPE})\b(?: damage)?"
    r"|(?P<other_type>[a-z]{1,15} )?damage(?! rolls?)"
    r"|(?(bare)(?=\.?$)|(?!)))"
)
ANY_DAMAGE = pattern(rf"(?<![0-9d(]){_DAMAGE}")
_FURTHER_PART = pattern(
    r"(?P<other_way>(?:,? (?:in melee )?or [^.]{1,120}?)?)"
    rf",? (?:plus|and|\+) (?:an (?:additional|extra) )?{_DAMAGE}"
)
_DEALT_LATER = pattern(r",? (?:at the (?:start|end)|every|each|for (?:each|every)|per|whenever)\b")
_ONLY_SOMETIMES = pattern(r",? (?:if|when|while|against|unless|on a (?!fail))\b")
_SUFFIXES = ("", "2", "3")  # of a weapon's keys for its parts


class ParsedDamage(NamedTuple):
    settings: dict[str, object]  # as the weapon command takes them
    end: int  # where the damage ends in the text
    other_way: str  # such as `or 5 (1d8 + 1) in two hands`, if that came between two parts
    is_exact: bool  # whether each part has one known type, and dice that fit its average


def read_damage(text: str, start: int) -> ParsedDamage | None:
    """Parse the damage that begins exactly here, unless it is dealt only later."""
    first = ANY_DAMAGE.match(text, start)
    if first is None or _DEALT_LATER.match(text, first.end()):
        return None
    parts, other_way = [first], ""
    while len(parts) < len(_SUFFIXES) and (part := _FURTHER_PART.match(text, parts[-1].end())):
        if _ONLY_SOMETIMES.match(text, part.end()) or _DEALT_LATER.match(text, part.end()):
            break
        parts.append(part)
        other_way += part["other_way"]
    settings: dict[str, object] = {}
    for suffix, part in zip(_SUFFIXES, parts, strict=False):
        settings[f"damage{suffix}"] = _dice_of(part)
        settings[f"type{suffix}"] = _type_of(part)
    return ParsedDamage(settings, parts[-1].end(), other_way, all(map(_is_exact, parts)))


def _dice_of(part: re.Match[str]) -> str:
    return (part["dice"] or part["bare"] or part["flat"]).replace(" ", "").lower()


def _type_of(part: re.Match[str]) -> str:
    """Return the type of damage, which is the first if the attacker may choose."""
    return re.split("[, ]", part["type"] or part["choice"] or "")[0].lower()


def _is_exact(part: re.Match[str]) -> bool:
    if part["choice"] or part["other_type"]:
        return False
    try:
        mean = rough_mean(dice.parse(_dice_of(part)))
    except dice.DiceError:
        return False
    return not part["average"] or abs(int(part["average"]) - mean) <= 1
