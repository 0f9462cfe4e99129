"""Dice with their modifiers: one object that is shown as odds, asked for and rolled."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker import dice
from tracker.dice import Dice, Roll

TWO_D6 = dice.parse("2d6")
D20 = dice.parse("d20")
_FACES_SHOWN = 40


class Modifier(NamedTuple):
    amount: int
    why: str


def total_of(modifiers: Iterable[Modifier]) -> int:
    total = 0
    for one in modifiers:  # every roll does this, and a loop is twice as quick as sum()
        total += one.amount
    return total


def spell_modifiers(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {one.amount:+} {one.why}".rstrip() for one in modifiers if one.amount)


class RollSpec(NamedTuple):
    name: str  # what the GM types it as: roll, vs, dmg
    label: str
    who: str | None  # the id of whoever throws the dice
    dice: Dice
    modifiers: tuple[Modifier, ...] = ()
    goal: str = ""  # "vs 8"
    spendable: str = ""  # a pool that rerolls are paid from, for the prompt to take
    prompted: bool = True

    @property
    def bonus(self) -> int:
        return total_of(self.modifiers)

    def __str__(self) -> str:
        return f"{self.dice.text}{spell_modifiers(self.modifiers)} {self.goal}".strip()

    def read(self, text: str) -> tuple[Roll, int]:
        """A typed roll and what was spent on it: `9 l2` or `9 luck=2`, where the pool is Luck."""
        pool = f"(?:{self.spendable}|{self.spendable[:1]})"
        if self.spendable and (found := re.fullmatch(rf"(?i)(.*?){pool}=?([0-9]{{0,3}})", text)):
            return dice.read_typed(self.dice, found[1]), int(found[2] or 1)
        return dice.read_typed(self.dice, text), 0

    def total(self, roll: Roll) -> int:
        return roll.total if roll.natural is None else roll.total + self.bonus

    def tell(self, roll: Roll) -> str:
        """Every die and modifier, and what they come to."""
        if roll.natural is None:
            return f"{roll.total} (final) {self.goal}".strip()
        faces = " ".join(map(str, roll.faces[:_FACES_SHOWN])) or str(roll.natural)
        more = " …" if len(roll.faces) > _FACES_SHOWN else ""
        thrown = f" [{faces}{more}]" if self.dice.terms else ""
        added = f"{self.dice.text}{thrown}{spell_modifiers(self.modifiers)}"
        return f"{added} = {self.total(roll)} {self.goal}".strip()
