"""A trigger in words, for the GM to read."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.language.words import quote, split
from tracker.model.state import Encounter, Trigger
from tracker.triggers.lines import as_stored, as_typed, ids_in, is_token
from tracker.triggers.moments import MOMENTS, Moment


def spell_about(moment: Moment | None, about: Iterable[str]) -> str:
    """Return a trigger's subject in the stored form of a line."""
    has_ids = moment is not None and moment.has_ids
    return ",".join(
        part if has_ids and is_token(part) else as_stored(quote(part)) for part in about
    )


def spell_moment(trigger: Trigger) -> str:
    return f"{trigger.when} {spell_about(MOMENTS[trigger.when], trigger.about)}".strip()


def ids_named_by(trigger: Trigger) -> set[str]:
    """Return the ids of the people and goals that the trigger waits for, or acts on."""
    return set(ids_in(f"{spell_moment(trigger)} {trigger.do}")) - {"who"}


def described(state: Encounter, trigger: Trigger, causer: str | None = None) -> str:
    """Return the trigger for reading and not for typing, as in `round 3: add Wolf 11 x2`."""
    return as_typed(state, f"{spell_moment(trigger)}: {trigger.do}", causer).replace('"', "")


def as_a_reminder(state: Encounter, trigger: Trigger, causer: str | None) -> str:
    """Return a trigger's moment and note if it only writes a note, or else an empty string."""
    match split(as_typed(state, trigger.do, causer)):
        case [verb, words] if verb.raw == "note":
            moment = as_typed(state, spell_moment(trigger)).replace('"', "")
            return f"{moment}: {words.text}"
    return ""
