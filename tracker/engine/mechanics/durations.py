"""How long statuses last, and ending them when their time is up."""

from __future__ import annotations

from collections.abc import Callable
from operator import is_

from attrs import evolve

from tracker.engine.mechanics import ongoing
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Expiry, Status

THIS_PASS = Expiry("pass")
NEXT_PASS = Expiry("pass", 2)
THIS_ROUND = Expiry("round")


def next_turn(who: Fighter) -> Expiry:
    return Expiry("start", 1, who.id)


def passes(fight: Fight, count: int) -> Expiry:
    """Return an expiry for when the present turn has come round `count` times.

    Before the fight starts, the count runs from the first turn.
    """
    return Expiry("start", count, fight.state.active)


def anchors(fight: Fight) -> set[str | None]:
    """Return the ids of the fighters at whose turn some status runs out."""
    return {
        status.until.who
        for record in fight.state.combatants.values()
        for status in record.statuses
        if status.until
    }


def turn_begins(fight: Fight, who: str) -> None:
    if not anchors(fight):
        return
    bearer = fight.get(who)
    statuses = bearer.record.statuses if bearer else ()
    acting = [status for status in statuses if bearer and ongoing.acts(bearer, status)]

    def tick(status: Status, until: Expiry) -> Status | None:
        if until.who is None and until.at == "start" and fight.state.active == who:
            anchored = evolve(until, who=who)
            if any(acted is status for acted in acting):  # It has just acted, so this turn counts.
                anchored = Expiry("end", until.count - 1, who)
            return evolve(status, until=anchored)
        if until.who != who:
            return status
        return None if until.at == "start" and until.count <= 1 else _one_less(status, until)

    _tick_statuses(fight, tick)


def turn_ends(fight: Fight, who: str) -> None:
    def tick(status: Status, until: Expiry) -> Status | None:
        return None if until.at == "end" and until.who == who and until.count <= 0 else status

    _tick_statuses(fight, tick)


def pass_ends(fight: Fight, *, ends_round: bool) -> None:
    def tick(status: Status, until: Expiry) -> Status | None:
        if until.at == "pass" or (until.at == "round" and ends_round):
            return None if until.count <= 1 else evolve(_one_less(status, until), pending=False)
        return status

    _tick_statuses(fight, tick)


def _one_less(status: Status, until: Expiry) -> Status:
    return evolve(status, until=evolve(until, count=until.count - 1))


def _tick_statuses(fight: Fight, tick: Callable[[Status, Expiry], Status | None]) -> None:
    for record in fight.state.combatants.values():
        if not record.statuses:
            continue
        after = [
            tick(status, status.until) if status.until else status for status in record.statuses
        ]
        if all(map(is_, after, record.statuses)):
            continue
        who = Fighter(fight, record.id)
        who.change(statuses=tuple(filter(None, after)))
        for new, old in zip(after, record.statuses, strict=True):
            if new is None:
                who.report_status_ended(old)
