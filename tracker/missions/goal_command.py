"""The `goal` command, which sets, lists, settles and removes goals."""

from __future__ import annotations

from collections.abc import Callable

from attrs import evolve

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.params.values import Choice, Typed
from tracker.engine.mechanics.morale import side_names
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.kinds import NAME, Number
from tracker.engine.state.names import existing
from tracker.missions import judging
from tracker.missions.goal_kinds import GOAL_KINDS, Subject, people_of
from tracker.missions.judging import GoalRemoved
from tracker.missions.params import (
    GoalParam,
    GoalText,
    ModuleParam,
    Named,
    NamedParam,
    PlaceParam,
    Terms,
)
from tracker.missions.titles import in_words, is_shown_to_players, number_of, title_of
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Encounter, Goal
from tracker.model.text import listing
from tracker.narration.grammar import the_side

_LIST = "list"
_TASKS = {
    "done": "say that a goal is done",
    "fail": "say that a goal has failed",
    "reopen": "make a goal open again",
    "show": "tell the players of a hidden goal",
    "hide": "keep a goal from the players",
    "remove": "take a goal away",
    _LIST: "show the goals that are set",
}


class SideOrTask(Choice):
    def read(self, call: ActionCall, text: str) -> str:
        return text.lower() if text.lower() in _TASKS else super().read(call, text)

    def detail(self, call: ActionCall, value: str) -> str:
        return _TASKS.get(value, "set a new goal for this side")


class KindParam(Choice):
    def detail(self, call: ActionCall, value: str) -> str:
        return GOAL_KINDS[value].summary


def _sides_and_tasks(call: ActionCall) -> list[str]:
    return [*side_names(call.fight), *(_TASKS if call.fight.state.goals else ())]


def _sets_a_goal(call: ActionCall) -> bool:
    return call.stated(SIDE) not in (None, *_TASKS)


def _names_a_goal(call: ActionCall) -> bool:
    return call.stated(SIDE) in _TASKS.keys() - {_LIST}


def _takes(subject: Subject, *, without: Subject | None = None) -> Callable[[ActionCall], bool]:
    """Return a test of whether the kind of goal that is being set names this subject."""

    def test(call: ActionCall) -> bool:
        subjects = GOAL_KINDS[kind].subjects if (kind := call.stated(KIND)) else ()
        return subject in subjects and without not in subjects

    return test


SIDE = SideOrTask("side", _sides_and_tasks, default=_LIST, offered=True, prompt="whose goal?")
WHICH = GoalParam("goal", prompt="which one?").only_when(_names_a_goal)
KIND = KindParam("kind", GOAL_KINDS, prompt="to do what?").only_when(_sets_a_goal)
WHO = NamedParam("who", prompt="whom?").only_when(_takes("who", without="item"))
WHAT = NamedParam("what", or_an_item=True, prompt="whom, or what?").only_when(_takes("item"))
PLACE = PlaceParam("place", prompt="which place, or X,Y?").only_when(_takes("place"))
MODULE = ModuleParam("module", prompt="which module?").only_when(_takes("module"))
ROUND = Typed(
    "round", Number(low=1), range(1, 7), prompt="until the end of which round?"
).only_when(_takes("round"))
TEXT = GoalText("text", prompt="in what words?").only_when(_takes("text"))
OWN_NAME = Typed("name", NAME, keyed=True).optional().only_when(_sets_a_goal)
TERMS = Terms("terms", default=Terms.REQUIRED, offered=True, prompt="on what terms?").only_when(
    _sets_a_goal
)


@action(
    "Goal",
    "Set a goal, such as: goal party reach Dock. Also settle or remove one. Alone, list them",
    params=(SIDE, WHICH, KIND, WHO, WHAT, PLACE, MODULE, ROUND, TEXT, OWN_NAME, TERMS),
    typed_as="[SIDE KIND … [name=TEXT] [optional] [hidden]]",
    generation=3,
)
def goal(call: ActionCall) -> None:
    if _sets_a_goal(call):
        _set(call)
    elif _names_a_goal(call):
        _change(call.fight, call[WHICH].goal, call[SIDE])
    else:
        _list(call)


def described(state: Encounter, goal: Goal) -> str:
    """Return all that the GM may want to know of a goal, in one line."""
    words = in_words(state, goal)
    notes = [
        goal.state,
        "optional" if goal.optional else "",
        "hidden" if goal.hidden else "",
        f"{listing(goal.missing, 'and')} no longer in the fight" if goal.missing else "",
    ]
    title = f"{goal.name}: {words}" if goal.name else words
    whose = f"{number_of(state, goal)}, for {the_side(goal.side)}"
    return f"Goal {whose}: {title} ({', '.join(filter(None, notes))})"


def _list(call: ActionCall) -> None:
    call.recorded, state = False, call.fight.state
    for text in [described(state, goal) for goal in state.goals.values()] or ["No goal is set"]:
        call.fight.say(text)


def _set(call: ActionCall) -> None:
    fight, named = call.fight, call[WHO] or call[WHAT] or Named()
    if len(fight.state.goals) >= limits.GOALS:
        raise Refused(f"A fight holds at most {limits.GOALS} goals")
    if call[ROUND] and call[ROUND] < fight.state.round:
        raise Refused(f"Round {call[ROUND]} is already over")
    names = (other.name for other in fight.state.goals.values())
    if (name := call[OWN_NAME] or "") and existing(name, names):
        raise Refused(f"There is already a goal called {name}")
    new = Goal(
        fight.new_id("g"),
        call[SIDE],
        call[KIND],
        people=tuple(who.id for who in named.people),
        groups=named.groups,
        item=named.item,
        place=call[PLACE] or call[MODULE] or "",
        round=call[ROUND] or 0,
        text=call[TEXT] or "",
        name=name,
        optional="optional" in call[TERMS],
        hidden="hidden" in call[TERMS],
    )
    judging.put(fight, new)
    _announce(fight, new)
    if new.groups and not people_of(fight, new):
        fight.warn(f"Nobody is in {listing(new.groups)} yet")
    if call[MODULE] and not fight.rules.base.in_space:
        fight.warn(f"No action in these rules can {new.kind} a module, so goal done settles it")


def _announce(fight: Fight, goal: Goal) -> None:
    """Log the goal as it now is. In mid-fight, the players hear of one that is theirs."""
    fight.say(described(fight.state, goal))
    if fight.running and is_shown_to_players(fight.state, goal):
        judging.tell_of(fight, goal)


def _change(fight: Fight, goal: Goal, task: str) -> None:
    title = title_of(fight.state, goal)
    match task:
        case "done" | "fail":
            if goal.state == ("done" if task == "done" else "failed"):
                raise Refused(f"{title} is already marked as {goal.state}")
            judging.settle(fight, goal, "done" if task == "done" else "failed")
        case "reopen":
            if goal.state == "open":
                raise Refused(f"{title} is already open")
            _announce(fight, judging.put(fight, evolve(goal, state="open", settled=0)))
        case "show" | "hide":
            if goal.hidden == (task == "hide"):
                raise Refused(f"{title} is {'already' if goal.hidden else 'not'} hidden")
            _announce(fight, judging.put(fight, evolve(goal, hidden=task == "hide")))
        case _:
            fight.say(f"Goal removed: {title}")
            fight.events.announce(GoalRemoved(goal))
            kept = {key: other for key, other in fight.state.goals.items() if key != goal.id}
            fight.change(goals=kept)


def command_that_sets(goal: Goal) -> Command:
    """Return the command that would set this goal afresh."""
    named = goal.people, goal.groups, goal.item
    subjects: dict[Subject, dict[str, object]] = {
        "who": {WHAT.name if goal.kind == "bring" else WHO.name: named},
        "place": {PLACE.name: goal.place},
        "module": {MODULE.name: goal.place},
        "round": {ROUND.name: goal.round},
        "text": {TEXT.name: goal.text},
    }
    args: dict[str, object] = {SIDE.name: goal.side, KIND.name: goal.kind}
    for subject in GOAL_KINDS[goal.kind].subjects:
        args |= subjects.get(subject, {})
    terms = " ".join(["optional"] * goal.optional + ["hidden"] * goal.hidden)
    return Command("goal", args | {OWN_NAME.name: goal.name or None, TERMS.name: terms or None})
