"""Works out the plan for an NPC's turn in a thread, so that no key waits for it."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from tracker.engine.rulebook import Rulebook
from tracker.engine.state.common import TACTICS
from tracker.engine.state.fight import Fight
from tracker.model.state import Encounter
from tracker.table import faults
from tracker.table.table import Table
from tracker.ui.app_router import AppRouter

if TYPE_CHECKING:
    from tracker.tactics.plan import Suggestion

_PAUSE = 0.01  # seconds; a key that follows hard on the last makes the plan needless


class Planner:
    def __init__(self, router: AppRouter, table: Table) -> None:
        self._router, self._table = router, table
        self._found: tuple[Encounter, Suggestion | None] | None = None
        self._asked_for: Encounter | None = None
        self._one_at_a_time = threading.Lock()

    @staticmethod
    def is_wanted(fight: Fight) -> bool:
        up = fight.active
        return up is not None and not up.pc and up[TACTICS] != "manual"

    @property
    def plan(self) -> Suggestion | None:
        """None until it is ready."""
        found = self._found
        return found[1] if found and found[0] is self._table.state else None

    def begin(self) -> None:
        """Where nothing can be woken to show the plan, it is worked out at once."""
        state, rules = self._table.state, self._table.rules
        if state is self._asked_for or not self.is_wanted(self._table.fight()):
            return
        self._asked_for = state
        if self._router.wake is None:
            self._work_out(state, rules)
        else:
            timer = threading.Timer(_PAUSE, self._work_out, (state, rules))
            timer.daemon = True
            timer.start()

    def _work_out(self, state: Encounter, rules: Rulebook) -> None:
        from tracker.tactics.plan import Suggestion, suggest

        with self._one_at_a_time:
            if state is not self._table.state:
                return
            try:
                self._found = state, suggest(state, rules)
            except Exception as error:
                self._found = state, Suggestion((), faults.report(error, "the plan"), "")
        if self._router.wake:
            self._router.wake()
