"""A parser for the spells in a stat block, in the wording of 2014 or of 2024."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, zip_longest

from attrs import Factory, define

from tracker.model import limits
from tracker.model.statblock import Passage
from tracker.rules.d20.spellbook.allowances import Allowance
from tracker.rules.d20.spellbook.catalogue import shipped_spells
from tracker.rules.d20.statblock_weapons import is_multiattack
from tracker.rules.d20.terms import IN_SHORT, slug
from tracker.rules.d20.values import (
    LEVEL,
    SPELL_ATTACK,
    SPELL_DC,
    SPELL_MOD,
    SPELL_SLOTS,
    SPELL_USES,
    SPELLS,
)
from tracker.rules.d20.weapon_use import without_parentheses
from tracker.rules.d20.wording import normalized, pattern, split_sentence

_ABILITY = "|".join(IN_SHORT)
_CASTS = pattern(r"\b(?:casts?|to cast) ")
_GROUP = pattern(
    r"(?P<cantrips>cantrips?(?: \(at will\))?) ?:"
    r"|(?P<at_will>at[ -]will) ?:"
    r"|(?P<daily>[1-9][0-9]?)e? ?/ ?(?:day|(?:long |short )?rest)(?: each)? ?:"
    r"|(?:[1-9]\w\w ?- ?)?(?:(?P<ordinal>[1-9])(?:st|nd|rd|th)[ -]level|level (?P<level>[0-9]))"
    r"(?: \((?P<slots>[0-9]{1,2}) (?:(?P<slot_level>[1-9])\w\w[ -]level )?slots?\)"
    r"| \(at will\))?(?: ?:|(?<=slots\))|(?<=slot\)))"
)
_DC = pattern(r"\b(?:spell |save ){1,2}DC ([0-9]{1,2})")
_ATTACK = pattern(r"([+-] ?[0-9]{1,2}) to hit with spell")
_CASTING_ABILITY = pattern(rf"ability is ({_ABILITY})|using ({_ABILITY}) as")
_CASTER_LEVEL = pattern(r"\b([0-9]{1,2})(?:st|nd|rd|th)[ -]level spellcaster")
_VERSION = pattern(r"\(.{0,20}?(?:level ([1-9])|([1-9])(?:st|nd|rd|th)[ -]level)")
_LIMIT = pattern(r"([1-9][0-9]?) ?/ ?(?:day|(?:short |long )?rest)|(recharge|rest\b)")
_BETWEEN_SPELLS = re.compile(r"[,;](?![^()]{0,80}\))")
_END_OF_A_LIST = re.compile(r"\.(?: |$)| The \w|\* ")
_LONGEST_NAME, _MOST_SPELLS = 5, 200  # in words, and in one stat block


@define
class Spellcasting:
    spells: list[str] = Factory(list)
    uses: list[Allowance] = Factory(list)
    slots: dict[int, int] = Factory(dict)
    figures: dict[str, int] = Factory(dict)  # by the name of the value
    ability: str = ""
    unread: list[str] = Factory(list)
    partly_read: list[str] = Factory(list)

    def add(self, name: str, allowance: Allowance | None) -> None:
        if len(self.spells) < _MOST_SPELLS:
            self.spells += [name] * (name not in self.spells)
            self.uses += [allowance] if allowance and allowance not in self.uses else []

    def values(self, scores: Mapping[str, int]) -> dict[str, object]:
        if not self.spells:
            return {}
        figures = dict(self.figures)
        if self.ability in scores:
            figures[SPELL_MOD.name] = (scores[self.ability] - 10) // 2
        if SPELL_DC.name in figures:
            figures.setdefault(SPELL_ATTACK.name, figures[SPELL_DC.name] - 8)
        slots = [self.slots.get(level, 0) for level in range(1, 1 + max(self.slots, default=0))]
        lists = {
            SPELLS.name: self.spells,
            SPELL_USES.name: list(map(str, self.uses)),
            SPELL_SLOTS.name: slots,
        }
        return {**figures, **{key: listed for key, listed in lists.items() if listed}}


def is_about_casting(name: str, text: str) -> bool:
    return "spellcasting" in name.lower() or bool(_spells_in_a_sentence(normalized(text)))


def read_spellcasting(passages: Sequence[Passage]) -> Spellcasting:
    found = Spellcasting()
    for passage in passages:
        text, name = normalized(passage.text.replace("\n*", ". ")), passage.name.lower()
        says_so = "spellcasting" in name or name == "spells"
        if "coven" in name:  # These need the whole coven.
            found.unread += [passage.name] * bool(_CASTS.search(text))
        elif passage.section == "legendary" or is_multiattack(name):
            continue
        elif (says_so or "spellcast" in text.lower()) and (
            _read_lists(found, text) or _read_sentence(found, passage, text)
        ):
            _read_figures(found, text)
        elif name in ("spells", "") and _read_plain_list(found, text):
            continue
        elif says_so and (_DC.search(text) or ":" in text):
            found.unread.append(passage.name)
    return found


def _read_figures(found: Spellcasting, text: str) -> None:
    for stat, wording in ((SPELL_DC, _DC), (SPELL_ATTACK, _ATTACK), (LEVEL, _CASTER_LEVEL)):
        if figure := wording.search(text):
            found.figures.setdefault(stat.name, int(figure[1].replace(" ", "")))
    if ability := _CASTING_ABILITY.search(text):
        found.ability = found.ability or IN_SHORT[(ability[1] or ability[2]).lower()]


def _known_name(written: str) -> str:
    """Return a spell's name as it is typed. The SRD has `Tasha's hideous laughter` without her."""
    name = slug(without_parentheses(written))
    shorter = name.partition("-")[2]
    has_an_owner = re.match(r"\w+'?s ", written) and shorter in shipped_spells()
    return shorter if has_an_owner and name not in shipped_spells() else name


def _entries(listed: str) -> Iterator[tuple[str, int | None]]:
    """Yield each name in a list, with any level that it is cast at."""
    for written in _BETWEEN_SPELLS.split(_END_OF_A_LIST.split(listed, maxsplit=1)[0]):
        written = re.sub("^(?:and|or) ", "", written.strip(" -•+"))
        name, version = _known_name(written), _VERSION.search(written)
        for own in _run_together(name) or [name] * _may_be_a_spell(name):
            yield own, int(version[1] or version[2]) if version else None


def _may_be_a_spell(name: str) -> bool:
    return (
        name[:1].isalpha() and name.count("-") < _LONGEST_NAME and len(name) <= limits.NAME_LENGTH
    )


def _first_spell(words: Sequence[str]) -> str:
    """Return the longest name of a shipped spell that the words begin with, if any."""
    fitting = ("-".join(words[:count]) for count in range(_LONGEST_NAME, 0, -1))
    return next((name for name in fitting if name in shipped_spells()), "")


def _run_together(name: str) -> list[str]:
    """Return the spells that make up all of a name. Some sources leave the commas out."""
    words, names = name.split("-")[:_MOST_SPELLS], []
    while first := _first_spell(words):
        names.append(first)
        words = words[first.count("-") + 1 :]
    return [] if words else names


def _read_lists(found: Spellcasting, text: str) -> bool:
    """Read groups such as `1st level (4 slots): …` and `3/day each: …`."""
    groups = list(islice(_GROUP.finditer(text), _MOST_SPELLS))
    for group, following in zip_longest(groups, groups[1:]):
        stated = group["ordinal"] or group["level"]
        level = int(stated) if stated else 0 if group["cantrips"] else None
        if group["slots"] and level:
            found.slots[int(group["slot_level"] or level)] = int(group["slots"])
        for name, version in _entries(text[group.end() : following.start() if following else None]):
            if level is None:
                found.add(
                    name,
                    Allowance((name,), bool(group["at_will"]), int(group["daily"] or 0), version),
                )
            else:
                found.add(
                    name, None if name in shipped_spells() else Allowance((name,), level=level)
                )
    if groups and (
        at_will := re.search(r"can cast ([^.:]{1,100}) at will", text[: groups[0].start()])
    ):
        for name in _spells_named(at_will[1]):
            found.add(name, Allowance((name,), at_will=True))
    return bool(groups) and bool(found.spells)


def _spells_named(words: str) -> list[str]:
    """Return the shipped spells that some words begin with, as in `Bless, Aid, or Sleep, using`."""
    names = []
    for part in re.split(r",? (?:or|and) (?!good\b)|, ", words):
        if not (name := _first_spell(slug(re.sub("(?i)^the ", "", part)).split("-"))):
            break
        names.append(name)
    return names


def _spells_in_a_sentence(text: str) -> list[str]:
    casts = _CASTS.search(text)
    return _spells_named(split_sentence(text[casts.end() : casts.end() + 300])[0]) if casts else []


def _read_sentence(found: Spellcasting, passage: Passage, text: str) -> bool:
    """Read a passage such as `Divine Aid (2/Day). It casts Bless or Sanctuary.`"""
    names, limit = _spells_in_a_sentence(text), _LIMIT.search(passage.name)
    version = _VERSION.search(split_sentence(text)[0])
    level = int(version[1] or version[2]) if version else None
    for name in names:
        shared = Allowance(tuple(names), daily=int(limit[1] or 1), level=level) if limit else None
        found.add(name, shared or Allowance((name,), at_will=True, level=level))
    if names and limit and limit[2]:  # The tracker has no spell that recharges.
        found.partly_read.append(passage.name)
    return bool(names)


def _read_plain_list(found: Spellcasting, text: str) -> bool:
    """Read a cell of a spreadsheet that only lists spells."""
    names = [name for name, _ in _entries(text)]
    is_a_list = 2 * sum(name in shipped_spells() for name in names) > len(names)
    for name in names if is_a_list else ():
        found.add(name, None)
    return is_a_list
