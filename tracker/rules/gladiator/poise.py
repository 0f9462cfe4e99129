"""What a Reposition gains, on the next attack or against it."""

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


def amounts_of(who: Fighter, status: StatusRule, sign: int = 1) -> list[Modifier]:
    amounts = (1 if one.amount is None else one.amount for one in who.all_of(status))
    return [Modifier(sign * amount, status.name) for amount in amounts]


def use_up_repositioning(attacker: Fighter, defender: Fighter) -> None:
    attacker.lose(POISED, quietly=True)
    defender.lose(EVASIVE, quietly=True)


def on_a_shot(call: ActionCall) -> Iterator[Modifier]:
    """Another system's shot is an attack too."""
    for shot in call.shots:
        if not shot.covering:
            yield from amounts_of(shot.who, POISED)
            yield from amounts_of(shot.target, EVASIVE, -1)


@on(Shot)
def a_shot_uses_it_up(fight: Fight, shot: Shot) -> None:
    if not shot.covering:
        use_up_repositioning(shot.who, shot.target)


@on(PassEnded)
def a_new_round_is_a_fresh_start(fight: Fight, event: PassEnded) -> None:
    for who in fight.bearers(PREDICTABLE):
        who.lose(PREDICTABLE, quietly=True)


REACTIONS = (a_shot_uses_it_up, a_new_round_is_a_fresh_start)
