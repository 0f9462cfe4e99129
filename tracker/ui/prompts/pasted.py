"""Several pasted lines, shown as the commands that they make. Enter runs them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from textual.binding import Binding

from tracker.language.parser import read_head
from tracker.model import limits
from tracker.model.errors import Refused, TrackerError
from tracker.model.text import plural
from tracker.table.views.choices import Choice
from tracker.ui.fight.view_model import FightModel
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.prompt import CANCEL, LIST_KEYS, Prompt

_TAKE_STAT_BLOCKS = ("", "add", "import")


def offer_lines(model: FightModel, before: str, lines: list[str], after: str) -> bool:
    """List the commands that the lines make between those texts, and say whether they make any.

    On an empty line each is a command, and after a verb each is what the verb is given.
    """
    if before.strip() in _TAKE_STAT_BLOCKS and _offer_stat_blocks(model, "\n".join(lines)):
        return True
    if len(lines) > limits.COMBATANTS:
        raise Refused(f"Nothing was pasted: a paste is at most {limits.COMBATANTS:,} lines long")
    if not (before + after).strip():
        model.router.open(PastedLines(model, lines, are_independent=False))
        return True
    try:
        head = read_head(model.fight, before)
        is_add = bool(head.verb) and model.table.rules.action(head.verb).verb == "add"
    except TrackerError:
        return False
    if not head.verb or ((head.rest or after.strip()) and not is_add):
        return False
    verb = "add " if head.rest else f"{before.strip()} "
    # Lines copied from a script have the verb already.
    commands = [verb + line.strip().removeprefix(verb) for line in lines]
    if head.rest:
        commands[0] = before + lines[0]
    commands[-1] += after
    model.router.open(PastedLines(model, commands, are_independent=is_add))
    return True


def _offer_stat_blocks(model: FightModel, text: str) -> bool:
    # The readers are loaded only now, to keep the launch quick.
    from tracker.table.pasted_blocks import has_stat_blocks
    from tracker.ui.prompts.pasted_blocks import PastedStatBlocks

    if not has_stat_blocks(text[: limits.PASTED_STAT_BLOCKS]):
        return False
    if len(text) > limits.PASTED_STAT_BLOCKS:
        raise Refused("Nothing was pasted: that is too long. Save it as a file, and import that")
    model.router.open(PastedStatBlocks(model, text))
    return True


@dataclass(eq=False)
class _Waiting:
    text: str
    refusal: str = ""


class PastedLines(Overlay, Prompt):
    """A line leaves the list once it has run. The list stays under any question that one asks."""

    KEYS = [Binding("enter", "run", "run them"), *LIST_KEYS, CANCEL]
    OTHER_HINTS = [("type", "to mend"), ("ctrl+u", "leave out")]
    panel_height, click_is_enter = 11, False

    def __init__(self, model: FightModel, lines: list[str], *, are_independent: bool) -> None:
        """Lines that are independent run even though an earlier one is refused."""
        self._waiting = [_Waiting(line.strip()[: limits.LINE_LENGTH + 1]) for line in lines]
        super().__init__(model.router, text=self._waiting[0].text)
        self.model, self._are_independent = model, are_independent
        self._running: _Waiting | None = None

    def heading(self) -> str:
        return f"{plural(len(self._waiting), 'pasted line')} to run"

    def inputs(self) -> object:
        return [(line.text, line.refusal) for line in self._waiting]

    def list_choices(self) -> Sequence[Choice]:
        return [Choice(line.text, line.text, refusal=line.refusal) for line in self._waiting]

    def holds_typing(self) -> bool:
        return True

    def set_text(self, text: str) -> None:
        self._waiting[self.chosen].text = self.text = text

    def action_step(self, rows: int) -> None:
        self.chosen = min(len(self._waiting) - 1, max(0, self.chosen + rows))
        self.text = self._waiting[self.chosen].text

    def action_cancel(self) -> None:
        self.router.close_top()
        self.router.say(f"{plural(len(self._waiting), 'pasted line')} not run", "$warn")

    def outlasts_a_command(self) -> bool:
        self._waiting = [line for line in self._waiting if line is not self._running]
        self.text = self._waiting[0].text if self._waiting else ""
        return bool(self._waiting)

    async def action_run(self) -> None:
        router, refusals, notices = self.router, [], []
        self.action_step(-self.chosen)
        router.modes[1:] = [self]  # The palette or question that took the paste has done its job.
        for line in list(self._waiting):
            self._running, line.refusal = line, ""
            router.say("")
            try:
                if line.text.strip():
                    await self.model.run(line.text)
                else:
                    router.close_prompts()
                notices.append(router.message)
            except Refused as refusal:
                line.refusal = str(refusal)
                refusals.append(line.refusal)
            if router.modes[-1] is not self or (line.refusal and not self._are_independent):
                break
        # A refusal comes first, as there may not be room for all that was said.
        said = dict.fromkeys(filter(None, [*refusals, *notices]))
        router.say(" · ".join(said), "$bad" if refusals else "$warn")
