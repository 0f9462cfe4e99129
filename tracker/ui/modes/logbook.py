"""The whole log: scrolled, searched, and rewound to any command, undone ones too."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.ui.modes.dialogs import VI_STEPS
from tracker.ui.panes.log import event_lines
from tracker.ui.toolkit.boxes import box, hint_bar
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Span, Target, fit, pad, restyled
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel

_GUTTER = 7


class Logbook(Mode):
    """Commands are numbered from 1; 0 is how the fight stood before any."""

    def __init__(self, model: FightViewModel, *, searching: bool = False) -> None:
        self.model, self.history = model, model.table.history
        self.chosen = self.history.position
        self.query, self.searching = Editor(), searching

    @property
    def takes_text(self) -> bool:
        return self.searching

    def line_being_typed(self) -> Editor | None:
        return self.query if self.searching else None

    def key(self, key: str) -> None:
        now, last = self.history.position, len(self.history.texts)
        steps = VI_STEPS | {"g": -last, "home": -last, "G": last, "end": last}
        if self.searching:
            self._type(key)
        elif key in ("escape", "q", "l"):
            self.model.router.pop()
        elif key == "enter" and self.chosen < now:
            self.model.run_or_say(f"rewind {self.chosen}")
        elif key == "enter" and self.chosen > now:
            self.model.run_or_say(f"redo {self.chosen - now}")
        elif key == "b":
            self.model.run_or_say("branches")
        elif key == "/":
            self.query, self.searching = Editor(), True
        elif key in ("n", "N"):
            self._find(
                range(self.chosen - 1, 0, -1) if key == "n" else range(self.chosen + 1, last + 1)
            )
        else:
            self.chosen = min(last, max(0, self.chosen + steps.get(key, 0)))

    def _type(self, key: str) -> None:
        self.searching = key not in ("enter", "escape")
        if key == "enter":
            self._find(range(len(self.history.texts), 0, -1))
        self.query.key(key)

    def paste(self, text: str) -> None:
        if self.searching:
            self.query.insert(text)

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.chosen = target[1]
        super().click(target)

    def _find(self, numbers: Iterable[int]) -> None:
        wanted = self.query.text.casefold()
        for number in numbers if wanted else ():
            if any(wanted in line.text.casefold() for line in self.history[number - 1].full_log):
                self.chosen = number
                return
        self.model.router.say(f'No more lines have "{self.query.text}"', "warn")

    def _lines(self, number: int, width: int) -> list[Line]:
        here, wanted = number == self.chosen, self.query.text.casefold()
        entry = self.history[number - 1] if number else None
        lines = [
            line
            for event in (entry.full_log if entry else ())
            for line in event_lines(event, width - _GUTTER)
        ]
        if number > self.history.position:
            lines = [[span._replace(style="dim") for span in line] for line in lines]
        drawn = []
        for index, line in enumerate(
            lines or [[Span(entry.line if entry else "The beginning", "dim")]]
        ):
            gutter = (
                ("▸" if here else " ") + pad(str(number), _GUTTER - 2, right=True)
                if index == 0
                else ""
            )
            marked = [
                one._replace(style="accent reverse")
                if wanted and wanted in one.text.casefold()
                else one
                for one in line
            ]
            whole = fit([Span(pad(gutter, _GUTTER), "accent" if here else "dim"), *marked], width)
            drawn.append(restyled(whole, "on:selection" if here else "", ("row", number)))
        return drawn

    def _corner(self) -> str:
        history = self.history
        notes = [
            f"{history.undone} undone" if history.undone else "",
            f"b: {len(history.branches)} cut off" if history.branches else "",
            f"{self.chosen}/{len(history.texts)}",
        ]
        return " · ".join(filter(None, notes))

    def draw(self, width: int, height: int) -> list[Line]:
        room, inner = height - 4, width - 4
        lines = self._lines(self.chosen, inner)[:room]
        above, below, last = self.chosen - 1, self.chosen + 1, len(self.history.texts)
        later: list[Line] = []
        while below <= last and len(lines) + len(later) < room:
            later += self._lines(below, inner)
            below += 1
        keep = len(lines) + min(len(later), (room - len(lines)) // 2)
        earlier: list[Line] = []
        while above >= 0 and len(earlier) + keep < room:
            earlier[:0] = self._lines(above, inner)
            above -= 1
        body = earlier[max(0, len(earlier) + keep - room) :] + lines + later
        message = self.model.router.message
        status = (
            self.query.draw(width, " / ")
            if self.searching
            else [message._replace(text=f" {message.text}")]
        )
        hints = [
            ("↑↓", "scroll"),
            ("/", "search"),
            ("n", "older match"),
            ("N", "newer"),
            ("b", "branches"),
            ("enter", "redo to here" if self.chosen > self.history.position else "rewind to here"),
            ("esc", "back"),
        ]
        pane = box("Log", body, width, height - 2, corner=self._corner(), focused=True)
        return [*pane, status, hint_bar(hints, width)]
