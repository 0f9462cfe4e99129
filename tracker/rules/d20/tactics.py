"""The advice on tactics that is specific to the d20 rules."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import cast

from tracker.engine.advice import (
    OWED,
    Advisor,
    Attack,
    DuelSetup,
    Idea,
    Job,
    MoveOption,
    Occasion,
    Outlook,
    Staging,
    Travel,
)
from tracker.engine.state.command import Command
from tracker.engine.state.common import TACTICS
from tracker.engine.state.fighter import Fighter
from tracker.model.speedups import altered
from tracker.model.state import Combatant, Square
from tracker.model.text import plural
from tracker.model.weapon import Weapon
from tracker.rules.d20 import areas, space, weapon_use
from tracker.rules.d20.conditions import (
    CANNOT_ACT,
    CONCENTRATING,
    DISENGAGED,
    IN_THE_AREA,
    PRONE,
    SUSTAINING,
    statuses_among,
)
from tracker.rules.d20.economy import has_a_hasted_attack, is_a_bonus_action, why_no_action
from tracker.rules.d20.features import uses_left
from tracker.rules.d20.safe_moves import is_pinned_by_an_enemy, safe_squares, standpoints
from tracker.rules.d20.spell_ideas import is_judged_in_duels, spell_ideas
from tracker.rules.d20.spell_statuses import CHILLED, RAGING, SHOCKED
from tracker.rules.d20.spellbook.catalogue import shipped_spell
from tracker.rules.d20.values import (
    DEATH_FAILURES,
    DEATH_SUCCESSES,
    HIT_DICE_USED,
    LEGENDARY,
    LEGENDARY_RESISTANCE,
    MULTIATTACK,
    SLOTS_LEFT,
    SMALL_PRINT,
    SPELL_USES,
    SPELLS,
    SURGED,
    TOOK_ACTION,
    TOOK_BONUS_ACTION,
    TRAITS,
    USED,
    USED_A_FREE_WEAPON,
    WEAPONS,
    listed,
)

_MOST_STANDPOINTS, _MOST_GROUPS = 40, 4


def _take_off_the_map(actor: Fighter, other: Fighter) -> None:
    """With no square, each weapon is used at its best range."""
    actor.change(at=None)


class _Duel(DuelSetup):
    left_out = ("opportunity-attack",)
    unweighed = (
        SMALL_PRINT,
        LEGENDARY,
        LEGENDARY_RESISTANCE,
        DEATH_SUCCESSES,
        DEATH_FAILURES,
        CONCENTRATING,
        DISENGAGED,
        *(SLOTS_LEFT, USED, HIT_DICE_USED, SPELL_USES, SUSTAINING, IN_THE_AREA, CHILLED, SHOCKED),
    )

    def simplified(self, record: Combatant) -> Combatant:
        """Return the record with only its plain attacks, unless it has none.

        A duel would not show whom else an area catches, or what a slot or a bonus action is worth.
        Those are left to `ideas`.
        """
        values = dict(record.values)
        weapons = cast("tuple[Weapon, ...]", values.get(WEAPONS.name, ()))
        if plain := tuple(weapon for weapon in weapons if not (weapon.area or weapon.cost)):
            values[WEAPONS.name] = plain
        if isinstance(spells := values.get(SPELLS.name), tuple):
            values[SPELLS.name] = tuple(
                name for name in map(str, spells) if is_judged_in_duels(shipped_spell(name))
            )
        return altered(record, values=values)

    def staging(self, actor: Fighter, other: Fighter | None) -> Staging | None:
        return None if other and space.adjacent_enemy(actor) else _take_off_the_map


class D20Advisor(Advisor):
    duel = _Duel()
    waits_for_an_opening = False

    def ideas(self, outlook: Outlook, occasion: Occasion) -> Iterator[Idea]:
        actor = outlook.actor
        if (
            occasion is Occasion.TRIAL
            and is_a_bonus_action(actor, "disengage")
            and is_pinned_by_an_enemy(actor)
        ):
            yield Idea(Command("disengage"), "to slip away")
        if occasion is not Occasion.TURN or not outlook.foes:
            return
        if actor.has(PRONE):
            yield Idea(Command("stand"), "they are prone", OWED)
        if why_no_action(actor):
            return
        if listed(actor, TRAITS):
            yield from _feature_ideas(outlook)
        for weapon in actor[WEAPONS]:
            yield from _weapon_ideas(outlook, weapon)
        yield from spell_ideas(outlook)

    def steps_for(self, actor: Fighter, job: Job) -> Iterator[Command]:
        match job:
            case Attack(foe) if actor[MULTIATTACK]:
                yield Command("multiattack", {"target": foe.id})
            case Travel():
                if actor.has(PRONE):
                    yield Command("stand")
                if is_pinned_by_an_enemy(actor):
                    yield Command("disengage")
        yield from super().steps_for(actor, job)

    def ways(self, who: Fighter) -> list[MoveOption]:
        if statuses_among(who, *CANNOT_ACT) or not space.speed(who):
            return []
        ways = [MoveOption("move", partial(safe_squares, who, space.steps_left(who)))]
        if not who[TOOK_ACTION]:
            further = partial(safe_squares, who, space.steps_left(who, dashing=True))
            ways.append(MoveOption("dash", further, takes_action=True))
        return ways


def _feature_ideas(outlook: Outlook) -> Iterator[Idea]:
    actor = outlook.actor
    in_reach = _foes_in_reach(outlook, weapon_use.weapons_of(actor)[0])
    if not actor[TOOK_BONUS_ACTION]:
        if (
            uses_left(actor, "rage")
            and not actor.has(RAGING)
            and (in_reach or any(map(outlook.could_reach_me, outlook.foes)))
        ):
            yield Idea(Command("rage"), "the enemy is upon them", OWED, is_extra=True)
        if uses_left(actor, "second-wind") and actor.hp_at_most((actor.record.max_hp or 0) // 2):
            yield Idea(Command("second-wind"), "they are badly hurt", OWED, is_extra=True)
    if uses_left(actor, "action-surge") and actor[TOOK_ACTION] and in_reach and not actor[SURGED]:
        yield Idea(Command("action-surge"), "to attack again", OWED, is_extra=True)


def _foes_in_reach(outlook: Outlook, weapon: Weapon) -> list[Fighter]:
    return [foe for foe in outlook.foes if weapon_use.can_be_used(outlook.actor, weapon, foe)]


def _weapon_ideas(outlook: Outlook, weapon: Weapon) -> Iterator[Idea]:
    """Yield the uses of a weapon that a duel cannot judge: on an area, or on top of the action."""
    actor = outlook.actor
    if weapon.cost == "legendary" or weapon_use.not_ready(actor, weapon):
        return
    is_open = {
        "": not (actor[TOOK_ACTION] or _has_begun_a_multiattack(actor)),
        "bonus": actor[TOOK_ACTION] and not actor[TOOK_BONUS_ACTION],
        "free": not (actor[TOOK_ACTION] or actor[USED_A_FREE_WEAPON]),
    }[weapon.cost]
    if weapon.cost == "free" and actor[MULTIATTACK]:
        is_open = is_open and _means_to_multiattack(outlook)
    if weapon.area and weapon.save:
        yield from _area_attacks(outlook, weapon) if is_open else ()
    elif is_open and weapon.cost:
        yield from _extra_attacks(outlook, weapon, f"it is a {weapon.cost} action")
    elif actor[TOOK_ACTION] and has_a_hasted_attack(actor) and not (weapon.cost or weapon.save):
        yield from _extra_attacks(outlook, weapon, "they are hasted")


def _has_begun_a_multiattack(actor: Fighter) -> bool:
    """A free power, such as Frightful Presence, is a part of the creature's multiattack."""
    return bool(actor[USED_A_FREE_WEAPON] and actor[MULTIATTACK])


def _means_to_multiattack(outlook: Outlook) -> bool:
    """Say whether a foe is within a move and a blow, and there is no breath to use instead."""
    actor = outlook.actor
    weapons = [it for it in actor[WEAPONS] if not (it.cost or weapon_use.not_ready(actor, it))]
    breaths = (it for it in weapons if it.area and it.damage)
    if any(areas.weapon_aims(actor, actor.at, breath, outlook.foes) for breath in breaths):
        return False
    reach = space.feet_left(actor) + max((it.melee_reach for it in weapons), default=0)
    return any((space.feet_apart(actor, foe) or 0) <= reach for foe in outlook.foes)


def _extra_attacks(outlook: Outlook, weapon: Weapon, why: str) -> Iterator[Idea]:
    for foe in _foes_in_reach(outlook, weapon):
        yield Idea(Command("attack", {"target": foe.id, "with": weapon.name}), why, is_extra=True)


def _area_attacks(outlook: Outlook, weapon: Weapon) -> Iterator[Idea]:
    """Yield area attacks from the actor's square, and a move to one that would catch more foes."""
    actor = outlook.actor

    def groups_from(square: Square | None) -> list[tuple[Fighter, ...]]:
        return [aim.caught for aim in areas.weapon_aims(actor, square, weapon, outlook.foes)]

    for caught in (groups := groups_from(actor.at))[:_MOST_GROUPS]:
        attack = Command("attack", {"target": tuple(foe.id for foe in caught), "with": weapon.name})
        why = f"it catches {plural(len(caught), 'foe')} and no friend"
        yield Idea(attack, why, OWED if weapon.cost == "free" else None, is_extra=bool(weapon.cost))
    most_from_here = max([1, *map(len, groups)])
    stays = weapon.area == "burst" or weapon.cost or not weapon.damage or actor[TACTICS] == "hold"
    if actor.at is None or stays or most_from_here >= len(outlook.foes):
        return
    squares = standpoints(actor)
    counts = {
        square: max(map(len, groups_from(square)), default=0)
        for square in squares[:: 1 + len(squares) // _MOST_STANDPOINTS]
    }
    if counts and counts[best := max(counts, key=counts.__getitem__)] > most_from_here:
        yield Idea(Command("move", {"square": best}), f"to catch {counts[best]} at once", OWED)


ADVISOR = D20Advisor()
