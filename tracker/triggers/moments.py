"""The moments that a trigger can wait for. Each is declared here, and nowhere else."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from tracker.engine.mechanics.clocks import ClockRanOut
from tracker.engine.mechanics.morale import MoraleBroke
from tracker.engine.state.events import (
    Event,
    Fell,
    HpChanged,
    Moved,
    PassBegan,
    PersonEvent,
    RoundBegan,
    TurnBegan,
)
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing
from tracker.missions.judging import GoalSettled
from tracker.triggers.lines import token
from tracker.triggers.subjects import (
    ClockName,
    GoalName,
    People,
    Phase,
    Place,
    Round,
    SideName,
    Subject,
    is_meant,
)

HasCome = Callable[[Fight, Any, Sequence[str]], bool]  # It takes the event and the subject.


class Moment(NamedTuple):
    name: str
    summary: str
    event: type[Event]
    has_come: HasCome
    subject: Subject | None
    repeats: bool
    waits_for_the_result: bool  # whether it is judged when the command ends, and not at once
    is_their_turn: bool  # whether the person who sets it off has the turn
    is_new: bool  # It came after 1.1, so a beginning that also fits an older moment means that.

    @property
    def has_causer(self) -> bool:
        """Say whether a person sets the moment off, so that `{who}` can stand for them."""
        return issubclass(self.event, PersonEvent)

    @property
    def is_about_people(self) -> bool:
        return isinstance(self.subject, People)

    @property
    def has_ids(self) -> bool:
        """Say whether its subject is stored as ids, so that it follows a new name or number."""
        return isinstance(self.subject, People | GoalName)


MOMENTS: dict[str, Moment] = {}


def moment(
    name: str,
    summary: str,
    event: type[Event],
    subject: Subject | None = None,
    *,
    repeats: bool = False,
    waits_for_the_result: bool = False,
    is_their_turn: bool = False,
    is_new: bool = False,
) -> Callable[[HasCome], None]:
    """Declare a moment, with the decorated function as the test of whether it has come."""

    def declare(has_come: HasCome) -> None:
        MOMENTS[name] = Moment(
            name,
            summary,
            event,
            has_come,
            subject,
            repeats,
            waits_for_the_result,
            is_their_turn,
            is_new,
        )

    return declare


def _is_among(who: Fighter, about: Sequence[str]) -> bool:
    return any(is_meant(who, name) for name in about)


_FIRST_OF_A_GROUP = "A side or Goblin* means the first of them"


@moment("phase", "a phase begins", PassBegan, Phase("which phase of the fight?"), is_new=True)
def that_phase_begins(fight: Fight, event: PassBegan, about: Sequence[str]) -> bool:
    return str(fight.state.passes) in about


@moment("every phase", "each phase begins", PassBegan, repeats=True, is_new=True)
def any_phase_begins(fight: Fight, event: PassBegan, about: Sequence[str]) -> bool:
    return True


@moment("round", "a round begins", RoundBegan, Round("which round?"))
def that_round_begins(fight: Fight, event: RoundBegan, about: Sequence[str]) -> bool:
    return str(fight.state.round) in about


@moment("every round", "each round begins", RoundBegan, repeats=True)
def any_round_begins(fight: Fight, event: RoundBegan, about: Sequence[str]) -> bool:
    return True


@moment(
    "turn",
    "someone's turn begins, each time",
    TurnBegan,
    People("whose turn?"),
    repeats=True,
    is_their_turn=True,
)
def their_turn_begins(fight: Fight, event: TurnBegan, about: Sequence[str]) -> bool:
    return not event.who.out and _is_among(event.who, about)


@moment(
    "down",
    "someone falls",
    Fell,
    People(f"who falls? {_FIRST_OF_A_GROUP}"),
    waits_for_the_result=True,
)
def they_fall(fight: Fight, event: Fell, about: Sequence[str]) -> bool:
    return event.who.down and _is_among(event.who, about)


@moment(
    "half",
    "someone is at half HP or less",
    HpChanged,
    People(f"who? {_FIRST_OF_A_GROUP}"),
    waits_for_the_result=True,
)
def they_are_hurt_to_half(fight: Fight, event: HpChanged, about: Sequence[str]) -> bool:
    who, was_hurt = event.who, event.before is not None and event.after < event.before
    return was_hurt and who.hp_at_most((who.record.max_hp or 0) // 2) and _is_among(who, about)


@moment(
    "enters",
    "a player character enters a place or a module",
    Moved,
    Place("which place?"),
    waits_for_the_result=True,
)
def a_hero_enters(fight: Fight, event: Moved, about: Sequence[str]) -> bool:
    return event.who.pc and any(existing(name, about) for name in _entered(event))


def _entered(moved: Moved) -> Iterator[str]:
    """Yield the name of each place and feature that the mover entered or passed through."""
    if moved.to_place and moved.to_place != moved.from_place:
        yield moved.to_place
    trodden = {moved.to_square, *moved.path}
    for feature in moved.who.fight.features():
        if moved.from_square not in feature.squares and not feature.squares.isdisjoint(trodden):
            yield feature.name


@moment("clock", "a clock runs out", ClockRanOut, ClockName("which clock?"))
def that_clock_runs_out(fight: Fight, event: ClockRanOut, about: Sequence[str]) -> bool:
    return existing(event.name, about) is not None


@moment("won", "a goal is done", GoalSettled, GoalName("which goal?"), is_new=True)
def that_goal_is_done(fight: Fight, event: GoalSettled, about: Sequence[str]) -> bool:
    return event.goal.state == "done" and token(event.goal.id) in about


@moment("lost", "a goal fails", GoalSettled, GoalName("which goal?"), is_new=True)
def that_goal_fails(fight: Fight, event: GoalSettled, about: Sequence[str]) -> bool:
    return event.goal.state == "failed" and token(event.goal.id) in about


@moment("broken", "a side's morale breaks", MoraleBroke, SideName("whose morale?"), is_new=True)
def that_side_breaks(fight: Fight, event: MoraleBroke, about: Sequence[str]) -> bool:
    return event.side in about
