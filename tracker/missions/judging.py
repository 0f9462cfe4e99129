"""Judging the goals as a fight goes on. One that is done or failed stays so."""

from __future__ import annotations

from collections.abc import Sequence

from attrs import evolve

from tracker.engine.state.events import CommandSettled, Event, PassEnded
from tracker.engine.state.fight import Fight
from tracker.engine.state.reactions import on
from tracker.engine.state.recorder import NO_CAUSE
from tracker.missions import places
from tracker.missions.goal_kinds import GOAL_KINDS, departed_fighters, items_named, standing
from tracker.missions.titles import is_shown_to_players, number_of, title_of
from tracker.model.facts import GoalChange
from tracker.model.state import Goal, GoalState
from tracker.model.text import listing


class GoalSettled(Event):
    """A goal has been done, or has failed."""

    goal: Goal


class GoalRemoved(Event):
    goal: Goal


def put(fight: Fight, goal: Goal) -> Goal:
    fight.change(goals={**fight.state.goals, goal.id: goal})
    return goal


def tell_of(fight: Fight, goal: Goal) -> None:
    is_shown = is_shown_to_players(fight.state, goal)
    title = title_of(fight.state, goal, for_players=is_shown)
    with fight.recorder.caused_by(NO_CAUSE):
        fight.recorder.add(
            GoalChange(None, goal.id, goal.side, title, goal.state, secret=not is_shown)
        )


def settle(fight: Fight, goal: Goal, state: GoalState) -> None:
    latest = max(other.settled for other in fight.state.goals.values())
    goal = put(fight, evolve(goal, state=state, settled=latest + 1))
    tell_of(fight, goal)
    with fight.recorder.witnessed(is_shown_to_players(fight.state, goal)):
        fight.events.announce(GoalSettled(goal))


def _open_goals(fight: Fight) -> list[Goal]:
    return [goal for goal in fight.state.goals.values() if goal.state == "open"]


@on(PassEnded)
def judge_survival(fight: Fight, event: PassEnded) -> None:
    """Judge as the round ends, since the same command may go on to fell someone in the next."""
    for goal in _open_goals(fight) if event.ends_round else ():
        is_due = goal.kind == "survive" and goal.round <= fight.state.round
        if is_due and standing(fight, goal.side):
            settle(fight, goal, "done")


@on(CommandSettled)
def judge_goals(fight: Fight, event: CommandSettled) -> None:
    """Judge the open goals. Before the start, people are still being placed, so nothing counts."""
    if not fight.state.goals:
        return
    for goal in _open_goals(fight):
        _look_for_its_subjects(fight, goal, event.happened)
    # A goal to protect someone is done only after the others, so it is judged after them.
    in_order = sorted(_open_goals(fight), key=lambda goal: goal.kind == "protect")
    for goal in in_order if fight.running else ():
        if (state := GOAL_KINDS[goal.kind].judge(fight, goal)) != "open":
            settle(fight, goal, state)


def _look_for_its_subjects(fight: Fight, goal: Goal, happened: Sequence[Event]) -> None:
    """Note which of the goal's subjects are no longer in the fight, and warn of any new loss."""
    defeated = {person.id for person in departed_fighters(fight) if goal.kind == "defeat"}
    departed = (fight.state.departed.get(key) for key in goal.people if key not in defeated)
    missing = [person.name for person in departed if person]
    if goal.item and not items_named(fight, goal.item):
        missing.append(goal.item)
    is_still_missing = goal.place in goal.missing and not places.exists(fight, goal.place)
    if goal.place and (is_still_missing or places.was_removed(fight, goal.place, happened)):
        missing.append(goal.place)
    if newly := [name for name in missing if name not in goal.missing]:
        number = number_of(fight.state, goal)
        fight.warn(
            f"Goal {number}, {title_of(fight.state, goal)}, names what is no longer in the fight:"
            f" {listing(newly, 'and')}. The command goal can settle or remove it"
        )
    if tuple(missing) != goal.missing:
        put(fight, evolve(goal, missing=tuple(missing)))


REACTIONS = (judge_survival, judge_goals)
