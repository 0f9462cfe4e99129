"""The line of goals under the header, which is shown only if there are any."""

from __future__ import annotations

from collections.abc import Sequence

from textual.content import Content

from tracker.table.views.goals import GoalRow
from tracker.ui.text import DIM, packed, spread
from tracker.ui.widgets.pane import Pane

GOAL_STYLES = {"open": "bold", "done": "$good", "failed": "$bad"}


class GoalBar(Pane):
    _goals: tuple[GoalRow, ...] = ()

    def show(self, goals: Sequence[GoalRow]) -> None:
        self._goals, self.display = tuple(goals), bool(goals)
        self.update((self._goals, self.app.size))

    @property
    def rows_wanted(self) -> int:
        return len(self.lines(self.app.size.width - 2, 0))

    def lines(self, width: int, height: int) -> list[Content]:
        """If there is no room for all, those that are done give way, and then the last."""
        room, goals = 2 if self.app.size.height < 30 else 3, list(self._goals)
        lines = packed(map(_styled, goals), width)
        if len(lines) <= room:
            return lines
        more = Content()
        while len(lines) > room or lines[-1].cell_length + more.cell_length > width:
            if len(goals) == 1:
                break
            goals.remove(next((goal for goal in goals if goal.state == "done"), goals[-1]))
            more = Content.styled(f" {len(self._goals) - len(goals)} more", DIM)
            lines = packed(map(_styled, goals), width)
        return [*lines[:-1], spread(lines[-1], more, width)]


def _styled(goal: GoalRow) -> Content:
    return Content.styled(goal.text, GOAL_STYLES[goal.state])
