"""Goals as rows, for the GM or for the players."""

from __future__ import annotations

from typing import NamedTuple

from tracker.missions.titles import is_shown_to_players, title_of
from tracker.model.state import PARTY, Encounter, Goal, GoalState

_MARKS = {"open": "○", "done": "✓", "failed": "✗"}


class GoalRow(NamedTuple):
    """Its first six fields are a goal's keys in the JSON."""

    side: str
    kind: str
    name: str
    state: GoalState
    optional: bool
    hidden: bool
    missing: tuple[str, ...] = ()

    @classmethod
    def of(cls, goal: Goal, title: str) -> GoalRow:
        return cls(goal.side, goal.kind, title, goal.state, goal.optional, goal.hidden)

    @property
    def json(self) -> dict[str, object]:
        return {key: value for key, value in self._asdict().items() if key != "missing"}

    @property
    def notes(self) -> list[str]:
        given = {"optional": self.optional, "hidden": self.hidden}
        notes = [word for word, holds in given.items() if holds]
        return notes + [f"{name} is gone" for name in self.missing if self.state == "open"]

    @property
    def title(self) -> str:
        return self.name if self.side == PARTY else f"{self.side}: {self.name}"

    @property
    def text(self) -> str:
        """Return the row as one line, such as `✓ Hack the Helm (optional)`."""
        notes = f" ({', '.join(self.notes)})" if self.notes else ""
        return f"{_MARKS[self.state]} {self.title}{notes}"


def goal_rows(state: Encounter) -> list[GoalRow]:
    return [
        GoalRow.of(goal, title_of(state, goal))._replace(missing=goal.missing)
        for goal in state.goals.values()
    ]


def players_goal_rows(state: Encounter) -> list[GoalRow]:
    shown = (goal for goal in state.goals.values() if is_shown_to_players(state, goal))
    return [GoalRow.of(goal, title_of(state, goal, for_players=True)) for goal in shown]
