"""Armour class, cover, and immunity to conditions."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.state.fighter import Fighter
from tracker.model.modifiers import Modifier, total_of
from tracker.rules.d20.conditions import COVERS, PETRIFIED, POISONED, statuses_among
from tracker.rules.d20.spell_statuses import spell_statuses_on
from tracker.rules.d20.values import AC, CONDITION_IMMUNE, modifier


def with_the_best_cover(who: Fighter, terms: Iterable[Modifier]) -> tuple[Modifier, ...]:
    lesser = statuses_among(who, *COVERS)[1:]
    return tuple(term for term in terms if term.why not in lesser)


def with_no_cover(who: Fighter, terms: Iterable[Modifier]) -> tuple[Modifier, ...]:
    return tuple(term for term in terms if term.why not in statuses_among(who, *COVERS))


def armour_class(who: Fighter) -> int:
    if not who.record.statuses:
        return who[AC]
    spells = spell_statuses_on(who)
    unarmoured = (
        rule.unarmoured_ac + modifier("dex", who) for rule in spells if rule.unarmoured_ac
    )
    ac = max([who[AC], *unarmoured]) + total_of(with_the_best_cover(who, who.modifiers(AC)))
    return max([ac, *(rule.least_ac for rule in spells if rule.least_ac)])


def is_immune_to(who: Fighter, condition: str) -> bool:
    return (
        condition in who[CONDITION_IMMUNE]
        or (condition == POISONED.name and who.has(PETRIFIED))
        or any(condition in rule.immune_to for rule in spell_statuses_on(who))
    )
