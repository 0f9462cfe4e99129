"""Playing whole fights, and counting how they end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from attrs import Factory, define, fields

from tracker.engine.rulebook import Rulebook
from tracker.engine.state.command import Command
from tracker.engine.state.common import DICE_MODE, FLED, FOG, YIELDED
from tracker.engine.state.fight import Fight
from tracker.engine.state.questions import StepContext
from tracker.engine.state.recorder import MEANS
from tracker.missions.titles import title_of
from tracker.missions.victory import is_decided, winner
from tracker.model.facts import Damage, Fact, Fall, Outcome
from tracker.model.speedups import altered
from tracker.model.state import Encounter, GoalState
from tracker.tactics.autoplay import AutoPlayer, Choose, Stalemate
from tracker.tactics.policy import choose_quickly

OTHER = "other"  # the cause of harm that no action deals, such as bleeding


class GoalLabel(NamedTuple):
    """What a goal is known by from one fight to the next, where its id may differ."""

    side: str
    kind: str
    name: str
    optional: bool
    repeat: int  # how many earlier goals are just like it


class Means(NamedTuple):
    """A weapon, an action or a status that does damage, and the side that uses it, if any."""

    name: str
    side: str


def goal_labels(state: Encounter) -> dict[str, GoalLabel]:
    """Return each goal's label by its id."""
    labels: dict[str, GoalLabel] = {}
    for goal in state.goals.values():
        label = GoalLabel(goal.side, goal.kind, title_of(state, goal), goal.optional, 0)
        repeat = sum(other._replace(repeat=0) == label for other in labels.values())
        labels[goal.id] = label._replace(repeat=repeat)
    return labels


@define
class Tally:
    """The totals of many fights. They are whole numbers, so the order of adding cannot matter."""

    fights: int = 0
    wins: Counter[str] = Factory(Counter)  # by side
    rounds: Counter[int] = Factory(Counter)  # of the fights that were won
    passes: Counter[int] = Factory(Counter)
    falls: Counter[str] = Factory(Counter)  # by id
    gives_up: Counter[str] = Factory(Counter)
    hp_left: Counter[str] = Factory(Counter)
    actions: Counter[str] = Factory(Counter)  # by verb
    damage: Counter[str] = Factory(Counter)
    fellings: Counter[str] = Factory(Counter)
    damage_by: Counter[Means] = Factory(Counter)
    fellings_by: Counter[Means] = Factory(Counter)
    goals: Counter[tuple[GoalLabel, GoalState]] = Factory(Counter)

    def add(self, other: Tally) -> None:
        self.fights += other.fights
        for field in fields(Tally)[1:]:
            getattr(self, field.name).update(getattr(other, field.name))


def seed_of(run_seed: int, number: int) -> int:
    return int.from_bytes(blake2b(f"{run_seed}/{number}".encode(), digest_size=6).digest())


def play_out(
    state: Encounter, rules: Rulebook, tally: Tally, choose: Choose = choose_quickly
) -> None:
    """Play one fight by the real step, with the tracker playing everyone, and tally it."""
    scene = {**state.scene, DICE_MODE.name: "auto", FOG.name: False}
    fight = Fight(altered(state, scene=scene), rules, StepContext(unread=True))
    player = AutoPlayer(fight, choose)
    if not fight.running and not is_decided(fight):
        player.take(Command("start"))
    stalemate, fell = Stalemate(fight), set[str]()
    last_turn = fight.state
    while fight.running and not is_decided(fight):
        fight.begin_next_command()
        _reveal_last_survivors(fight)
        player.played.clear()
        last_turn = fight.state  # A fight that is won as a round ends does not last into the next.
        player.play_turn(passing_a_win=False)
        _count(fight, rules, tally, fell)
        if not player.played or stalemate.is_reached(fight, fight.recorder.facts):
            break
    tally.fights += 1
    _count_goals(state, fight.state, tally)
    if won := winner(fight):
        tally.wins[won] += 1
        tally.rounds[last_turn.round] += 1
        tally.passes[last_turn.passes] += 1
    for who in filter(None, map(fight.get, state.combatants)):
        gave_up = who.has(FLED) or who.has(YIELDED)
        tally.gives_up[who.id] += gave_up
        tally.falls[who.id] += who.id in fell or (who.down and not gave_up)
        tally.hp_left[who.id] += max(0, who.hp or 0)


def _count_goals(start: Encounter, end: Encounter, tally: Tally) -> None:
    labels = goal_labels(end) | goal_labels(start)
    tally.goals.update((labels[goal.id], goal.state) for goal in end.goals.values())


def _reveal_last_survivors(fight: Fight) -> None:
    """Reveal anyone hidden whose side has nobody else up, since they would never be found."""
    everyone = [person for person in fight.state.combatants.values() if person.takes_part]
    for hidden in [person for person in everyone if person.hidden]:
        in_the_open = (
            person for person in everyone if person.side == hidden.side and not person.hidden
        )
        if all(fight.by_id(person.id).down for person in in_the_open):
            fight.by_id(hidden.id).change(hidden=False)


def _count(fight: Fight, rules: Rulebook, tally: Tally, fell: set[str]) -> None:
    facts = fight.recorder.facts
    for fact in facts:
        if isinstance(fact, Outcome) and fact.is_action and fact.verb in rules.actions:
            tally.actions[fact.verb] += 1
        elif isinstance(fact, Damage):
            tally.damage[_verb_behind(fact, facts, rules)] += fact.amount
            tally.damage_by[_means_behind(fact, fight)] += fact.amount
        elif isinstance(fact, Fall) and fact.who:
            tally.fellings[_verb_behind(fact, facts, rules)] += 1
            tally.fellings_by[_means_behind(fact, fight)] += 1
            fell.add(fact.who.id)


def _verb_behind(fact: Fact, facts: Sequence[Fact], rules: Rulebook) -> str:
    cause = None if fact.cause is None else facts[fact.cause]
    if isinstance(cause, Outcome) and (cause.is_action or cause.verb in rules.actions):
        return cause.verb
    return OTHER


def _means_behind(fact: Fact, fight: Fight) -> Means:
    """Return the weapon or status of the nearest cause that has one, or else the action."""
    causes = list(_causes_of(fact, fight.recorder.facts))
    if not causes:
        return Means(OTHER, "")
    named = (cause for cause in causes if cause.is_action or any(map(cause.terms.get, MEANS)))
    cause = next(named, causes[0])
    name = next(filter(None, map(cause.terms.get, MEANS)), cause.verb)
    user = fight.get(cause.who.id) if cause.who else None
    victim = fact.who.id if isinstance(fact, Damage | Fall) and fact.who else None
    return Means(name, user.side if user and user.id != victim else "")


def _causes_of(fact: Fact, facts: Sequence[Fact]) -> Iterator[Outcome]:
    while fact.cause is not None:
        if isinstance(fact := facts[fact.cause], Outcome):
            yield fact
