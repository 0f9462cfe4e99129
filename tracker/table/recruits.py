"""The values that someone in a file arrives with: the file's own, then the library's."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from textwrap import shorten
from typing import Any

from tracker.dice import DiceError, parse
from tracker.engine.mechanics.gauges import is_written
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.mechanics.roster import Recruiter
from tracker.engine.mechanics.traits import TRAITS
from tracker.engine.rulebook import book_of
from tracker.engine.state.common import MARKER
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import read_settings
from tracker.engine.state.kinds import NOTATION, SWITCH, is_numeric, read_dice, shown
from tracker.engine.state.rolls import RollSpec
from tracker.model.errors import Refused, TrackerError
from tracker.model.statblock import NOT_READ
from tracker.model.text import clean, listing
from tracker.storage import library_store
from tracker.storage.imports.bundle import Bundle, Recruit
from tracker.storage.imports.figures import as_number, as_switch, is_in_words
from tracker.table.creatures import Library

_LONGEST_QUOTE = 80
HIT_POINTS = frozenset({"hp", "max_hp"})
# These keys describe someone's situation in one fight, and not what they are.
CIRCUMSTANCES = frozenset({"side", "pc", "hidden", "init", "at", "place", "hold", "cover"})


def keys_taken(bundle: Bundle, recruiter: Recruiter) -> set[str]:
    """Return the keys that the file may set.

    A spreadsheet's Marker is likely a miniature's, and its Class is no wish to have a hero built.
    """
    misleading = {MARKER.name, recruiter.fight.rules.base.builds_from}
    return recruiter.known.keys() - (misleading if bundle.columns else set())


def values_of(
    recruit: Recruit, bundle: Bundle, recruiter: Recruiter, *, strict: bool
) -> dict[str, Any]:
    """Return a recruit's values as `add` takes them. `strict` keeps unknown keys, to be refused.

    A figure that is given in words is left unset, and named in the notes and in the bundle.
    """
    values = dict(recruit.values)
    counters = values.pop("counters") if isinstance(values.get("counters"), dict) else {}
    recruiter.bring({}, counters)
    known = keys_taken(bundle, recruiter)
    values = {key: value for key, value in (counters | values).items() if strict or key in known}
    if bundle.ours:
        return values
    unread = list(recruit.unread)
    for key, cell in values.items():
        kind = recruiter.known[key].kind
        if not isinstance(cell, str):  # the rules have already read it from a stat block
            continue
        if is_numeric(kind) or kind is NOTATION:
            values[key] = number = as_number(cell) if bundle.columns else cell
            if is_in_words(number) and not is_written(number) and not _is_dice(number):
                unread.append(f'{key} "{shorten(cell, _LONGEST_QUOTE, placeholder="…")}"')
                values[key] = ""
        elif kind is SWITCH and bundle.columns:
            values[key] = as_switch(cell)
    if unread:
        bundle.unread += [f"{recruit.name}'s {what}" for what in unread]
        note = clean(f"{NOT_READ}: {listing(unread, 'and')}")
        values["notes"] = f"{note}. {values['notes']}" if values.get("notes") else note
    return {key: cell for key, cell in values.items() if cell != ""}


def _is_dice(text: str) -> bool:
    with suppress(DiceError):
        return bool(parse(text))
    return False


def unread_figures(bundle: Bundle) -> list[str]:
    """Return the log's line about the figures that `values_of` has left unset, if there are any."""
    names = listing(dict.fromkeys(bundle.unread), "and", most=30)
    return [f"Not read, and left unset: {names}"] if names else []


def count_of(fight: Fight, recruit: Recruit, bundle: Bundle) -> int:
    text = shown(recruit.copies)
    if bundle.columns:
        text = as_number(text) or "1"
    dice = read_dice(text)
    count = roll_dice(
        fight, RollSpec("count", f"How many {recruit.name}", None, dice, prompted=False)
    ).report()
    if count < 1 and not dice.terms:
        raise Refused(f'the count must be 1 or more, not "{text}"')
    return max(1, count)


class Lookup:
    """A library lookup that fills in what a file omits, and records what it did for the log."""

    def __init__(self, recruiter: Recruiter, bundle: Bundle, path: Path) -> None:
        self.recruiter, self.bundle = recruiter, bundle
        self.library = Library(book_of(recruiter.fight).system)
        self.is_party = path.parent == library_store.parties().folder
        self.used: dict[str, None] = {}
        self.left_out: dict[str, None] = {}
        self.traits: dict[str, Mapping[str, Any]] = {}  # the library's, by the recruit's place

    def filled_in(self, recruit: Recruit, values: dict[str, Any]) -> dict[str, Any]:
        # A party comes back as it was saved, and our own files describe a creature in full.
        if self.is_party or (self.bundle.ours and recruit.values.keys() - CIRCUMSTANCES):
            return values
        for name in filter(None, (recruit.creature, recruit.name)):
            try:
                if (entry := self.library.find(name)) is None:
                    continue
                missing = self._missing(name, entry, values)
            except TrackerError as error:  # the imported file is not at fault
                self.left_out[f"the library's {name} ({'; '.join(error.reasons)})"] = None
                return values
            self.traits[recruit.where] = {key: entry[key] for key in TRAITS if key in entry}
            if missing:
                self.used[name] = None
            return missing | values
        return values

    def _missing(
        self, name: str, entry: Mapping[str, Any], values: dict[str, Any]
    ) -> dict[str, Any]:
        recruiter, kept = self.recruiter, dict(entry)
        counters = kept.pop("counters", {})
        recruiter.bring(kept.pop("items", {}), counters)
        stated = {"name", *TRAITS, *values}
        if stated & HIT_POINTS:
            stated |= HIT_POINTS
        missing = {key: value for key, value in (kept | counters).items() if key not in stated}
        for key in recruiter.not_understood(missing):
            self.left_out[f'"{key}" of the library\'s {name}'] = None
            del missing[key]
        # The values are checked now, so that a mistake is blamed on the library.
        read_dice(shown(missing.get("hp") or 0))
        others = {key: value for key, value in missing.items() if key != "hp"}
        read_settings(
            {key: value for key, value in others.items() if not is_written(value)},
            recruiter.known,
            recruiter.fight.rules,
        )
        return missing
