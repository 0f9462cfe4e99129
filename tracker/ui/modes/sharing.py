"""The players' page: its address and QR code, and who can reach it."""

from __future__ import annotations

from itertools import zip_longest

from tracker.model.errors import TrackerError
from tracker.storage.files import why
from tracker.ui.toolkit.boxes import box, hint_bar
from tracker.ui.toolkit.lines import Line, Span, paragraph
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel
from tracker.web.child import PageServer
from tracker.web.invitation import audience, qr_rows


class Sharing(Mode):
    """The page goes on when this closes."""

    def __init__(self, model: FightViewModel) -> None:
        self.model, self.router = model, model.router
        if self.router.page is None or self.router.page.trouble:
            self._start(lan=False)

    def _start(self, *flags: str, lan: bool) -> None:
        self.router.stop_page()
        try:
            self.router.page = PageServer(
                self.model.table.file.path, self._wake, *flags, *["--lan"] * lan
            )
        except OSError as error:
            raise TrackerError(f"Cannot start the players' page: {why(error)}") from None

    def _wake(self) -> None:
        if self.router.wake:
            self.router.wake()

    def key(self, key: str) -> None:
        lan = bool(self.router.page and self.router.page.lan)
        if key == "l":
            self._start(lan=not lan)
        elif key == "r":
            self._start("--new-address", lan=lan)
        elif key == "x":
            self.router.stop_page()
            self.router.pop()
            self.router.say("The players' page is stopped")
        elif key in ("escape", "enter", "q"):
            self.router.pop()

    def draw(self, width: int, height: int) -> list[Line]:
        page = self.router.page
        lan, address = (page.lan, page.address) if page else (False, "")
        if address:
            code: list[Line] = [[Span(row, "printed")] for row in qr_rows(address)]
            room = width - 6 - len(code[0][0].text)
            words = paragraph(audience(lan=lan), room, "warn" if lan else "")
            words += [
                [],
                *paragraph("" if lan else "l lets in phones and a TV on this network.", room),
            ]
            pairs = zip_longest(code, words, fillvalue=list[Span]())
            body = [
                [Span(address, "accent bold")],
                [],
                *([*left, Span("  "), *right] for left, right in pairs),
            ]
        else:
            trouble = page.trouble if page else "The players' page is not running."
            body = paragraph(trouble or "Starting…", width - 4, "bad" if trouble else "dim")
        hints = [
            ("l", "this computer only" if lan else "local network"),
            ("r", "new address"),
            ("x", "stop it"),
            ("esc", "back"),
        ]
        return [
            *box("The players' page", body, width, height - 1, focused=True),
            hint_bar(hints, width),
        ]
