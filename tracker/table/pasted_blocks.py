"""Stat blocks that the GM has pasted: what importing them would give, and the command to do so."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.language.words import quote
from tracker.model.statblock import NOT_READ
from tracker.model.state import Encounter
from tracker.storage.files import write_text
from tracker.storage.imports import obsidian
from tracker.storage.imports.page_lines import find_blocks
from tracker.storage.paths import data_folder
from tracker.table.importing import bring_in

_FILE_NAME = "pasted.md"


class Preview(NamedTuple):
    names: list[str]
    rows: list[tuple[str, str]]  # a label, and its words


def has_stat_blocks(text: str) -> bool:
    return "```statblock" in text or bool(find_blocks(text))


def preview(fight: Fight, text: str) -> Preview:
    """Import the text into an empty fight with the same rules, and describe who arrives."""
    trial = Fight(Encounter("", fight.state.rules, custom=fight.state.custom), fight.rules)
    path = Path(_FILE_NAME)
    bundle = next(bundle for bundle in obsidian.read(text, path) if not bundle.spare)
    bring_in(trial, bundle, path, keep_rules=True)
    return Preview(
        [who.name for who in trial.everyone],
        [row for who in trial.everyone for row in _rows(who)],
    )


def _rows(who: Fighter) -> list[tuple[str, str]]:
    """Return the creature's figures, then whatever was not read, and then its sheet."""
    parts = book_of(who.fight).presentations
    figures = [
        "no HP" if who.hp is None else f"{who.hp} HP",
        *(part.describe(who) for part in parts),
    ]
    small_print = [row for part in parts for row in part.small_print(who)]
    return [
        (who.name, ", ".join(filter(None, figures))),
        *([("Notes", who.record.notes)] if who.record.notes else []),
        *(row for row in small_print if row[0] == NOT_READ),
        *(row for part in parts for row in part.sheet(who)),
        *(row for row in small_print if row[0] != NOT_READ),
    ]


def import_command(text: str) -> str:
    """Keep the text in a file, until the next paste, and return the command that imports it."""
    path = data_folder() / _FILE_NAME
    write_text(path, text, durable=False)
    return f"import {quote(str(path))}"
