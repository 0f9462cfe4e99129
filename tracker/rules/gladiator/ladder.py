"""The range between each pair of fighters."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations, islice

from tracker.engine.actions.action import Need, action
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.people import Who
from tracker.engine.actions.params.values import Choice
from tracker.engine.mechanics.walking import Travelled
from tracker.engine.presentation import Row
from tracker.engine.state.events import Event
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import FightMemo, Source
from tracker.model.errors import Refused
from tracker.model.text import listing
from tracker.rules.gladiator import house
from tracker.rules.gladiator.terms import RANGES
from tracker.rules.gladiator.values import RANGE

_MOST_PAIRS = 2_000
_PAIRS_SHOWN = 45


class Parted(Event):
    """The event of the range between two fighters growing."""

    first: Fighter
    second: Fighter


def _memo(a: Fighter, b: Fighter) -> FightMemo[str | None]:
    return RANGE.about(*sorted([a.id, b.id]))


def between(a: Fighter, b: Fighter) -> str:
    rung = a.fight[_memo(a, b)]
    return rung if rung in RANGES else a.fight[house.START_RANGE]


def set_range(a: Fighter, b: Fighter, rung: str) -> None:
    if RANGES.index(rung) > RANGES.index(between(a, b)):
        a.fight.events.emit(Parted(a, b))
    a.fight[_memo(a, b)] = rung
    a.fight.say(f"{a} and {b}: {rung}")


def step_to(call: ActionCall, rung: str) -> None:
    """Move the actor to that range from the target."""
    set_range(call.actor, call.target, rung)
    call.fight.events.emit(Travelled(call.actor))


def closing_in(call: ActionCall) -> list[Movement]:
    return [Movement(call.actor, toward=call.target)]


def at_range(*rungs: str) -> Need:
    def test(call: ActionCall) -> str | None:
        now = between(call.actor, call.target)
        return None if now in rungs else f"Needs {listing(rungs)} range; {call.target} is at {now}"

    return Need(listing(rungs), test)


FIRST, SECOND, RUNG = Who("one"), Who("other"), Choice("range", RANGES)


@action(
    "Range",
    "Set the range between fighters",
    params=(FIRST, SECOND, RUNG),
    source=Source.HOUSE,
)
def range_(call: ActionCall) -> None:
    if len(call[FIRST]) * len(call[SECOND]) > _MOST_PAIRS:
        raise Refused(f"One command sets at most {_MOST_PAIRS:,} ranges")
    pairs = {frozenset([a, b]): (a, b) for a in call[FIRST] for b in call[SECOND] if a != b}
    if not pairs:
        raise Refused("A range is between two different fighters")
    for a, b in pairs.values():
        set_range(a, b, call[RUNG])


def rows(fight: Fight) -> Iterable[Row]:
    """Yield a row for the range between each pair of enemies, the active fighter's first."""
    standing = sorted(
        (who for who in fight.order if who.record.takes_part and not who.out),
        key=lambda who: who != fight.active,
    )
    free_for_all = len({who.side for who in fight.everyone if who.record.takes_part}) == 1
    enemies = ((a, b) for a, b in combinations(standing, 2) if free_for_all or a.side != b.side)
    for a, b in islice(enemies, _PAIRS_SHOWN):
        rung = between(a, b)
        diagram = "─".join("●" if step == rung else "○" for step in RANGES)
        yield f"{a} · {b}", f"{diagram} {rung}"
