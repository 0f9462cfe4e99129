"""Noticing a trigger's moment, and running its command within the command that set it off."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from tracker.engine.mechanics import turns
from tracker.engine.mechanics.traits import BroughtTrigger
from tracker.engine.state.events import (
    CommandEnded,
    Event,
    Left,
    PersonEvent,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.engine.step import perform
from tracker.language.parser import parse
from tracker.missions.judging import GoalRemoved
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Trigger
from tracker.triggers.command import drop
from tracker.triggers.describing import as_a_reminder, described, ids_named_by
from tracker.triggers.lines import as_stored, as_typed, token, without_the_departed
from tracker.triggers.moments import MOMENTS
from tracker.triggers.rehearsal import filled_in

_HEARD_AT_ONCE = {moment.event for moment in MOMENTS.values() if not moment.waits_for_the_result}
_HEARD_AT_THE_END = {moment.event for moment in MOMENTS.values() if moment.waits_for_the_result}


@on(*_HEARD_AT_ONCE)
def set_off_at_once(fight: Fight, event: Event) -> None:
    _set_off(fight, event)


@on(CommandEnded)
def set_off_by_the_result(fight: Fight, ended: CommandEnded) -> None:
    """Fire the triggers that wait for a command's end, so a fall healed at once fires nothing."""
    for event in ended.happened if fight.state.triggers else ():
        if type(event) in _HEARD_AT_THE_END:
            _set_off(fight, event)


def _set_off(fight: Fight, event: Event) -> None:
    causer = event.who if isinstance(event, PersonEvent) else None
    if causer and not fight.get(causer.id):
        return
    for trigger in fight.state.triggers.values():
        moment = MOMENTS[trigger.when]
        if moment.event is type(event) and moment.has_come(fight, event, trigger.about):
            secret = causer.unseen if causer else fight.recorder.cause.secret
            causer_id = causer.id if causer else None
            fight.events.defer(partial(_fire, fight, trigger, causer_id, secret=secret))
            if causer and moment.is_their_turn:
                fight.events.defer_to_end(partial(_pass_the_turn_if_put_out, causer))


def _pass_the_turn_if_put_out(who: Fighter) -> None:
    if who.fight.active == who and who.out:
        turns.finish_turn(who)
        turns.pass_on(who.fight)


@on(Left)
def drop_triggers_about_the_departed(fight: Fight, event: Left) -> None:
    gone = set(map(token, fight.state.departed))
    for trigger in fight.state.triggers.values():
        if MOMENTS[trigger.when].is_about_people and gone.issuperset(trigger.about):
            drop(fight, trigger)
            fight.say(f"Trigger dropped: {described(fight.state, trigger)}")


@on(GoalRemoved)
def drop_triggers_about_a_removed_goal(fight: Fight, event: GoalRemoved) -> None:
    for trigger in fight.state.triggers.values():
        if event.goal.id in ids_named_by(trigger):
            drop(fight, trigger)
            fight.warn(f"Trigger dropped: {described(fight.state, trigger)}")


@on(BroughtTrigger)
def set_a_newcomers_trigger(fight: Fight, event: BroughtTrigger) -> None:
    stored = as_stored(f"when {event.words.removeprefix('when ')}")
    line = as_typed(fight.state, stored, event.who.id)
    try:
        _run(fight, line, event.creature)
    except Refused as refusal:
        fight.warn(f'{event.who} is left without the trigger "{event.words}": {refusal}')


def _fire(fight: Fight, trigger: Trigger, causer: str | None, *, secret: bool) -> None:
    """Run the trigger's command. It is `secret` if something hidden set it off."""
    if trigger.id not in fight.state.triggers:
        return  # The trigger has already fired for someone else.
    events = fight.events
    if events.chain > limits.TRIGGER_DEPTH or events.chained_count > limits.TRIGGERS_SET_OFF:
        fight.warn(
            "The triggers keep setting each other off, so the rest did not fire; when lists them"
        )
        return
    if not MOMENTS[trigger.when].repeats:
        drop(fight, trigger)
    if reminder := as_a_reminder(fight.state, trigger, causer):
        fight.say(f"» {reminder}", "trigger")
        return
    fight.say(f"» {described(fight.state, trigger, causer)}", "trigger")
    fight.answers.withdraw_used()

    def carry_out() -> None:
        line = as_typed(fight.state, without_the_departed(fight.state, trigger.do), causer)
        with fight.recorder.secretly(secret):
            _run(fight, line, trigger.creature)
        events.wind_up()

    try:
        fight.all_or_nothing(carry_out)
    except Refused as refusal:
        fight.warn(f"The trigger was refused: {refusal}")


def _run(fight: Fight, line: str, creature: Mapping[str, Any]) -> None:
    """Run the line with no selection, so that the GM's selection cannot stand in for anyone."""
    command = filled_in(parse(Fight(fight.state, fight.rules), line), lambda name: creature)
    perform(fight, command, asking=False)


REACTIONS = (
    set_off_at_once,
    set_off_by_the_result,
    drop_triggers_about_the_departed,
    drop_triggers_about_a_removed_goal,
    set_a_newcomers_trigger,
)
