"""Gladiator: a duel's table of offensive actions, on base rules of our own."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.actions.action import ActionCall, Cost
from tracker.engine.ruleset import Column, Row, Ruleset, StatusRule, with_derived
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import (
    COUNT,
    NOTATION,
    SWITCH,
    WHOLE,
    ListOf,
    Number,
    OneOf,
    Setting,
    Source,
    numbers,
    shown,
)
from tracker.model.state import Status
from tracker.rules.gladiator import budget, footwork, guards, ladder, showmanship, strikes

_TENTHS = Number(0, 1000, places=1)


def _momentum(who: Fighter) -> str:
    coming = who["next_momentum"]
    return shown(who["momentum"]) + (f" ({coming:+g})" if coming else "")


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
    shared_needs = tuple(map(ladder.at_range, ladder.RANGES))
    values = (
        Setting("momentum", Number(0, 100_000, places=1), lambda who: who["budget"], lasting=False),
        Setting("next_momentum", Number(-10_000, 10_000, places=1), 0, lasting=False),
        Setting("budget", _TENTHS, lambda who: who.fight.house("budget")),
        Setting("flow", COUNT, 0, lasting=False),
        Setting("stance", OneOf(*strikes.STANCES), "neutral"),
        Setting("guards", ListOf(OneOf(*guards.ZONES)), (), lasting=False),
        Setting("damage", NOTATION, lambda who: who.fight.house("damage")),
        *numbers("attack", "init_bonus", "int_bonus"),
    )
    house = (
        Setting("budget", _TENTHS, 4, "The usual momentum a round"),
        Setting("hp", COUNT, 30, "A newcomer's HP"),
        Setting("damage", NOTATION, 5, "The usual damage"),
        Setting("tn", WHOLE, 10, "The TN of a neutral stance"),
        Setting("stance_shift", WHOLE, 2, "What a stance trades between TN and attack"),
        Setting("guard_cost", Number(1, 1000, places=1), 1, "The momentum a guard costs"),
        Setting("guard_bonus", WHOLE, 6, "What the right guard adds to the TN"),
        Setting("guard_reward", _TENTHS, 1, "The momentum that the right guard earns"),
        Setting("contest_cost", _TENTHS, 1, "The momentum it costs to contest a Maneuver"),
        Setting("break_free_cost", _TENTHS, 1, "The momentum that Break Free costs"),
        Setting("mover_wins_ties", SWITCH, False, "A tie in a contested Maneuver is the mover's"),
        Setting("grappler_wins_ties", SWITCH, False, "A tie in a Grapple is the actor's"),
        Setting("heavy_miss", _TENTHS, 1, "The momentum a missed Heavy Strike costs"),
        Setting("miss_spends_flow", SWITCH, True, "A missed Heavy Strike spends the flow too"),
        Setting("split_either", SWITCH, True, "A guard on Split Strike's second zone matches too"),
        Setting("split_rounding", OneOf(*strikes.ROUNDINGS), "nearest", "How its 80% is rounded"),
        Setting("sunder_guarded", SWITCH, False, "Any guard matches a Sunder"),
        Setting("tempo_out_of_turn", SWITCH, True, "Shift Tempo works out of turn"),
        Setting("late_tempo", SWITCH, False, "Shift Tempo works after one has begun"),
        Setting("start_range", OneOf(*ladder.RANGES), "disengaged-2", "The range of a new pair"),
    )
    statuses = (
        StatusRule(
            "poised", "Its amount is added to the next attack roll", {"attack": 1}, good=True
        ),
        StatusRule("evasive", "Its amount is added to the next TN", {"tn": 1}, good=True),
        StatusRule("restrained", "No Maneuver, Tackle or Lunge"),
        StatusRule("taunted", "Momentum goes only on offensive actions"),
        StatusRule("hurried", "Its amount is added to initiative", {"init": 1}, good=True),
        StatusRule("hesitating", "Its amount comes off initiative", {"init": -1}),
        StatusRule("down", "No HP left", out=True, source=Source.HOUSE),
    )
    columns = (
        Column("Momentum", _momentum),
        Column("Flow", lambda who: str(who["flow"])),
        Column("Guard", lambda who: " ".join(zone[0].upper() for zone in who["guards"])),
    )

    def starting_hp(self, who: Fighter) -> int:
        return int(who.fight.house("hp"))

    def cost_named(self, name: str) -> Cost | None:
        priced = name.removesuffix(" momentum")
        if priced.replace(".", "", 1).isdecimal() and len(priced) < 6:
            return budget.Price(float(priced), f"{priced} momentum", offensive=False)
        return super().cost_named(name)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, down=who.hp_at_most(0))

    def before_action(self, call: ActionCall) -> None:
        if call.action not in (guards.guard, showmanship.shift_tempo):
            call.actor.remember("begun", call.fight.state.passes)

    def begin_round(self, fight: Fight) -> None:
        for who in fight.everyone:
            budget.refill(who)
        for who in fight.order:
            if not who.out:
                guards.offer_guards(who)

    def end_turn(self, who: Fighter) -> None:
        if who.has("taunted") and who["momentum"] and not who.out:
            who.fight.say(
                f"{who} is taunted, but passes with {shown(who['momentum'])} momentum left"
            )

    def end_pass(self, fight: Fight, *, ends_round: bool) -> None:
        for who in fight.everyone:
            if who["guards"]:
                who["guards"] = None

    def settle(self, fight: Fight) -> None:
        footwork.settle_holds(fight)

    def left_this_turn(self, who: Fighter) -> str:
        return f"{shown(who['momentum'])} momentum"

    def describe(self, who: Fighter) -> str:
        return f"{who['stance']} stance"

    def sheet(self, who: Fighter) -> Iterable[Row]:
        yield "Attack", f"d20{who.stat('attack'):+}, damage {who['damage']}, flow {who['flow']}"
        yield "Budget", f"{shown(who['budget'])} a round, {who['next_momentum']:+g} next round"
        yield "Guards", " then ".join(who["guards"]) or "none"

    def facing(self, actor: Fighter, target: Fighter) -> str:
        return f"{ladder.between(actor, target)}, {target['stance']}"

    def field_rows(self, fight: Fight) -> Iterable[Row]:
        return ladder.rows(fight)


RULESET = Gladiator()
