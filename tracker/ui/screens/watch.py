"""The players' screen. It holds nothing but what `for_players` gives it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Size

from tracker.model.errors import TrackerError
from tracker.table.save_watcher import SaveWatcher
from tracker.table.views.player_log import latest_lines
from tracker.table.views.player_view import OUT_OF_THE_FIGHT, for_players
from tracker.table.views.recap import recap
from tracker.table.views.roster import Badge, RosterRow
from tracker.ui.router import Router
from tracker.ui.screens.recap import recap_page
from tracker.ui.text import DIM, spread, wrapped
from tracker.ui.widgets.field import Field
from tracker.ui.widgets.goal_bar import GoalBar
from tracker.ui.widgets.log import Log
from tracker.ui.widgets.mode_screen import ModeScreen
from tracker.ui.widgets.pane import Pane, set_titles
from tracker.ui.widgets.roster import Markers, roster_lines

_LINES_KEPT = 200
_POLL_SECONDS = 0.15


class WatchScreen(ModeScreen):
    KEYS = [Binding("T", "next_theme", "theme"), Binding("q,ctrl+c,ctrl+q", "close", "quit")]

    def __init__(self, router: Router, path: Path) -> None:
        super().__init__(router)
        self._watcher, self._is_stale = SaveWatcher(path), False
        self._read()
        self._header = Pane(self._header_lines, id="header")
        self._up, self._order = Pane(self._who_is_up, id="up"), Pane(self._order_lines, id="order")
        self._recap = Pane(self._recap_lines, classes="framed")
        self._goals, self._field, self._log = GoalBar(), Field(), Log(lambda: self._events)
        self._lower = Horizontal(self._field, self._log)

    def compose_body(self) -> ComposeResult:
        yield from (self._header, self._goals, self._up, self._order, self._lower, self._recap)

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self.look_for_news)

    def _read(self) -> None:
        fight, history = self._watcher.read()
        self._view = for_players(fight)
        self._events = list(islice(latest_lines(fight, history), _LINES_KEPT))
        self._summary = recap(fight, history, players=True) if fight.state.ended else None

    def look_for_news(self) -> None:
        if self._watcher.has_news():
            try:
                self._read()
                self._is_stale = False
            except TrackerError:  # Its message could name someone hidden.
                self._is_stale = True
            self.show()

    def action_next_theme(self) -> None:
        self.router.next_theme()

    def show_body(self) -> None:
        view, field, (width, height) = self._view, self._field, self.app.size
        self.set_class(height >= 30, "-tall")
        self._recap.display = bool(self._summary)
        self._order.display = self._lower.display = not self._summary
        self._up.display = bool(view.up) and not self._summary
        self._goals.show(() if self._summary else view.goals)
        field.show(view.field, Markers(view.up))
        field.display = field.has_grid or bool(view.field.rows)
        lower = height - len(self._order_lines(width - 4, height)) - 7 - self._goals.rows_wanted
        wanted = field.size_wanted(Size(width - 30, lower)).width if field.has_grid else 0
        field.styles.width = max(width // 2, wanted)
        order = f"Order · our morale is {view.morale}" if view.uses_morale else "Order"
        for pane, title in (
            (self._order, order),
            (field, "Field"),
            (self._log, "Log"),
            (self._recap, "How it went"),
        ):
            set_titles(pane, title)
        for pane in (self._header, self._up, self._order, self._log, self._recap):
            pane.update()

    def _header_lines(self, width: int, height: int) -> list[Content]:
        view = self._view
        clocks = ((f" · {face}", "$warn") for face in view.clocks)
        state = (" waiting for the save", "$warn") if self._is_stale else (" players' view", DIM)
        title = Content.assemble((view.title, "bold"), (f" · {view.clock}", "$accent"), *clocks)
        return [spread(title, Content.styled(*state), width)]

    def _who_is_up(self, width: int, height: int) -> list[Content]:
        view = self._view
        coming = f"      next: {view.names[view.next]}" if view.next else ""
        if not view.up:
            return []
        return [Content(f"▶ {view.names[view.up]} is up{coming}").center(width).rstrip()]

    def _recap_lines(self, width: int, height: int) -> list[Content]:
        return recap_page(self._summary, width) if self._summary else []

    def _order_lines(self, width: int, height: int) -> list[Content]:
        """Return the heroes' rows, and then the foes in what room is left."""
        rows, room = self._view.rows, self.app.size.height - 14 - self._goals.rows_wanted
        heroes = [_with_values(row) for row in rows if row.friendly][: max(1, room)]
        ours = roster_lines(heroes, (), Markers(self._view.up), width)[1:]
        foes = [row for row in rows if not row.friendly]
        return ours + _foe_lines(foes, width, max(1, min(room // 2 + 1, room - len(ours))))


def _with_values(row: RosterRow) -> RosterRow:
    """Show the rules' columns as badges, and health as a word if it has no number."""
    badges = [*row.badges, *(Badge(cell, good=True) for cell in row.cells if cell)]
    if not row.hp_text and row.health not in OUT_OF_THE_FIGHT:
        badges.insert(len(row.badges), Badge(row.health, good=row.health == "unhurt"))
    return row._replace(cells=(), badges=tuple(badges))


def _foe_lines(foes: Sequence[RosterRow], width: int, room: int) -> list[Content]:
    """Name together those who are alike, the standing first, so that a crowd fits."""
    alike: dict[str, list[str]] = {}
    for row in sorted(foes, key=lambda row: row.health in OUT_OF_THE_FIGHT):
        words = [row.hp_text or row.health, *(badge.text for badge in row.badges)]
        words = [row.health] if row.health in OUT_OF_THE_FIGHT else words
        alike.setdefault(", ".join(filter(None, words)), []).append(row.name)
    lines = []
    for state, names in alike.items():
        text = ": ".join(filter(None, [state, ", ".join(names)]))
        lines += wrapped(text, width, DIM if state in OUT_OF_THE_FIGHT else "$foe", indent=2)
    if len(lines) <= room:
        return lines
    standing = sum(row.health not in OUT_OF_THE_FIGHT for row in foes)
    count = f"… in all, {standing} standing and {len(foes) - standing} out"
    return [*lines[: room - 1], Content.styled(count, DIM)]
