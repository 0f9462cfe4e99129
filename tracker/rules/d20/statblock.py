"""Turning an imported stat block into d20 values. Whatever is not understood is kept as text."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from attrs import evolve

from tracker.engine.state.kinds import shown
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.statblock import Adopted, Passage, StatBlock
from tracker.model.weapon import Weapon
from tracker.rules.d20 import attack_parser, multiattack_parser
from tracker.rules.d20.conditions import CONDITIONS
from tracker.rules.d20.terms import DAMAGE_TYPES, if_nonmagical
from tracker.rules.d20.values import (
    CONDITION_IMMUNE,
    IMMUNE,
    LEGENDARY,
    LEGENDARY_RESISTANCE,
    MAGIC_RESISTANCE,
    MULTIATTACK,
    SAVES,
    SMALL_PRINT,
    SPEED,
    WEAPONS,
)
from tracker.rules.d20.weapon_use import without_parentheses
from tracker.rules.d20.weapons import amended

_USUAL_LEGENDARY_ACTIONS = 3
_PHYSICAL = ("bludgeoning", "piercing", "slashing")
_KNOWN = re.compile(
    rf"\b(?:{'|'.join([*DAMAGE_TYPES, *(condition.name for condition in CONDITIONS)])})\b"
)
_NONMAGICAL = re.compile(r"non[- ]?magic\w*")
# These words add no meaning to a list of damage types.
_FILLER = re.compile(r"\b(?:and|or|from|damage|attacks?|weapons?|none)\b|[\W_]")
_ONLY_SOMETIMES = re.compile(r"\b(?:from|while|when|if|in|unless)\b")
_LABELS = {
    "resist": "Resists",
    "immune": "Immune",
    "vulnerable": "Weak to",
    "condition_immune": "Immune",
}


def adopt(block: StatBlock) -> Adopted:
    weapons, understood, unread = _weapons(block.passages)
    weapons = _with_magic_and_legendary_costs(weapons, block.passages)
    multiattack = next(filter(_is_multiattack, block.passages), None)
    routine = _multiattack_weapons(multiattack, weapons) if multiattack else []
    if multiattack and not routine:
        unread.append(multiattack.name)
    defences, their_words = _defences(block)
    has_one_speed = len(re.findall("[0-9]+", block.speed)) == 1
    text = [
        *(f"{label}: {words}" for label, words in block.details.items()),
        *([f"Speed: {block.speed}"] if block.speed and not has_one_speed else []),
        *their_words,
        *(_paragraph(passage) for passage in block.passages if passage not in understood),
    ]
    values: dict[str, object] = {
        **block.scores,
        **{SAVES[name].name: bonus for name, bonus in block.saves.items()},
        SPEED.name: _speed(block.speed),
        **defences,
        WEAPONS.name: list(map(shown, weapons)),
        MULTIATTACK.name: routine,
        **dict(_counters(block)),
        SMALL_PRINT.name: text,
    }
    given = {key: value for key, value in values.items() if value not in (None, [])}
    return Adopted(given, len(weapons), unread)


def _multiattack_weapons(multiattack: Passage, weapons: Sequence[Weapon]) -> list[str]:
    parsed = (multiattack_parser.read_multiattack(text, weapons) for text in _readings(multiattack))
    return next(filter(None, parsed), [])


def _readings(passage: Passage) -> Iterator[str]:
    return filter(None, passage.readings or [passage.text])


def _is_multiattack(passage: Passage) -> bool:
    return re.match(r"(?i)multi[- ]?attack", passage.name) is not None


def _paragraph(passage: Passage) -> str:
    section = "" if passage.section in ("trait", "action") else f"{passage.section.title()}, "
    name = f"{section}{passage.name}".rstrip(", ").replace(": ", " ")[: 4 * limits.NAME_LENGTH]
    return f"{name}: {passage.text}".strip(": ")


def _weapons(passages: Sequence[Passage]) -> tuple[list[Weapon], list[Passage], list[str]]:
    """Return the weapons, the passages that they fully cover, and the names of unread attacks."""
    actions = [
        passage
        for passage in passages
        if passage.section in ("action", "bonus action") and not _is_multiattack(passage)
    ]
    namesakes = Counter(without_parentheses(passage.name).lower() for passage in actions)
    weapons: dict[str, Weapon] = {}
    understood, unread = [], []
    for passage in actions:
        short = without_parentheses(passage.name).lower()
        weapon, is_whole = _weapon(passage, passage.name.lower() if namesakes[short] > 1 else short)
        if weapon and weapons.setdefault(weapon.name, weapon) is weapon:
            understood += [passage] if is_whole else []
        elif "half as much" in passage.text or attack_parser.looks_like_an_attack(passage.text):
            unread.append(passage.name or "unnamed attack")
    return list(weapons.values()), understood, unread


def _weapon(passage: Passage, name: str) -> tuple[Weapon | None, bool]:
    """Return the passage's weapon, if any, and whether it covers all that the passage says."""
    for reading in _readings(passage):
        if (attack := attack_parser.read_attack(reading)) is None:
            continue
        if "save" in attack.settings and (own := attack_parser.first_option(passage.text)):
            name = own.lower()
        try:
            plain_name = re.sub("[=,]", "", name)[: limits.NAME_LENGTH]
            weapon = amended(Weapon(plain_name), attack.settings | _limits(passage.name))
        except Refused:
            continue
        has_an_aside = passage.name != without_parentheses(passage.name) and not weapon.is_limited
        return weapon, attack.is_whole and passage.text in (reading, "") and not has_an_aside
    return None, False


def _limits(name: str) -> dict[str, object]:
    if least := re.search(r"(?i)recharge\D{0,3}([1-6])", name):
        return {"recharge": least[1]}
    if daily := re.search(r"(?i)([0-9]{1,2}) ?/ ?day", name):
        return {"uses": daily[1]}
    return {"uses": 1} if re.search(r"(?i)\brest\b", name) else {}


def _with_magic_and_legendary_costs(
    weapons: Sequence[Weapon], passages: Sequence[Passage]
) -> list[Weapon]:
    """Return the weapons, made magical by any trait and priced by any legendary action."""
    costs: dict[str, int] = {}
    for passage in passages:
        if passage.section != "legendary":
            continue
        name = without_parentheses(passage.name).lower()
        namesake = [weapon.name for weapon in weapons if weapon.name == name]
        if len(made := namesake or multiattack_parser.read_multiattack(passage.text, weapons)) == 1:
            cost = re.search(r"(?i)costs ([1-9])", passage.name)
            costs.setdefault(made[0], int(cost[1]) if cost else 1)
    are_magical = any("weapon attacks are magical" in passage.text for passage in passages)
    return [
        evolve(
            weapon,
            legendary=costs.get(weapon.name, 0),
            magical=weapon.magical or (are_magical and not weapon.save),
        )
        for weapon in weapons
    ]


def _counters(block: StatBlock) -> Iterator[tuple[str, object]]:
    legendary = [passage for passage in block.passages if passage.section == "legendary"]
    if legendary or block.legendary_actions:
        stated = re.search(
            r"can take ([1-9]) legendary", " ".join(passage.text for passage in legendary)
        )
        count = block.legendary_actions or (int(stated[1]) if stated else _USUAL_LEGENDARY_ACTIONS)
        yield LEGENDARY.name, f"{count}/{count} refill=turn"
    for passage in block.passages:
        if daily := re.match(r"(?i)legendary resistances? \(([0-9]) ?/ ?day", passage.name):
            yield LEGENDARY_RESISTANCE.name, f"{daily[1]}/{daily[1]}"
        if passage.name.lower() == "magic resistance":
            yield MAGIC_RESISTANCE.name, True


def _speed(words: str) -> int | None:
    """Return the walking speed, or the best other speed of a creature that cannot walk."""
    ways = re.findall(r"(?i)(?:\b(walk|fly|swim|climb|burrow|crawl)\w*:? )?([0-9]{1,4})", words)
    on_foot = next((int(feet) for way, feet in ways if way.lower() in ("", "walk")), 0)
    return on_foot or max((int(feet) for _, feet in ways), default=None)


def _defences(block: StatBlock) -> tuple[dict[str, list[str]], list[str]]:
    """Return the defence lists by value name, and the text of any that says more than a list."""
    lists: dict[str, list[str]] = defaultdict(list)
    text = []
    for key, words in block.defences.items():
        plain = unicodedata.normalize("NFKC", words).lower()
        for name, entry in dict.fromkeys(_entries(key, plain)):
            lists[name].append(entry)
        if _FILLER.sub("", _NONMAGICAL.sub("", _KNOWN.sub("", plain))):
            text.append(f"{_LABELS[key]}: {words}")
    return lists, text


def _entries(key: str, words: str) -> Iterator[tuple[str, str]]:
    """Yield each defence with its value's name. A 2024 block lists conditions as immunities."""
    for clause in words.split(";"):
        is_mundane = bool(_NONMAGICAL.search(clause))
        if not is_mundane and _ONLY_SOMETIMES.search(clause):
            continue
        for name in _KNOWN.findall(clause):
            if name not in DAMAGE_TYPES and key in (IMMUNE.name, CONDITION_IMMUNE.name):
                yield CONDITION_IMMUNE.name, name
            elif name in DAMAGE_TYPES and key != CONDITION_IMMUNE.name:
                is_meant = name in _PHYSICAL or if_nonmagical(name) in clause
                yield key, if_nonmagical(name) if is_mundane and is_meant else name
