"""Momentum: the combat actions of a fan game, on base rules of our own."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.actions.action import Cost
from tracker.engine.ruleset import Column, Row, Ruleset, StatusRule, with_derived
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import (
    COUNT,
    NAME,
    SWITCH,
    WHOLE,
    ListOf,
    Number,
    Setting,
    Source,
    numbers,
)
from tracker.engine.state.rolls import TWO_D6, RollSpec
from tracker.model.state import Status
from tracker.rules.momentum import footwork, offence, wrestling
from tracker.rules.momentum.footwork import MOVE_ACTION, SPEEDS, metres
from tracker.rules.momentum.offence import ATTACK_ACTION, LOCATIONS

SKILLS = ("attack", "defence", "athletics", "persuasion", "resolve", "coordination", "mobility")
_HOUSE = Source.HOUSE


def _from_house(key: str) -> Setting:
    return Setting(key, COUNT, lambda who: who.fight.house(key))


_DEFAULTS = {"willpower": 10, "speed": 6, "size": 2, "hands": 2, "reach": 2}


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
    values = (
        Setting("momentum", WHOLE, lambda who: who.fight.house("momentum"), lasting=False),
        *numbers(*SKILLS),
        *map(_from_house, _DEFAULTS),
        *(Setting(speed, COUNT) for speed in SPEEDS[1:]),
        Setting("wounds", ListOf(NAME), ()),
    )
    house = (
        Setting("ask_points", SWITCH, False, "The screen asks for the points, and not the dice"),
        Setting("focus", WHOLE, 1, "What being focused adds to the next check"),
        Setting("momentum", WHOLE, 1, "The momentum one starts with"),
        Setting("hp", COUNT, 20, "A newcomer's HP"),
        Setting("severity", WHOLE, 1, "Severity unarmed, or of an item with none set"),
        Setting("enc", COUNT, 1, "The `enc` of an item with none set"),
        *(Setting(key, COUNT, value, f"The usual {key}") for key, value in _DEFAULTS.items()),
        Setting("grab_needs_hand", SWITCH, True, "Disarm's `grab` needs an empty hand"),
        Setting("grapple_needs_hand", SWITCH, True, "Grapple needs an empty hand"),
        Setting(
            "wrestling_costs", SWITCH, True, "A failed Grapple, Escape or Shove costs momentum"
        ),
        Setting("shove_size", COUNT, 1, "What each point of difference in Size adds to a Shove"),
        Setting("shove_metres", Number(0, 10), 1, "How far back each point of a Shove drives"),
    )
    statuses = (
        StatusRule("focused", "+1 on the next check", good=True),
        StatusRule("grabbed", "Neither moves until an escape or a release", source=_HOUSE),
        StatusRule("prone", "Must stand before moving", source=_HOUSE),
        StatusRule("broken", "No willpower left", source=_HOUSE),
        StatusRule("down", "No HP left", out=True, source=_HOUSE),
    )
    columns = (
        Column("Mom", lambda who: f"{who['momentum']:+}"),
        Column("Will", lambda who: str(who["willpower"])),
    )

    def initiative(self, who: Fighter) -> RollSpec:
        return RollSpec("init", f"{who}'s initiative", who, TWO_D6, who.terms("coordination"))

    def starting_hp(self, who: Fighter) -> int:
        return int(who.fight.house("hp"))

    def cost_named(self, name: str) -> Cost | None:
        return MOVE_ACTION if name == "move" else super().cost_named(name)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, down=who.hp_at_most(0), broken=who["willpower"] <= 0)

    def settle(self, fight: Fight) -> None:
        wrestling.settle_grabs(fight)

    def left_this_turn(self, who: Fighter) -> str:
        left = [cost.label for cost in (MOVE_ACTION, ATTACK_ACTION) if not who.spent(cost.label)]
        return ", ".join(left) or "nothing"

    def sheet(self, who: Fighter) -> Iterable[Row]:
        trained = [f"{skill.title()} {who.stat(skill)}" for skill in SKILLS if who.stat(skill)]
        yield "Skills", ", ".join(trained) or "none"
        body = [key for key in (*SPEEDS, "size", "reach") if who[key] is not None]
        yield "Body", ", ".join(f"{key.title()} {who.stat(key)}" for key in body)
        by_location: dict[str, list[str]] = {location: [] for location in LOCATIONS}
        for wound in who["wounds"]:
            location, _, severity = wound.partition(" ")
            by_location.setdefault(location, []).append(severity)
        wounds = [f"{where} {'+'.join(all_)}" for where, all_ in by_location.items() if all_]
        yield "Wounds", ", ".join(wounds) or "none"

    def facing(self, actor: Fighter, target: Fighter) -> str:
        far = metres(actor.at, target.at)
        return f"Defence {target.stat('defence')}" + ("" if far is None else f", {far:.1f} m")


RULESET = Momentum()
