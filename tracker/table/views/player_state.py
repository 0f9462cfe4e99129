"""The fight as the players know it. Only what is named here is copied, so all else is secret."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator

from tracker.engine.mechanics import fog, turns
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import (
    DAMAGE_TAKEN,
    DELAYING,
    FOE_HEALTH,
    FOG,
    KNOWN_AS,
    NAMED_PLACE,
    PLACE,
    SIGHTED,
)
from tracker.engine.state.fight import Fight
from tracker.model.state import Combatant, Encounter, Feature, Status, id_number

_PUBLIC_MEMOS = (DAMAGE_TAKEN, DELAYING)


def known_to_players(fight: Fight) -> Fight:
    if fight[FOG]:
        fight = fight.fork()
        fog.update_fog(fight)  # in case the save was edited by hand
    state = fight.state
    visible = {who.id: who.record for who in fight.everyone if not who.unseen}
    combatants = {key: _person(fight, one, visible) for key, one in visible.items()}
    known = Fight(
        Encounter(
            state.name,
            state.rules,
            round=state.round,
            phase=state.phase,
            passes=state.passes,
            active=state.active,
            ended=state.ended,
            walls=state.seen_walls if fight[FOG] else state.walls,
            seen=state.seen if fight[FOG] else frozenset(),
            scene={FOG.name: fight[FOG], FOE_HEALTH.name: fight[FOE_HEALTH]},
            house=state.house,
            marks=state.marks,  # the rulesets list ranges from them, between the visible only
            sides=state.sides,
            items=state.items,
            clocks={name: one for name, one in state.clocks.items() if not one.hidden},
            features={one.id: one for one in _features(fight, combatants.values())},
            combatants=combatants,
            departed={
                key: _person(fight, one, visible)
                for key, one in state.departed.items()
                if _has_been_met(fight, one)
            },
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


def names_known(fight: Fight) -> dict[str, str]:
    """Return, by id, the name by which the players last knew each person whom they have met."""
    names = {}
    for key, person in (fight.state.departed | fight.state.combatants).items():
        if (who := fight.get(key)) and not who.unseen:
            names[key] = person.name
        elif _has_been_met(fight, person):
            names[key] = KNOWN_AS.read(person.marks) or person.name
    return names


def _has_been_met(fight: Fight, one: Combatant) -> bool:
    was_seen = not fight[FOG] or one.is_ours or SIGHTED.read(one.marks) != "never"
    return was_seen and not one.hidden


def _person(fight: Fight, one: Combatant, visible: Collection[str]) -> Combatant:
    """The rules need their numbers to tell who is out. Each view picks what it shows."""
    secret = () if one.is_ours else fight.rules.preparations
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
            Status(
                status.name,
                status.amount,
                other=status.other if status.other in visible else None,
                pending=status.pending,
            )
            for status in one.statuses
            if not status.hidden and status.name not in secret
        ),
        values=one.values,
        gauges=one.gauges if one.is_ours else {},
        spent=one.spent if one.is_ours else {},
        marks={memo.name: one.marks[memo.name] for memo in _PUBLIC_MEMOS if memo.name in one.marks},
    )


def _features(fight: Fight, visible: Iterable[Combatant]) -> Iterator[Feature]:
    """Those of a public kind that nobody unseen carries, and the places where someone is seen."""
    kinds = fight.rules.feature_kinds
    public = [memo.name for one in book_of(fight).presentations for memo in one.public_memos]
    occupied = {one.values.get(PLACE.name) for one in visible}
    for one in _as_last_seen(fight) if fight[FOG] else fight.features():
        if one.kind == NAMED_PLACE.name:
            seen = one.name in occupied
        else:
            seen = one.kind in kinds and kinds[one.kind].public
            seen = seen and (fight[FOG] or not fog.is_with_someone_unseen(fight, one))
        if seen:
            memos = {name: one.marks[name] for name in public if name in one.marks}
            yield Feature(one.id, one.kind, one.name, one.squares, memos)


def _as_last_seen(fight: Fight) -> Iterator[Feature]:
    """A danger does not last, so it is not remembered. What has no squares has not been seen."""
    view, kinds = fog.in_view(fight), fight.rules.feature_kinds
    for one in sorted(fight.state.seen_features.values(), key=lambda one: id_number(one.id)):
        is_danger = one.kind in kinds and kinds[one.kind].look == "danger"
        if one.squares and not (is_danger and view.isdisjoint(one.squares)):
            yield one
    yield from fight.features(NAMED_PLACE)
