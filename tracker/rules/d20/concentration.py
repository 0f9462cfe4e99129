"""Keeping concentration, and what ends with it."""

from __future__ import annotations

from tracker.engine.mechanics.choices import offer
from tracker.engine.mechanics.harm import Hurt
from tracker.engine.state.events import Fell, Left, PersonEvent, StatusEnded, StatusGained
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.model.state import Status
from tracker.model.text import listing
from tracker.rules.d20.conditions import CANNOT_ACT, CONCENTRATING, among
from tracker.rules.d20.rolls import saving_throw

_LEAST_DC = 10


def begin_if_need_be(who: Fighter, status: Status) -> None:
    """One spell may give several statuses, so the GM is asked whether this is another."""
    held = dict.fromkeys(
        one.name for _, one in _tied_to(who.fight, who.id) if one.name != status.name
    )
    prompt = (
        f"{who} is concentrating on {listing(held, 'and')}. Is this a new spell, which ends it?"
    )
    if not who.has(CONCENTRATING):
        who.gain(CONCENTRATING, hidden=status.hidden)
    elif held and offer(who.fight, "new_spell", prompt, who, advised=False):
        _untie(who.fight, who.id)


@on(Hurt)
def damage_tests_it(fight: Fight, event: Hurt) -> None:
    who = event.who
    if event.amount and who.has(CONCENTRATING) and not who.hp_at_most(0):
        save = saving_throw(who, "con", max(_LEAST_DC, event.amount // 2), "concentration")
        check = save.check._replace(sum=save.check.sum._replace(purpose="concentration save"))
        is_hidden = all(status.hidden for status in who.all_of(CONCENTRATING))
        with save._replace(check=check).as_an_outcome("concentration", secret=is_hidden) as saved:
            if not saved:
                who.lose(CONCENTRATING)


@on(Fell, StatusGained)
def the_incapacitated_lose_it(fight: Fight, event: PersonEvent) -> None:
    if event.who.out or among(event.who, *CANNOT_ACT):
        event.who.lose(CONCENTRATING)


@on(StatusEnded)
def what_was_tied_to_it_ends(fight: Fight, event: StatusEnded) -> None:
    if event.status.name == CONCENTRATING.name:
        _untie(fight, event.who.id)


@on(Left)
def it_leaves_with_them(fight: Fight, event: Left) -> None:
    _untie(fight, event.id)


def _tied_to(fight: Fight, caster: str) -> list[tuple[Fighter, Status]]:
    return [
        (who, status)
        for who in fight.everyone
        for status in who.record.statuses
        if status.other == caster and status.concentration
    ]


def _untie(fight: Fight, caster: str) -> None:
    for who, status in _tied_to(fight, caster):
        who.drop_status(status)


REACTIONS = (
    damage_tests_it,
    the_incapacitated_lose_it,
    what_was_tied_to_it_ends,
    it_leaves_with_them,
)
