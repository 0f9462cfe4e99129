"""All that someone might do next, each with its worth."""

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
from tracker.model.errors import Refused
from tracker.tactics.duels import DuelOption, price_of, sets_no_limit
from tracker.tactics.evaluation import Pairing, hp_of, worthwhile
from tracker.tactics.knowledge import CROWD, Knowledge

_LEAST_WORTH = 0.2  # of their best attack; anything less is not worth the table's time
_FRIENDLY_FIRE = 2  # times as bad as the same harm to an enemy is good


class Candidate(NamedTuple):
    worth: float  # for each action that it takes
    price: float
    command: Command
    why: str = ""
    option: DuelOption | None = None  # without one, it can be done only from where they stand


class TurnSoFar:
    """What has been tried so far in one turn."""

    def __init__(self, actor: Fighter) -> None:
        self.actor, self.style = actor, actor[TACTICS]
        self.taken: list[Command] = []
        self.refused: list[Command] = []
        self.has_attacked = self.is_over = False
        self.planned: Candidate | None = None  # what the last move was for, if nothing came between
        rules = book_of(actor.fight)
        self._keeps_to_one = sets_no_limit(rules)
        self.is_spent = self._keeps_to_one and rules.system.action_cost.was_paid_by(actor)

    def allows(self, command: Command, price: float) -> bool:
        """What costs nothing is done once a turn."""
        repeats = self.is_spent if price else any(one.verb == command.verb for one in self.taken)
        return not repeats and command not in self.refused

    def note(self, command: Command) -> None:
        fight = self.actor.fight
        action = book_of(fight).actions[command.verb]
        self.taken.append(command)
        self.has_attacked |= is_attack(action)
        if self._keeps_to_one and price_of(ActionCall(fight, action, self.actor)):
            self.is_spent = True


def is_attack(action: Action) -> bool:
    """The enemy's fire in the Battle Moves is one, though it is the GM's command."""
    return action.intent in (Intent.HARM, Intent.HINDER) or bool(action.check and not action.cost)


class Purse:
    """Which costs the actor can still pay. Each is asked once, for the first action that has it."""

    def __init__(self, actor: Fighter) -> None:
        self.actor, self._known = actor, dict[Cost, bool]()

    def covers(self, cost: Cost, action: Action) -> bool:
        if cost not in self._known:
            try:
                self._known[cost] = (
                    next(cost.unmet(ActionCall(self.actor.fight, action, self.actor)), None) is None
                )
            except NotGivenYet:
                self._known[cost] = True
        return self._known[cost]


def candidates(known: Knowledge, turn: TurnSoFar) -> list[Candidate]:
    """The best first, wherever the actor would have to stand for them."""
    if not known.foes:
        return []
    purse = Purse(known.actor)
    found = [
        Candidate(worth, option.price, option.command, option=option)
        for worth, option in chain(_against_foes(known, purse), _for_friends(known, purse))
        if turn.allows(option.command, option.price)
    ]
    found += ideas(known, turn)
    least = _LEAST_WORTH * known.threat(known.actor, known.main_foe) if found else 0
    kept = (one for one in found if one.worth >= least or (one.option and one.option.damage))
    return sorted(kept, key=lambda one: -one.worth)


def _against_foes(known: Knowledge, purse: Purse) -> Iterator[tuple[float, DuelOption]]:
    actor, duels = known.actor, known.duels
    own, own_hp = known.profile(actor), hp_of(actor)
    for foe in known.foes:
        standing, theirs = duels.advisors[0].standing(actor, foe), known.profile(foe)
        pairing = Pairing(duels, own, theirs, own_hp, hp_of(foe))
        for cost, action in duels.costs(own, theirs, standing).items():
            if purse.covers(cost, action):
                for worth, option in worthwhile(pairing, standing, cost):
                    weight = known.weights[foe.id]
                    yield worth * (weight if option.target else min(1, weight)), option


def _for_friends(known: Knowledge, purse: Purse) -> Iterator[tuple[float, DuelOption]]:
    if not any(purse.covers(action.cost or FREE, action) for action in known.duels.aids):
        return
    own = known.profile(known.actor)
    for friend in known.friends[:CROWD]:
        for option in known.duels.options(own, known.profile(friend).bare, ""):
            heals = any(effect.what == HEALING for effect in option.effects)
            if purse.covers(option.cost, option.action) and not (
                friend.gone or (friend.down and not heals)
            ):
                pairing = known.pairing(friend, known.main_foe)
                on_them = (effect for effect in option.effects if effect.who.id == friend.id)
                yield pairing.worth(on_them) / max(1, option.price), option


def ideas(known: Knowledge, turn: TurnSoFar) -> Iterator[Candidate]:
    return weighed(known, turn, (idea for one in known.duels.advisors for idea in one.ideas(known)))


def weighed(known: Knowledge, turn: TurnSoFar, advised: Iterable[Idea]) -> Iterator[Candidate]:
    """Those of the advisors' ideas that are legal here and now."""
    for idea in advised:
        try:
            call = bind(known.fight, idea.command)
        except Refused:
            continue
        price = price_of(call)
        if turn.allows(idea.command, price) and not judge_as_given(call).reasons:
            worth = _worth_of(known, call.expectations()) if idea.worth is None else idea.worth
            if worth > 0:
                yield Candidate(worth / max(1, price), price, idea.command, idea.why)


def _worth_of(known: Knowledge, effects: Iterable[Expectation]) -> float:
    total, actor = 0.0, known.actor
    for effect in effects:
        if effect.who.id in known.weights:
            total += known.weights[effect.who.id] * known.pairing(actor, effect.who).worth([effect])
        elif effect.who.side == actor.side and effect.what == DAMAGE:
            total -= _FRIENDLY_FIRE * effect.amount
        elif effect.who.side == actor.side:
            total += known.pairing(effect.who, known.main_foe).worth([effect])
    return total
