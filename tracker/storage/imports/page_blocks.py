"""Stat blocks as a book prints them, in the layout of 2014 or of 2024, as text or Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.model import limits
from tracker.model.errors import FileFault, Refused
from tracker.model.statblock import SHORT_ABILITIES
from tracker.storage.imports import monsters, whole_blocks
from tracker.storage.imports.bundle import STAT_BLOCK_TEXT, Bundle, Recruit
from tracker.storage.imports.keys import plain_key
from tracker.storage.imports.page_lines import SECTION, Block, Line, find_blocks
from tracker.storage.imports.passages import SECTIONS

_LABEL = re.compile(
    r"(?i:(armou?r class|hit points|speed|initiative|saving throws|saves|skills|senses|languages"
    r"|(?:damage )?(?:resistances?|immunities|vulnerabilities)|condition immunities|gear|challenge"
    r"(?: rating)?|proficiency bonus)|(?-i:(AC|HP|CR)))\b:?(?!\.) ?"
)
# The layout of 2024 puts these on the same line as the figure before.
_LABEL_IN_MID_LINE = re.compile(
    r" (?=(?:Initiative|HP|Hit Points|Speed|Proficiency Bonus):? [+−0-9-])"
)
_UNREAD = "?"  # The reader of the whole block names a score that is no number.
_ABILITY = "|".join([*whole_blocks.ABILITIES, *SHORT_ABILITIES])
_SIGNED = r"[+−–-] ?[0-9]{1,2}"
_ABILITY_TABLE = re.compile(
    rf"(?i)(?:\b(?:{_ABILITY}|mod|save|score|stat|ability)\b|[0-9+−–—(): -])+"
)
_ALL_SIX = re.compile(rf"(?i)(?:(?:{_ABILITY}) ){{6}}")
_SCORE = re.compile(rf"(?<![+−–0-9(-])([0-9]{{1,2}})\b(?: ?\({_SIGNED}\)| ?\(0\))?")
_NAMED_SCORE = re.compile(
    rf"(?i)\b({_ABILITY}):? ?([0-9]{{1,2}})\b(?: ?\(?{_SIGNED}\)?(?: ({_SIGNED}))?)?"
)
_WORD = r"[A-Z0-9][\w'’/-]{0,30}"
_JOINING_WORD = r"of|the|and|or|a|an|in|on|to|from|with|for|by|at|into|as"
_ASIDE = r"(?: \([^()]{1,80}\))?"
_TITLE = re.compile(
    rf"(?=[A-Z])({_WORD}(?:,? (?:{_WORD}|{_JOINING_WORD})){{0,6}}{_ASIDE})\.(?: |$)"
)
_NAME_OF_AN_ATTACK = re.compile(
    rf"((?!Hit|Melee|Ranged)[A-Z][\w'’ +-]{{1,40}}{_ASIDE})[.:] "
    r"(?=(?:Melee|Ranged)(?: \w+){0,3} Attack|\w+ Saving Throw:)"
)
_AN_ATTACK = re.compile(r"Multiattack|[^.]{1,100}\. (?:Melee|Ranged)(?: \w+){0,3} Attack")
_A_LIST_OF_SPELLS = re.compile(r"(?i)(?:at will|slots?|/day(?: each)?)\)?: [^.]*$")


def read(text: str) -> Bundle:
    bundle = Bundle(label="Stat blocks", left_out=[STAT_BLOCK_TEXT])
    blocks = find_blocks(text)
    if len(blocks) > limits.ENTRIES:
        raise FileFault(f"There are more than {limits.ENTRIES:,} stat blocks")
    for block in blocks:
        where = f"line {block.number}"
        with bundle.reading(where):
            bundle.recruits.append(_recruit(block, where))
    return bundle


def _recruit(block: Block, where: str) -> Recruit:
    if block.name is None:
        raise Refused("the stat block has no name above it")
    entry, body = _figures(block.lines)
    for section, passage in _passages(body):
        entry.setdefault(section, []).append(passage)
    if "actions" not in entry:  # With no heading, the actions begin at the first attack.
        traits = entry.get("traits", [])
        attacks = (at for at, passage in enumerate(traits) if _AN_ATTACK.match(". ".join(passage)))
        first = next(attacks, len(traits))
        entry["traits"], entry["actions"] = traits[:first], traits[first:]
    name = block.name.text.title() if block.name.text.isupper() else block.name.text
    return Recruit(where, name, monsters.figures_of(entry), block=partial(whole_blocks.read, entry))


def _figures(lines: list[Line]) -> tuple[dict[str, Any], list[Line]]:
    """Return the labelled lines at the top of a block by their keys, and the lines after them."""
    entry: dict[str, Any] = {}
    key, abilities, body = "type", [], []
    for at, line in enumerate(lines):
        is_past_the_last = key in ("cr", "challenge", "challengerating", "proficiencybonus")
        if key != "type" and _begins_the_body(line, is_past_the_last and bool(entry[key])):
            body = lines[at:]
            break
        for words in _LABEL_IN_MID_LINE.split(line.text):
            if label := _LABEL.match(words):
                key = plain_key(label[1] or label[2])
                entry[key] = words[label.end() :]
            elif _ABILITY_TABLE.fullmatch(words) and (re.match("[A-Za-z]", words) or not key):
                abilities.append(words)
                key = ""
            else:  # The line before was wrapped.
                key = key or "description"
                entry[key] = f"{entry.get(key, '')} {words}".strip()[: limits.TEXT_LENGTH]
    return entry | _abilities(" ".join(abilities)), body


def _begins_the_body(line: Line, is_past_the_last_label: bool) -> bool:
    if SECTION.fullmatch(line.text) or line.bold_name or line.heading:
        return True
    if _LABEL.match(line.text) or _ABILITY_TABLE.fullmatch(line.text):
        return False
    if is_past_the_last_label:
        return line.text[0].isupper() and not re.match(r"(?:XP|PB)\b", line.text)
    title = _TITLE.match(line.text)
    return bool((title and line.text[title.end() :]) or _NAME_OF_AN_ATTACK.match(line.text))


def _abilities(table: str) -> dict[str, Any]:
    """Return the scores in a table of abilities, and any saves that it has."""
    if names := _ALL_SIX.search(f"{table} "):
        scores = _SCORE.findall(table[names.end() :])
        if len(scores) != len(SHORT_ABILITIES):
            return {"stats": _UNREAD}
        return dict(zip(names[0].lower().split(), scores, strict=True))
    entry = dict.fromkeys(SHORT_ABILITIES, _UNREAD) if table else {}
    for name, score, save in _NAMED_SCORE.findall(table):
        entry[name[:3].lower()] = score
        entry[f"{name[:3].lower()}save"] = save.replace("–", "-").replace(" ", "")
    return entry


def _passages(lines: list[Line]) -> Iterator[tuple[str, list[str]]]:
    """Yield each trait and action as its section's key, and its name and text."""
    has_bold_names = any(line.bold_name for line in lines)
    section, level, name, text = "traits", 0, "", ""
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        is_a_section = SECTION.fullmatch(line.text) or 0 < line.heading <= level
        new_name = line.bold_name if has_bold_names else _plain_name(line, following, text)
        if (is_a_section or line.heading or new_name) and (name or text):
            yield section, [name, text]
        if is_a_section:
            # What comes under a heading that we do not know is kept, but makes no weapon.
            key, level = plain_key(line.text.rstrip(":")), line.heading
            section, name, text = (key, "", "") if key in SECTIONS else ("traits", line.text, "")
        elif line.heading:
            name, text = line.text.rstrip("."), ""
        elif new_name:
            name, text = new_name, _without_name(line.text, new_name)
        elif "(" in name and ")" not in name:
            rest_of_name, _, text = line.text.partition(").")
            name, text = f"{name} {rest_of_name})", text.strip()
        elif len(text) < limits.TEXT_LENGTH:
            text = _joined(text, line.text)
    if name or text:
        yield section, [name, text]


def _plain_name(line: Line, following: Line | None, text_before: str) -> str:
    """Return the name that a line with no bold type begins with, if it begins a new passage."""
    if attack := _NAME_OF_AN_ATTACK.match(line.text):
        is_an_end = re.search(r"(?:[a-z,]|^)$", text_before) and not _TITLE.match(line.text)
        return "" if is_an_end and text_before else attack[1]
    if text_before[-1:] not in '.!?)"”:' and not _A_LIST_OF_SPELLS.search(text_before[-300:]):
        return ""
    if title := _TITLE.match(line.text):
        return title[1]
    wrapped = _TITLE.match(f"{line.text} {following.text}") if following else None
    return line.text if wrapped and "(" in line.text and ")" not in line.text else ""


def _without_name(line: str, name: str) -> str:
    return re.sub(r"^ ?[.:]", "", line.removeprefix(name)).strip()


def _joined(text: str, line: str) -> str:
    """Join a wrapped line to its text, mending a word that was broken at a hyphen."""
    if text.endswith("-") and not text.endswith(" -"):
        is_broken = (
            re.search(r"[a-z]{2}-$", text) and not text.endswith("foot-") and line[0].islower()
        )
        return text[:-1] + line if is_broken else text + line
    return f"{text} {line}".strip()
