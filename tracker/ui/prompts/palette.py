"""The palette: one line to type on, and everything that it could mean."""

from __future__ import annotations

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from tracker.controls.palette_entries import HOTKEY, PaletteEntries
from tracker.engine.state.common import ACTED
from tracker.language.parser import Head, read_head
from tracker.missions.victory import is_decided
from tracker.model.errors import Refused, TrackerError
from tracker.narration.audience import LogLine
from tracker.table.views import answers, offers
from tracker.table.views.choices import Choice
from tracker.table.views.unused_words import usage_in
from tracker.ui.fight.view_model import FightModel
from tracker.ui.mode import Hint
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.pasted import offer_lines
from tracker.ui.prompts.prompt import CANCEL, COMPLETE, LIST_KEYS, Prompt
from tracker.ui.prompts.questions import AskDice, AskList
from tracker.ui.text import DIM
from tracker.ui.widgets.log import log_tail


async def open_palette(
    model: FightModel, text: str = "", asks: str = "", *, is_an_attack: bool = False
) -> None:
    """Open it, with what the tracker would do if the usual attack is not possible."""
    fight = model.table.fight(model.context)
    actor, attack = fight.active, model.table.rules.system.usual_attack
    palette = Palette(model, text)
    palette.asks, palette.is_an_attack = asks, is_an_attack
    is_wanted = actor and (text.startswith(attack) if text else not actor[ACTED])
    if (
        is_wanted
        and not is_decided(fight)
        and not offers.of_line(fight, text or attack).is_possible
    ):
        planned = (offers.of_line(fight, line) for line in (await model.planner.wait()).lines)
        possible = [offer for offer in planned if offer.action.cost and offer.is_possible]
        palette.suggested = [offer.choice("The tracker would") for offer in possible[:3]]
    model.router.open(palette)


class Palette(Overlay, Prompt):
    KEYS = [Binding("enter", "take", "go"), COMPLETE, *LIST_KEYS, CANCEL]
    panel_height = 11
    placeholder = "type to find an action or a command"

    def __init__(self, model: FightModel, text: str = "", earned: Sequence[LogLine] = ()) -> None:
        """`earned` is what has just won a follow-up. Until the GM types, only those are listed."""
        super().__init__(model.router, text=text)
        self.model, self._earned, self._context = model, earned, model.context
        self.suggested: Sequence[Choice] = ()
        self.asks = ""  # what to type next, where the line as begun would only be refused
        self.is_an_attack = False  # The attack key has written the line.
        self._lines_back = 0  # how far Up has gone through earlier lines

    def _head(self) -> Head | None:
        """Return the actor and the verb while the verb is being typed, and otherwise None."""
        try:
            head = read_head(self.model.fight, self.text)
        except TrackerError:
            return None
        return None if head.rest or (head.verb and self.text.endswith(" ")) else head

    def _entries(self, head: Head) -> PaletteEntries:
        return self.model.palette_entries(head.actor.id if head.actor else None, head.forced)

    def inputs(self) -> object:
        return self.text, self._context, self.model.fight

    def list_choices(self) -> Sequence[Choice]:
        if (head := self._head()) is None:
            return self._readings()
        entries = self._entries(head)
        if head.verb:
            return entries.found_by(head.verb) or self._readings()
        if self._earned and not self.text:
            return [offer.choice() for offer in entries.earned]
        return [*(() if self.text else self.suggested), *entries.in_groups]

    def _readings(self) -> list[Choice]:
        """Return the rows for a line that is past its verb, or that has no known verb."""
        if self.asks and self.text == self.first_text:
            return [Choice(self.text, self.asks)]
        table = self.model.table
        fight = table.fight(self._context)
        typed = offers.describe_line(fight, self.text)
        if typed.refusal and (found := self.model.palette_entries().found_by(self.text.strip())):
            # The words may only describe a row, as "end fight" and "map editor" do.
            is_described = found[0].label.lower().split()[0] == self.text.lower().split()[0]
            return [*found, typed] if is_described or not self._usage() else [typed, *found]
        is_whole = bool(self._lines_back or typed.refusal)
        first, *rest = answers.for_a_line(fight, typed, table.library.names, is_whole=is_whole)
        instead = self.suggested if typed.refusal and self.text == self.first_text else ()
        return [
            first,
            *instead,
            *(row._replace(group="Or type" if instead else "") for row in rest),
        ]

    def _usage(self) -> str:
        fight = self.model.fight
        try:
            return usage_in(fight, self.model.table.rules.action(read_head(fight, self.text).verb))
        except TrackerError:
            return ""

    def heading(self) -> str:
        if self._earned and not self.text:
            return "Follow up now, or esc to decide later"
        if (head := self._head()) and self.model.fight.running:
            entries = self._entries(head)
            if entries.quick_moves.verbs and not head.actor:
                return f"Anyone → {entries.target}" if entries.target else "Anyone"
            return " → ".join(who.name for who in (entries.actor, entries.target) if who)
        return (not head and self._usage()) or "Command"

    def introduction(self, width: int, room: int) -> list[Content]:
        if not self.text and self.model.palette_entries().quick_moves.verbs:
            return [
                Content.styled(
                    "Type a row's two letters, then the dice. For 10, 11, 12, type 0, 1, =", DIM
                )
            ]
        return [] if self.text else log_tail(reversed(self._earned), width, min(3, room - 5))

    def hints(self) -> list[Hint]:
        *first, last = super().hints()
        if self._awaits_a_total():
            return [("19", "their total"), *first, last]
        if self.text:
            return [*first, ("verb!", "override"), last]
        return [*first, ("←→", "target"), ("↑", "earlier lines"), last]

    def set_text(self, text: str) -> None:
        self._lines_back = self._lines_back if text == self.text else 0
        super().set_text(text)

    async def press_unbound(self, key: str) -> None:
        if key.isdecimal() and self._awaits_a_total():
            await self._begin_the_roll(key)
        elif key in ("left", "right") and not self.text:
            self.model.selection.move(self.model.fight, 1 if key == "right" else -1)
            self._aim_again()
        elif key in ("home", "end") and not self.text:
            self.chosen = 0 if key == "home" else len(self.choices) - 1
        else:
            await super().press_unbound(key)

    def _awaits_a_total(self) -> bool:
        """Say whether the line is a player's attack, just as the attack key has written it."""
        fight = self.model.fight
        is_untouched = self.is_an_attack and self.text == self.first_text and not self.chosen
        is_possible = is_untouched and self.choice is not None and bool(self.choice.chance)
        return bool(
            is_possible and fight.active and fight.rules.base.is_asked_for_totals(fight.active)
        )

    async def _begin_the_roll(self, digit: str) -> None:
        """Make the attack with the usual weapon, and take the digit as the start of its total."""
        await self.press("enter")
        if isinstance(asking := self.router.modes[-1], AskList) and asking.question.optional:
            await asking.press("enter")
        if isinstance(asking := self.router.modes[-1], AskDice):
            await asking.press(digit)

    def _aim_again(self) -> None:
        """Follow the selection. An action that the GM has moved to stays chosen."""
        line = self.choices[self.chosen].value if self.chosen else None
        self._context, self.suggested = self.model.context, ()
        lines = [choice.value for choice in self.choices]
        self.chosen = lines.index(line) if line in lines else 0

    async def point_at(self, target: object) -> None:
        if isinstance(target, str):
            self.model.selection.pick(target)
            self._aim_again()
        await super().point_at(target)

    async def paste_lines(self, lines: list[str]) -> bool:
        before, after = self.text_around_the_cursor()
        return offer_lines(self.model, before, lines, after)

    def action_step(self, rows: int) -> None:
        """Up from the top row goes back through earlier lines, and Down comes forward again."""
        if self.chosen or not (rows == -1 or (rows == 1 and self._lines_back)):
            self.chosen = min(len(self.choices) - 1, max(0, self.chosen + rows))
        elif self._lines_back or not self.text:
            earlier = self.model.earlier_lines
            self._lines_back = min(len(earlier), self._lines_back - rows)
            self.text = earlier[-self._lines_back] if self._lines_back else ""

    def action_complete(self) -> None:
        if self.choice and self.choice.value.startswith(HOTKEY):
            self.set_text(self.choice.label.lower().replace(" ", "-"))
        elif self.choice and self._head():
            self.set_text(self.completed_to(self.choice))
        else:
            super().action_complete()

    async def action_take(self) -> None:
        assert self.choice is not None
        line, is_a_verb = self.choice.value, bool(self._head() and self.choice.label)
        if line.startswith(HOTKEY):
            self.router.close_top()
            await self.model.do(line.removeprefix(HOTKEY))
        elif line != self.text and self.choice.is_unfinished:
            self.set_text(line)
        else:
            try:
                await self.model.run(line)
            except Refused:
                if is_a_verb:  # Its other targets and items are then listed.
                    self.set_text(f"{line} ")
                raise
