"""The log."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tracker.model.state import ACCOUNT, TRIGGER, WARNING, LogLine
from tracker.ui.toolkit.lines import Line, Span, fit, paragraph

_INKS = {
    "action": "bold",
    "turn": "accent",
    "delay": "accent",
    "roll": "dim",
    "damage": "bad",
    "down": "bad bold",
    "blast": "bad bold",
    "heal": "good",
    "status": "warn",
    "ongoing": "warn",
    "ended": "dim",
    "override": "warn",
    WARNING: "warn bold",
    TRIGGER: "accent bold reverse",
    "morale": "warn",
    "clock": "accent",
    "note": "friend",
    "speech": "friend",
    ACCOUNT: "",
}
_BESIDE_AN_ACCOUNT = (ACCOUNT, WARNING, TRIGGER, "round", "end", "note", "join", "leave", "clock")


def in_brief(lines: Sequence[LogLine]) -> Sequence[LogLine]:
    """Of a command that the tracker played, its account. The whole log has the rest."""
    if not any(line.kind == ACCOUNT for line in lines):
        return lines
    return [line for line in lines if line.kind in _BESIDE_AN_ACCOUNT]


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
