"""The commands that someone might give next, each with its worth."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from tracker.engine.actions.action import FREE, Action, Cost
from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.intent import HEALING, Expectation, Intent
from tracker.engine.advice import Idea
from tracker.engine.preconditions import bind, judge_as_given
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE, TACTICS
from tracker.engine.state.fighter import Fighter
from tracker.model import progress
from tracker.model.errors import Refused
from tracker.tactics.duels import DuelOption, price_of, sets_no_limit
from tracker.tactics.evaluation import Pairing, hp_of, worthwhile_options
from tracker.tactics.knowledge import CROWD, Knowledge

# An option worth less than this share of the actor's best attack wastes the table's time.
_LEAST_WORTH = 0.2
_FRIENDLY_FIRE = 2  # the weight of harm to a friend, against the same harm to an enemy


class Candidate(NamedTuple):
    worth: float  # for each action that it takes
    price: float
    command: Command
    why: str = ""
    option: DuelOption | None = None  # None if it works only from where the actor stands


class Decision(NamedTuple):
    command: Command
    why: str = ""
    ends_the_turn: bool = False
    then: Candidate | None = None  # what a move is made for


class TurnSoFar:
    """A record of what has been tried so far in one turn."""

    def __init__(self, actor: Fighter) -> None:
        self.actor, self.style = actor, actor[TACTICS]
        self.taken: list[Command] = []
        self.refused: list[Command] = []
        self.has_attacked = self.is_over = False
        self.planned: Candidate | None = None  # the aim of the last move, if nothing interrupted it
        rules = book_of(actor.fight)
        self._keeps_to_one = sets_no_limit(rules)
        self.is_spent = self._keeps_to_one and rules.system.action_cost.was_paid_by(actor)

    def allows(self, command: Command, price: float) -> bool:
        """Say whether the command may still be tried. A free verb is used only once a turn."""
        repeats = self.is_spent if price else command.verb in (done.verb for done in self.taken)
        return not repeats and command not in self.refused

    def note(self, command: Command) -> None:
        fight = self.actor.fight
        action = book_of(fight).actions[command.verb]
        self.taken.append(command)
        self.has_attacked |= is_attack(action)
        if self._keeps_to_one and price_of(ActionCall(fight, action, self.actor)):
            self.is_spent = True


def is_attack(action: Action) -> bool:
    """Say whether the action is an attack.

    A GM's command with a check, such as the enemy's fire in the Battle Moves, counts as one.
    """
    return action.intent in (Intent.HARM, Intent.HINDER) or bool(action.check and not action.cost)


class AffordableCosts:
    """The costs that the actor can still pay. Each is tested once, on the first action with it."""

    def __init__(self, actor: Fighter) -> None:
        self.actor, self._answers = actor, dict[Cost, bool]()

    def covers(self, cost: Cost, action: Action) -> bool:
        if cost not in self._answers:
            try:
                self._answers[cost] = (
                    next(cost.unmet(ActionCall(self.actor.fight, action, self.actor)), None) is None
                )
            except NotGivenYet:
                self._answers[cost] = True
        return self._answers[cost]


def candidates(knowledge: Knowledge, turn: TurnSoFar) -> list[Candidate]:
    """Return the candidates, best first, wherever the actor would have to stand for them."""
    if not knowledge.foes:
        return []
    affordable = AffordableCosts(knowledge.actor)
    possible = [
        Candidate(worth, option.price, option.command, option=option)
        for worth, option in chain(
            _against_foes(knowledge, affordable), _for_friends(knowledge, affordable)
        )
        if turn.allows(option.command, option.price)
    ]
    possible += ideas(knowledge, turn)
    least = _LEAST_WORTH * knowledge.threat(knowledge.actor, knowledge.main_foe) if possible else 0
    kept = (
        candidate
        for candidate in possible
        if candidate.worth >= least or (candidate.option and candidate.option.damage)
    )
    return sorted(kept, key=lambda candidate: -candidate.worth)


def _against_foes(
    knowledge: Knowledge, affordable: AffordableCosts
) -> Iterator[tuple[float, DuelOption]]:
    actor, duels = knowledge.actor, knowledge.duels
    own, own_hp = knowledge.profile(actor), hp_of(actor)
    for foe in knowledge.foes:
        progress.stop_if_asked()
        position, theirs = duels.advisors[0].relative_position(actor, foe), knowledge.profile(foe)
        pairing = Pairing(duels, own, theirs, own_hp, hp_of(foe))
        for cost, action in duels.costs(own, theirs, position).items():
            if affordable.covers(cost, action):
                for worth, option in worthwhile_options(pairing, position, cost):
                    weight = knowledge.weights[foe.id]
                    yield worth * (weight if option.target else min(1, weight)), option


def _for_friends(
    knowledge: Knowledge, affordable: AffordableCosts
) -> Iterator[tuple[float, DuelOption]]:
    if not any(affordable.covers(action.cost or FREE, action) for action in knowledge.duels.aids):
        return
    own = knowledge.profile(knowledge.actor)
    for friend in knowledge.friends[:CROWD]:
        for option in knowledge.duels.options(own, knowledge.profile(friend).bare, ""):
            heals = any(effect.what == HEALING for effect in option.effects)
            if affordable.covers(option.cost, option.action) and not (
                friend.gone or (friend.down and not heals)
            ):
                pairing = knowledge.pairing(friend, knowledge.main_foe)
                on_them = (effect for effect in option.effects if effect.who.id == friend.id)
                yield pairing.worth(on_them) / max(1, option.price), option


def ideas(knowledge: Knowledge, turn: TurnSoFar) -> Iterator[Candidate]:
    advised = (idea for advisor in knowledge.duels.advisors for idea in advisor.ideas(knowledge))
    return weigh_ideas(knowledge, turn, advised)


def weigh_ideas(
    knowledge: Knowledge, turn: TurnSoFar, advised: Iterable[Idea]
) -> Iterator[Candidate]:
    """Yield a candidate for each of the advisors' ideas that is legal now and worth anything."""
    for idea in advised:
        try:
            call = bind(knowledge.fight, idea.command)
        except Refused:
            continue
        price = price_of(call)
        if turn.allows(idea.command, price) and not judge_as_given(call).reasons:
            worth = _worth_of(knowledge, call.expectations()) if idea.worth is None else idea.worth
            if worth > 0:
                yield Candidate(worth / max(1, price), price, idea.command, idea.why)


def _worth_of(knowledge: Knowledge, effects: Iterable[Expectation]) -> float:
    total, actor = 0.0, knowledge.actor
    for effect in effects:
        if effect.who.id in knowledge.weights:
            total += knowledge.weights[effect.who.id] * knowledge.pairing(actor, effect.who).worth(
                [effect]
            )
        elif effect.what == DAMAGE and not effect.who.is_enemy_of(actor):
            total -= _FRIENDLY_FIRE * effect.amount
        elif effect.who.side == actor.side:
            total += knowledge.pairing(effect.who, knowledge.main_foe).worth([effect])
    return total
