"""What rouses someone who is unaware: seeing an enemy, being attacked, or a friend's alarm."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from tracker.engine.actions.action import AboutToAct
from tracker.engine.mechanics import terrain
from tracker.engine.mechanics.harm import Hurt
from tracker.engine.state.common import PLACE
from tracker.engine.state.events import CommandSettled, Event, HpChanged, Moved
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.engine.state.recorder import NO_CAUSE
from tracker.model.state import Square


@on(CommandSettled)
def rouse_the_unaware(fight: Fight, event: CommandSettled) -> None:
    if not (fight.running and any(person.orders for person in fight.state.combatants.values())):
        return
    if not (unaware := [who for who in fight.everyone if who.record.is_ordered_to("unaware")]):
        return
    alarmed = {who for who in _in_the_fray(event.happened) if fight.get(who.id)}
    alarmed.update(who for who in unaware if _sees_an_enemy(who, event.happened))
    while roused := [who for who in unaware if who in alarmed or _sees_a_friend(who, alarmed)]:
        for who in roused:
            _rouse(who)
            unaware.remove(who)
        alarmed.update(roused)


def _rouse(who: Fighter) -> None:
    who.change(orders=None)
    if not who.down:
        with who.fight.recorder.caused_by(NO_CAUSE):
            who.fight.tell("is roused", who)


def _in_the_fray(happened: Sequence[Event]) -> Iterator[Fighter]:
    """Yield whoever was hurt, made an attack, or was the target of one."""
    for event in happened:
        match event:
            case Hurt():
                yield event.who
            case HpChanged(before=int(before)) if event.after < before:
                yield event.who
            case AboutToAct() if event.call.is_hostile:
                yield event.who
                yield from event.call.targets


def _sees_an_enemy(who: Fighter, happened: Sequence[Event]) -> bool:
    """Say whether an enemy is in sight, or has just walked through it.

    With no squares, only an enemy in the same named place is in sight.
    """
    fight = who.fight
    for enemy in () if who.down else fight.everyone:
        if not enemy.is_enemy_of(who) or enemy.record.hidden or enemy.down:
            continue
        moves = (event for event in happened if isinstance(event, Moved) and event.who == enemy)
        trodden = [square for move in moves for square in move.path]
        if who.at and enemy.at:
            if _sees_any(who, [*fight.rules.base.eyes(enemy), *trodden]):
                return True
        elif who[PLACE] and who[PLACE] == enemy[PLACE]:
            return True
    return False


def _sees_a_friend(who: Fighter, among: Collection[Fighter]) -> bool:
    """Say whether one of these is a friend in sight. With no squares, any in the same place is."""
    friends = () if who.down else (other for other in among if other.side == who.side)
    return any(
        _sees_any(who, [friend.at]) if who.at and friend.at else who[PLACE] == friend[PLACE]
        for friend in friends
    )


def _sees_any(who: Fighter, squares: Collection[Square]) -> bool:
    eyes = who.fight.rules.base.eyes(who)
    return any(terrain.in_sight(who.fight, eye, square) for eye in eyes for square in squares)
