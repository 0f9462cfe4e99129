"""Suppression, which keeps an enemy from coming nearer to a defended position."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.announcements import Movement, Push
from tracker.engine.actions.call import ActionCall
from tracker.engine.mechanics import durations, ties
from tracker.engine.state.common import PLACE
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Expiry, Square, Status
from tracker.model.text import listing
from tracker.rules.battle_moves import places
from tracker.rules.battle_moves.alone import played_alone
from tracker.rules.battle_moves.statuses import SUPPRESSED
from tracker.rules.battle_moves.values import HOLD_AT


def suppress(who: Fighter, defender: Fighter) -> None:
    """The status names the position, as the defender may spend their last hold or move off."""
    fight = who.fight
    until = durations.passes(fight, 1) if played_alone(fight) else Expiry("end", 1, who.id)
    middle = places.middle_of(defender, HOLD_AT) if places.on_a_map(defender) else None
    ties.renew(who, SUPPRESSED, defender, until, about=str(middle or defender[PLACE] or ""))


def _defenders(who: Fighter, status: Status) -> list[Fighter]:
    """Return whoever gave the status, or every enemy if the GM did."""
    if defender := who.fight.get(status.other):
        return [defender]
    return [other for other in who.fight.everyone if other.is_enemy_of(who) and not other.out]


def _nears_the_position(movement: Movement, status: Status) -> bool:
    fight, start = movement.who.fight, movement.who.at
    if place := movement.into or (movement.toward[PLACE] if movement.toward else None):
        return place == status.about != movement.who[PLACE]
    if not (start and movement.path and (middle := Square.read_if_any(status.about))):
        return False
    position = places.squares_round(fight, middle)

    def gap(square: Square) -> float:
        return min(fight.rules.base.measure(fight, square, part) for part in position)

    passes_through = start not in position and any(step in position for step in movement.path)
    return passes_through or gap(movement.path[-1]) < gap(start)


def objections_to(movement: Movement) -> Iterator[str]:
    for who in movement.movers:
        ahead = [
            defender.name
            for status in who.all_of(SUPPRESSED)
            for defender in _defenders(who, status)
            if movement.advances_on(defender) or _nears_the_position(movement, status)
        ]
        if ahead:
            yield f"{who} is suppressed, and cannot advance on {listing(ahead)}"


def objections(call: ActionCall) -> Iterator[str]:
    """Nobody suppressed may advance, nor be carried, thrown or shoved forward by their own side."""
    if not call.fight.bearers(SUPPRESSED):
        return
    for each in call.announcements:
        if isinstance(each, Movement):
            yield from objections_to(each)
        elif isinstance(each, Push) and each.who.side == each.movement.who.side:
            yield from objections_to(each.movement)
