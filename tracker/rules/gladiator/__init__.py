"""Gladiator: a duel's table of offensive actions, on base rules of our own."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations

from tracker.engine.actions.action import Cost
from tracker.engine.actions.call import ActionCall
from tracker.engine.mechanics import ties
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import (
    HouseRule,
    Stat,
    StatusRule,
    declared_in,
)
from tracker.engine.state.rules import BaseRules, with_derived
from tracker.model.modifiers import Modifier
from tracker.model.state import Status
from tracker.rules.gladiator import (
    budget,
    footwork,
    guards,
    house,
    ladder,
    poise,
    showmanship,
    statuses,
    strikes,
    values,
)
from tracker.rules.gladiator.presentation import GladiatorPresentation
from tracker.rules.gladiator.statuses import DOWN, RESTRAINED
from tracker.rules.gladiator.terms import RANGES


class GladiatorBase(BaseRules):
    field_unit = ""

    def starting_hp(self, who: Fighter) -> int:
        return who.fight[house.HP]

    def actions_a_turn(self, who: Fighter) -> float:
        return who[values.BUDGET]

    def free_hands(self, who: Fighter) -> int:
        return super().free_hands(who) - len(ties.held_by(who, RESTRAINED))


class Gladiator(Ruleset):
    name = "gladiator"
    title = "Gladiator"

    base = GladiatorBase()
    presentation = GladiatorPresentation()
    usual_attack, usual_move = "light-strike", "maneuver"
    action_cost = budget.Price(1, offensive=False)
    actions = (
        *strikes.ACTIONS,
        *footwork.ACTIONS,
        *showmanship.ACTIONS,
        guards.guard,
        guards.show_guards,
        ladder.range_,
    )

    reactions = (
        *budget.REACTIONS,
        *guards.REACTIONS,
        *footwork.REACTIONS,
        *showmanship.REACTIONS,
        *poise.REACTIONS,
    )
    answer_names = ("guard", "guess", "resist")
    recommended = house.RECOMMENDED
    shared_needs = tuple(map(ladder.at_range, RANGES))
    values = declared_in(values, Stat)
    house = declared_in(house, HouseRule)
    statuses = declared_in(statuses, StatusRule)

    def cost_named(self, name: str) -> Cost | None:
        priced = name.removesuffix(" momentum")
        if priced.replace(".", "", 1).isdecimal() and len(priced) < 6:
            return budget.Price(float(priced), f"{priced} momentum", offensive=False)
        return super().cost_named(name)

    def setup_commands(self, fight: Fight) -> Iterable[Command]:
        for first, second in combinations(fight.everyone, 2):
            if (rung := ladder.between(first, second)) != fight[house.START_RANGE]:
                yield Command("range", {"one": (first.id,), "other": (second.id,), "range": rung})

    def action_modifiers(self, call: ActionCall) -> Iterable[Modifier]:
        return poise.shot_modifiers(call)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, {DOWN: who.hp_at_most(0)})


RULESET = Gladiator()
