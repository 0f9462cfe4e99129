"""Under fog, what a side sees now, and where each fighter was last seen by an enemy."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from tracker.engine.mechanics import fog, geometry, terrain
from tracker.engine.state.common import FOG
from tracker.engine.state.events import CommandEnded, Moved
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.engine.state.reactions import on
from tracker.model.state import Square

LAST_SEEN = Memo("last_seen", "", lasting=False)


class SideSight:
    """What those of one side who are standing can see between them."""

    def __init__(self, member: Fighter) -> None:
        fight = self._fight = member.fight
        viewers = (who for who in fight.everyone if who.side == member.side and not who.out)
        self._eyes = frozenset(eye for who in viewers for eye in fight.rules.base.eyes(who))
        self._sight = fog.sight_of(self._eyes, terrain.barriers(fight).to_sight)

    def covers(self, square: Square) -> bool:
        return self._sight[square]

    def sees(self, who: Fighter) -> bool:
        """Say whether the fighter is in sight. Where squares are not tracked, they are."""
        squares = self._fight.rules.base.eyes(who)
        return not (squares and self._eyes) or any(map(self.covers, squares))


def last_seen(who: Fighter) -> Square | None:
    return Square.read_if_any(who[LAST_SEEN]) if who[LAST_SEEN] else None


def note_sightings(who: Fighter, way: Sequence[Square] = ()) -> None:
    """Note the fighter and each enemy who sees them. Whoever walks out of sight is seen to go."""
    fight, at = who.fight, who.at
    if at is None:
        return
    opaque, own_eyes = terrain.barriers(fight).to_sight, fight.rules.base.eyes(who)
    placed = [(foe, square) for foe in who.enemies if (square := foe.at) and not foe.out]
    is_in_sight = False
    for foe, square in placed:
        if any(geometry.in_sight(eye, square, opaque) for eye in own_eyes):
            is_in_sight = True
            _note(foe, square)
    if is_in_sight:
        _note(who, at)
        return
    for before, after in reversed(list(pairwise(way))):
        if any(geometry.in_sight(square, before, opaque) for _, square in placed):
            _note(who, after)
            return


def _note(who: Fighter, square: Square) -> None:
    if not who.record.hidden:
        who[LAST_SEEN] = str(square)


@on(Moved)
def note_sightings_after_a_move(fight: Fight, event: Moved) -> None:
    if fight[FOG] and fight.running:
        start = [event.from_square] if event.from_square else []
        note_sightings(event.who, [*start, *event.path])


@on(CommandEnded)
def note_sightings_after_a_command(fight: Fight, event: CommandEnded) -> None:
    if fight[FOG] and (who := fight.active):
        note_sightings(who)


REACTIONS = (note_sightings_after_a_move, note_sightings_after_a_command)
