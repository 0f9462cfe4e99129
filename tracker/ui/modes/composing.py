"""Building a whole command word by word, as the answer to another's question."""

from __future__ import annotations

from typing import Any

from tracker.engine.actions.parameter import Param
from tracker.language.completion import completions
from tracker.language.parser import read
from tracker.model.errors import TrackerError
from tracker.ui.modes.asking import AskList
from tracker.ui.toolkit.lists import Row, closeness

_LIKELIEST = ("add", "note", "reveal", "damage", "status", "clock")


class AskCommand(AskList):
    """Enter takes the chosen row, and asks for the next part until the command is whole."""

    @property
    def rows(self) -> list[Row]:
        text, table = self.editor.text.lstrip(), self.model.table
        if " " not in text:
            return self._verbs(text)
        following = [
            Row(one.line, one.label)
            for one in completions(table.fight(), text, table.library.names)
        ]
        wants_more = text.endswith(" ") and self._missing(text)
        return following if wants_more else [Row(text, text), *following]

    def _verbs(self, typed: str) -> list[Row]:
        actions = self.model.table.rules.actions
        verbs = [*_LIKELIEST, *sorted(actions, key=lambda verb: actions[verb].cost is not None)]
        usable = (actions[verb] for verb in dict.fromkeys(verbs) if not actions[verb].at_table)
        fits = {
            one: fit
            for one in usable
            if (fit := closeness(typed, one.verb) if typed else 0) is not None
        }
        return [
            Row(f"{one.verb} ", one.verb, one.summary) for one in sorted(fits, key=fits.__getitem__)
        ]

    def _missing(self, text: str) -> Param[Any] | None:
        """None too for a line that cannot be read here, which the command itself will judge."""
        try:
            reading = read(self.model.table.fight(), text)
        except TrackerError:
            return None
        return None if reading.fault else reading.call.missing

    @property
    def prompt(self) -> str:
        text = self.editor.text.lstrip()
        missing = self._missing(text) if " " in text else None
        return f"{text.strip()}: {missing.prompt}" if missing else self.question.prompt

    def key(self, key: str) -> None:
        if key == "tab" and (rows := self.rows):
            on_own_words = rows[0].value == self.editor.text.lstrip() and not self.chosen
            self._go_on_with(rows[min(len(rows) - 1, 1 if on_own_words else self.chosen)].value)
        else:
            super().key(key)

    def _go_on_with(self, text: str) -> None:
        self.editor.set(text)
        self.chosen = 0

    def _submit(self) -> None:
        rows = self.rows
        line = (rows[self.chosen].value if rows else self.editor.text).strip()
        if line.endswith("="):
            self._go_on_with(line)
        elif self._missing(line):
            self._go_on_with(f"{line} ")
        elif line:
            self.answer(line)
