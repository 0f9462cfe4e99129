"""The pane of clocks and triggers, which is shown only if there are any."""

from __future__ import annotations

from textual.content import Content

from tracker.engine.state.fight import Fight
from tracker.table.views.pending_triggers import pending_triggers
from tracker.table.views.pips import clock_faces
from tracker.ui.text import DIM, packed, spread
from tracker.ui.widgets.pane import Pane


class Coming(Pane):
    BORDER_TITLE = "Coming"
    _fight: Fight
    _key = ""  # It lists the triggers.

    def show(self, fight: Fight, key: str) -> None:
        self._fight, self._key = fight, key
        self.display = bool(fight.state.clocks or fight.state.triggers)
        if self.display:
            self.update((fight, self.app.size))

    def lines(self, width: int, height: int) -> list[Content]:
        room, state = max(2, min(5, self.app.size.height // 8 - 1)), self._fight.state
        faces = (Content.styled(face, "$accent") for face in clock_faces(self._fight))
        clocks = packed(faces, width)[:room]
        triggers = pending_triggers(self._fight, room - len(clocks))
        lines = [*clocks, *map(Content, triggers)]
        if more := len(state.triggers) - len(triggers):
            lines[-1] = spread(lines[-1], Content.styled(f" {self._key}: {more} more", DIM), width)
        return lines
