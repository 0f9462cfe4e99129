"""Statuses that hurt or heal their bearer as each of the bearer's turns begins."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from tracker.engine.mechanics import harm
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.rolls import RollSpec
from tracker.model.state import Status

TICK = "tick"  # the name of the rolls for such damage and healing
_DEAD = "dead"
_TAKES_EFFECT = Phrases("", "{status} takes effect")


def acts(who: Fighter, status: Status) -> bool:
    acting = who.with_damage_and_healing(status)
    return bool(acting.damage or acting.heal)


def take_effect(who: Fighter) -> None:
    """Apply the damage and healing of the fighter's statuses, rolling no dice in vain.

    This applies to a fighter who is skipped too, so that a fallen troll gets up.
    """
    for status in map(who.with_damage_and_healing, who.record.statuses):
        if status.pending or not (status.damage or status.heal) or is_dead(who):
            continue
        if status.damage and who.fight.rules.base.can_be_hurt(who):
            with _taking_effect(who, status):
                _hurt(who, status)
        if status.heal and harm.room_to_heal(who) and not is_dead(who):
            with _taking_effect(who, status):
                healed = roll_dice(who.fight, _dice(who, status, status.heal)).report()
                harm.heal(who, max(0, healed))


def _hurt(who: Fighter, status: Status) -> None:
    amount = harm.roll_damage(who, _dice(who, status, status.damage))
    if not status.damage_type:
        harm.hurt(who, amount)
        return
    tags = frozenset([status.damage_type, harm.NO_ATTACK])
    resistance = who.fight.rules.base.resistance
    harm.hurt(who, amount, defences=lambda added: resistance(who, amount + added, tags), tags=tags)


def is_dead(who: Fighter) -> bool:
    return any(status.name == _DEAD for status in who.statuses)


@contextmanager
def _taking_effect(who: Fighter, status: Status) -> Iterator[None]:
    recorder = who.fight.recorder
    with recorder.outcome(TICK, _TAKES_EFFECT, None, who, secret=status.hidden):
        recorder.mention("status", status.name)
        yield


def _dice(who: Fighter, status: Status, notation: str) -> RollSpec:
    return RollSpec(TICK, status.name, who.id, read_dice(notation))
