"""What is kept between fights: the library of creatures, and parties."""

from __future__ import annotations

import re

from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.names import existing, matches, new_name, pick
from tracker.model.errors import Refused
from tracker.model.state import PARTY
from tracker.model.text import listing
from tracker.storage import shelves
from tracker.storage.imports import read_encounters
from tracker.table.entries import creature_entry, item_kinds, to_entry
from tracker.table.importing import bring_in

_COPY_NUMBER = re.compile(r" [0-9]+$")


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
    shelf.put({name: creature_entry(who, name)})
    fight.say(f"{name} is {'replaced' if replaced else 'kept'} in the library")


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
        **item_kinds(fight, members),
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
