"""Momentum: the combat actions of a fan game, on base rules of our own."""

from __future__ import annotations

import math
from collections.abc import Iterable

from tracker.engine.actions.action import Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.ruleset import Ruleset, data_beside
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import (
    HouseRule,
    Stat,
    StatusRule,
    declared_in,
)
from tracker.engine.state.rolls import TWO_D6, RollSpec
from tracker.engine.state.rules import BaseRules, with_derived
from tracker.model.modifiers import Modifier, total_of
from tracker.model.state import Square, Status
from tracker.rules.momentum import (
    contest,
    footwork,
    house,
    move_needs,
    offence,
    statuses,
    values,
    wounds,
    wrestling,
)
from tracker.rules.momentum.footwork import MOVE_ACTION
from tracker.rules.momentum.gunnery import MomentumGunnery
from tracker.rules.momentum.offence import ATTACK_ACTION
from tracker.rules.momentum.presentation import MomentumPresentation
from tracker.rules.momentum.statuses import BROKEN, DOWN
from tracker.rules.momentum.values import (
    ATTACK,
    COORDINATION,
    WILLPOWER,
)


class MomentumBase(BaseRules):
    field_unit = "metres"

    def initiative(self, who: Fighter) -> RollSpec:
        return RollSpec("init", "initiative", who.id, TWO_D6, who.terms(COORDINATION))

    def starting_hp(self, who: Fighter) -> int:
        return who.fight[house.HP]

    def free_hands(self, who: Fighter) -> int:
        gripping = len(wrestling.grabbed_by(who)) if who.fight[house.GRAPPLE_NEEDS_HAND] else 0
        return super().free_hands(who) - gripping

    def stride(self, who: Fighter) -> int:
        return max(0, who.stat(values.SPEED))

    def measure(self, fight: Fight, a: Square, b: Square) -> float:
        return math.dist(a, b)


class Momentum(Ruleset):
    name = "momentum"
    title = "Momentum"

    base, gunnery = MomentumBase(), MomentumGunnery()
    presentation = MomentumPresentation()
    usual_attack, usual_move = "cautious-strike", "move"
    action_cost = ATTACK_ACTION
    check_dice = TWO_D6
    actions = (*offence.ACTIONS, *wrestling.ACTIONS, *footwork.ACTIONS)

    reactions = (
        *wrestling.REACTIONS,
        *wounds.REACTIONS,
        contest.use_up_focus,
        move_needs.spoil_the_run_up,
        offence.give_up_on_willpower_edit,
    )
    recommended = house.RECOMMENDED
    optional_gear = {house.WEAPONS: data_beside(__file__)["weapons"]}
    answer_names = ("points", "location")
    shared_needs = (offence.in_reach,)
    values = declared_in(values, Stat)
    house = declared_in(house, HouseRule)
    statuses = declared_in(statuses, StatusRule)

    def cost_named(self, name: str) -> Cost | None:
        return MOVE_ACTION if name == "move" else super().cost_named(name)

    def difficulty(self, target: Fighter, value: Stat[int]) -> int:
        return target.stat(value) + total_of(contest.hindrances(target, value))

    def action_modifiers(self, call: ActionCall) -> Iterable[Modifier]:
        focus = contest.focus_of(call.actor)
        if call.action in self.actions:  # Our own contests already count the hindrances.
            return [focus]
        return [focus, *contest.hindrances(call.actor, ATTACK)]

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, {DOWN: who.hp_at_most(0), BROKEN: who[WILLPOWER] <= 0})


RULESET = Momentum()
