"""Where characters and words begin and end. An accented letter, emoji or flag is one character."""

from __future__ import annotations

import unicodedata

_JOINER = "\u200d"
_JOINED_TO_THE_LAST = (
    ("\u200c", "\u200d"),  # joiners
    ("\u1160", "\u11ff"),  # the vowels and endings of Hangul, in macOS's file names
    ("\uff9e", "\uff9f"),  # the voicing of half-width kana
    ("\U0001f3fb", "\U0001f3ff"),  # skin tones
    ("\U000e0020", "\U000e007f"),  # the tags in a region's flag
)


def _is_half_a_flag(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"


def _is_inside_a_character(text: str, at: int) -> bool:
    if not 0 < at < len(text) or text[at].isascii():
        return False
    if _is_half_a_flag(text[at]):
        first = at
        while first and _is_half_a_flag(text[first - 1]):
            first -= 1
        return (at - first) % 2 == 1
    return (
        text[at - 1] == _JOINER
        or unicodedata.category(text[at]).startswith("M")
        or any(low <= text[at] <= high for low, high in _JOINED_TO_THE_LAST)
    )


def character_before(text: str, at: int) -> int:
    at = max(0, at - 1)
    while _is_inside_a_character(text, at):
        at -= 1
    return at


def character_after(text: str, at: int) -> int:
    at = min(len(text), at + 1)
    while _is_inside_a_character(text, at):
        at += 1
    return at


def _is_in_a_word(character: str) -> bool:
    return character.isalnum() or unicodedata.category(character) in ("So", "Cn")


def word_before(text: str, at: int) -> int:
    """The start of the word at or before there. Spaces and punctuation part words."""
    for in_a_word in (False, True):
        while at and _is_in_a_word(text[character_before(text, at)]) == in_a_word:
            at = character_before(text, at)
    return at


def word_after(text: str, at: int) -> int:
    """The end of the word at or after there."""
    for in_a_word in (False, True):
        while at < len(text) and _is_in_a_word(text[at]) == in_a_word:
            at = character_after(text, at)
    return at
