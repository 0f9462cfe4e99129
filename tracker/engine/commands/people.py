"""Adding, removing and editing combatants."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from tracker import dice
from tracker.engine import items, turns
from tracker.engine.action import Act, action
from tracker.engine.fighter import Fighter
from tracker.engine.items import Thing
from tracker.engine.names import existing, new_name
from tracker.engine.params import AnItem, KeyValues, Param, Someone, Typed, Who, Words
from tracker.engine.roster import FIELDS, Recruiter, define_item, set_values, settable
from tracker.engine.rulebook import ITEM_VALUES
from tracker.engine.settings import NAME, TEXT, WHOLE, Setting, read_dice, shown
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

    def read(self, act: Act, word: Word) -> Newcomer:
        return next(self.readings(act, split(word.text) or [word]))[0]

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Newcomer, int]]:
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

    def completions(self, act: Act, typed: str) -> Collection[str]:
        library = act.fight.desk.library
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
        KeyValues(lambda act: settable(act.fight), optional=True),
    ),
)
def add(act: Act) -> None:
    fight = act.fight
    name, copies, values = act["newcomer"]
    recruiter = Recruiter(fight)
    kept: dict[str, Any] = dict((fight.desk.library and fight.desk.library.find(name)) or {})
    name, counters = kept.pop("name", name), kept.pop("counters", {})
    recruiter.bring(kept.pop("items", {}), counters)
    for key in sorted(kept.keys() - recruiter.known.keys()):
        fight.say(f'Left out: the library\'s "{key}"{hint(key, recruiter.known, most=0)}')
        del kept[key]
    values = {**kept, **counters, **values, **(act["values"] or {})}
    added = recruiter.add(name, values, copies)
    for who in added:
        hp = "" if who.hp is None else f", {who.hp} HP"
        fight.log("join", f"{who} joins {who.side}{hp}", target=who)
        if fight.running:
            turns.roll_initiative(who)
    turns.seat(fight, added)


@action("Remove", "Take combatants out of the fight", params=(Who(),))
def remove(act: Act) -> None:
    fight = act.fight
    had_turn = fight.active in act["who"]
    if fight.active and had_turn:
        turns.finish_turn(fight.active)
    for who in act["who"]:
        fight.log("leave", f"{who} leaves the fight", target=who)
    staying, departed = dict(fight.state.combatants), dict(fight.state.departed)
    for who in act["who"]:
        was = staying.pop(who.id)
        slim = Combatant(was.id, was.name, was.side, was.pc, was.hidden, was.init, was.tie)
        departed[who.id] = evolve(slim, began=was.began, finished=was.finished)
    active = fight.state.active if fight.state.active in staying else None
    fight.change(combatants=staying, departed=departed, active=active)
    if had_turn:
        turns.pass_on(fight)


def _rename(who: Fighter, typed: str) -> None:
    name = new_name(typed)
    if taken := existing(name, [one.name for one in who.fight.everyone if one != who]):
        raise Refused(f"There is already a {taken}")
    who.fight.say(f"{who} is now {name}")
    who.change(name=name)


@action("Rename", "Give someone a new name", params=(Someone(may_be_self=True), Words("name")))
def rename(act: Act) -> None:
    _rename(act.target, act["name"])


@action("Set", "Change any value", params=(Who(), KeyValues(lambda act: settable(act.fight))))
def set_(act: Act) -> None:
    known, values = settable(act.fight), dict(act["values"])
    name = values.pop("name", None)
    for who in act["who"]:
        set_values(who, values, known)
        if name is not None:
            _rename(who, name.text)
    if changes := ", ".join(f"{key} {shown(value) or 'none'}" for key, value in values.items()):
        act.fight.say(f"{listing(map(str, act['who']), 'and')}: {changes}")


@action(
    "Counter",
    "Make a counter, such as ammo; +N or -N changes one that exists",
    params=(Who(), Typed("name", NAME), Typed("number", TEXT)),
)
def counter(act: Act) -> None:
    rules = act.fight.rules
    key = re.sub(r"[ -]", "_", act["name"].lower())
    if not key.isidentifier() or key in (*FIELDS, "name", "count"):
        raise Refused(f'A counter cannot be called "{act["name"]}"')
    number = int(WHOLE.read_text(act["number"], key, rules))
    known = {key: Setting(key, WHOLE)} | rules.values
    for who in act["who"]:
        relative = isinstance(who[key], int) and not act["number"][0].isdigit()
        set_values(who, {key: who[key] + number if relative else number}, known)
        act.fight.log("value", f"{who}'s {key}: {shown(who[key])}", target=who)


@action(
    "Item",
    "Define or change a kind of item",
    params=(
        Words("name", lambda act: [*act.fight.state.items, *act.fight.rules.gear]),
        KeyValues(lambda act: ITEM_VALUES),
    ),
)
def item(act: Act) -> None:
    name = define_item(act.fight, act["name"], act["values"])
    act.fight.say(f"Item {quote(name)}: {act.spelt['values']}")


def _show(act: Act, *, hidden: bool) -> None:
    for who in act["who"]:
        who.change(hidden=hidden)
    names = listing(map(str, act["who"]), "and")
    act.fight.say(f"{'Hidden from' if hidden else 'Shown to'} the players: {names}")


@action("Hide", "Keep combatants out of the player view", params=(Who(),))
def hide(act: Act) -> None:
    _show(act, hidden=True)


@action("Reveal", "Show hidden combatants to the players", params=(Who(),))
def reveal(act: Act) -> None:
    _show(act, hidden=False)


def _within_giving(act: Act) -> list[Thing]:
    theirs = (one for who in act.fight.everyone if who != act.target for one in items.carried(who))
    return [*items.on_floor(act.fight), *items.carried(act.target, "slung", "pack"), *theirs]


@action(
    "Hand",
    "Put an item from the floor, or from anyone, into someone's hand, at no cost",
    params=(Someone(may_be_self=True), AnItem(_within_giving, bool, "to hand them")),
)
def hand(act: Act) -> None:
    items.transfer(act.thing, act.target)


COMMANDS = (add, remove, rename, set_, hide, reveal, counter, item, hand)
