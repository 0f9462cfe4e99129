"""Whom a grenade's blast reaches, and what it would do to them."""

from __future__ import annotations

from tracker import dice
from tracker.engine.mechanics import geometry, terrain
from tracker.engine.mechanics.averages import Amounts, after_armour, map_amounts, summed, totals
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.rules import PendingHarm
from tracker.model.state import Feature, Square
from tracker.rules.battlestations import house, space
from tracker.rules.battlestations.memos import GRENADE
from tracker.rules.battlestations.statuses import DEAD, ON_GRENADE

FARTHEST_LISTED = 20  # squares each way; a throw itself has no limit
DIVERS_DAMAGE = dice.parse("6d6")


def blast_squares(fight: Fight, centre: Square) -> list[Square]:
    radius = min(fight[house.GRENADE_RADIUS], FARTHEST_LISTED)
    span = range(-radius, radius + 1)
    near = (Square(centre.x + dx, centre.y + dy) for dx in span for dy in span)
    walls = fight.state.walls
    return [square for square in near if reaches(fight, centre, square) and square not in walls]


def blast_dice(fight: Fight) -> dice.Dice:
    return read_dice(fight[house.GRENADE_DAMAGE])


def blast_amounts(who: Fighter, blast: dice.Dice) -> Amounts:
    return after_armour(who, map_amounts(totals(blast), lambda total: max(0, total)))


def pending_blasts(who: Fighter) -> PendingHarm | None:
    """Return what the live grenades would do to the fighter on each square."""
    fight, blasts = who.fight, []
    for live in fight.features(GRENADE) if fight.state.features else ():
        if not (divers := divers_on(fight, live)):
            blasts += [(at, blast_dice(fight)) for at in live.squares]
        elif who in divers:
            blasts += [(at, DIVERS_DAMAGE) for at in live.squares]

    def harm_at(square: Square) -> Amounts:
        taken = [blast_amounts(who, blast) for at, blast in blasts if reaches(fight, at, square)]
        return summed(*taken) if taken else ()

    return harm_at if blasts else None


def divers_on(fight: Fight, live: Feature) -> list[Fighter]:
    return [
        who
        for who in fight.bearers(ON_GRENADE)
        if any(status.other == live.id for status in who.all_of(ON_GRENADE))
    ]


def reaches(fight: Fight, centre: Square, square: Square) -> bool:
    apart = geometry.steps(centre, square, diagonals=fight[house.DIAGONALS])
    return apart <= fight[house.GRENADE_RADIUS] and terrain.in_sight(fight, centre, square)


def in_blast(who: Fighter, centre: Square) -> bool:
    squares = space.sighting_squares(who)
    return not who.has(DEAD) and any(reaches(who.fight, centre, square) for square in squares)
