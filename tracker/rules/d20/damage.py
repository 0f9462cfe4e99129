"""Damage by type. Halving comes first, then resistance, vulnerability or immunity."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.dice import Dice
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.averages import Amounts, exactly, map_amounts, mixed, summed, totals
from tracker.engine.mechanics.rolling import Rolled, roll_dice, throws_own_dice
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.rolls import RollSpec
from tracker.model.modifiers import Modifier, total_of
from tracker.model.text import listing
from tracker.model.weapon import Weapon
from tracker.rules.d20 import house
from tracker.rules.d20.conditions import PETRIFIED
from tracker.rules.d20.spell_statuses import spell_statuses_on
from tracker.rules.d20.terms import CRITICAL, DAMAGE_TYPES, MAGICAL, if_nonmagical
from tracker.rules.d20.values import IMMUNE, RESIST, VULNERABLE, has_trait
from tracker.rules.d20.weapons import Part, parts_of

ROLL_NAMES = ("dmg", "dmg2", "dmg3", "dmg4", "dmg5")


class Defence(NamedTuple):
    """A creature's immunity, resistance and vulnerability to one type of damage."""

    type: str
    immune: bool
    resists: bool
    vulnerable: bool

    @staticmethod
    def of(who: Fighter, tags: Collection[str]) -> Defence:
        kind = next((tag for tag in tags if tag in DAMAGE_TYPES), "")
        is_stone = who.has(PETRIFIED)

        is_mundane = MAGICAL not in tags and harm.NO_ATTACK not in tags

        def is_among(types: Collection[str]) -> bool:
            return kind in types or (is_mundane and if_nonmagical(kind) in types)

        immune = is_among(who[IMMUNE]) or (is_stone and kind == "poison")
        return Defence(
            kind, immune, is_among(resistances(who)) or is_stone, is_among(who[VULNERABLE])
        )

    def changes(self, amount: int, halved_by: str = "") -> list[Modifier]:
        steps = (
            (bool(halved_by), 0.5, halved_by),
            (self.immune, 0, f"immune to {self.type}"),
            (self.resists, 0.5, f"resists {self.type}".strip()),
            (self.vulnerable, 2, f"vulnerable to {self.type}"),
        )
        changes = []
        for applies, factor, why in steps:
            if applies:
                changes.append(Modifier(int(amount * factor) - amount, why))
                amount = int(amount * factor)
        return changes


def resistances(who: Fighter) -> tuple[str, ...]:
    return *who[RESIST], *(kind for rule in spell_statuses_on(who) for kind in rule.resists)


@lru_cache(maxsize=1024)
def _taken(rolls: tuple[tuple[Dice, int], ...], defence: Defence, halved_by: str) -> Amounts:
    """Return the chance of each amount from these dice and bonuses, which are all of one type."""
    each = (map_amounts(totals(*roll), lambda total: max(0, total)) for roll in rolls)
    return map_amounts(
        summed(*each), lambda amount: amount + total_of(defence.changes(amount, halved_by))
    )


def _critical(dice: Dice, rule: str) -> Dice:
    """Return the dice of a critical hit. The constant is not doubled."""
    if rule == "max-plus-roll" and not any(term.explodes for term in dice.terms):
        most = int(dice.bounds[1]) - dice.constant
        return Dice(dice.terms, dice.constant + most, f"{dice.text}{most:+}" if most else dice.text)
    text = re.sub(
        r"(?i)([0-9]*)d(?=[0-9%f])", lambda match: f"{2 * int(match[1] or 1)}d", dice.text
    )
    return Dice(dice.terms * 2, dice.constant, text)


def _one_part_a_type(parts: Iterable[Part]) -> list[Part]:
    by_type: dict[str, list[Part]] = defaultdict(list)
    for part in parts:
        by_type[part.type].append(part)
    return [
        Part(
            read_dice("+".join(part.dice.text for part in same)),
            kind,
            listing(filter(None, (part.why for part in same)), "and"),
        )
        for kind, same in by_type.items()
    ]


class Blow(NamedTuple):
    """The damage of an attack or a spell, before it is rolled."""

    dealer: Fighter | None
    parts: Sequence[Part]
    tags: frozenset[str] = frozenset()
    added: tuple[Modifier, ...] = ()  # to its first part

    @staticmethod
    def of(
        dealer: Fighter, weapon: Weapon, extras: Iterable[Part] = (), *, critical: bool = False
    ) -> Blow:
        parts = [*parts_of(weapon), *extras]
        # A player calls one figure for a sword and its sneak attack.
        if len(parts) > len(ROLL_NAMES) or (parts[1:] and calls_totals(dealer)):
            parts = _one_part_a_type(parts)
        tags = {MAGICAL: weapon.magical, CRITICAL: critical, harm.NO_ATTACK: bool(weapon.save)}
        return Blow(dealer, parts, frozenset(tag for tag in tags if tags[tag]))

    @property
    def specs(self) -> list[RollSpec]:
        dealer = self.dealer
        added = (*self.added, *(dealer.modifiers(DAMAGE) if dealer else ()))
        return [
            RollSpec(
                name,
                f"{part.type} damage".strip() + (f" with {part.why}" if part.why else ""),
                dealer.id if dealer else None,
                _critical(part.dice, dealer.fight[house.CRITICALS])
                if dealer and CRITICAL in self.tags
                else part.dice,
                added if name == "dmg" else (),
            )
            for name, part in zip(ROLL_NAMES, self.parts, strict=False)
        ]

    def thrown(self, fight: Fight, taker: Fighter | None = None) -> list[Rolled]:
        """Roll and report each part of the damage. The same rolls serve for every target."""
        rolls = [roll_dice(fight, spec, taker) for spec in self.specs]
        for rolled in rolls:
            rolled.report()
        return rolls

    def deal(self, target: Fighter, thrown: Iterable[Rolled], halved_by: str = "") -> int:
        """Deal the damage, and return how much got through."""
        shares = [
            harm.share_of(rolled, target, by_name=True, half=bool(halved_by)) for rolled in thrown
        ]

        def defences(added: int) -> list[Modifier]:
            by_type = Counter({part.type: added for part in self.parts[:1]})
            for part, amount in zip(self.parts, shares, strict=True):
                by_type[part.type] += amount
            return [
                change
                for kind, amount in by_type.items()
                for change in Defence.of(target, {kind, *self.tags}).changes(amount, halved_by)
            ]

        tags = self.tags.union(part.type for part in self.parts)
        if self.dealer:
            return harm.strike(self.dealer, target, sum(shares), defences=defences, tags=tags)
        return harm.hurt(target, sum(shares), defences=defences, tags=tags)

    def amounts(self, target: Fighter, halved_by: str = "", *, is_first: bool = True) -> Amounts:
        """Return the chance of each amount that `deal` may do, before temporary HP.

        What other rules add to a blow is used up by the first of several.
        """
        added = harm.blow_modifiers(self.dealer, target) if self.dealer and is_first else []
        specs = self._replace(added=(*self.added, *added)).specs
        by_type: dict[str, list[tuple[Dice, int]]] = defaultdict(list)
        for part, spec in zip(self.parts, specs, strict=True):
            by_type[part.type].append((spec.dice, spec.bonus))
        each_type = (
            _taken(tuple(rolls), Defence.of(target, {kind, *self.tags}), halved_by)
            for kind, rolls in by_type.items()
        )
        return summed(exactly(0), *each_type)


def calls_totals(who: Fighter) -> bool:
    return who.pc and who.fight[house.TOTALS] and throws_own_dice(who.fight, who)


class SavedAgainst(NamedTuple):
    """Damage that a saving throw halves or negates."""

    blow: Blow
    ability: str
    negates: bool

    def _halved_by(self, target: Fighter, *, saved: bool) -> str | None:
        """Return what halves the damage, "" if all of it is taken, or None if none is."""
        evades = self.ability == "dex" and not self.negates and has_trait(target, "evasion")
        if not self.blow.parts or (saved and (self.negates or evades)):
            return None
        if evades:
            return "evasion"
        return "saved" if saved else ""

    def deal(self, target: Fighter, thrown: Iterable[Rolled], *, saved: bool) -> None:
        if (halved_by := self._halved_by(target, saved=saved)) is not None:
            self.blow.deal(target, thrown, halved_by)
        elif self.blow.parts and not self.negates:
            target.fight.tell("evades all of it", target)

    def amounts(self, target: Fighter, chance_to_save: float) -> Amounts:
        def taken(*, saved: bool) -> Amounts:
            halved_by = self._halved_by(target, saved=saved)
            return exactly(0) if halved_by is None else self.blow.amounts(target, halved_by)

        return mixed(
            [(taken(saved=True), chance_to_save), (taken(saved=False), 1 - chance_to_save)]
        )
