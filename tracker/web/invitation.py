"""What the GM is told of the page's address. The screen loads this, and not the server."""

from __future__ import annotations

from itertools import zip_longest

import segno


def audience(*, lan: bool) -> str:
    if lan:
        return "Anyone on this network who has the address can see the page. It is not encrypted."
    return "Only this computer can open it."


def qr_rows(address: str) -> list[str]:
    """Two squares to a character. A block is a dark square, so it is drawn dark on light."""
    rows = [
        list(row)
        for row in segno.make(address, error="L", micro=False, boost_error=False).matrix_iter(
            border=2
        )
    ]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
        for pair in pairs
    ]
