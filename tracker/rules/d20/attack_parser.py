"""A parser for the attacks in a stat block. Every format's attacks become weapons through it.

It takes a figure only from its usual place in the sentence, and hands back the other words.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from tracker.rules.d20.damage_parser import ANY_DAMAGE, read_damage
from tracker.rules.d20.save_parser import ParsedSave, read_save
from tracker.rules.d20.wording import FEET, has_words, normalized, pattern, split_sentence

_OPENING = pattern(
    r"\b(?:melee|ranged)(?: or ranged)?(?: weapon| spell| magic)? attack(?: roll)?\b"
)
_BONUS = pattern(
    r"([+-] ?[0-9]{1,2}|[0-9]{1,2}) to hit"
    r"|attack(?: roll)? ?[:.] ?([+-][0-9]{1,2})\b(?: to hit)?(?! ?\+| plus)"
)
_REACH = pattern(rf"reach:? ([0-9]{{1,3}})(?![0-9]| squares)(?:{FEET})?")
_RANGE = pattern(
    rf"ranged?:? ([0-9]{{1,4}})(?![0-9]| squares)(?:{FEET})?(?: ?/ ?([0-9]{{1,4}})(?:{FEET})?)?"
)
_HIT = pattern(r"(?<!to )\bhit ?[:.]|\bon (?:a )?hit[:,]?")
_ONE_TARGET = pattern(r"\b(?:one|1|an?|single) (?:target|creature)(?: or object)?\b")
_BEFORE_THE_DAMAGE = pattern(r"[ :.,;]{0,4}(?:(?:the target|it) takes )?")
_ANOTHER_GRIP = pattern(r",? ?(?:in melee )?or [^.]{1,80}?(?:two hands|two-handed|at range)")
_LONGEST_OPENING = 250

_SHAPE = pattern(
    rf"([0-9]{{1,3}})-?{FEET}(?:[- ]long)?,?(?: [0-9]{{1,2}}{FEET}[- ]wide)?"
    r"[ -](cone|line|emanation)"
    rf"|(line|cone)[^.]{{0,30}}?([0-9]{{2,3}}){FEET} long"
)
_LONG_AND_NARROW = pattern(
    rf"\b(?:5|10)(?:{FEET} wide and|-foot-wide,?) ([0-9]{{2,3}}){FEET}[- ]long"
    r"|([0-9]{2,3})-foot-long,? (?:5|10)-foot-wide"
)
_WITHIN = pattern(rf"(\b(?:each|all|every|any) [^.]{{0,60}}?)?within ([0-9]{{1,4}}){FEET}")
_OF_ITS_CHOICE = pattern(r"\bchoice\b|\beach enemy\b|\bchooses\b")
_REPEATS_EACH_TURN = pattern(r"repeats? the sav[^.]{0,30} at the end of")
_USUAL_BURST = pattern(rf"\b20{FEET}[- ]radius")
_AT_HAND = pattern(r"\b(?:space|grappl|engulf|swallow|touch|attached|kiss)")
_ONLY_SOME_TARGETS = pattern(
    r"\b(?:that (?:is(?! [0-9]| within)|has|isn't|can|starts|ends)"
    r"|grappl\w+|charmed|prone|or smaller|if|whose"
    r"|swallowed|incapacitated|restrained|frightened|up to|humanoid|living|non-\w+|moves?|space)\b"
)


class ParsedAttack(NamedTuple):
    settings: dict[str, object]  # as the weapon command takes them
    rest: str  # the text to remind the GM of, when the weapon is used
    is_whole: bool  # whether the settings say all that the text does
    is_for_anyone: bool = True  # Its target need not be prone, held or the like.


def looks_like_an_attack(text: str) -> bool:
    opening = normalized(text[:200])
    return bool(
        re.search(r"(?i)\bto hit\b", opening[:60])
        or (_OPENING.search(opening[:60]) and re.search(r"(?i)attack(?: roll)? ?[:.] ?\S", opening))
    )


def read_attack(text: str) -> ParsedAttack | None:
    """Parse the text as an attack roll, or else as damage that is saved against."""
    text = normalized(text)
    return _attack_roll(text) if looks_like_an_attack(text) else _saving_throw(text)


def _attack_roll(text: str) -> ParsedAttack | None:
    opening, outcome = _split_at_the_hit(text)
    if (bonus := _BONUS.search(opening)) is None:
        return None
    settings = {"bonus": int((bonus[1] or bonus[2]).replace(" ", "")), **_distances(opening)}
    if "spell attack" in opening.lower():
        settings["magical"] = True
    is_plain = not _other_words_in(opening)
    lead = _BEFORE_THE_DAMAGE.match(outcome)
    if (damage := read_damage(outcome, lead.end() if lead else 0)) is None:
        rest = outcome.lstrip(" .,;:")
        # A figure that was not understood must not pass for an attack with no damage.
        is_an_effect = re.match(r"[A-Z][a-z]* \w", rest) is not None
        return ParsedAttack(settings, rest, False) if is_an_effect else None
    rest = damage.other_way + outcome[damage.end :]
    is_whole = is_plain and damage.is_exact and not has_words(rest)
    if _ANOTHER_GRIP.match(rest):  # The GM needs no reminder of this at every hit.
        rest = split_sentence(rest)[1]
    return ParsedAttack(
        settings | damage.settings, rest.lstrip(" .,;").removeprefix("and "), is_whole
    )


def _split_at_the_hit(text: str) -> tuple[str, str]:
    """Return the opening of an attack, and what a hit does. Some sources leave out `Hit:`."""
    damage = ANY_DAMAGE.search(text)
    opening = text[: min(damage.start() if damage else len(text), _LONGEST_OPENING)]
    if hit := _HIT.search(opening):
        return text[: hit.start()], text[hit.end() :]
    parts = (part.search(opening) for part in (_BONUS, _REACH, _RANGE))
    end = max((part.end() for part in parts if part), default=0)
    if target := _ONE_TARGET.match(text, end + len(", ")):
        end = target.end()
    return text[:end], text[end:]


def _distances(opening: str) -> dict[str, object]:
    reach, ranges = _REACH.search(opening), _RANGE.search(opening)
    if ranges:
        feet = "/".join(map(str, sorted(map(int, filter(None, ranges.groups())))))
        return {"range": feet} | ({"reach": int(reach[1])} if reach else {})
    if reach and opening.lower().startswith("ranged"):
        return {"range": reach[1]}
    return {"reach": int(reach[1])} if reach and reach[1] != "5" else {}


def _other_words_in(opening: str) -> bool:
    """Say whether an attack's opening has more than its kind, bonus, distance and one target."""
    if opening.lower().startswith("ranged") and not _distances(opening):
        return True
    words = _OPENING.sub("attack", opening)
    for part in (_BONUS, _REACH, _RANGE, _ONE_TARGET):
        words = part.sub("", words, count=1)
    return has_words(re.sub(r"(?i)\b(?:attack|or|and)\b", "", words))


def _saving_throw(text: str) -> ParsedAttack | None:
    if (save := read_save(text)) is None:
        return None
    is_for_anyone = not _ONLY_SOME_TARGETS.search(save.targets)
    status = _status(save, text) if is_for_anyone else {}
    area, is_exact = _area(save.targets)
    if save.damage is None and not (status and is_exact):
        return None
    if not area and re.search(rf"[0-9](?:{FEET}| mile| square)", save.targets):
        return None  # With its distance left out, the weapon would reach anywhere.
    settings = {"save": save.ability, "dc": save.dc, "negates": save.negates, **area, **status}
    if area.get("area") and _OF_ITS_CHOICE.search(save.targets):
        settings["spares_friends"] = True
    if save.damage is None:
        return ParsedAttack(settings, text if save.says_more else "", not save.says_more)
    return ParsedAttack(
        settings | save.damage.settings,
        save.rest if is_for_anyone else text,
        is_exact and is_for_anyone and save.damage.is_exact and not save.rest,
        is_for_anyone,
    )


def _status(save: ParsedSave, text: str) -> dict[str, object]:
    """Return the settings for the condition that any failure gives, if there is one."""
    if not save.condition or not save.is_certain:
        return {}
    once = re.search(r"(?i)immune to [^.]{1,80} for (?:the next )?24 hours", text) is not None
    settings = {
        "status": save.condition,
        "rounds": save.rounds,
        "repeat": _REPEATS_EACH_TURN.search(text) is not None,
        "once": once,
    }
    return {key: value for key, value in settings.items() if value}


def _area(targets: str) -> tuple[dict[str, object], bool]:
    """Return the settings for who can be caught, and whether they are just as the text has it."""
    if shape := _SHAPE.search(targets):
        kind = (shape[2] or shape[3]).lower()
        return {"range": shape[1] or shape[4], "area": kind.replace("emanation", "around")}, True
    if line := _LONG_AND_NARROW.search(targets):
        return {"range": line[1] or line[2], "area": "line"}, True
    if within := _WITHIN.search(targets):
        if re.search(r"(?i)radius|cube|\bpoint\b", targets):
            return {"range": within[2], "area": "burst"}, bool(_USUAL_BURST.search(targets))
        return {"range": within[2], "area": "around" if within[1] else ""}, True
    return {"reach": 5} if _AT_HAND.search(targets) else {}, False


def first_option(text: str) -> str:
    """Return the name of the first of several breaths, which is the one that does damage."""
    match = re.search(
        r"following[\w ]{0,30}[.:] (?:[-•] )?([A-Z][\w ]{2,30})[.:] ", normalized(text)
    )
    return match[1] if match and "Saving Throw" not in match[1] else ""
