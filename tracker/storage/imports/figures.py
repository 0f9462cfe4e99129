"""Numbers and ticks as spreadsheets and stat blocks write them."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Mapping

from tracker.model.errors import Refused
from tracker.model.text import fold

_YES = "x y yes true on 1 ✓ ✔ ☑ ✅ pc player wahr vrai verdadero ja oui si"
_NO = "n no false off 0 ☐ npc monster enemy foe falsch faux falso nein non"
_NOTHING = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "⏤")
_SWITCHES = dict.fromkeys(_YES.split(), "on") | dict.fromkeys([*_NO.split(), *_NOTHING], "off")

_THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_DATE = re.compile(
    r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}-[0-9]{2}-[0-9]{4}|[0-9]{1,2} [A-Z][a-z]{2,8} [0-9]{4}"
)
_WITH_ASIDE = re.compile(r"([+-]?[0-9]+) *(?:\(|; |, +(?![0-9]{3})).*")
_NUMBER = re.compile(r"[+-]?[0-9]{1,20}(\.[0-9]{1,20})?")
_DICE = re.compile(r"[0-9]*d[0-9]+( *[+-] *[0-9]*d?[0-9]+)*", re.IGNORECASE)
_WITH_A_LABEL = re.compile(r"([+-]?[0-9]+)(?: +[^\W\d][^0-9]*| ?(?:hp|ac|ft\.?))", re.IGNORECASE)
_ARITHMETIC = re.compile(
    r"(?i)[+×*/]|\b(?:per|times|plus|minus|x|k|each|every|level|rank|dozen|hundred|thousand|or|to)\b"
)
_NOT_FIXED = ("varies", "variable", "special", "unknown", "tbd", "?", "??", "???")


def is_nothing(value: object) -> bool:
    """Say whether a value is blank, or a word for blank such as `NULL`."""
    return value in (None, []) or (isinstance(value, str) and value.strip().lower() in _NOTHING)


def without_label(text: str) -> str:
    """Return the number in `15 natural armor`. Any other text is returned as it is."""
    match = _WITH_A_LABEL.fullmatch(text)
    return match[1] if match and not _ARITHMETIC.search(text[match.end(1) :]) else text


def is_in_words(text: str) -> bool:
    """Say whether a figure is described, as in `5 for each level`. One odd word is a slip."""
    has_a_word = re.search(r"[^\W\d]{2}", text) is not None
    return text.lower() in _NOT_FIXED or (has_a_word and re.search(r"[ +×*/]", text) is not None)


def as_switch(cell: str) -> str:
    return _SWITCHES.get(fold(cell), cell)


def as_number(cell: str) -> str:
    """Return a cell such as `9,0`, `1 200`, `8E+00` or `15 (chain mail)` as a plain number."""
    if cell.lower() in _NOTHING:
        return ""
    cell = unicodedata.normalize("NFKC", cell)
    if _DATE.fullmatch(cell):  # as dice, it would be a subtraction
        raise Refused(f'"{cell}" is a date, not a number')
    if re.fullmatch(r"-?[0-9]+([.,][0-9]+)?[eE][+-][0-9]{1,2}", cell):
        return f"{float(cell.replace(',', '.')):.10g}"
    plain = re.sub(r"^'|(?<=[0-9]) *\([^0-9+-].*\)$|(?<=[0-9]) +\([0-9]*d.*\)$", "", cell)
    if _THOUSANDS.fullmatch(plain):
        raise Refused(f'"{cell}" could be thousands or a decimal; write it with no separator')
    if re.fullmatch(r"[0-9]{1,3}([ '’][0-9]{3})+([.,][0-9]+)?", plain):
        plain = re.sub("[ '’]", "", plain)
    if re.fullmatch(r"[+\-−]?[0-9]+[.,][0-9]+", plain):
        plain = re.sub(r"\.0+$", "", plain.replace(",", "."))
    return without_label(plain)


def figure(value: object) -> str:
    """Return a stat block's number as text: "12" for `12 (15 with a shield)`.

    Other words are returned as they are, to be named.
    """
    if isinstance(value, bool | list | dict):
        raise Refused(f"expected a number, found {excerpt(value)}")
    if isinstance(value, float):
        return f"{value:.10g}"
    text = "" if value is None else str(value)[:200].strip().replace("−", "-")
    text = re.sub(r"^–(?=[0-9])", "-", text)
    aside = _WITH_ASIDE.fullmatch(text)
    return aside[1] if aside else as_number(text)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def is_dice(text: str) -> bool:
    return bool(_DICE.fullmatch(text))


def whole(value: object) -> int | None:
    """Return a figure as an integer, or None if it is blank. Refuse one that is not a number."""
    if not (text := figure(value)):
        return None
    if not is_number(text):
        raise Refused(f'"{text[:40]}" is not a number')
    return int(float(text))


def modifier(score: object) -> int | None:
    """Return what an ability score adds to a d20."""
    number = whole(score)
    return None if number is None else (number - 10) // 2


def excerpt(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return json.dumps(value, ensure_ascii=False)[:40]


def given(values: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in values.items() if value is not None and value != ""}
