"""The fight screen's keys: one list for the router, the footer, the help and the manual."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from tracker.model.text import clean, hint


class Binding(NamedTuple):
    name: str  # in the config file
    keys: tuple[str, ...]
    does: str
    in_footer: bool = False
    gives_way: bool = False  # newer than some configs, which may use its key without a warning


BINDINGS = (
    Binding("actions", ("space", ":"), "Open the palette of every action and command", True),
    Binding("next", ("n",), "Pass the turn, or start the fight", True),
    Binding("fight", ("f",), "The usual attack, on the selection", True),
    Binding("damage", ("d",), "Damage the selection", True),
    Binding("status", ("s",), "Give the selection a status", True),
    Binding("undo", ("u",), "Undo", True),
    Binding("move", ("m",), "Move whoever has the turn", True),
    Binding("add", ("a",), "Add combatants", True),
    Binding("heal", ("h",), "Heal the selection", True),
    Binding("edit", ("e",), "Edit the selection in a form", True),
    Binding("log", ("l", "pageup"), "Scroll the log, and rewind to any line", True),
    Binding("auto", ("g",), "Play this turn as planned, and pass it", gives_way=True),
    Binding("auto-npcs", ("G",), "Play on until a player is up", gives_way=True),
    Binding(
        "suggest", ("y",), "Say what the tracker would do now, for anyone, and why", gives_way=True
    ),
    Binding("forecast", ("F",), "Forecast the fight from here", gives_way=True),
    Binding("build", ("A",), "Build a character by a few questions", gives_way=True),
    Binding("map", ("M",), "Give the map the whole screen, or take it back", gives_way=True),
    Binding("page", ("P",), "Start the players' web page, and show its address", gives_way=True),
    Binding("redo", ("U",), "Redo"),
    Binding("repeat", (".",), "Repeat the last command, with new dice"),
    Binding("clear", ("c",), "End one of the selection's statuses"),
    Binding("down", ("j", "down"), "Select the next combatant"),
    Binding("up", ("k", "up"), "Select the one before"),
    Binding("mark", ("x",), "Mark several for the next command, such as damage"),
    Binding("mark-run", ("V",), "Mark all from the nearest mark to the selection", gives_way=True),
    Binding("mark-near", ("b",), "Mark all who are near a square, as for a blast", gives_way=True),
    Binding(
        "blast", ("B",), "A blast on the marked, with saves if the rules have them", gives_way=True
    ),
    Binding("delay", ("z",), "Delay the turn until t calls them", gives_way=True),
    Binding("delay-after", ("Z",), "Delay the turn until after the selection's", gives_way=True),
    Binding("when", ("W",), "Set a trigger, or list them", gives_way=True),
    Binding("clock", ("C",), "Start or change a clock", gives_way=True),
    Binding("sheet", ("enter",), "The selection's whole sheet"),
    Binding("turn", ("t",), "Hand the turn to the selection"),
    Binding("as", ("o",), "Open the palette with the selection as the actor"),
    Binding("next-side", ("N",), "Pass for all who are left on this side"),
    Binding("raise", ("K",), "Move the selection up the order"),
    Binding("lower", ("J",), "Move the selection down the order"),
    Binding("remove", ("X",), "Remove the selection"),
    Binding("hide", ("v",), "Hide the selection from the players, or reveal them"),
    Binding("place", ("p",), "Place the selection on the field"),
    Binding("draw", ("w",), "Draw rooms, doors and walls, and place people"),
    Binding("pane", ("tab",), "Switch between sheet and field, on a small screen"),
    Binding("search", ("/",), "Search the log"),
    Binding("roll", ("r",), "Roll any dice"),
    Binding("dice", ("D",), "Choose who rolls: the tracker or the table"),
    Binding("import", ("i",), "Import a file"),
    Binding("recap", ("R",), "The recap so far"),
    Binding("save-as", ("S",), "Go on in another save file"),
    Binding("theme", ("T",), "Switch to the next theme"),
    Binding("home", ("H",), "Back to the home screen"),
    Binding("help", ("?",), "Keys, rules and commands", True),
    Binding("quit", ("q",), "Quit; everything is already saved", True),
)
_NAMED = re.compile(
    r"space|enter|tab|backspace|delete|home|end|pageup|pagedown|up|down|left|right"
    r"|f[1-9]|f1[0-2]|ctrl\+[abd-gk-lnoprt-y]"
)


class Keymap:
    def __init__(self, overrides: Mapping[str, object]) -> None:
        """A key that the user has bound is taken from whatever had it."""
        self.problems: list[str] = []
        usual = {binding.name: binding.keys for binding in BINDINGS}
        chosen: dict[str, str] = {}
        for name, value in overrides.items():
            keys = value if isinstance(value, list) else [value]
            if problem := _objection(name, keys, usual, chosen):
                self.problems.append(clean(f"config.toml, [keys] {name}: {problem}"))
            else:
                chosen |= dict.fromkeys(map(str, keys), name)
        kept = {
            key: name for name, keys in usual.items() if name not in chosen.values() for key in keys
        }
        self.actions = kept | chosen
        for name in {one.name for one in BINDINGS if not one.gives_way} - {*self.actions.values()}:
            self.problems.append(f"config.toml, [keys]: {name} is left with no key")

    def keys_of(self, name: str) -> list[str]:
        return [key for key, bound in self.actions.items() if bound == name]

    def key_of(self, name: str) -> str:
        return next(iter(self.keys_of(name)), "(no key)")

    def footer(self, *, preparing: bool) -> list[tuple[str, str]]:
        """Most useful first, since a narrow screen drops the later ones."""
        names = [
            *(["add", "edit"] if preparing else []),
            *(one.name for one in BINDINGS if one.in_footer),
        ]
        return [(self.key_of(name), name) for name in dict.fromkeys(names)]


def _objection(
    name: str, keys: list[object], usual: Mapping[str, object], chosen: Mapping[str, str]
) -> str:
    if name not in usual:
        return f"there is no such action{hint(name, usual)}"
    for key in keys or [""]:
        single = isinstance(key, str) and len(key) == 1 and key.isprintable() and key != " "
        if not isinstance(key, str) or not (single or _NAMED.fullmatch(key)):
            return f'{key!r:.30} is not a key that can be bound; try "g", "space" or "ctrl+n"'
        if key in chosen:
            return f'"{key}" is already bound to {chosen[key]}'
    return ""
