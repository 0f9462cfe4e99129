"""The home screen: resume a fight, begin one, or look after the saves."""

from __future__ import annotations

import time
from functools import partial

from tracker import rules
from tracker.engine.state.names import new_name
from tracker.model.errors import Refused
from tracker.model.text import clean
from tracker.storage import catalogue, moved_saves
from tracker.storage.catalogue import Listed
from tracker.storage.typed_paths import as_path, path_completions
from tracker.table import saves
from tracker.ui.app_router import AppRouter
from tracker.ui.modes import opening
from tracker.ui.modes.dialogs import VI_STEPS, Menu, NamedMenu, Pager, Prompt
from tracker.ui.modes.fight import WHO_ROLLS
from tracker.ui.modes.pages import keys_page
from tracker.ui.toolkit.boxes import box, hint_bar, title_bar
from tracker.ui.toolkit.lines import Line, Span, Target, fit, pad, paragraph, restyled, window
from tracker.ui.toolkit.lists import Row
from tracker.ui.toolkit.router import Mode

_HINTS = (
    *(("enter", "open"), ("n", "new"), ("o", "open file"), ("r", "rename"), ("c", "copy")),
    *(("a", "archive"), ("T", "theme"), ("?", "help"), ("q", "quit")),
)


def _ago(moment: float) -> str:
    minutes = int(time.time() - moment) // 60
    if minutes < 60:
        return f"{minutes} min ago" if minutes > 0 else "just now"
    return (
        f"{minutes // 60} h ago"
        if minutes < 24 * 60
        else time.strftime("%d %b %Y", time.localtime(moment))
    )


class Home(Mode):
    def __init__(self, router: AppRouter) -> None:
        self.router, self.chosen = router, 0
        self._look()

    def _look(self) -> None:
        """Lists the saves and examples anew. The entry None is the row that begins a new fight."""
        self.saves = catalogue.listed(self.router.saves)
        self.entries: list[Listed | None] = [*self.saves, None, *catalogue.examples()]
        self.chosen = min(self.chosen, len(self.entries) - 1)

    def key(self, key: str) -> None:
        router, entry = self.router, self.entries[self.chosen]
        if key in VI_STEPS:
            self.chosen = (self.chosen + VI_STEPS[key]) % len(self.entries)
        elif key == "enter" and entry:
            opening.open_file(router, entry.path)
        elif key in ("enter", "n"):
            router.push(
                Prompt(
                    router,
                    "What is the fight called?",
                    self._ask_rules,
                    time.strftime("Fight of %d %b"),
                )
            )
        elif key == "o":
            title = "Open a save, a prepared encounter or a spreadsheet"
            router.push(
                Prompt(
                    router,
                    title,
                    lambda path: opening.open_file(router, as_path(path)),
                    complete=path_completions,
                )
            )
        elif key in ("r", "c", "a"):
            self._look_after(key, entry)
        elif key == "T":
            router.next_theme()
        elif key == "?":
            router.push(Pager(router, {"Keys": partial(keys_page, router.keymap)}))
        elif key in ("q", "ctrl+c", "ctrl+q"):
            router.finished = True

    def click(self, target: Target) -> None:
        if target[0] == "row" and isinstance(target[1], int):
            self.chosen = target[1]
            self.key("enter")
        super().click(target)

    def _look_after(self, key: str, entry: Listed | None) -> None:
        if entry is None or entry not in self.saves:
            raise Refused("Only your own saves can be renamed, copied or archived")

        def rename(name: str) -> None:
            path = saves.rename(entry.path, name)
            moved_saves.remember(path, self.router.saves)
            self.router.pop()
            self.chosen = 0
            self._report(f"Renamed; the file is {path.name}")

        if key == "r":
            self.router.push(
                Prompt(self.router, f"A new name for {entry.name}", rename, entry.name)
            )
        elif key == "c":
            self.chosen = 0
            copy = saves.copy(entry.path)
            moved_saves.remember(copy, self.router.saves)
            self._report(f"Copied to {copy.name}")
        else:
            self._report(f"Moved to {saves.archive(entry.path)}")

    def _report(self, text: str) -> None:
        self.router.say(text)
        self._look()

    def _ask_rules(self, name: str) -> None:
        systems = [rules.ruleset(one) for one in rules.REGISTRY]
        rows = [
            Row(one.name, one.title, one.presentation.credit.partition(". ")[0]) for one in systems
        ]
        rows += [
            Row(f"{one.name}+{other.name}", f"{one.title} + {other.title}")
            for other in systems
            for one in systems
            if other.add_on and one is not other
        ]
        self.router.push(
            NamedMenu(
                self.router, "Which rules?", "", rows, partial(self._ask_dice, new_name(name))
            )
        )

    def _ask_dice(self, name: str, chosen_rules: str) -> None:
        def begin(dice: str) -> None:
            state = saves.with_recommended_rulings(saves.blank(name, chosen_rules, dice=dice))
            opening.show_fight(self.router, saves.begin(self.router.saves, state))

        self.router.push(Menu(self.router, "Who rolls the dice?", "", WHO_ROLLS, begin))

    def _whereabouts(self) -> str:
        """Of the chosen save, where its row does not tell."""
        entry = self.entries[self.chosen]
        if entry is None or self.chosen >= len(self.saves):
            return ""
        if entry.continued_in:
            return clean(f"This fight went on in {entry.continued_in}")
        return "" if entry.path.parent == self.router.saves else clean(f"In {entry.path}")

    def draw(self, width: int, height: int) -> list[Line]:
        message, inner = self.router.message, width - 4
        text, style = (
            (message.text, message.style) if message.text else (self._whereabouts(), "dim")
        )
        said = paragraph(f" {text}", width, style, indent=1)[:4]
        headings = {0: "Resume", len(self.saves): "Begin", len(self.saves) + 1: "Examples"}
        lines: list[Line] = []
        for index, entry in enumerate(self.entries):
            if index in headings:
                lines += [[], [Span(headings[index], "accent bold")]]
            if index == self.chosen:
                keep = len(lines)
            lines.append(self._row(index, entry, inner))
        room = height - 4 - len(said)
        body = [lines[at] for at in window(len(lines), room, keep)]
        top = title_bar(
            [Span("tracker", "accent bold"), Span(" · run the fight, not the arithmetic", "dim")],
            [],
            width,
        )
        pane = box(
            "Fights", body, width, room + 2, foot=[Span(f"saves: {self.router.saves}", "dim")]
        )
        return [top, *pane, *said, hint_bar(_HINTS, width)]

    def _row(self, index: int, entry: Listed | None, width: int) -> Line:
        here, name = index == self.chosen, min(40, max(12, width - 54))
        line = [Span("▸ " if here else "  ", "accent bold")]
        if entry is None:
            line += [Span("New fight", "bold" if here else "")]
        else:
            twin = sum(one.name == entry.name for one in self.saves) > 1 and index < len(self.saves)
            line += [
                Span(
                    pad(entry.path.stem if twin else entry.name, name) + " ", "bold" if here else ""
                ),
                Span(pad(entry.rules, 28), "dim"),
            ]
            if index < len(self.saves):
                line += [
                    Span(pad(entry.progress, 12), "bad" if entry.kind == "damaged" else ""),
                    Span(_ago(entry.changed), "dim"),
                ]
        return restyled(fit(line, width), "on:selection" if here else "", ("row", index))
