"""Turning dice into a result, from a stable hash or from what the GM typed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from tracker.dice.notation import Dice, DiceError, Term

_WHOLE = re.compile(r"[+-]?[0-9]{1,7}")


class Roll(NamedTuple):
    total: int
    natural: int | None  # the dice alone; None when only a final figure is known
    faces: tuple[int, ...] = ()
    typed: bool = False


def face(faces: range, key: str) -> int:
    """Return the face for this key, which is the same on every machine and Python version."""
    digest = blake2b(key.encode(), digest_size=8).digest()
    return faces[int.from_bytes(digest) % len(faces)]


def roll(dice: Dice, key: str) -> Roll:
    faces: list[int] = []
    total, natural = dice.constant, 0
    for term in dice.terms:
        first, to_roll = len(faces), term.number
        while to_roll:
            faces.append(face(term.faces, f"{key}/{len(faces)}"))
            if not _explodes(term, faces[-1]):
                to_roll -= 1
        part = _sum_of_kept(term, faces[first:])
        total, natural = total + term.factor * part, natural + part
    return Roll(total, natural, tuple(faces))


def from_faces(dice: Dice, faces: Sequence[int]) -> Roll:
    left = iter(faces)
    sums = [_sum_of(term, left, dice) for term in dice.terms]
    if next(left, None) is not None:
        raise DiceError(f"too many faces for {dice.text}")
    total = sum(term.factor * part for term, part in zip(dice.terms, sums, strict=True))
    return Roll(total + dice.constant, sum(sums), tuple(faces))


def read_typed(dice: Dice, text: str) -> Roll:
    """Read a typed roll: `9` (the dice alone), `4,5` (their faces) or `=6` (the final figure)."""
    final = text.startswith("=")
    parts = re.split(r"[,\s]+", text.removeprefix("=").replace("−", "-").strip(", "))
    if not all(map(_WHOLE.fullmatch, parts)) or (final and len(parts) > 1):
        raise DiceError("give the dice's total (9), their faces (4,5) or the final figure (=6)")
    numbers = [int(part) for part in parts]
    if final:
        return Roll(numbers[0], None, typed=True)
    if len(numbers) > 1:
        return from_faces(dice, numbers)._replace(typed=True)
    return _from_total(dice, numbers[0])


def _explodes(term: Term, shown: int) -> bool:
    return term.explodes and shown == term.faces[-1]


def _sum_of(term: Term, faces: Iterator[int], dice: Dice) -> int:
    taken: list[int] = []
    to_roll = term.number
    while to_roll:
        if (shown := next(faces, None)) is None:
            raise DiceError(f"too few faces for {dice.text}")
        if shown not in term.faces:
            raise DiceError(f"a die of {dice.text} cannot show {shown}")
        taken.append(shown)
        if not _explodes(term, shown):
            to_roll -= 1
    return _sum_of_kept(term, taken)


def _sum_of_kept(term: Term, taken: list[int]) -> int:
    if term.explodes or term.kept == term.number:
        return sum(taken)
    return sum(sorted(taken, reverse=term.keeps_highest)[: term.kept])


def _from_total(dice: Dice, natural: int) -> Roll:
    factors = {term.factor for term in dice.terms}
    if len(factors) != 1:
        raise DiceError(f"a total does not settle {dice.text}; give its faces, or =N")
    lowest = sum(term.kept * term.faces[0] for term in dice.terms)
    highest = sum(term.kept * (term.faces[-1] - term.explodes) for term in dice.terms)
    exploding_sizes = [len(term.faces) for term in dice.terms if term.explodes]
    if exploding_sizes:
        fits = any((natural - lowest) % size <= highest - lowest for size in exploding_sizes)
        if natural < lowest or not fits:
            raise DiceError(f"{dice.text} cannot total {natural}")
    elif not lowest <= natural <= highest:
        raise DiceError(f"the dice of {dice.text} total {lowest} to {highest}, not {natural}")
    one_die = sum(term.number for term in dice.terms) == 1 and not exploding_sizes
    total = natural * factors.pop() + dice.constant
    return Roll(total, natural, (natural,) if one_die else (), typed=True)
