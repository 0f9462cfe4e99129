"""The fight as the players know it. Only what is named here is copied, so all else is secret."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tracker.engine.mechanics import turns
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import DAMAGE_TAKEN, DELAYING, NAMED_PLACE, PLACE
from tracker.engine.state.fight import Fight
from tracker.model.state import Combatant, Encounter, Feature, Status

_PUBLIC_MEMOS = (DAMAGE_TAKEN, DELAYING)


def known_to_players(fight: Fight) -> Fight:
    state = fight.state
    combatants = {key: _person(one) for key, one in state.combatants.items() if not one.hidden}
    known = Fight(
        Encounter(
            state.name,
            state.rules,
            round=state.round,
            phase=state.phase,
            passes=state.passes,
            active=state.active,
            ended=state.ended,
            walls=state.walls,
            house=state.house,
            marks=state.marks,  # the rulesets list ranges from them, between the visible only
            sides=state.sides,
            clocks={name: one for name, one in state.clocks.items() if not one.hidden},
            features={one.id: one for one in _features(fight, combatants.values())},
            combatants=combatants,
            departed={key: _person(one) for key, one in state.departed.items() if not one.hidden},
        ),
        fight.rules,
    )
    if fight.active and state.active not in combatants:
        # A gap in the turn marker would give a hidden one's turn away.
        able = [who for who in known.order if turns.can_be_up(who)]
        waiting = [who for who in able if turns.is_to_come(who)]
        stand_in = waiting[:1] or able[-1:]
        known.change(active=stand_in[0].id if stand_in else None)
    return known


def _person(one: Combatant) -> Combatant:
    """The rules need their numbers to tell who is out. Each view picks what it shows."""
    return Combatant(
        one.id,
        one.name,
        one.side,
        one.pc,
        init=one.init,
        tie=one.tie,
        hp=one.hp,
        max_hp=one.max_hp,
        at=one.at,
        held=one.held,
        slung=one.slung,
        pack=one.pack,
        began=one.began,
        finished=one.finished,
        statuses=tuple(
            Status(status.name, status.amount, pending=status.pending)
            for status in one.statuses
            if not status.hidden
        ),
        values=one.values,
        marks={memo.name: one.marks[memo.name] for memo in _PUBLIC_MEMOS if memo.name in one.marks},
    )


def _features(fight: Fight, visible: Iterable[Combatant]) -> Iterator[Feature]:
    """Those of a public kind that nobody hidden carries, and the places where someone is seen."""
    kinds = fight.rules.feature_kinds
    public = [memo.name for one in book_of(fight).presentations for memo in one.public_memos]
    occupied = {one.values.get(PLACE.name) for one in visible}
    hidden = (one for one in fight.state.combatants.values() if one.hidden)
    with_the_hidden = {status.other for one in hidden for status in one.statuses}
    for one in fight.features():
        if one.kind == NAMED_PLACE.name:
            seen = one.name in occupied
        else:
            seen = one.kind in kinds and kinds[one.kind].public
            seen = seen and (one.id not in with_the_hidden or kinds[one.kind].look == "danger")
        if seen:
            memos = {name: one.marks[name] for name in public if name in one.marks}
            yield Feature(one.id, one.kind, one.name, one.squares, memos)
