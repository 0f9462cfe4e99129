"""Foundry's formulas, such as `1d6 + @abilities.str.mod` and `@prof * 2`."""

from __future__ import annotations

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from tracker.model import limits

_LONGEST = 200
_MOST_REFERENCES_DEEP = 4
_DICE = re.compile(r"(?:^|\+)([0-9]{0,3}d[0-9]{1,3})(?=[+-]|$)")
_REFERENCE = re.compile(r"@([A-Za-z][\w.]*(?:-[A-Za-z][\w.]*)*)")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "max": max,
    "min": min,
}

LookUp = Callable[[str], object]


def simplified(formula: object, look_up: LookUp) -> str | None:
    """Return a formula as plain dice and one number, or None if it cannot be worked out."""
    text = "0" if formula in (None, "") else str(formula)
    for _ in range(_MOST_REFERENCES_DEEP):
        text = _REFERENCE.sub(lambda match: str(look_up(match[1])), text[: _LONGEST + 1])
    text = re.sub(r"\[[\w ]*\]|\s", "", text)
    if len(text) > _LONGEST or not re.fullmatch(r"(?:[0-9d+*/().,-]|floor|ceil|max|min)+", text):
        return None
    try:
        total = math.floor(_value_of(ast.parse(_DICE.sub("+0", text), mode="eval").body))
    except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError):
        return None
    dice = "+".join(_DICE.findall(text))
    if abs(total) > limits.NUMBER or (dice and re.search(r"\([^)]*[0-9]d[0-9]", text)):
        return None
    return f"{dice}{total:+}" if dice and total else dice or str(total)


def total_of(formula: object, look_up: LookUp) -> int | None:
    """Return the value of a formula that has no dice in it."""
    text = simplified(formula, look_up)
    return None if text is None or "d" in text else int(text)


def _value_of(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value_of(operand))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value_of(left), _value_of(right))
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_value_of, arguments))
    raise ValueError("not arithmetic")
