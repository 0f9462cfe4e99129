"""The sizes on the fight screen that depend on the fight. `tracker.tcss` has all the others."""

from __future__ import annotations

from typing import NamedTuple

from textual.geometry import Size

from tracker.ui.widgets.field import Field
from tracker.ui.widgets.sheet import Sheet

_THREE_ABREAST = 100  # Below this width, the sheet and the field take turns.
_NARROWEST_ROSTER, _NARROWEST_LOG, _USUAL_LOG = 58, 28, 36
_SHORTEST_LOG = 5
_BARS = 3  # the header, the status line and the footer
_PLAN_LINE = 1  # It comes and goes with the foes' turns.


class Needs(NamedTuple):
    people: int
    panel: int  # the rows that a prompt wants
    has_cursor: bool
    prefers_the_field: bool
    goal_rows: int


class Layout(NamedTuple):
    roster_height: int
    side_width: int  # of the sheet and the field together
    panel_height: int
    shows_the_sheet: bool
    shows_the_field: bool
    sheet_size: tuple[int | str, int | str] = ("1fr", "1fr")
    panel_covers: bool = False  # It lies over the lower panes, which would have too little room.
    take_turns: bool = False  # The sheet and the field do, and Tab switches between them.


def css_class(screen: Size, *, map_is_big: bool) -> str:
    is_large = screen.width >= 120 and screen.height >= 30
    return "-big-map" if map_is_big else "-columns" if is_large else "-stacked"


def arrange(css_class: str, screen: Size, needs: Needs, sheet: Sheet, field: Field) -> Layout:
    room = Size(screen.width, screen.height - _BARS - needs.goal_rows)
    if css_class == "-big-map":
        return Layout(0, room.width, needs.panel, shows_the_sheet=False, shows_the_field=True)
    roster = needs.people + 3 if needs.people else 10
    if css_class == "-columns":
        layout = _in_columns(room, roster, sheet, field)
    else:
        layout = _stacked(room, roster, needs, field)
    below = room.height - layout.roster_height
    covers = needs.panel > 3 and below < needs.panel + _SHORTEST_LOG
    return layout._replace(panel_height=below if covers else needs.panel, panel_covers=covers)


def _in_columns(room: Size, roster: int, sheet: Sheet, field: Field) -> Layout:
    """The map is sized first, so that it stays the same whoever's sheet is above it."""
    side, sheet_height = min(76, room.width * 2 // 5), room.height * 2 // 5
    if field.has_grid:
        height = room.height - _PLAN_LINE
        wanted = field.size_wanted(Size(room.width - _NARROWEST_ROSTER, height - height // 3))
        side, sheet_height = max(side, wanted.width), height - wanted.height
    sheet_height = min(sheet_height, sheet.height_wanted(side))
    sheet_size = "1fr", sheet_height if field.has_content else "1fr"
    return Layout(min(roster, room.height - 12), side, 0, True, field.has_content, sheet_size)


def _stacked(room: Size, roster: int, needs: Needs, field: Field) -> Layout:
    """The roster gives up rows to a prompt, and to the map up to half of the height."""
    take_turns = field.has_content and room.width < _THREE_ABREAST and not needs.has_cursor
    shows_the_field = needs.prefers_the_field if take_turns else field.has_content
    shows_both = shows_the_field and not (take_turns or needs.has_cursor)
    sheet = room.width * 3 // 10 if shows_both else 0
    share = room.height * 3 // 4 if needs.has_cursor else room.height * 3 // 5
    most = Size(room.width - _USUAL_LOG - sheet, max(room.height - roster, share))
    wanted = field.size_wanted(most) if field.has_grid else Size(0, 0)
    if wanted.width == most.width:  # The log gives way to more of the map, but not to a larger one.
        wanted = field.size_wanted(most.with_width(room.width - _NARROWEST_LOG - sheet))
    least = room.width // 3 if shows_both else room.width * 9 // 20
    side = sheet + max(least, wanted.width if shows_the_field else 0)
    roster = max(4, min(roster, room.height - max(needs.panel, wanted.height, 9)))
    shows_the_sheet, sheet_size = shows_both or not shows_the_field, (sheet or "1fr", "1fr")
    return Layout(roster, side, 0, shows_the_sheet, shows_the_field, sheet_size, False, take_turns)
