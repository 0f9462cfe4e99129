"""The screen about the players' page: its address and QR code, and who can reach it."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tracker.model.errors import TrackerError
from tracker.model.text import listing
from tracker.storage import seat_secrets
from tracker.storage.files import why
from tracker.ui.fight.view_model import FightModel
from tracker.ui.mode import Hint
from tracker.ui.screens.qr_code import qr_lines
from tracker.ui.screens.seats import SeatsOnScreen, call_lines
from tracker.ui.text import BLANK, DIM, wrapped
from tracker.ui.widgets.mode_screen import ModeScreen
from tracker.ui.widgets.pane import Pane, set_titles
from tracker.web.child import PageServer
from tracker.web.invitation import audience


class SharingScreen(ModeScreen):
    """The page goes on when this closes."""

    KEYS = [
        Binding("l", "switch_network", show=False),
        Binding("r", "new_address", "new address"),
        Binding("x", "stop", "stop it"),
        Binding("escape,q,enter", "close", "back"),
    ]

    def __init__(self, model: FightModel, seats: SeatsOnScreen) -> None:
        super().__init__(router := model.router)
        self._model, self._seats = model, seats
        self._pane = Pane(self._lines, classes="framed")
        set_titles(self._pane, "The players' page")
        if router.page is None or router.page.trouble:
            self._start(lan=False)

    def compose_body(self) -> ComposeResult:
        yield self._pane

    async def press(self, key: str) -> None:
        knock = self._seats.knock()
        if knock and key == "enter":
            await knock.take_up()
        elif knock and knock.decline and key == "escape":
            knock.decline()
        else:
            await super().press(key)

    def show_body(self) -> None:
        self._pane.update()

    @property
    def _is_on_the_network(self) -> bool:
        return bool(self.router.page and self.router.page.lan)

    def hints(self) -> list[Hint]:
        reach = "this computer only" if self._is_on_the_network else "local network"
        return [("l", reach), *super().hints()]

    def _start(self, *flags: str, lan: bool) -> None:
        self.router.stop_page()
        try:
            router, flags = self.router, (*flags, *["--lan"] * lan)
            router.page = PageServer(
                self._model.table.path, router.wake, router.queue_request, *flags
            )
        except OSError as error:
            raise TrackerError(f"Cannot start the players' page: {why(error)}") from None

    def action_switch_network(self) -> None:
        self._start(lan=not self._is_on_the_network)

    def action_new_address(self) -> None:
        self._start("--new-address", lan=self._is_on_the_network)

    def action_stop(self) -> None:
        self.router.stop_page()
        self.router.close_top()
        self.router.say("The players' page is stopped")

    def _lines(self, width: int, height: int) -> list[Content]:
        if not ((page := self.router.page) and page.address):
            trouble = page.trouble if page else "The players' page is not running."
            return wrapped(trouble or "Starting…", width, "$bad" if trouble else DIM)
        return qr_lines(page.address, self._about, width)

    def _about(self, width: int) -> list[Content]:
        lan, seats = self._is_on_the_network, seat_secrets.seats_in(self._model.table.path)
        seated = [who.name for who in self._model.fight.order if who.name in seats]
        paragraphs = [
            "" if lan else "l lets in phones and a TV on this network.",
            "To play from a phone, a player taps their hero, and you let them in.",
            f"Seated: {listing(seated, 'and', most=12)}." if seated else "",
        ]
        words = wrapped(audience(lan=lan), width, "$warn" if lan else "")
        for paragraph in filter(None, paragraphs):
            words += [BLANK, *wrapped(paragraph, width)]
        return words

    def status_lines(self, width: int, height: int) -> list[Content]:
        return call_lines(self._seats.knock(), width) or super().status_lines(width, height)
