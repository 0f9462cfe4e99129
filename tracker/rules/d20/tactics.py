"""The advice on tactics that is specific to the d20 rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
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
from tracker.engine.mechanics import geometry
from tracker.engine.state.command import Command
from tracker.engine.state.common import TACTICS
from tracker.engine.state.fighter import Fighter
from tracker.model.speedups import altered
from tracker.model.state import Combatant, Square
from tracker.model.text import plural
from tracker.model.weapon import Weapon
from tracker.rules.d20 import areas, movement, space, weapon_use
from tracker.rules.d20.conditions import (
    CANNOT_ACT,
    CONCENTRATING,
    DISENGAGED,
    PRONE,
    statuses_among,
)
from tracker.rules.d20.grid import GRID
from tracker.rules.d20.terms import FEET
from tracker.rules.d20.values import (
    DEATH_FAILURES,
    DEATH_SUCCESSES,
    LEGENDARY,
    LEGENDARY_RESISTANCE,
    MULTIATTACK,
    SMALL_PRINT,
    TOOK_ACTION,
    WEAPONS,
)

_LONGEST_REACH, _MOST_STANDPOINTS = 12, 40  # squares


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
    )

    def simplified(self, record: Combatant) -> Combatant:
        """Return the record without its area weapons, unless it has no others.

        A duel would not show whom else an area catches, so those weapons are left to `ideas`.
        """
        weapons = cast("tuple[Weapon, ...]", record.values.get(WEAPONS.name, ()))
        aimed = tuple(weapon for weapon in weapons if not weapon.area)
        return altered(record, values={**record.values, WEAPONS.name: aimed}) if aimed else record

    def staging(self, actor: Fighter, other: Fighter | None) -> Staging | None:
        return None if other and space.adjacent_enemy(actor) else _take_off_the_map


class D20Advisor(Advisor):
    duel = _Duel()
    waits_for_an_opening = False

    def ideas(self, outlook: Outlook, occasion: Occasion) -> Iterator[Idea]:
        actor = outlook.actor
        if occasion is not Occasion.TURN:
            return
        if actor.has(PRONE):
            yield Idea(Command("stand"), "they are prone", OWED)
        if actor[TOOK_ACTION]:
            return
        for weapon in actor[WEAPONS]:
            if weapon.area and weapon.save and not weapon_use.not_ready(actor, weapon):
                yield from _area_attacks(outlook, weapon)

    def steps_for(self, actor: Fighter, job: Job) -> Iterator[Command]:
        match job:
            case Attack(foe) if actor[MULTIATTACK]:
                yield Command("multiattack", {"target": foe.id})
            case Travel():
                if actor.has(PRONE):
                    yield Command("stand")
                if _is_pinned_by_an_enemy(actor):
                    yield Command("disengage")
        yield from super().steps_for(actor, job)

    def ways(self, who: Fighter) -> list[MoveOption]:
        if statuses_among(who, *CANNOT_ACT) or not space.speed(who):
            return []
        ways = [MoveOption("move", partial(_safe_squares, who, space.steps_left(who)))]
        if not who[TOOK_ACTION]:
            further = partial(_safe_squares, who, space.steps_left(who, dashing=True))
            ways.append(MoveOption("dash", further, takes_action=True))
        return ways


def _is_pinned_by_an_enemy(who: Fighter) -> bool:
    """Say whether walking off would draw an opportunity attack."""
    return any(
        who.at and space.feet_between(who.at, at) <= weapon.melee_reach
        for _, at, weapon in movement.threats_to(who)
    )


def _safe_squares(who: Fighter, steps: int) -> Mapping[Square, int]:
    """Return the distance to each square that can be reached without an opportunity attack."""
    lengths, start = GRID.paths(who, steps), who.at
    near = [
        (at, min(weapon.melee_reach // FEET, _LONGEST_REACH))
        for _, at, weapon in (movement.threats_to(who) if steps else ())
        if start and space.feet_between(start, at) < steps * FEET + weapon.melee_reach
    ]
    if not near:
        return lengths
    safe: dict[Square, int] = {}
    watched_by: dict[Square, int] = defaultdict(int)  # a bit for each enemy
    for number, (at, reach) in enumerate(near):
        for square in geometry.reachable(at, reach, frozenset(), True):
            watched_by[square] |= 1 << number
    for square, before in GRID.steps_before(who, steps).items():  # The nearest come first.
        if before is None or (before in safe and not watched_by[before] & ~watched_by[square]):
            safe[square] = lengths[square]
    return safe


def _area_attacks(outlook: Outlook, weapon: Weapon) -> Iterator[Idea]:
    """Yield area attacks from the actor's square, and a move to one that would catch more foes."""
    actor = outlook.actor
    groups = areas.groups_caught(actor.at, weapon, outlook.foes, outlook.friends)
    for caught in groups:
        attack = Command("attack", {"target": tuple(foe.id for foe in caught), "with": weapon.name})
        yield Idea(attack, f"it catches {plural(len(caught), 'foe')} and no friend")
    most_from_here = max([1, *map(len, groups)])
    if (
        actor.at is None
        or weapon.area == "burst"
        or most_from_here >= len(outlook.foes)
        or actor[TACTICS] == "hold"
    ):
        return
    steps = space.steps_left(actor)
    squares = sorted(GRID.free_squares(actor, steps).intersection(_safe_squares(actor, steps)))
    counts = {
        square: max(
            map(len, areas.groups_caught(square, weapon, outlook.foes, outlook.friends)), default=0
        )
        for square in squares[:: 1 + len(squares) // _MOST_STANDPOINTS]
    }
    if counts and counts[best := max(counts, key=counts.__getitem__)] > most_from_here:
        yield Idea(Command("move", {"square": best}), f"to catch {counts[best]} at once", OWED)


ADVISOR = D20Advisor()
