"""A trigger's command as it is stored.

Each person or goal is an id in braces, so that the trigger follows a new name or number. Any other
opening brace is doubled, so that the GM's own text is never taken for an id.
"""

from __future__ import annotations

import re

from tracker.language.words import quote
from tracker.missions.titles import reference_to
from tracker.model.errors import Refused
from tracker.model.state import Encounter

WHO = "{who}"  # whoever set the trigger off
_STAND_IN = "\U0010fffa"  # a private character that takes the place of an id's opening brace
_TOKEN = r"\{([^\W_]+)\}"
_BRACE_OR_TOKEN = re.compile(rf"\{{\{{|{_TOKEN}")
_BRACE_OR_TOKENS = re.compile(rf"\{{\{{|{_TOKEN}(?:,{_TOKEN})*")


def token(identifier: str) -> str:
    return f"{{{identifier}}}"


def is_token(text: str) -> bool:
    return re.fullmatch(_TOKEN, text) is not None


def ids_in(line: str) -> list[str]:
    return list(filter(None, _BRACE_OR_TOKEN.findall(line)))


def stand_in(identifier: str) -> str:
    """Return a name for someone that `as_stored` turns into their id."""
    return f"{_STAND_IN}{identifier}}}"


def as_stored(typed: str) -> str:
    return re.sub(r"\{(?!who\})", "{{", typed).replace(_STAND_IN, "{")


def as_typed(state: Encounter, line: str, causer: str | None = None) -> str:
    """Return the line with each id as its present name. `causer` is the id that `{who}` means."""

    def name(match: re.Match[str]) -> str:
        if match[1] is None:
            return "{"
        identifier = causer if causer and match[0] == WHO else match[1]
        if person := state.combatants.get(identifier) or state.departed.get(identifier):
            text = person.name
        elif goal := state.goals.get(identifier):
            text = reference_to(state, goal)
        else:
            return match[0]
        within_quotes = line.count('"', 0, match.start()) % 2
        return text.replace('"', '""') if within_quotes else quote(text)

    return _BRACE_OR_TOKEN.sub(name, line)


def as_their_own(line: str, identifier: str) -> str:
    """Return the line as a creature's entry has it, with `{who}` for the creature."""
    meanings = {"{{": "{", token(identifier): WHO}
    return _BRACE_OR_TOKEN.sub(lambda match: meanings.get(match[0], match[0]), line)


def without_the_departed(state: Encounter, line: str) -> str:
    """Drop those who have left from each list of people, and refuse if that empties a list."""

    def staying(match: re.Match[str]) -> str:
        if not (ids := ids_in(match[0])):
            return match[0]
        if not (kept := [key for key in ids if key not in state.departed]):
            raise Refused(f"{state.departed[ids[0]].name} has left the fight")
        return ",".join(map(token, kept))

    return _BRACE_OR_TOKENS.sub(staying, line)
