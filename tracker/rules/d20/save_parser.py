"""A parser for a saving throw in a stat block, in the wording of 2014 or of 2024."""

from __future__ import annotations

import re
from typing import NamedTuple

from tracker.rules.d20.conditions import CONDITIONS
from tracker.rules.d20.damage_parser import ANY_DAMAGE, ParsedDamage, read_damage
from tracker.rules.d20.terms import ABILITIES, IN_SHORT
from tracker.rules.d20.wording import has_words, normalized, pattern, split_sentence

_ABILITY = "|".join([*IN_SHORT, *ABILITIES])
SAVE = pattern(
    rf"\bDC ?(?P<dc>[0-9]{{1,2}}) (?P<ability>{_ABILITY}) sav(?:ing throw|e)"
    rf"|(?P<ability24>{_ABILITY}) saving throw:? \(?DC ?(?P<dc24>[0-9]{{1,2}})"
)
_FAILS = (
    r"on a fail(?:ure|ed sav(?:e|ing throw))?|(?:first )?failure:"
    r"|(?:if|that) (?:it |the \w+ (?:throw )?)?fails(?: (?:the|its|this) sav(?:e|ing throw))?"
)
_ON_A_FAILURE = pattern(
    rf"{_FAILS}|(?:an?|each|the) (?:\w+ )?(?:creature|target) (?:takes|that fails)"
)
_FAILURE_MARK = pattern(rf"\b(?:{_FAILS})")
_TAKES = pattern(r"\b(?:tak(?:es?|ing)|suffer(?:s|ing)?) |failure: ")
_LONGEST_LEAD = 500  # characters between a save and its damage
_A_FURTHER_CONDITION = pattern(r"\b(?:if|unless|until|when|whenever|while|at the|each time)\b")
_HALF = pattern(
    r"(?:(?:success: |on a success(?:ful sav(?:e|ing throw))?, )(?:(?:it|an? \w+|the \w+) takes )?"
    r"(?:only )?)?half(?: as much| the| that| of the)?(?: damage)?(?: only)?"
    r"(?: on a success(?:ful (?:one|sav(?:e|ing throw)))?)?"
)
_HALVES = pattern(r"\bhalf (?:as much|damage|that|on a succ|(?:of )?the (?:\w+ )?damage)|or half\b")
_FILLER = pattern(r"\b(?:or|and|it|an?|the|each|creature|target|tak(?:es?|ing))\b")
_CONDITION = pattern(
    r"\b(?:be|becomes?|is|knocked|falls?|has the)(?: \w+ly)?"
    rf" ({'|'.join(condition.name for condition in CONDITIONS)})\b"
)
_PLAIN_CONDITION = pattern(
    r"for 1 minute|\bcondition\b|failure:|[^.]{0,30}repeats? the sav[^.]{0,120}"
    r"|[^.]{0,120}immune to [^.]{1,80} 24 hours"
)


class ParsedSave(NamedTuple):
    ability: str
    dc: int
    damage: ParsedDamage | None
    negates: bool
    condition: str
    repeats: bool
    rounds: int | None
    targets: str  # the text that says who must save
    rest: str  # what follows from the save, apart from its damage
    is_certain: bool  # Any failure gives the condition.
    says_more: bool  # There is more to it than the condition, its time and the saves that end it.


def read_save(text: str) -> ParsedSave | None:
    """Parse the first saving throw in the text, if a failure means damage or a condition."""
    if (match := SAVE.search(text := normalized(text))) is None:
        return None
    targets, outcome, after = _split(text, match)
    damage, other_words = _damage_in(outcome)
    condition = _CONDITION.search(outcome)
    if not (damage or condition):
        return None
    ability = (match["ability"] or match["ability24"]).lower()
    consequences = f"{outcome} {after}"
    says_more = has_words(_FILLER.sub("", _HALF.sub("", _FAILURE_MARK.sub("", other_words))))
    if not has_words(_HALF.sub("", (first := split_sentence(after))[0])):
        after = first[1]
    return ParsedSave(
        IN_SHORT.get(ability, ability),
        int(match["dc"] or match["dc24"]),
        damage,
        negates=not _HALVES.search(consequences),
        condition=condition[1].lower() if condition else "",
        repeats=bool(re.search(r"(?i)repeats? the sav", consequences)),
        rounds=10 if "1 minute" in outcome else 1 if "next turn" in outcome else None,
        targets=targets,
        rest=f"{_as_a_sentence(outcome) if says_more else ''} {after}".strip(),
        is_certain=bool(
            condition
            and not _A_FURTHER_CONDITION.search(_FAILURE_MARK.sub("", outcome[: condition.start()]))
        ),
        says_more=has_words(
            _FILLER.sub("", _PLAIN_CONDITION.sub("", _CONDITION.sub("", consequences, count=1)))
        ),
    )


def _split(text: str, save: re.Match[str]) -> tuple[str, str, str]:
    """Return who must save, the sentence that says what a failure means, and what follows it."""
    before, following = text[: save.start()], text[save.end() :]
    if save["dc24"] and (failure := re.search(r"(?i)(?:first )?failure:", following)):
        outcome, after = split_sentence(following[failure.start() :])
        return before + following[: failure.start()], outcome, after
    outcome, after = split_sentence(following)
    if _ON_A_FAILURE.match(after) and not ANY_DAMAGE.search(outcome):
        more, after = split_sentence(after)
        outcome = f"{outcome} {more}"
    return before, outcome, after


def _damage_in(outcome: str) -> tuple[ParsedDamage | None, str]:
    """Return the damage that any failure deals at once, and the outcome's other words."""
    for takes in _TAKES.finditer(outcome, endpos=_LONGEST_LEAD):
        before = outcome[: takes.end()]
        if _A_FURTHER_CONDITION.search(_FAILURE_MARK.sub("", before)):
            break
        if damage := read_damage(outcome, takes.end()):
            return damage, before + damage.other_way + outcome[damage.end :]
    return None, outcome


def _as_a_sentence(outcome: str) -> str:
    words = outcome.lstrip(" ,.")
    return words if words[:1].isupper() else f"They save{',' * words.startswith('taking')} {words}"
