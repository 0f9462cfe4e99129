"""All that someone might do next, each with its worth."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from tracker.engine.actions.action import FREE, Action, Cost
from tracker.engine.actions.call import ActionCall, NotGivenYet
from tracker.engine.actions.effects import HEALING, Effect
from tracker.engine.advice import Idea
from tracker.engine.legality import bind, judge_as_given
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.common import ACTED, DAMAGE, TACTICS
from tracker.engine.state.fighter import Fighter
from tracker.model.errors import Refused
from tracker.tactics.duels import Option
from tracker.tactics.outlook import CROWD, Knowledge
from tracker.tactics.worth import ranked

_LEAST_WORTH = 0.2  # of their best attack; anything less is not worth the table's time
_FRIENDLY_FIRE = 2  # times as bad as the same harm to an enemy is good


class Candidate(NamedTuple):
    worth: float  # for each action that it takes
    price: float
    command: Command
    why: str = ""
    option: Option | None = None  # without one, it can be done only from where they stand


class Turn:
    """What has been tried so far in one turn."""

    def __init__(self, actor: Fighter) -> None:
        self.actor, self.style = actor, actor[TACTICS]
        self.taken: list[Command] = []
        self.refused: list[Command] = []
        self.has_attacked = False

    def allows(self, command: Command, price: float) -> bool:
        """What costs nothing is done once a turn."""
        repeats = not price and any(one.verb == command.verb for one in self.taken)
        return not repeats and command not in self.refused


class Purse:
    """Which costs the actor can still pay. Each is asked once."""

    def __init__(self, actor: Fighter) -> None:
        self.actor, self._known = actor, dict[object, bool]()

    def covers(self, action: Action, cost: Cost) -> bool:
        # A cost that can be paid for most actions may bar some, by their intent or their verb.
        if (key := (cost, action.intent)) not in self._known:
            self._known[key] = self._can_pay(action, cost)
        return self._known[key]

    def _can_pay(self, action: Action, cost: Cost) -> bool:
        actor = self.actor
        if type(cost) is Cost and cost is book_of(actor.fight).system.action_cost and actor[ACTED]:
            return False  # the rules set no limit, so the tracker keeps to one action
        try:
            return next(cost.unmet(ActionCall(actor.fight, action, actor)), None) is None
        except NotGivenYet:
            return True


def candidates(known: Knowledge, turn: Turn) -> list[Candidate]:
    """The best first, wherever the actor would have to stand for them."""
    if not known.foes:
        return []
    purse = Purse(known.actor)
    found = [
        Candidate(worth, option.price, option.command, option=option)
        for worth, option in chain(_against_foes(known, purse), _for_friends(known, purse))
        if purse.covers(option.call.action, option.cost)
        and turn.allows(option.command, option.price)
    ]
    ideas = (idea for advisor in known.duels.advisors for idea in advisor.ideas(known))
    found += weighed(known, turn, ideas)
    least = _LEAST_WORTH * known.threat(known.actor, known.main_foe) if found else 0
    worthwhile = (one for one in found if one.worth >= least or (one.option and one.option.damage))
    return sorted(worthwhile, key=lambda one: -one.worth)


def _against_foes(known: Knowledge, purse: Purse) -> Iterator[tuple[float, Option]]:
    actor, duels = known.actor, known.duels
    for foe in known.foes:
        standing = duels.advisors[0].standing(actor, foe)
        pair = known.profile(actor), known.profile(foe)
        if not any(purse.covers(action, cost) for action, cost in duels.costs(*pair, standing)):
            continue
        weight = known.weights[foe.id]
        for worth, option in ranked(known.pairing(actor, foe), standing):
            yield worth * (weight if option.target else min(1, weight)), option


def _for_friends(known: Knowledge, purse: Purse) -> Iterator[tuple[float, Option]]:
    if not any(purse.covers(action, action.cost or FREE) for action in known.duels.aids):
        return
    own = known.profile(known.actor)
    for friend in known.friends[:CROWD]:
        for option in known.duels.options(own, known.profile(friend), ""):
            heals = any(effect.what == HEALING for effect in option.effects)
            if not (friend.gone or (friend.down and not heals)):
                pairing = known.pairing(friend, known.main_foe)
                on_them = (effect for effect in option.effects if effect.who.id == friend.id)
                yield pairing.worth(on_them) / max(1, option.price), option


def weighed(known: Knowledge, turn: Turn, ideas: Iterable[Idea]) -> Iterator[Candidate]:
    """Those of the advisors' ideas that are legal here and now."""
    for idea in ideas:
        try:
            call = bind(known.fight, idea.command)
        except Refused:
            continue
        price = call.action.cost.price(call) if call.action.cost else 0
        if turn.allows(idea.command, price) and not judge_as_given(call).reasons:
            worth = _worth_of(known, call.effects()) if idea.worth is None else idea.worth
            if worth > 0:
                yield Candidate(worth / max(1, price), price, idea.command, idea.why)


def _worth_of(known: Knowledge, effects: Iterable[Effect]) -> float:
    total, actor = 0.0, known.actor
    for effect in effects:
        if effect.who.id in known.weights:
            total += known.weights[effect.who.id] * known.pairing(actor, effect.who).worth([effect])
        elif effect.who.side == actor.side and effect.what == DAMAGE:
            total -= _FRIENDLY_FIRE * effect.amount
        elif effect.who.side == actor.side:
            total += known.pairing(effect.who, known.main_foe).worth([effect])
    return total
