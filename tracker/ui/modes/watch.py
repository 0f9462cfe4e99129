"""The players' screen. It holds nothing but what `for_players` gives it."""

from __future__ import annotations

from itertools import islice
from pathlib import Path

from tracker.model.errors import TrackerError
from tracker.storage import catalogue, elsewhere
from tracker.storage.savefile import stamp_of
from tracker.table.loading import look_at
from tracker.table.views.players import for_players
from tracker.ui.app_router import AppRouter
from tracker.ui.panes.field import field_lines, has_grid
from tracker.ui.panes.log import log_tail
from tracker.ui.panes.roster import Markers, roster_lines
from tracker.ui.toolkit.boxes import beside, box, hint_bar, title_bar
from tracker.ui.toolkit.lines import Line, Span, window
from tracker.ui.toolkit.router import Mode

_COMMANDS_SHOWN = 40


class Watch(Mode):
    tick_seconds = 0.15

    def __init__(self, router: AppRouter, path: Path) -> None:
        self.router, self.path, self.stale = router, catalogue.latest(path), False
        self.stamp = stamp_of(self.path)
        self._read()

    def _read(self) -> None:
        fight, history = look_at(self.path)
        recent = islice(history.newest_first(), _COMMANDS_SHOWN)
        view = for_players(
            fight, (event for _, entry in recent for event in reversed(entry.events))
        )
        self.events, self.view = list(view.log), view

    def tick(self) -> bool:
        if stamp_of(self.path) == self.stamp and not elsewhere.moved_to(self.path):
            return False
        self.path = catalogue.latest(self.path)
        self.stamp = stamp_of(self.path)
        try:
            self._read()
            self.stale = False
        except TrackerError:  # whose message could name someone hidden
            self.stale = True
        return True

    def key(self, key: str) -> None:
        if key in ("q", "ctrl+c", "ctrl+q"):
            self.router.finished = True
        elif key == "T":
            self.router.next_theme()

    def draw(self, width: int, height: int) -> list[Line]:
        view, markers = self.view, Markers(self.view.up)
        state = Span("waiting for the save", "warn") if self.stale else Span("players' view", "dim")
        top = title_bar(
            [Span(view.title, "bold"), Span(f" · {view.clock}", "accent")], [state], width
        )
        turn = [Span(f" ▶ {view.names[view.up]} is up", "accent bold")] if view.up else []
        turn += [Span(f"    next: {view.names[view.next]}")] if view.next else []
        turn += [Span(f"    {face}", "warn") for face in view.clocks]
        room = height - 3
        upper = min(len(view.rows) + 3, max(room // 2, room - 10))
        keep = [index for index, row in enumerate(view.rows) if row.id == view.up]
        rows = [view.rows[at] for at in window(len(view.rows), upper - 3, *keep)]
        roster = box(
            "Order", roster_lines(rows, (), markers, width - 4, in_words=True), width, upper
        )
        lower = room - upper
        left = width // 2 if has_grid(view.field) or view.field.rows else 0
        field = (
            box("Field", field_lines(view.field, markers, left - 4, lower - 2), left, lower)
            if left
            else []
        )
        log = box("Log", log_tail(self.events, width - left - 4, lower - 2), width - left, lower)
        return [
            top,
            turn,
            *roster,
            *beside(field, log),
            hint_bar([("T", "theme"), ("q", "quit")], width),
        ]
