"""Keeping concentration, and what ends with it."""

from __future__ import annotations

from tracker.engine.mechanics.choices import offer
from tracker.engine.mechanics.harm import SAME_BLOW, Hurt
from tracker.engine.state.events import Fell, Left, PersonEvent, StatusEnded, StatusGained
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.reactions import on
from tracker.model.state import Status
from tracker.model.text import listing
from tracker.rules.d20.conditions import CANNOT_ACT, CONCENTRATING, SUSTAINING, statuses_among
from tracker.rules.d20.rolls import saving_throw

_LEAST_DC = 10


def begin_concentrating(who: Fighter, status: Status) -> None:
    """Make the caster concentrate on a new status.

    One spell may give several statuses, so if the caster is concentrating already, the GM is asked
    whether this is a new spell.
    """
    held = dict.fromkeys(
        tied.name for _, tied in statuses_tied_to(who.fight, who.id) if tied.name != status.name
    )
    prompt = (
        f"{who} is concentrating on {listing(held, 'and')}. Is this a new spell, which ends it?"
    )
    if not who.has(CONCENTRATING):
        who.gain(CONCENTRATING, hidden=status.hidden)
    elif held and offer(who.fight, "new_spell", prompt, who, advised=False):
        _drop_tied_statuses(who.fight, who.id)


@on(Hurt)
def roll_concentration_save(fight: Fight, event: Hurt) -> None:
    who = event.who
    is_a_hit = event.amount and SAME_BLOW not in event.tags
    if is_a_hit and who.has(CONCENTRATING) and not who.hp_at_most(0):
        save = saving_throw(who, "con", max(_LEAST_DC, event.amount // 2), "concentration")
        is_hidden = all(status.hidden for status in who.all_of(CONCENTRATING))
        with save.named("concentration save").as_an_outcome(
            "concentration", secret=is_hidden
        ) as saved:
            if not saved:
                who.lose(CONCENTRATING)


@on(Fell, StatusGained)
def end_concentration_if_incapacitated(fight: Fight, event: PersonEvent) -> None:
    if event.who.out or statuses_among(event.who, *CANNOT_ACT):
        event.who.lose(CONCENTRATING)
    if event.who.out:
        event.who.lose(SUSTAINING, quietly=True)


@on(StatusEnded)
def drop_tied_statuses_when_concentration_ends(fight: Fight, event: StatusEnded) -> None:
    if event.status.name == CONCENTRATING.name:
        _drop_tied_statuses(fight, event.who.id)


@on(Left)
def drop_tied_statuses_when_caster_leaves(fight: Fight, event: Left) -> None:
    _drop_tied_statuses(fight, event.id)


def statuses_tied_to(fight: Fight, caster: str) -> list[tuple[Fighter, Status]]:
    return [
        (who, status)
        for who in fight.everyone
        for status in who.record.statuses
        if status.other == caster and status.concentration
    ]


def _drop_tied_statuses(fight: Fight, caster: str) -> None:
    for who, status in statuses_tied_to(fight, caster):
        who.drop_status(status)


REACTIONS = (
    roll_concentration_save,
    end_concentration_if_incapacitated,
    drop_tied_statuses_when_concentration_ends,
    drop_tied_statuses_when_caster_leaves,
)
