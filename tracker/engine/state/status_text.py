"""Descriptions of statuses. `unit` is what the rules call one pass through the turn order."""

from __future__ import annotations

from tracker.model.state import Encounter, Status
from tracker.model.status_notes import full_note
from tracker.model.text import plural


def time_left(state: Encounter, unit: str, status: Status) -> str:
    if (until := status.until) is None:
        return ""
    if until.at == "round":
        return "this round"
    if until.at == "pass":
        if status.pending:
            return f"next {unit}"
        return f"this {unit}" if until.count <= 1 else f"through next {unit}"
    anchor = state.combatants.get(until.who or "") or state.departed.get(until.who or "")
    if anchor is None or until.count > 1:
        return plural(until.count, unit)
    return f"to {anchor.name}'s turn" + ("'s end" if until.at == "end" else "")


def describe_status(state: Encounter, unit: str, status: Status, *, brief: bool = False) -> str:
    """Return a status as text, such as `hindered 2 (next phase)`.

    A `brief` text leaves out the time left, unless that is a count or the status is pending.
    """
    other = state.combatants.get(status.other or "") or state.features.get(status.other or "")
    left = time_left(state, unit, status)
    if brief and not (left[:1].isdigit() or status.pending):
        left = ""
    each_turn = [
        status.damage and f"-{status.damage} {status.damage_type}".strip(),
        status.heal and f"+{status.heal}",
    ]
    aside = ", ".join(
        filter(None, [other.name if other else "", full_note(status), *each_turn, left])
    )
    amount = "" if status.amount is None else f" {status.amount}"
    return f"{status.name}{amount}" + (f" ({aside})" if aside else "")
