"""The log pane, and the lines of a log wherever they are shown."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

from textual.content import Content

from tracker.narration.account import ACCOUNT, SECRET
from tracker.narration.audience import LogLine
from tracker.ui.text import DIM, HEADING, wrapped
from tracker.ui.widgets.pane import Pane

_STYLES = {
    **dict.fromkeys(("roll", "ended", SECRET), DIM),
    **dict.fromkeys(("turn", "clock"), "$accent"),
    **dict.fromkeys(("status", "override", "morale"), "$warn"),
    **dict.fromkeys(("down", "event"), "$bad bold"),
    "damage": "$bad",
    "heal": "$good",
    "warning": "$warn bold",
    "trigger": "$accent bold reverse",
    "goal open": "$accent bold",
    "goal done": "$good bold reverse",
    "goal failed": "$bad bold reverse",
    "note": "$friend",
    "seat": "$friend italic",
    ACCOUNT: "bold",
}


class Log(Pane):
    def __init__(self, newest_first: Callable[[], Iterable[LogLine]]) -> None:
        super().__init__()
        self._newest_first, self.briefing = newest_first, ""

    def lines(self, width: int, height: int) -> list[Content]:
        lines = log_tail(self._newest_first(), width, height + max(0, -self.scrolled))
        self.scrolled = min(0, height - len(lines))
        briefing = wrapped(self.briefing, width, "$friend") if self.briefing else []
        return briefing + lines if not lines or len(briefing + lines) <= height else lines[:height]


@lru_cache(maxsize=256)
def event_lines(event: LogLine, width: int) -> list[Content]:
    if event.kind in ("round", "end"):
        rule = Content.assemble(("── ", "$border"), (event.text, HEADING), " ")
        return [rule + Content.styled("─" * (width - rule.cell_length), "$border")]
    return wrapped(event.text, width, _STYLES.get(event.kind, ""), indent=2) if event.text else []


def log_tail(newest_first: Iterable[LogLine], width: int, height: int) -> list[Content]:
    """Return the last lines of a log, reading only as many events as will show."""
    lines: list[Content] = []
    for event in newest_first:
        lines[:0] = event_lines(event, width)
        if len(lines) >= height:
            break
    return lines[-height:] if height > 0 else []
