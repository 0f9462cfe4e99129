"""The players' view as JSON: for `show --players`, the Python API and the page."""

from __future__ import annotations

import json

from tracker.engine.state.fight import Fight
from tracker.narration.audience import LogLine
from tracker.storage.history import History
from tracker.table.views.hero import has_turns
from tracker.table.views.player_log import latest_turns
from tracker.table.views.player_view import PlayerView, for_players
from tracker.table.views.recap import Recap, SceneResult, recap
from tracker.table.views.snapshot import Json

_LINES, _TURNS = 200, 12


def players_json(fight: Fight, history: History) -> Json:
    view = for_players(fight, sheets=True)
    turns = _latest_turns(fight, history)
    ending = recap(fight, history, players=True) if fight.state.ended else None
    whole = view.json | {
        "time": view.clock,
        "clock_faces": view.clocks,
        "goal_lines": [{"text": goal.text, "state": goal.state} for goal in view.goals],
        "morale": view.morale,
        "uses_morale": view.uses_morale,
        "log": [line.text for turn in turns for line in turn][-_LINES:],
        "turns": [
            [{"kind": line.kind, "text": line.text} for line in turn] for turn in turns[-_TURNS:]
        ],
        "cover_name": fight.rules.base.cover_name,
        "has_turns": has_turns(fight),
        "map": _map(view),
        "places": view.field.rows,
        "recap": ending and _recap(ending),
    }
    plain: Json = json.loads(json.dumps(whole))  # This turns tuples into lists, as in JSON.
    return plain


def _latest_turns(fight: Fight, history: History) -> list[list[LogLine]]:
    """Return enough of the latest turns to fill the log, oldest first."""
    turns, lines = [], 0
    for turn in latest_turns(fight, history):
        turns.append(turn)
        if (lines := lines + len(turn)) >= _LINES:
            break
    return turns[::-1]


def _map(view: PlayerView) -> Json:
    field = view.field
    squares = {"explored": field.explored, "in_view": field.in_view, "blasts": field.blasts}
    return {
        **{key: None if area is None else sorted(area) for key, area in squares.items()},
        "tokens": {view.names[key]: token for key, token in field.tokens.items()},
        "marks": [
            {"at": square, "text": glyph.text, "look": glyph.look, "meaning": glyph.meaning}
            for square, glyph in sorted(field.glyphs.items())
            if not glyph.id and glyph.look != "floor"
        ],
    }


def _recap(ending: Recap) -> Json:
    return {
        "results": [
            {"heading": scene.heading, "goals": [goal.text for goal in scene.goals]}
            for scene in ending.results or [SceneResult("No side has won", ())]
        ],
        "rounds": ending.rounds,
        "fell": ending.fallen,
        "taken": {tally.name: tally.taken for tally in ending.tallies if tally.taken is not None},
        "dice": list(map(str, ending.dice)),
    }
