"""The names of the keys that a terminal's control codes and escape sequences stand for."""

from __future__ import annotations

import re
import sys

_CONTROLS = {
    "\r": "enter",
    "\t": "tab",
    " ": "space",
    "\x1b": "escape",
    "\x7f": "backspace",
}
_BY_LETTER = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "P": "f1",
    "Q": "f2",
    "R": "f3",
    "S": "f4",
}
_BY_NUMBER = {
    1: "home",
    2: "insert",
    3: "delete",
    4: "end",
    5: "pageup",
    6: "pagedown",
    7: "home",
    8: "end",
    11: "f1",
    12: "f2",
    13: "f3",
    14: "f4",
    15: "f5",
    17: "f6",
    18: "f7",
    19: "f8",
    20: "f9",
    21: "f10",
    23: "f11",
    24: "f12",
}
# The Kitty protocol numbers the keys that have no character from Unicode's private use area.
_KITTY_KEYS = range(57344, 63744)
_KITTY_KEYPAD = dict(
    enumerate(
        [
            *"0123456789./*-+",
            *("enter", "=", ",", "left", "right", "up", "down"),
            *("pageup", "pagedown", "home", "end", "insert", "delete"),
        ],
        start=57399,
    )
)
# From before terminals agreed on a scheme: keypads, rxvt and the Linux console.
_OLDER = {
    **{f"O{letter}": name for letter, name in _BY_LETTER.items()},
    **{f"O{letter}": key for letter, key in zip("jklmnoX", "*+,-./=", strict=True)},
    **{f"O{letter}": str(digit) for digit, letter in enumerate("pqrstuvwxy")},
    **{f"[[{letter}": f"f{number}" for number, letter in enumerate("ABCDE", start=1)},
    "OM": "enter",
    "[Z": "shift+tab",
    "[~": "shift+tab",
    "[3^": "ctrl+delete",
    "Oc": "ctrl+right",
    "Od": "ctrl+left",
    "[5C": "ctrl+right",
    "[5D": "ctrl+left",
}
_NUMBERED = re.compile(r"\[(\d{0,7})[\d:]*(?:;(\d{0,3})[\d:]*(?:;([\d:]*))?)?([u~A-DFHP-S])")
_SHIFT, _ALT, _CTRL, _SUPER, _HYPER, _META, _CAPS_LOCK = (1 << bit for bit in range(7))
_MODIFIERS = {"alt": _ALT | _META, "ctrl": _CTRL, "super": _SUPER | _HYPER}
_CHORD = sum(_MODIFIERS.values())
_ALT_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right", "alt+d": "ctrl+delete"}


def key_of_character(character: str) -> str:
    if character in _CONTROLS:
        return _CONTROLS[character]
    return f"ctrl+{chr(ord(character) + 64).lower()}" if character < " " else character


def keys_of_sequence(sequence: str) -> list[str]:
    """For what follows an Escape. An input method sends several at once; an unknown key is none."""
    if sequence in _OLDER:
        return [_OLDER[sequence]]
    if not (found := _NUMBERED.fullmatch(sequence)):
        return []
    number, held, ending = int(found[1] or 1), max(0, int(found[2] or 1) - 1), found[4]
    text = "".join(_character(int(code[:8])) for code in (found[3] or "").split(":") if code)
    if ending == "~" and number == 27 and text:  # xterm's modifyOtherKeys
        number, text, ending = ord(text[0]), "", "u"
    if ending == "u":
        return _kitty_keys(number, held, text)
    key = _BY_NUMBER.get(number) if ending == "~" else _BY_LETTER[ending]
    return [_with_modifiers(key, held)] if key else []


def _character(code: int) -> str:
    return chr(code) if 0 < code <= sys.maxunicode else ""


def _kitty_keys(number: int, held: int, text: str) -> list[str]:
    if number in _KITTY_KEYS:
        key = _KITTY_KEYPAD.get(number, "")
    else:
        key = key_of_character(_character(number)) if _character(number) else ""
    # AltGr and the Mac's Option key are held to type another character, and make no chord.
    composed = held & _ALT and text.lower() != key and text > " "
    if text and (composed or not held & _CHORD):
        return [key_of_character(one) for one in text if one >= " "] or [key]
    if len(key) == 1 and not held & _CHORD:
        capital = bool(held & _SHIFT) != bool(held & _CAPS_LOCK)
        return [key.upper() if capital and len(key.upper()) == 1 else key]
    if not key:
        return []
    name = _with_modifiers(key, held)
    if name.startswith("alt+") and (len(key) == 1 or key == "space"):
        # The router takes alt+n for what may be Escape and then n. This one cannot be.
        return [_ALT_WORD_KEYS.get(name, name.replace("alt+", "meta+", 1))]
    return [name]


def _with_modifiers(key: str, held: int) -> str:
    names = [name for name, bits in _MODIFIERS.items() if held & bits]
    # Shift is often still down after a capital, so Shift+Backspace and the like are the plain key.
    if held & _SHIFT and (key == "tab" or len(key) == 1):
        names.append("shift")
    return "+".join([*names, key])
