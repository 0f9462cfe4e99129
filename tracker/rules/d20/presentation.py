"""What the screen and the manual show for the d20 rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tracker.engine.presentation import Column, Presentation, Row
from tracker.engine.state.common import COVER
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Stat
from tracker.engine.state.kinds import shown
from tracker.model.errors import Refused
from tracker.model.text import listing
from tracker.rules.d20 import dying, features, heroes, space, values, weapon_use
from tracker.rules.d20.conditions import SPENT
from tracker.rules.d20.defences import armour_class
from tracker.rules.d20.difficulty import difficulty_of, experience
from tracker.rules.d20.economy import is_a_bonus_action, why_no_action
from tracker.rules.d20.multiattacks import routines_of
from tracker.rules.d20.reaction_spells import CAST
from tracker.rules.d20.resting import hit_dice_left
from tracker.rules.d20.spell_slots import casting_of, known_spells, spells_in_order
from tracker.rules.d20.spell_text import spell_rows
from tracker.rules.d20.spellbook.catalogue import spell_named
from tracker.rules.d20.terms import spoken
from tracker.rules.d20.values import (
    AC,
    ATTACK,
    CHALLENGE,
    CLASS,
    CONDITION_IMMUNE,
    CRITICAL_RANGE,
    DAMAGE_DICE,
    HIT_DIE,
    IMMUNE,
    INIT_BONUS,
    LEVEL,
    MAGIC_RESISTANCE,
    MULTIATTACK,
    PARRY_BONUS,
    RESIST,
    SAVES,
    SCORES,
    SMALL_PRINT,
    SNEAK_DICE,
    TOOK_ACTION,
    TOOK_BONUS_ACTION,
    TRAITS,
    VULNERABLE,
    WEAPONS,
    listed,
)

_LONGEST_LABEL = 12  # A longer label would leave too narrow a column for the text.


def _types(listed: tuple[str, ...]) -> str:
    """Return damage types in words, as in `cold; nonmagical piercing, slashing`."""
    always = [name for name in listed if "-" not in name]
    mundane = [name.partition("-")[2] for name in listed if "-" in name]
    return "; ".join(
        filter(None, [shown(always), f"nonmagical {shown(mundane)}" if mundane else ""])
    )


def _defences(who: Fighter) -> Iterable[Row]:
    magic = "advantage against magic" if who[MAGIC_RESISTANCE] else ""
    yield "Resists", "; ".join(filter(None, [_types(who[RESIST]), magic]))
    yield "Immune", "; ".join(filter(None, [_types(who[IMMUNE]), shown(who[CONDITION_IMMUNE])]))
    yield "Weak to", _types(who[VULNERABLE])


def _trait(who: Fighter, trait: str) -> str:
    if any(action.verb == trait for action in features.ACTIONS):
        return f"{spoken(trait)} {features.uses_left(who, trait)}/{features.uses_of(who, trait)}"
    figures = {"sneak-attack": f" {who[SNEAK_DICE]}d6", "parry": f" {who[PARRY_BONUS]:+}"}
    return spoken(trait) + figures.get(trait, "")


def _has_a_bonus_action(who: Fighter) -> bool:
    spells = (casting_of(who, spell_named(who.fight, name)) for name in known_spells(who))
    return (
        is_a_bonus_action(who, "disengage")
        or any(features.uses_left(who, trait) for trait in ("rage", "second-wind"))
        or any(weapon.cost == "bonus" for weapon in who[WEAPONS])
        or any(casting.time == "bonus" and not casting.refusal for casting in spells)
    )


class D20Presentation(Presentation):
    credit = (
        "Fifth edition. These are the combat rules and spells of the System Reference Document 5.1"
        " by Wizards of the Coast LLC, in our own words, with the encounter budgets of its"
        " version 5.2. Those documents are at"
        " https://dnd.wizards.com/resources/systems-reference-document, and are licensed under"
        " Creative Commons Attribution 4.0 (https://creativecommons.org/licenses/by/4.0/legalcode)."
    )
    rulings = (
        "You may take any number of actions and bonus actions. The tracker takes one of each.",
        "Everyone fills one square. Walls stop sight from centre to centre. Friends can be"
        " passed at no cost, and enemies cannot.",
        "With no map, a melee weapon counts as within 5 feet, and any other as further.",
        "Whoever is frightened is taken to see what frightens them.",
        "Someone incapacitated or dying still has a turn, in which they cannot act.",
        "An opportunity attack is made with the longest melee weapon, on leaving its reach.",
        "When its target falls, the rest of a multiattack is offered to other enemies in reach.",
        "With no `ac` set it is 10 + Dex's modifier. With no weapon, there is an unarmed strike.",
        "Any weapon can make a sneak attack, and any melee attack gains from rage.",
        "With no map, an ally is beside whichever enemy they last attacked in melee.",
        "A critical hit in a widened `critical_range` always hits.",
    )
    choices = (CLASS,)
    numbers = (AC, ATTACK, DAMAGE_DICE, MULTIATTACK, *SCORES.values())
    spelt_out = values.ALL
    preparations = (SPENT.name,)
    columns = (Column("AC", lambda who: str(armour_class(who))),)

    def numbers_after(self, chosen: Mapping[str, object]) -> Sequence[Stat[Any]]:
        return (LEVEL,) if chosen else self.numbers

    def explain(self, fight: Fight, stat: Stat[Any], option: str) -> str:
        return heroes.summary(option)

    def left_this_turn(self, who: Fighter) -> str:
        left = [
            "" if who[TOOK_ACTION] else "an action",
            "" if who[TOOK_BONUS_ACTION] or not _has_a_bonus_action(who) else "a bonus action",
            f"{space.feet_left(who)} ft" if who.at else "",
        ]
        return listing(filter(None, left[2:] if why_no_action(who) else left), "and")

    def describe(self, who: Fighter) -> str:
        return f"AC {armour_class(who)}, {space.speed(who)} ft"

    def unused_verbs(self, fight: Fight) -> Iterable[str]:
        traits = {trait for who in fight.everyone for trait in listed(who, TRAITS)}
        return (action.verb for action in features.ACTIONS if action.verb not in traits)

    def named_lines(self, who: Fighter) -> Mapping[str, str]:
        return {spell.name: f"{CAST} {spell.name}" for spell in spells_in_order(who)}

    def difficulty(self, fight: Fight) -> str:
        try:
            return str(difficulty_of(fight))
        except Refused:  # With no levels or ratings, there is nothing to show.
            return ""

    def facing(self, actor: Fighter, target: Fighter) -> str:
        feet = space.feet_apart(actor, target)
        return f"AC {armour_class(target)}" + ("" if feet is None else f", {feet} ft away")

    def sheet(self, who: Fighter) -> Iterable[Row]:
        if dying.is_dying(who):
            yield "Dying", dying.tally(who)
        if routines := routines_of(who):
            yield "Multi", "; or ".join(map(_counted, routines))
        for number, weapon in enumerate(weapon_use.weapons_of(who)):
            yield "" if number else "Attacks", f"{weapon} {weapon_use.describe(weapon)}"
        yield from spell_rows(who)
        if traits := listed(who, TRAITS):
            yield "Traits", ", ".join(_trait(who, trait) for trait in traits)
        yield (
            "Saves",
            " ".join(f"{name.title()}{who.stat(save):+}" for name, save in SAVES.items()),
        )
        yield from (row for row in _defences(who) if row[1])

    def players_sheet(self, who: Fighter) -> Iterable[Row]:
        yield "AC", str(armour_class(who))
        yield "Speed", f"{space.speed(who)} ft"
        yield "Temp HP", str(who[COVER])
        yield from self.sheet(who)

    def small_print(self, who: Fighter) -> Iterable[Row]:
        scores = (f"{name.title()} {who.stat(score)}" for name, score in SCORES.items())
        yield "Scores", f"{', '.join(scores)}; initiative {who.stat(INIT_BONUS):+}"
        if who[LEVEL]:
            yield "Level", f"{who[LEVEL]} {who[CLASS] or ''}".strip()
        if who[CHALLENGE] is not None:
            yield "Worth", f"{experience(who):,} XP"
        if who[LEVEL] and who.record.is_ours:
            yield "Hit dice", f"{hit_dice_left(who)} of {who[LEVEL]}d{who[HIT_DIE]}"
        if who[CRITICAL_RANGE] < 20:
            yield "Critical", f"on {who[CRITICAL_RANGE]} or more"
        for paragraph in who[SMALL_PRINT]:
            name, _, text = paragraph.partition(": ")
            yield (name, text) if text and len(name) <= _LONGEST_LABEL else ("•", paragraph)


def _counted(names: Iterable[str]) -> str:
    counts = Counter(names).items()
    return ", ".join(name if count == 1 else f"{count} × {name}" for name, count in counts)
