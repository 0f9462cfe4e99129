"""The fight screen. `tracker.tcss` lays it out, given the few sizes that depend on the fight."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.content import Content

from tracker.engine.rulebook import book_of
from tracker.engine.state.common import BRIEFING
from tracker.engine.state.fight import Fight
from tracker.engine.step import Done
from tracker.narration.audience import LogLine
from tracker.table.rescue import close_or_rescue
from tracker.table.table import Table
from tracker.table.views.field import field_view
from tracker.table.views.goals import goal_rows
from tracker.table.views.story import story
from tracker.ui.fight import bars, layout
from tracker.ui.fight.planner import is_played_by_the_tracker
from tracker.ui.fight.view_model import FightModel
from tracker.ui.mode import Hint, Wheel
from tracker.ui.prompts.overlay import Overlay
from tracker.ui.prompts.prompt import Prompt, PromptPanel
from tracker.ui.router import Router
from tracker.ui.screens.hotkeys import Hotkeys
from tracker.ui.screens.results import present
from tracker.ui.text import BLANK, DIM, HEADING, labelled, wrapped
from tracker.ui.widgets.coming import Coming
from tracker.ui.widgets.field import Field
from tracker.ui.widgets.goal_bar import GoalBar
from tracker.ui.widgets.log import Log
from tracker.ui.widgets.mode_screen import ModeScreen
from tracker.ui.widgets.pane import Pane, set_titles
from tracker.ui.widgets.roster import Markers, Roster
from tracker.ui.widgets.sheet import Sheet

if TYPE_CHECKING:
    from tracker.ui.screens.seats import SeatsOnScreen
    from tracker.web.child import PageServer
    from tracker.web.messages import Reply, Request, Seating


class FightScreen(ModeScreen):
    follows_keymap = True

    def __init__(self, router: Router, table: Table) -> None:
        super().__init__(router)
        self.table, self.model = table, FightModel(router, table, present)
        self.model.do = Hotkeys(self.model, lambda: self.seats).do
        self._fight = self.model.fight  # as it is shown
        self._view = field_view(self._fight)
        self._header = Pane(self._header_lines, id="header")
        self._unsaved = Pane(self._not_saved, id="unsaved")
        self._roster, self._sheet = Roster(self._welcome), Sheet()
        self._field, self._panel = Field(self._no_positions), PromptPanel()
        self._goals, self._coming, self._log = GoalBar(), Coming(), Log(self._story)
        self._side = Container(self._sheet, self._field, id="side")

    def compose_body(self) -> ComposeResult:
        self.set_classes(layout.css_class(self.app.size, map_is_big=False))
        yield from (self._header, self._unsaved, self._goals)
        story = Vertical(self._coming, self._log, id="story")
        yield Container(self._roster, self._side, story, self._panel, id="body")

    def on_mount(self) -> None:
        self.set_interval(1, self.retry_the_save)

    # Keys

    async def press(self, key: str) -> None:
        call = self.seats.call() if self.router.page and key in ("enter", "escape") else None
        if call and key == "enter":
            await call.take_up()
        elif call and call.decline:
            call.decline()
        elif name := "quit" if key in ("ctrl+c", "ctrl+q") else self.router.keymap.names.get(key):
            await self.model.do(name)
        elif key == "escape":
            self.model.selection.marked.clear()
            self.model.selection.is_browsing = self.model.map_is_big = False

    async def point_at(self, target: object) -> None:
        if isinstance(target, str):
            self.model.selection.pick(target)
        elif isinstance(target, Wheel):
            self.model.selection.move(self.model.fight, target.rows)

    def hints(self) -> list[Hint]:
        return bars.footer(self.model)

    # The players' seats

    @cached_property
    def seats(self) -> SeatsOnScreen:
        """They are loaded only once the page is served, so the launch need not wait for them."""
        from tracker.ui.screens.seats import SeatsOnScreen

        return SeatsOnScreen(self.model)

    def seating(self, page: PageServer | None) -> Seating | None:
        self.table.page_root = page.root if page else ""
        return self.seats.seating() if page else None

    async def hear(self, page: PageServer, request: Request) -> Reply | None:
        return await self.seats.hear(page, request)

    # Saving

    def retry_the_save(self) -> None:
        if self.table.unsaved and not self.router.work.is_busy and self in self.router.modes:
            self.table.save()
            self.router.wake()

    def after_painting(self) -> None:
        self.table.file.write_last_good_copy()
        self.table.prepare()
        if is_played_by_the_tracker(self.model.fight):
            self.model.planner.begin()
        elif self.router.modes[-1] is self:
            self.model.palette_entries().in_groups  # noqa: B018 - Space then has less to wait for.

    def on_closing(self) -> str:
        self.model.planner.stop()
        return close_or_rescue(self.table)

    # What the panes show

    def show_body(self) -> None:
        model, top, key_of = self.model, self.router.modes[-1], self.router.keymap.key_of
        overlay = top if isinstance(top, Overlay) else Overlay()
        if (fight := self._fight_to_show(overlay)) is not self._fight:
            self._fight, self._view = fight, field_view(fight)
        selection, cursor = model.selection, overlay.cursor()
        selected = model.selection_to_show()
        markers = Markers(fight.state.active, selected, frozenset(selection.marked))
        plan = model.planner.plan if is_played_by_the_tracker(fight) and not cursor else None
        self._field.show(self._view._replace(path=plan.path if plan else ()), markers, cursor)
        self._sheet.show(fight, selected, key_of("sheet"), is_browsing=selection.is_browsing)
        self._roster.show(fight, markers)
        self._goals.show(goal_rows(fight.state))
        self._coming.show(fight, key_of("when"))
        self._log.briefing = fight[BRIEFING]
        self._log.update(model.fight)
        self._header.update()
        self._unsaved.display = bool(self.table.unsaved)
        self._unsaved.update(self.table.unsaved)
        self._arrange(overlay.panel_height, has_cursor=bool(cursor))
        if isinstance(top, Prompt) and overlay.panel_height:
            self._panel.show(top, overlay.panel_height)

    def _fight_to_show(self, overlay: Overlay) -> Fight:
        """Return the fight as far as a question or long work has got, or else as it stands."""
        kept, now = self.router.work.shown and self.router.work.shown.kept, self.table.state
        state = overlay.preview or (kept.state if isinstance(kept, Done) else now)
        if state is now or (state.rules, state.custom) != (now.rules, now.custom):
            return self.model.fight
        return self._fight if state is self._fight.state else Fight(state, self.table.rules)

    def _arrange(self, panel: int, *, has_cursor: bool) -> None:
        model, fight, size = self.model, self._fight, self.app.size
        css_class = layout.css_class(size, map_is_big=model.map_is_big)
        if not self.has_class(css_class):
            self.set_classes(css_class)
        if (prefers := model.prefers_the_field) is None:
            prefers = model.shows_the_field if panel else not model.selection.is_browsing
        needs = layout.Needs(
            len(fight.state.combatants), panel, has_cursor, prefers, self._goals.rows_wanted
        )
        sizes = layout.arrange(css_class, size, needs, self._sheet, self._field)
        self._roster.styles.height, self._side.styles.width = sizes.roster_height, sizes.side_width
        self._sheet.styles.width, self._sheet.styles.height = sizes.sheet_size
        self._sheet.display, self._panel.display = sizes.shows_the_sheet, bool(panel)
        self._field.display = model.shows_the_field = sizes.shows_the_field
        width = size.width - sizes.side_width if css_class == "-columns" else size.width
        if panel:
            self._panel.styles.width, self._panel.styles.height = width, sizes.panel_height
            self._panel.set_class(sizes.panel_covers, "-covering")

        order = book_of(fight).system.presentation.order_title(fight)
        set_titles(self._roster, order, bars.morale_gauges(fight, width - 8))
        set_titles(self._log, "Log" if fight.state.round else "Preparation")
        unit, tab = fight.rules.base.field_unit, self.router.keymap.key_of("pane")
        field = "Field" if unit in ("", "squares") else f"Field in {unit}"
        set_titles(self._field, field, f"{tab}: sheet" if sizes.take_turns else "")
        set_titles(self._sheet, self._sheet.title, f"{tab}: field" if sizes.take_turns else "")

    def _header_lines(self, width: int, height: int) -> list[Content]:
        return [bars.header(self.model, self._fight, width)]

    def status_lines(self, width: int, height: int) -> list[Content]:
        """Keep a line for the plan while it is worked out, so that the panes do not jump."""
        is_idle = self.router.modes[-1] is self and not self.router.work.shown
        has_plan = is_idle and is_played_by_the_tracker(self._fight)
        plan = bars.plan_lines(self.model, width) if has_plan else []
        seats = self.seats.lines(width) if self.router.page and not self.router.work.is_busy else []
        return seats + plan + super().status_lines(width, height)

    def status(self) -> Content:
        return bars.whose_turn(self._fight, self.router.keymap.key_of("actions"))

    def _story(self) -> Iterator[LogLine]:
        return story(self.table.history, with_map_strokes=not self.table.state.round)

    def _not_saved(self, width: int, height: int) -> list[Content]:
        key = self.router.keymap.key_of("save-as")
        text = f"NOT SAVED: {self.table.unsaved}. Retrying; {key} saves elsewhere."
        return wrapped(text, width)[:2]

    def _no_positions(self, width: int, height: int) -> list[Content]:
        key = self.router.keymap.key_of("place")
        return wrapped(f"Positions are optional. {key} places the selection.", width, DIM)

    def _welcome(self, width: int, height: int) -> list[Content]:
        steps = {
            "add": "adds someone: try  Goblin 7 x4  or  Kara 12 pc",
            "build": "builds a character by a few questions",
            "import": "imports a spreadsheet, or another program's file",
            "next": "starts the fight, and then passes the turn",
            "actions": "lists every action and command, such as  party load",
        }
        rows = ((self.router.keymap.key_of(name), does) for name, does in steps.items())
        return [Content("Nobody is here yet."), BLANK, *labelled(rows, width, HEADING)]
