"""Dice with their modifiers: one object that is described, rolled and logged."""

from __future__ import annotations

import re
from collections.abc import Iterable
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from tracker import dice
from tracker.dice import Dice, Roll
from tracker.engine.state.questions import ROLL_IT, AnswerKey, Asking, Question
from tracker.model.errors import Refused

if TYPE_CHECKING:
    from tracker.engine.state.fight import Fight
    from tracker.engine.state.fighter import Fighter

TWO_D6 = dice.parse("2d6")
D20 = dice.parse("d20")
_FACES_SHOWN = 40


class Modifier(NamedTuple):
    amount: int
    why: str


def spell(modifiers: Iterable[Modifier]) -> str:
    return "".join(f" {one.amount:+} {one.why}".rstrip() for one in modifiers if one.amount)


class RollSpec(NamedTuple):
    name: str  # what the GM types it as: roll, vs, dmg
    label: str
    who: Fighter | None
    dice: Dice
    modifiers: tuple[Modifier, ...] = ()
    goal: str = ""  # "vs 8"
    spendable: str = ""  # a pool that rerolls are paid from, for the prompt to take
    prompted: bool = True

    @property
    def bonus(self) -> int:
        return sum(one.amount for one in self.modifiers)

    def __str__(self) -> str:
        return f"{self.dice.text}{spell(self.modifiers)} {self.goal}".strip()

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
        added = f"{self.dice.text}{thrown}{spell(self.modifiers)}"
        return f"{added} = {self.total(roll)} {self.goal}".strip()


class Rolled:
    """A sum whose dice have fallen. It may be rerolled until it is reported."""

    def __init__(self, fight: Fight, spec: RollSpec) -> None:
        self.fight, self.spec = fight, spec
        self.key = fight.answers.key(spec.name, spec.who)
        self.spent = 0  # of the spendable pool
        self.roll = self._typed() or dice.roll(spec.dice, self._seed(self.key))
        self.rerolls: list[str] = []

    @property
    def total(self) -> int:
        return self.spec.total(self.roll)

    def for_one(self, who: Fighter) -> Rolled:
        """A roll shared by several, as one of them has it: `rerolled@Kara=` is hers alone."""
        own = copy(self)
        own.spec = self.spec._replace(name="rerolled", who=who, prompted=False)
        own.key, own.rerolls = self.fight.answers.key("rerolled", who), []
        self.spent = 0  # the first to take it has paid
        if typed := own._typed():
            own.roll, own.rerolls = typed, [f"a reroll of {self.total}"]
        return own

    def reroll(self, positions: Iterable[int], why: str) -> None:
        """Throws some of the dice again. They must all be of one size and not explode."""
        seed = self._seed(self.fight.answers.key(f"{self.spec.name}_again", self.spec.who))
        faces = list(self.roll.faces)
        for at in positions:
            faces[at] = dice.face(self.spec.dice.terms[0].faces, f"{seed}/{at}")
        self.rerolls.append(f"{why} reroll of [{' '.join(map(str, self.roll.faces))}]")
        self.roll = dice.from_faces(self.spec.dice, faces)

    def reroll_all(self, why: str) -> None:
        seed = self._seed(self.fight.answers.key(f"{self.spec.name}_again", self.spec.who))
        self.rerolls.append(f"{why} reroll of {self.total}")
        self.roll = dice.roll(self.spec.dice, seed)

    def report(self, verdict: str = "") -> int:
        """Logs the roll, keeps it for the recalled line, and gives its total."""
        spec, roll = self.spec, self.roll
        if spec.dice.terms or spec.bonus:
            text = f"{spec.label}: {spec.tell(roll)}"
            text += f": {verdict}" if verdict else ""
            text += f" (after {', '.join(self.rerolls)})" if self.rerolls else ""
            self.fight.log(
                "roll",
                text,
                actor=spec.who,
                amount=self.total,
                dice=roll.faces,
                thrown=self._thrown(),
            )
        if spec.dice.terms or roll.typed:
            typed = f"={roll.total}" if roll.natural is None else str(roll.natural)
            spent = f"{spec.spendable[:1]}{self.spent}" if self.spent else ""
            self.fight.answers.keep(self.key, (",".join(map(str, roll.faces)) or typed) + spent)
        return self.total

    def _thrown(self) -> tuple[int, ...]:
        roll, terms, sides = self.roll, self.spec.dice.terms, self.spec.dice.sides
        if sides and roll.faces:
            return len(roll.faces), sides, sum(roll.faces)
        plain = all(term.kept == term.number and not term.explodes for term in terms)
        if sides and plain and roll.natural is not None:
            return sum(term.number for term in terms), sides, roll.natural
        return ()

    def _seed(self, key: AnswerKey) -> str:
        state = self.fight.state
        return f"{state.seed}/{state.commands}/{key.stable}"

    def _typed(self) -> Roll | None:
        spec, text = self.spec, self.fight.answers.get(self.key)
        if text is None and spec.dice.terms and spec.prompted and self.fight.asks_dice_of(spec.who):
            raise Asking(Question(self.key.exact, spec.label, dice=spec, optional=True))
        if text is None or text == ROLL_IT or not (spec.dice.terms or text.startswith("=")):
            return None
        try:
            roll, self.spent = spec.read(text)
        except dice.DiceError as error:
            if self.fight.answers.borrowed(self.key):
                return None
            raise Refused(f'"{spec.name}={text}" is not possible: {error}') from None
        return roll
