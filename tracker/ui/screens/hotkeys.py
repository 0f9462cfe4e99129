"""What each of the fight screen's keys does. Screens that open seldom are imported on first use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.patients import PATIENTS
from tracker.engine.state.fighter import Fighter
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.table.rescue import fallback_paths
from tracker.table.views.choices import Choice
from tracker.table.views.sheet import full_sheet_rows, sheet_title
from tracker.ui.fight.view_model import FightModel
from tracker.ui.mode import finish
from tracker.ui.prompts.dialogs import WHO_ROLLS, Menu
from tracker.ui.prompts.palette import open_palette
from tracker.ui.screens.results import show_recap
from tracker.ui.text import labelled

if TYPE_CHECKING:
    from tracker.ui.screens.seats import SeatsOnScreen

# These are by the hotkeys' names. {who} is the marked or the selection, and {one} the selection.
_BEGIN_A_LINE = {
    "actions": "",
    "damage": "damage {who} ",
    "status": "status {who} ",
    "add": "add ",
    "as": "{one}: ",
    "remove": "remove {who} ",
    "roll": "roll ",
    "import": "import ",
}
_RUN_A_LINE = {
    **{verb: verb for verb in ("next", "undo", "redo", "delay", "when", "clock")},
    **{verb: verb for verb in ("auto", "suggest", "forecast")},
    **{verb: f"{verb} {{one}}" for verb in ("turn", "raise", "lower")},
    **{verb: f"{verb} {{who}}" for verb in ("clear", "place")},
    "next-side": "next side",
    "delay-after": "delay {one}",
    "auto-npcs": "auto npcs",
}
# These never wait for a plan to choose the selection.
_NEED_NO_SELECTION = {"next", "next-side", "undo", "redo", "auto", "auto-npcs", "forecast"}
_NEED_NO_SELECTION |= {"help", "quit", "home", "log", "theme", "map"}


class Hotkeys:
    def __init__(self, model: FightModel, seats: Callable[[], SeatsOnScreen]) -> None:
        self.model, self.router, self.selection = model, model.router, model.selection
        self._seats = seats

    async def do(self, name: str) -> None:
        if name not in _NEED_NO_SELECTION:
            await self.model.settle_selection()
        if name in _BEGIN_A_LINE:
            await self._begin(self._filled(_BEGIN_A_LINE[name]))
        elif name in _RUN_A_LINE:
            await self.model.run(self._filled(_RUN_A_LINE[name]))
        else:
            await finish(getattr(self, f"_do_{name.replace('-', '_')}")())

    def _selected(self) -> Fighter:
        if (selected := self.model.selected) is None:
            raise Refused(f"Nobody is here yet: {self.router.keymap.key_of('add')} adds someone")
        return selected

    def _filled(self, template: str) -> str:
        if "{" not in template:
            return template
        one, who = quote(self._selected().name), self.selection.spelt(self.model.fight)
        return template.format(one=one, who=who)

    async def _begin(self, text: str) -> None:
        await open_palette(self.model, text)

    # Commands that depend on the rules

    async def _do_fight(self) -> None:
        fight, system = self.model.table.fight(self.model.context), self.model.table.rules.system
        if command := system.gms_attack(fight, self.model.selected):
            await open_palette(self.model, f"{spell(fight, command)} ", is_an_attack=True)
            return
        targets = (who for who in map(fight.get, fight.context.aim) if who and who != fight.active)
        target = next((f"{quote(who.name)} " for who in targets), "")
        await open_palette(self.model, f"{system.usual_attack} {target}", is_an_attack=True)

    async def _do_move(self) -> None:
        system, actor = self.model.table.rules.system, self.model.fight.active
        if not system.usual_move or not actor:
            await self.model.run(f"place {quote((actor or self._selected()).name)}")
        elif system.base.field_unit and not actor.at:
            await self._begin(f"{system.usual_move} ")
        else:
            await self.model.run(system.usual_move)

    async def _do_heal(self) -> None:
        table = self.model.table
        call = ActionCall(table.fight(self.model.context), table.rules.action("hp"), None)
        is_in_doubt = PATIENTS.doubts_the_selection(call)
        line = "hp +" if is_in_doubt else self._filled("hp {who} +")
        await open_palette(self.model, line, asks="Heal how much? Type a number or dice")

    async def _do_blast(self) -> None:
        await self._begin(self._filled(self.model.table.rules.system.usual_blast + " {who} "))

    async def _do_repeat(self) -> None:
        if not self.model.last_line:
            raise Refused("There is no command to repeat yet")
        await self.model.run(self.model.last_line)

    async def _do_hide(self) -> None:
        actor, is_picked = (
            self.model.fight.active,
            self.selection.marked or self.selection.is_browsing,
        )
        if actor and actor.record.hidden and not is_picked:
            await self.model.run(f"reveal {quote(actor.name)}")
        else:
            verb = "reveal" if self._selected().record.hidden else "hide"
            await self.model.run(self._filled(verb + " {who}"))

    # Selecting and marking

    def _do_down(self) -> None:
        self.selection.move(self.model.fight, 1)

    def _do_up(self) -> None:
        self.selection.move(self.model.fight, -1)

    def _do_mark(self) -> None:
        self.selection.marked ^= {self._selected().id}

    def _do_mark_run(self) -> None:
        ids = [who.id for who in self.model.fight.order]
        here = ids.index(self._selected().id)
        marked = (row for row, who in enumerate(ids) if who in self.selection.marked)
        there = min(marked, key=lambda row: abs(row - here), default=here)
        self.selection.marked.update(ids[min(here, there) : max(here, there) + 1])

    def _do_mark_near(self) -> None:
        from tracker.ui.prompts.cursor import MarkNear

        if not any(who.at for who in self.model.fight.everyone):
            key = self.router.keymap.key_of("place")
            raise Refused(f"Nobody is on a square; {key} places the selection")
        self.router.open(MarkNear(self.model))

    # The view, and other screens

    def _do_pane(self) -> None:
        self.model.prefers_the_field = not self.model.shows_the_field

    def _do_map(self) -> None:
        self.model.map_is_big = not self.model.map_is_big

    def _do_theme(self) -> None:
        self.router.next_theme()

    def _do_recap(self) -> None:
        show_recap(self.model)

    def _do_dice(self) -> None:
        choices = [choice._replace(value=f"scene dice={choice.value}") for choice in WHO_ROLLS]
        self.router.open(Menu(self.router, "Who rolls?", choices, self.model.run))

    def _do_sheet(self) -> None:
        from tracker.ui.screens.pages import PagesScreen

        page = partial(labelled, full_sheet_rows(self._selected()))
        self.router.open(PagesScreen(self.router, {sheet_title(self._selected()): page}))

    def _do_help(self) -> None:
        from tracker.ui.screens.help import fight_help, map_editor_help

        help_for = map_editor_help if self.router.modes[1:] else fight_help
        self.router.open(help_for(self.router, self.model.fight))

    def _do_edit(self) -> None:
        from tracker.ui.prompts.edit_form import EditForm

        self.router.open(EditForm(self.model, self._selected()))

    def _do_build(self) -> None:
        from tracker.ui.prompts.builder import BuilderDialog

        self.router.open(BuilderDialog(self.model))

    def _do_draw(self) -> None:
        from tracker.ui.prompts.map_editor import MapEditor

        self.router.open(MapEditor(self.model))

    def _do_page(self) -> None:
        from tracker.ui.screens.sharing import SharingScreen

        self.router.open(SharingScreen(self.model, self._seats()))

    def _do_log(self) -> None:
        from tracker.ui.screens.whole_log import LogScreen

        self.router.open(LogScreen(self.model))

    async def _do_search(self) -> None:
        self._do_log()
        await self.router.modes[-1].press("/")

    # Leaving

    async def _do_save_as(self) -> None:
        self.router.close_prompts()
        await self._begin(f"save-as {fallback_paths(self.model.table)[0]}")

    def _do_home(self) -> None:
        self._leave(self.router.go_home)

    def _do_quit(self) -> None:
        self._leave(self.router.quit)

    def _leave(self, go: Callable[[], None]) -> None:
        table = self.model.table
        if table.unsaved:
            table.save()
        if not table.unsaved:
            go()
            return
        ways = {
            "Save elsewhere": self._do_save_as,
            "Keep playing": self.router.close_top,
            "Leave anyway": go,
        }
        about = f"The fight is not saved: {table.unsaved}. Leaving may lose the latest commands."
        choices = [Choice(way, way) for way in ways]
        self.router.open(Menu(self.router, "Not saved", choices, lambda way: ways[way](), about))
