"""Dice with their modifiers: one object that is shown as odds, asked for and rolled."""

from __future__ import annotations

import re
from typing import NamedTuple

from tracker import dice
from tracker.dice import Dice, Roll
from tracker.model.modifiers import Modifier, spell_modifiers, spell_sum, total_of

TWO_D6 = dice.parse("2d6")
D20 = dice.parse("d20")


class RollSpec(NamedTuple):
    name: str  # what the GM types it as: roll, vs, dmg
    purpose: str  # what it is for, as in `Kara's Combat`. The players read it too.
    who: str | None  # the id of whoever throws the dice
    dice: Dice
    modifiers: tuple[Modifier, ...] = ()
    goal: str = ""  # "vs 8"
    spendable: str = ""  # a pool that rerolls are paid from, for the prompt to take
    prompted: bool = True
    against: str | None = None  # the id of its target, where the thrower has several

    @property
    def bonus(self) -> int:
        return total_of(self.modifiers)

    @property
    def added_dice(self) -> Dice:
        """Return the dice among the modifiers, such as a blessing's, as one sum."""
        return dice.parse("".join(modifier.dice for modifier in self.modifiers) or "0")

    @property
    def all_dice(self) -> Dice:
        if not any(modifier.dice for modifier in self.modifiers):
            return self.dice
        own, added = self.dice, self.added_dice
        return Dice(own.terms + added.terms, own.constant + added.constant, own.text + added.text)

    def __str__(self) -> str:
        return f"{self.dice.text}{spell_modifiers(self.modifiers)} {self.goal}".strip()

    def read(self, text: str) -> tuple[Roll, int]:
        """Parse a typed roll, and return it with the points that were spent on rerolls.

        If the pool is Luck, `9 l2` and `9 luck=2` both spend 2.
        """
        pool = f"(?:{self.spendable}|{self.spendable[:1]})"
        if self.spendable and (match := re.fullmatch(rf"(?i)(.*?){pool}=?([0-9]{{0,3}})", text)):
            return dice.read_typed(self.dice, match[1]), int(match[2] or 1)
        return dice.read_typed(self.dice, text), 0

    def total(self, roll: Roll) -> int:
        return roll.total if roll.natural is None else roll.total + self.bonus

    def shown_dice(self, roll: Roll) -> tuple[str, tuple[int, ...]]:
        """Return the notation and what the dice showed, or nothing for a final figure."""
        if roll.natural is None:
            return "", ()
        faces = roll.faces or (roll.natural,)
        return self.dice.text, (faces if self.dice.terms else ())

    def tell(self, roll: Roll) -> str:
        working = spell_sum(*self.shown_dice(roll), self.modifiers, self.total(roll))
        return f"{working} {self.goal}".strip()
