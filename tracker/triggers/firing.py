"""Noticing a trigger's moment, and running its command as part of the one that set it off."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from tracker.engine.mechanics import turns
from tracker.engine.mechanics.clocks import ClockRanOut
from tracker.engine.mechanics.traits import BroughtTrigger
from tracker.engine.mechanics.walking import Stepped
from tracker.engine.state.events import (
    CommandEnded,
    Event,
    Fell,
    HpChanged,
    Left,
    Moved,
    RoundBegan,
    TurnBegan,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing
from tracker.engine.state.reactions import on
from tracker.engine.step import perform
from tracker.language.parser import parse
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import TRIGGER, Trigger
from tracker.triggers.command import drop
from tracker.triggers.lines import (
    ABOUT_PEOPLE,
    as_typed,
    described,
    reminder_of,
    token,
    without_the_departed,
)
from tracker.triggers.rehearsal import filled_in, is_meant

_REPEATING = ("every round", "turn")


def _waiting_for(fight: Fight, moment: str) -> list[Trigger]:
    return [one for one in fight.state.triggers.values() if one.when == moment]


def _set_off(fight: Fight, trigger: Trigger, causer: Fighter | None = None) -> None:
    fight.events.put_off(partial(_fire, fight, trigger, causer.id if causer else None))


def _set_off_by(who: Fighter, moment: str) -> bool:
    due = [
        trigger
        for trigger in _waiting_for(who.fight, moment)
        if any(is_meant(who, one) for one in trigger.about)
    ]
    for trigger in due:
        _set_off(who.fight, trigger, who)
    return bool(due)


@on(RoundBegan)
def a_round_begins(fight: Fight, event: RoundBegan) -> None:
    this_round = (str(fight.state.round),)
    for trigger in fight.state.triggers.values():
        if trigger.when == "every round" or (trigger.when, trigger.about) == ("round", this_round):
            _set_off(fight, trigger)


@on(ClockRanOut)
def a_clock_runs_out(fight: Fight, event: ClockRanOut) -> None:
    for trigger in _waiting_for(fight, "clock"):
        if existing(event.name, trigger.about):
            _set_off(fight, trigger)


@on(TurnBegan)
def a_turn_begins(fight: Fight, event: TurnBegan) -> None:
    who = event.who

    def pass_on_if_put_out() -> None:
        if fight.active == who and who.out:
            turns.finish_turn(who)
            turns.pass_on(fight)

    if fight.state.triggers and not who.out and _set_off_by(who, "turn"):
        fight.events.put_off_to_last(pass_on_if_put_out)


@on(CommandEnded)
def someone_is_hurt_or_has_moved(fight: Fight, ended: CommandEnded) -> None:
    """Judged as the command leaves them, so a fall that was healed at once is none."""
    for event in ended.happened if fight.state.triggers else ():
        if type(event) not in (HpChanged, Fell, Moved):  # as most are not, and matching is slow
            continue
        match event:
            case HpChanged(who=who, before=int(before), after=after) if fight.get(who.id):
                if after < before and who.hp_at_most((who.record.max_hp or 0) // 2):
                    _set_off_by(who, "half")
            case Fell(who=who) if fight.get(who.id) and who.down:
                _set_off_by(who, "down")
            case Moved(who=who) if fight.get(who.id) and who.pc:
                entered = list(_entered(event, ended.happened))
                for trigger in _waiting_for(fight, "enters"):
                    if any(existing(name, trigger.about) for name in entered):
                        _set_off(fight, trigger, who)


def _entered(moved: Moved, happened: tuple[Event, ...]) -> Iterator[str]:
    """The names of all that they came into, or through on their way."""
    if moved.to_place and moved.to_place != moved.from_place:
        yield moved.to_place
    steps = (one.square for one in happened if isinstance(one, Stepped) and one.who == moved.who)
    trodden = {moved.to_square, *steps}
    for feature in moved.who.fight.features():
        if moved.from_square not in feature.squares and not feature.squares.isdisjoint(trodden):
            yield feature.name


@on(Left)
def drop_those_that_can_never_fire(fight: Fight, event: Left) -> None:
    gone = set(map(token, fight.state.departed))
    for trigger in fight.state.triggers.values():
        if trigger.when in ABOUT_PEOPLE and gone.issuperset(trigger.about):
            drop(fight, trigger)
            fight.say(f"Trigger dropped: {described(fight.state, trigger)}")


@on(BroughtTrigger)
def set_a_newcomers_own(fight: Fight, event: BroughtTrigger) -> None:
    line = as_typed(fight.state, f"when {event.words.removeprefix('when ')}", event.who.id)
    try:
        _run(fight, line, event.creature)
    except Refused as refusal:
        fight.warn(f'{event.who} is left without the trigger "{event.words}": {refusal}')


def _fire(fight: Fight, trigger: Trigger, causer: str | None) -> None:
    if trigger.id not in fight.state.triggers:
        return  # it has fired already, for another who fits
    events = fight.events
    if events.chain > limits.TRIGGER_DEPTH or events.knock_ons > limits.TRIGGERS_SET_OFF:
        fight.warn(
            "The triggers keep setting each other off, so the rest did not fire; when lists them"
        )
        return
    if trigger.when not in _REPEATING:
        drop(fight, trigger)
    if reminder := reminder_of(fight.state, trigger, causer):
        fight.log(TRIGGER, f"» {reminder}", secret=True)
        return
    fight.log(TRIGGER, f"» {described(fight.state, trigger, causer)}", secret=True)
    fight.answers.withdraw_used()

    def carry_out() -> None:
        line = as_typed(fight.state, without_the_departed(fight.state, trigger.do), causer)
        _run(fight, line, trigger.creature)
        events.wind_up()

    try:
        fight.all_or_nothing(carry_out)
    except Refused as refusal:
        fight.warn(f"The trigger was refused: {refusal}")


def _run(fight: Fight, line: str, creature: Mapping[str, Any]) -> None:
    """The line is read with no selection, which must not stand in for anyone."""
    command = filled_in(parse(Fight(fight.state, fight.rules), line), lambda name: creature)
    perform(fight, command, asking=False)


REACTIONS = (
    a_round_begins,
    a_clock_runs_out,
    a_turn_begins,
    someone_is_hurt_or_has_moved,
    drop_those_that_can_never_fire,
    set_a_newcomers_own,
)
