"""What a stat block keeps of the library's creature that it is based on."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from tracker.model.errors import Refused
from tracker.model.statblock import NOT_READ, Passage, StatBlock
from tracker.model.text import fold
from tracker.model.weapon import Weapon
from tracker.rules.d20.statblock_weapons import is_multiattack
from tracker.rules.d20.values import MULTIATTACK, SMALL_PRINT, WEAPONS
from tracker.rules.d20.weapon_use import without_parentheses
from tracker.rules.d20.weapons import read_weapon


class Inherited(NamedTuple):
    weapons: Sequence[Weapon] = ()
    multiattack: Sequence[Passage] = ()  # one or none, to be read again with the new weapons
    text: Sequence[str] = ()
    keys: frozenset[str] = frozenset()  # the values that the base has


def inherited_from(base: Mapping[str, Any], block: StatBlock) -> Inherited:
    if block.changes is None:
        return Inherited()
    weapons = []
    for line in _texts(base, WEAPONS.name):
        with suppress(Refused):  # A damaged entry is named when the library fills the creature in.
            weapons.append(read_weapon(line))
    own = (passage.name for passage in block.passages)
    gone = set(map(_key, (*block.changes.removed, *own, *block.details, NOT_READ)))
    if not block.changes.keeps_actions:
        gone |= {_key(MULTIATTACK.name), *(_key(weapon.name) for weapon in weapons)}
    text = [line for line in _texts(base, SMALL_PRINT.name) if _key(line) not in gone]
    attacks = _texts(base, MULTIATTACK.name) if _key(MULTIATTACK.name) not in gone else []
    sentence = f"It makes {' and '.join(f'one {name} attack' for name in attacks)}."
    words = next((line.partition(": ")[2] for line in text if is_multiattack(line)), sentence)
    return Inherited(
        [weapon for weapon in weapons if _key(weapon.name) not in gone],
        [Passage("action", "Multiattack", words, [sentence])] if attacks else [],
        [line for line in text if not (attacks and is_multiattack(line))],
        frozenset(base),
    )


def _texts(base: Mapping[str, Any], key: str) -> list[str]:
    listed = base.get(key)
    return [item for item in listed if isinstance(item, str)] if isinstance(listed, list) else []


def _key(paragraph: str) -> str:
    """Return a paragraph's name for comparing: `swipe` for `Legendary, Swipe (Costs 2): …`."""
    return fold(without_parentheses(paragraph.partition(": ")[0]).rpartition(", ")[2])
