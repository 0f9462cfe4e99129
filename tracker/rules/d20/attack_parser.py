"""A parser for the attacks and saves in a stat block, in the wording of 2014 or of 2024."""

from __future__ import annotations

import re
from typing import NamedTuple

from tracker.rules.d20.conditions import CONDITIONS
from tracker.rules.d20.terms import ABILITIES, DAMAGE_TYPES, IN_SHORT


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?(?:[0-9]{0,3}d)?[0-9]{1,3}){0,4}"
_TYPE = "|".join(DAMAGE_TYPES)
_FEET = r" ?-?(?:ft|feet|foot|')\.?"
_DAMAGE = (
    rf"(?:(?:[0-9]{{1,4}} ?)?\( ?(?P<dice>{_DICE}|[0-9]{{1,3}}) ?\)"  # 12 (2d6 + 5)
    rf"|(?P<bare>{_DICE})(?: \([0-9]{{1,4}}\))?"  # 2d6 + 5
    r"|(?P<flat>[0-9]{1,4}))"  # 1
    r" ?(?:points of )?(?:magical |nonmagical )?"
    rf"(?:(?P<type>{_TYPE})\b(?: damage)?|(?:[a-z]{{1,15}},? ){{0,6}}?damage)"
)
_ANY_DAMAGE = _pattern(rf"(?<![0-9d(]){_DAMAGE}")
_FIRST_DAMAGE = _pattern(rf"[ :.]{{0,3}}(?:(?:the target|it) takes )?{_DAMAGE}")
_SECOND_DAMAGE = _pattern(
    r"(?P<between>(?:,? (?:in melee )?or [^.]{1,120}?)?)"  # another way of dealing the first
    rf",? (?:plus|and|\+) (?:an (?:additional|extra) )?{_DAMAGE}"
)
_ONLY_SOMETIMES = _pattern(r",? (?:if|when|while|against|on a|at the|for each)\b")

_OPENING = _pattern(r"\b(?:melee|ranged)\b[\w /]{0,30}?\battack(?: roll)?\b|\bto hit\b")
_BONUS = _pattern(
    r"([+-] ?[0-9]{1,2}|[0-9]{1,2}) to hit"
    r"|attack(?: roll)? ?[:.] ?([+-][0-9]{1,2})\b(?! ?\+| plus)"
)
_REACH = _pattern(r"reach:? ([0-9]{1,3})")
_RANGE = _pattern(rf"ranged?:? ([0-9]{{1,4}})(?:{_FEET})?(?: ?/ ?([0-9]{{1,4}}))?")
_HIT = _pattern(r"(?<!to )\bhit ?[:.]|\bon (?:a )?hit[:,]?")

_ABILITY = "|".join([*IN_SHORT, *ABILITIES])
_SAVE = _pattern(
    rf"\bDC ?(?P<dc>[0-9]{{1,2}}) (?P<ability>{_ABILITY}) sav(?:ing throw|e)"
    rf"|(?P<ability24>{_ABILITY}) saving throw:? \(?DC ?(?P<dc24>[0-9]{{1,2}})"
)
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?= [A-Z]|$)")
_ON_A_FAILURE = _pattern(
    r"on a fail|failure:|if (?:it|the sav\w+(?: throw)?) fails,"
    r"|(?:a|each) (?:creature|target) (?:takes|that fails)"
)
_CONDITION = _pattern(
    r"\b(?:be|becomes?|is|knocked|falls?|has the)(?: \w+ly)?"
    rf" ({'|'.join(condition.name for condition in CONDITIONS)})\b"
)
_SHAPE = _pattern(
    rf"([0-9]{{1,3}})-?{_FEET}(?:[- ]long)?,?(?: [0-9]{{1,2}}-foot[- ]wide)?"
    r"[ -](cone|line|emanation)"
    rf"|(line)[^.]{{0,30}}?([0-9]{{2,3}}){_FEET} long"
)
_WITHIN = _pattern(rf"(each [^.]{{0,60}}?)?within ([0-9]{{1,4}}){_FEET}")
# A scanner misreads figures, as in `1 d6`, `l6d8`, `3d1O` or `DC l3`.
_SCANNED_DICE = re.compile(r"(?<=\()[0-9lIOS]{1,3} ?d ?[0-9lIOS]{1,3}\b|(?<=DC )l[0-9]\b")


class ParsedAttack(NamedTuple):
    settings: dict[str, object]  # as the weapon command takes them
    rest: str  # the text that the settings do not cover
    is_whole: bool  # whether the settings cover all of the text


class ParsedSave(NamedTuple):
    ability: str
    dc: int
    damage: str
    type: str
    negates: bool
    condition: str
    repeats: bool
    rounds: int | None
    before: str  # the text up to the save
    outcome: str  # what a failure means
    after: str


def normalized(text: str) -> str:
    """Return the text without emphasis, and with plain signs, spaces and dice."""
    plain = re.sub(r"[*_`]", "", text).translate(str.maketrans("−–—‑", "----"))
    plain = re.sub(r"(?<=[0-9]) plus (?=[0-9]{1,2}d[0-9]{1,2}\))", " + ", plain)
    figures = str.maketrans("lIOS", "1105", " ")
    return _SCANNED_DICE.sub(lambda match: match[0].translate(figures), " ".join(plain.split()))


def looks_like_an_attack(text: str) -> bool:
    text = normalized(text[:200])
    return bool(
        _OPENING.search(text[:60]) and re.search(r"(?i)to hit|attack(?: roll)?:", text[:120])
    )


def _damage(match: re.Match[str]) -> tuple[str, str]:
    dice = match["dice"] or match["bare"] or match["flat"]
    return dice.replace(" ", "").lower(), (match["type"] or "").lower()


def read_attack(text: str) -> ParsedAttack | None:
    """Parse the text as an attack roll, or else as damage that is saved against."""
    text = normalized(text)
    return _attack_roll(text) if looks_like_an_attack(text) else _area_attack(text)


def _attack_roll(text: str) -> ParsedAttack | None:
    hit = _HIT.search(text)
    head = text[: hit.start()] if hit else text
    if (bonus := _BONUS.search(head)) is None:
        return None
    settings: dict[str, object] = {"bonus": int((bonus[1] or bonus[2]).replace(" ", ""))}
    if reach := _REACH.search(head):
        settings["reach"] = int(reach[1])
    if ranges := _RANGE.search(head):
        settings["range"] = "/".join(map(str, sorted(map(int, filter(None, ranges.groups())))))
    elif reach and head.lower().startswith("ranged"):
        settings["range"] = settings.pop("reach")
    if settings.get("reach") == 5 and "range" not in settings:
        del settings["reach"]
    if "spell attack" in head.lower():
        settings["magical"] = True
    first = _FIRST_DAMAGE.match(text, hit.end()) if hit else _ANY_DAMAGE.search(text, bonus.end())
    if first is None:
        rest = text[hit.end() :].strip() if hit else ""
        # A figure that was not understood must not pass for an attack with no damage.
        return (
            ParsedAttack(settings, rest, False) if rest and not re.match(r"[0-9(]", rest) else None
        )
    settings["damage"], settings["type"] = _damage(first)
    end, is_whole = first.end(), "(" not in head
    second = _SECOND_DAMAGE.match(text, end)
    if second and not _ONLY_SOMETIMES.match(text, second.end()):
        settings["damage2"], settings["type2"] = _damage(second)
        end, is_whole = second.end(), is_whole and not second["between"]
    rest = text[end:].lstrip(" .,;")
    if re.match(r"(?:in melee )?or ", rest):  # The GM needs no reminder of other damage dice.
        rest, is_whole = _split_sentence(rest)[1], False
    return ParsedAttack(settings, rest.removeprefix("and "), is_whole and not rest)


def _split_sentence(text: str) -> tuple[str, str]:
    end = _SENTENCE_END.search(text)
    return (text[: end.end()], text[end.end() :].strip()) if end else (text, "")


def read_save(text: str) -> ParsedSave | None:
    """Parse the first saving throw in the text, if a failure means damage or a condition."""
    if (match := _SAVE.search(text := normalized(text))) is None:
        return None
    outcome, after = _split_sentence(text[match.end() :])
    if _ON_A_FAILURE.match(after) and not _ANY_DAMAGE.search(outcome):
        more, after = _split_sentence(after)
        outcome = f"{outcome} {more}"
    damage, condition = _ANY_DAMAGE.search(outcome), _CONDITION.search(outcome)
    if not (damage or condition):
        return None
    ability = (match["ability"] or match["ability24"]).lower()
    consequences = f"{outcome} {after}".lower()
    return ParsedSave(
        IN_SHORT.get(ability, ability),
        int(match["dc"] or match["dc24"]),
        *(_damage(damage) if damage else ("", "")),
        negates=not re.search(r"half (?:as much|damage|the|of)", consequences),
        condition=condition[1].lower() if condition else "",
        repeats=bool(re.search(r"repeats? the sav", consequences)),
        rounds=10 if "1 minute" in outcome else 1 if "next turn" in outcome else None,
        before=text[: match.start()],
        outcome=outcome,
        after=after,
    )


def first_option(text: str) -> str:
    """Return the name of the first of several breaths, which is the one that does damage."""
    match = re.search(
        r"following[\w ]{0,30}[.:] (?:[-•] )?([A-Z][\w ]{2,30})[.:] ", normalized(text)
    )
    return match[1] if match else ""


def _area_attack(text: str) -> ParsedAttack | None:
    if (save := read_save(text)) is None or not save.damage:
        return None
    settings: dict[str, object] = {"save": save.ability, "dc": save.dc, "damage": save.damage}
    settings |= {"type": save.type, "negates": save.negates}
    first = _ANY_DAMAGE.search(save.outcome)
    if (
        first
        and (second := _SECOND_DAMAGE.match(save.outcome, first.end()))
        and not second["between"]
    ):
        settings["damage2"], settings["type2"] = _damage(second)
    where = f"{save.before} {save.outcome}"
    if shape := _SHAPE.search(where):
        kind = (shape[2] or shape[3]).lower()
        settings |= {"range": shape[1] or shape[4], "area": kind.replace("emanation", "around")}
    elif within := _WITHIN.search(where):
        area = "burst" if "radius" in where else "around" if within[1] else ""
        settings |= {"range": within[2], "area": area}
    else:
        settings["reach"] = 5  # Engulfing or crushing someone states no distance.
    after = "" if re.fullmatch(r"(?i)success: half damage\.?", save.after) else save.after
    rest = " ".join(
        filter(None, [save.condition and f"A failure also means {save.condition}.", after])
    )
    return ParsedAttack(settings, rest, False)
