"""The story so far, as the GM's log pane tells it. The whole log also has the preparation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from tracker.model.facts import AutoTurn, ClockChange, Fact, FightEnd, PassStart, Remark, SceneStart
from tracker.narration.account import narrate
from tracker.narration.audience import Audience, LogLine
from tracker.narration.gm_log import line_for
from tracker.storage.history import Entry, History

_MAP_STROKES = ("wall ", "erase ", "feature ", "room ", "sketch ", "map ")


class _WithReminders(Audience):
    """The GM, who must also see the time, the warnings and the triggers."""

    def aside(self, fact: Fact) -> LogLine | None:
        is_a_reminder = isinstance(fact, Remark) and fact.kind in ("warning", "trigger", "note")
        is_shown = is_a_reminder or isinstance(fact, PassStart | ClockChange | FightEnd)
        return line_for(fact) if is_shown else None


def _lines_of(entry: Entry) -> Sequence[LogLine]:
    """Return a command's lines. If the tracker played it, only its account is wanted."""
    if any(isinstance(fact, AutoTurn) for fact in entry.facts):
        return narrate(entry.facts, _WithReminders())
    return entry.full_log


def story(history: History, *, with_map_strokes: bool) -> Iterator[LogLine]:
    """Yield the lines, newest first, back to the start of the fight, or else of the scene."""
    for _, entry in history.newest_first():
        if with_map_strokes or not entry.line.startswith(_MAP_STROKES):
            yield from reversed(_lines_of(entry))
        starts = entry.after.get("round") and not entry.before.get("round")
        if starts or any(isinstance(fact, SceneStart) for fact in entry.facts):
            return
