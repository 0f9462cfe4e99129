"""Rewrites the generated parts of docs/ from the declarations.

python -m scripts.manual

A part stands between `<!-- generated: KIND ARGUMENT -->` and `<!-- end -->`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from tracker import rules
from tracker.controls.keymap import HOTKEYS
from tracker.engine.actions.action import Action
from tracker.engine.state.common import INITIATIVE_HOUSE, MORALE_HOUSE
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import HouseRule
from tracker.engine.state.kinds import shown
from tracker.engine.step import Done, step
from tracker.language.parser import parse
from tracker.model.state import Encounter
from tracker.rules.d20.spell_ideas import is_cast_by_the_tactics
from tracker.rules.d20.spellbook.catalogue import shipped_spell, shipped_spells
from tracker.rules.d20.terms import TRAIT_SUMMARIES
from tracker.table import commands
from tracker.table.views.reference import describe

DOCS = Path(__file__).resolve().parents[1] / "docs"
_PART = re.compile(r"(<!-- generated: (\w+) ?(\S*) -->\n)(.*?)(<!-- end -->)", re.DOTALL)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([shown(cell).replace("|", "\\|") for cell in line] for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in cells)


def action_rows(actions: Iterable[Action]) -> Iterable[list[object]]:
    for action in actions:
        entry = describe(action, "")
        whose = ", ".join(filter(None, [entry["source"], entry["tag"]]))
        needs = "; ".join(entry["needs"])
        yield [f"`{entry['usage']}`", entry["cost"], needs, entry["check"], entry["effect"], whose]


def house_table(settings: Iterable[HouseRule[Any]], system: str = rules.DEFAULT) -> str:
    recommended = rules.rulebook(system).recommended
    return table(
        ["Key", "Default", "Recommended", "Meaning"],
        (
            [f"`{rule.name}`", rule.default, recommended.get(rule.name), rule.summary]
            for rule in settings
        ),
    )


def worked_round(name: str, old: str) -> str:
    """Plays the lines that begin with `> `, and puts the log under each."""
    state, book, lines = Encounter("", name), rules.rulebook(name), []
    for line in re.findall(r"(?m)^> (.*)", old):
        outcome = step(state, book, parse(Fight(state, book), line))
        if isinstance(outcome, Done):
            state, log = outcome.state, [logged.text for logged in outcome.log]
        else:
            log = [f"✗ {outcome[0]}"]
        lines += [f"> {line}", *(f"  {text}" for text in log)]
    return "\n".join(["```text", *lines, "```\n"])


def every_command() -> list[Action]:
    book = rules.rulebook(rules.DEFAULT, commands=commands.COMMANDS)
    return [action for action in book.actions.values() if not action.cost]


def _spells_by_level() -> str:
    """Return the spells that the tracker resolves. A star marks one that the tactics never cast."""
    spells = (
        spell
        for spell in map(shipped_spell, shipped_spells())
        if spell.has_an_effect or spell.name == "counterspell"
    )
    rows = (
        [
            level or "Cantrip",
            ", ".join(str(it) + ("" if is_cast_by_the_tactics(it) else "\\*") for it in same),
        ]
        for level, same in groupby(spells, lambda spell: spell.level)
    )
    return table(["Level", "Spells"], rows)


def part(kind: str, name: str, old: str) -> str:
    match kind:
        case "keys":
            return table(
                ["Key", "Name", "Does"],
                (
                    [" ".join(f"`{key}`" for key in hotkey.keys.split()), hotkey.name, hotkey.does]
                    for hotkey in HOTKEYS
                ),
            )
        case "commands":
            return table(
                ["Command", "Does"],
                ([f"`{action.usage}`", action.summary] for action in every_command()),
            )
        case "morale":
            return house_table(MORALE_HOUSE)
        case "initiative":
            return house_table(INITIATIVE_HOUSE)
        case "traits":
            return table(
                ["Trait", "Does"], ([f"`{trait}`", does] for trait, does in TRAIT_SUMMARIES.items())
            )
        case "spells":
            return _spells_by_level()
        case "round":
            return worked_round(name, old)
    system = rules.ruleset(name)
    match kind:
        case "credit":
            return f"{system.presentation.credit}\n"
        case "actions":
            return table(
                ["Action", "Cost", "Needs", "Check", "Effect", "Whose"], action_rows(system.actions)
            )
        case "statuses":
            return table(
                ["Status", "Means", "Whose"],
                ([status.name, status.summary, status.source] for status in system.statuses),
            )
        case "rulings":
            return (
                "".join(f"- {ruling}\n" for ruling in system.presentation.rulings)
                + "\n"
                + house_table(system.house, name)
            )
        case "weapons":
            columns = ("severity", "enc", "range", "traits")
            weapons = (entry for gear in system.optional_gear.values() for entry in gear.items())
            return table(
                ["Weapon", "Severity", "ENC", "Range", "Traits"],
                ([weapon, *map(values.get, columns)] for weapon, values in weapons),
            )
        case "species":
            rows = (
                [key, ", ".join(f"{stat} {shown(value)}" for stat, value in values.items())]
                for key, values in (*system.species.items(), *system.gear.items())
            )
            return table(["Species or gear", "Values"], rows)
    raise ValueError(f"No generated part is called {kind}")


def fresh(text: str) -> str:
    return _PART.sub(lambda found: found[1] + part(found[2], found[3], found[4]) + found[5], text)


def pages() -> list[Path]:
    return sorted(DOCS.rglob("*.md"))


if __name__ == "__main__":
    for page in pages():
        page.write_text(fresh(page.read_text("utf-8")), "utf-8")
