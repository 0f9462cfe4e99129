"""Where everyone stands, and what follows from it: distance, sight, movement, target numbers."""

from __future__ import annotations

from collections.abc import Collection

from tracker.engine.actions.action import NOT_TRACKED, Verdict, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import Typed
from tracker.engine.mechanics import geometry, terrain
from tracker.engine.mechanics.items import carried, has_trait, kind_of
from tracker.engine.state.common import ITEM
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import COUNT
from tracker.model.modifiers import Modifier, total_of
from tracker.model.state import Feature, Square
from tracker.rules.battlestations import house
from tracker.rules.battlestations.memos import PEEKED_SQUARE, SET_UP
from tracker.rules.battlestations.statuses import BLOCKED, CARRYING, PEEKING, UNCONSCIOUS
from tracker.rules.battlestations.values import BOT, MOVE_SQUARES, OOC, TARGET_NUMBER
from tracker.rules.common import HEAVY_WEAPON

RANGE = Typed(
    "range", COUNT, keyed=True, prompt="the distance, where positions are not set"
).optional()


def squares_of(what: Fighter | Feature) -> Collection[Square]:
    """Return the squares from which a fighter or feature reaches, and in which it is reached."""
    if isinstance(what, Feature):
        return what.squares
    return () if (at := what.at) is None or what.gone else (at,)


def sighting_squares(what: Fighter | Feature) -> Collection[Square]:
    """Return the squares from which a fighter or feature sees, and in which it can be aimed at.

    Someone who is peeking counts as in both squares.
    """
    squares = squares_of(what)
    if isinstance(what, Fighter) and squares and what.has(PEEKING) and what[PEEKED_SQUARE]:
        return (*squares, Square.read(what[PEEKED_SQUARE]))
    return squares


def gap(fight: Fight, these: Collection[Square], those: Collection[Square]) -> int | None:
    diagonals = fight[house.DIAGONALS]
    gaps = [geometry.steps(a, b, diagonals=diagonals) for a in these for b in those]
    return min(gaps) if gaps else None


def distance(call: ActionCall, other: Fighter) -> int | None:
    """Return the range to another fighter: as measured, or else as given by `range=`, or None."""
    measured = gap(call.fight, sighting_squares(call.actor), sighting_squares(other))
    return call.get(RANGE) if measured is None else measured


def within(call: ActionCall, other: Fighter | Feature, most: int = 1) -> Verdict:
    """Check that the actor can reach a fighter or feature at most `most` squares away.

    Peeking does not extend the actor's reach, but a peeking target can be struck in either square.
    """
    if other == call.actor:
        return None
    squares = sighting_squares(other) if call.is_hostile else squares_of(other)
    return reach_to(call, squares, other.name, most)


def reach_to(call: ActionCall, squares: Collection[Square], name: str, most: int = 1) -> Verdict:
    fight, own = call.fight, squares_of(call.actor)
    measured = gap(fight, own, squares)
    if (apart := call.get(RANGE) if measured is None else measured) is None:
        return NOT_TRACKED
    if apart > most:
        return f"{name} is not adjacent ({apart} squares away), so out of reach"
    if measured is None or touches(fight, own, squares, most):
        return None
    return f"{name} is out of reach, behind a wall"


def touches(
    fight: Fight, these: Collection[Square], those: Collection[Square], most: int = 1
) -> bool:
    """Say whether the two groups of squares come within `most` steps, with nothing between."""
    diagonals = fight[house.DIAGONALS]
    return any(
        geometry.steps(a, b, diagonals=diagonals) <= most and terrain.in_sight(fight, a, b)
        for a in these
        for b in those
    )


def in_view(fight: Fight, these: Collection[Square], those: Collection[Square]) -> bool:
    walls = terrain.barriers(fight).to_sight
    return any(geometry.in_sight(a, b, walls) for a in these for b in those)


def nearby(call: ActionCall) -> list[Fighter]:
    """Return the other fighters who are adjacent to the actor, or may be for want of positions."""
    at = call.actor.at
    close_ids = (
        key
        for key, record in call.fight.state.combatants.items()
        if not (at and record.at) or (abs(at.x - record.at.x) <= 1 and abs(at.y - record.at.y) <= 1)
    )
    others = (
        who for who in map(call.fight.get, close_ids) if who and who != call.actor and not who.gone
    )
    return [who for who in others if not isinstance(within(call, who), str)]


def sees(call: ActionCall, squares: Collection[Square], name: object) -> Verdict:
    if not (own := sighting_squares(call.actor)) or not squares:
        return NOT_TRACKED
    return None if in_view(call.fight, own, squares) else f"There is no line of sight to {name}"


@need("adjacent")
def adjacent(call: ActionCall) -> Verdict:
    return within(call, call.target)


@need("line of sight")
def line_of_sight(call: ActionCall) -> Verdict:
    return sees(call, sighting_squares(call.target), call.target)


def load_count(who: Fighter) -> int:
    """Count the fighter's loads: what they carry, and any heavy weapon held, slung or packed."""
    record = who.record
    gear = (*record.held, *record.slung, *record.pack)
    heavy = [item for item in gear if "heavy" in kind_of(who.fight, item.name).traits]
    return len(heavy) + (len(who.all_of(CARRYING)) if record.statuses else 0)


def move_allowance(who: Fighter) -> int:
    """Return how many squares the fighter can cover in one move."""
    move = who[MOVE_SQUARES]
    laden = max(min(1, move), move - load_count(who))
    return max(0, laden + total_of(who.modifiers(MOVE_SQUARES)) - who.fight[OOC])


def immobile(who: Fighter) -> bool:
    return who.has(BLOCKED) and not move_allowance(who)


def heavy_weapons(fight: Fight) -> list[Feature]:
    return [
        feature
        for feature in fight.features(HEAVY_WEAPON, ITEM)
        if feature.kind == HEAVY_WEAPON.name or has_trait(fight, feature.name, "heavy")
    ]


def manned_by(who: Fighter) -> list[Feature]:
    """Return the heavy weapons set up in the fighter's square or, with no positions, by them."""

    def is_manned(weapon: Feature) -> bool:
        if who.at and weapon.squares:
            return who.at in weapon.squares
        return SET_UP.of(weapon) == who.id

    features = who.fight.state.features.values()
    return [feature for feature in features if SET_UP.of(feature) and is_manned(feature)]


def target_modifiers(who: Fighter) -> list[Modifier]:
    """Return the modifiers to the fighter's target number."""
    worn = [thing for thing in carried(who, "held", "slung") if not thing.broken]
    shields = [Modifier(kind_of(who.fight, thing.name).target, thing.name) for thing in worn]
    shield = max(shields, default=Modifier(0, ""))
    terms = [shield, *who.modifiers(TARGET_NUMBER)]
    if who.hp_at_most(0) or who.has(UNCONSCIOUS):
        terms.append(Modifier(-3, "wrecked" if who[BOT] else "unconscious"))
    elif not shield.amount and manned_by(who):
        terms.append(Modifier(1, "heavy weapon"))
    return terms


def target_number(who: Fighter) -> int:
    return who[TARGET_NUMBER] + total_of(target_modifiers(who))
