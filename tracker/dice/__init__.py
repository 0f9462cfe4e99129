"""Dice notation, rolling, typed dice and exact odds."""

from tracker.dice.notation import Dice, DiceError, parse
from tracker.dice.odds import distribution, rough_mean
from tracker.dice.rolling import Roll, face, from_faces, read_typed, roll

__all__ = [
    "Dice",
    "DiceError",
    "Roll",
    "distribution",
    "face",
    "from_faces",
    "parse",
    "read_typed",
    "roll",
    "rough_mean",
]
