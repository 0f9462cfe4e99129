"""This page shows a forecast, and updates it as the worker processes play more fights."""

from __future__ import annotations

import threading
from collections.abc import Sequence

from tracker.model.errors import TrackerError
from tracker.model.state import Encounter
from tracker.model.text import clean
from tracker.table import faults
from tracker.table.views.forecast import (
    ASSUMPTION,
    WHO_FALLS,
    ForecastRow,
    as_json,
    report,
    warnings,
)
from tracker.tactics.forecast import Forecast, Opening, usual_jobs
from tracker.tactics.workers import Workers
from tracker.ui.app_router import AppRouter
from tracker.ui.modes.dialogs import Pager
from tracker.ui.toolkit.boxes import beside
from tracker.ui.toolkit.lines import Line, Span, cells, fit, pad, paragraph

_FIGHTS = 2_000


class ForecastPage(Pager):
    def __init__(self, router: AppRouter, state: Encounter) -> None:
        super().__init__(router, {"Forecast": self._page})
        self._forecast, self._trouble = Forecast(Opening(state), _FIGHTS), ""
        self._warnings: list[str] = []
        self._workers = Workers(usual_jobs(), in_the_background=True)
        self._is_stale = False
        self._thread = threading.Thread(target=self._gather, daemon=True)
        self._thread.start()

    def _gather(self) -> None:
        try:
            with self._workers:
                self._warnings = warnings(self._forecast.start)
                for _ in self._forecast.run(self._workers):
                    self._redraw()
        except (TrackerError, OSError) as error:
            self._trouble = clean(str(error))
        except Exception as error:
            self._trouble = faults.report(error, "the forecast")
        self._redraw()

    def _redraw(self) -> None:
        self._is_stale = True
        if self.router.wake:
            self.router.wake()

    def close(self) -> str:
        self._workers.stop()
        return ""

    def draw(self, width: int, height: int) -> list[Line]:
        if self._is_stale:
            self._is_stale, self._drawn = False, None
        return super().draw(width, height)

    def _page(self, width: int) -> list[Line]:
        forecast = self._forecast
        notes = [*paragraph(self._trouble, width, "bad")] if self._trouble else []
        notes += [line for warning in self._warnings for line in paragraph(warning, width, "warn")]
        notes += paragraph(ASSUMPTION, width, "dim")
        if not forecast.tally.fights:
            return [[Span("Playing the first fights…", "accent")], [], *notes]
        rows = list(report(as_json(forecast.start, forecast.tally)))
        middle = rows.index(ForecastRow(WHO_FALLS))
        left, right = rows[:middle], rows[middle:]
        half = width * 2 // 5
        columns = [_drawn(left, half), _drawn(right, width - half)]
        depth = max(map(len, columns))
        sizes = (half, width - half)
        filled = [
            [fit(line, size) for line in [*lines, *[Line()] * depth][:depth]]
            for lines, size in zip(columns, sizes, strict=True)
        ]
        return [*beside(*filled), [], *notes]


def _drawn(rows: Sequence[ForecastRow], width: int) -> list[Line]:
    bars = [row for row in rows if row.share is not None]
    label = min(width // 3, max(cells(row.label) for row in bars))
    size = max(4, min(24, width - label - 3 - max(cells(row.text) for row in bars)))
    lines: list[Line] = []
    for row in rows:
        if row.share is None:
            lines += [*([Line()] if lines else []), [Span(row.label, "accent bold")]]
        else:
            ink = "dim" if row.friendly is None else "friend" if row.friendly else "foe"
            lines.append(
                [
                    Span(pad(row.label, label) + " "),
                    Span(pad(row.bar(size), size + 1), ink),
                    Span(row.text),
                ]
            )
    return lines
