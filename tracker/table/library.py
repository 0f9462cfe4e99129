"""What is kept between fights: the library of creatures, and parties."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from tracker import dice
from tracker.dice import DiceError
from tracker.engine.mechanics.roster import settable
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.names import existing, matches, new_name, pick
from tracker.language.words import quote
from tracker.model.errors import FileFault, Refused
from tracker.model.state import PARTY
from tracker.model.text import listing, plural
from tracker.storage import library_store
from tracker.storage.imports import read_encounters
from tracker.storage.library_store import Shelf
from tracker.storage.toml import read_toml
from tracker.table.entries import creature_entry, item_kinds, to_entry
from tracker.table.importing import bring_in

_COPY_NUMBER = re.compile(r" [0-9]+$")


def save_creature(fight: Fight, typed: str) -> None:
    """Save a combatant to the library, unhurt. One of several copies gets their common name."""
    names = [who.name for who in fight.everyone]
    matching = matches(typed, names)
    common = {_COPY_NUMBER.sub("", name) for name in matching}
    who = fight.named(matching[0] if len(common) == 1 else typed)
    stem = _COPY_NUMBER.sub("", who.name)
    copied = (
        existing(typed, [stem]) or sum(_COPY_NUMBER.sub("", name) == stem for name in names) > 1
    )
    name = stem if copied else who.name
    shelf = library_store.creatures(book_of(fight).system.name)
    old, entry = shelf.path(name), creature_entry(who, name)
    was = old.read_bytes() if old else None
    shelf.put({name: _keep_hand_edits(fight, entry, old) if old else entry})
    if (now := shelf.path(name)) and was not in (None, now.read_bytes()):
        fight.say(f"{name} is replaced in the library; library restore {quote(name)} undoes that")
    else:
        fight.say(f"{name} is kept in the library")


def _keep_hand_edits(fight: Fight, entry: dict[str, Any], old: Path) -> dict[str, Any]:
    """Return the entry with the old file's unknown keys, and its hit dice if they fit the HP."""
    try:
        was = read_toml(old)
    except FileFault:
        return entry
    ours = {*settable(fight), "name", "items", "counters"}
    spelling = {key.lower(): key for key in was}
    if _could_roll(was.get(spelling.get("hp", "")), entry.get("hp")):
        entry = entry | {"hp": was[spelling["hp"]]}
    unknown = {key: value for key, value in was.items() if key.lower() not in ours}
    return unknown | {spelling.get(key, key): value for key, value in entry.items()}


def _could_roll(notation: object, hp: object) -> bool:
    if not isinstance(notation, str) or not isinstance(hp, int):
        return False
    try:
        lowest, highest = dice.parse(notation).bounds
    except DiceError:
        return False
    return lowest < highest and max(1, lowest) <= hp <= max(1, highest)


def restore(fight: Fight, shelf: Shelf, typed: str) -> None:
    name = pick(typed, shelf.restorable(), "There is no earlier version of")
    others = shelf.restore(name)
    again = (
        f"; restoring again goes through its {plural(others, 'other version')}" if others else ""
    )
    fight.say(f"{name} is as it was before{again}")


def save_party(fight: Fight, typed: str) -> None:
    members = [who for who in fight.everyone if who.pc or who.side == PARTY]
    if not members:
        raise Refused("There is no party to save: nobody is a pc or on the party's side")
    name, entries = new_name(typed), [to_entry(who) for who in members]
    party = {
        "name": name,
        "rules": fight.state.rules,
        "combatants": entries,
        **item_kinds(fight, members),
    }
    replaces = library_store.parties().path(name)
    library_store.parties().put(
        {name: party | ({"custom": fight.state.custom} if fight.state.custom else {})}
    )
    kept = f"The party {name} is kept: {listing(map(str, members), 'and')}"
    fight.say(f"{kept}; party restore {quote(name)} brings back the last" if replaces else kept)


def load_party(fight: Fight, typed: str) -> None:
    shelf = library_store.parties()
    path = shelf.path(pick(typed, shelf.names(), "No party is called"))
    assert path is not None
    [bundle] = read_encounters(path)
    if bundle.rules.partition("+")[0] == book_of(fight).system.name:
        bundle.rules, bundle.ours = "", bundle.rules == fight.state.rules  # add-ons may differ
    bring_in(fight, bundle, path, keep_rules=True, skip_twins=True)
