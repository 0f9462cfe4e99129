"""Bringing combatants in and setting their values, for commands and imports alike."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tracker.dice import Dice
from tracker.engine.mechanics import gauges, harm
from tracker.engine.mechanics.items import gear_names
from tracker.engine.mechanics.morale import ensure_side
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import MARKER, NAMED_PLACE, PLACE, USUAL_HP
from tracker.engine.state.events import Edited, Joined
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.gear import ITEM_VALUES
from tracker.engine.state.keys import Settable, Setting, by_name, read_settings
from tracker.engine.state.kinds import (
    COUNT,
    NAME,
    SWITCH,
    TEXT,
    WHOLE,
    Catalogue,
    Fractional,
    Kind,
    ListOf,
    Number,
    is_blank,
    is_numeric,
    merged,
    read_dice,
    shown,
)
from tracker.engine.state.names import existing, new_name
from tracker.engine.state.rolls import RollSpec
from tracker.engine.state.rules import Rules
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import FOES, PARTY, SLOTS, Combatant, Item, Square
from tracker.model.text import fold

_COPY = re.compile(r"(.+) ([0-9]{1,7})")


class _Position(Kind[str]):
    def read(self, raw: object, key: str, rules: Catalogue) -> str:
        return str(Square.read(shown(raw)))


class _Gear(ListOf[str]):
    def options(self, rules: Catalogue) -> list[str]:
        return list(rules.gear)


FIELDS: dict[str, Setting[Any]] = by_name(
    Setting("hp", WHOLE, None, total=True),
    Setting("max_hp", COUNT, None, total=True),
    Setting("init", Fractional(places=2), None),
    Setting("side", NAME, FOES),
    Setting("pc", SWITCH, False),
    Setting("hidden", SWITCH, False),
    Setting("at", _Position(), None),
    *(Setting(slot, _Gear(NAME), ()) for slot in SLOTS),
    Setting("notes", TEXT, ""),
)


def counters(names: Iterable[str]) -> dict[str, Settable]:
    """Return a whole-number setting for each of the GM's own counters, such as ammo."""
    return {name: Setting(name, WHOLE, 0, total=True) for name in names}


def settable(fight: Fight) -> dict[str, Settable]:
    """Return every key of `set`: the common fields, the ruleset's values, and counters in use."""
    known: dict[str, Settable] = {**FIELDS, **fight.rules.values}
    records = fight.state.combatants.values()
    in_use = {key for record in records for key in own_counters(record, fight.rules)}
    return known | counters(sorted(in_use))


def own_counters(record: Combatant, rules: Rules) -> list[str]:
    """Return the names of the GM's own counters among someone's values.

    A counter keeps its name when a later release gives that name to a list or a word.
    """

    def is_a_counter(key: str, value: object) -> bool:
        if (stat := rules.values.get(key)) is None:
            return True
        is_no_stat = key in record.gauges or not is_numeric(stat.kind)
        return type(value) is int and may_name_a_counter(key, rules) and is_no_stat

    return [key for key, value in record.values.items() if is_a_counter(key, value)]


def may_name_a_counter(key: str, rules: Rules) -> bool:
    stat = rules.values.get(key)
    return stat is None or bool(stat.generation and not isinstance(stat.kind, Number))


def value_now(who: Fighter, key: str) -> object:
    """Return the fighter's value for any key of `set`, or None if it is not set."""
    if key in FIELDS:
        return getattr(who.record, key)
    return who.value_named(key) if who.has_value(key) else None


def set_values(who: Fighter, given: Mapping[str, object], known: Mapping[str, Settable]) -> None:
    """Set a fighter's values. Any move comes first, so that it forfeits none of the new values."""
    fight = who.fight
    values = _read_values(who, given, known)
    _relocate(who, values)
    fight.events.settle()
    _write_values(who, values)
    fight.events.emit(Edited(who, frozenset(given)))


def _read_values(
    who: Fighter, given: Mapping[str, object], known: Mapping[str, Settable]
) -> dict[str, Any]:
    # Where a counter shares its name with one of the rules' values, only a number is the counter's.
    stats = who.fight.rules.values
    shared = (
        key for key in given if key in known and key in stats and known[key] is not stats[key]
    )
    known = {**known, **{key: stats[key] for key in shared if not _is_a_count(given[key])}}
    may_have_maximum = {key: known[key] for key in given if key in known and key not in FIELDS}
    plain = gauges.extract_gauges(who, given, may_have_maximum)
    return gauges.clamp_to_gauges(who, read_settings(plain, known, who.fight.rules))


def _is_a_count(raw: object) -> bool:
    is_whole = not isinstance(raw, list | tuple) and re.fullmatch(r"[+-]?[0-9]+", shown(raw))
    return bool(is_whole) or gauges.is_written(raw)


def _relocate(who: Fighter, values: Mapping[str, Any]) -> None:
    square, place = who.at, who[PLACE]
    if "at" in values:
        square = values["at"] and Square.read(values["at"])
    if PLACE.name in values:
        place = values[PLACE.name] and place_named(who.fight, values[PLACE.name])
        who.fight.warn_of_near_miss(place or "", place_names(who.fight), "place")
    who.relocate(square, place)


def _write_values(who: Fighter, given: Mapping[str, Any]) -> None:
    """Write every given value to the fighter, except the square and the place."""
    values = {key: value for key, value in given.items() if key not in ("at", PLACE.name)}
    fields = {key: values.pop(key) for key in FIELDS if key in values}
    for key, value in fields.items():
        if key in SLOTS:
            fields[key] = tuple(map(Item.read, value or ()))
            for item in fields[key]:
                warn_of_unknown_gear(who.fight, item.name)
        elif key == "side":
            who.fight.warn_of_near_miss(value or FOES, who.fight.state.sides, "side")
            fields[key] = ensure_side(who.fight, value or FOES)
        elif value is None:
            fields[key] = FIELDS[key].default
    hp, most = fields.get("hp", who.hp), fields.get("max_hp")
    if most is not None and "hp" not in fields:
        hp = most if hp is None else min(hp, most)
    if hp is None:
        fields["max_hp"] = None
    else:
        fields.pop("hp", None)  # `set_hp` sets it below, and tells the rules of the change.
    who.change(**fields, values=merged(who.record.values, values))
    if hp is not None:
        harm.set_hp(who, hp)


def warn_of_unknown_gear(fight: Fight, name: str) -> None:
    known = gear_names(fight)
    fight.warn_of_near_miss(name, known, "kind of item, with no damage")


def place_names(fight: Fight) -> list[str]:
    drawn = [feature.name for feature in fight.features(NAMED_PLACE)]
    taken = (record.values.get(PLACE.name) for record in fight.state.combatants.values())
    return list(dict.fromkeys([*drawn, *(str(place) for place in taken if place)]))


def place_named(fight: Fight, name: str) -> str:
    return existing(name, place_names(fight)) or new_name(name)


def define_item(fight: Fight, name: str, given: Mapping[str, object]) -> str:
    items = dict(fight.state.items)
    name = existing(name, items) or new_name(name)
    items[name] = merged(items.get(name, {}), read_settings(given, ITEM_VALUES, fight.rules))
    fight.change(items={key: values for key, values in items.items() if values})
    return name


class Recruiter:
    """A helper that adds combatants to a fight under names that are free."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.known = settable(fight)
        self.taken = {fold(record.name) for record in fight.state.combatants.values()}
        self.last_tie = max((record.tie for record in fight.state.combatants.values()), default=0)

    def bring(
        self, items: Mapping[str, Mapping[str, object]], counter_names: Iterable[str]
    ) -> None:
        """Define the newcomers' kinds of item and counters, unless the fight already has them."""
        for name, kind in items.items():
            if not existing(name, self.fight.state.items):
                define_item(self.fight, name, kind)
        own = (key for key in counter_names if key not in FIELDS)
        self.known |= counters(key for key in own if may_name_a_counter(key, self.fight.rules))

    def not_understood(self, entry: Mapping[str, object]) -> list[str]:
        """Return the keys of a library entry that mean nothing here.

        A GM may have noted a miniature's colour as `marker` before that word had a meaning.
        """
        unknown = entry.keys() - self.known.keys()
        marker = entry.get(MARKER.name)
        try:
            if not gauges.is_written(marker):
                read_settings({MARKER.name: marker}, self.known, self.fight.rules)
        except Refused:
            unknown.add(MARKER.name)
        return sorted(unknown)

    def make_room(self, count: int) -> None:
        if len(self.fight.state.combatants) + count > limits.COMBATANTS:
            raise Refused(f"A fight holds at most {limits.COMBATANTS:,} combatants")

    def add(self, name: str, given: Mapping[str, object], count: int = 1) -> list[Fighter]:
        """Add `count` copies of a combatant and return them. `hp` may be dice, rolled for each."""
        fight, name = self.fight, new_name(name)
        self.make_room(count)
        values = dict(given)
        pc = bool(read_settings({"pc": values.get("pc")}, FIELDS, fight.rules)["pc"])
        if pc and fold(name) in self.taken:
            raise Refused(f"{name} is already in the fight, and a player character has no twin")
        if is_blank(values.get("side")):
            values["side"] = PARTY if pc else FOES
        hp = values.pop("hp", None)
        hit_dice = None if is_blank(hp) else read_dice(shown(hp))
        with fight.events.muted():
            added = [
                self._build(self._free_name(name, count), values, hit_dice) for _ in range(count)
            ]
        for who in added:
            fight.events.emit(Joined(who))
        return added

    def _build(self, name: str, given: Mapping[str, object], hit_dice: Dice | None) -> Fighter:
        fight = self.fight
        self.last_tie += 1
        who = Fighter(fight, fight.new_id("c"))
        fight.put(Combatant(who.id, name, tie=self.last_tie))
        values = _read_values(who, given, self.known)
        _relocate(who, values)
        _write_values(who, values)
        usual_values = fight.rules.base.starting_values(who)
        if implied := {key: value for key, value in usual_values.items() if key not in given}:
            _write_values(who, _read_values(who, implied, self.known))
        needs_hp = who.hp is None and not who.record.is_marker
        if hit_dice:
            spec = RollSpec("hp", "HP", who.id, hit_dice, prompted=False)
            rolled = roll_dice(fight, spec).report()
            harm.set_hp(who, max(1, rolled) if hit_dice.terms else rolled)
        elif needs_hp and (usual := fight.rules.base.starting_hp(who)) is not None:
            harm.set_hp(who, usual)
            who[USUAL_HP] = usual
        return who

    def _free_name(self, name: str, count: int) -> str:
        numbers = self.fight.state.numbers
        if count > 1 or fold(name) in self.taken or fold(name) in numbers:
            number = 1 + numbers.get(fold(name), 1 if fold(name) in self.taken else 0)
            while fold(f"{name} {number}") in self.taken:
                number += 1
            self.fight.change(numbers={**numbers, fold(name): number})
            name = f"{name} {number}"
        elif copy := _COPY.fullmatch(name):
            highest = max(int(copy[2]), numbers.get(fold(copy[1]), 0))
            self.fight.change(numbers={**numbers, fold(copy[1]): highest})
        self.taken.add(fold(name))
        return name
