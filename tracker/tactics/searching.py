"""Looking for an enemy whom the fog hides: where they were last seen, and then everywhere else."""

from __future__ import annotations

from tracker.engine.mechanics import geometry, sightings, terrain
from tracker.engine.mechanics.sightings import LAST_SEEN
from tracker.engine.state.common import FOG
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.model.state import Square
from tracker.tactics.candidates import Decision, TurnSoFar
from tracker.tactics.knowledge import Knowledge
from tracker.tactics.objectives import Objective, can_walk, objective_of
from tracker.tactics.pursuit import Pursuit
from tracker.tactics.threat_map import has_diagonals

SEARCHED_FROM = Memo("searched_from", "", lasting=False)  # the squares that they have looked from
HEADING_FOR = Memo("heading_for", "", lasting=False)
_MOST_LOOKOUTS = 24  # After so many, the oldest are searched again.
_FARTHEST = 80  # steps


def look_around(actor: Fighter) -> None:
    """As a turn begins under fog, settle where the actor is to look if no enemy is in sight."""
    fight, at = actor.fight, actor.at
    if not (fight[FOG] and at and can_walk(actor) and actor.record.will_fight):
        return
    sight = sightings.SideSight(actor)
    enemies = [who for who in fight.everyone if who.is_enemy_of(actor) and not who.down]
    in_the_open = [who for who in enemies if not who.record.hidden]
    if not in_the_open or any(map(sight.sees, in_the_open)):
        del actor[HEADING_FOR], actor[SEARCHED_FROM]
        return
    for who in in_the_open:
        if (square := sightings.last_seen(who)) and geometry.steps(at, square) <= 1:
            del who[LAST_SEEN]
    lookouts = [*actor[SEARCHED_FROM].split(), str(at)]
    actor[SEARCHED_FROM] = " ".join(list(dict.fromkeys(lookouts))[-_MOST_LOOKOUTS:])
    trails = list(filter(None, map(sightings.last_seen, in_the_open)))
    goal = min(trails, key=lambda square: geometry.steps(at, square), default=None)
    goal = goal or _nearest_unsearched(actor, at)
    if goal is None:
        del actor[SEARCHED_FROM]
    actor[HEADING_FOR] = str(goal or "")


def _nearest_unsearched(actor: Fighter, at: Square) -> Square | None:
    fight = actor.fight
    barriers = terrain.barriers(fight)
    if not barriers.to_sight:
        return None
    searchers = (who for who in fight.everyone if who.side == actor.side)
    texts = {text for who in searchers for text in who[SEARCHED_FROM].split()}
    lookouts = list(filter(None, map(Square.read_if_any, sorted(texts))))
    across, down = (
        range(min(axis) - 1, max(axis) + 2) for axis in zip(*barriers.to_sight, strict=True)
    )
    is_outside = geometry.outside(terrain.hull(fight))
    for square in geometry.reachable(at, _FARTHEST, barriers.to_feet, has_diagonals(fight)):
        is_on_the_map = square.x in across and square.y in down and not is_outside(square)
        if is_on_the_map and not any(
            geometry.in_sight(eye, square, barriers.to_sight) for eye in lookouts
        ):
            return square
    return None


def search(turn: TurnSoFar) -> Decision | None:
    """Return a move toward where the enemy may be, for someone with nothing else to do."""
    actor = turn.actor
    if turn.is_over or not (goal := Square.read_if_any(actor[HEADING_FOR])):
        return None
    knowledge = Knowledge(actor)
    if knowledge.foes or actor.record.orders or actor.record.hidden or objective_of(actor):
        return None
    looking = Objective("to look for the enemy", frozenset([goal]), is_urgent=True)
    return Pursuit(knowledge, turn, looking).next_step()
