"""A parser for a stat block's resistances, immunities and vulnerabilities."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.statblock import PHYSICAL_DAMAGE
from tracker.rules.d20.conditions import CONDITIONS
from tracker.rules.d20.terms import DAMAGE_TYPES, if_nonmagical
from tracker.rules.d20.values import CONDITION_IMMUNE, IMMUNE

_KNOWN = re.compile(
    rf"\b(?:{'|'.join([*DAMAGE_TYPES, *(condition.name for condition in CONDITIONS)])})\b"
)
_NONMAGICAL = re.compile(r"non[- ]?magic\w*")
# These words add no meaning to a list of damage types.
_FILLER = re.compile(r"\b(?:and|or|from|damage|attacks?|weapons?|none|all)\b|[\W_]")
_METAL = re.compile(
    r"(?:(?:that|which) (?:are ?n.t|are not)|not made with|non-?) ?(?:silver|adama).*"
)
_PROVISO = re.compile(r"\b(?:from|while|when|if|in|unless|except|only|against|by|but)\b")


class Defences(NamedTuple):
    entries: list[tuple[str, str]]  # each a value's name, and what to add to its list
    is_whole: bool


def read_defences(key: str, text: str) -> Defences:
    """Parse one line of defences. One that holds only sometimes is left out."""
    words = unicodedata.normalize("NFKC", text).lower()
    entries, is_whole = [], not _other_words(words)
    for clause in words.split(";"):
        for name, is_nonmagical in _named_in(clause):
            if name in DAMAGE_TYPES and key != CONDITION_IMMUNE.name:
                entries.append((key, if_nonmagical(name) if is_nonmagical else name))
            elif name not in DAMAGE_TYPES and key in (IMMUNE.name, CONDITION_IMMUNE.name):
                entries.append((CONDITION_IMMUNE.name, name))  # A 2024 block has one list for both.
            else:
                is_whole = False
    says_all = re.search(r"\ball\b(?! (?:damage from )?non)", words)
    return Defences(list(dict.fromkeys(entries)), is_whole and bool(entries) and not says_all)


def _other_words(words: str) -> str:
    return _FILLER.sub("", _NONMAGICAL.sub("", _KNOWN.sub("", words)))


def _named_in(clause: str) -> Iterator[tuple[str, bool]]:
    """Yield each type or condition that always holds, and whether magic overcomes it."""
    clause = _METAL.sub("", clause)  # The tracker treats silver and adamantine as magic.
    is_mundane = bool(_NONMAGICAL.search(clause))
    items = re.sub(r"\([^()]*\)", _aside_as_one_word, clause).split(",")
    # A proviso may govern the whole list before it.
    provisos = (item for item in items if _PROVISO.search(item) or (is_mundane and "aside" in item))
    if any(map(_other_words, provisos)):
        return
    names = [name for item in items if not _other_words(item) for name in _KNOWN.findall(item)]
    if is_mundane and not set(names) & set(PHYSICAL_DAMAGE) and re.search(r"weapon|attack", clause):
        names += PHYSICAL_DAMAGE
    for name in names:
        yield name, is_mundane and (name in PHYSICAL_DAMAGE or f"nonmagical {name}" in clause)


def _aside_as_one_word(aside: re.Match[str]) -> str:
    """Keep a proviso in brackets, as in `charmed (while raging)`, to the item that it follows."""
    return "aside" if _other_words(aside[0]) else aside[0]
