"""Who an account is for, and so how much it may say."""

from __future__ import annotations

from typing import NamedTuple

from tracker.model.facts import Fact, GoalChange, Outcome, Person


class LogLine(NamedTuple):
    kind: str  # It decides only how the line is drawn.
    text: str


def is_secret(fact: Fact) -> bool:
    """Say whether the players missed it. An attack by someone unseen is not missed."""
    is_about_the_unseen = fact.who is not None and fact.who.sight == "unseen"
    return fact.secret or (is_about_the_unseen and not isinstance(fact, Outcome))


class Audience:
    """The GM, who knows everything. `table/views/player_log.py` has the players."""

    def knows(self, fact: Fact) -> bool:
        return True

    def name(self, person: Person) -> str | None:
        """Return what this audience calls them, or None if it does not know who it was."""
        return person.name

    def title(self, change: GoalChange) -> str:
        """Return what this audience calls the goal."""
        return change.title

    def knows_hp(self, person: Person | None) -> bool:
        return True

    def aside(self, fact: Fact) -> LogLine | None:
        """Return a line to show between the sentences for this fact, if there is one."""
        return None
