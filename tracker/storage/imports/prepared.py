"""Our own hand-written encounters: combatants, a map drawn in characters, and set-up commands."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from tracker.engine.gm.field import read_area
from tracker.engine.mechanics.traits import TRAITS
from tracker.model import limits
from tracker.model.errors import FileFault
from tracker.model.state import Square
from tracker.model.text import clean, fold, hint
from tracker.storage.imports.bundle import Bundle, Drawn, Recruit
from tracker.storage.toml import read_toml

T = TypeVar("T")
TABLES = ("scene", "house", "sides", "items", "custom")
RULE_SECTIONS = ("species", "gear", "statuses", "actions")
_KEYS = (
    "name",
    "rules",
    "notes",
    "next",
    "setup",
    "combatants",
    "combatant",
    "map",
    "features",
    *TABLES,
)
_TYPE_NAMES: dict[type, str] = {
    dict: "a table",
    list: "a list",
    str: "text in quotes",
    bool: "true or false",
}
_WALL, _FLOOR = "#", ". "


def read(data: dict[str, Any], path: Path) -> Bundle:
    return _Reader(path).encounter(data)


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path

    def expect(self, value: object, kind: type[T], where: str) -> T:
        if not isinstance(value, kind):
            raise FileFault(f"{self.path}: {where} must be {_TYPE_NAMES[kind]}, not {value!r:.40}")
        return value

    def table(
        self, value: object, where: str, known: tuple[str, ...] | None = None
    ) -> dict[str, Any]:
        """Return a table with its keys in lower case, refusing any key that is not in `known`."""
        given = self.expect(value, dict, where)
        table = {
            key.lower().replace("-", "_").replace(" ", "_"): item for key, item in given.items()
        }
        if len(table) < len(given):
            raise FileFault(f"{self.path}: {where} has the same key twice, spelt in two ways")
        for key in table:
            if known is not None and key not in known:
                raise FileFault(f'{self.path}: {where} has no key "{key}"{hint(key, known)}')
        return table

    def encounter(self, data: dict[str, Any]) -> Bundle:
        if "format" in data:
            raise FileFault(f"{self.path} is a save; open it, and use party save or library save")
        if data.keys() & RULE_SECTIONS and not data.keys() & {"combatants", "combatant"}:
            raise FileFault(
                f"{self.path} has nobody in it; load a table's rules with the rules command"
            )
        top = self.table(data, "an encounter", _KEYS)
        bundle = Bundle(self.expect(top.get("name", ""), str, "name"), ours=True)
        bundle.rules = self.expect(top.get("rules", ""), str, "rules")
        if isinstance(top.get("custom"), str):
            top["custom"] = read_toml(self.path.parent / top["custom"])
        for name in ("scene", "house"):
            bundle.tables[name] = self.table(top.get(name, {}), name)
        for name in ("sides", "items"):
            entries = self.expect(top.get(name, {}), dict, name).items()
            bundle.tables[name] = {
                key: self.table(entry, f"{name}.{key}") for key, entry in entries
            }
        bundle.tables["custom"] = self.expect(top.get("custom", {}), dict, "custom")
        if "notes" in top:
            bundle.tables["scene"]["notes"] = top["notes"]
        if following := clean(self.expect(top.get("next", ""), str, "next")):
            bundle.next_scene = clean(str((self.path.parent / following).absolute()))
        lines = self.expect(top.get("setup", []), list, "setup")
        bundle.setup = [self.expect(line, str, "a line of setup") for line in lines]
        people = [
            entry
            for key in ("combatants", "combatant")
            for entry in self.expect(top.get(key, []), list, key)
        ]
        bundle.recruits = [self.recruit(entry, number) for number, entry in enumerate(people, 1)]
        for entry in self.expect(top.get("features", []), list, "features"):
            feature = self.table(entry, "a feature", ("kind", "name", "at", "open"))
            at = self.expect(feature.get("at", ""), str, "a feature's at").split()
            bundle.features.append(self.drawn(feature, read_area(at) if at else ()))
        if "map" in top:
            self.draw(self.table(top["map"], "map", ("rows", "legend", "origin", "walls")), bundle)
        return bundle

    def recruit(self, entry: object, number: int) -> Recruit:
        values = self.table(entry, f"combatant {number}")
        if "name" not in values:
            likely = hint("name", values, most=0).replace("did you mean", "is it misspelt as")
            raise FileFault(f"{self.path}: combatant {number} has no name{likely}")
        name = self.expect(values.pop("name"), str, f"combatant {number}'s name")
        where = f"combatant {number} ({name})"
        traits = {
            key: self.expect(values.pop(key), list, f"{where}: {key}")
            for key in TRAITS
            if key in values
        }
        self.expect(values.get("counters", {}), dict, f"{where}: counters")
        return Recruit(where, name, values, values.pop("count", 1), traits=traits)

    def drawn(self, entry: dict[str, Any], squares: Iterable[Square]) -> Drawn:
        kind = self.expect(entry.get("kind"), str, "a feature's kind")
        name = self.expect(entry.get("name", kind.capitalize()), str, "a feature's name")
        return Drawn(
            kind, name, frozenset(squares), self.expect(entry.get("open", False), bool, "open")
        )

    def draw(self, drawing: dict[str, Any], bundle: Bundle) -> None:
        rows = drawing.get("rows", "")
        rows = (
            rows.strip("\n").split("\n")
            if isinstance(rows, str)
            else self.expect(rows, list, "map.rows")
        )
        rows = [self.expect(row, str, "a row of the map") for row in rows]
        if (
            max([len(rows), *map(len, rows)]) > limits.COORDINATE
            or sum(map(len, rows)) > 10 * limits.SQUARES
        ):
            raise FileFault(f"{self.path}: the map is too large")
        legend = self.expect(drawing.get("legend", {}), dict, "map.legend")
        marked = defaultdict(list)
        left, top = Square.read(self.expect(drawing.get("origin", "0,0"), str, "map.origin"))
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark not in legend and mark not in _WALL + _FLOOR:
                    raise FileFault(
                        f'{self.path}: "{mark}" at {x},{y} of the map is not in map.legend'
                    )
                marked[mark].append(Square.read(f"{left + x},{top + y}"))
        runs = self.expect(drawing.get("walls", ""), str, "map.walls").split()
        bundle.walls = frozenset(marked[_WALL]).union(read_area(runs) if runs else ())
        for mark, meaning in legend.items():
            if isinstance(meaning, str):
                self.place(meaning, marked[mark], bundle)
            else:
                feature = self.table(meaning, f"map.legend.{mark}", ("kind", "name", "wall"))
                bundle.walls |= frozenset(marked[mark] if feature.get("wall") else ())
                bundle.features.append(self.drawn(feature, marked[mark]))

    def place(self, name: str, squares: list[Square], bundle: Bundle) -> None:
        """Give the named combatant these squares, which its copies take in reading order."""
        for index, recruit in enumerate(bundle.recruits):
            if fold(recruit.name) == fold(name):
                bundle.recruits[index] = recruit._replace(squares=tuple(squares))
                return
        names = (recruit.name for recruit in bundle.recruits)
        raise FileFault(
            f'{self.path}: map.legend names "{name}", who is not a combatant{hint(name, names)}'
        )
