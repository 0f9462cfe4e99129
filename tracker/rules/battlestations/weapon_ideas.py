"""Advice on getting a weapon into the right hands, and on heavy weapons."""

from __future__ import annotations

from collections.abc import Iterator

from tracker.dice.odds import rough_mean
from tracker.engine.advice import OWED, Idea, Outlook
from tracker.engine.mechanics.items import LocatedItem, carried, on_floor
from tracker.engine.state.command import Command
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.rules.battlestations import economy, skills, space, weapon_use
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.memos import SET_UP
from tracker.rules.battlestations.values import SCIENCE

_LONGEST_ERRAND = 2  # moves, to fetch a weapon


def _weapons_among(who: Fighter, things: list[LocatedItem]) -> list[LocatedItem]:
    """Return the weapons that work, the most damaging first."""
    weapons = (it for it in things if not it.broken and weapon_use.is_weapon(who.fight, it))
    return sorted(weapons, key=lambda weapon: -_mean_damage(who, weapon))


def _mean_damage(who: Fighter, weapon: LocatedItem) -> float:
    return rough_mean(weapon_use.damage_spec(who, weapon).dice)


def _broken_weapons(who: Fighter) -> list[LocatedItem]:
    broken = (thing for thing in carried(who, "held", "slung") if thing.broken)
    return [thing for thing in broken if weapon_use.is_weapon(who.fight, thing)]


def in_a_turn(outlook: Outlook) -> Iterator[Idea]:
    actor = outlook.actor
    for gun in space.manned_by(actor):
        for foe in outlook.foes:
            yield Idea(Command("attack", {"target": foe.id, "with": gun.name}), "the heavy weapon")
    if not weapon_use.working_weapons(actor):
        yield from _rearming(actor)
    for foe in outlook.foes:
        if foe.helpless:
            finish = Command("coup-de-grace", {"target": foe.id})
            yield Idea(finish, f"{foe} cannot defend", 3 * outlook.threat(actor, foe))


def _rearming(actor: Fighter) -> Iterator[Idea]:
    slung = _weapons_among(actor, carried(actor, "slung"))
    packed = _weapons_among(actor, carried(actor, "pack"))
    lying = _weapons_among(actor, on_floor(actor.fight))
    for weapon in _broken_weapons(actor):
        chance = float(skills.check_by(actor, SCIENCE, 11).odds().chance)
        repair = Command("repair-item", {"item": weapon.name})
        yield Idea(repair, "it is broken", 2 * chance * _mean_damage(actor, weapon))
    if not actor.empty_hands and (slung or packed or lying):
        for item in actor.held:
            if item.broken:
                yield Idea(Command("drop-item", {"item": item.name}), "it is broken", OWED)
        for item in actor.held[-1:]:
            yield Idea(Command("sling", {"item": item.name}), "to free a hand for a weapon", 2)
    for weapon in lying:
        yield Idea(Command("pick-up", {"item": weapon.name}), "it is a weapon")
    if slung:
        return
    for weapon in packed[:1]:
        unpack = Command("unpack", {"item": weapon.name})
        yield Idea(unpack, "it is their only weapon", 2 * _mean_damage(actor, weapon))
    if economy.moves_left(actor) and (errand := _walk_to_a_weapon(actor, lying)):
        yield errand


def _walk_to_a_weapon(actor: Fighter, lying: list[LocatedItem]) -> Idea | None:
    fight, at, most = actor.fight, actor.at, space.move_allowance(actor)
    squares = {weapon.at: weapon for weapon in reversed(lying) if weapon.at}
    if not (at and squares) or space.touches(fight, [at], squares):
        return None
    goal = min(squares, key=lambda square: GRID.way_left(fight, at, square))
    if GRID.way_left(fight, at, goal) > _LONGEST_ERRAND * most:
        return None
    lengths = GRID.paths(actor, most)

    def way_there(square: Square) -> tuple[float, int, Square]:
        is_beside = space.touches(fight, [square], [goal])
        return 0 if is_beside else GRID.way_left(fight, square, goal), lengths[square], square

    stop = min(GRID.free_squares(actor, most), key=way_there, default=at)
    worth = _mean_damage(actor, squares[goal])
    walk = Idea(Command("move", {"square": stop}), f"to get the {squares[goal]}", worth)
    return None if stop == at else walk


def in_spare_time(actor: Fighter) -> Iterator[Idea]:
    for weapon in _broken_weapons(actor):
        yield Idea(Command("repair-item", {"item": weapon.name}), "it is broken", 1)
    for gun in space.heavy_weapons(actor.fight):
        if actor.at in gun.squares and not SET_UP.of(gun):
            yield Idea(Command("set-up-heavy-weapon", {"item": gun.name}), "it hits hard", OWED)


def to_try(outlook: Outlook) -> Iterator[Idea]:
    """Suggest the quick ways to a weapon, and arming a friend who has none."""
    actor, held = outlook.actor, weapon_use.working_weapons(outlook.actor)
    best = max((_mean_damage(actor, weapon) for weapon in held), default=0)

    def better_among(things: list[LocatedItem]) -> list[LocatedItem]:
        return [it for it in _weapons_among(actor, things)[:1] if _mean_damage(actor, it) > best]

    for weapon in better_among(on_floor(actor.fight)):
        for verb in ("quickpick", "pick-up"):
            yield Idea(Command(verb, {"item": weapon.name}), "it is a better weapon")
    for weapon in better_among(carried(actor, "slung")):
        for item in actor.held[-1:] if not actor.empty_hands else ():
            swap = Command("quickswitch", {"held": item.name, "slung": weapon.name})
            yield Idea(swap, "it is a better weapon")
    for who in actor.fight.everyone:
        for weapon in better_among(carried(who, "held", "slung")) if who.helpless else ():
            snatch = Command("quicksnatch", {"target": who.id, "item": weapon.name})
            yield Idea(snatch, f"{who} cannot use it")
    for friend in outlook.friends if len(held) > 1 else ():
        if not (friend.down or weapon_use.working_weapons(friend)):
            for verb in ("quickgive", "give"):
                gift = Command(verb, {"target": friend.id, "item": held[-1].name})
                yield Idea(gift, f"{friend} has no weapon")
