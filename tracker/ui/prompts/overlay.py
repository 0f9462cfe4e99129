"""The base of every mode that appears on the fight's own screen."""

from __future__ import annotations

from tracker.model.state import Encounter
from tracker.ui.fight.view_model import FightModel
from tracker.ui.mode import Mode
from tracker.ui.widgets.squares import Cursor


class Overlay(Mode):
    model: FightModel
    panel_height = 0  # A prompt is shown in a panel of this many rows.

    @property
    def preview(self) -> Encounter | None:
        """Return what the panes are to show, if a command is half done."""
        return None

    def cursor(self) -> Cursor | None:
        return None
