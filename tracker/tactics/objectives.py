"""What someone's orders, or their side's goals, ask of them next."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine.advice import Fetch, Force, Hack, Job, Lift, PutDown, Wreck
from tracker.engine.mechanics import geometry, terrain
from tracker.engine.rulebook import book_of
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.missions import places
from tracker.missions.goal_kinds import (
    GOAL_KINDS,
    is_in_enemy_hands,
    is_next_in_line,
    items_named,
    module_of,
    people_of,
    standing,
)
from tracker.missions.orders import orders_in_words
from tracker.missions.titles import title_of
from tracker.model.state import Feature, Goal, Square
from tracker.tactics.duels import duels_for
from tracker.tactics.mission_targets import open_goals_of, to_overcome
from tracker.tactics.threat_map import has_diagonals

IS_RESCUED = Memo("rescued", False, lasting=False)  # A bystander then makes their own way.
_WITHIN_HAIL = 3  # steps
_FREEING_A_HAND = 5  # It takes as long as this many steps.
_CLOSE_BY = 2  # steps; whoever only goes along keeps this far off, out of the way


class Objective(NamedTuple):
    """Somewhere to go, and perhaps a job to do there. Or else it is someone to defeat."""

    why: str
    squares: frozenset[Square] = frozenset()
    within: int = 0  # how many steps from the squares is near enough
    place: str = ""  # its name, for someone who cannot walk there by squares
    job: Job | None = None
    is_urgent: bool = False  # They do not stop on the way to fight.
    quarry: tuple[Fighter, ...] = ()


def can_walk(who: Fighter) -> bool:
    fight = who.fight
    return bool(who.at and fight.rules.base.field_unit and book_of(fight).system.usual_move)


def way_lengths(fight: Fight, squares: frozenset[Square]) -> Mapping[Square, int]:
    """Return the steps from anywhere to the squares, with the airlocks as they are."""
    diagonals = has_diagonals(fight)
    return geometry.way_lengths_to(squares, terrain.barriers(fight).to_feet, diagonals)


def steps_to(who: Fighter, squares: frozenset[Square]) -> int:
    """Return how far someone has to walk, or 0 if that is not tracked."""
    return way_lengths(who.fight, squares)[who.at] if who.at and squares and can_walk(who) else 0


def can_do(who: Fighter, job: Job) -> bool:
    return any(duels_for(who.fight).advisor.steps_for(who, job))


def objective_of(actor: Fighter) -> Objective | None:
    """Return the first thing that the actor can get on with. Orders come before goals."""
    if actor.record.is_ordered_to("bystander"):
        return _way_to_safety(actor)
    if actor.record.orders:
        return _with_a_way_there(actor, _ordered(actor))
    for goal in _in_order_of_pursuit(open_goals_of(actor)):
        if objective := _with_a_way_there(actor, _for_a_goal(actor, goal)):
            return objective
    return None


def goals_beyond_anyone(fight: Fight) -> list[Goal]:
    """Return the open goals that nobody could set about now, for want of a way or a skill."""

    def can_be_pursued(goal: Goal) -> bool:
        team = (who for who in standing(fight, goal.side) if not who.record.orders)
        return any(_with_a_way_there(who, _for_a_goal(who, goal)) for who in team)

    return [
        goal
        for goal in fight.state.goals.values()
        if goal.place
        and GOAL_KINDS[goal.kind].judge(fight, goal) == goal.state == "open"
        and (goal.kind != "reach" or is_next_in_line(fight, goal))
        and not can_be_pursued(goal)
    ]


def _in_order_of_pursuit(goals: list[Goal]) -> list[Goal]:
    """Keep the goals' order, but put off the last required one, as it ends the mission."""
    required = [goal for goal in goals if not goal.optional and goal.kind != "protect"]
    return sorted(goals, key=lambda goal: goal in required[-1:])


def _going_to(fight: Fight, place: str, why: str, *, is_urgent: bool = False) -> Objective:
    return Objective(why, places.squares_of(fight, place), place=place, is_urgent=is_urgent)


def _squares_under(at: Square | None) -> frozenset[Square]:
    return frozenset([at] if at else [])


def _ordered(actor: Fighter) -> Objective | None:
    orders, why = actor.record.orders, f"their orders: {orders_in_words(actor)}"
    if orders and orders.place:
        return _going_to(actor.fight, orders.place, why, is_urgent=True)
    if orders and (ward := actor.fight.get(orders.ward)) and not ward.gone:
        return Objective(why, _squares_under(ward.at), _CLOSE_BY)
    return None


def _for_a_goal(actor: Fighter, goal: Goal) -> Objective | None:
    fight, why = actor.fight, f"the goal: {title_of(actor.fight.state, goal)}"
    if goal.place and goal.place in goal.missing:
        return None
    if quarry := to_overcome(actor, goal):
        nearest = min(quarry, key=lambda who: steps_to(actor, _squares_under(who.at)))
        return Objective(why, _squares_under(nearest.at), 1, quarry=tuple(quarry))
    match goal.kind:
        case "reach" if is_next_in_line(fight, goal):
            return _going_to(fight, goal.place, why)
        case "wreck" | "hack" if module := module_of(fight, goal):
            job = Wreck(module) if goal.kind == "wreck" else Hack(module)
            return _as_a_team(actor, Objective(why, module.squares, 1, job=job))
        case "bring" if goal.item:
            return _bringing_an_item(actor, goal, why)
        case "bring":
            return _bringing_people(actor, goal, why)
    return None


def _team_of(actor: Fighter) -> list[Fighter]:
    """Return those who pursue the actor's goals. Anyone with orders has other things to do."""
    others = (who for who in standing(actor.fight, actor.side) if who != actor)
    return [actor, *(who for who in others if not (who.record.orders or actor.record.orders))]


def _as_a_team(actor: Fighter, work: Objective, *, takes_one: bool = False) -> Objective | None:
    """Give the job to all who can do it, or only to the nearest. The others go along."""
    able = [who for who in _team_of(actor) if work.job is not None and can_do(who, work.job)]

    def delay(who: Fighter) -> tuple[int, int]:
        return steps_to(who, work.squares) + _FREEING_A_HAND * (not who.empty_hands), who.record.tie

    if able and takes_one:
        able = [min(able, key=delay)]
    if actor in able:
        return work
    return work._replace(job=None, within=_CLOSE_BY + 1) if able else None


def _escorting(actor: Fighter, goal: Goal, why: str) -> Objective:
    """Go ahead to the place, but leave a small one free for whoever is being brought."""
    ahead = _going_to(actor.fight, goal.place, why)
    return ahead if len(ahead.squares) > len(_team_of(actor)) else ahead._replace(within=_CLOSE_BY)


def _bringing_an_item(actor: Fighter, goal: Goal, why: str) -> Objective | None:
    things = items_named(actor.fight, goal.item)
    bearers = [thing.owner for thing in things if thing.owner in _team_of(actor)]
    if actor in bearers:
        return _going_to(actor.fight, goal.place, why, is_urgent=True)
    if bearers:
        return _escorting(actor, goal, why)
    if not (free := [thing for thing in things if not is_in_enemy_hands(thing, goal.side)]):
        return None
    thing = min(free, key=lambda thing: steps_to(actor, _squares_under(thing.at)))
    fetching = Objective(why, _squares_under(thing.at), 1, job=Fetch(thing))
    return _as_a_team(actor, fetching, takes_one=True)


def _bringing_people(actor: Fighter, goal: Goal, why: str) -> Objective | None:
    fight, there = actor.fight, places.people_in(actor.fight, goal.place)
    wanted = [who for who in people_of(fight, goal) if not (who.gone or who.record.hidden)]
    borne = {load: who for who in fight.everyone for load in fight.rules.base.people_carried(who)}
    own_load = next((who for who in wanted if borne.get(who) == actor), None)
    if own_load and own_load in there:
        return Objective(why, job=PutDown(own_load))  # Someone else is still to be fetched.
    if own_load or actor in wanted:
        return _going_to(fight, goal.place, why, is_urgent=True)
    to_come = [who for who in wanted if who not in there]
    for who in sorted(to_come, key=lambda who: steps_to(actor, _squares_under(who.at))):
        going_to_them = Objective(why, _squares_under(who.at), 1)
        if who.down and who not in borne:
            lifting = going_to_them._replace(job=Lift(who))
            if objective := _as_a_team(actor, lifting, takes_one=True):
                return objective
        elif who.record.is_ordered_to("bystander") and not (who.down or who[IS_RESCUED]):
            return going_to_them
    is_under_way = any(who in borne or not who.down for who in to_come)
    return _escorting(actor, goal, why) if is_under_way else None


def _goal_that_brings(who: Fighter) -> Goal | None:
    goals = (goal for goal in who.fight.state.goals.values() if goal.state == "open")
    bringing = (goal for goal in goals if goal.kind == "bring" and not goal.item)
    return next((goal for goal in bringing if who in people_of(who.fight, goal)), None)


def note_a_rescue(who: Fighter) -> None:
    """Have a bystander set off, once someone who is to bring them has come within hail."""
    if not (who.record.is_ordered_to("bystander") and (goal := _goal_that_brings(who))):
        return
    for rescuer in standing(who.fight, goal.side):
        is_in_sight = not (who.at and rescuer.at) or terrain.in_sight(who.fight, who.at, rescuer.at)
        if is_in_sight and steps_to(rescuer, _squares_under(who.at)) <= _WITHIN_HAIL:
            who[IS_RESCUED] = True


def _way_to_safety(who: Fighter) -> Objective | None:
    if not (who[IS_RESCUED] and (goal := _goal_that_brings(who))):
        return None
    return _going_to(who.fight, goal.place, f"the goal: {title_of(who.fight.state, goal)}")


def _with_a_way_there(actor: Fighter, objective: Objective | None) -> Objective | None:
    """Return the objective or, if an airlock shuts the way to it, the job of forcing that."""
    if objective is None or not (objective.squares and can_walk(actor)):
        return objective
    walls = terrain.barriers(actor.fight).to_feet
    squares = objective.squares - walls if objective.job is None else objective.squares
    if squares and steps_to(actor, squares) < geometry.NO_WAY:
        return objective._replace(squares=squares)
    if (lock := _airlock_in_the_way(actor, objective.squares)) is None:
        return None
    forcing = Objective(objective.why, lock.squares, 1, job=Force(lock))
    return _as_a_team(actor, forcing._replace(is_urgent=objective.is_urgent))


def _airlock_in_the_way(actor: Fighter, squares: frozenset[Square]) -> Feature | None:
    """Return the first closed airlock on the shortest way to the squares, if there is a way."""
    fight = actor.fight
    walls = terrain.barriers(fight).to_feet
    closed = [lock for lock in terrain.portals(fight) if lock.squares & walls]
    beyond = geometry.way_lengths_to(
        squares,
        walls.difference(*(lock.squares for lock in closed)),
        has_diagonals(fight),
    )

    def whole_way(lock: Feature) -> int:
        return steps_to(actor, lock.squares) + beyond[min(lock.squares)]

    passable = (lock for lock in closed if whole_way(lock) < geometry.NO_WAY)
    return min(passable, key=whole_way, default=None)
