"""The fight screen's keys. Each opens another mode, begins a command or runs a whole one."""

from __future__ import annotations

from collections.abc import Callable

from tracker.engine.rulebook import book_of
from tracker.engine.state.fighter import Fighter
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.table.rescue import close_or_rescue, fallback_paths
from tracker.table.table import Table
from tracker.ui.app_router import AppRouter
from tracker.ui.fight_panes import Overlay
from tracker.ui.layout import fight_screen
from tracker.ui.modes.dialogs import Menu, Pager
from tracker.ui.modes.palette import Palette
from tracker.ui.modes.results import present, show_recap
from tracker.ui.panes.sheet import full_sheet_rows, sheet_title
from tracker.ui.toolkit.lines import Line, Target, labelled
from tracker.ui.toolkit.lists import Row
from tracker.ui.toolkit.router import Mode
from tracker.ui.view_model import FightViewModel

WHO_ROLLS = (
    Row("auto", "The tracker", "rolls everything"),
    Row("players", "The players", "roll for their characters, and you type what they get"),
    Row("ask", "The table", "rolls everything; an empty answer lets the tracker roll"),
)
# By the names of the bindings. {who} is the marked or the selection; {one} is the selection.
_BEGUN = {
    "actions": "",
    "damage": "damage {who} ",
    "heal": "hp {who} +",
    "status": "status {who} ",
    "add": "add ",
    "as": "{one}: ",
    "remove": "remove {who} ",
    "roll": "roll ",
    "import": "import ",
}
_WHOLE = {
    "next": "next",
    "next-side": "next side",
    "undo": "undo",
    "redo": "redo",
    "turn": "turn {one}",
    "raise": "raise {one}",
    "lower": "lower {one}",
    "clear": "clear {who}",
    "place": "place {who}",
    "delay": "delay",
    "delay-after": "delay {one}",
    "when": "when",
    "clock": "clock",
    "auto": "auto",
    "auto-npcs": "auto npcs",
    "suggest": "suggest",
    "forecast": "forecast",
}


class FightScreen(Mode):
    follows_keymap = True

    def __init__(self, router: AppRouter, table: Table) -> None:
        self.router, self.table, self.model = router, table, FightViewModel(router, table, present)

    def key(self, key: str) -> None:
        model = self.model
        name = "quit" if key in ("ctrl+c", "ctrl+q") else self.router.keymap.actions.get(key, "")
        if name in _BEGUN:
            self._begin(self._filled(_BEGUN[name]))
        elif name in _WHOLE:
            model.run_or_say(self._filled(_WHOLE[name]))
        elif name in ("up", "down"):
            model.move_selection(1 if name == "down" else -1)
        elif name:
            getattr(self, f"_on_{name.replace('-', '_')}")()
        elif key == "escape":
            model.marked.clear()
            model.browsing = model.map_fills_screen = False

    def click(self, target: Target) -> None:
        if target[0] in ("who", "token"):
            self.model.selected, self.model.browsing = str(target[1]), True
        super().click(target)

    def scroll(self, target: Target | None, by: int) -> bool:
        pane = (
            {"who": "roster", "square": "field", "token": "field"}.get(target[0], target[1])
            if target
            else None
        )
        if pane == "roster":
            self.model.move_selection(by)
        elif pane in ("log", "sheet", "field"):
            self.model.scrolled[str(pane)] += by
        return pane in ("roster", "log", "sheet", "field")

    def draw(self, width: int, height: int) -> list[Line]:
        hints = self.router.keymap.footer(preparing=not self.table.state.round)
        return fight_screen(self.model, Overlay(hints), width, height)

    def tick(self) -> bool:
        if not self.table.unsaved:
            return False
        self.table.save()
        return True

    def painted(self) -> None:
        self.table.file.write_last_good_copy()
        self.table.prepare()
        self.model.planner.begin()

    def close(self) -> str:
        return close_or_rescue(self.table)

    def _filled(self, template: str) -> str:
        if "{" not in template:
            return template
        return template.format(who=self.model.who, one=quote(self._selection().name))

    def _selection(self) -> Fighter:
        if (selection := self.model.selection) is None:
            raise Refused(f"Nobody is here yet: {self.router.keymap.key_of('add')} adds someone")
        return selection

    def _begin(self, text: str) -> None:
        self.router.push(Palette(self.model, text))

    def _on_fight(self) -> None:
        fight = self.table.fight(self.model.context)
        if command := book_of(fight).system.gms_attack(fight, self.model.selection):
            self._begin(f"{spell(fight, command)} ")
            return
        targets = (fight.get(one) for one in self.model.context.aim)
        target = next((f"{quote(who.name)} " for who in targets if who and who != fight.active), "")
        self._begin(f"{book_of(fight).system.usual_attack} {target}")

    def _on_blast(self) -> None:
        self._begin(self._filled(f"{self.table.rules.system.usual_blast} {{who}} "))

    def _on_move(self) -> None:
        system, actor = self.table.rules.system, self.model.fight.active
        if not system.usual_move or not actor:
            self.model.run_or_say(f"place {quote((actor or self._selection()).name)}")
        elif system.base.field_unit and not actor.at:
            self._begin(f"{system.usual_move} ")
        else:
            self.model.run_or_say(system.usual_move)

    def _on_repeat(self) -> None:
        if not self.model.last_line:
            raise Refused("There is no command to repeat yet")
        self.model.run_or_say(self.model.last_line)

    def _on_mark(self) -> None:
        self.model.marked ^= {self._selection().id}

    def _on_mark_run(self) -> None:
        ids = [who.id for who in self.model.order]
        here = ids.index(self._selection().id)
        marked = (at for at, one in enumerate(ids) if one in self.model.marked)
        there = min(marked, key=lambda at: abs(at - here), default=here)
        self.model.marked.update(ids[min(here, there) : max(here, there) + 1])

    def _on_mark_near(self) -> None:
        from tracker.ui.modes.cursor import MarkNear

        if not any(who.at for who in self.model.order):
            raise Refused(
                f"Nobody is on a square; {self.router.keymap.key_of('place')} places the selection"
            )
        self.router.push(MarkNear(self.model))

    def _on_hide(self) -> None:
        model = self.model
        if (up := model.fight.active) and up.record.hidden and not (model.marked or model.browsing):
            model.run_or_say(f"reveal {quote(up.name)}")
        else:
            model.run_or_say(
                f"{'reveal' if self._selection().record.hidden else 'hide'} {model.who}"
            )

    def _on_pane(self) -> None:
        self.model.shows_field = not self.model.field_is_shown
        self.model.field_is_shown = self.model.shows_field

    def _on_theme(self) -> None:
        self.router.next_theme()

    def _on_recap(self) -> None:
        show_recap(self.model)

    def _on_save_as(self) -> None:
        self.router.back_to_base()
        self._begin(f"save-as {fallback_paths(self.table)[0]}")

    def _on_sheet(self) -> None:
        who = self._selection()
        self.router.push(
            Pager(
                self.router, {sheet_title(who): lambda width: labelled(full_sheet_rows(who), width)}
            )
        )

    def _on_help(self) -> None:
        from tracker.ui.modes.pages import help_pages

        self.router.push(Pager(self.router, help_pages(self.router.keymap, self.model.fight)))

    def _on_edit(self) -> None:
        from tracker.ui.modes.edit import EditForm

        self.router.push(EditForm(self.model, self._selection()))

    def _on_build(self) -> None:
        from tracker.ui.modes.builder import Builder

        self.router.push(Builder(self.model))

    def _on_page(self) -> None:
        from tracker.ui.modes.sharing import Sharing

        self.router.push(Sharing(self.model))

    def _on_map(self) -> None:
        self.model.map_fills_screen = not self.model.map_fills_screen

    def _on_draw(self) -> None:
        from tracker.ui.modes.draw import Draw

        self.router.push(Draw(self.model))

    def _on_log(self, *, searching: bool = False) -> None:
        from tracker.ui.modes.logbook import Logbook

        self.router.push(Logbook(self.model, searching=searching))

    def _on_search(self) -> None:
        self._on_log(searching=True)

    def _on_dice(self) -> None:
        self.router.push(
            Menu(
                self.router,
                "Who rolls?",
                "",
                WHO_ROLLS,
                lambda mode: self.model.run_or_say(f"scene dice={mode}"),
            )
        )

    def _on_home(self) -> None:
        self._leave(self._go_home)

    def _go_home(self) -> None:
        last_words = self.router.close()
        self.router.go_home()
        self.router.say(last_words, "warn")

    def _on_quit(self) -> None:
        self._leave(lambda: setattr(self.router, "finished", True))

    def _leave(self, go: Callable[[], None]) -> None:
        self.tick()
        if not self.table.unsaved:
            go()
            return
        ways = {
            "Save elsewhere": self._on_save_as,
            "Keep playing": self.router.pop,
            "Leave anyway": go,
        }
        text = (
            f"The fight is not saved: {self.table.unsaved}. Leaving may lose the latest commands."
        )
        self.router.push(
            Menu(
                self.router,
                "Not saved",
                text,
                [Row(way, way) for way in ways],
                lambda way: ways[way](),
            )
        )
