"""The bonuses of a Reposition, and when they and `predictable` end."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.engine.actions.announcements import Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.state.events import PassEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.reactions import on
from tracker.model.modifiers import Modifier
from tracker.rules.gladiator.statuses import EVASIVE, POISED, PREDICTABLE


def status_modifiers(who: Fighter, rule: StatusRule, sign: int = 1) -> list[Modifier]:
    amounts = (1 if status.amount is None else status.amount for status in who.all_of(rule))
    return [Modifier(sign * amount, rule.name) for amount in amounts]


def use_up_repositioning(attacker: Fighter, defender: Fighter) -> None:
    attacker.lose(POISED, quietly=True)
    defender.lose(EVASIVE, quietly=True)


def shot_modifiers(call: ActionCall) -> Iterator[Modifier]:
    """Yield the Reposition modifiers on another system's shot, which counts as an attack."""
    for shot in call.shots:
        if not shot.covering:
            yield from status_modifiers(shot.who, POISED)
            yield from status_modifiers(shot.target, EVASIVE, -1)


@on(Shot)
def use_up_repositioning_on_shot(fight: Fight, shot: Shot) -> None:
    if not shot.covering:
        use_up_repositioning(shot.who, shot.target)


@on(PassEnded)
def clear_predictable(fight: Fight, event: PassEnded) -> None:
    for who in fight.bearers(PREDICTABLE):
        who.lose(PREDICTABLE, quietly=True)


REACTIONS = (use_up_repositioning_on_shot, clear_predictable)
