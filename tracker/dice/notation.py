"""Reading dice notation into a sum of dice terms and a constant."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple, NoReturn

MAX_DICE = 1_000
MAX_NUMBER = 1_000_000
MAX_NESTING = 20

_DIE = re.compile(r"([0-9]*)d([0-9]+|%|f)(!?)(?:k([hl])([0-9]*))?")
_NUMBER = re.compile(r"[0-9]+")
_SPELLINGS = str.maketrans("−–×DFKHL", "--*dfkhl")


class DiceError(ValueError):
    """Notation or a typed roll that cannot be right; the message says why."""


class Term(NamedTuple):
    """Some dice of one size, whose sum is multiplied by `factor`."""

    number: int
    faces: range
    kept: int
    keeps_highest: bool = True
    explodes: bool = False
    factor: int = 1


class Dice(NamedTuple):
    terms: tuple[Term, ...]
    constant: int = 0
    text: str = ""

    def times(self, factor: int) -> Dice:
        terms = tuple(term._replace(factor=term.factor * factor) for term in self.terms)
        return Dice(terms, self.constant * factor)

    @property
    def bounds(self) -> tuple[float, float]:
        """Return the lowest and the highest total. Dice that explode have an infinite bound."""
        lowest = highest = float(self.constant)
        for term in self.terms:
            most = float("inf") if term.explodes else term.faces[-1]
            ends = (
                [term.factor * term.kept * face for face in (term.faces[0], most)]
                if term.factor
                else [0]
            )
            lowest, highest = lowest + min(ends), highest + max(ends)
        return lowest, highest

    @property
    def sides(self) -> int | None:
        """Return the number of sides if all the dice are ordinary and of one size, else None."""
        sizes = {term.faces for term in self.terms}
        return len(faces) if len(sizes) == 1 and (faces := sizes.pop())[0] == 1 else None


@lru_cache(maxsize=256)
def parse(text: str) -> Dice:
    """Return the dice that the text means, or raise DiceError unless all of it is understood."""
    reader = _Reader(text.strip())
    dice = reader.sum(depth=0)
    if reader.peek():
        reader.fail("expected +, - or *")
    return dice._replace(text="".join(text.split()))


class _Reader:
    def __init__(self, text: str) -> None:
        self.typed = text
        self.text = text.translate(_SPELLINGS)
        self.at = 0
        self.dice_seen = 0

    def fail(self, why: str) -> NoReturn:
        rest = self.typed[self.at :]
        place = f'at "{rest[:20]}"' if rest else "at the end"
        raise DiceError(f'cannot read "{self.typed[:60]}" as a number or dice: {why} {place}')

    def peek(self) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return self.text[self.at : self.at + 1]

    def sum(self, depth: int) -> Dice:
        total = self.product(depth)
        while self.peek() in ("+", "-"):
            more = self.product(depth)  # the product reads the sign itself
            total = Dice(total.terms + more.terms, total.constant + more.constant)
        return total

    def product(self, depth: int) -> Dice:
        left = self.signed(depth)
        while self.peek() == "*":
            star = self.at
            self.at += 1
            right = self.signed(depth)
            if left.terms and right.terms:
                self.at = star
                self.fail("dice can only be multiplied by a number")
            left = left.times(right.constant) if left.terms else right.times(left.constant)
            if max(map(abs, [left.constant, *(term.factor for term in left.terms)])) > MAX_NUMBER:
                self.at = star
                self.fail(f"the product passes {MAX_NUMBER:,}")
        return left

    def signed(self, depth: int) -> Dice:
        sign = 1
        while (mark := self.peek()) in ("+", "-"):
            sign *= -1 if mark == "-" else 1
            self.at += 1
        return self.atom(depth).times(sign)

    def atom(self, depth: int) -> Dice:
        if self.peek() == "(":
            if depth >= MAX_NESTING:
                self.fail(f"brackets nest {MAX_NESTING} deep at most")
            self.at += 1
            inner = self.sum(depth + 1)
            if self.peek() != ")":
                self.fail("expected a closing bracket")
            self.at += 1
            return inner
        if match := _DIE.match(self.text, self.at):
            dice = Dice((self.term(*match.groups()),))
        elif match := _NUMBER.match(self.text, self.at):
            dice = Dice((), self.number(match[0]))
        else:
            self.fail("expected a number or a die")
        self.at = match.end()
        return dice

    def number(self, digits: str) -> int:
        if len(digits) > 20 or int(digits) > MAX_NUMBER:
            self.fail(f"the limits are {MAX_DICE:,} dice and numbers up to {MAX_NUMBER:,}")
        return int(digits)

    def term(
        self, count: str, size: str, bang: str, keep_end: str | None, keep_count: str | None
    ) -> Term:
        number = self.number(count or "1")
        self.dice_seen += number
        if not number or self.dice_seen > MAX_DICE:
            self.fail(f"a roll takes 1 to {MAX_DICE:,} dice")
        if size == "f":
            faces = range(-1, 2)
        else:
            faces = range(1, 1 + (100 if size == "%" else self.number(size)))
        if not faces:
            self.fail("a die needs at least one side")
        kept = self.number(keep_count or "1") if keep_end else number
        if not 1 <= kept <= number:
            self.fail(f"cannot keep {kept} of {number} dice")
        if bang and (size == "f" or len(faces) == 1 or keep_end):
            self.fail("these dice cannot explode")
        return Term(number, faces, kept, keeps_highest=keep_end != "l", explodes=bool(bang))
