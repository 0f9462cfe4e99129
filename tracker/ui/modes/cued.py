"""Offers a command that the last one called for. Any other key goes on with the fight."""

from __future__ import annotations

from collections.abc import Sequence

from tracker.engine.state.command import Cue
from tracker.language.spelling import spell
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.toolkit.lines import Line, Span
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel


class Cued(Mode):
    follows_keymap = True

    def __init__(self, model: FightViewModel, cues: Sequence[Cue]) -> None:
        self.model, self.cues = model, cues

    def key(self, key: str) -> None:
        model, router = self.model, self.model.router
        router.pop()
        if key == "enter":
            model.run_or_say(spell(model.fight, self.cues[0].command))
        elif key != "escape":
            router.modes[-1].key(key)
            return
        if self.cues[1:] and len(router.modes) == 1:
            router.push(Cued(model, self.cues[1:]))

    def draw(self, width: int, height: int) -> list[Line]:
        prompt = [
            Span(f" {self.cues[0].prompt}", "accent bold reverse"),
            Span(" ", "accent reverse"),
        ]
        hints = [("enter", "yes"), ("esc", "no"), ("any other key", "goes on")]
        return fight_screen(self.model, Overlay(hints, prompt=prompt), width, height)
