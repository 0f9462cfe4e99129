"""Several pasted lines, shown as the commands that they make. Enter runs them."""

from __future__ import annotations

from dataclasses import dataclass

from tracker.language.parser import read_head
from tracker.model import limits
from tracker.model.errors import Refused, TrackerError
from tracker.model.text import plural
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.toolkit.boxes import box
from tracker.ui.toolkit.editor import Editor
from tracker.ui.toolkit.lines import Line, Span, Target, fit, restyled, window
from tracker.ui.toolkit.lists import STEPS
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel


def offer_lines(model: FightViewModel, before: str, lines: list[str], after: str) -> bool:
    """Lists the commands that lines make, pasted between those texts. Returns whether they can.

    On an empty line each is a command, and after a verb each is what the verb is given.
    """
    if len(lines) > limits.COMBATANTS:
        raise Refused(f"Nothing was pasted: a paste is at most {limits.COMBATANTS:,} lines long")
    if not (before + after).strip():
        model.router.push(PastedLines(model, lines, are_independent=False))
        return True
    try:
        head = read_head(model.fight, before)
        is_add = bool(head.verb) and model.table.rules.action(head.verb).verb == "add"
    except TrackerError:
        return False
    if not head.verb or ((head.rest or after.strip()) and not is_add):
        return False
    verb = "add" if head.rest else before.strip()
    commands = [_after_verb(verb, line.strip()) for line in lines]
    if head.rest:
        commands[0] = before + lines[0]
    commands[-1] += after
    model.router.push(PastedLines(model, commands, are_independent=is_add))
    return True


def _after_verb(verb: str, line: str) -> str:
    """Lines copied from a script have the verb already."""
    return line if line.startswith(f"{verb} ") else f"{verb} {line}"


@dataclass
class _Waiting:
    editor: Editor
    refusal: str = ""


class PastedLines(Mode):
    """A line leaves the list once it has run. The list stays under any question that one asks."""

    takes_text = True

    def __init__(self, model: FightViewModel, lines: list[str], *, are_independent: bool) -> None:
        """Lines that are independent run even though an earlier one is refused."""
        self.model, self.are_independent = model, are_independent
        self.waiting = [_Waiting(Editor(line.strip()[: limits.LINE_LENGTH + 1])) for line in lines]
        self.chosen = 0
        self._running: _Waiting | None = None

    def key(self, key: str) -> None:
        if key == "escape":
            self.model.router.pop()
            self.model.router.say(f"{plural(len(self.waiting), 'pasted line')} not run", "warn")
        elif key == "enter":
            self._run()
        elif key in STEPS:
            self.chosen = min(len(self.waiting) - 1, max(0, self.chosen + STEPS[key]))
        else:
            self.waiting[self.chosen].editor.key(key)

    def paste(self, text: str) -> None:
        self.waiting[self.chosen].editor.insert(text)

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.chosen = target[1]
        super().click(target)

    def outlasts_command(self) -> bool:
        self.waiting = [one for one in self.waiting if one is not self._running]
        return bool(self.waiting)

    def _run(self) -> None:
        router, said = self.model.router, []
        self.chosen = 0
        # The palette or question that took the paste has done its job.
        router.modes[1:] = [self]
        for line in list(self.waiting):
            self._running, router.message = line, Span("")
            if line.editor.text.strip():
                line.refusal = self.model.run(line.editor.text)
            else:
                line.refusal = ""
                router.back_to_base()
            said.append(Span(line.refusal, "bad") if line.refusal else router.message)
            if router.modes[-1] is not self or (line.refusal and not self.are_independent):
                break
        # A refusal comes first, as there may not be room for all that was said.
        said = sorted((one for one in said if one.text), key=lambda one: one.style != "bad")
        if said:
            router.say(" · ".join(dict.fromkeys(one.text for one in said)), said[0].style)

    def draw(self, width: int, height: int) -> list[Line]:
        hints = [
            ("enter", "run them"),
            ("↑↓", "choose"),
            ("type", "to mend"),
            ("ctrl+u", "leave out"),
            ("esc", "cancel"),
        ]
        return fight_screen(self.model, Overlay(hints, self._panel), width, height)

    def _panel(self, width: int, height: int) -> list[Line]:
        count = len(self.waiting)
        body = [self._row(at, width - 4) for at in window(count, height - 2, self.chosen)]
        title = f"{plural(count, 'pasted line')} to run"
        return box(title, body, width, height, corner=f"{self.chosen + 1}/{count}", focused=True)

    def _row(self, index: int, width: int) -> Line:
        line, here = self.waiting[index], index == self.chosen
        text = line.editor.draw(width) if here else [Span(f"  {line.editor.text}")]
        refusal = [Span(f"  ✗ {line.refusal}", "warn")] if line.refusal else []
        style = "on:selection" if here else ""
        return restyled(fit([*text, *refusal], width), style, ("row", index))
