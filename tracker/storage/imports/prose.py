"""Extracting a stat block's plain text from whatever lists and markup it comes in."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from itertools import islice

from tracker.model import limits
from tracker.model.text import clean
from tracker.storage.imports.links import without_links

_MOST_PIECES = 500
_MOST_LENGTH = limits.TEXT_LENGTH - 1_000  # leaves room for the passage's name
_HTML_BREAK = re.compile(r"(?i)</?(?:p|br|li|div|section|td|h[1-6])\b[^<>]{0,200}>")
_HTML = re.compile(
    r"(?i)</?(?:em|strong|b|i|u|a|span|ul|ol|table|tbody|thead|tr|th|img)\b[^<>]{0,300}>"
)
_EMPHASIS = re.compile(r"(?<![\w*])([*_]{1,3})(?=\S)([^*_]{1,200})\1(?![\w*])")
# The Dice Roller plugin writes `dice:1d6+2|avg|text(5)`, and shows its text or else its dice.
_OBSIDIAN_ROLLER = re.compile(
    r"`dice: ?([^`|]{1,60})(?:[^`]{0,80}?text\(([^`()]{0,40})\))?[^`]{0,80}`"
)
_BARE_ROLLER = re.compile(r"\bdice: ?([0-9d+-]{1,30})(?:\|(?:text\(([^()]{0,40})\)|\w{1,20})){0,8}")
_FOUNDRY_ROLL = re.compile(r"\[\[/\w+ ?([^\[\]]{0,200})\]\](?:\{([^{}]{0,200})\})?")
_FOUNDRY_LINK = re.compile(r"[@&]\w{1,20}\[([^\[\]]{0,300})\](?:\{([^{}]{0,200})\})?")
_5ETOOLS_TAG = re.compile(r"\{@(\w+) ?([^{}]{0,500})\}")
# A tag's parts are separated by bars. Most show the third part, or else the first.
_5ETOOLS_SHOWN_PART = {
    **dict.fromkeys(("book", "adventure", "filter", "link", "5etools", "footnote", "help"), 0),
    **dict.fromkeys(("dice", "damage", "d20", "chance"), 1),
    "deity": 3,
    "quickref": 4,
    "classFeature": 5,
    "subclassFeature": 7,
}
_5ETOOLS_WORDS = {
    "h": "Hit: ",
    "hom": "Hit or Miss: ",
    "actSaveFail": "Failure:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
    "actTrigger": "Trigger:",
    "actResponse": "Response:",
    "hitYourSpellAttack": "your spell attack modifier",
}


def prose(value: object, between: str = " ") -> str:
    """Return a value as one line of plain text, skipping whatever is neither words nor a number."""
    pieces = (
        _plain(piece[:_MOST_LENGTH]) for piece in islice(_pieces(value, 0), _MOST_PIECES) if piece
    )
    return between.join(filter(None, pieces))[:_MOST_LENGTH]


def _pieces(value: object, depth: int) -> Iterator[str]:
    """Yield each piece of text in a nested value.

    Every part yields at least "", so that a caller can stop in a list that YAML makes endless.
    """
    yield ""
    if isinstance(value, str) or (isinstance(value, int | float) and not isinstance(value, bool)):
        yield str(value)
    elif depth < limits.NESTING and isinstance(value, list):
        for item in value:
            yield from _pieces(item, depth + 1)
    elif depth < limits.NESTING and isinstance(value, dict):
        inner = [value[key] for key in ("entries", "entry", "items", "desc") if key in value]
        name = value.get("name") or value.get("Name")
        yield from _pieces([f"{name}." if name and inner else name, *inner], depth + 1)


def _plain(text: str) -> str:
    for _ in range(3):  # tags may be within tags
        text = _5ETOOLS_TAG.sub(_5etools_words, text) if "{@" in text else text
    if "`" in text:
        text = _OBSIDIAN_ROLLER.sub(lambda match: match[2] or match[1], text).replace("`", "")
    if "dice:" in text:
        text = _BARE_ROLLER.sub(lambda match: match[2] or match[1], text)
    if "<" in text or "&" in text:
        text = html.unescape(_HTML.sub("", _HTML_BREAK.sub(" ", text)))
    if "[" in text:
        text = _FOUNDRY_ROLL.sub(lambda match: match[2] or match[1], text)
        text = without_links(_FOUNDRY_LINK.sub(lambda match: match[2] or match[1], text))
    return " ".join(clean(_EMPHASIS.sub(r"\2", text)).split())


def _5etools_words(match: re.Match[str]) -> str:
    tag, (first, *others) = match[1], match[2].split("|")
    match tag:
        case "atk" | "atkr":
            ways = " or ".join(way for way in ("Melee", "Ranged") if way[0].lower() in first)
            if tag == "atkr":
                return f"{ways} Attack Roll:"
            return f"{ways} {'Spell' if 's' in first else 'Weapon'} Attack:"
        case "hit":
            return first if first.startswith(("+", "-")) else f"+{first}"
        case "dc":
            return f"DC {first}"
        case "recharge":
            return "(Recharge 6)" if first in ("", "6") else f"(Recharge {first}-6)"
        case "actSave":
            return f"{first.title()} Saving Throw:"
    place = _5ETOOLS_SHOWN_PART.get(tag, 2)
    shown = others[place - 1] if 0 < place <= len(others) else ""
    return _5ETOOLS_WORDS.get(tag, shown or first)
