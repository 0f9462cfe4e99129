"""A mode is whatever has the keyboard: a screen, a prompt, or a cursor on the map."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from inspect import isawaitable
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from textual import actions
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

if TYPE_CHECKING:
    from tracker.web.child import PageServer
    from tracker.web.messages import Reply, Request, Seating

Hint = tuple[str, str]  # a key, and a word or two for what it does


class Wheel(NamedTuple):
    rows: int


class Mode:
    """Keys are single characters, or names such as space, enter and ctrl+w.

    They are declared as in any Textual app, with a `Binding` and an `action_` method. A binding's
    description goes in the footer.
    """

    KEYS: ClassVar[Sequence[Binding]] = ()
    OTHER_HINTS: ClassVar[Sequence[Hint]] = ()  # for keys that have no binding of their own
    takes_text = False  # If not, a letter is a hotkey, and is known by its place on the keyboard.
    takes_paste = False
    follows_keymap = False  # The keys in the user's config apply.

    @property
    def own_screen(self) -> Screen[None] | None:
        """Return the mode's screen, or None if it appears on the screen of the mode below."""
        return None

    async def press(self, key: str) -> None:
        for binding in self.KEYS:
            if key in binding.key.split(","):
                _, name, arguments = actions.parse(binding.action)
                await finish(getattr(self, f"action_{name}")(*arguments))
                return
        await self.press_unbound(key)

    async def press_unbound(self, key: str) -> None:
        """Take a key that has no binding."""

    def hints(self) -> list[Hint]:
        bound = [
            (_key_shown(binding), binding.description) for binding in self.KEYS if binding.show
        ]
        return [*bound[:-1], *self.OTHER_HINTS, *bound[-1:]]

    def status(self) -> Content | None:
        """Return what the status line says when there is no message."""
        return None

    def is_alt_key(self, key: str, *, in_a_burst: bool) -> bool:
        """Say whether this was Alt with a key, and not Escape with the key hard on its heels."""
        return key in ("left", "right") and not in_a_burst

    async def paste(self, text: str) -> None:
        """Take one line, as if it had been typed."""

    async def paste_lines(self, lines: list[str]) -> bool:
        """Take several lines, and say whether the mode had a use for them."""
        return False

    async def point_at(self, target: object) -> None:
        """Take what the mouse chose: a row's number, a combatant's id, a `Square` or a `Wheel`."""

    def outlasts_a_command(self) -> bool:
        """Say whether the mode stays open, as a command ends or is dropped."""
        return False

    def seating(self, page: PageServer | None) -> Seating | None:
        """Return what the players' seats are to be told, if the mode holds a fight."""
        return None

    async def hear(self, page: PageServer, request: Request) -> Reply | None:
        """Take a seat's request. Return the reply, or None if the mode will send it later."""
        from tracker.web.messages import NO_FIGHT

        return NO_FIGHT

    def after_painting(self) -> None:
        """Do any work that should not hold up a frame."""

    def on_closing(self) -> str:
        """Tidy up, and return anything that the GM must be told once the screen is gone."""
        return ""


def _key_shown(binding: Binding) -> str:
    return binding.key_display or binding.key.split(",")[0].replace("escape", "esc")


async def finish(result: Awaitable[Any] | None) -> None:
    """Wait for a handler, which needs to be async only if it runs a command."""
    if isawaitable(result):
        await result
