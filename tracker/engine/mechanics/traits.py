"""The statuses and triggers that someone arrives with, from the library or a file."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tracker.engine.state.events import PersonEvent
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Setting, by_name, read_settings
from tracker.engine.state.kinds import DOSE, NAME, SWITCH, TEXT, WHOLE, merged
from tracker.model.errors import Refused
from tracker.model.state import Status
from tracker.model.status_notes import with_typed_fields

TRAITS = ("statuses", "triggers")  # the keys of an entry
_STATUS: dict[str, Setting[Any]] = by_name(
    Setting("name", NAME, ""),
    Setting("hidden", SWITCH, False),
    Setting("damage", DOSE, ""),
    Setting("damage_type", NAME, ""),
    Setting("heal", DOSE, ""),
    Setting("note", TEXT, ""),
    Setting("amount", WHOLE, None),
)


class BroughtTrigger(PersonEvent):
    words: str  # as they would follow `when`, with {who} for the newcomer
    creature: Mapping[str, Any]  # the entry of anyone whom it adds


def give_traits(who: Fighter, entry: Mapping[str, Any]) -> None:
    rules = who.fight.rules
    for status in _tables(entry, "statuses", "name"):
        given: dict[str, Any] = merged({}, read_settings(status, _STATUS, rules))
        if "name" not in given:
            raise Refused("A status needs a name")
        brought = Status(given.pop("name").lower(), **given)
        with who.fight.events.muted():  # They arrive with it, so it is no change to react to.
            who.add_status(
                with_typed_fields(brought, who.fight.state.rules), stacks="note" in given
            )
    for trigger in _tables(entry, "triggers", "when"):
        words = TEXT.read(trigger.get("when"), "A trigger", rules)
        creature = trigger.get("creature")
        who.fight.events.announce(
            BroughtTrigger(who, words, creature if isinstance(creature, dict) else {})
        )


def _tables(entry: Mapping[str, Any], key: str, main: str) -> list[dict[str, Any]]:
    """Return the entry's list under `key` as tables. A bare text becomes a table's `main` value."""
    if not isinstance(listed := entry.get(key, []), list):
        raise Refused(f"{key} must be a list in [brackets]")
    return [
        {name.lower(): value for name, value in element.items()}
        if isinstance(element, dict)
        else {main: element}
        for element in listed
    ]
