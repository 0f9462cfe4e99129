"""The squares of a sphere, a cube, a cone, a line, a wall or an aura, and where to aim one."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, product
from typing import NamedTuple

from tracker.engine.mechanics import terrain
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.model.weapon import Weapon
from tracker.rules.d20 import space
from tracker.rules.d20.spellbook.spell import Area
from tracker.rules.d20.terms import FEET
from tracker.rules.d20.weapon_effects import can_be_given_its_status

_BURST_RADIUS = 20
# With no map, the tactics take an area to catch one foe for each so many feet.
_FEET_FOR_EACH_CAUGHT = {"cone": 10, "line": 30, "wall": 30, "cube": 10, "sphere": 5, "aura": 5}


class Template(NamedTuple):
    """An area with its range, which is 0 if it spreads from whoever makes it."""

    area: Area
    range: int = 0

    @staticmethod
    def of(weapon: Weapon) -> Template:
        if weapon.area == "burst":
            return Template(Area("sphere", _BURST_RADIUS), weapon.longest or _BURST_RADIUS)
        return Template(Area(weapon.area.replace("around", "aura"), weapon.longest or FEET))

    @property
    def is_at_a_point(self) -> bool:
        return bool(self.range) and self.area.shape in ("sphere", "cube", "wall")

    @property
    def needs_aiming(self) -> bool:
        return self.is_at_a_point or self.area.shape not in ("aura", "sphere")

    @property
    def caught_with_no_map(self) -> int:
        return max(1, self.area.feet // _FEET_FOR_EACH_CAUGHT[self.area.shape])

    def covers(self, fight: Fight, origin: Square, aim: Square, square: Square) -> bool:
        """Say whether the area reaches the square. It spreads straight, and walls stop it."""
        source = aim if self.is_at_a_point else origin
        return self._fits(origin, aim, square) and terrain.in_sight(fight, source, square)

    def squares(self, fight: Fight, origin: Square, aim: Square) -> frozenset[Square]:
        (x, y), most = aim if self.is_at_a_point else origin, self.area.feet // FEET
        near = (Square(x + dx, y + dy) for dx, dy in product(range(-most, most + 1), repeat=2))
        covered = (
            square for square in near if square.on_field and self.covers(fight, origin, aim, square)
        )
        return frozenset(covered) - terrain.barriers(fight).to_sight

    def _fits(self, origin: Square, aim: Square, square: Square) -> bool:
        shape, size = self.area.shape, self.area.feet // FEET
        if self.is_at_a_point:
            return _fits_at_a_point(shape, size, _offset(origin, aim), _offset(aim, square))
        x, y = _offset(origin, square)
        return 0 < max(abs(x), abs(y)) <= size and _fits_ahead(
            shape, size, _offset(origin, aim), (x, y)
        )


Offset = tuple[int, int]


def _offset(start: Square, end: Square) -> Offset:
    return end.x - start.x, end.y - start.y


def _fits_at_a_point(shape: str, size: int, from_caster: Offset, offset: Offset) -> bool:
    if shape == "sphere":
        return round(math.hypot(*offset)) <= size
    x, y = offset
    side = range(-((size - 1) // 2), size // 2 + 1)
    if shape == "cube":
        return x in side and y in side
    runs_down = abs(from_caster[0]) >= abs(
        from_caster[1]
    )  # A wall stands across the caster's view.
    return (x == 0 and y in side) if runs_down else (y == 0 and x in side)


def _fits_ahead(shape: str, size: int, ahead: Offset, offset: Offset) -> bool:
    """A cone is as wide as it is far from its source, and a line is one square wide."""
    if shape in ("aura", "sphere"):
        return True
    (ahead_x, ahead_y), (x, y) = ahead, offset
    length = math.hypot(ahead_x, ahead_y) or 1
    along, aside = (x * ahead_x + y * ahead_y) / length, abs(x * ahead_y - y * ahead_x) / length
    half_width = {"cone": along / 2, "cube": size / 2}.get(shape, 0.5)
    return along > 0 and aside <= half_width


class Aim(NamedTuple):
    square: Square | None
    caught: tuple[Fighter, ...]


def aims(
    who: Fighter,
    origin: Square | None,
    template: Template,
    foes: Sequence[Fighter],
    spared: Sequence[Fighter],
) -> list[Aim]:
    """Return an aim for each group of foes that can be caught without any of `spared`.

    The largest group is first.
    """
    if origin is None:
        return [Aim(None, tuple(foes[: template.caught_with_no_map]))] if foes else []
    fight = who.fight
    theirs = {foe: foe.at for foe in foes if foe.at and not foe.out}
    ours = [origin if friend == who else friend.at for friend in spared if not friend.out]
    found: dict[tuple[Fighter, ...], Square] = {}
    for aim in _points_to_try(template, origin, theirs.values()):
        caught = tuple(foe for foe, at in theirs.items() if template.covers(fight, origin, aim, at))
        is_new = caught and caught not in found and can_be_aimed_at(fight, template, origin, aim)
        if is_new and not any(at and template.covers(fight, origin, aim, at) for at in ours):
            found[caught] = aim
    return sorted(
        (Aim(square, caught) for caught, square in found.items()), key=lambda aim: -len(aim.caught)
    )


def can_be_aimed_at(fight: Fight, template: Template, origin: Square, aim: Square) -> bool:
    if not template.is_at_a_point:
        return True
    is_open = aim.on_field and not terrain.what_stops(fight, aim)
    return is_open and _is_within(fight, origin, aim, template.range)


def _is_within(fight: Fight, origin: Square, square: Square, feet: int | None) -> bool:
    is_near = feet is None or space.feet_between(origin, square) <= feet
    return is_near and terrain.in_sight(fight, origin, square)


def _points_to_try(
    template: Template, origin: Square, foes: Collection[Square]
) -> Iterable[Square]:
    """Return the foes' squares. For a blast, add those between foes and at its edge."""
    if not template.needs_aiming:
        return [origin]
    if not template.is_at_a_point:
        return foes
    between = (Square((a.x + b.x) // 2, (a.y + b.y) // 2) for a, b in combinations(foes, 2))
    radius = template.area.feet // FEET // (1 if template.area.shape == "sphere" else 2)
    slant = round(radius / math.sqrt(2))
    edges = [
        *product((-slant, slant), repeat=2),
        (radius, 0),
        (-radius, 0),
        (0, radius),
        (0, -radius),
    ]
    beside = (Square(at.x + dx, at.y + dy) for at in foes for dx, dy in edges)
    return dict.fromkeys([*foes, *between, *beside])


def weapon_aims(
    who: Fighter, origin: Square | None, weapon: Weapon, foes: Sequence[Fighter]
) -> list[Aim]:
    """Return the aims of a weapon with an area, at the foes on whom it would do anything."""
    spared = [] if weapon.spares_friends else side_of(who)
    reached = [
        foe
        for foe in foes
        if (
            weapon.damage
            or (
                can_be_given_its_status(who, weapon, foe)
                and not foe.has(who.fight.rules.status(weapon.status))
            )
        )
        and (
            origin is None
            or foe.at is None
            or _is_within(who.fight, origin, foe.at, weapon.longest)
        )
    ]
    return aims(who, origin, Template.of(weapon), reached, spared)


def side_of(who: Fighter) -> list[Fighter]:
    """Return everyone who is no enemy of this fighter, bystanders and themselves included."""
    return [
        other
        for other in who.fight.everyone
        if not (other.is_enemy_of(who) or other.record.is_marker)
    ]
