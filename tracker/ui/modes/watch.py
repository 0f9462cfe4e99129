"""The players' screen. It holds nothing but what `for_players` gives it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from tracker.model.errors import TrackerError
from tracker.table.save_watcher import SaveWatcher
from tracker.table.views.player_log import latest_lines
from tracker.table.views.player_view import for_players
from tracker.table.views.recap import recap
from tracker.table.views.roster import Badge, RosterRow
from tracker.ui.app_router import AppRouter
from tracker.ui.modes.pages import recap_page
from tracker.ui.panes.field import field_lines, has_grid, widest_that_fits
from tracker.ui.panes.log import log_tail
from tracker.ui.panes.roster import Markers, roster_lines
from tracker.ui.toolkit.boxes import beside, box, hint_bar, title_bar
from tracker.ui.toolkit.lines import Line, Span, cells, pad, paragraph
from tracker.ui.toolkit.router import Mode

_LINES_KEPT = 200


class Watch(Mode):
    tick_seconds = 0.15

    def __init__(self, router: AppRouter, path: Path) -> None:
        self.router, self.follower, self.stale = router, SaveWatcher(path), False
        self._read()

    def _read(self) -> None:
        fight, history = self.follower.read()
        self.view = for_players(fight)
        self.events = list(islice(latest_lines(fight, history), _LINES_KEPT))
        self.recap = recap(fight, history, players=True) if fight.state.ended else None

    def tick(self) -> bool:
        if not self.follower.has_news():
            return False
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
        view = self.view
        state = Span("waiting for the save", "warn") if self.stale else Span("players' view", "dim")
        clocks = [Span(f" · {face}", "warn") for face in view.clocks]
        top = title_bar(
            [Span(view.title, "bold"), Span(f" · {view.clock}", "accent"), *clocks], [state], width
        )
        if self.recap:
            body = box("How it went", recap_page(self.recap, width - 4), width, height - 2)
        else:
            banner = self._banner(width, tall=height >= 30)
            body = banner + self._panes(width, height - 2 - len(banner))
        return [top, *body, hint_bar([("T", "theme"), ("q", "quit")], width)]

    def _banner(self, width: int, *, tall: bool) -> list[Line]:
        view = self.view
        if not view.up:
            return []
        coming = f"      next: {view.names[view.next]}" if view.next else ""
        text = f"▶ {view.names[view.up]} is up{coming}"
        rows = ["", text, ""] if tall else [text]
        return [
            [Span(pad(" " * ((width - cells(one)) // 2) + one, width), "accent bold reverse")]
            for one in rows
        ]

    def _panes(self, width: int, height: int) -> list[Line]:
        """The heroes have their rows first, and the foes share what is left."""
        view, markers = self.view, Markers(self.view.up)
        heroes = [row for row in view.rows if row.friendly][: max(1, height - 10)]
        ours = roster_lines(list(map(_with_values, heroes)), (), markers, width - 4, in_words=True)[
            1:
        ]
        room = max(1, min(height // 4, height - len(ours) - 10))
        people = ours + _foe_lines([row for row in view.rows if not row.friendly], width - 4, room)
        upper = box(f"Order · our morale is {view.morale}", people, width, len(people) + 2)
        lower, left = height - len(upper), 0
        if has_grid(view.field) or view.field.rows:
            wanted = widest_that_fits(view.field, width - 30, lower) if has_grid(view.field) else 0
            left = max(width // 2, wanted)
        field = (
            box("Field", field_lines(view.field, markers, left - 4, lower - 2), left, lower)
            if left
            else []
        )
        log = box("Log", log_tail(self.events, width - left - 4, lower - 2), width - left, lower)
        return upper + beside(field, log)


def _with_values(row: RosterRow) -> RosterRow:
    return row._replace(
        cells=(), badges=(*(Badge(one, good=True) for one in row.cells if one), *row.badges)
    )


def _foe_lines(foes: Sequence[RosterRow], width: int, room: int) -> list[Line]:
    """Those who are alike are named together, the standing first, so that a crowd fits."""
    alike: dict[str, list[str]] = {}
    for row in sorted(foes, key=lambda row: row.health == "down"):
        statuses = [] if row.health == "down" else [one.text for one in row.badges]
        health = "down" if row.health == "down" else row.hp_text or row.health
        alike.setdefault(", ".join(filter(None, [health, *statuses])), []).append(row.name)
    lines = [
        line
        for state, names in alike.items()
        for line in paragraph(
            f"{state + ': ' if state else ''}{', '.join(names)}",
            width,
            "dim" if state == "down" else "foe",
            indent=2,
        )
    ]
    if len(lines) <= room:
        return lines
    standing = sum(row.health != "down" for row in foes)
    return [
        *lines[: room - 1],
        [Span(f"… in all, {standing} standing and {len(foes) - standing} down", "dim")],
    ]
