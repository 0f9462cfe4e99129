"""Working out the plan for a turn in the background."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from tracker.engine.rulebook import Rulebook
from tracker.engine.state.common import TACTICS
from tracker.engine.state.fight import Fight
from tracker.model import progress
from tracker.model.state import Encounter
from tracker.table import faults
from tracker.table.table import Table
from tracker.ui.long_work import Job
from tracker.ui.router import Router

if TYPE_CHECKING:
    from tracker.tactics.plan import Suggestion


def is_played_by_the_tracker(fight: Fight) -> bool:
    up = fight.active
    return up is not None and not up.pc and up[TACTICS] != "manual" and not up.record.is_marker


class Planner:
    def __init__(self, router: Router, table: Table) -> None:
        self._router, self._table = router, table
        self._job: Job[Suggestion] | None = None
        self._state: Encounter | None = None  # what the job is for

    @property
    def plan(self) -> Suggestion | None:
        """Return the plan for the fight as it stands, if it is ready."""
        if not (self._job and self._state is self._table.state and self._job.future.done()):
            return None
        result = self._job.future.result()
        return None if isinstance(result, progress.Stopped) else result

    def begin(self) -> Job[Suggestion]:
        table, job = self._table, self._job
        if job and self._state is table.state and (self.plan or not job.progress.is_stopping):
            return job
        self.stop()
        self._state, self._job = table.state, Job(partial(_plan_for, table.state, table.rules))
        self._job.future.add_done_callback(lambda _: self.plan and self._router.wake())
        return self._job

    def stop(self) -> None:
        if self._job:
            self._job.progress.is_stopping = True

    async def wait(self) -> Suggestion:
        return await self._router.work.wait_for(self.begin())


def _plan_for(state: Encounter, rules: Rulebook) -> Suggestion:
    progress.report("Planning", 0, 0)
    from tracker.tactics.plan import Suggestion, suggest

    try:
        return suggest(state, rules)
    except Exception as error:
        return Suggestion((), faults.report(error, "the plan"), "")
