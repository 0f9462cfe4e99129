"""Maps that are kept for other fights: the GM's own, then those that ship."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from tracker.engine.gm.field import SQUARES, drawable_kinds, warn_of_fighters_in_walls
from tracker.engine.state.common import OPEN
from tracker.engine.state.fight import Fight
from tracker.engine.state.names import existing, new_name, pick
from tracker.language.words import quote
from tracker.model.errors import Refused
from tracker.model.state import Square
from tracker.storage import library_store
from tracker.storage.imports import prepared
from tracker.storage.paths import shipped, toml_files
from tracker.storage.toml import read_toml
from tracker.table.importing import draw_the_map, prefix_refusals

_LARGEST_DRAWN = 10_000  # squares; the walls of a larger map are written as runs


def map_tables(fight: Fight) -> dict[str, Any]:
    """Return the fight's walls and features as the tables of a prepared encounter."""
    kinds = drawable_kinds(fight)
    features = [
        {"kind": feature.kind, "name": feature.name}
        | ({"at": SQUARES.label(feature.squares)} if feature.squares else {})
        | ({"open": True} if OPEN.of(feature) else {})
        for feature in fight.features()
        if feature.kind in kinds
    ]
    tables = {"map": _walls(fight.state.walls), "features": features}
    return {name: table for name, table in tables.items() if table}


def _walls(walls: frozenset[Square]) -> dict[str, Any]:
    if not walls:
        return {}
    across, down = (range(min(axis), max(axis) + 1) for axis in zip(*walls, strict=True))
    if len(across) * len(down) > _LARGEST_DRAWN or max(len(across), len(down)) > 200:
        return {"walls": SQUARES.label(walls)}
    rows = ["".join("#" if (x, y) in walls else "." for x in across) for y in down]
    return {"origin": str(Square(across[0], down[0])), "rows": rows}


def _shipped() -> dict[str, Path]:
    return {path.stem.replace("-", " ").title(): path for path in toml_files(shipped("saves/maps"))}


def names() -> list[str]:
    own = library_store.maps().names()
    return [*own, *(name for name in _shipped() if not existing(name, own))]


def save_map(fight: Fight, typed: str) -> None:
    if not (tables := map_tables(fight)):
        raise Refused("There is no map to keep: nothing is drawn")
    name, shelf = new_name(typed), library_store.maps()
    replaces = f"; map restore {quote(name)} brings back the last" if shelf.path(name) else ""
    shelf.put({name: {"name": name, **tables}})
    fight.say(f"The map {name} is kept{replaces}")


def load_map(fight: Fight, typed: str) -> None:
    """Replace whatever is drawn with the named map. Combatants stay where they are."""
    name = pick(typed, names(), "No map is called")
    path = library_store.maps().path(name) or _shipped()[name]
    with prefix_refusals(path):
        bundle = prepared.read(read_toml(path), path)
        if not (bundle.walls or bundle.features):
            raise Refused("it has no walls or features")
        for feature in fight.features():
            if feature.squares or feature.kind in drawable_kinds(fight):
                fight.remove_feature(feature)
        fight.change(walls=frozenset())
        draw_the_map(fight, bundle)
    fight.say(f"The map is now {name}")
    warn_of_fighters_in_walls(fight, bundle.walls)
