"""Arranges the fight's panes for the size of the terminal."""

from __future__ import annotations

from tracker.ui.fight_panes import FightPanes, Overlay
from tracker.ui.panes.field import has_grid, size_wanted, widest_that_fits
from tracker.ui.panes.morale import morale_gauges, packed
from tracker.ui.toolkit.boxes import beside, box, hint_bar
from tracker.ui.toolkit.lines import Line
from tracker.ui.view_model import FightViewModel

_TWO_COLUMNS = (120, 30)
_THREE_BELOW = 100  # the width at which sheet and field stop sharing a pane
_NARROWEST_LEFT = 68  # of the roster and the palette
_PANEL_HEIGHT, _TALLEST_PANEL = 11, 13


def fight_screen(model: FightViewModel, overlay: Overlay, width: int, height: int) -> list[Line]:
    panes = FightPanes(model, overlay)
    top, bottom = [panes.header(width), *panes.banner(width)], panes.status(width)
    room = height - len(top) - len(bottom) - 1
    wide = width >= _TWO_COLUMNS[0] and height >= _TWO_COLUMNS[1]
    if model.map_fills_screen:
        below = overlay.panel(width, min(_PANEL_HEIGHT, room // 2)) if overlay.panel else []
        body = (
            panes.field(width, room - len(below), f"{model.router.keymap.key_of('map')}: back")
            + below
        )
    else:
        body = _in_columns(panes, width, room) if wide else _stacked(panes, width, room)
    return [*top, *body, *bottom, hint_bar(overlay.hints, width)]


def _stacked(panes: FightPanes, width: int, height: int) -> list[Line]:
    """The roster above, with morale in its border; the rest share what is left."""
    panel, cursor = panes.overlay.panel, panes.overlay.cursor
    needed = _PANEL_HEIGHT if panel or cursor else 9
    if not panel and (cursor or has_grid(panes.view)):
        needed = max(_PANEL_HEIGHT, size_wanted(panes.view, cursor)[1])
    most = height * 3 // 4 if cursor else height * 3 // 5
    upper = max(
        4,
        min(
            max(len(panes.model.order) + 3, 5 if panes.model.order else 11),
            height - min(needed, most),
        ),
    )
    roster, lower = panes.roster(width, upper, with_morale=True), height - upper
    if panel:
        kept = lower - _PANEL_HEIGHT if lower > _PANEL_HEIGHT + 5 else 0
        return roster + (_below(panes, width, kept) if kept else []) + panel(width, lower - kept)
    return roster + _below(panes, width, lower)


def _below(panes: FightPanes, width: int, height: int) -> list[Line]:
    has_field = has_grid(panes.view) or bool(panes.view.rows or panes.view.things)
    map_width = size_wanted(panes.view, panes.overlay.cursor)[0]
    if panes.overlay.cursor:
        left = max(width // 2, min(width - 24, map_width))
        return beside(panes.field(left, height), panes.log(width - left, height))
    if width >= _THREE_BELOW and has_field:
        third = width // 3
        middle = max(28, min(width * 2 // 5, map_width)) if has_grid(panes.view) else third
        left = (width - middle) * 9 // 20
        return beside(
            panes.sheet(left, height),
            panes.field(middle, height),
            panes.log(width - left - middle, height),
        )
    shows_field = panes.model.shows_field
    on_field = has_field and not panes.model.browsing if shows_field is None else shows_field
    left = width // 2 if has_field else width * 9 // 20
    if on_field and has_grid(panes.view):
        left = max(left, min(width - 28, map_width))
    tab = panes.model.router.keymap.key_of("pane")
    pane = (
        panes.field(left, height, f"{tab}: sheet")
        if on_field
        else panes.sheet(left, height, f"{tab}: field" if has_field else "")
    )
    panes.model.field_is_shown = on_field
    return beside(pane, panes.log(width - left, height))


def _in_columns(panes: FightPanes, width: int, height: int) -> list[Line]:
    """The map takes what width it can use, while there is room for the rest."""
    right = max(44, min(76, width * 2 // 5))
    sheet = min(height * 2 // 5, max(7, 2 + len(panes.sheet_body(right)[1])))
    if has_grid(panes.view) or panes.overlay.cursor:
        right = max(
            right,
            widest_that_fits(
                panes.view, width - _NARROWEST_LEFT, height - sheet, panes.overlay.cursor
            ),
        )
    else:
        sheet = max(9, sheet)
    left, panel = width - right, panes.overlay.panel
    upper = min(max(len(panes.model.order) + 3, 7 if panes.model.order else 12), height // 2)
    gauges = packed(morale_gauges(panes.fight), left - 4)[:3]
    first = panes.roster(left, upper) + box("Morale", gauges, left, 2 + max(1, len(gauges)))
    rest = height - len(first)
    taken = 0 if not panel else rest if rest < _PANEL_HEIGHT + 4 else min(rest - 4, _TALLEST_PANEL)
    first += panes.log(left, rest - taken) if rest > taken else []
    first += panel(left, taken) if panel else []
    return beside(first, panes.sheet(right, sheet) + panes.field(right, height - sheet))
