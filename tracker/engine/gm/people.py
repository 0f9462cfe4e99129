"""Adding, removing and editing combatants."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from attrs import evolve

from tracker.engine.actions.action import ActionTaken, action
from tracker.engine.actions.announcements import Movement
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.gear import AnItem
from tracker.engine.actions.params.people import WHO, Someone
from tracker.engine.actions.params.values import KeyValues, Words
from tracker.engine.mechanics import fog, initiative, items, turns
from tracker.engine.mechanics.items import LocatedItem, gear_names, kind_of
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.mechanics.roster import (
    Recruiter,
    define_item,
    place_names,
    set_values,
    settable,
    value_now,
)
from tracker.engine.mechanics.traits import TRAITS, give_traits
from tracker.engine.state.command import Argument, Command, Cue
from tracker.engine.state.common import EXPERIENCE, KNOWN_AS, PLACE, SIGHTED, TOOK_NO_PART
from tracker.engine.state.events import Left
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.gear import ITEM_VALUES
from tracker.engine.state.kinds import read_dice, shown
from tracker.engine.state.names import existing, new_name
from tracker.engine.state.reactions import on
from tracker.engine.state.relative_values import describe_changes, resolve_relative
from tracker.engine.state.rolls import RollSpec
from tracker.model.errors import Refused
from tracker.model.facts import Presence
from tracker.model.state import Combatant, Square
from tracker.model.text import hint, listing


class Newcomer(NamedTuple):
    name: str
    copies: int = 1
    values: Mapping[str, object] = {}  # of hp, pc and hidden
    kept: Mapping[str, Any] = {}  # the library's entry of that name, which the table looks up


class NewcomerParam(Param[Newcomer]):
    @property
    def placeholder(self) -> str:
        return "NAME [HP] [xN] [pc] [hidden]"

    def to_argument(self, value: Newcomer) -> Argument:
        return value

    def from_argument(self, call: ActionCall, argument: Argument) -> Newcomer:
        return argument if isinstance(argument, Newcomer) else Newcomer(new_name(str(argument)))

    def explain(self, value: Newcomer) -> str:
        details = [f"{setting} HP" if key == "hp" else key for key, setting in value.values.items()]
        who = f"{value.copies} × {value.name}" if value.copies > 1 else value.name
        return ", ".join([who, *details])


_DICE = re.compile(r"d[0-9%f]", re.IGNORECASE)
NEWCOMER = NewcomerParam("newcomer", prompt="a name, then HP and x4 if you like")
VALUES = KeyValues(lambda call: settable(call.fight))
ANY_VALUES = VALUES.optional()
ANYONE = Someone(may_be_self=True)
NEW_NAME = Words("name")
ITEM_NAME = Words("name", lambda call: gear_names(call.fight))
ITEM_SETTINGS = KeyValues(lambda call: ITEM_VALUES)


def _with_initiative_rolled(fight: Fight, given: Mapping[str, object]) -> dict[str, object]:
    """Return the values with any `init=DICE` rolled, once for everyone in the command."""
    if not _DICE.search(notation := shown(given.get("init"))):
        return dict(given)
    spec = RollSpec("init", "initiative", None, read_dice(notation), prompted=False)
    return {**given, "init": roll_dice(fight, spec).report()}


@action(
    "Add",
    "Add combatants; a name in the library brings its values",
    params=(NEWCOMER, ANY_VALUES),
)
def add(call: ActionCall) -> None:
    fight = call.fight
    name, copies, values, entry = call[NEWCOMER]
    recruiter = Recruiter(fight)
    typed = call[ANY_VALUES] or {}
    kept = dict(entry)
    if kept and (key := fight.rules.base.builds_from) in typed.keys() - kept.keys():
        fight.say(f"{name} is built from {key}={shown(typed[key])}, and not from the library")
        kept = {}
    name, own_counters = kept.pop("name", name), kept.pop("counters", {})
    recruiter.bring(kept.pop("items", {}), own_counters)
    traits = {key: kept.pop(key) for key in TRAITS if key in kept}
    for key in recruiter.not_understood(kept):
        fight.say(f'Left out: the library\'s "{key}"{hint(key, recruiter.known, most=0)}')
        del kept[key]
    values = _with_initiative_rolled(fight, {**kept, **own_counters, **values, **typed})
    added = recruiter.add(name, values, copies)
    for who in added:
        fight.recorder.add(Presence(who.person, "joins", who.side, who.hp), in_plain_sight=True)
        give_traits(who, traits)
    if fight.running:
        initiative.roll_missing(fight, added)
    turns.admit_newcomers(fight, added)


def _as_departed(fight: Fight, record: Combatant) -> Combatant:
    slim = Combatant(
        record.id, record.name, record.side, record.pc, record.hidden, record.init, record.tie
    )
    sighting = {
        memo.name: record.marks[memo.name]
        for memo in (SIGHTED, KNOWN_AS)
        if memo.name in record.marks
    }
    # Before the start, removing someone is only a change of plan.
    memos = TOOK_NO_PART.written(sighting, not (record.takes_part and fight.state.round))
    if not TOOK_NO_PART.read(memos):
        memos = EXPERIENCE.written(memos, fight.rules.base.experience(fight.by_id(record.id)))
    return evolve(
        slim,
        began=record.began,
        finished=record.finished,
        marks=memos,
        values=record.only_the_alias,
    )


@action("Remove", "Take combatants out of the fight", params=(WHO,))
def remove(call: ActionCall) -> None:
    fight = call.fight
    had_turn = fight.active in call[WHO]
    if fight.active and had_turn:
        turns.finish_turn(fight.active)
    for who in call[WHO]:
        fight.recorder.add(Presence(who.person, "leaves"), in_plain_sight=True)
    staying, departed = dict(fight.state.combatants), dict(fight.state.departed)
    for who in call[WHO]:
        departed[who.id] = _as_departed(fight, staying.pop(who.id))
    active = fight.state.active if fight.state.active in staying else None
    fight.change(combatants=staying, departed=departed, active=active)
    for who in call[WHO]:
        fight.events.emit(Left(who.id))
    if had_turn:
        turns.pass_on(fight)


def _rename(who: Fighter, typed: str) -> None:
    name = new_name(typed)
    if taken := existing(name, [other.name for other in who.fight.everyone if other != who]):
        raise Refused(f"There is already a {taken}")
    who.fight.say(f"{who} is now {name}")
    if who.unseen and who[SIGHTED] == "before":
        who[KNOWN_AS] = who[KNOWN_AS] or who.name
    who.change(name=name)


@action("Rename", "Give someone a new name", params=(ANYONE, NEW_NAME))
def rename(call: ActionCall) -> None:
    _rename(call.target, call[NEW_NAME])


def _moves_set(call: ActionCall) -> list[Movement]:
    values = call[VALUES]
    square, place = Square.read_if_any(shown(values.get("at"))), shown(values.get(PLACE.name))
    moves = [Movement(who, (square,)) for who in call[WHO] if square]
    into = existing(place, place_names(call.fight)) or place
    return moves + [Movement(who, into=into) for who in call[WHO] if into]


@action(
    "Set",
    "Change any value; KEY+=N and KEY-=N change a number",
    params=(WHO, VALUES),
    announces=_moves_set,
)
def set_(call: ActionCall) -> None:
    known, given = settable(call.fight), _with_initiative_rolled(call.fight, call[VALUES])
    name, secrets = given.pop("name", None), call.fight.rules.secret_values
    with turns.warn_if_actor_moves_down(call.fight):
        for who in call[WHO]:
            now = partial(value_now, who)
            values = resolve_relative(given, known, now, call.fight.rules)
            before = {key: now(key) for key in values if key not in secrets}
            set_values(who, values, known)
            if name is not None:
                _rename(who, shown(name))
            changes = [describe_changes(before, now)] if before else []
            changes += [f"{key} set in secret" for key in values if key in secrets]
            if changes:
                call.fight.say(f"{who}: {', '.join(changes)}")


@action(
    "Item",
    "Define or change a kind of item",
    params=(ITEM_NAME, ITEM_SETTINGS),
)
def item(call: ActionCall) -> None:
    fight, name = call.fight, call[ITEM_NAME]
    fight.warn_of_near_miss(name, gear_names(fight), "kind of item")
    now = kind_of(fight, name)._asdict().get
    name = define_item(
        fight, name, resolve_relative(call[ITEM_SETTINGS], ITEM_VALUES, now, fight.rules)
    )
    call.fight.say(f"Item {name}: {call.explain(ITEM_SETTINGS)}")


def _set_hidden(call: ActionCall, *, hidden: bool) -> None:
    for who in call[WHO]:
        if hidden:
            who.change(hidden=True)
        else:
            fog.reveal(who)
    names = listing(map(str, call[WHO]), "and")
    call.fight.say(f"{'Hidden from' if hidden else 'Shown to'} the players: {names}")
    if heroes := [who.name for who in call[WHO] if hidden and who.pc]:
        call.fight.warn(f"A PLAYER CHARACTER IS HIDDEN from the players: {listing(heroes, 'and')}")


@action("Hide", "Keep combatants out of the player view", params=(WHO,))
def hide(call: ActionCall) -> None:
    _set_hidden(call, hidden=True)


@action("Reveal", "Show hidden combatants to the players", params=(WHO,))
def reveal(call: ActionCall) -> None:
    _set_hidden(call, hidden=False)


@on(ActionTaken)
def offer_to_reveal_an_attacker(fight: Fight, event: ActionTaken) -> None:
    who = event.who
    if who.record.hidden and event.action.intent in (Intent.HARM, Intent.HINDER):
        prompt = f"{who} has attacked, and is still hidden. Reveal them?"
        fight.cues.append(Cue(prompt, Command(reveal.verb, {WHO.name: (who.id,)})))


def _items_to_hand_over(call: ActionCall) -> list[LocatedItem]:
    theirs = (
        thing for who in call.fight.everyone if who != call.target for thing in items.carried(who)
    )
    return [*items.on_floor(call.fight), *items.carried(call.target, "slung", "pack"), *theirs]


@action(
    "Hand",
    "Put an item from the floor, or from anyone, into someone's hand, at no cost",
    params=(ANYONE, AnItem(_items_to_hand_over, bool, "to hand them")),
)
def hand(call: ActionCall) -> None:
    items.transfer(call.item, call.target)


COMMANDS = (add, remove, rename, set_, hide, reveal, item, hand)
