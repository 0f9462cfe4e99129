from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d4, d6, d20

from tracker import dice

FUDGE = icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6+1", 2 @ d6 + 1),
        ("D6", d6),
        ("d1", icepool.Die([1])),
        ("d%", icepool.d100),
        ("4dF", 4 @ FUDGE),
        ("1d6+1d4", d6 + d4),
        ("2d6+-1", 2 @ d6 - 1),
        ("2d6 − 1", 2 @ d6 - 1),
        ("4d6kh3", d6.highest(4, 3)),
        ("2d20kl1", d20.lowest(2, 1)),
        ("(2d6+1)*2", (2 @ d6 + 1) * 2),
        ("10 - 2*(d4 - d6)", 10 - 2 * (d4 - d6)),
    ],
)
def test_odds_agree_with_icepool_and_rolls_keep_to_them(text, oracle):
    parsed = dice.parse(text)
    expected = {total: Fraction(ways, oracle.denominator()) for total, ways in oracle.items()}
    assert dice.distribution(parsed) == expected
    assert {dice.roll(parsed, str(key)).total for key in range(200)} <= expected.keys()


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("5x", 'at "x"'),
        ("2d20khmin10", 'at "min10"'),
        ("1d0", "at least one side"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("2d6+", "at the end"),
        ("(2d6", "closing bracket"),
        ("d6*d6", "multiplied by a number"),
        ("d1!", "cannot explode"),
        ("2d6kh3", "cannot keep 3"),
        ("(" * 500 + "1" + ")" * 500, "nest"),
        ("999999*999999", "product"),
        ("2 6", 'at "6"'),
        ("", "at the end"),
    ],
)
def test_bad_notation_is_refused_whole_with_its_place(text, place):
    with pytest.raises(dice.DiceError, match=place):
        dice.parse(text)


def test_a_six_explodes_into_another_die():
    parsed = dice.parse("3d6!")
    rolls = [dice.roll(parsed, str(key)) for key in range(100)]
    assert all(len(roll.faces) == 3 + roll.faces.count(6) for roll in rolls)
    assert any(len(roll.faces) > 3 for roll in rolls)


def test_faces_are_fair():
    counts = Counter(dice.face(range(1, 7), str(key)) for key in range(12_000))
    assert all(1850 < counts[face] < 2150 for face in range(1, 7))


@pytest.mark.parametrize(
    ("text", "typed", "total"),
    [
        ("2d6-1", "7", 6),
        ("2d6-1", "3,4", 6),
        ("2d6-1", "3 4", 6),
        ("2d6-1", "=7", 7),
        ("(2d6+1)*2", "7", 16),
        ("4d6kh3", "1,4,5,6", 15),
        ("4dF", "-2", -2),
        ("d6!", "6,6,1", 13),
        ("d6!", "8", 8),
    ],
)
def test_typed_dice(text, typed, total):
    assert dice.read_typed(dice.parse(text), typed).total == total


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("2d6", "1"),
        ("2d6", "13"),
        ("2d6", "7,1"),
        ("2d6", "1,2,3"),
        ("3d6", "1,2"),
        ("d6!", "6"),
        ("d6-d4", "5"),
        ("d6", "x"),
    ],
)
def test_impossible_typed_dice_are_refused(text, typed):
    with pytest.raises(dice.DiceError):
        dice.read_typed(dice.parse(text), typed)


@settings(max_examples=600)
@given(
    st.text("0123456789dDkhlF%!+-−*() ,=x٣²", max_size=14), st.text("0123456789,= -", max_size=6)
)
def test_any_text_is_rolled_or_refused(text, typed):
    try:
        parsed = dice.parse(text)
        roll = dice.roll(parsed, "key")
        assert dice.from_faces(parsed, roll.faces) == roll
        assert dice.read_typed(parsed, typed).typed
    except dice.DiceError as error:
        assert str(error)
