"""Reading a whole stat block, by the keys that any program or spreadsheet gives its parts.

Nothing here refuses: a part that has an unexpected shape is left unread.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tracker.model.errors import Refused
from tracker.model.statblock import Passage, Section, StatBlock
from tracker.storage.imports.figures import whole
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.prose import prose

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_SCORE_TABLES = ("abilityscores", "abilities", "attributes", "stats")
_SAVE_TABLES = ("save", "saves", "savingthrows", "proficiencies")
_SPEEDS = ("speed", "speedjson", "walk")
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
    "Languages": ("languages",),
    "About": ("description", "desc"),
}
_SECTIONS: dict[str, Section] = {
    **dict.fromkeys(("traits", "trait", "specialabilities", "spellcasting", "spells"), "trait"),
    **dict.fromkeys(("actions", "action", "attacks"), "action"),
    **dict.fromkeys(("bonusactions", "bonus"), "bonus action"),
    **dict.fromkeys(("reactions", "reaction"), "reaction"),
    **dict.fromkeys(("legendaryactions", "legendary", "mythicactions", "mythic"), "legendary"),
    "lairactions": "trait",
}
_ACTION_TYPES: dict[str, Section] = {
    "BONUS_ACTION": "bonus action",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
}
_LEGENDARY_PREAMBLES = ("legendarydesc", "legendarydescription", "legendaryheader")
_MOST_PASSAGES = 100
# In a sheet's cell, a heading is a few capitalised words that begin a sentence and end in a stop.
_HEADING = re.compile(
    r"(?:^|(?<=[.;|] ))(?!Hit|Failure|Success)"
    r"([A-Z][\w'’-]{1,20}(?: (?:of|the|and|[A-Z][\w'’-]{1,20})){0,4}(?: \([^()]{1,40}\))?)"
    r"(?<!Attack)(?<!Attack Roll)(?<!Saving Throw)[.:] "
)
KEYS = (
    *(*ABILITIES, *(name[:3] for name in ABILITIES), *_SCORE_TABLES, *_SAVE_TABLES, *_SPEEDS),
    *(key for table in (_DEFENCES, _DETAILS) for keys in table.values() for key in keys),
    *(*_SECTIONS, *_LEGENDARY_PREAMBLES, "size", "alignment"),
)


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    return re.sub(r"[\s_-]", "", key.lower())


def plain(entry: Mapping[Any, Any]) -> dict[str, Any]:
    return {plain_key(str(key)): value for key, value in entry.items()}


def number(value: object) -> int | None:
    with suppress(Refused):
        return whole(value)
    return None


class _Keys(dict[str, Any]):
    """A stat block's values by plain key, with a record of which keys have been read."""

    def __init__(self, entry: Mapping[str, Any]) -> None:
        nested = entry.get("resistances_and_immunities")
        super().__init__(plain({**entry, **(nested if isinstance(nested, dict) else {})}))
        self.read: set[str] = set()

    def first(self, *keys: str) -> Any:
        """Return the first of these keys' values that is not empty.

        Open5e's fixtures keep a list as JSON within a string, so `KEY_json` is tried too.
        """
        for key in keys:
            if (value := self.get(key)) not in (None, "", []):
                self.read.add(key)
                return value
            with suppress(ValueError, RecursionError):
                if isinstance(text := self.get(f"{key}json"), str) and (value := json.loads(text)):
                    return value
        return None


def read(entry: Mapping[str, Any]) -> StatBlock:
    keys = _Keys(entry)
    details = {label: _described(keys.first(*names)) for label, names in _DETAILS.items()}
    kind = [keys.first("size"), details["Type"], keys.first("alignment")]
    details["Type"] = " ".join(prose(part) for part in kind if isinstance(part, str) and part)
    details["Skills"] = details["Skills"] or _skills_among(keys.get("proficiencies"))
    defences = {
        key: _defence_text(keys.first(f"{names[0]}display", *names))
        for key, names in _DEFENCES.items()
    }
    return StatBlock(
        _scores(keys),
        _saves(keys),
        _described(keys.first(*_SPEEDS)),
        {key: words for key, words in defences.items() if words},
        {label: text for label, text in details.items() if text},
        list(_passages(keys)),
        _legendary_actions(keys),
        frozenset(keys.read),
    )


def _by_ability(pairs: Iterator[tuple[str, object]]) -> dict[str, int]:
    figures = {}
    for name, value in pairs:
        ability = re.search(r"\b(str|dex|con|int|wis|cha)", name.lower())
        if ability and (figure := number(value)) is not None:
            figures[ability[1]] = figure
    return figures


def _pairs(table: object) -> Iterator[tuple[str, object]]:
    """Yield (name, value) from a table, a list of tables, or a line such as `Dex +5, Con +9`."""
    if isinstance(table, str):
        yield from re.findall(r"([A-Za-z]{3,12}):? ?([+−-]? ?[0-9]{1,3})", table[:500])
    for entry in table[:_MOST_PASSAGES] if isinstance(table, list) else [table]:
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


def _scores(keys: _Keys) -> dict[str, int]:
    table = keys.first(*_SCORE_TABLES)
    in_order = (
        isinstance(table, list) and len(table) == len(ABILITIES) and not isinstance(table[0], dict)
    )
    listed = zip(ABILITIES, table, strict=True) if in_order else _pairs(table)
    own = ((name, keys.first(name, name[:3], f"abilityscore{name}")) for name in ABILITIES)
    return _by_ability(listed) | _by_ability(own)


def _saves(keys: _Keys) -> dict[str, int]:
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
    return _by_ability(listed) | _by_ability(own)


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
    return prose(
        [f"{name} {words}" for name, words in pairs if words not in ("", "0", "0.0")], ", "
    )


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
    parts = list(filter(None, map(words, value[:_MOST_PASSAGES])))
    was_cut_at_commas = any(part.startswith("and ") for part in parts)
    return (", " if was_cut_at_commas else "; ").join(parts)


def _legendary_actions(keys: _Keys) -> int | None:
    stated = re.search(
        r"([0-9]) legendary actions|Uses: ([0-9])", prose(keys.first(*_LEGENDARY_PREAMBLES))
    )
    values = (keys.get(key) for key in ("legendaryactions", "legendary"))
    given = next((count for value in values if (count := number(value)) is not None), None)
    return int(stated[1] or stated[2]) if stated else given


def _passages(keys: _Keys) -> Iterator[Passage]:
    for key, section in _SECTIONS.items():
        listed = keys.first(key)
        if isinstance(listed, str) and number(listed) is None:
            listed = _split_at_headings(prose(listed))
        for entry in listed[:_MOST_PASSAGES] if isinstance(listed, list) else ():
            if isinstance(entry, list) and entry:
                entry = {"name": entry[0], "desc": entry[1:]}
            parts = plain(entry) if isinstance(entry, dict) else {"desc": entry}
            passage = _passage(_ACTION_TYPES.get(prose(parts.get("actiontype")), section), parts)
            if passage.name or passage.text:
                yield passage


def _split_at_headings(text: str) -> list[list[str]]:
    before, *rest = _HEADING.split(text)
    return [["", before], *map(list, zip(rest[::2], rest[1::2], strict=True))]


def _passage(section: Section, parts: dict[str, Any]) -> Passage:
    name = prose(parts.get("name")).rstrip(".:")
    words = ("desc", "description", "content", "text", "entries", "headerentries")
    text = prose([*(parts.get(key) for key in words), *_spells(parts), parts.get("footerentries")])
    if (limit := _limit(parts)) and limit.lower() not in name.lower():
        name = f"{name} ({limit})"
    return Passage(
        section, name, text, (text, _multiattack_sentence(parts) or _attack_sentence(parts))
    )


def _spells(parts: dict[str, Any]) -> Iterator[str]:
    """Yield a sentence for each group of spells that 5etools lists."""
    if at_will := parts.get("will"):
        yield f"At will: {prose(at_will, ', ')}."
    for key, template in (("daily", "{}/day"), ("spells", "Level {}")):
        for label, listed in parts[key].items() if isinstance(parts.get(key), dict) else ():
            slots = f" ({prose(slots)} slots)" if (slots := inside(listed, "slots")) else ""
            spells = prose(inside(listed, "spells") or listed, ", ")
            yield f"{template.format(str(label).rstrip('e'))}{slots}: {spells}."


def _limit(parts: dict[str, Any]) -> str:
    usage = parts.get("usage") or parts.get("usagelimits")
    if not isinstance(usage, dict):
        cost = number(parts.get("legendaryactioncost")) or 1
        return f"Costs {cost} Actions" if cost > 1 else prose(usage).strip("()")
    kind = plain_key(prose(usage.get("type")))
    figure = prose(usage.get("min_value") or usage.get("times") or usage.get("param"))
    if "rest" in kind:
        return "Recharges after a rest"
    if "recharge" in kind:
        return "Recharge 6" if figure in ("", "6") else f"Recharge {figure}-6"
    return f"{figure}/Day" if "day" in kind else ""


def _multiattack_sentence(parts: dict[str, Any]) -> str:
    """Return a multiattack's list of attacks as a stat block's usual sentence."""
    listed = parts.get("actions")
    entries = (
        [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []
    )
    counted = [(number(entry.get("count")), prose(entry.get("action_name"))) for entry in entries]
    attacks = ", ".join(f"{count} {name}" for count, name in counted if count and name)
    return f"It makes {attacks}." if attacks else ""


def _attack_sentence(parts: dict[str, Any]) -> str:
    """Return an attack's sentence built from its fields, for when its text cannot be read."""
    listed = parts["damage"] if isinstance(parts.get("damage"), list) else [parts]
    dealt = []
    for fields in (plain(entry) for entry in listed[:2] if isinstance(entry, dict)):
        added = number(fields.get("damagebonus"))
        if dice := prose(fields.get("damagedice")):
            kind = prose(fields.get("damagetype"))
            dealt.append(f"({dice}{f'{added:+}' if added else ''}) {kind} damage")
    damage, dc = " plus ".join(dealt), parts.get("dc")
    if damage and (bonus := number(parts.get("attackbonus"))) is not None and (bonus or not dc):
        return f"Melee Attack: {bonus:+} to hit. Hit: {damage}."
    if damage and isinstance(dc, dict):
        half = ", or half as much" if dc.get("success_type") == "half" else ""
        save = prose([dc.get("dc_value"), dc.get("dc_type")])
        return f"DC {save} saving throw, taking {damage}{half}."
    return ""
