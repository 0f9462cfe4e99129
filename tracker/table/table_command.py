"""Declaring a command that only an open table can carry out."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from tracker.engine.actions.action import Action
from tracker.engine.actions.call import ActionCall
from tracker.model.errors import Refused
from tracker.storage.history import History


class OpenTable(Protocol):
    """What these commands need of the table. Each method returns what to tell the GM."""

    history: History
    saves: Path
    page_root: str

    @property
    def path(self) -> Path: ...

    def undo(self) -> str: ...

    def export_encounter(self, *, with_party: bool) -> str: ...

    def redo(self, count: int) -> str: ...

    def take_branch(self, place: int) -> str: ...

    def rewind(self, number: int) -> str: ...

    def export(self, *, players: bool) -> str: ...

    def move_to(self, typed: str, *, on_screen: bool) -> str: ...


TableResolver = Callable[[OpenTable, ActionCall], None]

TABLE_COMMANDS: dict[Action, TableResolver] = {}


def _refuse(call: ActionCall) -> None:
    raise Refused(f"{call.action.verb} works only at an open table")


def table_command(name: str, summary: str, **details: Any) -> Callable[[TableResolver], Action]:
    def declare(resolver: TableResolver) -> Action:
        command = Action(name, summary, _refuse, at_table=True, **details)
        TABLE_COMMANDS[command] = resolver
        return command

    return declare


def tell(call: ActionCall, text: str) -> None:
    """Show the GM the text, and keep the command out of the history, as it is no step."""
    call.recorded = False
    call.fight.say(text)
