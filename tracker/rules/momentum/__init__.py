"""Momentum: the combat actions of a fan game, on base rules of our own."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.actions.action import Cost
from tracker.engine.ruleset import Column, Row, Ruleset, with_derived
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import (
    HouseRule,
    Stat,
    StatusRule,
    declared_in,
)
from tracker.engine.state.rolls import TWO_D6, RollSpec
from tracker.model.state import Status
from tracker.rules.momentum import footwork, house, offence, statuses, values, wrestling
from tracker.rules.momentum.footwork import MOVE_ACTION, metres
from tracker.rules.momentum.offence import ATTACK_ACTION, LOCATIONS
from tracker.rules.momentum.statuses import BROKEN, DOWN
from tracker.rules.momentum.values import (
    COORDINATION,
    DEFENCE,
    MOMENTUM,
    REACH,
    SIZE,
    SKILLS,
    SPEEDS,
    WILLPOWER,
    WOUNDS,
)


class Momentum(Ruleset):
    name = "momentum"
    title = "Momentum"
    credit = (
        "The eight actions are from a fan game's combat page (Trihex). We found no base rules for"
        " it, so the dice, values, wounds, turn, Grapple and Shove are largely ours."
    )
    rulings = (
        "Each side rolls 2d6 + a skill. The difference is the points, and 0 is a success."
        " `points=N` gives the final result instead.",
        "A wound takes its severity from HP; one under 1 is no wound. 0 willpower is broken.",
        "Initiative is 2d6 + Coordination. A turn has one move action and one attack action.",
        "Positions are whole metres, and distance is a straight line. A running jump carries on"
        " beyond the speed; a standing one is part of it.",
        "A grab needs an empty hand, and ends when the holder falls or is out of reach. Someone"
        " prone must stand before moving. A failed Grapple, Escape or Shove costs momentum.",
        "Several may grab one creature, who escapes from each in turn.",
    )
    usual_attack, usual_move = "cautious-strike", "move"
    action_cost = ATTACK_ACTION
    check_dice = TWO_D6
    field_unit = "metres"
    actions = (*offence.ACTIONS, *wrestling.ACTIONS, *footwork.ACTIONS)
    answer_names = ("points", "location")
    shared_needs = (offence.in_reach,)
    values = declared_in(values, Stat)
    house = declared_in(house, HouseRule)
    statuses = declared_in(statuses, StatusRule)
    columns = (
        Column("Mom", lambda who: f"{who[MOMENTUM]:+}"),
        Column("Will", lambda who: str(who[WILLPOWER])),
    )

    def initiative(self, who: Fighter) -> RollSpec:
        return RollSpec("init", f"{who}'s initiative", who, TWO_D6, who.terms(COORDINATION))

    def starting_hp(self, who: Fighter) -> int:
        return who.fight[house.HP]

    def cost_named(self, name: str) -> Cost | None:
        return MOVE_ACTION if name == "move" else super().cost_named(name)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, {DOWN: who.hp_at_most(0), BROKEN: who[WILLPOWER] <= 0})

    def settle(self, fight: Fight) -> None:
        wrestling.settle_grabs(fight)

    def left_this_turn(self, who: Fighter) -> str:
        left = [cost.label for cost in (MOVE_ACTION, ATTACK_ACTION) if not who[cost.used]]
        return ", ".join(left) or "nothing"

    def sheet(self, who: Fighter) -> Iterable[Row]:
        trained = [f"{skill.name.title()} {who.stat(skill)}" for skill in SKILLS if who.stat(skill)]
        yield "Skills", ", ".join(trained) or "none"
        body = [key for key in (*SPEEDS.values(), SIZE, REACH) if who[key] is not None]
        yield "Body", ", ".join(f"{key.name.title()} {who.stat(key)}" for key in body)
        by_location: dict[str, list[str]] = {location: [] for location in LOCATIONS}
        for wound in who[WOUNDS]:
            location, _, severity = wound.partition(" ")
            by_location.setdefault(location, []).append(severity)
        wounds = [f"{where} {'+'.join(all_)}" for where, all_ in by_location.items() if all_]
        yield "Wounds", ", ".join(wounds) or "none"

    def facing(self, actor: Fighter, target: Fighter) -> str:
        far = metres(actor.at, target.at)
        return f"Defence {target.stat(DEFENCE)}" + ("" if far is None else f", {far:.1f} m")


RULESET = Momentum()
