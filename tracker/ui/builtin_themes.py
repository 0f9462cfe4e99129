"""Textual's own themes, in our colour roles."""

from __future__ import annotations

from textual.color import Color
from textual.theme import BUILTIN_THEMES

_LEAST_CONTRAST = 4.5


def names() -> list[str]:
    """Without those that leave their colours to the terminal."""
    return sorted(name for name in BUILTIN_THEMES if "ansi" not in name)


def _luminance(colour: Color) -> float:
    linear = (
        one / 12.92 if one <= 0.03928 else ((one + 0.055) / 1.055) ** 2.4
        for one in colour.normalized
    )
    return sum(weight * one for weight, one in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def contrast(a: Color, b: Color) -> float:
    darker, lighter = sorted(map(_luminance, (a, b)))
    return (lighter + 0.05) / (darker + 0.05)


def colours(name: str) -> dict[str, str]:
    given = BUILTIN_THEMES[name].to_color_system().generate()
    paper, text, primary = (
        Color.parse(given[key]).with_alpha(1) for key in ("background", "foreground", "primary")
    )
    grounds = {
        "background": paper,
        "bar": paper.blend(text, 0.08),
        "selection": paper.blend(primary, 0.2),
        "reach": paper.blend(Color.parse(given["success"]), 0.18),
    }

    def legible(ink: Color) -> Color:
        """Moved toward black or white until it can be read on all of those."""
        shades = (ink.blend(paper.get_contrast_text(1), step / 20) for step in range(21))
        return next(
            (
                one
                for one in shades
                if all(contrast(one, each) >= _LEAST_CONTRAST for each in grounds.values())
            ),
            text,
        )

    borrowed = {
        "accent": "accent",
        "friend": "primary",
        "foe": "error",
        "good": "success",
        "warn": "warning",
        "bad": "error",
    }
    inks = {role: Color.parse(given[key]).with_alpha(1) for role, key in borrowed.items()}
    inks |= {"text": text, "dim": paper.blend(text, 0.6)}
    lines = {"border": paper.blend(text, 0.25), "wall": paper.blend(text, 0.35)}
    every = grounds | lines | {role: legible(ink) for role, ink in inks.items()}
    return {role: colour.hex6 for role, colour in every.items()}
