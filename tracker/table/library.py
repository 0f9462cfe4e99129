"""What is kept between fights: the library of creatures, and parties."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from tracker import rules
from tracker.engine.gm.people import NEWCOMER, Newcomer
from tracker.engine.mechanics.roster import Recruiter
from tracker.engine.rulebook import book_of
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing, matches, new_name, pick
from tracker.model.errors import FileFault, Refused
from tracker.model.state import FOES, PARTY, SLOTS, Encounter
from tracker.model.text import clean, listing, plural
from tracker.storage import shelves
from tracker.storage.files import read_toml
from tracker.storage.imports import read_encounters
from tracker.table.importing import bring_in, naming_the_place, values_of

_COPY_NUMBER = re.compile(r" [0-9]+$")


class Library:
    """The user's creatures for these rules, then their freeform ones, then those we ship."""

    def __init__(self, base: Ruleset) -> None:
        self.base = base

    @cached_property
    def shelves(self) -> list[shelves.Shelf]:
        return [shelves.creatures(name) for name in dict.fromkeys([self.base.name, rules.DEFAULT])]

    @cached_property
    def shipped(self) -> Mapping[str, Mapping[str, Any]]:
        return self.base.creatures()

    def names(self) -> list[str]:
        return list(
            dict.fromkeys([*(name for one in self.shelves for name in one.names()), *self.shipped])
        )

    def find(self, name: str) -> Mapping[str, Any] | None:
        for path in filter(None, (shelf.path(name) for shelf in self.shelves)):
            entry = {clean(key).lower(): value for key, value in read_toml(path).items()}
            items, counters = entry.get("items", {}), entry.get("counters", {})
            tables = [counters, *items.values()] if isinstance(items, dict) else [items]
            if not isinstance(entry.get("name", ""), str) or not all(
                isinstance(one, dict) for one in tables
            ):
                raise FileFault(f"{path}: name must be text, and items and counters tables")
            return entry
        found = existing(name, self.shipped)
        return {"name": found, **self.shipped[found]} if found else None

    def filled_in(self, command: Command) -> Command:
        """An `add` with its creature's entry, since the step reads no file."""
        newcomer = command.args.get(NEWCOMER.name)
        if isinstance(newcomer, Newcomer) and (entry := self.find(newcomer.name)):
            return command.given(NEWCOMER.name, newcomer._replace(kept=entry))
        return command


def to_entry(who: Fighter) -> dict[str, Any]:
    """Someone as a file describes them, less what belongs to this one fight."""
    record, known = who.record, who.fight.rules.values
    values = {
        key: list(one) if isinstance(one, tuple) else one for key, one in record.values.items()
    }
    entry = {
        "name": record.name,
        "pc": record.pc or None,
        "side": None if record.side == (PARTY if record.pc else FOES) else record.side,
        "hp": record.hp,
        "max_hp": None if record.max_hp == record.hp else record.max_hp,
        **{slot: list(map(str, getattr(record, slot))) or None for slot in SLOTS},
        "notes": record.notes or None,
        **{key: one for key, one in values.items() if key in known and known[key].lasting},
        "counters": {key: one for key, one in values.items() if key not in known} or None,
    }
    return {key: value for key, value in entry.items() if value is not None}


def _item_kinds(fight: Fight, people: list[Fighter]) -> dict[str, Any]:
    names = [item.name for who in people for slot in SLOTS for item in getattr(who.record, slot)]
    kinds = {name: kind for name, kind in fight.state.items.items() if existing(name, names)}
    return {"items": kinds} if kinds else {}


def _creature(who: Fighter, name: str) -> dict[str, Any]:
    entry = to_entry(who) | {"name": name} | _item_kinds(who.fight, [who])
    return entry | ({"hp": entry.pop("max_hp")} if "max_hp" in entry else {})


def save_creature(fight: Fight, typed: str) -> None:
    """One of several copies is kept under their common name, unhurt."""
    names = [who.name for who in fight.everyone]
    found = matches(typed, names)
    common = {_COPY_NUMBER.sub("", name) for name in found}
    who = fight.named(found[0] if len(common) == 1 else typed)
    stem = _COPY_NUMBER.sub("", who.name)
    copied = (
        existing(typed, [stem]) or sum(_COPY_NUMBER.sub("", name) == stem for name in names) > 1
    )
    name = stem if copied else who.name
    shelf = shelves.creatures(book_of(fight).system.name)
    replaced = shelf.path(name)
    shelf.put({name: _creature(who, name)})
    fight.say(f"{name} is {'replaced' if replaced else 'kept'} in the library")


def import_creatures(fight: Fight, path: Path) -> None:
    """Each is added to an empty fight first, so that nothing is kept unless all of it is sound."""
    empty = Encounter("", fight.state.rules, custom=fight.state.custom)
    entries, left_out = dict[str, Any](), dict[str, None]()
    for bundle in read_encounters(path, for_library=True):
        left_out |= dict.fromkeys(bundle.left_out)
        for recruit in bundle.recruits:
            recruiter = Recruiter(Fight(empty, fight.rules))
            with naming_the_place(f"{path}, {recruit.where}"):
                recruiter.bring(bundle.tables.get("items", {}), ())
                values = values_of(recruit, bundle, recruiter, strict=False)
                [who] = recruiter.add(recruit.name, values)
            entry = _creature(who, who.name)
            if any(event.kind == "roll" for event in recruiter.fight.log_lines):
                entry["hp"] = values["hp"]  # dice, to be rolled for each copy
            if who.name in entries and entries[who.name] != entry:
                left_out[f"an earlier {who}"] = None
            entries[who.name] = entry
            left_out |= {f'"{key}"': None for key in recruit.values.keys() - {*values, "counters"}}
    if not entries:
        raise FileFault(f"{path} has nobody in it")
    shelf = shelves.creatures(book_of(fight).system.name)
    replaced = [name for name in entries if shelf.path(name)]
    shelf.put(entries)
    fight.say(f"The library takes {plural(len(entries), 'creature')}: {listing(entries, 'and')}")
    if replaced:
        fight.say(f"Replaced: {listing(replaced, 'and')}")
    if left_out:
        fight.say(clean(f"Left out: {listing(left_out, 'and')}"))


def save_party(fight: Fight, typed: str) -> None:
    members = [who for who in fight.everyone if who.pc or who.side == PARTY]
    if not members:
        raise Refused("There is no party to save: nobody is a pc or on the party's side")
    name, entries = new_name(typed), [to_entry(who) for who in members]
    for who, entry in zip(members, entries, strict=True):
        if lasting := [
            one.name
            for one in who.record.statuses
            if fight.rules.status(one.name).out and not one.until
        ]:
            entry["statuses"] = lasting
    party = {
        "name": name,
        "rules": fight.state.rules,
        "combatants": entries,
        **_item_kinds(fight, members),
    }
    shelves.parties().put(
        {name: party | ({"custom": fight.state.custom} if fight.state.custom else {})}
    )
    fight.say(f"The party {name} is kept: {listing(map(str, members), 'and')}")


def load_party(fight: Fight, typed: str) -> None:
    shelf = shelves.parties()
    path = shelf.path(pick(typed, shelf.names(), "No party is called"))
    assert path is not None
    [bundle] = read_encounters(path)
    if bundle.rules.partition("+")[0] == book_of(fight).system.name:
        bundle.rules, bundle.ours = "", bundle.rules == fight.state.rules  # add-ons may differ
    bring_in(fight, bundle, path, keep_rules=True, skip_twins=True)
