"""Recording what changes on the field, by room and by landmark, so that it can be told aloud."""

from __future__ import annotations

from functools import partial

from tracker.engine.mechanics import fog, terrain
from tracker.engine.mechanics.terrain import DoorChanged
from tracker.engine.mechanics.walking import Travelled
from tracker.engine.state.events import Moved
from tracker.engine.state.fight import Fight
from tracker.engine.state.reactions import on
from tracker.model.facts import Move
from tracker.model.state import Square


@on(Moved)
def record_move(fight: Fight, event: Moved) -> None:
    """Record a move. When the GM places someone, only a change of room is worth telling."""
    recorder = fight.recorder
    if not (recorder.is_read and fight.running):
        return
    room = _room(fight, event.to_square, event.to_place)
    was_in = _room(fight, event.from_square, event.from_place)
    move = Move(event.who.person, event.to_square, room, secret=event.who.is_invisible_to_the_party)
    if room != was_in:
        move.entered, move.left = bool(room), was_in
    is_in_an_action = recorder.cause.position is not None and event.to_square is not None
    move.is_forced = recorder.cause.position is not None and not recorder.is_the_work_of(event.who)
    if is_in_an_action and not move.is_forced:
        _add_heading(move, event)
    if is_in_an_action or move.entered:
        recorder.add(move, in_plain_sight=True)  # They may have come from out of sight.


def _room(fight: Fight, square: Square | None, place: str | None) -> str:
    return terrain.room_at(fight, square) or place or ""


def _add_heading(move: Move, event: Moved) -> None:
    """Set the move's heading by the nearest enemy whom both the mover and the players can see."""
    who, start, end = event.who, event.from_square, event.to_square
    if start is None or end is None:
        return
    fight, measure = who.fight, partial(who.fight.rules.base.measure, who.fight)
    enemies = {
        enemy: enemy.at
        for enemy in fight.everyone
        if enemy.at
        and enemy.at != end
        and enemy.is_enemy_of(who)
        and not (enemy.down or enemy.unseen or enemy.is_invisible_to_the_party)
    }
    in_sight = [enemy for enemy, at in enemies.items() if terrain.in_sight(fight, end, at)]
    if not in_sight:
        return
    nearest = min(in_sight, key=lambda enemy: measure(end, enemies[enemy]))
    before, after = measure(start, enemies[nearest]), measure(end, enemies[nearest])
    if after != before:
        equally_placed = (
            enemy
            for enemy in in_sight
            if measure(end, enemies[enemy]) == after
            and (measure(start, enemies[enemy]) - after) * (before - after) > 0
        )
        move.landmarks = tuple(enemy.person for enemy in equally_placed)
        if after > before:
            move.heading = "away from"
        else:
            move.heading = "up to" if after < 2 else "toward"


@on(Travelled)
def record_move_without_squares(fight: Fight, event: Travelled) -> None:
    if fight.recorder.is_read and fight.rules.base.field_unit:
        fight.recorder.add(Move(event.who.person))


@on(DoorChanged)
def record_door_change(fight: Fight, event: DoorChanged) -> None:
    door = event.door
    if fight.recorder.is_read and door.kind in fight.rules.portal_kinds:
        squares = door.squares or [None]
        with fight.recorder.witnessed(not all(fog.hides(fight, square) for square in squares)):
            fight.tell("the {door} opens" if event.is_open else "the {door} closes", door=door.name)


REACTIONS = (record_move, record_move_without_squares, record_door_change)
