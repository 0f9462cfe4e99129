"""A trigger's words. It holds each person as an id in braces, and so follows a change of name."""

from __future__ import annotations

import re
from collections.abc import Iterable

from tracker.language.words import quote, split
from tracker.model.errors import Refused
from tracker.model.state import Encounter, Trigger

WHO = "{who}"  # whoever set the trigger off
ABOUT_PEOPLE = ("turn", "down", "half")
WITH_A_CAUSER = (*ABOUT_PEOPLE, "enters")

_QUOTE = '"'
_TOKEN = re.compile(r"\{([^\W_]+)\}")
_LIST_OF_TOKENS = re.compile(r"\{[^\W_]+\}(?:,\{[^\W_]+\})*")


def token(identifier: str) -> str:
    return f"{{{identifier}}}"


def ids_in(text: str) -> list[str]:
    return _TOKEN.findall(text)


def as_typed(state: Encounter, line: str, causer: str | None = None) -> str:
    """With each person's present name. `causer` is the id that `{who}` stands for."""

    def name(found: re.Match[str]) -> str:
        identifier = causer if causer and found[0] == WHO else found[1]
        if (one := state.combatants.get(identifier) or state.departed.get(identifier)) is None:
            return found[0]
        within_quotes = line.count('"', 0, found.start()) % 2
        return one.name.replace('"', '""') if within_quotes else quote(one.name)

    return _TOKEN.sub(name, line)


def without_the_departed(state: Encounter, line: str) -> str:
    """A list of people goes on without those who have left. With none of it left, it is refused."""

    def staying(found: re.Match[str]) -> str:
        ids = ids_in(found[0])
        if not (kept := [one for one in ids if one not in state.departed]):
            raise Refused(f"{state.departed[ids[0]].name} has left the fight")
        return ",".join(map(token, kept))

    return _LIST_OF_TOKENS.sub(staying, line)


def spell_about(about: Iterable[str]) -> str:
    return ",".join(one if _TOKEN.fullmatch(one) else quote(one) for one in about)


def moment_of(trigger: Trigger) -> str:
    return f"{trigger.when} {spell_about(trigger.about)}".strip()


def described(state: Encounter, trigger: Trigger, causer: str | None = None) -> str:
    """For reading and not for typing: `round 3: add Wolf 11 x2`."""
    return as_typed(state, f"{moment_of(trigger)}: {trigger.do}", causer).replace(_QUOTE, "")


def reminder_of(state: Encounter, trigger: Trigger, causer: str | None) -> str:
    """The moment and the words of a trigger that is only a note, so that they are said once."""
    match split(as_typed(state, trigger.do, causer)):
        case [verb, words] if verb.raw == "note":
            return f"{as_typed(state, moment_of(trigger)).replace(_QUOTE, '')}: {words.text}"
    return ""
