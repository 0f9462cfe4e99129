"""Adding, removing and editing combatants."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from tracker import dice
from tracker.engine.actions.action import ActionCall, action
from tracker.engine.actions.params import AnItem, KeyValues, Param, Someone, Typed, Who, Words
from tracker.engine.mechanics import items, turns
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.mechanics.roster import (
    FIELDS,
    Recruiter,
    counters,
    define_item,
    set_values,
    settable,
)
from tracker.engine.state.events import Left
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.gear import ITEM_VALUES
from tracker.engine.state.kinds import NAME, TEXT, WHOLE, read_dice, shown
from tracker.engine.state.names import existing, new_name
from tracker.engine.syntax import Word, join, quote, split
from tracker.model.errors import Refused
from tracker.model.state import Combatant
from tracker.model.text import closest, hint, listing

_COPIES = re.compile(r"[x×]([0-9]{1,9})", re.IGNORECASE)
# What was surely meant as hit points, so that a slip is refused and not made part of the name.
_MEANT_AS_HP = re.compile(
    r"[-+−]?[0-9]+([.,][0-9]+|x[0-9]*|d|d[0-9%].*|[-+*].*)?|d[0-9]+[-+*].*", re.IGNORECASE
)


class Newcomer(NamedTuple):
    name: str
    copies: int
    values: dict[str, object]


class NewcomerParam(Param):
    free_text = runs_on = True

    @property
    def placeholder(self) -> str:
        return "NAME [HP] [xN] [pc] [hidden]"

    def read(self, call: ActionCall, word: Word) -> Newcomer:
        return next(self.readings(call, split(word.text) or [word]))[0]

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Newcomer, int]]:
        copies, values, name = 1, dict[str, object](), [words[0]]
        for word in words[1:]:
            if found := _COPIES.fullmatch(word.raw):
                copies = int(found[1])
            elif word.raw in ("pc", "PC", "hidden"):
                values[word.raw.lower()] = True
            else:
                name.append(word)
        if not copies:
            raise Refused('"x0" would add nobody')
        if start := _where_hp_starts(name):
            name, values["hp"] = name[:start], join(name[start:]).text
        yield Newcomer(new_name(join(name).text), copies, values), len(words)

    def explain(self, value: Any, spelt: str) -> str:
        name, copies, values = value
        details = [f"{one} HP" if key == "hp" else key for key, one in values.items()]
        return ", ".join([f"{copies} × {name}" if copies > 1 else name, *details])

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        library = call.fight.context.library
        return library.names() if library else ()


def _where_hp_starts(words: list[Word]) -> int | None:
    for start in range(max(1, len(words) - 20), len(words)):
        try:
            dice.parse(join(words[start:]).raw)
        except dice.DiceError:
            continue
        if words[start].raw[0] in "-−":
            raise Refused(f'Nobody can start with "{join(words[start:]).raw}" HP')
        return start
    if len(words) > 1 and _MEANT_AS_HP.fullmatch(words[-1].raw):
        read_dice(words[-1].raw)
    after_number = len(words) > 2 and words[-2].raw.isdecimal()
    if after_number and (likely := closest(words[-1].raw, ("hidden", "pc"), cutoff=0.75)):
        raise Refused(f'"{words[-1].raw}" follows the HP; did you mean {likely}?')
    return None


@action(
    "Add",
    "Add combatants; a name in the library brings its values",
    params=(
        NewcomerParam("newcomer", prompt="a name, then HP and x4 if you like"),
        KeyValues(lambda call: settable(call.fight), optional=True),
    ),
)
def add(call: ActionCall) -> None:
    fight = call.fight
    name, copies, values = call["newcomer"]
    recruiter = Recruiter(fight)
    kept: dict[str, Any] = dict((fight.context.library and fight.context.library.find(name)) or {})
    name, own_counters = kept.pop("name", name), kept.pop("counters", {})
    recruiter.bring(kept.pop("items", {}), own_counters)
    for key in sorted(kept.keys() - recruiter.known.keys()):
        fight.say(f'Left out: the library\'s "{key}"{hint(key, recruiter.known, most=0)}')
        del kept[key]
    values = {**kept, **own_counters, **values, **(call["values"] or {})}
    added = recruiter.add(name, values, copies)
    for who in added:
        hp = "" if who.hp is None else f", {who.hp} HP"
        fight.log("join", f"{who} joins {who.side}{hp}", target=who)
        if fight.running:
            turns.roll_initiative(who)
    turns.admit_newcomers(fight, added)


@action("Remove", "Take combatants out of the fight", params=(Who(),))
def remove(call: ActionCall) -> None:
    fight = call.fight
    had_turn = fight.active in call["who"]
    if fight.active and had_turn:
        turns.finish_turn(fight.active)
    for who in call["who"]:
        fight.log("leave", f"{who} leaves the fight", target=who)
    staying, departed = dict(fight.state.combatants), dict(fight.state.departed)
    for who in call["who"]:
        was = staying.pop(who.id)
        slim = Combatant(was.id, was.name, was.side, was.pc, was.hidden, was.init, was.tie)
        departed[who.id] = evolve(slim, began=was.began, finished=was.finished)
    active = fight.state.active if fight.state.active in staying else None
    fight.change(combatants=staying, departed=departed, active=active)
    for who in call["who"]:
        fight.events.emit(Left(who.id))
    if had_turn:
        turns.pass_on(fight)


def _rename(who: Fighter, typed: str) -> None:
    name = new_name(typed)
    if taken := existing(name, [one.name for one in who.fight.everyone if one != who]):
        raise Refused(f"There is already a {taken}")
    who.fight.say(f"{who} is now {name}")
    who.change(name=name)


@action("Rename", "Give someone a new name", params=(Someone(may_be_self=True), Words("name")))
def rename(call: ActionCall) -> None:
    _rename(call.target, call["name"])


@action("Set", "Change any value", params=(Who(), KeyValues(lambda call: settable(call.fight))))
def set_(call: ActionCall) -> None:
    known, values = settable(call.fight), dict(call["values"])
    name = values.pop("name", None)
    for who in call["who"]:
        set_values(who, values, known)
        if name is not None:
            _rename(who, name.text)
    if changes := ", ".join(f"{key} {shown(value) or 'none'}" for key, value in values.items()):
        call.fight.say(f"{listing(map(str, call['who']), 'and')}: {changes}")


@action(
    "Counter",
    "Make a counter, such as ammo; +N or -N changes one that exists",
    params=(Who(), Typed("name", NAME), Typed("number", TEXT)),
)
def counter(call: ActionCall) -> None:
    rules = call.fight.rules
    key = re.sub(r"[ -]", "_", call["name"].lower())
    if not key.isidentifier() or key in (*FIELDS, "name", "count"):
        raise Refused(f'A counter cannot be called "{call["name"]}"')
    number = int(WHOLE.read_text(call["number"], key, rules))
    known = {**counters([key]), **rules.values}
    for who in call["who"]:
        now = who.value_named(key) if who.has_value(key) else None
        signed = not call["number"][0].isdigit()
        set_values(who, {key: now + number if signed and isinstance(now, int) else number}, known)
        call.fight.log("value", f"{who}'s {key}: {shown(who.value_named(key))}", target=who)


@action(
    "Item",
    "Define or change a kind of item",
    params=(
        Words("name", lambda call: [*call.fight.state.items, *call.fight.rules.gear]),
        KeyValues(lambda call: ITEM_VALUES),
    ),
)
def item(call: ActionCall) -> None:
    name = define_item(call.fight, call["name"], call["values"])
    call.fight.say(f"Item {quote(name)}: {call.spelt['values']}")


def _show(call: ActionCall, *, hidden: bool) -> None:
    for who in call["who"]:
        who.change(hidden=hidden)
    names = listing(map(str, call["who"]), "and")
    call.fight.say(f"{'Hidden from' if hidden else 'Shown to'} the players: {names}")


@action("Hide", "Keep combatants out of the player view", params=(Who(),))
def hide(call: ActionCall) -> None:
    _show(call, hidden=True)


@action("Reveal", "Show hidden combatants to the players", params=(Who(),))
def reveal(call: ActionCall) -> None:
    _show(call, hidden=False)


def _within_giving(call: ActionCall) -> list[LocatedItem]:
    theirs = (
        one for who in call.fight.everyone if who != call.target for one in items.carried(who)
    )
    return [*items.on_floor(call.fight), *items.carried(call.target, "slung", "pack"), *theirs]


@action(
    "Hand",
    "Put an item from the floor, or from anyone, into someone's hand, at no cost",
    params=(Someone(may_be_self=True), AnItem(_within_giving, bool, "to hand them")),
)
def hand(call: ActionCall) -> None:
    items.transfer(call.thing, call.target)


COMMANDS = (add, remove, rename, set_, hide, reveal, counter, item, hand)
