"""Who is caught by a cone, a line or a burst. Only the tactics ask; the GM names the targets."""

from __future__ import annotations

import math
from collections.abc import Sequence

from tracker.engine.mechanics import terrain
from tracker.engine.state.fighter import Fighter
from tracker.model.state import Square
from tracker.model.weapon import Weapon
from tracker.rules.d20 import space

_BURST_RADIUS = 20
_FEET_FOR_EACH_CAUGHT = {"cone": 10, "line": 30, "burst": 5, "around": 5}  # where there is no map


def groups_caught(
    origin: Square | None, weapon: Weapon, foes: Sequence[Fighter], friends: Sequence[Fighter]
) -> list[tuple[Fighter, ...]]:
    """Return the group of foes caught by each aim at a foe that catches no friend."""
    if origin is None:
        size = _BURST_RADIUS if weapon.area == "burst" else weapon.normal_range
        return [tuple(foes[: max(1, size // _FEET_FOR_EACH_CAUGHT[weapon.area])])]

    def exposed(people: Sequence[Fighter]) -> dict[Fighter, Square]:
        placed = {who: who.at for who in people if who.at and not who.out}
        return {
            who: at
            for who, at in placed.items()
            if space.feet_between(origin, at) <= (weapon.longest or math.inf)
            and terrain.in_sight(who.fight, origin, at)
        }

    theirs, ours = exposed(foes), exposed(friends)
    spared = list(ours.values())
    if weapon.area == "burst":  # A burst may catch whoever throws it.
        spared.append(origin)
    groups = (
        tuple(who for who, at in theirs.items() if _covers(weapon.area, origin, aim, at))
        for aim in theirs.values()
        if not any(_covers(weapon.area, origin, aim, at) for at in spared)
    )
    return list(dict.fromkeys(filter(None, groups)))


def _covers(area: str, origin: Square, aim: Square, square: Square) -> bool:
    """Say whether the area covers the square, when it is aimed from `origin` at `aim`.

    A cone is as wide as it is far from its source, and a line is one square wide.
    """
    if area == "around":
        return True
    if area == "burst":
        return space.feet_between(aim, square) <= _BURST_RADIUS
    (ahead_x, ahead_y), (x, y) = ((at.x - origin.x, at.y - origin.y) for at in (aim, square))
    length = math.hypot(ahead_x, ahead_y) or 1
    along, aside = (x * ahead_x + y * ahead_y) / length, abs(x * ahead_y - y * ahead_x) / length
    return along > 0 and aside <= (along / 2 if area == "cone" else 0.5)
