"""Frames and bars, and putting panes side by side."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from tracker.ui.toolkit.lines import Line, Span, cells, fit, restyled, width_of


def box(
    title: str | Line,
    body: Sequence[Line],
    width: int,
    height: int,
    *,
    foot: Line | None = None,
    corner: str = "",
    focused: bool = False,
    name: str = "",
) -> list[Line]:
    """A pane: the body gets four cells and two rows less than its size.

    With a `name`, the wheel can tell that the pointer is over it.
    """
    edge = "accent" if focused else "border"
    heading = (
        [Span(title, "accent bold" if focused else "bold")] if isinstance(title, str) else title
    )

    def rule(ends: str, inset: Line | None, aside: str = "") -> Line:
        middle = [Span(" "), *inset, Span(" ")] if inset else []
        tail = [Span(f" {aside} ", "dim")] if aside and width > 2 * cells(aside) else []
        room = width - 4 - width_of(tail)
        return [
            Span(f"{ends[0]}─", edge),
            *fit(middle, room, Span("─", edge)),
            *tail,
            Span(f"─{ends[1]}", edge),
        ]

    left, right = Span("│ ", edge), Span(" │", edge)
    rows = [*body[: height - 2], *[Line()] * (height - 2 - len(body))]
    inside = [[left, *fit(row, width - 4), right] for row in rows]
    if name:
        here = ("pane", name)
        inside = [
            [one if one.target else Span(one.text, one.style, here) for one in row]
            for row in inside
        ]
    return [rule("╭╮", heading, corner), *inside, rule("╰╯", foot)][: max(0, height)]


def beside(*columns: Sequence[Line]) -> list[Line]:
    return [
        [span for part in row for span in part] for row in zip_longest(*columns, fillvalue=Line())
    ]


def hint_bar(hints: Iterable[tuple[str, str]], width: int) -> Line:
    """Keys and what they do. Those that do not fit are left out, but never the last two."""
    hints = list(hints)
    while len(hints) > 2 and sum(cells(key) + cells(does) + 3 for key, does in hints) > width + 1:
        del hints[-3]
    line: Line = []
    for key, does in hints:
        target = ("key", key)
        line += [Span(f" {key}", "accent bold on:bar", target), Span(f" {does} ", "on:bar", target)]
    line[-1:] = [one._replace(text=one.text.rstrip()) for one in line[-1:]]
    return fit(line, width, Span(" ", "on:bar"))


def title_bar(left: Line, right: Line, width: int) -> Line:
    return restyled(
        [*fit([Span(" "), *left], width - width_of(right) - 1), *right, Span(" ")], "on:bar"
    )
