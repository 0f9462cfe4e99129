"""Reading a whole stat block, by the keys that any program or spreadsheet gives its parts.

Nothing here refuses: a part that has an unexpected shape is named as unread.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tracker.model.statblock import PHYSICAL_DAMAGE, SENSES, WAYS_TO_MOVE, Changes, StatBlock
from tracker.storage.imports.figures import is_nothing
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import Keys, number, plain
from tracker.storage.imports.passages import SECTIONS, read_passages
from tracker.storage.imports.prose import prose

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SCORE_TABLES = ("abilityscores", "abilities", "attributes", "stats")
_SAVE_TABLES = ("save", "saves", "savingthrows", "proficiencies")
_SPEEDS = ("speed", "speedjson")
_AGAINST_PLAIN_WEAPONS = {
    "resist": "nonmagicalattackresistance",
    "immune": "nonmagicalattackimmunity",
}
_DEFENCES = {
    "resist": ("damageresistances", "resistances", "resistance", "resists", "resist"),
    "immune": ("damageimmunities", "immunities", "immunity", "immune"),
    "vulnerable": ("damagevulnerabilities", "vulnerabilities", "vulnerability", "vulnerable"),
    "condition_immune": ("conditionimmunities", "conditionimmune"),
}
_DETAILS = {
    "Type": ("type",),
    "Challenge": ("challengerating", "challenge", "cr"),
    "Skills": ("skills", "skill", "skillsaves", "skillbonuses"),
    "Senses": ("senses",),
    "Languages": ("languagesdesc", "languages"),
    "Gear": ("gear",),
    "About": ("description", "desc"),
}
_LEGENDARY_PREAMBLES = ("legendarydesc", "legendarydescription", "legendaryheader")
_MOST_ENTRIES = 100
_POSSIBLE = {"score": range(1_000), "save": range(-100, 1_000)}
KEYS = (
    *(*ABILITIES, *(name[:3] for name in ABILITIES), *_SCORE_TABLES, *_SAVE_TABLES, *_SPEEDS),
    *(key for table in (_DEFENCES, _DETAILS) for keys in table.values() for key in keys),
    *(*SECTIONS, *_LEGENDARY_PREAMBLES, "size", "alignment"),
)


def read(entry: Mapping[str, Any], changes: Changes | None = None) -> StatBlock:
    keys = Keys(entry)
    details = {label: _described(keys.first(*names)) for label, names in _DETAILS.items()}
    kind = [keys.first("size"), details["Type"], keys.first("alignment")]
    details["Type"] = " ".join(prose(part) for part in kind if isinstance(part, str) and part)
    details["Skills"] = details["Skills"] or _skills_among(keys.get("proficiencies"))
    details["Senses"] = details["Senses"] or _separate_senses(keys)
    defences = {key: _defence(keys, key) for key in _DEFENCES}
    return StatBlock(
        _scores(keys),
        _saves(keys),
        _described(keys.first(*_SPEEDS) or {way: keys.first(way) for way in WAYS_TO_MOVE}),
        {key: words for key, words in defences.items() if words},
        {label: text for label, text in details.items() if text},
        list(read_passages(keys)),
        _legendary_actions(keys),
        frozenset(keys.read),
        keys.unread,
        changes,
    )


def _separate_senses(keys: Keys) -> str:
    """Return the senses of version 2 of Open5e, which gives each a key of its own."""
    ranges = {sense: number(keys.first(f"{sense}range")) for sense in SENSES}
    senses = [f"{sense} {feet} ft" for sense, feet in ranges.items() if feet]
    passive = number(keys.first("passiveperception"))
    return ", ".join([*senses, *([f"passive Perception {passive}"] if passive else [])])


def _defence(keys: Keys, key: str) -> str:
    names = _DEFENCES[key]
    words = _defence_text(keys.first(f"{names[0]}display", *names))
    if keys.get(_AGAINST_PLAIN_WEAPONS.get(key, "")) is True and "magic" not in words:
        others = [kind for kind in re.split("[;,] ?", words) if kind.lower() not in PHYSICAL_DAMAGE]
        return prose([*others, f"{', '.join(PHYSICAL_DAMAGE)} from nonmagical attacks"], "; ")
    return words


def _by_ability(keys: Keys, pairs: Iterable[tuple[str, object]], what: str) -> dict[str, int]:
    figures = {}
    for name, value in pairs:
        ability = re.search(r"\b(str|dex|con|int|wis|cha)", name.lower())
        figure = number(value) if ability else None
        if ability and figure is not None and figure in _POSSIBLE[what]:
            figures[ability[1]] = figure
        elif ability and not is_nothing(value):
            keys.unread.append(f'{ability[1].title()} {what} "{prose(value)[:40]}"')
    return figures


def _pairs(table: object) -> Iterator[tuple[str, object]]:
    """Yield (name, value) from a table, a list of tables, or a line such as `Dex +5, Con +9`."""
    if isinstance(table, str):
        yield from re.findall(r"([A-Za-z]{3,12}):? ?([+−-]? ?[0-9]{1,3})", table[:500])
    for entry in table[:_MOST_ENTRIES] if isinstance(table, list) else [table]:
        if isinstance(entry, dict):
            parts = plain(entry)
            name = inside(parts, "proficiency", "name") or parts.get("name")
            if isinstance(name, str):
                values = [parts[key] for key in ("modifier", "value", "desc") if key in parts]
                yield name, values[0] if values else None
            else:
                yield from ((str(key), value) for key, value in entry.items())
        elif isinstance(entry, str) and entry is not table:
            yield from _pairs(entry)


def _scores(keys: Keys) -> dict[str, int]:
    table = keys.first(*_SCORE_TABLES)
    in_order = (
        isinstance(table, list) and len(table) == len(ABILITIES) and not isinstance(table[0], dict)
    )
    listed = zip(ABILITIES, table, strict=True) if in_order else _pairs(table)
    own = (
        (
            name,
            keys.first(name, name[:3], f"abilityscore{name}", f"{name}score", f"{name[:3]}score"),
        )
        for name in ABILITIES
    )
    scores = _by_ability(keys, [*listed, *own], "score")
    if table and not scores:
        keys.unread.append("ability scores")
    return scores


def _saves(keys: Keys) -> dict[str, int]:
    pairs = _pairs(keys.first(*_SAVE_TABLES))
    listed = (
        (name.removeprefix("Saving Throw"), value)
        for name, value in pairs
        if not name.startswith("Skill")
    )
    own = (
        (name, keys.first(f"{name}save", f"{name[:3]}save", f"savingthrow{name}"))
        for name in ABILITIES
    )
    return _by_ability(keys, [*listed, *own], "save")


def _skills_among(proficiencies: object) -> str:
    skills = (
        (name, number(value)) for name, value in _pairs(proficiencies) if name.startswith("Skill: ")
    )
    return ", ".join(
        f"{prose(name).removeprefix('Skill: ')} {value or 0:+}" for name, value in skills
    )


def _described(value: object) -> str:
    """Return a value as text: words as they are, and a table as `walk 30, fly 60`."""
    tables = value if isinstance(value, list) else [value]
    if not any(isinstance(table, dict) for table in tables):
        return prose(value, ", ")
    if isinstance(value, dict) and (
        names := [value[key] for key in ("as_string", "name", "type", "cr") if key in value]
    ):
        return prose(names[0])
    pairs = (
        (
            name.replace("_", " "),
            "yes" if figure is True else prose(inside(figure, "number") or figure),
        )
        for name, figure in _pairs(value)
        if name != "unit"
    )
    unit = " m" if prose(inside(value, "unit")).startswith("m") else ""
    stated = (
        f"{name} {words}{unit}"
        for name, words in pairs
        if words and (name == "walk" or words not in ("0", "0.0"))
    )
    return prose(list(stated), ", ")


def _defence_text(value: object) -> str:
    """Return defences as text, with semicolons to keep each condition with its damage types."""

    def words(entry: object) -> str:
        if not isinstance(entry, dict) or "name" in entry:
            return prose(entry)
        types = next((part for part in entry.values() if isinstance(part, list)), None)
        return prose(
            [entry.get("preNote"), prose(types, ", "), entry.get("note"), entry.get("special")]
        )

    if not isinstance(value, list):
        return words(value)
    parts = list(filter(None, map(words, value[:_MOST_ENTRIES])))
    was_cut_at_commas = any(part.startswith("and ") for part in parts)
    return (", " if was_cut_at_commas else "; ").join(parts)


def _legendary_actions(keys: Keys) -> int | None:
    stated = re.search(
        r"([0-9]) legendary actions|Uses: ([0-9])", prose(keys.first(*_LEGENDARY_PREAMBLES))
    )
    values = (keys.get(key) for key in ("legendaryactions", "legendary"))
    given = next((count for value in values if (count := number(value)) is not None), None)
    return int(stated[1] or stated[2]) if stated else given
