"""A parser that turns a multiattack's text into weapon names. Its first choice is the usual one.

Every attack that the text counts must be found, or else the multiattack is not read at all.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from tracker.dice.odds import rough_mean
from tracker.model.weapon import Weapon
from tracker.rules.d20.weapon_use import without_parentheses
from tracker.rules.d20.weapons import parts_of
from tracker.rules.d20.wording import has_words, normalized

_LONGEST = 600  # characters, which keeps the search short
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate(_WORDS, 1)} | {"once": 1, "twice": 2}
_COUNT = rf"(?<![\w<+-])(?:{'|'.join(_COUNTS)}|[1-9])\b(?![/>-])"
# A weapon that the text names is replaced by its place in the list, as in `<2>`.
_WEAPON = r"<([0-9]+)>"
_ITS = r"(?:(?:with|using) )?(?:(?:its|his|her|their|the|an?) )?"

_MAKES = re.compile(
    rf"\b(?:[mt]akes? (?:up to |either |any combination of )?(?={_COUNT}|an? )"
    rf"|(?:attacks|strikes) (?={_COUNT}|with ))"
)
_USES_SO_OFTEN = re.compile(rf"\buses ({_ITS}<[0-9]+>) (twice|{_COUNT} times)")
_USES_ONE_OF_SEVERAL = re.compile(r"\buses (?:either )?[^,]{1,40}? or [^,]*")
_ANOTHER_WAY = re.compile(
    rf",?(?<!melee) or (?!ranged)|(?<=> attacks),? (?={_COUNT} <[0-9]+> attacks,? or )"
)
_TARGETS = re.compile(rf" against (?:{_COUNT} )?different (?:targets|creatures)")
_ONE_OF_SEVERAL = re.compile(
    rf"(<[0-9]+>)(?:, {_ITS}<[0-9]+>)*,? or {_ITS}<[0-9]+>(?: or {_ITS}<[0-9]+>)*"
)
_ANY_COMBINATION = re.compile(r"(<[0-9]+>)[^.]{0,80}? in any combination")
_CLAUSE_BREAK = re.compile(rf"[,:;—]|\b(?:and|then|plus)\b|(?={_COUNT})|(?<=>) (?=<)")
_FILLER = re.compile(
    r"\b(?:attacks?|times|with|using|its|his|her|their|the|an?|to|it|makes?|can|also|either)\b"
)
_ANY_WEAPON = re.compile(r"(?:melee|ranged|weapon|spell|or| )*")
_ONLY_ONE = re.compile(r",? only one of which.*")
_DIFFERENT = re.compile(r",? each (?:one )?with a different weapon")
_INSTEAD = re.compile(r" ?(?:or|alternatively)\b[^.]{0,40}? makes? ([^.]*)")
_ALSO = re.compile(r"\bcan also make ([^.]*)")


class Multiattack(NamedTuple):
    weapons: list[str]  # a name for each attack; none if the text is not understood
    is_whole: bool = False  # whether the text says nothing else
    others: Sequence[str] = ()  # as `multiattack_or` lists them


class _Clause(NamedTuple):
    """A part of the sentence, such as `two with its claws`."""

    times: int | None
    weapon: Weapon | None
    other_words: str


def read_multiattack(text: str, weapons: Sequence[Weapon]) -> Multiattack:
    text, asides = re.subn(r" ?\([^()]*\)", "", normalized(text[:_LONGEST]).lower())
    text = re.sub(r"[-—]+or ", " or ", re.sub(r" - |--|(?<=attacks)-", "—", text))
    text = _USES_SO_OFTEN.sub(r"attacks \2 with \1", _with_weapons_marked(text, weapons))
    if (makes := _MAKES.search(text)) is None:
        return Multiattack([])
    sentence, _, after = text[makes.end() :].partition(".")
    chosen = _first_choice(sentence)
    names, is_whole, _ = _attacks(chosen, weapons)
    if names and (also := _ALSO.search(after.partition(".")[0])):
        names += _attacks(also[1], weapons).weapons
    has_a_preamble = re.search(r"[.,]|\b(?:uses?|can|if)\b", text[: makes.start()])
    says_more = asides or has_a_preamble or has_words(after) or chosen != sentence
    others = _other_routines(sentence, after, names, weapons) if names else []
    return Multiattack(names, is_whole and not says_more, others)


def _other_routines(
    sentence: str, after: str, usual: list[str], weapons: Sequence[Weapon]
) -> list[str]:
    """Return the attacks of each other choice that is made with just one weapon."""
    routines = []
    choice = _ANY_COMBINATION.search(sentence) or _ONE_OF_SEVERAL.search(sentence)
    named = [weapons[int(place)].name for place in re.findall(_WEAPON, choice[0] if choice else "")]
    if len(set(usual)) == 1 and usual[0] in named:
        routines += [[name] * len(usual) for name in named]
    ways = _ANOTHER_WAY.split(_ONE_OF_SEVERAL.sub(r"\1", sentence))[1:]
    if instead := _INSTEAD.match(after):
        ways.append(instead[1])
    routines += [_attacks(way, weapons).weapons for way in ways]
    by_weapon = {it[0]: it for it in routines if len(it) > len(set(it)) == 1 and it[0] not in usual}
    return [name for routine in by_weapon.values() for name in routine]


def _first_choice(sentence: str) -> str:
    sentence = _USES_ONE_OF_SEVERAL.sub("uses something", sentence)
    if len(re.findall(_WEAPON, sentence)) > 1:
        sentence = _TARGETS.sub("", sentence)
    sentence = _ONE_OF_SEVERAL.sub(r"\1", _ANY_COMBINATION.sub(r"\1", sentence))
    return sentence if _ONLY_ONE.search(sentence) else _ANOTHER_WAY.split(sentence)[0]


def _attacks(sentence: str, weapons: Sequence[Weapon]) -> Multiattack:
    plain = _DIFFERENT.sub("", _ONLY_ONE.sub("", sentence))
    clauses, used, is_whole = _clauses(plain, weapons)
    if not clauses or any(_is_an_unknown_attack(clause) for clause in clauses):
        return Multiattack([])
    first, *others = clauses
    if first.weapon is None and not others:
        names = _best_weapons(first, sentence, weapons)
    elif first.weapon is None and (listed := _adding_up_to(first.times, others, weapons)):
        names = listed
    elif first.weapon is None and re.match(r"[\w ]+(?:[:—,-]| with)", plain):
        return Multiattack([])  # The list does not add up to its total.
    elif first.times == len(clauses) and all(clause.times is None for clause in others):
        names = _listed([first._replace(times=1), *others], weapons)  # two, with its bite and tail
    else:
        names = _listed(clauses, weapons)
    is_whole = is_whole and not _ONLY_ONE.search(sentence)
    return Multiattack(names and names + used, is_whole)


def _clauses(sentence: str, weapons: Sequence[Weapon]) -> tuple[list[_Clause], list[str], bool]:
    """Return the clauses that count attacks, the weapons just "used", and whether that is all."""
    clauses: list[_Clause] = []
    used, is_whole = [], True
    for words in filter(has_words, _CLAUSE_BREAK.split(sentence)):
        clause = _clause(words, weapons)
        if clause.other_words == "uses" and clause.weapon and not clause.weapon.is_limited:
            used.append(clause.weapon.name)
        elif re.match(r"(?:uses?|casts?)\b", clause.other_words):
            is_whole = False
        elif clause.other_words and clause.times is None:  # A proviso begins here.
            return clauses, used, False
        elif clause.times or clause.weapon:
            clauses.append(clause)
            is_whole = is_whole and bool(_ANY_WEAPON.fullmatch(clause.other_words))
    return clauses, used, is_whole


def _clause(words: str, weapons: Sequence[Weapon]) -> _Clause:
    count, weapon = re.search(_COUNT, words), re.search(_WEAPON, words)
    times = (_COUNTS.get(count[0]) or int(count[0])) if count else None
    if times is None and re.match(r" ?(?:makes? )?an? .*\battack\b", words):
        times = 1
    other_words = _FILLER.sub("", re.sub(rf"{_WEAPON}|{_COUNT}", "", words))
    if len(set(re.findall(_WEAPON, words))) > 1:  # It is not plain which of them is meant.
        return _Clause(times, None, words)
    return _Clause(
        times, weapons[int(weapon[1])] if weapon else None, " ".join(other_words.split())
    )


def _is_an_unknown_attack(clause: _Clause) -> bool:
    return clause.weapon is None and not _ANY_WEAPON.fullmatch(clause.other_words)


def _adding_up_to(
    total: int | None, clauses: list[_Clause], weapons: Sequence[Weapon]
) -> list[str]:
    if len(clauses) == 1 and clauses[0].times is None:
        clauses = [clauses[0]._replace(times=total)]
    names = _listed(clauses, weapons)
    return names if len(names) == total else []


def _listed(clauses: list[_Clause], weapons: Sequence[Weapon]) -> list[str]:
    groups = [
        [clause.weapon.name] * (clause.times or 1)
        if clause.weapon
        else _best_weapons(clause, "", weapons)
        for clause in clauses
    ]
    return [name for group in groups for name in group] if all(groups) else []


def _best_weapons(clause: _Clause, sentence: str, weapons: Sequence[Weapon]) -> list[str]:
    """Choose the weapons for attacks that name none, as in `two melee attacks`."""
    fitting = [weapon for weapon in weapons if _fits(weapon, clause.other_words)]
    fitting.sort(key=lambda weapon: (bool(weapon.melee_reach), _mean_damage(weapon)), reverse=True)
    if only_one := _ONLY_ONE.search(sentence):
        rationed = [weapons[int(place)] for place in re.findall(_WEAPON, only_one[0])]
        fitting = [weapon for weapon in fitting if weapon not in rationed]
    times = clause.times or 1
    chosen = fitting[:times] if _DIFFERENT.search(sentence) else fitting[:1] * times
    return [weapon.name for weapon in chosen] if len(chosen) == times else []


def _fits(weapon: Weapon, kind: str) -> bool:
    if not parts_of(weapon) or weapon.save or weapon.is_limited:
        return False
    if kind.startswith("ranged"):
        return bool(weapon.range)
    return bool(weapon.melee_reach) or not kind.startswith("melee")


def _mean_damage(weapon: Weapon) -> float:
    return sum(rough_mean(part.dice) for part in parts_of(weapon))


def _with_weapons_marked(text: str, weapons: Sequence[Weapon]) -> str:
    """Mark each weapon that is named in full, or by the last word of its name. Plurals count."""
    text = re.sub(r"[<>]", "", text)
    subject, verb, said = re.split(
        r"(\b(?:makes?|attacks|strikes|uses?|can)\b|$)", text, maxsplit=1
    )
    names = [normalized(without_parentheses(weapon.name)).lower() for weapon in weapons]
    in_full = sorted(enumerate(names), key=lambda pair: -len(pair[1]))
    in_short = [(place, word) for place, name in enumerate(names) for word in _short_names(name)]
    for place, name in (*in_full, *in_short):
        if len(name) > 2 and re.search("[a-z]", name) and name not in ("attack", "weapon"):
            spellings = rf"(?<![\w<]){re.escape(_stem(name))}(?:s|es|ves|f|fe)?(?![\w>])"
            said = re.sub(spellings, f"<{place}>", said)
    return subject + verb + re.sub(r"(<[0-9]+>)(?: \1)+", r"\1", said)


def _short_names(name: str) -> list[str]:
    """Return what a sentence may call a weapon: `sword` for a longsword, `tail` for a tail slap."""
    words = re.findall(r"[a-z]{3,}", name)
    kinds = re.findall(r"(?:sword|axe|bow|club|hammer|staff)\b", name)
    return [
        word for word in (*words[::-1], *kinds) if word not in ("the", "and", "melee", "ranged")
    ]


def _stem(name: str) -> str:
    return re.sub(r"(?<=\w\w)(?:ves|(?<!s)s|fe?)$", "", name)
