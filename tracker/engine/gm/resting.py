"""Resting between fights."""

from __future__ import annotations

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import WHO
from tracker.engine.actions.params.values import Flag
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.ongoing import is_dead
from tracker.engine.state.common import DAMAGE_TAKEN, PLACE
from tracker.engine.state.events import PersonEvent
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import merged
from tracker.model.state import Status
from tracker.model.text import listing


class Rested(PersonEvent):
    """A fighter has rested and is at full HP again. A ruleset may now restore its own values."""


class RestedBriefly(PersonEvent):
    """A fighter has had a short rest. The ruleset says what that brings back."""


LENGTH = Flag(
    "length", ("short", "long"), default="long", offered=True, prompt="short or long?"
).only_when(lambda call: call.fight.rules.base.has_short_rests)


def _ends_on_rest(who: Fighter, status: Status) -> bool:
    """Say whether a rest ends the status.

    A permanent status that the GM or the table made up, such as a curse or regeneration, stays
    unless it deals damage.
    """
    rule = who.fight.rules.statuses.get(status.name)
    is_the_games = rule and rule.source is not Source.TABLE and not rule.outlasts_a_rest
    return bool(status.until or who.with_damage_and_healing(status).damage or is_the_games)


def _restore(who: Fighter) -> None:
    record, known = who.record, who.fight.rules.values
    temporary = [name for name, stat in known.items() if not stat.lasting and stat is not PLACE]
    full = {name: gauge.most for name, gauge in record.gauges.items()}
    who.change(values=merged(record.values, {**dict.fromkeys(temporary), **full}))
    del who[DAMAGE_TAKEN]
    if record.max_hp is not None:
        harm.set_hp(who, record.max_hp)
    who.fight.events.announce(Rested(who))
    # Healing may bring a status that must end too, such as recovering. So may the end of another.
    _end_statuses(who)
    _end_statuses(who)


def _end_statuses(who: Fighter) -> None:
    who.fight.events.settle()
    for status in who.record.statuses:
        if _ends_on_rest(who, status):
            who.drop_status(status, quietly=True)


@action(
    "Rest",
    "A full rest gives back HP and all that was spent, and ends wounds. The dead stay dead",
    params=(WHO, LENGTH),
    generation=2,
)
def rest(call: ActionCall) -> None:
    dead = list(filter(is_dead, call[WHO]))
    living = [who for who in call[WHO] if who not in dead]
    is_short = call[LENGTH] == "short"
    for who in living:
        if is_short:
            call.fight.events.announce(RestedBriefly(who))
        else:
            _restore(who)
    for people, fate in (
        (living, "Had a short rest" if is_short else "Rested"),
        (dead, "Still dead"),
    ):
        if people:
            call.fight.say(f"{fate}: {listing(map(str, people), 'and')}")
