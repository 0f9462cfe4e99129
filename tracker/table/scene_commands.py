"""The commands that link one scene to another, and go on to it."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import Words
from tracker.engine.state.fight import Fight
from tracker.engine.state.kinds import is_blank
from tracker.model.errors import Refused
from tracker.model.text import clean
from tracker.storage import catalogue
from tracker.storage.paths import name_of, saves_folder
from tracker.storage.typed_paths import path_completions
from tracker.table.table_command import OpenTable, table_command

_NONE = "none"


class SceneFile(Words):
    """A parameter for a prepared encounter: its path, or its name if it is in the saves folder."""

    def options(self, call: ActionCall) -> list[str]:
        files = (file for file in catalogue.in_folder(saves_folder()) if file.kind == "prepared")
        return [*(clean(name_of(file.path.name)) for file in files), _NONE]

    def detail(self, call: ActionCall, value: str) -> str:
        return "no prepared scene" if value == _NONE else ""

    def suggestions(self, call: ActionCall, typed: str) -> Collection[str]:
        return path_completions(typed) if typed else ()


SCENE = SceneFile(
    "path",
    offered=lambda call: not call.fight.state.next_scene,
    prompt="which prepared encounter?",
).optional()
LINKED_SCENE = SceneFile("path", prompt="which prepared encounter comes next?")


def _file_meant(table: OpenTable, typed: str) -> Path | None:
    return None if is_blank(typed) else catalogue.locate(typed, table.saves)


@table_command(
    "Next Scene",
    "Take the party on as it is, in this save, and clear the rest",
    params=(SCENE,),
    generation=3,
)
def next_scene(table: OpenTable, call: ActionCall) -> None:
    from tracker.table.next_scene import go_to_the_next_scene

    linked = Path(call.fight.state.next_scene) if call.fight.state.next_scene else None
    typed = call[SCENE]
    go_to_the_next_scene(call.fight, _file_meant(table, typed) if typed else linked)


@table_command(
    "Link Scene",
    "Choose the prepared encounter that next-scene will go on to",
    params=(LINKED_SCENE,),
    generation=3,
)
def link_scene(table: OpenTable, call: ActionCall) -> None:
    from tracker.table.next_scene import go_to_the_next_scene

    fight, path = call.fight, _file_meant(table, call[LINKED_SCENE])
    if path is None:
        if not fight.state.next_scene:
            raise Refused("No scene is linked")
        fight.change(next_scene="")
        fight.say("No scene follows this one")
        return
    # A fault in the file is better found now than in the middle of a game.
    trial = Fight(fight.state, fight.rules)
    go_to_the_next_scene(trial, path)
    fight.change(next_scene=clean(str(path.absolute())))
    fight.say(f"The next scene is {trial.state.name}, in {path}")


COMMANDS = (next_scene, link_scene)
