"""The creatures of Obsidian's Fantasy Statblocks: in `statblock` blocks, or a note's properties.

Real ones are seldom strict YAML, what with links for keys and stray colons in their prose.
So each key that we want is cut out and parsed alone, and the rest is never looked at.
"""

from __future__ import annotations

import re
import textwrap
from contextlib import suppress
from functools import partial
from typing import Any

import yaml

from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.statblock import StatBlock
from tracker.model.text import fold
from tracker.storage.imports import monsters, whole_blocks
from tracker.storage.imports.bundle import STAT_BLOCK_TEXT, Bundle, Recruit
from tracker.storage.imports.derived import SIGNS, Derived, extended, in_the_library
from tracker.storage.imports.json_text import as_name
from tracker.storage.imports.keys import plain_key
from tracker.storage.imports.links import without_links

_VALUE_LENGTH = 1_000
_MOST_BRACKETS = 300  # far deeper nesting would crash the YAML parser
_BASED_ON = ("monster", "creature", "extends")
_WANTED = ("name", "statblock", *_BASED_ON, *monsters.FIGURE_KEYS)
# This matches a key at the margin, with the indented lines and list items that follow it.
_FIELD = re.compile(r"""(?m)^["']?(\w[\w -]{0,40}?[+~]?)["']? *:(.*(?:\n(?:[ \t\]}#-].*)?$)*)""")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read(blocks: list[tuple[int, str]], properties: str, note_name: str) -> Bundle:
    """Return the creatures in a note's properties and blocks. A block is (first line, text)."""
    bundle = Bundle(label="Stat blocks", left_out=[STAT_BLOCK_TEXT])
    own_name = ""
    with bundle.reading("the note's properties"):
        fields = _fields(properties)
        own_name = fields.get("name", "")
        if _is_creature(fields, has_blocks=bool(blocks)):
            keys = {"name": note_name} | _parsed(fields)
            bundle.recruits.append(_creature(keys, "the note's properties"))
    places = {fold(recruit.name): 0 for recruit in bundle.recruits}
    texts = [textwrap.dedent(properties)] if places else []  # each recruit's full text
    for line, text in blocks:
        with bundle.reading(where := f"line {line}"):
            if not (fields := _fields(text)):
                continue
            if not fields.keys() & {"name", *_BASED_ON}:
                fields["name"] = own_name
            recruit = _creature(_parsed(fields), where)
            # A block often only displays a creature that the note describes elsewhere.
            place = places.setdefault(fold(recruit.name), len(bundle.recruits))
            if place < len(texts) and _agree(earlier := bundle.recruits[place], recruit):
                texts[place] += f"\n{textwrap.dedent(text)}"
                bundle.recruits[place] = earlier._replace(values=earlier.values | recruit.values)
            else:
                texts.append(textwrap.dedent(text))
                bundle.recruits.append(recruit)
    lineages = [_lineage(place, bundle.recruits, places) for place in range(len(texts))]
    bundle.recruits = [
        _with_all_it_extends([(bundle.recruits[place], texts[place]) for place in lineage])
        for lineage in lineages
    ]
    return bundle


def _lineage(place: int, recruits: list[Recruit], places: dict[str, int]) -> list[int]:
    """Return the places of the blocks that this one is based on, in order, and then its own."""
    lineage = [place]
    while len(lineage) < limits.NESTING:
        base = places.get(fold(recruits[lineage[0]].creature))
        if base is None or base in lineage:
            break
        lineage.insert(0, base)
    return lineage


def _with_all_it_extends(lineage: list[tuple[Recruit, str]]) -> Recruit:
    values: dict[str, Any] = {}
    for recruit, _ in lineage:
        if recruit.values.keys() & {"hp", "max_hp"}:
            values.pop("max_hp", None)
        values |= recruit.values
    base = lineage[0][0].creature
    block = partial(_read_whole_block, base, [text for _, text in lineage])
    return recruit._replace(values=values, creature=base, block=block)


def _agree(first: Recruit, second: Recruit) -> bool:
    return all(first.values.get(key, value) == value for key, value in second.values.items())


def _is_creature(fields: dict[str, str], *, has_blocks: bool) -> bool:
    """Return whether a note's properties describe a creature.

    `statblock: inline` means that a block does instead. The Obsidian tracker's player notes have
    `hp` and no `statblock`.
    """
    flag = fields.get("statblock", "").strip(" \n\"'").lower()
    if flag in ("true", "yes"):
        return True
    return "hp" in fields and not has_blocks and flag != "false"


def _fields(text: str) -> dict[str, str]:
    """Return the keys that we want, each with its value still as YAML text."""
    fields: dict[str, str] = {}
    for written, value in _FIELD.findall(textwrap.dedent(text)):
        if (key := plain_key(written)) in _WANTED:
            if fields.get(key, value).strip() != value.strip():
                raise Refused(f'"{written}" is given twice')
            fields[key] = value
    return fields


def _parsed(fields: dict[str, str]) -> dict[str, Any]:
    if "ac" in fields:  # beside it, Pathfinder's layouts fill `armorclass` with prose
        fields = {key: value for key, value in fields.items() if key != "armorclass"}
    keys = {key: _value(key, text) for key, text in fields.items()}
    return {key: value for key, value in keys.items() if value not in (None, "", "~", "null")}


def _value(key: str, text: str) -> Any:
    text = without_links(text).strip(" ").removesuffix("---")
    if len(text) > _VALUE_LENGTH:
        raise Refused(f"{key} is longer than {_VALUE_LENGTH:,} characters")
    try:
        return yaml.load(f"value: {text}", _LOADER)["value"]
    except (yaml.YAMLError, RecursionError):
        if "\n" in text.strip() or text.startswith(("[", "{", '"', "'")):
            raise Refused(f"{key} is not valid YAML") from None
        return text.strip()  # it may be a name with a colon in it


def _creature(keys: dict[str, Any], where: str) -> Recruit:
    based_on = next((keys[key] for key in _BASED_ON if keys.get(key)), "")
    *others, based_on = based_on if isinstance(based_on, list) else [based_on]
    return Recruit(
        where,
        as_name(keys.get("name") or based_on),
        monsters.figures_of(keys),
        creature=as_name(based_on) if based_on else "",
        unread=tuple(f"other base, {as_name(name)[:40]}" for name in others),
    )


def _read_whole_block(base: str, texts: list[str]) -> StatBlock:
    """Read blocks that each extend the one before. The first may extend a library creature."""
    derived = in_the_library(base) if base else Derived({})
    for text in texts:
        fields = ((plain_key(key), value) for key, value in _FIELD.findall(text))
        wanted = (field for field in fields if field[0].rstrip("".join(SIGNS)) in whole_blocks.KEYS)
        derived = extended(derived, {key: _parse_leniently(value) for key, value in wanted})
    return whole_blocks.read(derived.entry, derived.changes)


def _parse_leniently(text: str) -> Any:
    """Parse a value as YAML, or line by line if it is invalid, as with an unquoted colon."""
    text = without_links(text[: limits.YAML_BYTES]).strip(" ").removesuffix("---")
    if max(text.count("["), text.count("{")) <= _MOST_BRACKETS:
        with suppress(yaml.YAMLError, RecursionError):
            return yaml.load(f"value: {text}", _LOADER)["value"]
    entries = []
    for item in re.split(r"(?m)^\s*- +(?=[\"']?name[\"']? *:)", text)[1:]:
        name, *words = re.split(r"""(?m)^\s*["']?desc["']? *:[ |>-]*""", item.partition(":")[2])
        entries.append([name.strip().strip("\"'"), "".join(words).strip().strip("\"'")])
    return entries or text.strip()
