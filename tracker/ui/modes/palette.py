"""The action palette: one line to type on, and what it could mean."""

from __future__ import annotations

from collections.abc import Sequence

from tracker.engine.state.common import ACTED
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language import completion
from tracker.language.parser import Head, read_head
from tracker.model.errors import TrackerError
from tracker.narration.audience import LogLine
from tracker.ui import offers
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.panes.log import log_tail
from tracker.ui.toolkit.boxes import box
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Target
from tracker.ui.toolkit.lists import STEPS, Row, draw_rows
from tracker.ui.toolkit.router import LineMode
from tracker.ui.view_model import FightViewModel


class Palette(LineMode):
    def __init__(
        self, model: FightViewModel, text: str = "", earned: Sequence[LogLine] = ()
    ) -> None:
        """`earned` is what has just won a follow-up; until the GM types, only those are listed."""
        self.model, self.editor, self.earned = model, Editor(text), earned
        self._begun_with, self.chosen = text, 0
        self.recalled = 0  # how many lines back
        self.context = model.context

    def _new_fight(self) -> Fight:
        return Fight(self.model.table.state, self.model.table.rules, self.context)

    def _head(self) -> Head | None:
        """The actor and the verb while the verb is being typed; otherwise None."""
        text = self.editor.text
        try:
            head = read_head(self.model.fight, text)
        except TrackerError:
            return None
        return None if head.rest or (head.verb and text.endswith(" ")) else head

    def _parties(self, head: Head | None) -> tuple[Fighter | None, Fighter | None]:
        fight = self.model.fight
        actor = (head and head.actor) or fight.active
        return actor, next(
            (who for who in map(fight.get, self.context.aim) if who and who != actor), None
        )

    @property
    def rows(self) -> Sequence[Row]:
        self.context = self.model.context
        key = self.editor.text, self.context, bool(self.earned)
        return self.model.cache.get("palette rows", key, self._rows)

    def _rows(self) -> Sequence[Row]:
        text, head = self.editor.text, self._head()
        if head is not None:
            actor, target = (
                who.id if who else None for who in (head.actor, self._parties(head)[1])
            )
            everything = self.model.cache.get(
                "offers",
                (actor, head.forced, self.context),
                lambda: offers.everything(self._new_fight(), actor, head.forced, target),
            )
            if self.earned and not text:
                return offers.Rows(everything[: len(offers.follow_ups(self.model.fight))])
            if not text and self._attack_is_out_of_reach(everything):
                everything = [*self._likely(), *everything]
            if found := offers.ranked(everything, head.verb):
                return found
        fight = self._new_fight()
        completed = completion.completions(fight, text, self.model.table.library.names)
        row = offers.of_line(fight, text)
        is_stuck = row.refusal and text == self._begun_with and text.startswith(self._usual_attack)
        instead = [one.row for one in self._likely()] if is_stuck else []
        return [row, *instead, *(Row(*one) for one in completed)]

    @property
    def _usual_attack(self) -> str:
        return self.model.table.rules.system.usual_attack

    def _attack_is_out_of_reach(self, everything: Sequence[offers.Offer]) -> bool:
        """Once they have acted, the rest of a turn is seldom wanted, and not worth the wait."""
        actor, first = self.model.fight.active, everything[0]
        is_fresh = actor is not None and not actor[ACTED]
        return (
            is_fresh and first.action.verb == self._usual_attack and bool(first.judged[1].reasons)
        )

    def _likely(self) -> list[offers.Offer]:
        return self.model.cache.get("likely offers", None, lambda: offers.likely(self._new_fight()))

    def key(self, key: str) -> None:
        before = self.editor.text
        if key == "escape":
            self.model.router.pop()
        elif key == "enter":
            self._submit()
        elif key == "tab":
            self._complete()
        elif key in STEPS:
            self._step(STEPS[key])
            return
        elif key in ("left", "right") and not before:
            self.model.move_selection(1 if key == "right" else -1)
        elif key in ("home", "end") and not before:
            self.chosen = 0 if key == "home" else len(self.rows) - 1
        else:
            self.editor.key(key)
        if self.editor.text != before:
            self.chosen = self.recalled = 0

    def paste(self, text: str) -> None:
        super().paste(text)
        self.chosen = self.recalled = 0

    def paste_lines(self, lines: list[str]) -> bool:
        from tracker.ui.modes.pasted import offer_lines

        text, at = self.editor.text, self.editor.at
        return offer_lines(self.model, text[:at], lines, text[at:])

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.chosen = target[1]
            self.key("enter")
        elif target[0] in ("who", "token"):
            self.model.selected = str(target[1])
        super().click(target)

    def _step(self, by: int) -> None:
        """Up from the top row goes back through earlier lines, and Down comes forward again."""
        recall = self.model.recall
        if self.chosen == 0 and (by == -1 or (by == 1 and self.recalled)):
            if self.recalled or not self.editor.text:
                self.recalled = min(len(recall), self.recalled - by)
                self.editor.set(recall[-self.recalled] if self.recalled else "")
        else:
            self.chosen = min(len(self.rows) - 1, max(0, self.chosen + by))

    def _complete(self) -> None:
        rows = self.rows
        if rows[0].value != self.editor.text or self._head() is not None:
            self.editor.set(f"{rows[self.chosen].value} ")
        elif len(rows) > 1:
            self.editor.set(rows[max(1, self.chosen)].value)

    def _submit(self) -> None:
        choosing_verb = self._head() is not None
        row = self.rows[self.chosen] if choosing_verb or self.chosen else None
        line = row.value if row else self.editor.text
        if row and not choosing_verb and line.endswith(("/", "=")):
            self.editor.set(line)
        elif refusal := self.model.run(line):
            if choosing_verb and row and row.label:  # so that other targets and items are listed
                self.editor.set(f"{line} ")
            self.model.router.say(refusal, "bad")

    def draw(self, width: int, height: int) -> list[Line]:
        hints = [
            ("enter", "go"),
            ("tab", "complete"),
            ("↑↓", "choose, recall"),
            ("←→", "target"),
            ("verb!", "override"),
            ("esc", "close"),
        ]
        return fight_screen(self.model, Overlay(hints, self._panel), width, height)

    def _panel(self, width: int, height: int) -> list[Line]:
        rows, inner = self.rows, width - 4
        self.chosen = min(self.chosen, len(rows) - 1)
        won = (
            log_tail(reversed(self.earned), inner, min(3, height - 8))
            if not self.editor.text
            else []
        )
        room = height - 3 - len(won)
        listed = draw_rows(rows, self.chosen, inner, room)
        body = [*won, *listed, *[Line()] * (room - len(listed)), self.editor.draw(inner)]
        count = f"{self.chosen + 1}/{len(rows)}" if len(rows) > 1 else ""
        return box(self._title(), body, width, height, corner=count, focused=True)

    def _title(self) -> str:
        head = self._head()
        if self.earned and not self.editor.text:
            return "Follow up now, or esc to decide later"
        if head is None:
            try:
                return self.model.table.rules.action(
                    read_head(self.model.fight, self.editor.text).verb
                ).usage
            except TrackerError:
                return "Command"
        return (
            " → ".join(who.name for who in self._parties(head) if who)
            if self.model.fight.running
            else "Command"
        )
