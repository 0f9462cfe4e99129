"""A pasted stat block, shown as it was read. Enter adds the creature."""

from __future__ import annotations

from collections.abc import Sequence

from textual.binding import Binding

from tracker.model.text import listing
from tracker.table import pasted_blocks
from tracker.table.views.choices import Choice
from tracker.ui.fight.view_model import FightModel
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.prompt import CANCEL, LIST_KEYS, Prompt


class PastedStatBlocks(Overlay, Prompt):
    KEYS = [Binding("enter", "add", "add"), *LIST_KEYS, CANCEL]
    panel_height, click_is_enter = 13, False
    takes_text = takes_paste = False

    def __init__(self, model: FightModel, text: str) -> None:
        names, self._rows = pasted_blocks.preview(model.fight, text)
        super().__init__(model.router, f"Add {listing(names, 'and', most=3)}, read like this?")
        self.model, self._pasted = model, text

    def list_choices(self) -> Sequence[Choice]:
        return [Choice(label, label, words) for label, words in self._rows]

    async def action_add(self) -> None:
        await self.model.run(pasted_blocks.import_command(self._pasted))
