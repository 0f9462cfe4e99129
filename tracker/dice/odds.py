"""Exact distributions of dice totals."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from tracker.dice.notation import Dice, DiceError, Term

# Odds are refreshed at every key, so they must stay instant.
MAX_DICE_FOR_ODDS = 10
MAX_FACES_FOR_ODDS = 200


@lru_cache(maxsize=128)
def distribution(dice: Dice) -> Mapping[int, Fraction]:
    """Return the chance of each total."""
    if any(term.explodes for term in dice.terms):
        raise DiceError(f"{dice.text} explodes, so it has no table of odds")
    if (
        sum(term.number for term in dice.terms) > MAX_DICE_FOR_ODDS
        or sum(term.number * len(term.faces) for term in dice.terms) > MAX_FACES_FOR_ODDS
    ):
        raise DiceError(f"{dice.text} has too many dice or faces for exact odds")
    ways = Counter({dice.constant: 1})
    for term in dice.terms:
        combined: Counter[int] = Counter()
        for part, part_ways in _ways(term).items():
            for total, total_ways in ways.items():
                combined[total + part * term.factor] += total_ways * part_ways
        ways = combined
    all_ways = ways.total()
    return {total: Fraction(count, all_ways) for total, count in ways.items()}


def _ways(term: Term) -> dict[int, int]:
    """Return the number of ways to roll each total of the term's kept dice.

    The dice are dealt out face by face, best first, so the first `kept` dealt are those kept.
    """
    ways = Counter({(0, 0): 1})
    for shown in sorted(term.faces, reverse=term.keeps_highest):
        after: Counter[tuple[int, int]] = Counter()
        for (dealt, total), count in ways.items():
            for showing in range(term.number - dealt + 1):
                kept = min(showing, max(0, term.kept - dealt))
                orders = comb(term.number - dealt, showing)
                after[dealt + showing, total + kept * shown] += count * orders
        ways = after
    return {total: count for (dealt, total), count in ways.items() if dealt == term.number}


def rough_mean(dice: Dice) -> float:
    """Return the mean total without a table of odds. It is exact unless some dice are dropped."""

    def die_mean(term: Term) -> float:
        sides, plain = len(term.faces), (term.faces[0] + term.faces[-1]) / 2
        return plain * sides / (sides - 1) if term.explodes else plain

    return dice.constant + sum(term.factor * term.kept * die_mean(term) for term in dice.terms)
