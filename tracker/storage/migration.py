"""Bringing the state and the undo of a format 1 or 2 save up to format 3.

Format 3 gives statuses and weapons typed fields, and doubles the GM's braces in triggers.
"""

from __future__ import annotations

import re
from typing import Any

from attrs import evolve, fields

from tracker.model.state import Combatant, Encounter, Status
from tracker.model.status_notes import with_typed_fields
from tracker.model.weapon import Weapon
from tracker.storage.changes import Change
from tracker.storage.codec import from_plain, to_plain
from tracker.storage.edits import Edit

_TOKEN_OR_BRACE = re.compile(r"\{[^\W_]+\}|\{")


def migrated_state(state: Encounter) -> Encounter:
    """Weapons are left as lines, which validation reads as it would the GM's typing."""

    def migrated(person: Combatant) -> Combatant:
        statuses = (with_typed_fields(status, state.rules) for status in person.statuses)
        return evolve(person, statuses=tuple(statuses))

    return evolve(
        state,
        combatants={key: migrated(person) for key, person in state.combatants.items()},
        triggers={
            key: evolve(old, do=_trigger_line(old.do)) for key, old in state.triggers.items()
        },
    )


def migrated_change(change: Change, rules: str) -> Change:
    """Return what an old command changed, in terms that fit the migrated state."""

    def migrated(path: tuple[str, ...], value: Any) -> Any:
        match path, value:
            case ("combatants", _, "statuses"), list():
                statuses = from_plain(value, list[Status], "history")
                return [to_plain(with_typed_fields(status, rules)) for status in statuses]
            case ("combatants", _, "values", "weapons"), list():
                return [_weapon(str(line)) for line in value]
            case ("triggers", _, "do"), str():
                return _trigger_line(value)
            case _, dict():
                return {key: migrated((*path, key), part) for key, part in value.items()}
        return value

    edits = (
        Edit(old.path, migrated(old.path, old.removed), migrated(old.path, old.added), old.at)
        for old in change.edits
    )
    return Change(migrated((), change.before), migrated((), change.after), tuple(edits))


def _weapon(line: str) -> dict[str, object]:
    """Read a line as the tracker itself wrote it, such as `bite bonus=7 magical=on`."""
    name, *pairs = re.split(r"\s(?=\w+=)", line)
    defaults = {field.name: field.default for field in fields(Weapon)}
    weapon: dict[str, object] = {"name": name}
    for key, _, text in (pair.partition("=") for pair in pairs):
        if isinstance(defaults.get(key), bool):
            weapon[key] = text == "on"
        elif isinstance(defaults.get(key), str) or not re.fullmatch("-?[0-9]{1,9}", text):
            weapon[key] = text
        else:
            weapon[key] = int(text)
    return weapon


def _trigger_line(line: str) -> str:
    """Double each brace that opens no id. An id was never written within quotes."""

    def escaped(found: re.Match[str]) -> str:
        within_quotes = line.count('"', 0, found.start()) % 2
        is_text = found[0] == "{" or (within_quotes and found[0] != "{who}")
        return "{" + found[0] if is_text else found[0]

    return _TOKEN_OR_BRACE.sub(escaped, line)
