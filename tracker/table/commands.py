"""The commands that reach beyond the encounter: its history, files and the library."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path

from tracker.engine.actions.action import ActionCall, action
from tracker.engine.actions.params import Choice, Someone, Typed, Words, flag
from tracker.engine.rulebook import book_of
from tracker.engine.state.kinds import COUNT
from tracker.model.errors import Refused
from tracker.model.text import clean, listing, plural
from tracker.storage import shelves
from tracker.storage.files import read_toml
from tracker.table import importing, library


class Request(Exception):
    """Leaves the step, which knows only one encounter, for the table to carry out."""

    def __init__(self, call: ActionCall) -> None:
        self.call = call


def _request(call: ActionCall) -> None:
    raise Request(call)


undo = action("Undo", "Take back the last command")(_request)
redo = action("Redo", "Do again what was undone")(_request)
rewind = action(
    "Rewind",
    "Undo back to just after that command; the log pane numbers them",
    params=(Typed("number", COUNT),),
)(_request)


def path_completions(typed: str) -> list[str]:
    folder = typed[: max(typed.rfind("/"), typed.rfind(os.sep)) + 1]
    try:
        with os.scandir(as_path(folder or ".")) as entries:
            names = sorted(one.name + "/" * one.is_dir() for one in entries)
    except (OSError, ValueError):
        return []
    shows_hidden = typed[len(folder) :].startswith(".")
    return [clean(folder + name) for name in names if shows_hidden or not name.startswith(".")]


def as_path(typed: str) -> Path:
    """With ~ for home, and without the single quotes that a dragged file may bring."""
    bare = typed[1:-1] if len(typed) > 2 and typed[0] == typed[-1] == "'" else typed
    return Path(os.path.expanduser(bare))  # noqa: PTH111 - this one leaves an unknown ~user alone


class File(Words):
    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        return path_completions(typed)


save_as = action(
    "Save As", "Go on in a new save file, leaving the old one as it is", params=(File("path"),)
)(_request)


export = action(
    "Export",
    "Write the recap and the log as Markdown, beside the save",
    params=(flag("players"),),
)(_request)


@action(
    "Import",
    "Add everyone in a CSV, Improved Initiative, Obsidian or TOML file; `!` skips who is here",
    params=(File("path"),),
)
def import_(call: ActionCall) -> None:
    path = as_path(call["path"])
    bundle = importing.choose_encounter(call.fight, path)
    importing.bring_in(call.fight, bundle, path, skip_twins=call.forced)


@action("Rules", "Load your table's species, gear, statuses and actions", params=(File("path"),))
def rules(call: ActionCall) -> None:
    path = as_path(call["path"])
    custom = read_toml(path)
    with importing.naming_the_place(path):
        importing.use_rules(call.fight, call.fight.state.rules, custom)
    if not (names := [clean(name) for entries in custom.values() for name in entries]):
        raise Refused(f"{path} has no rules in it")
    call.fight.say(f"The table's rules now have {listing(names, 'and')}")


class LibrarySubject(Words):
    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        if call["task"] == "import":
            return path_completions(typed)
        if call["task"] == "remove":
            return shelves.creatures(book_of(call.fight).system.name).names()
        return list(Someone(may_be_self=True).options(call))


def _only_lists(call: ActionCall) -> bool:
    return bool(call.args.get("task") == "list")


@action(
    "Library",
    "Keep a combatant, or a file's creatures, for `add` to complete",
    params=(
        Choice("task", ("save", "import", "list", "remove"), prompt="do what?"),
        LibrarySubject("name", optional=_only_lists, prompt="which name or file?"),
    ),
)
def library_(call: ActionCall) -> None:
    fight, call.recorded = call.fight, False
    match call["task"]:
        case "save":
            library.save_creature(fight, call["name"])
        case "import":
            library.import_creatures(fight, as_path(call["name"]))
        case "remove":
            kept = shelves.creatures(book_of(fight).system.name).remove(call["name"])
            fight.say(f"Removed from the library; the file is now {kept}")
        case _:
            names = library.Library(book_of(fight).system).names()
            fight.say(f"{plural(len(names), 'creature')}: {listing(names, 'and', most=100)}")


@action(
    "Party",
    "Keep the party with its HP, gear and Luck, or bring it into this fight",
    params=(
        Choice(
            "task",
            lambda call: ("save", "load") if call.fight.state.round else ("load", "save"),
            prompt="save or load?",
        ),
        Words("name", lambda call: shelves.parties().names(), prompt="by what name?"),
    ),
)
def party(call: ActionCall) -> None:
    call.recorded = call["task"] == "load"
    (library.load_party if call.recorded else library.save_party)(call.fight, call["name"])


COMMANDS = (undo, redo, rewind, import_, library_, party, rules, export, save_as)
