"""An address with its QR code."""

from __future__ import annotations

from collections.abc import Callable

from textual.content import Content

from tracker.ui.text import HEADING, beside, wrapped
from tracker.web.invitation import qr_rows

_PRINTED = "#000000 on #ffffff"  # A camera wants a QR code dark on light, whatever the theme.


def qr_lines(
    address: str, about: str | Callable[[int], list[Content]], width: int
) -> list[Content]:
    """`about` goes beside the code. If it is a function, it is given the width that is left."""
    code = [Content.styled(row, _PRINTED) for row in qr_rows(address)]
    left = code[0].cell_length + 2
    words = about(width - left) if callable(about) else wrapped(about, width - left)
    return [Content.styled(address, HEADING), *beside(code, words, left)]
