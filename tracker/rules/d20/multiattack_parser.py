"""A parser that turns a multiattack's text into weapon names. It takes the first of any choices."""

from __future__ import annotations

import re
from collections.abc import Sequence

from tracker.dice.odds import rough_mean
from tracker.model.weapon import Weapon
from tracker.rules.d20.weapon_use import without_parentheses
from tracker.rules.d20.weapons import parts_of

# Each "makes" starts a search of the rest of the text, so the length in characters is limited.
_LONGEST = 600
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate(_WORDS, 1)} | {
    "a": 1,
    "an": 1,
    "once": 1,
    "twice": 2,
}
_COUNT = rf"\b({'|'.join(_COUNTS)}|[1-9])\b(?![/-])"
_MAKING = re.compile(
    rf"\b(?:makes?|attacks|strikes) (?:up to |either |any combination of )?(?={_COUNT})"
)
_OTHER_CHOICE = re.compile(rf"\bor (?:(?:\w+ ){{0,3}}makes? )?(?=(?:{'|'.join(_COUNTS)}|[1-9])\b)")
_ANY_ATTACKS = re.compile(rf"{_COUNT} ?((?:(?:melee|ranged|weapon|or|spell) )*)(?:attacks|times|$)")
_ONLY_ONE = re.compile(r",? only one of which.*")
_USES_TWICE = re.compile(r"\buses ([\w ]{1,40}) twice")
_ALSO = re.compile(r"\bcan also make (.*)")
_ASIDE = re.compile(r"\([^()]{0,200}\)")


def read_multiattack(text: str, weapons: Sequence[Weapon]) -> list[str]:
    """Return the weapon's name for each attack, or an empty list if the text is not understood."""
    text = _USES_TWICE.sub(r"makes two \1", _ASIDE.sub("", text[:_LONGEST].lower()))
    for making in _MAKING.finditer(text):
        sentence, _, after = text[making.end() :].partition(".")
        if routine := _named(sentence, weapons) or _unnamed(sentence, weapons):
            also = _ALSO.search(after.partition(".")[0])
            return routine + (_counted(also[1], weapons) if also else [])
    return []


def _named(sentence: str, weapons: Sequence[Weapon]) -> list[str]:
    """Parse named attacks, as in `three attacks: one with its bite and two with its claws`."""
    total, *itemised = re.split(r":|—|–| - ", _ONLY_ONE.sub("", sentence), maxsplit=1)
    choices = (choice for words in (*itemised, total) for choice in _OTHER_CHOICE.split(words))
    return next(filter(None, (_counted(choice, weapons) for choice in choices)), [])


def _unnamed(sentence: str, weapons: Sequence[Weapon]) -> list[str]:
    """Parse unnamed attacks, as in `two melee attacks`, choosing the best weapons that fit."""
    if (match := _ANY_ATTACKS.match(sentence)) is None:
        return []
    plain = sorted(filter(_is_plain, weapons), key=_mean_damage, reverse=True)
    is_ranged = match[2].startswith("ranged")
    fitting = [
        weapon for weapon in plain if (weapon.range if is_ranged else weapon.melee_reach)
    ] or plain
    once = _ONLY_ONE.search(sentence)
    if "different" in sentence:
        order = fitting
    elif once and (single := _first_named(once[0], fitting)):
        order = [weapon for weapon in fitting if weapon != single][:1] * len(_WORDS)
    else:
        order = fitting[:1] * len(_WORDS)
    return [weapon.name for weapon in order[: _number(match[1])]]


def _number(word: str) -> int:
    return _COUNTS.get(word) or (int(word) if word.isdecimal() else 0)


def _is_plain(weapon: Weapon) -> bool:
    return bool(parts_of(weapon)) and not (weapon.save or weapon.is_limited)


def _mean_damage(weapon: Weapon) -> float:
    return sum(rough_mean(part.dice) for part in parts_of(weapon))


def _counted(words: str, weapons: Sequence[Weapon]) -> list[str]:
    """Return a weapon's name for each attack, pairing each number with the next weapon named.

    A number counts only for a weapon that is named before the next number.
    """
    _, *pieces = re.split(_COUNT, words)
    named, owed = [], 0
    for count, piece in zip(pieces[::2], pieces[1::2], strict=True):
        # In "two attacks with a club", the "a" is no number.
        times = owed if owed and count in ("a", "an") else _number(count)
        weapon = _first_named(piece, weapons)
        named += [weapon.name] * times if weapon else []
        owed = 0 if weapon else times
    return named


def _first_named(words: str, weapons: Sequence[Weapon]) -> Weapon | None:
    """Return the first weapon named in full, or else by one word of its name. Plurals count."""
    names = {weapon: without_parentheses(weapon.name).lower() for weapon in weapons}
    for spellings in (lambda name: [name], str.split):
        mentions = [
            (match.start(), -len(name), at)
            for at, name in enumerate(names.values())
            for spelling in spellings(name)
            if len(spelling) > 2 and spelling not in ("attack", "the", "and")
            if (match := re.search(rf"\b{re.escape(_stem(spelling))}(?:s|es|ves|f|fe)?\b", words))
        ]
        if mentions:
            return list(names)[min(mentions)[2]]
    return None


def _stem(name: str) -> str:
    return re.sub(r"(?:ves|(?<!s)s|fe?)$", "", name)
