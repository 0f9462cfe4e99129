"""The log."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tracker.model.facts import AutoTurn, ClockChange, Fact, FightEnd, PassStart, Remark
from tracker.narration.account import ACCOUNT, SECRET, narrate
from tracker.narration.audience import Audience, LogLine
from tracker.narration.gm_log import line_for
from tracker.storage.history import Entry
from tracker.ui.toolkit.lines import Line, Span, fit, paragraph

_INKS = {
    "action": "",
    "turn": "accent",
    "roll": "dim",
    "damage": "bad",
    "down": "bad bold",
    "event": "bad bold",
    "heal": "good",
    "status": "warn",
    "ended": "dim",
    "override": "warn",
    "warning": "warn bold",
    "trigger": "accent bold reverse",
    "morale": "warn",
    "clock": "accent",
    "note": "friend",
    ACCOUNT: "bold",
    SECRET: "dim",
}


class _WithReminders(Audience):
    """The GM, who must also see the time, the warnings and the triggers."""

    def aside(self, fact: Fact) -> LogLine | None:
        is_a_reminder = isinstance(fact, Remark) and fact.kind in ("warning", "trigger", "note")
        is_shown = is_a_reminder or isinstance(fact, PassStart | ClockChange | FightEnd)
        return line_for(fact) if is_shown else None


def in_brief(entry: Entry) -> Sequence[LogLine]:
    """Return a command's lines. If the tracker played it, only its account is wanted."""
    if any(isinstance(fact, AutoTurn) for fact in entry.facts):
        return narrate(entry.facts, _WithReminders())
    return entry.full_log


def event_lines(event: LogLine, width: int) -> list[Line]:
    if event.kind in ("round", "end"):
        return [
            fit(
                [Span("── ", "border"), Span(event.text, "accent bold"), Span(" ")],
                width,
                Span("─", "border"),
            )
        ]
    return paragraph(event.text, width, _INKS.get(event.kind, ""), indent=2) if event.text else []


def log_tail(newest_first: Iterable[LogLine], width: int, height: int) -> list[Line]:
    """Takes only as many events as it can show."""
    lines: list[Line] = []
    for event in newest_first:
        lines[:0] = event_lines(event, width)
        if len(lines) >= height:
            break
    return lines[-height:] if height > 0 else []
