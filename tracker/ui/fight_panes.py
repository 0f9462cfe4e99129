"""What each pane of the fight screen holds, at whatever size the layout gives it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tracker.engine.mechanics import turns
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import BRIEFING
from tracker.table.views.field import FieldView, field_view
from tracker.table.views.folding import folded, row_for
from tracker.table.views.pending_triggers import pending_triggers
from tracker.table.views.pips import clock_faces
from tracker.ui.panes.field import Cursor, field_lines
from tracker.ui.panes.log import in_brief, log_tail
from tracker.ui.panes.morale import morale_gauges, packed
from tracker.ui.panes.roster import Markers, roster_lines
from tracker.ui.panes.sheet import hands, sheet_rows, sheet_title, target_row
from tracker.ui.planner import Planner
from tracker.ui.toolkit.boxes import box, title_bar
from tracker.ui.toolkit.lines import Line, Span, cells, fit, labelled, paragraph, width_of, window
from tracker.ui.view_model import FightViewModel

Panel = Callable[[int, int], list[Line]]  # draws itself at a width and height
_MOST_COMING = 5  # lines


class Overlay(NamedTuple):
    """What the mode on top adds to the fight screen."""

    hints: Sequence[tuple[str, str]]
    panel: Panel | None = None
    cursor: Cursor | None = None
    prompt: Line | None = None  # in place of the status line


class FightPanes:
    def __init__(self, model: FightViewModel, overlay: Overlay) -> None:
        self.model, self.overlay, self.fight = model, overlay, model.fight
        active = self.fight.active
        self.markers = Markers(
            active.id if active else None, model.selected, frozenset(model.marked)
        )
        self.view: FieldView = model.cache.get("view", None, lambda: field_view(self.fight))

    def header(self, width: int) -> Line:
        fight = self.fight
        situation = [note for part in book_of(fight).presentations for note in part.headline(fight)]
        saved = (
            Span("✗ not saved", "bad bold") if self.model.table.unsaved else Span("✓ saved", "good")
        )
        name, clock = Span(fight.state.name, "bold"), Span(f" · {turns.clock(fight)}", "accent")
        notes = [Span(f" · {note}", "warn") for note in situation]
        if (page := self.model.router.page) and (page.trouble or page.lan):
            notes.append(Span(f" · page {'stopped' if page.trouble else 'on the network'}", "warn"))
        if heroes := [one.name for one in fight.state.combatants.values() if one.pc and one.hidden]:
            notes[:0] = [Span(" "), Span(f" HIDDEN: {', '.join(heroes)} ", "bad bold reverse")]
        line = [name, Span(f" · {fight.rules.title}", "dim"), clock, *notes]
        if width_of([*line, saved]) + 3 > width:
            line = [*fit([name], min(width_of([name]), width // 3)), clock, *notes]
        return title_bar(line, [saved], width)

    def banner(self, width: int) -> list[Line]:
        if not (cause := self.model.table.unsaved):
            return []
        key = self.model.router.keymap.key_of("save-as")
        text = f" NOT SAVED: {cause}. Retrying; {key} saves elsewhere."
        return [
            fit(line, width, Span(" ", "bad reverse"))
            for line in paragraph(text, width, "bad bold reverse")[:2]
        ]

    def status(self, width: int) -> list[Line]:
        """A message, or else who is up, with what, and who is next."""
        message = self.model.router.message
        lines = (
            paragraph(f" {message.text}", width, message.style, indent=1)[:3]
            if message.text
            else []
        )
        if self.overlay.prompt is not None:
            return [*lines, self.overlay.prompt]
        return self._plan(width) + (
            lines or [self.model.cache.get("status", None, self._whose_turn)]
        )

    def _plan(self, width: int) -> list[Line]:
        """Its line is kept for it while it is worked out, so that the panes do not jump."""
        if self.overlay.panel or not Planner.is_wanted(self.fight):
            return []
        key, plan = self.model.router.keymap.key_of, self.model.planner.plan
        keys = [Span(f" {key('auto')} ", "accent bold reverse", ("key", key("auto")))]
        if plan is None:
            return [[*keys, Span(" …", "dim")]]
        said = [*keys, Span(f" {plan.text}", "bold")]
        for more in (f" · {plan.why}", f" · {key('auto-npcs')} plays on"):
            if width_of(said) + cells(more) <= width:
                said.append(Span(more, "dim"))
        return [said]

    def _whose_turn(self) -> Line:
        fight, key = self.fight, self.model.router.keymap.key_of
        if fight.state.ended:
            return [Span(f" {key('recap')} shows the recap", "dim")]
        if (actor := fight.active) is None:
            ready = self.model.order and not fight.running
            return [Span(f" {key('next')} starts the fight", "dim")] if ready else []
        left, following = (
            book_of(fight).system.presentation.left_this_turn(actor),
            turns.up_next(fight, self.model.order),
        )
        return [
            Span(f" ▶ {actor}", "accent bold"),
            Span(f" has {left} left" if left else ""),
            Span(f" · next: {following}" if following else "", "dim"),
            Span(f" · {hands(actor)}" if actor.held else "", "dim"),
        ]

    def roster(self, width: int, height: int, *, with_morale: bool = False) -> list[Line]:
        def build() -> list[Line]:
            order, fight = self.model.order, self.fight
            title = book_of(fight).system.presentation.order_title(fight)
            if not order:
                return box(title, self._welcome(width - 4), width, height)
            groups = folded(
                order,
                height - 3,
                {self.markers.selected, self.markers.active, *self.markers.marked},
            )
            ids = [group[0].id for group in groups]
            keep = [
                ids.index(one) for one in (self.markers.selected, self.markers.active) if one in ids
            ]
            shown = window(len(groups), height - 3, *(keep if self.model.browsing else keep[::-1]))
            rows = [row_for(groups[at]) for at in shown]
            titles = [column.title for column in book_of(fight).columns]
            lines = roster_lines(
                rows,
                titles,
                self.markers,
                width - 4,
                boxes=book_of(fight).system.presentation.hp_as_boxes,
                with_hold=any(part.uses_hold for part in book_of(fight).presentations),
            )
            beyond = {"↑": shown.start, "↓": len(groups) - shown.stop}
            corner = " ".join(f"{arrow}{count}" for arrow, count in beyond.items() if count)
            return box(
                title,
                lines,
                width,
                height,
                corner=corner and f"{corner} more",
                foot=self._morale_strip(width) if with_morale else None,
                name="roster",
            )

        return self.model.cache.get("roster", (width, height, self.markers, with_morale), build)

    def _morale_strip(self, width: int) -> Line:
        lines = packed(morale_gauges(self.fight), width - 14)
        if len(lines) > 1:
            lines = packed(morale_gauges(self.fight, worded=False), 10 * width)
        return [Span("Morale  ", "bold"), *lines[0]]

    def _welcome(self, width: int) -> list[Line]:
        key = self.model.router.keymap.key_of
        steps = [
            (
                key("add"),
                f"adds someone: try  Goblin 7 x4  or  Kara 12 pc; {key('build')} builds one",
            ),
            (key("import"), "imports a spreadsheet, Improved Initiative or Obsidian file"),
            (key("next"), "starts the fight, and then passes the turn"),
            (key("actions"), "lists every action and command, such as  party load"),
            (key("help"), "shows all the keys"),
        ]
        return [
            [],
            [Span("Nobody is here yet.", "bold")],
            [],
            *labelled(steps, width, "accent bold"),
        ]

    def sheet_body(self, width: int) -> tuple[str, list[Line]]:
        """The actor's, with a line for the target; the selection's while the GM is browsing."""

        def build() -> tuple[str, list[Line]]:
            actor, selection = self.fight.active, self.model.selection
            who = selection if self.model.browsing or actor is None else actor
            if who is None:
                return "Sheet", []
            rows = sheet_rows(who)
            if actor and selection and actor != selection:
                rows.insert(len(rows) if who == actor else 0, target_row(actor, selection))
            return sheet_title(who), labelled(rows, width - 4)

        return self.model.cache.get(
            "sheet body", (width, self.model.selected, self.model.browsing), build
        )

    def sheet(self, width: int, height: int, corner: str = "") -> list[Line]:
        title, body = self.sheet_body(width)
        more = (
            [Span(f"{self.model.router.keymap.key_of('sheet')}: more", "dim")]
            if len(body) > height - 2
            else []
        )
        scrolled = self.model.scrolled
        scrolled["sheet"] = top = max(0, min(scrolled["sheet"], len(body) - height + 2))
        return box(title, body[top:], width, height, corner=corner, foot=more, name="sheet")

    def field(self, width: int, height: int, corner: str = "") -> list[Line]:
        cursor, unit = self.overlay.cursor, self.fight.rules.base.field_unit
        panned = self.model.scrolled["field"]
        path = plan.path if (plan := self.model.planner.plan) and not cursor else ()

        def build() -> list[Line]:
            lines = field_lines(
                self.view._replace(path=path), self.markers, width - 4, height - 2, cursor, panned
            )
            key = self.model.router.keymap.key_of
            advice = f"Positions are optional. {key('place')} places the selection" + (
                f"; {key('draw')} draws rooms" if unit else ""
            )
            title = f"Field in {unit}" if unit and unit != "squares" else "Field"
            body = lines or paragraph(f"{advice}.", width - 4, "dim")
            return box(
                title,
                body,
                width,
                height,
                corner=str(cursor.at) if cursor else corner,
                focused=bool(cursor),
                name="field",
            )

        return (
            build()
            if cursor
            else self.model.cache.get(
                "field", (width, height, self.markers, corner, path, panned), build
            )
        )

    def log(self, width: int, height: int) -> list[Line]:
        """With the clocks and triggers above it, where there are any and there is room."""
        state, room = self.fight.state, min(_MOST_COMING, (height - 5) // 3)
        if room < 1 or not (state.clocks or state.triggers):
            return self._log(width, height)
        above = self.model.cache.get("coming", (width, room), lambda: self._coming(width, room))
        return above + self._log(width, height - len(above))

    def _coming(self, width: int, room: int) -> list[Line]:
        state = self.fight.state
        faces = [[Span(face, "accent")] for face in clock_faces(self.fight)]
        lines = packed(faces, width - 4)[:room]
        triggers = pending_triggers(state, room - len(lines))
        more = len(state.triggers) - len(triggers)
        body = lines + [[Span(text)] for text in triggers]
        corner = f"{self.model.router.keymap.key_of('when')}: {more} more" if more else ""
        return box("Coming", body, width, len(body) + 2, corner=corner)

    def _log(self, width: int, height: int) -> list[Line]:
        def build() -> list[Line]:
            entries = self.model.table.history.newest_first()
            events = (event for _, entry in entries for event in reversed(in_brief(entry)))
            lines = log_tail(events, width - 4, height - 2 + back)
            self.model.scrolled["log"] = -max(0, len(lines) - height + 2)
            lines = lines[: height - 2]
            briefing = paragraph(self.fight[BRIEFING], width - 4, "friend")
            fits = not lines or len(briefing) + len(lines) <= height - 2
            return box(
                "Log",
                (briefing if fits and self.fight[BRIEFING] else []) + lines,
                width,
                height,
                name="log",
            )

        back = max(0, -self.model.scrolled["log"])
        return self.model.cache.get("log", (width, height, back), build)
