"""How stat blocks write dice, distances and sentences, for the parsers that read them."""

from __future__ import annotations

import re

DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[+-] ?(?:[0-9]{0,3}d)?[0-9]{1,3}){0,4}"
FEET = r" ?-?(?:ft\b\.?|feet\b|foot\b|')"

_METRES_IN_A_FOOT = 0.3  # Translated rules make a 5-foot square 1.5 metres.
_FIGURE = r"[0-9]{1,3}(?:[.,][0-9])?"
_METRES = re.compile(rf"(?<![\w.,/])({_FIGURE})(?: ?/ ?({_FIGURE}))?([ -]?)(?:m|met(?:er|re)s?)\b")
# A scanner misreads figures, as in `1 d6`, `l6d8`, `3d1O` or `DC l3`.
_SCANNED_DICE = re.compile(r"(?<=\()[0-9lIOS]{1,3} ?d ?[0-9lIOS]{1,3}\b|(?<=DC )l[0-9]\b")
_SENTENCE_END = re.compile(r"(?<!\bft)\.(?= [A-Z]|$)")


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def normalized(text: str) -> str:
    """Return the text without emphasis, in feet, and with plain signs, spaces and dice."""
    plain = re.sub(r"[*_`]", "", text).translate(str.maketrans("−–‑’", "---'"))
    plain = re.sub(r"—(?= ?[0-9])", "-", " ".join(plain.split()))
    plain = re.sub(r"(?<=[0-9]) plus (?=[0-9]{1,2}d[0-9]{1,2}\))", " + ", plain)
    figures = str.maketrans("lIOS", "1105", " ")
    plain = _SCANNED_DICE.sub(lambda match: match[0].translate(figures), plain)
    return _METRES.sub(_in_feet, plain)


def _in_feet(match: re.Match[str]) -> str:
    metres = (float(figure.replace(",", ".")) for figure in (match[1], match[2]) if figure)
    feet = "/".join(str(round(figure / _METRES_IN_A_FOOT)) for figure in metres)
    return f"{feet}-foot" if match[3] == "-" else f"{feet} ft"


def split_sentence(text: str) -> tuple[str, str]:
    """Return the first sentence, and all that follows it."""
    end = _SENTENCE_END.search(text)
    return (text[: end.end()], text[end.end() :].strip()) if end else (text, "")


def has_words(text: str) -> bool:
    return re.search(r"\w", text) is not None


def has_dice(text: str) -> bool:
    return re.search(r"(?<![A-Za-z])[0-9]?d[0-9]", text) is not None
