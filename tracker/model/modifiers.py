"""The terms that are added to a roll or to damage, each with its reason."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

_FACES_SHOWN = 40


class Modifier(NamedTuple):
    amount: int
    why: str
    dice: str = ""  # such as `+1d4`; they become the amount once they are rolled

    def __str__(self) -> str:
        return f"{self.dice or f'{self.amount:+}'} {self.why}".rstrip()


def total_of(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for modifier in modifiers:  # Every roll does this, and a loop is twice as quick as sum().
        total += modifier.amount
    return total


def spell_modifiers(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {modifier}" for modifier in modifiers if modifier.amount or modifier.dice)


def spell_sum(dice: str, faces: Sequence[int], modifiers: Iterable[Modifier], total: int) -> str:
    """Return a roll's dice, modifiers and total as text. Empty `dice` means a typed total."""
    if not dice:
        return f"{total} (final)"
    more = " …" if len(faces) > _FACES_SHOWN else ""
    thrown = f" [{' '.join(map(str, faces[:_FACES_SHOWN]))}{more}]" if faces else ""
    return f"{dice}{thrown}{spell_modifiers(modifiers)} = {total}"
