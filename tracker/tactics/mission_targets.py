"""Whom a side's goals and someone's orders single out, to attack or to protect."""

from __future__ import annotations

from tracker.engine.state.fighter import Fighter
from tracker.missions.goal_kinds import is_in_enemy_hands, items_named, people_of
from tracker.model.state import Goal


def open_goals_of(who: Fighter) -> list[Goal]:
    goals = who.fight.state.goals.values()
    return [goal for goal in goals if goal.state == "open" and goal.side == who.side]


def to_overcome(actor: Fighter, goal: Goal) -> list[Fighter]:
    """Return those who must be put down for the goal, as far as the actor knows of them."""
    fight = actor.fight
    if goal.kind == "defeat":
        people = [who for who in people_of(fight, goal) if who.side != actor.side]
    elif goal.kind == "bring" and goal.item:
        things = items_named(fight, goal.item)
        is_held_back = all(is_in_enemy_hands(thing, goal.side) for thing in things)
        people = [thing.owner for thing in things if thing.owner and is_held_back]
    elif goal.kind == "bring":
        people = [who for who in people_of(fight, goal) if who.is_enemy_of(actor)]
    else:
        return []
    return [who for who in people if not (who.down or who.record.hidden)]


def quarry_of(actor: Fighter) -> list[Fighter]:
    return [who for goal in open_goals_of(actor) for who in to_overcome(actor, goal)]


def wards_of(actor: Fighter) -> list[Fighter]:
    """Return whom the actor is ordered to protect, or else whom their side's goals protect."""
    fight, orders = actor.fight, actor.record.orders
    if orders and (ward := fight.get(orders.ward)):
        return [ward]
    goals = (goal for goal in open_goals_of(actor) if goal.kind == "protect")
    return [who for goal in goals for who in people_of(fight, goal) if who != actor]
