"""Who has won: by their goals if they have any, and otherwise by being the last side standing."""

from __future__ import annotations

from tracker.engine.state.fight import Fight
from tracker.missions.goal_kinds import departed_fighters
from tracker.model.state import Goal


def required_goals(fight: Fight) -> dict[str, list[Goal]]:
    """Return the required goals of each side that has any."""
    by_side: dict[str, list[Goal]] = {}
    for goal in fight.state.goals.values():
        if not goal.optional:
            by_side.setdefault(goal.side, []).append(goal)
    return by_side


def failed_sides(fight: Fight) -> set[str]:
    goals = fight.state.goals.values()
    return {goal.side for goal in goals if goal.state == "failed" and not goal.optional}


def _sides_left(fight: Fight) -> set[str]:
    """Return the sides that have someone standing, and have failed no required goal."""
    failed, left = failed_sides(fight), set[str]()
    for record in fight.state.combatants.values():
        is_undecided = record.side not in left and record.side not in failed
        if is_undecided and record.takes_part and not fight.by_id(record.id).down:
            left.add(record.side)
    return left


def winner(fight: Fight) -> str | None:
    required = required_goals(fight) if fight.state.goals else {}
    finished = {
        side: max(goal.settled for goal in goals)
        for side, goals in required.items()
        if all(goal.state == "done" for goal in goals)
    }
    if finished:
        return min(finished, key=finished.__getitem__)
    if len(left := _sides_left(fight)) != 1:
        return None
    [last] = left
    if failed_sides(fight):
        return last
    if last in required:  # Being the last one standing is not its mission.
        return None
    took_part = [*fight.state.combatants.values(), *departed_fighters(fight)]
    return last if any(other.side != last and other.takes_part for other in took_part) else None


def is_decided(fight: Fight) -> bool:
    """Say whether a side has won, or a goal has failed and left no side that could."""
    return winner(fight) is not None or (bool(failed_sides(fight)) and not _sides_left(fight))


def leads_to_the_next_scene(fight: Fight) -> bool:
    """Say whether the party has won, and has a scene to go on to."""
    if not (fight.state.next_scene and (side := winner(fight))):
        return False
    return any(person.is_ours and person.side == side for person in fight.state.combatants.values())
