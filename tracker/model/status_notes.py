"""Conversion between a status's typed fields and the text of its note.

Formats 1 and 2 kept these fields in the note, and prepared encounters still do. Such text is read
here once, as it comes in. No rule reads a note.
"""

from __future__ import annotations

import re

from attrs import evolve

from tracker.model.state import Status

_ENDING_SAVE = re.compile(r"\b(str|dex|con|int|wis|cha) DC ([0-9]{1,7}) ends")
_CONCENTRATION = "concentration"
# In each rule system, the whole note of these statuses stands for an action, a subject or both.
_WHOLE_NOTES = {
    "battlestations": {
        "overwatch": r"(?P<action>[^:]*)(?::\s*(?P<about>.*))?",
        "prepared": r"(?P<action>.*)",
        "working": r"(?P<action>[^\s:]*):? ?(?P<about>.*)",
        "assisted": r"(?P<about>athletics|combat|engineering|piloting|science|diplomacy)",
    },
    "gladiator": {"predictable": r"(?P<about>.*)"},
    "d20": {"spent": r"(?P<about>.*)"},
}


def full_note(status: Status) -> str:
    """Return the GM's note together with the typed fields, as the GM reads them."""
    parts = [
        ": ".join(filter(None, [status.action, status.about])),
        status.note,
        _CONCENTRATION if status.concentration else "",
        f"{status.save} DC {status.dc} ends" if status.save else "",
        *status.sources,
    ]
    return ", ".join(filter(None, parts))


def with_subject_from_note(status: Status, rules: str) -> Status:
    """Return the status with its note parsed into `action` and `about`, if it needs those.

    An example is `status Kara prepared note=attack`.
    """
    pattern = _WHOLE_NOTES.get(rules.partition("+")[0], {}).get(status.name)
    if not (status.note and pattern and (match := re.fullmatch(pattern, status.note))):
        return status
    parts = match.groupdict("")
    return evolve(status, note="", action=parts.get("action", ""), about=parts.get("about", ""))


def with_typed_fields(status: Status, rules: str) -> Status:
    """Return a status from a file with its note parsed into fields. This undoes `full_note`."""
    status = with_subject_from_note(status, rules)
    if rules.partition("+")[0] != "d20":
        return status
    parts = status.note.split(", ")
    if endings := list(_ENDING_SAVE.finditer(status.note)):
        status = evolve(status, save=endings[0][1], dc=int(endings[0][2]))
        if parts[-1] == endings[0][0]:
            parts.pop()
    if status.other and _CONCENTRATION in parts:
        status = evolve(status, concentration=True)
        parts.remove(_CONCENTRATION)
    return evolve(status, note=", ".join(parts))
