"""Counters, which belong to someone, and clocks, which count down the rounds or phases."""

from __future__ import annotations

import re

from attrs import evolve

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import WHO
from tracker.engine.actions.params.values import Flag, Typed, Words, flag
from tracker.engine.mechanics import clocks, gauges
from tracker.engine.mechanics.roster import (
    FIELDS,
    counters,
    may_name_a_counter,
    set_values,
    settable,
    value_now,
)
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import NAME, TEXT, WHOLE, Catalogue, Kind, Number, is_blank, shown
from tracker.engine.state.names import existing, matches, new_name, pick
from tracker.model.errors import Refused
from tracker.model.state import Clock

COUNTER_NAME = Typed("name", NAME)
COUNTER_NUMBER = Typed("number", TEXT, prompt="N, N/MAX, +N or -N")
REFILL = Typed("refill", gauges.REFILL, keyed=True).optional()


@action(
    "Counter",
    "Make a counter, such as ammo, with N or N/MAX; +N, -N and none change or remove it",
    params=(WHO, COUNTER_NAME, COUNTER_NUMBER, REFILL),
)
def counter(call: ActionCall) -> None:
    fight = call.fight
    key = re.sub(r"[ -]", "_", call[COUNTER_NAME].lower())
    if not key.isidentifier() or key in (*FIELDS, "name", "count"):
        raise Refused(f'A counter cannot be called "{call[COUNTER_NAME]}"')
    fight.warn_of_near_miss(key, settable(fight), "counter")
    known = counters([key]) if may_name_a_counter(key, fight.rules) else {**fight.rules.values}
    for who in call[WHO]:
        if isinstance(who.record.values.get(key), tuple):
            raise Refused(f"{who}'s {key} is a list, and no counter; use set to change it")
        set_values(who, {key: _new_count(who, key, call[COUNTER_NUMBER])}, known)
        if call[REFILL]:
            _set_refill(who, key, call[REFILL])
        left, gauge = shown(value_now(who, key)) or "none", who.record.gauges.get(key)
        fight.say(f"{who}'s {key}: {gauges.written(left, gauge) if gauge else left}")


def _new_count(who: Fighter, key: str, typed: str) -> int | str:
    if "/" in typed or is_blank(typed):
        return typed  # `set_values` reads a maximum, and removes a counter that is set to none.
    number, now = WHOLE.read_text(typed, key, who.fight.rules), value_now(who, key)
    return now + number if isinstance(now, int) and not typed[0].isdigit() else number


def _set_refill(who: Fighter, key: str, refill: str | None) -> None:
    if key not in who.record.gauges:
        raise Refused(f"{key} needs a maximum to refill to: give it as N/MAX")
    gauges.set_gauge(who, key, who.record.gauges[key].most, refill)


class _ClockCount(Kind[str]):
    """The count typed for a clock: N, +N, -N or none."""

    def read_text(self, text: str, key: str, rules: Catalogue) -> str:
        if text and is_blank(text):
            return "none"
        number = Number(-clocks.LONGEST, clocks.LONGEST).read_text(text, "A clock's count", rules)
        if text[0].isdigit():
            return str(number)
        return f"+{number}" if text[0] == "+" else f"-{abs(number)}"


class ClockCount(Typed[str]):
    @property
    def placeholder(self) -> str:
        return "N"


def _is_set_afresh_with_phases(call: ActionCall) -> bool:
    return call.fight.rules.base.has_phases and (call.stated(COUNT) or "").isdigit()


CLOCK_NAME = Words("name", lambda call: call.fight.state.clocks, prompt="what is it called?")
COUNT = ClockCount("rounds", _ClockCount(), prompt="count down from what? Or +N, -N or none")
UNIT = Flag(
    "unit",
    ("phases", "rounds"),
    default="rounds",
    offered=_is_set_afresh_with_phases,
    prompt="counting what?",
)
VISIBILITY = flag("visibility", "hidden", "shown")


@action(
    "Clock",
    "Count down as each round or phase ends; +N, -N and none change or remove the clock",
    params=(CLOCK_NAME, COUNT, UNIT, VISIBILITY),
    generation=1,
)
def clock(call: ActionCall) -> None:
    fight, typed, count = call.fight, call[CLOCK_NAME], call[COUNT]
    known = fight.state.clocks
    if count.isdigit():
        fight.warn_of_near_miss(typed, known, "clock")
        if not existing(typed, known) and (begun := matches(typed, known)):
            fight.warn(f'"{typed}" is taken as a new clock; did you mean {begun[0]}?')
        name = existing(typed, known) or new_name(typed)
        new = evolve(known.get(name, Clock(0, 0)), left=int(count), size=int(count))
    else:
        name = pick(typed, known, "No clock is called")
        if count == "none":
            clocks.remove(fight, name)
            return
        new = evolve(known[name], left=known[name].left + int(count))
    if unit := call.stated(UNIT):
        new = evolve(new, in_phases=unit == "phases" and fight.rules.base.has_phases)
    if call[VISIBILITY]:
        new = evolve(new, hidden=call[VISIBILITY] == "hidden")
    clocks.set_clock(fight, name, new)


COMMANDS = (counter, clock)
