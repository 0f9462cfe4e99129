"""Finding the encounters and stat blocks in an Obsidian note, or any page of text."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.model.text import clean, fold
from tracker.storage.imports import encounter_blocks, page_blocks, statblocks
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.storage.imports.formats import not_understood

_OPENING = re.compile(
    r"([ \t>]*)(`{3,}|~{3,})[ \t]*(encounter|statblock)(?:-table)?[ \t]*", re.IGNORECASE
)
_INLINE = re.compile(r"`encounter:[ \t]([^`]+)`", re.IGNORECASE)
_FRONTMATTER = re.compile(r"\s*---[ \t]*\n(.*?)\n---", re.DOTALL)


class _Part(NamedTuple):
    kind: str  # encounter, inline or statblock
    first_line: int
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def read(text: str, path: Path) -> list[Bundle]:
    """Return a note's encounters.

    The default is an encounter block, else an inline encounter, else the stat blocks.
    """
    lines = text.replace("\xa0", " ").split("\n")
    text = "\n".join(clean(line) if "\x1b" in line else line for line in lines)
    parts = _parts(text)
    blocks, inline, stats = (
        [(part.first_line, part.text) for part in parts if part.kind == kind]
        for kind in ("encounter", "inline", "statblock")
    )
    for written in (blocks, inline):
        if sum(len(source) for _, source in written) > limits.YAML_BYTES:
            raise FileFault(f"{path}: its encounter blocks are over {limits.YAML_BYTES >> 10} KiB")
    if len(stats) > limits.ENTRIES:
        raise FileFault(f"{path} has more than {limits.ENTRIES:,} entries")
    properties = _FRONTMATTER.match(text)
    described = statblocks.read(stats, properties[1] if properties else "", path.stem)
    _add_printed_blocks(described, _without_yaml(text, parts, properties), bool(stats))
    groups = [
        [bundle for line, block in blocks for bundle in encounter_blocks.read(block, line)],
        [encounter_blocks.read_inline(entries, line) for line, entries in inline],
        [described],
    ]
    by_name = {fold(recruit.name): recruit for recruit in described.recruits}
    bundles: list[Bundle] = []
    for group in groups:
        spare = any(earlier.recruits or earlier.faults for earlier in bundles)
        for bundle in group:
            bundle.spare = spare
            if bundle is not described:
                bundle.recruits = [
                    _with_stat_block(recruit, by_name) for recruit in bundle.recruits
                ]
        bundles += group
    if len(bundles) == 1 and not (described.recruits or described.faults):
        raise not_understood(f"{path} has no encounter block or stat block with anybody in it")
    return bundles


def _without_yaml(text: str, parts: list[_Part], properties: re.Match[str] | None) -> str:
    """Return the note with its properties and blocks blanked, so that lines keep their numbers."""
    lines = text.split("\n")
    spans = [(part.first_line - 1, len(part.lines)) for part in parts if part.kind != "inline"]
    if properties and re.match(r"""\s*[\w"'-]+:""", properties[1]):
        spans.append((0, properties[0].count("\n")))
    for start, length in spans:
        lines[start : start + length] = [""] * length
    return "\n".join(lines)


def _add_printed_blocks(described: Bundle, text: str, has_statblocks: bool) -> None:
    """Add the stat blocks that are written out, unless the note has them as YAML too."""
    printed = page_blocks.read(text)
    known = {fold(recruit.name): place for place, recruit in enumerate(described.recruits)}
    for recruit in printed.recruits:
        if (place := known.get(fold(recruit.name))) is None:
            described.recruits.append(recruit)
        elif not has_statblocks:  # A note's properties often have only its figures.
            values = recruit.values | described.recruits[place].values
            described.recruits[place] = recruit._replace(values=values)
    for fault in printed.faults:
        (described.left_out if described.recruits else described.faults).append(fault)


def _with_stat_block(recruit: Recruit, by_name: dict[str, Recruit]) -> Recruit:
    """Fill a recruit in from a stat block in the same note, which outranks the library."""
    block = by_name.get(fold(recruit.creature)) or by_name.get(fold(recruit.name))
    if block is None:
        return recruit
    creature = block.creature or recruit.creature
    return recruit._replace(
        values=block.values | recruit.values,
        creature=creature,
        block=block.block,
        unread=block.unread,
    )


def _parts(text: str) -> list[_Part]:
    """Return a note's blocks and inline encounters, without the indent or `>` of their fences."""
    parts: list[_Part] = []
    fence = None
    for number, line in enumerate(text.split("\n"), 1):
        if fence is None:
            if fence := _OPENING.fullmatch(line):
                parts.append(_Part(fence[3].lower(), number + 1, []))
            else:
                parts += [_Part("inline", number, [entries]) for entries in _INLINE.findall(line)]
        elif line.lstrip(" \t>").startswith(fence[2]):
            fence = None
        else:
            margin = fence[1] if line.startswith(fence[1]) else fence[1].rstrip()
            parts[-1].lines.append(line.removeprefix(margin).expandtabs(4))
    return parts
