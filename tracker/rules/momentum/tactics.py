"""Advice on playing Momentum well, for the automatic tactics."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

from tracker.engine.advice import (
    OWED,
    Advisor,
    Attack,
    DuelSetup,
    Idea,
    Job,
    MoveOption,
    Occasion,
    Outlook,
    Stakes,
    Travel,
)
from tracker.engine.mechanics import terrain
from tracker.engine.state.command import Command
from tracker.engine.state.common import ROUT
from tracker.engine.state.fighter import Fighter
from tracker.rules.momentum import house, routes, wounds, wrestling
from tracker.rules.momentum.footwork import MOVE_ACTION
from tracker.rules.momentum.statuses import FOCUSED, GRABBED, PRONE
from tracker.rules.momentum.values import COORDINATION, MOBILITY, MOMENTUM, SPEED, WILLPOWER, WOUNDS

# A point of momentum adds 1 to a wound dealt later, and takes 1 off each wound until then.
# Those strikes may miss, so in all it is worth about 1 HP.
_WORTH_OF_A_POINT = 1.0
_ROUNDS_IN_A_GRAB = 2
_DECISIVE_LEAD = 3  # the lead at which simple tactics make a Decisive Strike


def _worth_of_momentum(momentum: float, stakes: Stakes) -> float:
    """Momentum counts up to the lead that would fell either fighter."""
    theirs = stakes.rival[MOMENTUM]
    return _WORTH_OF_A_POINT * min(theirs + stakes.rival_hp, max(theirs - stakes.own_hp, momentum))


def _worth_of_willpower(willpower: float, stakes: Stakes) -> float:
    """It is halved, since lost willpower and lost HP do not add up to one defeat."""
    fight = stakes.bearer.fight
    share_left = (1 + max(0, willpower)) / (1 + fight[house.WILLPOWER])
    return math.log(share_left) * stakes.own_hp / 2 if fight[ROUT] else 0


def _worth_of_being_grabbed(_: float, stakes: Stakes) -> float:
    """The penalty weighs on both fighters' strikes, and neither of them can Reposition."""
    penalty = stakes.bearer.fight[house.GRABBED_PENALTY]
    a_round = 2 * penalty + _reposition_gain(stakes.bearer) - _reposition_gain(stakes.rival)
    return -_WORTH_OF_A_POINT * a_round * min(_ROUNDS_IN_A_GRAB, stakes.actions_left)


class _Duel(DuelSetup):
    unweighed = (WOUNDS, WILLPOWER, FOCUSED, *wounds.EFFECTS.values())


class MomentumAdvisor(Advisor):
    duel = _Duel()
    rewards_moving = True
    resources = {
        MOMENTUM: _worth_of_momentum,
        WILLPOWER: _worth_of_willpower,
        GRABBED: _worth_of_being_grabbed,
    }

    def ideas(self, outlook: Outlook, occasion: Occasion) -> Iterator[Idea]:
        actor = outlook.actor
        if occasion is not Occasion.TURN:
            return
        if actor.has(PRONE):
            yield Idea(Command("stand"), "they are prone", OWED)
        elif actor.at is None and not actor[MOVE_ACTION.used] and _reposition_gain(actor) > 0:
            yield Idea(Command("reposition"), "to build momentum", OWED)

    def ways(self, who: Fighter) -> list[MoveOption]:
        held = who.has(GRABBED) or who.has(PRONE) or wrestling.grabbed_by(who)
        if who[MOVE_ACTION.used] or held or who.at is None:
            return []
        walls, speed = terrain.barriers(who.fight).to_feet, min(20, max(0, who.stat(SPEED)))
        ways = [MoveOption("move", partial(routes.lengths_within, who.at, walls, speed))]
        if (gain := _reposition_gain(who)) > 0:
            ways.append(
                MoveOption(
                    "reposition", partial(routes.lengths_within, who.at, walls, speed / 2), gain
                )
            )
        return ways

    def steps_for(self, actor: Fighter, job: Job) -> Iterator[Command]:
        match job:
            case Travel() if actor.has(PRONE):
                yield Command("stand")
            case Attack(foe) if actor[MOMENTUM] - foe[MOMENTUM] >= _DECISIVE_LEAD:
                yield Command("decisive-strike", {"target": foe.id})
        yield from super().steps_for(actor, job)


def _reposition_gain(who: Fighter) -> int:
    return max(who.stat(COORDINATION), who.stat(MOBILITY))


ADVISOR = MomentumAdvisor()
