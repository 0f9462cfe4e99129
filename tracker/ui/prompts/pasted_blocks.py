"""A pasted stat block, shown as it was read. Enter adds the creature."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap

from textual.binding import Binding

from tracker.model.text import listing
from tracker.table import pasted_blocks
from tracker.table.views.choices import Choice
from tracker.ui.fight.view_model import FightModel
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.prompt import CANCEL, LIST_KEYS, Prompt

_ROOM_AT_80_COLUMNS = 71  # for a label and its words
_LEAST_ROOM = 30


class PastedStatBlocks(Overlay, Prompt):
    KEYS = [Binding("enter", "add", "add"), *LIST_KEYS, CANCEL]
    panel_height, click_is_enter = 13, False
    takes_text = takes_paste = False

    def __init__(self, model: FightModel, text: str) -> None:
        names, self._rows = pasted_blocks.preview(model.fight, text)
        super().__init__(model.router, f"Add {listing(names, 'and', most=3)}, read like this?")
        self.model, self._pasted = model, text

    def list_choices(self) -> Sequence[Choice]:
        """Return the rows wrapped, since a list would cut off the end of a long one unseen."""
        room = _ROOM_AT_80_COLUMNS - max((len(label) for label, _ in self._rows), default=0)
        return [
            Choice(label, "" if number else label, line)
            for label, words in self._rows
            for number, line in enumerate(wrap(words, max(_LEAST_ROOM, room)) or [""])
        ]

    async def action_add(self) -> None:
        await self.model.run(pasted_blocks.import_command(self._pasted))
