"""A stat block's traits and actions, each as a name and its text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from tracker.model.statblock import Passage, Section
from tracker.storage.imports.figures import is_nothing
from tracker.storage.imports.json_text import inside
from tracker.storage.imports.keys import Keys, number, plain, plain_key
from tracker.storage.imports.prose import prose

SECTIONS: dict[str, Section] = {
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
_MOST_PASSAGES = 100
# In a sheet's cell, a heading is a few capitalised words that begin a sentence and end in a stop.
_HEADING = re.compile(
    r"(?:^|(?<=[.;|] ))(?!Hit|Failure|Success)"
    r"([A-Z][\w'’-]{1,20}(?: (?:of|the|and|[A-Z][\w'’-]{1,20})){0,4}(?: \([^()]{1,40}\))?)"
    r"(?<!Attack)(?<!Attack Roll)(?<!Saving Throw)[.:] "
)


def read_passages(keys: Keys) -> Iterator[Passage]:
    for key, section in SECTIONS.items():
        listed = keys.first(key)
        if isinstance(listed, str) and number(listed) is None:
            listed = _split_at_headings(prose(listed))
        elif isinstance(listed, dict):
            is_one = "name" in plain(listed)
            listed = [listed] if is_one else [[name, text] for name, text in listed.items()]
        if isinstance(listed, list) and len(listed) > _MOST_PASSAGES:
            keys.unread.append(f"{section}s after the first {_MOST_PASSAGES}")
        for entry in listed[:_MOST_PASSAGES] if isinstance(listed, list) else ():
            if isinstance(entry, list) and entry:
                entry = {"name": entry[0], "desc": entry[1:]}
            parts = plain(entry) if isinstance(entry, dict) else {"desc": entry}
            passage = _passage(_ACTION_TYPES.get(prose(parts.get("actiontype")), section), parts)
            if not (is_nothing(passage.name) and is_nothing(passage.text)):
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
    # Fields are no remedy for a text that has figures: they would drop whatever else it says.
    attack = "" if re.search("[0-9]", text) else _attack_sentence(parts)
    return Passage(section, name, text, (text, _multiattack_sentence(parts) or attack))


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
    spells = inside(parts, "spellcasting", "spells")
    only_spell = spells[0] if isinstance(spells, list) and len(spells) == 1 else None
    usage = parts.get("usage") or parts.get("usagelimits") or inside(only_spell, "usage")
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
    """Return an attack's sentence built from its fields, for when its text has no figures."""
    listed = parts["damage"] if isinstance(parts.get("damage"), list) else [parts]
    dealt = []
    for fields in (plain(entry) for entry in listed[:3] if isinstance(entry, dict)):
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
