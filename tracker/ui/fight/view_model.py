"""The open fight as the screen has it: the table, the selection, and running a command."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from tracker.controls.palette_entries import PaletteEntries
from tracker.controls.selection import Selection
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Question, StepContext
from tracker.engine.step import Done, Refusal, StepResult
from tracker.language.spelling import spell
from tracker.language.syntax import spell_names
from tracker.model.errors import Refused
from tracker.model.facts import AutoTurn
from tracker.model.progress import Stopped
from tracker.model.text import plural
from tracker.table.seats import Seats
from tracker.table.table import Table
from tracker.ui.fight.planner import Planner, is_played_by_the_tracker
from tracker.ui.long_work import Job
from tracker.ui.router import Router

_LINES_RECALLED = 50


class Attempt(NamedTuple):
    """One try at a command."""

    line: str
    answers: dict[str, str]  # to its questions so far
    turns_played: Done | None = None  # what `auto npcs` had finished before its latest question
    sender: str = ""  # the id of the hero whose seat began it, if the GM has taken it over


# It opens whatever a result calls for, and is also given the fight as it stood before.
Present = Callable[["FightModel", Attempt, StepResult, Fight], None]


class FightModel:
    def __init__(self, router: Router, table: Table, present: Present) -> None:
        """`present` and `do` open prompts, which run commands, and so cannot be imported here."""
        self.router, self.table, self._present = router, table, present
        self.do: Callable[[str], Awaitable[None]]  # It does what the hotkey of that name does.
        self._fight = table.fight()
        self.selection, self.planner = Selection(self._fight), Planner(router, table)
        self.seats = Seats(table, can_ask_the_gm=True)
        self.last_line = ""
        self._entries: tuple[object, PaletteEntries] | None = None
        self.map_is_big = self.shows_the_field = False
        self.prefers_the_field: bool | None = None  # over the sheet, once the GM has said

    @property
    def fight(self) -> Fight:
        """Return the fight as it stands, to read from. Nothing may change it."""
        if self._fight.state is not self.table.state:
            self._fight = self.table.fight()
        return self._fight

    @property
    def context(self) -> StepContext:
        return self.selection.context(self.fight)

    @property
    def selected(self) -> Fighter | None:
        return self.fight.get(self.selection.id)

    @property
    def earlier_lines(self) -> list[str]:
        """Return the lines of earlier commands, undone ones too, with their dice and choices."""
        history = self.table.history
        return [history[index].line for index in range(len(history.texts))[-_LINES_RECALLED:]]

    def palette_entries(self, actor_id: str | None = None, forced: bool = False) -> PaletteEntries:
        key = self.fight, self.context, actor_id, forced
        if self._entries is None or self._entries[0] != key:
            entries = PaletteEntries(self.table.fight(key[1]), self.router.keymap, actor_id, forced)
            if self._entries:
                entries.remember_from(self._entries[1])
            self._entries = key, entries
        return self._entries[1]

    @property
    def selection_follows_the_plan(self) -> bool:
        return not self.selection.is_held and is_played_by_the_tracker(self.fight)

    def selection_to_show(self) -> str | None:
        """Return the selection, or None while a plan that will choose it is being worked out."""
        if self.selection_follows_the_plan:
            if (plan := self.planner.plan) is None:
                return None
            self.selection.id = plan.target or self.selection.id
        return self.selection.id

    async def settle_selection(self) -> None:
        """Wait for the plan to choose its target, so that fast and slow typing pick the same."""
        if self.selection_follows_the_plan:
            self.selection.id = (await self.planner.wait()).target or self.selection.id

    async def run(self, line: str) -> None:
        await self.attempt(Attempt(line, {}))

    async def attempt(self, attempt: Attempt) -> None:
        """Run a command and open what it calls for. A refusal leaves the modes as they are."""
        before = self.fight
        self.planner.stop()
        job = Job(partial(self._submit, attempt, self.context))
        try:
            result, attempt = await self.router.work.wait_for(job)
        except Stopped:
            if (turns_played := _further(attempt.turns_played, job.progress.kept)) is None:
                raise
            return self.keep(attempt, turns_played)
        if isinstance(result, Question) and result.only_option:
            answers = {result.key: spell_names(result.only_option.names)} | attempt.answers
            if answers != attempt.answers:
                return await self.attempt(attempt._replace(answers=answers))
        turns_played = _further(None, job.progress.kept)
        self._conclude(attempt._replace(turns_played=turns_played), result, before)
        for cue in result.cues if isinstance(result, Done) else ():
            if cue.at_once:
                await self.run(spell(self.fight, cue.command))
                self.router.say(cue.prompt, "$warn")
        return None

    def _submit(self, attempt: Attempt, context: StepContext) -> tuple[StepResult, Attempt]:
        if not attempt.sender:
            return self.table.submit(attempt.line, attempt.answers, context), attempt
        result, answers = self.seats.run(attempt.sender, attempt.line, attempt.answers)
        return result, attempt._replace(answers=answers)

    def ask(self, attempt: Attempt, question: Question) -> None:
        self._present(self, attempt, question, self.fight)

    def keep(self, attempt: Attempt, turns_played: Done) -> None:
        """Record the whole turns of a command that the GM has stopped."""
        before = self.fight
        self._conclude(attempt, self.table.keep(turns_played), before)
        turns = plural(sum(isinstance(fact, AutoTurn) for fact in turns_played.facts), "turn")
        self.router.say(f"Stopped after {turns}. {self.router.message}", "$warn")

    def _conclude(self, attempt: Attempt, result: StepResult, before: Fight) -> None:
        selection = self.selection
        if isinstance(result, Done):
            selection.is_browsing = False
            selection.targeting.learn_from(result.facts)
            if result.recorded:
                self.last_line = attempt.line
                selection.marked.clear()
                selection.is_held |= not book_of(before).actions[result.command.verb].cost
        if self.fight is not before:
            selection.follow(before, self.fight)
        if isinstance(result, Done) and book_of(before).actions[result.command.verb].cost:
            selection.leave_the_fallen(before, self.fight)
        self._present(self, attempt, result, before)
        if isinstance(result, Refusal):
            raise Refused(result.reason)


def _further(earlier: Done | None, latest: object) -> Done | None:
    """Each answer replays the turns from the first, so a stop may come short of the last try."""
    played = (done for done in (earlier, latest) if isinstance(done, Done))
    return max(played, key=lambda done: len(done.facts), default=None)
