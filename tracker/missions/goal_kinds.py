"""The kinds of goal: what each names, how it is worded, and when it is done or fails."""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from typing import Literal, NamedTuple

from tracker.engine.actions.params.people import is_in_group
from tracker.engine.mechanics import items
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.mechanics.ongoing import is_dead
from tracker.engine.state.common import DAMAGE_DONE, FLED, HACKED, TOOK_NO_PART, YIELDED
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.missions import places
from tracker.model.state import Combatant, Feature, Goal, GoalState
from tracker.model.text import fold

Subject = Literal["who", "item", "place", "module", "round", "text"]
Judge = Callable[[Fight, Goal], GoalState]


class GoalKind(NamedTuple):
    summary: str
    title: str  # with a gap for each subject
    subjects: tuple[Subject, ...]
    judge: Judge


GOAL_KINDS: dict[str, GoalKind] = {}


def goal_kind(title: str, summary: str, *subjects: Subject) -> Callable[[Judge], None]:
    """Declare a kind of goal. The decorated function gives it its name, and judges it."""

    def declare(judge: Judge) -> None:
        GOAL_KINDS[judge.__name__] = GoalKind(summary, title, subjects, judge)

    return declare


def is_named_by(fight: Fight, goal: Goal, person: Combatant) -> bool:
    """Say whether the goal is about this person. A side to defeat leaves out its bystanders."""
    if person.id in goal.people:
        return True
    is_in_a_group = any(is_in_group(person, group, fight.state.sides) for group in goal.groups)
    return is_in_a_group and (person.takes_part or goal.kind != "defeat")


def people_of(fight: Fight, goal: Goal) -> list[Fighter]:
    return [who for who in fight.everyone if is_named_by(fight, goal, who.record)]


def items_named(fight: Fight, name: str) -> list[LocatedItem]:
    carried = (thing for who in fight.everyone for thing in items.carried(who))
    return [thing for thing in (*items.on_floor(fight), *carried) if fold(thing.name) == fold(name)]


def module_of(fight: Fight, goal: Goal) -> Feature | None:
    namesakes = (part for part in places.modules(fight) if fold(part.name) == fold(goal.place))
    return next(namesakes, None)


def standing(fight: Fight, side: str) -> list[Fighter]:
    members = (who for who in fight.everyone if who.side == side and who.record.takes_part)
    return [who for who in members if not who.down]


def departed_fighters(fight: Fight) -> list[Combatant]:
    """Return those who were removed while they were fighting."""
    departed = fight.state.departed.values() if fight.state.round else ()
    return [person for person in departed if not TOOK_NO_PART.read(person.marks)]


def _required_deeds(fight: Fight, side: str) -> list[Goal]:
    """Return a side's required goals, but for those to protect someone, which wait for the rest."""
    goals = (goal for goal in fight.state.goals.values() if goal.side == side)
    return [goal for goal in goals if not goal.optional and goal.kind != "protect"]


def _done_if(condition: object) -> GoalState:
    return "done" if condition else "open"


@goal_kind("Defeat {who}", "put someone, or a whole side, out of the fight", "who")
def defeat(fight: Fight, goal: Goal) -> GoalState:
    people = people_of(fight, goal)
    removed = [person for person in departed_fighters(fight) if is_named_by(fight, goal, person)]
    return _done_if((people or removed) and all(who.down for who in people))


def is_next_in_line(fight: Fight, goal: Goal) -> bool:
    """Say whether the required goals that its side had before this one are all done."""
    required = _required_deeds(fight, goal.side)
    earlier = takewhile(lambda other: other.id != goal.id, fight.state.goals.values())
    return all(other.state == "done" for other in earlier if other in required)


@goal_kind("Reach {place}", "get everyone to a place, once the earlier goals are done", "place")
def reach(fight: Fight, goal: Goal) -> GoalState:
    members = set(standing(fight, goal.side)) if is_next_in_line(fight, goal) else set()
    return _done_if(members and members <= places.people_in(fight, goal.place))


@goal_kind("Bring {who} to {place}", "get someone, or an item, to a place", "who", "item", "place")
def bring(fight: Fight, goal: Goal) -> GoalState:
    people, there = people_of(fight, goal), places.people_in(fight, goal.place)
    if goal.item:
        squares = places.squares_of(fight, goal.place)
        return _done_if(
            any(
                thing.owner in there and not is_in_enemy_hands(thing, goal.side)
                if thing.owner
                else thing.at in squares
                for thing in items_named(fight, goal.item)
            )
        )
    if any(map(is_dead, people)):
        return "failed"
    return _done_if(people and there.issuperset(people))


def is_in_enemy_hands(thing: LocatedItem, side: str) -> bool:
    owner = thing.owner
    return bool(owner and owner.side != side and owner.record.takes_part and not owner.helpless)


@goal_kind("Wreck {place}", "damage a module", "module")
def wreck(fight: Fight, goal: Goal) -> GoalState:
    module = module_of(fight, goal)
    return _done_if(module and DAMAGE_DONE.of(module))


@goal_kind("Hack {place}", "hack a module", "module")
def hack(fight: Fight, goal: Goal) -> GoalState:
    module = module_of(fight, goal)
    return _done_if(module and HACKED.of(module))


@goal_kind("Survive {round}", "have someone standing as a round ends", "round")
def survive(fight: Fight, goal: Goal) -> GoalState:
    return _done_if(fight.state.round > goal.round and standing(fight, goal.side))


@goal_kind("Protect {who}", "keep someone from falling until the rest is done", "who")
def protect(fight: Fight, goal: Goal) -> GoalState:
    wards = people_of(fight, goal)
    if any(who.down and not (who.has(FLED) or who.has(YIELDED)) for who in wards):
        return "failed"
    if not wards:
        return "open"
    if deeds := _required_deeds(fight, goal.side):
        return _done_if(all(deed.state == "done" for deed in deeds))
    others = (who for who in fight.everyone if who.side != goal.side and who not in wards)
    enemies = [who for who in others if who.record.takes_part]
    had_enemies = enemies or any(person.side != goal.side for person in departed_fighters(fight))
    return _done_if(had_enemies and all(who.down for who in enemies))


@goal_kind("{text}", "anything else: you say when it is done", "text")
def manual(fight: Fight, goal: Goal) -> GoalState:
    return "open"
