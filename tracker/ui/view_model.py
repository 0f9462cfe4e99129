"""What the fight screen holds besides the fight: the selection, and the lines typed so far."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import Question, StepContext
from tracker.engine.step import Done, Refusal, StepResult
from tracker.language.syntax import spell_names
from tracker.language.words import quote
from tracker.model.state import Encounter
from tracker.table.table import Table
from tracker.ui import offers
from tracker.ui.app_router import AppRouter
from tracker.ui.planner import Planner
from tracker.ui.render_cache import RenderCache
from tracker.ui.targeting import Targeting

_RECALLED = 50


class Attempt(NamedTuple):
    """One try at a command."""

    line: str
    answers: dict[str, str]  # to its questions so far
    outcome: StepResult
    owed_before: list[str]  # the follow-ups that had already been earned


# Opens whatever an outcome calls for. Those modes run commands too, so it is handed in.
Presenter = Callable[["FightViewModel", Attempt], None]


class FightViewModel:
    def __init__(self, router: AppRouter, table: Table, present: Presenter) -> None:
        self.router, self.table, self._present = router, table, present
        self.selected: str | None = None
        self.marked: set[str] = set()
        self.browsing = False  # the selection was moved since the last command
        self.shows_field: bool | None = None  # where sheet and field share a pane
        self.field_is_shown = self.map_fills_screen = False
        self.scrolled: Counter[str] = Counter()  # the rows that the wheel has moved each pane by
        self.last_line = ""
        self.cache = RenderCache(table)
        self.planner = Planner(router, table)
        self._targeting = Targeting()
        self._aim_for_actor()

    @cached_property
    def recall(self) -> list[str]:
        """The lines of earlier commands, oldest first, complete with their dice and choices."""
        return [entry.line for _, entry in islice(self.table.history.newest_first(), _RECALLED)][
            ::-1
        ]

    @property
    def fight(self) -> Fight:
        """The fight as it stands, to draw from. Nothing may change it."""
        return self.cache.get("fight", None, self.table.fight)

    @property
    def order(self) -> list[Fighter]:
        return self.cache.get("order", None, lambda: self.fight.order)

    @property
    def selection(self) -> Fighter | None:
        return self.fight.get(self.selected)

    @property
    def context(self) -> StepContext:
        """When the actor is selected, the default target is the enemy they would likely pick."""
        needs_one = self.selected in (None, self.table.state.active)
        likely = self.cache.get("likely", None, self._likely_target) if needs_one else None
        aim = tuple(filter(None, [self.selected, likely.id if likely else self.table.state.active]))
        marked = tuple(who.id for who in self.order if who.id in self.marked) if self.marked else ()
        return StepContext(True, aim, marked)

    @property
    def who(self) -> str:
        """The marked, or else the selection, as a command spells them."""
        ids = [*self.marked] or [self.selected or ""]
        return ",".join(quote(who.name) for who in self.order if who.id in ids)

    def move_selection(self, by: int) -> None:
        if ids := [who.id for who in self.order]:
            at = ids.index(self.selected) if self.selected in ids else 0
            self.selected, self.browsing = ids[(at + by) % len(ids)], True

    def run(self, line: str, answers: dict[str, str] | None = None) -> str:
        """Returns the reason for a refusal, and then the modes are left as they were."""
        answers, owed = answers or {}, offers.follow_ups(self.fight)
        outcome = self._submit(line, answers)
        while (
            isinstance(outcome, Question)
            and outcome.key not in answers
            and (only := outcome.only_option)
        ):
            answers = answers | {outcome.key: spell_names(only.names)}
            outcome = self._submit(line, answers)
        self._present(self, Attempt(line, answers, outcome, owed))
        return outcome.reason if isinstance(outcome, Refusal) else ""

    def run_or_say(self, line: str, answers: dict[str, str] | None = None) -> None:
        if reason := self.run(line, answers):
            self.router.say(reason, "bad")

    def _submit(self, line: str, answers: Mapping[str, str]) -> StepResult:
        table, before = self.table, self.table.state
        row = next((at for at, who in enumerate(self.order) if who.id == self.selected), 0)
        recall = self.recall
        outcome = table.submit(line, answers, self.context)
        if isinstance(outcome, Done):
            self.browsing = False
            self.scrolled.clear()
            if outcome.recorded:
                self.last_line = line
                self.marked.clear()
                recall.append(table.history.last_line)
            self._targeting.learn_from(outcome.facts)
        if table.state is not before:
            self._follow(before, row)
        return outcome

    def _follow(self, before: Encounter, row: int) -> None:
        state = self.table.state
        self.marked &= state.combatants.keys()
        if added := [key for key in state.combatants if key not in before.combatants]:
            self.selected = added[0]
        elif self.selected not in state.combatants:
            self.selected = self.order[min(row, len(self.order) - 1)].id if self.order else None
        if (state.active, state.passes) != (before.active, before.passes) and not added:
            self._aim_for_actor()

    def _aim_for_actor(self) -> None:
        """As a turn begins, the selection goes to a likely target, if there is one."""
        first = self.order[0].id if self.order else None
        likely = self._likely_target()
        self.selected = likely.id if likely else self.selected or first

    def _likely_target(self) -> Fighter | None:
        return self._targeting.likely_target(self.fight, self.selected)
