"""Turning an imported stat block into d20 values. What is not understood is named and kept."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.state.kinds import shown
from tracker.model import limits
from tracker.model.statblock import NOT_READ, Adopted, Passage, StatBlock
from tracker.model.text import listing
from tracker.rules.d20.defence_parser import read_defences
from tracker.rules.d20.speed_parser import read_speed
from tracker.rules.d20.spellcasting_parser import read_spellcasting
from tracker.rules.d20.statblock_base import inherited_from
from tracker.rules.d20.statblock_traits import read_traits
from tracker.rules.d20.statblock_weapons import read_attacks, with_options_joined
from tracker.rules.d20.values import (
    LEGENDARY,
    LEGENDARY_RESISTANCE,
    MAGIC_RESISTANCE,
    MULTIATTACK,
    MULTIATTACK_OR,
    SAVES,
    SMALL_PRINT,
    SPEED,
    WEAPONS,
)

_USUAL_LEGENDARY_ACTIONS = 3
_LABELS = {
    "resist": "Resists",
    "immune": "Immune",
    "vulnerable": "Weak to",
    "condition_immune": "Immune",
}
_NOUNS = {
    "resist": "resistances",
    "immune": "immunities",
    "vulnerable": "vulnerabilities",
    "condition_immune": "condition immunities",
}


def adopt(block: StatBlock, base: Mapping[str, Any] | None = None) -> Adopted:
    """Return the block's values. `base` is the library's entry for a creature that it changes."""
    inherited = inherited_from(base or {}, block)
    passages = with_options_joined([*inherited.multiattack, *block.passages])
    attacks = read_attacks(passages, inherited.weapons)
    defences, doubtful = _defences(block)
    speed = read_speed(block.speed)
    # A hero's features describe a class's rules, so only their own list gives spells.
    is_a_hero = "Level" in block.details
    casting = read_spellcasting([it for it in passages if it.name == "Spells" or not is_a_hero])
    unread = [
        *attacks.unread,
        *casting.unread,
        *block.unread,
        *(["speed"] if block.speed and speed is None else []),
    ]
    partly_read = [*attacks.partly_read, *casting.partly_read, *(_NOUNS[key] for key in doubtful)]
    has_one_speed = speed is not None and len(re.findall("[0-9]+", block.speed)) == 1
    text = [
        *_not_read(unread, partly_read),
        *(f"{label}: {words}" for label, words in block.details.items()),
        *([f"Speed: {block.speed}"] if block.speed and not has_one_speed else []),
        *(f"{_LABELS[key]}: {block.defences[key]}" for key in doubtful),
        *inherited.text,
        *(_paragraph(passage) for passage in passages if passage not in attacks.covered),
    ]
    lists = {
        WEAPONS.name: list(map(shown, attacks.weapons)),
        MULTIATTACK.name: attacks.multiattack,
        MULTIATTACK_OR.name: list(attacks.multiattack_or),
        SMALL_PRINT.name: text,
    }
    values: dict[str, object] = {
        **block.scores,
        **{SAVES[name].name: bonus for name, bonus in block.saves.items()},
        **({SPEED.name: speed} if block.speed else {}),
        **defences,
        **dict(_counters(block)),
        **casting.values(block.scores),
        **read_traits(block),
        # An empty list keeps the library from filling in what the block has removed.
        **{key: listed for key, listed in lists.items() if listed or key in inherited.keys},
    }
    return Adopted(values, len(attacks.weapons), unread, partly_read)


def _not_read(unread: Sequence[str], partly_read: Sequence[str]) -> list[str]:
    names = [*unread, *(f"part of {name}" for name in partly_read)]
    short = (name[: 2 * limits.NAME_LENGTH] for name in names)
    return [f"{NOT_READ}: {listing(short, 'and', most=30)}"] if names else []


def _paragraph(passage: Passage) -> str:
    section = "" if passage.section in ("trait", "action") else f"{passage.section.title()}, "
    name = f"{section}{passage.name}".rstrip(", ").replace(": ", " ")[: 4 * limits.NAME_LENGTH]
    return f"{name}: {passage.text}".strip(": ")


def _counters(block: StatBlock) -> Iterator[tuple[str, object]]:
    legendary = [passage for passage in block.passages if passage.section == "legendary"]
    if legendary or block.legendary_actions:
        stated = re.search(
            r"can take ([1-9]) legendary", " ".join(passage.text for passage in legendary)
        )
        count = block.legendary_actions or (int(stated[1]) if stated else _USUAL_LEGENDARY_ACTIONS)
        yield LEGENDARY.name, f"{count}/{count} refill=turn"
    for passage in block.passages:
        if daily := re.match(r"(?i)legendary resistances? \(([0-9]) ?/ ?day", passage.name):
            yield LEGENDARY_RESISTANCE.name, f"{daily[1]}/{daily[1]}"
        if passage.name.lower() == "magic resistance":
            yield MAGIC_RESISTANCE.name, True


def _defences(block: StatBlock) -> tuple[dict[str, list[str]], list[str]]:
    """Return the defence lists by value name, and the key of any line that says more."""
    lists: dict[str, list[str]] = defaultdict(list)
    doubtful = []
    for key, words in block.defences.items():
        entries, is_whole = read_defences(key, words)
        for name, entry in entries:
            lists[name].append(entry)
        if not is_whole:
            doubtful.append(key)
    return lists, doubtful
