"""Looking a spell up: among the table's own, and then among those that ship."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from tracker.engine.rulebook import Rulebook, book_of
from tracker.engine.ruleset import data_beside
from tracker.engine.state.fight import Fight
from tracker.model.state import Status
from tracker.rules.d20.spellbook.spell import Spell, read_spell

SECTION = "spells"  # of a table's rules file


@cache
def shipped_spells() -> Mapping[str, Mapping[str, Any]]:
    return data_beside(__file__, "spells.toml")


@lru_cache(maxsize=1024)
def shipped_spell(name: str) -> Spell:
    """Return the spell that ships under this name, or else one of which nothing is known."""
    entry = shipped_spells().get(name)
    return read_spell(name, entry) if entry else Spell(name)


@lru_cache(maxsize=8)
def _own_spells(rules: Rulebook) -> dict[str, Spell]:
    return {
        spell.name: spell
        for part in rules.parts
        for spell in part.table_entries.get(SECTION, {}).values()
    }


def spell_named(fight: Fight, name: str) -> Spell:
    return _own_spells(book_of(fight)).get(name) or shipped_spell(name)


def spell_names(fight: Fight) -> list[str]:
    return list({**shipped_spells(), **_own_spells(book_of(fight))})


def spell_behind(status: Status, fight: Fight) -> Spell | None:
    """Return the spell that gave a status, if one did."""
    spell = spell_named(fight, status.about) if status.about else None
    return spell if spell and status.name in spell.status else None
