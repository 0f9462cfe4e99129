"""A command's questions: a list or a text, a whole command, or dice."""

from __future__ import annotations

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from tracker.dice import DiceError
from tracker.engine.state.questions import ROLL_IT, Question
from tracker.language.words import quote
from tracker.model.state import Encounter
from tracker.narration.gm_log import gm_log
from tracker.table.seats import Asked
from tracker.table.views import answers
from tracker.table.views.choices import Choice
from tracker.ui.fight.view_model import Attempt, FightModel
from tracker.ui.mode import Hint
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.pasted import offer_lines
from tracker.ui.prompts.prompt import CANCEL, COMPLETE, LIST_KEYS, Prompt
from tracker.ui.text import DIM, HEADING, labelled, wrapped
from tracker.ui.widgets.log import log_tail


class Asking(Overlay, Prompt):
    """Each question stays open under the next, so that Backspace can go back to it."""

    KEYS = [Binding("enter", "answer", "answer"), CANCEL]
    OTHER_HINTS = [("backspace", "back")]
    panel_height = 11

    def __init__(self, model: FightModel, attempt: Attempt, question: Question) -> None:
        super().__init__(model.router, attempt.line.strip())
        self.model, self.attempt, self.question = model, attempt, question
        self._began, self._so_far = model.table.state, gm_log(question.facts)
        self.pending = Asked(attempt.sender, attempt.line, attempt.answers, question, self._began)

    @property
    def preview(self) -> Encounter | None:
        """A player may have acted since, while the GM was still choosing an argument."""
        return self.question.state if self.model.table.state is self._began else None

    def answers_with(self, text: str) -> dict[str, str]:
        return self.attempt.answers | {self.question.key: text}

    async def answer(self, text: str) -> None:
        await self.model.attempt(self.attempt._replace(answers=self.answers_with(text)))

    def asked(self, width: int) -> list[Content]:
        return wrapped(self.question.prompt, width, HEADING)[:3]

    def introduction(self, width: int, room: int) -> list[Content]:
        """Show what has happened so far, in whatever room the question leaves."""
        asked = self.asked(width)
        spare = max(room - len(asked) - len(self.choices) - 1, min(2, room - 6))
        return log_tail(reversed(self._so_far), width, spare) + asked

    def hints(self) -> list[Hint]:
        escape = "stop here" if self.attempt.turns_played else "cancel"
        return [*super().hints()[:-1], ("esc", escape)]

    async def press_unbound(self, key: str) -> None:
        if key == "backspace" and not self.text:
            self.router.close_top()
        else:
            await super().press_unbound(key)

    def action_cancel(self) -> None:
        if self.attempt.turns_played:
            self.model.keep(self.attempt, self.attempt.turns_played)
        else:
            self.router.close_prompts()


class AskList(Asking):
    KEYS = [Asking.KEYS[0], *LIST_KEYS, COMPLETE, CANCEL]

    def list_choices(self) -> Sequence[Choice]:
        table, (line, given, *_), typed = self.model.table, self.attempt, self.text.strip()
        fight = table.fight(self.model.context)
        return answers.for_a_question(fight, line, given, self.question, typed, table.library.names)

    def completed_to(self, choice: Choice) -> str:
        return choice.value if self.question.free_text else choice.label

    async def paste_lines(self, lines: list[str]) -> bool:
        # Only the first question's answer can be written straight after the verb.
        if self.attempt.answers or not self.question.free_text:
            return False
        before, after = self.text_around_the_cursor()
        return offer_lines(self.model, f"{self.attempt.line.strip()} {before}", lines, after)

    async def action_answer(self) -> None:
        choice, typed = self.choice, self.text.strip()
        if choice and choice.is_unfinished and choice.value != typed:
            self.set_text(choice.value)
        elif choice or typed or self.question.optional:
            await self.answer(choice.value if choice else typed)


class AskInSecret(Asking):
    """One key answers, and nothing on the screen says which it was."""

    takes_text = takes_paste = False

    def asked(self, width: int) -> list[Content]:
        keys = [
            (option.label[0], f"{option.label}: {option.detail}".rstrip(": "))
            for option in self.question.options
        ]
        how = wrapped("In secret: press one key. The screen will not show which.", width, DIM)
        return super().asked(width) + how + labelled(keys, width, HEADING)

    def hints(self) -> list[Hint]:
        return [("enter", "done"), *super().hints()[1:]] if self._default else super().hints()[1:]

    @property
    def _default(self) -> str | None:
        return self.question.advised

    async def press_unbound(self, key: str) -> None:
        if key == "backspace":
            self.router.close_top()
        elif chosen := [
            option for option in self.question.options if option.label[0] == key.lower()
        ]:
            await self.answer(chosen[0].label)

    async def action_answer(self) -> None:
        if self._default:
            await self.answer(self._default)


class AskCommand(Asking):
    """Enter takes the chosen row, and asks for the next part until the command is whole."""

    KEYS = AskList.KEYS

    def heading(self) -> str:
        return " ".join([super().heading(), *self.attempt.answers.values()])

    def list_choices(self) -> Sequence[Choice]:
        table = self.model.table
        return answers.for_a_command(table.fight(), self.text.lstrip(), table.library.names)

    def asked(self, width: int) -> list[Content]:
        if " " in self.text and (
            wanted := answers.still_wanted(self.model.table.fight(), self.text)
        ):
            return wrapped(f"{self.text.strip()}: {wanted}", width, HEADING)[:3]
        return super().asked(width)

    async def action_answer(self) -> None:
        choice = self.choice or Choice(self.text, "")
        if choice.is_unfinished or answers.still_wanted(self.model.table.fight(), choice.value):
            self.set_text(self.completed_to(choice))
        elif choice.value.strip():
            await self.answer(choice.value.strip())


class AskDice(Asking):
    def asked(self, width: int) -> list[Content]:
        question, dice, typed = self.question, self.question.dice, self.text.strip()
        assert dice is not None
        asked = f"{question.prompt}: {dice}"
        working, style = "Type what the dice show, or press Enter to have them rolled.", DIM
        if question.wants_total:
            working = "Type the player's total, or press Enter to have it rolled."
        if question.is_reroll:
            asked = f"{question.prompt}."
            working = "Type all the dice as they now lie, or press Enter to keep the roll."
        if typed:
            try:
                roll, spent = dice.read(question.as_a_roll(typed))
                spending = f", {spent} {dice.spendable.title()}" if spent else ""
                working, style = dice.tell(roll) + spending, "$good bold"
            except DiceError as error:
                working, style = f"✗ {error}", "$warn"
        return wrapped(asked, width, HEADING) + wrapped(working, width, style)

    def hints(self) -> list[Hint]:
        assert self.question.dice is not None
        pool = self.question.dice.spendable
        is_one_die = sum(term.number for term in self.question.dice.dice.terms) == 1
        forms = [("9", "the die")] if is_one_die else [("9", "total"), ("4 5", "faces")]
        forms.append(("=6", "final"))
        if self.question.wants_total:
            forms = [
                ("19", "their total"),
                ("n20", "the die") if is_one_die else ("n9", "the dice"),
            ]
        forms += [(f"9 {pool[0]}1", pool.title())] if pool else []
        alone = "keep the roll" if self.question.is_reroll else "roll for me"
        return [*forms, ("enter", "answer" if self.text else alone), super().hints()[-1]]

    async def action_answer(self) -> None:
        # A refusal quotes what was typed, which is quicker typed again than mended.
        typed, self.text = self.text, ""
        await self.answer(quote(self.question.as_a_roll(typed.strip()) or ROLL_IT))
