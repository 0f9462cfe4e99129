"""The commands that a seat is offered. They are found in a fight that has none of the secrets."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.values import OnTheField
from tracker.engine.legal_moves import NEXT, legal_commands
from tracker.engine.mechanics import terrain, turns
from tracker.engine.preconditions import bind, judge
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import ACTED, FOG, MARKER, PLACE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.spelling import spell
from tracker.language.words import quote
from tracker.model.facts import Outcome
from tracker.model.state import PARTY, Combatant, Feature, Square
from tracker.storage.history import History
from tracker.table.views.hero import has_turns
from tracker.table.views.player_log import Players
from tracker.table.views.player_state import known_to_players
from tracker.table.views.unused_words import unused_words

INITIATIVE = "initiative"
_COMMANDS_REMEMBERED = 200  # How far back the players recall what a foe has wielded.


class SeatOffers(NamedTuple):
    known: Fight  # what the commands were found in
    commands: dict[str, Command]  # by the line that the seat sends


def offers_for(fight: Fight, history: History, hero_id: str) -> SeatOffers:
    known = _as_a_seat_knows_it(fight, history)
    hero = known.get(hero_id)
    if hero is None:
        return SeatOffers(known, {})
    actor = f"{quote(hero.name)}: "
    commands = {spell(known, it).removeprefix(actor): it for it in _actions_of(hero)}
    if hero == known.active and known.running and has_turns(known):
        commands[NEXT.verb] = NEXT
    roll = Command(INITIATIVE, {"target": hero.id})
    if not (known.state.round or judge(known, roll).reasons):
        commands[INITIATIVE] = roll
    return SeatOffers(known, commands)


def _actions_of(hero: Fighter) -> Iterator[Command]:
    fight = hero.fight
    unused = unused_words(fight)
    is_able = fight.running and not hero.out
    for action in book_of(fight).rule_actions if is_able else ():
        if _is_the_players_to_take(hero, action):
            calls = [bind(fight, command) for command in legal_commands(fight, hero, [action])]
            goes_somewhere = any(map(square_of, calls))
            for call in calls:
                if _is_well_placed(call, goes_somewhere) and not (
                    _decides_for_another(call) or unused & call.args.keys()
                ):
                    yield call.as_command()


def _is_the_players_to_take(hero: Fighter, action: Action) -> bool:
    """Out of turn, an attack waits until the rules ask for it, and no turn is cut short."""
    fight, active = hero.fight, hero.fight.active
    earned = (it for it in book_of(fight).follow_ups(fight) if it.actor == hero.id)
    if hero == active or any(command.verb == action.verb for command in earned):
        return True
    call = ActionCall(fight, action, hero)
    assert action.cost is not None
    cost = action.cost.actual_cost(call)
    if cost.hands_over_turn(call):
        return turns.is_yet_to_act(hero) and not (active and active[ACTED])
    return cost.any_time and (action.intent is not Intent.HARM or not has_turns(fight))


def _decides_for_another(call: ActionCall) -> bool:
    return any(param.is_anothers and call.stated(param) for param in call.action.params)


def square_of(call: ActionCall) -> Square | None:
    return next((value for value in call.args.values() if isinstance(value, Square)), None)


def _is_well_placed(call: ActionCall, goes_somewhere: bool) -> bool:
    """On a map, a move or a task needs a place. Under fog, that must be in view or explored."""
    fight, square, at = call.fight, square_of(call), call.actor.at
    if at and any(isinstance(it, Feature) and not it.squares for it in call.args.values()):
        return False
    if square and at and fight[FOG]:
        return square in fight.state.seen or terrain.in_sight(fight, at, square)
    places = [
        param
        for param in call.action.params
        if isinstance(param, OnTheField) and param.applies(call)
    ]
    return not (goes_somewhere and places) or any(call.stated(it) is not None for it in places)


def _as_a_seat_knows_it(fight: Fight, history: History) -> Fight:
    """Return the players' fight, without the foes' numbers, or a stand-in for an unseen turn."""
    known, wielded = known_to_players(fight), _items_wielded(fight, history)
    people = {
        who.id: _own(who.record, fight.by_id(who.id).record, known.state.combatants)
        if who.record.is_ours
        else _foe(who, wielded)
        for who in known.everyone
        if not who.is_invisible_to_the_party
    }
    sides = {PARTY, *(person.side for person in people.values())}
    state = evolve(
        known.state,
        combatants=people,
        active=fight.state.active if fight.state.active in people else None,
        sides={
            name: side if name == PARTY else evolve(side, values={})
            for name, side in known.state.sides.items()
            if name in sides
        },
    )
    return Fight(state, fight.rules)


def _own(known: Combatant, real: Combatant, visible: Collection[str]) -> Combatant:
    """The rules need a hero's own memos, to say what is left of their turn."""
    statuses = (
        evolve(status, note="", other=status.other if status.other in visible else None)
        for status in real.statuses
        if not status.hidden
    )
    return evolve(known, statuses=tuple(statuses), marks=real.marks)


def _foe(who: Fighter, wielded: Collection[tuple[str, str]]) -> Combatant:
    record = who.record
    return evolve(
        record,
        hp=0 if who.down else 1,
        max_hp=1,
        held=tuple(item for item in record.held if (who.id, item.name) in wielded),
        slung=(),
        pack=(),
        statuses=tuple(evolve(status, amount=None) for status in record.statuses),
        values={key.name: who[key] for key in (PLACE, MARKER) if who[key]},  # type: ignore[misc]
    )


def _items_wielded(fight: Fight, history: History) -> set[tuple[str, str]]:
    """Return each person's id with each item that the players' log has had them use."""
    players = Players(fight)
    return {
        (fact.who.id, term)
        for _, entry in islice(history.newest_first(), _COMMANDS_REMEMBERED)
        for fact in entry.facts
        if isinstance(fact, Outcome) and fact.who and players.knows(fact) and players.name(fact.who)
        for key, term in fact.terms.items()
        if key == "with" and "{with}" in fact.phrase
    }
