"""Counters that stay between 0 and a maximum, and may refill each turn or round."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, cast

from tracker.engine.state.events import RoundBegan, TurnBegan
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Settable
from tracker.engine.state.kinds import COUNT, Number, OneOf
from tracker.engine.state.reactions import on
from tracker.model.errors import Refused
from tracker.model.state import Gauge

REFILL = OneOf("turn", "round", "never", aliases={"none": "never"})
_WRITTEN = re.compile(r"\s*([^/\s]+)\s*/\s*([^/\s]+)(?:\s+refill=(\S+))?\s*")


def written(left: object, gauge: Gauge) -> str:
    """As a file has it: `2/3 refill=turn`."""
    return f"{left}/{gauge.most}" + ("" if gauge.refill == "never" else f" refill={gauge.refill}")


def is_written(raw: object) -> bool:
    return isinstance(raw, str) and _WRITTEN.fullmatch(raw) is not None


def take_maxima(
    who: Fighter, given: Mapping[str, object], counters: Mapping[str, Settable]
) -> dict[str, object]:
    """Gives a gauge to each number that is `written` with one, and returns the plain values."""
    values = dict(given)
    for key, raw in given.items():
        is_whole = key in counters and isinstance(counters[key].kind, Number)
        if is_whole and isinstance(raw, str) and (found := _WRITTEN.fullmatch(raw)):
            most = COUNT.read(found[2], f"{key}'s maximum", who.fight.rules)
            values[key] = Number(0, most).read(found[1], key, who.fight.rules)
            set_gauge(who, key, most, found[3])
    return values


def set_gauge(who: Fighter, key: str, most: int, refill: str | None) -> None:
    """With no `refill`, it refills as it did."""
    gauges = who.record.gauges
    when = (
        REFILL.read(refill, "refill", who.fight.rules)
        if refill
        else gauges.get(key, Gauge(0)).refill
    )
    who.change(gauges={**gauges, key: Gauge(most, cast("Any", when))})


def within_gauges(who: Fighter, values: Mapping[str, Any]) -> dict[str, Any]:
    """What is over its maximum is cut down to it; what is overspent is refused."""
    kept = dict(values)
    for key, gauge in who.record.gauges.items():
        if key not in values:
            continue
        if values[key] is None:
            who.change(gauges={name: one for name, one in who.record.gauges.items() if name != key})
        elif values[key] < 0:
            raise Refused(f"{who} has only {who.value_named(key)} {key} left")
        elif values[key] > gauge.most:
            kept[key] = gauge.most
            who.fight.say(f"{who}'s {key} stops at its maximum of {gauge.most}")
    return kept


def _refill(who: Fighter, when: str) -> None:
    for key, gauge in who.record.gauges.items():
        if gauge.refill == when and who.record.values.get(key) != gauge.most:
            who.change(values={**who.record.values, key: gauge.most})
            who.fight.say(f"{who}'s {key} refills: {gauge.most}")


@on(TurnBegan)
def refill_for_the_turn(fight: Fight, event: TurnBegan) -> None:
    _refill(event.who, "turn")


@on(RoundBegan)
def refill_for_the_round(fight: Fight, event: RoundBegan) -> None:
    for who in fight.everyone:
        _refill(who, "round")
