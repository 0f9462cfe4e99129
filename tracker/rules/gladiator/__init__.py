"""Gladiator: a duel's table of offensive actions, on base rules of our own."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.actions.action import ActionCall, Cost
from tracker.engine.ruleset import Column, Row, Ruleset, with_derived
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import (
    HouseRule,
    Stat,
    StatusRule,
    declared_in,
)
from tracker.engine.state.kinds import shown
from tracker.model.state import Status
from tracker.rules.gladiator import (
    budget,
    footwork,
    guards,
    house,
    ladder,
    showmanship,
    statuses,
    strikes,
    values,
)
from tracker.rules.gladiator.statuses import DOWN, TAUNTED
from tracker.rules.gladiator.terms import RANGES
from tracker.rules.gladiator.values import (
    ATTACK,
    BEGUN,
    BUDGET,
    DAMAGE_DICE,
    FLOW,
    GUARDS,
    MOMENTUM,
    NEXT_MOMENTUM,
    STANCE,
)


def _momentum(who: Fighter) -> str:
    coming = who[NEXT_MOMENTUM]
    return shown(who[MOMENTUM]) + (f" ({coming:+g})" if coming else "")


class Gladiator(Ruleset):
    name = "gladiator"
    title = "Gladiator"
    credit = (
        "The thirteen actions and the range ladder are from a gladiator duel's table of offensive"
        " actions. We found no base rules for it, so the budget, guards, TNs and stances are ours."
    )
    rulings = (
        "As a round begins, momentum is the budget plus last round's bonuses, less its penalties."
        " A fighter acts until `next`. Initiative is d20 + `init_bonus`, rolled once.",
        "Every strike, feint and grapple uses up the target's first guard. Unused guards end with"
        " the round. Sunder names no zone, so no guard matches it.",
        "Heavy Strike spends the flow, hit or miss. Split Strike rounds to the nearest.",
        "Restrained forbids Maneuver, Tackle and Lunge until `break-free`, or until the holder"
        " falls or moves away. Several may restrain one fighter, who breaks free of each in turn.",
        "Repositioning twice adds up. It counts for strikes and feints, and not for a grapple.",
        "Someone taunted cannot guard, contest or break free next round.",
        "Shift Tempo works until one has begun: taken any action but it or a guard. The turn then"
        " goes to the highest yet to act, unless its holder has begun.",
    )
    usual_attack, usual_move = "light-strike", "maneuver"
    action_cost = budget.Price(1, offensive=False)
    field_unit = ""
    actions = (
        *strikes.ACTIONS,
        *footwork.ACTIONS,
        *showmanship.ACTIONS,
        guards.guard,
        ladder.range_,
    )
    answer_names = ("guard",)
    shared_needs = tuple(map(ladder.at_range, RANGES))
    values = declared_in(values, Stat)
    house = declared_in(house, HouseRule)
    statuses = declared_in(statuses, StatusRule)
    columns = (
        Column("Momentum", _momentum),
        Column("Flow", lambda who: str(who[FLOW])),
        Column("Guard", lambda who: " ".join(zone[0].upper() for zone in who[GUARDS])),
    )

    def starting_hp(self, who: Fighter) -> int:
        return who.fight[house.HP]

    def cost_named(self, name: str) -> Cost | None:
        priced = name.removesuffix(" momentum")
        if priced.replace(".", "", 1).isdecimal() and len(priced) < 6:
            return budget.Price(float(priced), f"{priced} momentum", offensive=False)
        return super().cost_named(name)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, {DOWN: who.hp_at_most(0)})

    def before_action(self, call: ActionCall) -> None:
        if call.action not in (guards.guard, showmanship.shift_tempo):
            call.actor[BEGUN] = call.fight.state.passes

    def begin_round(self, fight: Fight) -> None:
        for who in fight.everyone:
            budget.refill(who)
        for who in fight.order:
            if not who.out:
                guards.offer_guards(who)

    def end_turn(self, who: Fighter) -> None:
        if who.has(TAUNTED) and who[MOMENTUM] and not who.out:
            who.fight.say(f"{who} is taunted, but passes with {shown(who[MOMENTUM])} momentum left")

    def end_pass(self, fight: Fight, *, ends_round: bool) -> None:
        for who in fight.everyone:
            if who[GUARDS]:
                del who[GUARDS]

    def settle(self, fight: Fight) -> None:
        footwork.settle_holds(fight)

    def left_this_turn(self, who: Fighter) -> str:
        return f"{shown(who[MOMENTUM])} momentum"

    def describe(self, who: Fighter) -> str:
        return f"{who[STANCE]} stance"

    def sheet(self, who: Fighter) -> Iterable[Row]:
        yield "Attack", f"d20{who.stat(ATTACK):+}, damage {who[DAMAGE_DICE]}, flow {who[FLOW]}"
        yield "Budget", f"{shown(who[BUDGET])} a round, {who[NEXT_MOMENTUM]:+g} next round"
        yield "Guards", " then ".join(who[GUARDS]) or "none"

    def facing(self, actor: Fighter, target: Fighter) -> str:
        return f"{ladder.between(actor, target)}, {target[STANCE]}"

    def field_rows(self, fight: Fight) -> Iterable[Row]:
        return ladder.rows(fight)


RULESET = Gladiator()
