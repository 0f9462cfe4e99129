"""Presses keys at the router and reads what it draws, with no terminal in between."""

import re

from rich.cells import cell_len

from tracker.storage.paths import data_folder, saves_folder
from tracker.ui.launch import new_router
from tracker.ui.modes.home import Home
from tracker.ui.modes.opening import show_fight

NAMED = {
    "⏎": "enter",
    "⌫": "backspace",
    "⇥": "tab",
    "⎋": "escape",
    " ": "space",
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
}


class Screen:
    def __init__(self, table=None, size=(80, 24)):
        self.router, self.size = new_router(saves_folder()), size
        if table:
            show_fight(self.router, table)
        else:
            self.router.push(Home(self.router))

    def press(self, keys):
        for key in keys:
            self.router.press(NAMED.get(key, key))
            self.lines()
        return self

    def lines(self):
        lines = ["".join(span.text for span in line) for line in self.router.draw(*self.size)]
        faults = data_folder() / "faults.log"
        assert not faults.exists(), faults.read_text()
        assert [cell_len(line) for line in lines] == [self.size[0]] * self.size[1]
        return lines

    @property
    def text(self):
        return "\n".join(self.lines())

    def shows(self, pattern):
        assert re.search(pattern, self.text), self.text
        return self

    def click(self, text):
        spans = (span for line in self.router.draw(*self.size) for span in line)
        self.router.click(next(span.target for span in spans if text in span.text and span.target))
        return self

    @property
    def table(self):
        return self.router.modes[0].table
