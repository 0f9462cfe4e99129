"""The notice and QR code for the page's address. The screen imports these without the server."""

from __future__ import annotations

from itertools import zip_longest

import segno


def audience(*, lan: bool) -> str:
    if lan:
        return "Anyone on this network who has the address can see the page. It is not encrypted."
    return "Only this computer can open it."


def qr_rows(address: str) -> list[str]:
    """Return the address's QR code, two squares to a character, to be drawn dark on light."""
    code = segno.make(address, error="L", micro=False, boost_error=False)
    rows = [list(row) for row in code.matrix_iter(border=2)]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
        for pair in pairs
    ]
