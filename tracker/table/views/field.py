"""The field as marks on squares, with a key to them and the rulesets' own rows."""

from __future__ import annotations

import re
from typing import NamedTuple

from tracker.engine.presentation import Row
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.model.state import PARTY, Square


class Glyph(NamedTuple):
    text: str
    look: str  # a feature kind's look, or friend, foe or down
    id: str = ""


class FieldView(NamedTuple):
    walls: frozenset[Square]
    glyphs: dict[Square, Glyph]
    tokens: dict[str, str]  # by combatant id
    rows: tuple[Row, ...]
    things: tuple[Row, ...]  # each feature, and where and how it is


def token_for(name: str, taken: set[str]) -> str:
    """Two cells at most: `Ka` for Kara, `P2` for Pirate 2."""
    letters = [one for one in name if one.isalnum() and ord(one) < 0x1100] or ["?"]
    first, number = letters[0].upper()[0], re.search(r"[0-9]{1,2}$", name)
    tries = [first + number[0] if len(number[0]) == 1 else number[0]] if number else []
    tries += [
        first + one.lower()[0] for one in [*letters[1:], *"123456789abcdefghijklmnopqrstuvwxyz"]
    ]
    return next((one for one in tries if one not in taken), tries[0])


def field_view(fight: Fight) -> FieldView:
    glyphs: dict[Square, Glyph] = {}
    things = []
    drawn = (kind for kind in fight.rules.feature_kinds.values() if kind.glyph)
    for kind in sorted(drawn, key=lambda kind: kind.layer):
        for feature in fight.features(kind):
            glyphs |= dict.fromkeys(feature.squares, Glyph(kind.glyph, kind.look))
            where = str(min(feature.squares)) if len(feature.squares) == 1 else ""
            states = (part.feature_state(feature) for part in book_of(fight).presentations)
            things.append(
                (f"{kind.glyph} {feature.name}", ", ".join(filter(None, [where, *states])))
            )
    tokens: dict[str, str] = {}
    taken: set[str] = set()
    for record in fight.state.combatants.values():
        if record.at:
            tokens[record.id] = token = token_for(record.name, taken)
            taken.add(token)
            who, below = fight.get(record.id), glyphs.get(record.at)
            look = (
                "down"
                if who and who.down
                else "friend"
                if record.pc or record.side == PARTY
                else "foe"
            )
            if look != "down" or not (below and below.id):
                glyphs[record.at] = Glyph(token, look, record.id)
    rows = tuple(row for part in book_of(fight).presentations for row in part.field_rows(fight))
    return FieldView(fight.state.walls, glyphs, tokens, rows, tuple(reversed(things)))
