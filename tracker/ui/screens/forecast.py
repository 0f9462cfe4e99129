"""The forecast, which is drawn again as the worker processes play more fights."""

from __future__ import annotations

import threading
from collections.abc import Sequence

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import ProgressBar

from tracker.model.errors import TrackerError
from tracker.model.state import Encounter
from tracker.table import faults
from tracker.table.views import forecast as view
from tracker.tactics.forecast import Forecast, Opening, usual_jobs
from tracker.tactics.workers import Workers
from tracker.ui.router import Router
from tracker.ui.screens.pages import PagesScreen
from tracker.ui.text import BLANK, DIM, HEADING, beside, fitted, paragraphs, wrapped

_MOST_FIGHTS = 2_000
_SHARP_ENOUGH = 3  # percent


class ForecastScreen(PagesScreen):
    def __init__(self, router: Router, state: Encounter) -> None:
        super().__init__(router, {"Forecast": self._page})
        self._forecast = Forecast(Opening(state), _MOST_FIGHTS, margin=_SHARP_ENOUGH)
        self._played = ProgressBar(_MOST_FIGHTS, show_eta=False)
        self._trouble, self._warnings = "", list[str]()
        self._rating: list[str] = []
        self._workers = Workers(usual_jobs(), in_the_background=True)
        self._thread = threading.Thread(target=self._gather, daemon=True)
        self._thread.start()

    def compose_body(self) -> ComposeResult:
        yield from (*super().compose_body(), self._played)

    def show_body(self) -> None:
        fights, needed = self._forecast.tally.fights, self._forecast.fights_needed
        self._played.update(progress=fights, total=needed)
        self._played.display = self._thread.is_alive() and fights < needed and not self._trouble
        self.panes[0].update((fights, self._trouble, self._warnings))

    def _gather(self) -> None:
        try:
            with self._workers:
                self._rating = view.rating(self._forecast.start)
                self._warnings = view.caveats(self._forecast.start)
                for _ in self._forecast.run(self._workers):
                    self.router.wake()
        except (TrackerError, OSError) as error:
            self._trouble = str(error)
        except Exception as error:
            self._trouble = faults.report(error, "the forecast")
        self.router.wake()

    def on_closing(self) -> str:
        self._workers.stop()
        return ""

    def _page(self, width: int) -> list[Content]:
        forecast = self._forecast
        trouble = wrapped(self._trouble, width, "$bad") if self._trouble else []
        caveats = (
            trouble
            + paragraphs(self._rating, width, "bold")
            + paragraphs(self._warnings, width, "$warn")
        )
        below = [BLANK, *wrapped(view.ASSUMPTION, width, DIM)]
        if not forecast.tally.fights:
            return [Content.styled("Playing the first fights…", "$accent"), BLANK, *caveats, *below]
        result = view.as_json(forecast.start, forecast.tally)
        rows, goals = list(view.report(result)), list(view.goal_rows(result))
        middle, left = rows.index(view.ForecastRow(view.WHO_FALLS)), width * 2 // 5
        above = [*_bars(goals, width, width // 2), BLANK] if goals else []
        wins = _bars(rows[:middle], left, left // 3)
        falls = _bars(rows[middle:], width - left, (width - left) // 3)
        # What was left out comes first, where a small screen shows it without scrolling.
        return ([*caveats, BLANK] if caveats else []) + above + beside(wins, falls, left) + below


def _bars(rows: Sequence[view.ForecastRow], width: int, widest_label: int) -> list[Content]:
    bars = [row for row in rows if row.share is not None]
    label = min(widest_label, max(cell_len(row.label) for row in bars))
    size = max(4, min(24, width - label - 3 - max(cell_len(row.text) for row in bars)))
    lines: list[Content] = []
    for row in rows:
        if row.share is None:
            lines += [BLANK, Content.styled(row.label, HEADING)]
        else:
            style = DIM if row.friendly is None else "$friend" if row.friendly else "$foe"
            bar = fitted(row.bar(size), size + 1), style
            lines.append(Content.assemble(f"{fitted(row.label, label)} ", bar, row.text))
    return lines[1:]
