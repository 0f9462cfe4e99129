"""A copy of the fight that holds only what one fighter knows. Their plans are made in it."""

from __future__ import annotations

from tracker.engine.mechanics import sightings
from tracker.engine.state.common import FOG
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import StepContext
from tracker.model.speedups import altered
from tracker.model.state import Combatant, Status

_UNKNOWN = "?"


def known_fight(actor: Fighter) -> Fight:
    """Return the fight without its seed, its triggers, any secret, or anyone unseen."""
    fight, state = actor.fight, actor.fight.state
    sight = sightings.SideSight(actor) if fight[FOG] else None
    known = altered(
        state,
        seed=0,
        commands=0,
        triggers={},
        scene={**state.scene, FOG.name: False},
        combatants={who.id: _as_known(who, actor, sight) for who in fight.everyone},
    )
    return Fight(known, fight.rules, StepContext(unread=True))


def _as_known(who: Fighter, actor: Fighter, sight: sightings.SideSight | None) -> Combatant:
    record = _without_secret_values(who)
    if record.side == actor.side:
        return record
    if record.hidden:
        return _out_of_mind(record)
    if actor.record.is_ours and record.statuses:
        statuses = tuple(it for it in record.statuses if not _is_secret_from_the_party(who, it))
        record = altered(record, statuses=statuses)
    if sight is None or sight.sees(who):
        return record
    last_seen = sightings.last_seen(who)
    if last_seen is None or sight.covers(last_seen) or who.down:
        return _out_of_mind(record)
    return altered(record, at=last_seen, statuses=())


def _is_secret_from_the_party(who: Fighter, status: Status) -> bool:
    return status.hidden or who.keeps_secret(status.name)


def _out_of_mind(record: Combatant) -> Combatant:
    """They stay in the fight, since a goal or a status may name them."""
    return altered(record, hidden=True, at=None, statuses=())


def _without_secret_values(who: Fighter) -> Combatant:
    """All can see how many guards someone has, but not where."""
    record = who.record
    masked = {
        name: (_UNKNOWN,) * len(value)
        for name in who.fight.rules.secret_values
        if isinstance(value := record.values.get(name), tuple)
    }
    return altered(record, values=record.values | masked) if masked else record
