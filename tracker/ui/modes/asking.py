"""A command's questions: a list, a text, or dice. Escape drops the whole command."""

from __future__ import annotations

from collections.abc import Collection

from tracker.dice import DiceError
from tracker.engine.state.questions import ROLL_IT, Question
from tracker.language.completion import candidates, fitting
from tracker.language.parser import read
from tracker.language.syntax import spell_names
from tracker.language.words import quote, word
from tracker.narration.gm_log import gm_log
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.modes.pasted import offer_lines
from tracker.ui.panes.log import log_tail
from tracker.ui.toolkit.boxes import box
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Span, Target, paragraph
from tracker.ui.toolkit.lists import STEPS, Row, closeness, draw_rows
from tracker.ui.toolkit.router import LineMode
from tracker.ui.view_model import FightViewModel


class Asking(LineMode):
    """Each question stays on the stack under the next, so Backspace can go back to it."""

    def __init__(
        self, model: FightViewModel, line: str, answers: dict[str, str], question: Question
    ) -> None:
        self.model, self.line, self.answers, self.question = model, line, answers, question
        self.editor = Editor()

    def answer(self, text: str) -> None:
        self.model.run_or_say(self.line, self.answers | {self.question.key: text})

    def key(self, key: str) -> None:
        if key == "escape":
            self.model.router.back_to_base()
        elif key == "backspace" and not self.editor.text:
            self.model.router.pop()
        else:
            self.editor.key(key)

    def panel(self, title: str, body: list[Line], width: int, height: int) -> list[Line]:
        """What has happened so far, in whatever room the question leaves."""
        room = height - 3 - len(body)
        so_far = log_tail(reversed(gm_log(self.question.facts)), width - 4, room)
        filler = [Line()] * (room - len(so_far))
        return box(
            title,
            [*so_far, *body, *filler, self.editor.draw(width - 4)],
            width,
            height,
            focused=True,
        )


class AskList(Asking):
    chosen = 0

    @property
    def rows(self) -> list[Row]:
        typed, question = self.editor.text.strip(), self.question
        rows = [
            Row(spell_names(one.names), one.label or "(none)", one.detail, one.refusal)
            for one in question.options
        ]
        if question.free_text:
            known = {row.value: row for row in rows}
            among = self._candidates(typed)
            found = [known.get(one) or Row(one, word(one).text) for one in fitting(typed, among)]
            others = [row for row in found if row.value != typed]
            return [Row(typed, typed), *others] if typed else others
        fits = {row: fit for row in rows if (fit := closeness(typed, row.label)) is not None}
        return sorted(fits, key=fits.__getitem__) if typed else rows

    @property
    def prompt(self) -> str:
        return self.question.prompt

    def _candidates(self, typed: str) -> Collection[str]:
        table = self.model.table
        call = read(table.fight(self.model.context), self.line, self.answers).call
        param = call.action.param(self.question.key)
        return candidates(call, param, typed, table.library.names) if param else ()

    def key(self, key: str) -> None:
        if key == "enter":
            self._submit()
        elif key in STEPS:
            self.chosen = (self.chosen + STEPS[key]) % max(1, len(self.rows))
        elif key == "tab" and (rows := self.rows):
            on_own_words = self.question.free_text and self.editor.text.strip() and not self.chosen
            self.editor.set(rows[min(len(rows) - 1, 1 if on_own_words else self.chosen)].label)
            self.chosen = 0
        else:
            before = self.editor.text
            super().key(key)
            if self.editor.text != before:
                self.chosen = 0

    def paste(self, text: str) -> None:
        super().paste(text)
        self.chosen = 0

    def paste_lines(self, lines: list[str]) -> bool:
        # Only the first question's answer can be written straight after the verb.
        if self.answers or not self.question.free_text:
            return False
        text, at = self.editor.text, self.editor.at
        return offer_lines(self.model, f"{self.line.strip()} {text[:at]}", lines, text[at:])

    def _submit(self) -> None:
        rows, typed = self.rows, self.editor.text.strip()
        if (
            rows
            and rows[self.chosen].value.endswith(("/", "="))
            and rows[self.chosen].value != typed
        ):
            self.editor.set(rows[self.chosen].value)
            self.chosen = 0
        elif rows or typed or self.question.optional:
            value = rows[self.chosen].value if rows else typed
            self.answer(value)

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.chosen = target[1]
            self._submit()
        super().click(target)

    def draw(self, width: int, height: int) -> list[Line]:
        hints = [
            ("enter", "answer"),
            ("↑↓", "choose"),
            ("type", "to narrow"),
            ("backspace", "back"),
            ("esc", "cancel"),
        ]
        return fight_screen(self.model, Overlay(hints, self._panel), width, height)

    def _panel(self, width: int, height: int) -> list[Line]:
        prompt = paragraph(self.prompt, width - 4, "accent bold")[:3]
        room = (
            height - 3 - len(prompt) - min(2, len(gm_log(self.question.facts)), max(0, height - 9))
        )
        rows = draw_rows(self.rows, self.chosen, width - 4, room)
        # The answers so far say which trigger the command is for.
        so_far = self.answers.values() if self.question.wants_command else ()
        return self.panel(" ".join([self.line.strip(), *so_far]), prompt + rows, width, height)


class AskDice(Asking):
    def key(self, key: str) -> None:
        if key == "enter":
            self.answer(quote(self.editor.text.strip() or ROLL_IT))
            self.editor.set("")  # a refusal quotes it, and it is quicker typed again than mended
        else:
            super().key(key)

    def draw(self, width: int, height: int) -> list[Line]:
        pool = self.question.dice.spendable if self.question.dice else ""
        hints = [
            ("9", "total"),
            ("4 5", "faces"),
            ("=6", "final"),
            *([(f"9 {pool[:1]}1", pool.title())] if pool else []),
        ]
        alone = "keep the roll" if self.question.is_reroll else "roll for me"
        hints += [("enter", f"go, or {alone}"), ("esc", "cancel")]
        return fight_screen(self.model, Overlay(hints, self._panel), width, height)

    def _panel(self, width: int, height: int) -> list[Line]:
        spec, typed = self.question.dice, self.editor.text.strip()
        assert spec is not None
        advice, asked = (
            "Type what the dice show, or press Enter to have them rolled.",
            f"{self.question.prompt}: {spec}",
        )
        if self.question.is_reroll:
            advice = "Type all the dice as they now lie, or press Enter to keep the roll."
            asked = f"{self.question.prompt}."
        working = Span(advice, "dim")
        try:
            if typed:
                roll, spent = spec.read(typed)
                working = Span(
                    spec.tell(roll) + (f", {spent} {spec.spendable.title()}" if spent else ""),
                    "good bold",
                )
        except DiceError as error:
            working = Span(f"✗ {error}", "warn")
        body = paragraph(asked, width - 4, "accent bold") + paragraph(
            working.text, width - 4, working.style
        )
        return self.panel(self.line.strip(), body, width, height)
