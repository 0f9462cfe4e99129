"""Turning a page of text or Markdown into plain lines, and finding the stat blocks among them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.storage.imports.prose import prose

SECTION = re.compile(r"(?=[A-Z])((?i:traits|reactions|(?:\w+ )?actions)):?")
_AC = re.compile(r"Armou?r Class\b|(?i:(?:armou?r class|AC)(?:[: ]+[0-9]|:?$))")
_MENTIONS_AN_AC = re.compile(r"(?i)armou?r\s+class|(?<![a-z,;])AC[\W_]{1,40}[0-9]")
_HP = re.compile(r"(?i)(?:hit points|HP)\b")
_KIND = re.compile(r"(?i)(?:tiny|small|medium|large|huge|gargantuan)\b")
_LINES_FROM_AC_TO_HP = 5
_DEEPEST_HEADING = 6
_LONGEST_LINE = 10_000
# A PDF has ligatures, soft hyphens and spaces that do not break.
_TYPESETTING = {ord(sign): unicodedata.normalize("NFKC", sign) for sign in "ﬀﬁﬂﬃﬄ\xa0"} | {0xAD: ""}
# These are Homebrewery's rules, spacers and breaks, a table's rule, and a picture.
_ONLY_LAYOUT = re.compile(r"[-_*:| ]*|\\(?:page|column)\w*|\{\{[^{}]*|!\[.*|\^\w+")
_END_OF_A_BOX = re.compile(r"\}\}|```.*|~~~.*")
_NAME_IN_BOLD = re.compile(r"(?:[-*] )?[*_]{2,3}([^*_]{1,100}?)(?:\.[*_]{2,3}|[*_]{2,3}\.)(?: |$)")


class Line(NamedTuple):
    number: int
    text: str
    heading: int = 0  # its level, if it is one
    bold_name: str = ""  # the name of a trait or action that the line begins with
    follows_a_box: bool = False  # a fence, a quotation or a frame has just ended


class Block(NamedTuple):
    number: int  # of its first line
    name: Line | None
    lines: list[Line]


def find_blocks(text: str) -> list[Block]:
    """Return the stat blocks in a page. Each is known by its armour class and its hit points."""
    if not _MENTIONS_AN_AC.search(text):  # This spares a long spreadsheet the work below.
        return []
    if text.count("\n") > limits.PAGE_LINES:
        raise FileFault(f"A page of stat blocks is at most {limits.PAGE_LINES:,} lines long")
    lines = list(_lines(text))
    starts = [
        _start_of_block(lines, at) for at in range(len(lines)) if _is_a_first_figure(lines, at)
    ]
    ends = [start for start, _ in starts[1:]] + [len(lines)]
    return [
        _block(lines[start], has_a_name, lines[start + has_a_name : end])
        for (start, has_a_name), end in zip(starts, ends, strict=False)
    ]


def _lines(text: str) -> Iterator[Line]:
    was_quoted = follows_a_box = False
    for number, written in enumerate(text.split("\n"), 1):
        written = written[:_LONGEST_LINE].translate(_TYPESETTING).strip()
        line, is_quoted = written.lstrip("> "), written.startswith(">")
        if _END_OF_A_BOX.fullmatch(line) or (was_quoted and written and not is_quoted):
            follows_a_box = True
        was_quoted = is_quoted if written else was_quoted
        if _ONLY_LAYOUT.fullmatch(line) or _END_OF_A_BOX.fullmatch(line):
            continue
        heading = 1 if line.startswith("title: ") else len(line) - len(line.lstrip("#"))
        bold = _NAME_IN_BOLD.match(line)
        words = prose(re.sub(r"^(?:#{1,6} ?|title: |[-*•] )", "", line))
        words = re.sub(r"(?<=[A-Za-z])\*+(?=[a-z])", "", words)  # Emphasis may slip into a word.
        if words := " ".join(re.sub(r"\*|::|\||\b_+|_+\b", " ", words).split()):
            name = prose(bold[1]) if bold else ""
            yield Line(number, words.replace(" :", ":"), heading, name, follows_a_box)
            follows_a_box = False


def _is_a_first_figure(lines: list[Line], at: int) -> bool:
    """Say whether this is a block's AC, or the HP of a block that has none."""
    if _HP.match(lines[at].text) and any(
        line.text[:5] == "Speed" for line in lines[at + 1 : at + 2]
    ):
        earlier = lines[max(0, at - _LINES_FROM_AC_TO_HP) : at]
        return not any(_AC.match(line.text) for line in earlier)
    if not _AC.match(lines[at].text):
        return False
    # A sentence such as "AC 15; HP 10" may begin a line in the middle of an action.
    nearby = lines[at + 1 : at + 1 + _LINES_FROM_AC_TO_HP]
    is_on_one_line = at > 0 and _KIND.match(lines[at - 1].text) and " HP " in lines[at].text
    return bool(is_on_one_line or any(_HP.match(line.text) for line in nearby))


def _start_of_block(lines: list[Line], ac: int) -> tuple[int, bool]:
    """Return where the block with this AC begins, and whether its first line is a name."""
    before = range(ac - 1, max(-1, ac - 5), -1)
    headings = (at for at in before if lines[at].heading and not _is_a_kind(lines[at]))
    if (heading := next(headings, None)) is not None and not SECTION.fullmatch(lines[heading].text):
        return heading, True
    start = next((at for at in before[:2] if _is_a_kind(lines[at])), ac)
    name = lines[start - 1].text if start else ""
    has_a_name = bool(name) and not name.endswith(".") and len(name) <= 100
    return start - has_a_name, has_a_name


def _is_a_kind(line: Line) -> bool:
    """Say whether this is a line such as `Large beast, unaligned`, and not a name."""
    return bool(_KIND.match(line.text)) and ("," in line.text or not line.text.istitle())


def _block(first: Line, is_the_name: bool, lines: list[Line]) -> Block:
    """Return the block, up to the end of its box or a heading as high as its own."""
    name, level = first if is_the_name else None, first.heading or _DEEPEST_HEADING
    has_begun = False
    for at, line in enumerate(lines):
        is_another_subject = 0 < line.heading <= level and not SECTION.fullmatch(line.text)
        if has_begun and (line.follows_a_box or is_another_subject):
            return Block(first.number, name, lines[:at])
        has_begun = has_begun or bool(_HP.match(line.text))
    return Block(first.number, name, lines)
