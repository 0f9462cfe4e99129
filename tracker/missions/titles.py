"""What a goal is called, and whether the players know of it."""

from __future__ import annotations

from tracker.engine.state.common import KNOWN_AS
from tracker.engine.state.names import existing
from tracker.missions.goal_kinds import GOAL_KINDS
from tracker.missions.places import the_place
from tracker.model.state import PARTY, Combatant, Encounter, Goal
from tracker.model.text import listing, plural
from tracker.narration.grammar import fill, the_side


def title_of(state: Encounter, goal: Goal, *, for_players: bool = False) -> str:
    return goal.name or in_words(state, goal, for_players=for_players)


def in_words(state: Encounter, goal: Goal, *, for_players: bool = False) -> str:
    """Return what the goal asks for, such as `Bring Ilse to the Dock`."""
    names = [
        (person.alias or KNOWN_AS.read(person.marks) if for_players else "") or person.name
        for person in _people_named(state, goal)
    ]
    names += [_the_group(state, group) for group in goal.groups]
    terms = {
        "who": fill("the {item}", {"item": goal.item}) if goal.item else listing(names, "and"),
        "place": the_place(goal.place),
        "round": plural(goal.round, "round"),
        "text": goal.text,
    }
    return fill(GOAL_KINDS[goal.kind].title, terms)


def _people_named(state: Encounter, goal: Goal) -> list[Combatant]:
    people = (state.combatants.get(key) or state.departed.get(key) for key in goal.people)
    return list(filter(None, people))


def _the_group(state: Encounter, group: str) -> str:
    return the_side(group) if group in state.sides else f"every {group.strip('* ') or 'one'}"


def number_of(state: Encounter, goal: Goal) -> int:
    return list(state.goals).index(goal.id) + 1


def reference_to(state: Encounter, goal: Goal) -> str:
    """Return the goal's title if a command could name it by that, and otherwise its number."""
    title = title_of(state, goal)
    others = (title_of(state, other) for other in state.goals.values() if other.id != goal.id)
    is_unclear = title.isdecimal() or existing(title, others)
    return str(number_of(state, goal)) if is_unclear else title


def is_shown_to_players(state: Encounter, goal: Goal) -> bool:
    """Say whether it is the players' own goal, and gives away nothing that is hidden."""
    is_theirs = goal.side == PARTY or any(
        person.pc and person.side == goal.side for person in state.combatants.values()
    )
    names_the_hidden = not goal.name and any(person.hidden for person in _people_named(state, goal))
    return is_theirs and not (goal.hidden or names_the_hidden)
