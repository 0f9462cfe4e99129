"""The fight as the players know it. Only what is named here is copied, so all else is secret."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, count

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
    SURROUNDS,
    TOOK_NO_PART,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.kinds import merged
from tracker.model.state import Combatant, Encounter, Feature, Status, id_number
from tracker.model.text import fold

_PUBLIC_MEMOS = (DAMAGE_TAKEN, DELAYING, TOOK_NO_PART)


def known_to_players(fight: Fight) -> Fight:
    if fight[FOG]:
        fight = fight.fork()
        fog.update_fog(fight)  # The save may have been edited by hand.
    state = fight.state
    visible = {who.id: who.record for who in fight.everyone if not who.unseen}
    aliases = aliases_of(fight)
    combatants = {key: _person(fight, person, visible, aliases) for key, person in visible.items()}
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
            marks=state.marks,  # The rulesets list ranges from these, for the visible only.
            sides=state.sides,
            items=state.items,
            clocks={name: clock for name, clock in state.clocks.items() if not clock.hidden},
            features={feature.id: feature for feature in _features(fight, combatants.values())},
            combatants=combatants,
            departed={
                key: _person(fight, person, visible, aliases)
                for key, person in state.departed.items()
                if _has_been_met(fight, person)
            },
        ),
        fight.rules,
    )
    if fight.active and state.active not in combatants:
        # A gap in the turn marker would give a hidden one's turn away.
        able = [who for who in known.order if turns.can_be_up(who)]
        waiting = [who for who in able if turns.is_yet_to_act(who)]
        stand_in = waiting[:1] or able[-1:]
        known.change(active=stand_in[0].id if stand_in else None)
    return known


def names_known(fight: Fight) -> dict[str, str]:
    """Return, by id, the name by which the players last knew each person whom they have met."""
    return _true_names_known(fight) | aliases_of(fight)


def _true_names_known(fight: Fight) -> dict[str, str]:
    earlier = (person for scene in fight.state.earlier_scenes.values() for person in scene.people)
    names = {
        person.id: KNOWN_AS.read(person.marks) or person.name
        for person in earlier
        if not person.hidden
    }
    for key, person in (fight.state.departed | fight.state.combatants).items():
        if (who := fight.get(key)) and not who.unseen:
            names[key] = person.name
        elif _has_been_met(fight, person):
            names[key] = KNOWN_AS.read(person.marks) or person.name
    return names


def aliases_of(fight: Fight) -> dict[str, str]:
    """Return the aliases of those whom the players have met, by id. Namesakes are numbered."""
    people = fight.state.cast
    if not any(person.alias for person in people.values()):
        return {}
    met, aliases = _true_names_known(fight), {}
    taken = {fold(name) for key, name in met.items() if not people[key].alias}
    for key in sorted((key for key in met if people[key].alias), key=id_number):
        alias = people[key].alias
        numbered = chain([alias], (f"{alias} {number}" for number in count(2)))
        aliases[key] = next(name for name in numbered if fold(name) not in taken)
        taken.add(fold(aliases[key]))
    return aliases


def _has_been_met(fight: Fight, person: Combatant) -> bool:
    was_seen = not fight[FOG] or person.is_ours or SIGHTED.read(person.marks) != "never"
    return was_seen and not person.hidden


def _person(
    fight: Fight, person: Combatant, visible: Collection[str], aliases: Mapping[str, str]
) -> Combatant:
    """Copy what the players may know of a person.

    The copy keeps the numbers that the rules need to tell who is out. Each view picks what it
    shows.
    """
    secret = () if person.is_ours else fight.rules.preparations
    who = fight.get(person.id)
    is_invisible = who is not None and who.is_invisible_to_the_party
    return Combatant(
        person.id,
        aliases.get(person.id, person.name),
        person.side,
        person.pc,
        init=person.init,
        tie=person.tie,
        hp=person.hp,
        max_hp=person.max_hp,
        at=None if is_invisible else person.at,
        held=person.held,
        slung=person.slung,
        pack=person.pack,
        orders=person.orders if person.is_ordered_to("bystander") else None,
        began=person.began,
        finished=person.finished,
        statuses=tuple(
            Status(
                status.name,
                status.amount,
                other=status.other if status.other in visible else None,
                pending=status.pending,
            )
            for status in person.statuses
            if not status.hidden and status.name not in secret
        ),
        values=merged(person.values, {PLACE.name: None}) if is_invisible else person.values,
        gauges=person.gauges if person.is_ours else {},
        spent=person.spent if person.is_ours else {},
        marks={
            memo.name: person.marks[memo.name]
            for memo in _PUBLIC_MEMOS
            if memo.name in person.marks
        },
    )


def _features(fight: Fight, visible: Iterable[Combatant]) -> Iterator[Feature]:
    """Yield the public features that nobody unseen carries, and places where someone is seen."""
    kinds = fight.rules.feature_kinds
    public = [memo.name for part in book_of(fight).presentations for memo in part.public_memos]
    occupied = {person.values.get(PLACE.name) for person in visible}
    for feature in _as_last_seen(fight) if fight[FOG] else fight.features():
        if feature.kind == NAMED_PLACE.name:
            seen = feature.name in occupied
        else:
            seen = feature.kind in kinds and kinds[feature.kind].public
            seen = seen and (fight[FOG] or not fog.is_with_someone_unseen(fight, feature))
        centre = fight.get(SURROUNDS.of(feature))
        if seen and not (centre and centre.record.hidden):
            memos = {name: feature.marks[name] for name in public if name in feature.marks}
            yield Feature(feature.id, feature.kind, feature.name, feature.squares, memos)


def _as_last_seen(fight: Fight) -> Iterator[Feature]:
    """Yield the features as the players last saw them, and the named places.

    A danger does not last, so it shows only while in view. A feature with no squares has not been
    seen.
    """
    view, kinds = fog.in_view(fight), fight.rules.feature_kinds
    for feature in sorted(
        fight.state.seen_features.values(), key=lambda feature: id_number(feature.id)
    ):
        is_danger = feature.kind in kinds and kinds[feature.kind].look == "danger"
        if feature.squares and not (is_danger and view.isdisjoint(feature.squares)):
            yield feature
    yield from fight.features(NAMED_PLACE)
