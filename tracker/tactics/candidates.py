"""The commands that someone might give next, each with its worth."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import chain
from typing import NamedTuple

from tracker.engine.actions.action import FREE, Action, Cost
from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.intent import HEALING, USED_UP, Expectation, Intent
from tracker.engine.advice import OWED, Idea, Occasion
from tracker.engine.mechanics import turns
from tracker.engine.preconditions import bind, judge_as_given
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import DAMAGE, TACTICS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model import progress
from tracker.model.errors import Refused
from tracker.tactics.duel_options import DuelOption, price_of, sets_no_limit
from tracker.tactics.knowledge import CROWD, Knowledge
from tracker.tactics.prices import Pairing, hp_of, worth_of_keeping, worthwhile_options

# An option worth less than this share of the actor's best attack wastes the table's time.
_LEAST_WORTH = 0.2
_LEAST_CHANCE = 0.15
_LAST_RESORT = 0.01  # the worth of a scarce attack that would be better kept
_TOO_SLOW = 0.3  # the share of a delayed blast that counts against someone who can still move
_FRIENDLY_FIRE = 2  # the weight of harm to a friend, against the same harm to an enemy


class Candidate(NamedTuple):
    worth: float  # for each action that it takes
    price: float
    command: Command
    why: str = ""
    option: DuelOption | None = None  # None if it works only from where the actor stands
    pays_later: bool = False

    @property
    def does_damage(self) -> bool:
        return bool(self.option and self.option.damage)

    @property
    def is_a_long_shot(self) -> bool:
        return bool(self.option and self.option.chance < _LEAST_CHANCE)

    @property
    def decision(self) -> Decision:
        is_owed = self.option is None and self.worth >= OWED
        return Decision(self.command, self.why, is_owed=is_owed, pays_later=self.pays_later)


class Decision(NamedTuple):
    command: Command
    why: str = ""
    ends_the_turn: bool = False
    then: Candidate | None = None  # what a move is made for
    is_owed: bool = False  # Nothing else need be considered.
    pays_later: bool = False  # A trial of this one turn would miss its worth.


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

    def continued_in(self, fight: Fight) -> TurnSoFar:
        """Return a copy that goes on in another copy of the fight."""
        turn = copy(self)
        turn.actor, turn.taken = fight.by_id(self.actor.id), self.taken.copy()
        turn.refused = self.refused.copy()
        return turn

    def allows(self, command: Command, price: float) -> bool:
        """Say whether the command may still be tried. A free verb is used only once a turn."""
        repeats = self.is_spent if price else command.verb in (done.verb for done in self.taken)
        return not repeats and command not in self.refused

    def note(self, command: Command) -> None:
        fight = self.actor.fight
        action = book_of(fight).actions[command.verb]
        self.taken.append(command)
        self.has_attacked |= is_attack(action)
        if (cost := book_of(fight).system.action_cost).keeps_count:
            self.is_spent = cost.was_paid_by(self.actor)
        elif self._keeps_to_one and price_of(ActionCall(fight, action, self.actor)):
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
    options = chain(_against_foes(knowledge, affordable), _for_friends(knowledge, affordable))
    is_open = not (turn.refused or turn.is_spent)
    possible = [
        Candidate(worth, option.price, option.command, "", option)
        for worth, option in (() if _has_nothing_left(knowledge, turn, affordable) else options)
        if (is_open and option.price) or turn.allows(option.command, option.price)
    ]
    possible += ideas(knowledge, turn, Occasion.TURN)
    return sorted(possible, key=lambda candidate: -candidate.worth)


def _has_nothing_left(knowledge: Knowledge, turn: TurnSoFar, affordable: AffordableCosts) -> bool:
    """Say whether the attack is made, and has left nothing to pay with or to follow up."""
    if not turn.has_attacked:
        return False
    can_pay = any(affordable.covers(cost, it) for cost, it in knowledge.duels.telling_costs.items())
    return not (can_pay or book_of(knowledge.fight).follow_ups(knowledge.fight))


def worth_the_time(knowledge: Knowledge, ranked: list[Candidate]) -> list[Candidate]:
    least = _LEAST_WORTH * knowledge.threat(knowledge.actor, knowledge.main_foe) if ranked else 0
    return [
        candidate
        for candidate in ranked
        if candidate.does_damage or (candidate.worth >= least and not candidate.is_a_long_shot)
    ]


def _against_foes(
    knowledge: Knowledge, affordable: AffordableCosts
) -> Iterator[tuple[float, DuelOption]]:
    actor, duels = knowledge.actor, knowledge.duels
    own, own_hp = knowledge.profile(actor), hp_of(actor)
    for foe in knowledge.foes:
        progress.stop_if_asked()
        staging, theirs = duels.staging(actor, foe), knowledge.profile(foe)
        pairing, weight = Pairing(duels, own, theirs, own_hp, hp_of(foe)), knowledge.weights[foe.id]
        for cost, action in duels.costs(own, theirs, staging).items():
            if affordable.covers(cost, action):
                for worth, option in worthwhile_options(pairing, staging, cost):
                    if option.is_scarce:
                        worth = max(
                            _LAST_RESORT, worth - _cost_of_using_up(knowledge, option.effects)
                        )
                    yield worth * (weight if option.target else min(1, weight)), option


def _cost_of_using_up(knowledge: Knowledge, effects: Sequence[Expectation]) -> float:
    if not (used_up := sum(effect.amount for effect in effects if effect.what == USED_UP)):
        return 0
    hit = {effect.who.id for effect in effects if effect.what == DAMAGE}
    return worth_of_keeping(used_up, sum(hp_of(foe) for foe in knowledge.foes if foe.id not in hit))


def _for_friends(
    knowledge: Knowledge, affordable: AffordableCosts
) -> Iterator[tuple[float, DuelOption]]:
    if not any(affordable.covers(action.cost or FREE, action) for action in knowledge.duels.aids):
        return
    own = knowledge.profile(knowledge.actor).steady
    for friend in knowledge.friends[:CROWD]:
        for option in knowledge.duels.aid(own, knowledge.profile(friend).bare):
            heals = any(effect.what == HEALING for effect in option.effects)
            if affordable.covers(option.cost, option.action) and not (
                friend.gone or (friend.down and not heals)
            ):
                pairing = knowledge.pairing(friend, knowledge.main_foe)
                on_them = (effect for effect in option.effects if effect.who.id == friend.id)
                yield pairing.worth(on_them) / max(1, option.price), option


def advised(knowledge: Knowledge, occasion: Occasion) -> Iterator[Idea]:
    for advisor in knowledge.duels.advisors:
        yield from advisor.ideas(knowledge, occasion)


def ideas(knowledge: Knowledge, turn: TurnSoFar, occasion: Occasion) -> Iterator[Candidate]:
    """Yield a candidate for each of the advisors' ideas that is legal now and worth anything."""
    for idea in advised(knowledge, occasion):
        try:
            call = bind(knowledge.fight, idea.command)
        except Refused:
            continue
        price = price_of(call)
        is_open = (
            idea.command not in turn.refused if idea.is_extra else turn.allows(idea.command, price)
        )
        if is_open and not judge_as_given(call).reasons:
            if occasion is Occasion.TRIAL:
                yield Candidate(0, price, idea.command, idea.why)
            elif (worth := _worth_of(knowledge, call, idea)) > 0:
                each = worth / max(1, price)
                yield Candidate(each, price, idea.command, idea.why, pays_later=bool(idea.later))


def _worth_of(knowledge: Knowledge, call: ActionCall, idea: Idea) -> float:
    if idea.worth is not None:
        return idea.worth
    actor, effects = knowledge.actor, [*call.expectations(), *idea.later]
    weights = [knowledge.weights.get(effect.who.id, math.inf) for effect in effects]
    total = -_cost_of_using_up(knowledge, effects) * min([1, *weights])
    for effect in effects:
        who = effect.who
        if who.id in knowledge.weights:
            may_get_away = effect.is_delayed and turns.is_yet_to_act(who)
            worth = knowledge.weights[who.id] * knowledge.pairing(actor, who).worth([effect])
            total += worth * _TOO_SLOW if may_get_away else worth
        elif effect.what == DAMAGE and not who.is_enemy_of(actor):
            total -= _FRIENDLY_FIRE * effect.amount
        elif who.side == actor.side:
            total += knowledge.pairing(who, knowledge.main_foe).worth([effect])
    return total
