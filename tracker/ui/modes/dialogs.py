"""Small full-screen modes: a menu, a text prompt and a pager."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tracker.language.completion import fitting
from tracker.model.text import fold
from tracker.ui.app_router import AppRouter
from tracker.ui.toolkit.boxes import box, hint_bar
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Span, Target, paragraph
from tracker.ui.toolkit.lists import STEPS, Row, draw_rows
from tracker.ui.toolkit.router import LineMode, Mode

Page = Callable[[int], list[Line]]  # draws itself at a width
VI_STEPS = STEPS | {"j": 1, "k": -1}
_DIALOG_WIDTH = 76


def centred(
    router: AppRouter,
    title: str,
    body: list[Line],
    hints: Sequence[tuple[str, str]],
    width: int,
    height: int,
) -> list[Line]:
    inner = min(width, _DIALOG_WIDTH)
    message = router.message
    body = body + ([[], *paragraph(message.text, inner - 4, message.style)] if message.text else [])
    pane = box(title, [[], *body, []], inner, min(height - 1, len(body) + 4), focused=True)
    above, margin = (height - 1 - len(pane)) // 3, Span(" " * ((width - inner) // 2))
    lines = [*[Line()] * above, *([margin, *line] for line in pane), *[Line()] * height]
    return [*lines[: height - 1], hint_bar(hints, width)]


class Menu(Mode):
    """The pick is made with the menu still open, so that an error shows in it."""

    def __init__(
        self,
        router: AppRouter,
        title: str,
        text: str,
        rows: Sequence[Row],
        pick: Callable[[str], None],
    ) -> None:
        self.router, self.title, self.text, self.rows, self.pick = router, title, text, rows, pick
        self.chosen = 0

    def key(self, key: str) -> None:
        if key == "enter":
            self.pick(self.rows[self.chosen].value)
        elif key in ("escape", "q", "ctrl+c"):
            self.router.pop()
        elif key in VI_STEPS:
            self.chosen = (self.chosen + VI_STEPS[key]) % len(self.rows)

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.pick(self.rows[target[1]].value)
        super().click(target)

    def draw(self, width: int, height: int) -> list[Line]:
        inner = min(width, _DIALOG_WIDTH) - 4
        text = [*paragraph(self.text, inner)[:6], []] if self.text else []
        rows = draw_rows(
            self.rows, self.chosen, inner, min(len(self.rows) + 2, height - len(text) - 6)
        )
        hints = [("↑↓", "choose"), ("enter", "go"), ("esc", "back")]
        return centred(self.router, self.title, text + rows, hints, width, height)


class NamedMenu(Menu):
    """Typing a row's beginning goes to it."""

    _typed = ""

    def key(self, key: str) -> None:
        typed = self._typed + key
        begun = [at for at, row in enumerate(self.rows) if fold(row.label).startswith(fold(typed))]
        if len(key) == 1 and begun:
            self._typed, self.chosen = typed, begun[0]
        elif key != "space":
            self._typed = ""
            super().key(key)


class Prompt(LineMode):
    def __init__(
        self,
        router: AppRouter,
        title: str,
        take: Callable[[str], None],
        usual: str = "",
        complete: Callable[[str], list[str]] = lambda typed: [],
    ) -> None:
        """`usual` is what an empty answer means."""
        self.router, self.title, self.take, self.usual, self.complete = (
            router,
            title,
            take,
            usual,
            complete,
        )
        self.editor = Editor()

    def _completions(self) -> list[str]:
        return fitting(self.editor.text, self.complete(self.editor.text))

    def key(self, key: str) -> None:
        if key == "enter":
            self.take(self.editor.text.strip() or self.usual)
        elif key == "escape":
            self.router.pop()
        elif key == "tab" and self._completions():
            self.editor.set(self._completions()[0])
        else:
            self.editor.key(key)

    def draw(self, width: int, height: int) -> list[Line]:
        line = self.editor.draw(min(width, _DIALOG_WIDTH) - 4)
        body = [line + ([Span(self.usual, "dim")] if not self.editor.text else [])]
        body += [[Span(f"  {one}", "dim")] for one in self._completions()[:6]]
        return centred(
            self.router, self.title, body, [("enter", "go"), ("esc", "back")], width, height
        )


class Pager(Mode):
    """Pages of text; Tab goes from one to the next."""

    def __init__(self, router: AppRouter, pages: Mapping[str, Page]) -> None:
        self.router, self.pages, self.titles = router, pages, list(pages)
        self.page = self.top = 0
        self.room = 1
        self._drawn: tuple[tuple[int, int], list[Line]] | None = None

    def key(self, key: str) -> None:
        jumps = {
            "pagedown": self.room,
            "space": self.room,
            "pageup": -self.room,
            "home": -(10**6),
            "end": 10**6,
        }
        if key in ("escape", "q", "enter", "?"):
            self.router.pop()
        elif key in ("tab", "right", "shift+tab", "left"):
            self.page, self.top = (
                (self.page + (1 if key in ("tab", "right") else -1)) % len(self.titles),
                0,
            )
        else:
            self.top = max(0, self.top + (VI_STEPS | jumps).get(key, 0))

    def click(self, target: Target) -> None:
        if target[0] == "page" and isinstance(target[1], int):
            self.page, self.top = target[1], 0
        super().click(target)

    def draw(self, width: int, height: int) -> list[Line]:
        if self._drawn is None or self._drawn[0] != (self.page, width):
            self._drawn = (
                (self.page, width),
                self.pages[self.titles[self.page]](min(width - 4, 116)),
            )
        lines, self.room = self._drawn[1], height - 3
        self.top = min(self.top, max(0, len(lines) - self.room))
        tabs: Line = []
        for index, title in enumerate(self.titles):
            here = index == self.page
            label = f"[{title}]" if here and len(self.titles) > 1 else title
            tabs += [Span(label, "accent bold" if here else "dim", ("page", index)), Span("  ")]
        below = len(lines) - self.top - self.room
        pane = box(
            tabs[:-1],
            lines[self.top :],
            width,
            height - 1,
            corner=f"↓{below} more" if below > 0 else "",
            focused=True,
        )
        hints = [
            *([("tab", "next page")] if len(self.titles) > 1 else []),
            ("↑↓", "scroll"),
            ("space", "page down"),
            ("esc", "back"),
        ]
        return [*pane, hint_bar(hints, width)]
