"""For any other game: initiative, hit points, armour class and one plain attack."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.actions.action import FREE, ActionCall, action, check_rule
from tracker.engine.actions.checks import Threshold
from tracker.engine.actions.params import Someone, flag
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.items import carried, kind_of
from tracker.engine.ruleset import Column, Row, Ruleset, StatusRule, with_derived
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import NOTATION, WHOLE, Setting, Source, numbers, read_dice, shown
from tracker.engine.state.rolls import D20, RollSpec
from tracker.model.state import Status

CONDITIONS = (
    "blinded charmed concentrating deafened exhausted frightened grappled incapacitated invisible"
    " paralyzed petrified poisoned prone restrained stunned unconscious"
)


@check_rule("d20 + `attack` vs `ac`")
def attack_check(call: ActionCall) -> Threshold:
    terms = (*call.actor.terms("attack"), *call.situation())
    spec = RollSpec("roll", f"{call.actor}'s attack", call.actor, D20, terms)
    if call.target["ac"] is None:
        bonus = call.target.stat("ac")
        return Threshold(spec, call.fight.house("usual_ac") + bonus, "no AC is set")
    return Threshold(spec, call.target.stat("ac"))


def _damage_dice(who: Fighter) -> object:
    weapons = (kind_of(who.fight, thing.name).get("damage") for thing in carried(who, "held"))
    return next((dice for dice in (who["damage"], *weapons) if dice is not None), None)


@action(
    "Attack",
    "A hit deals the actor's `damage`, or else a held weapon's",
    cost=FREE,
    params=(Someone(), flag("melee")),
    check=attack_check,
    source=Source.HOUSE,
    fires_on=lambda call: [] if call["melee"] else [call.target],
)
def attack(call: ActionCall) -> None:
    actor = call.actor
    if not call.roll().passed:
        return
    if (dice := _damage_dice(actor)) is None:
        prompt = f"{actor} has no damage dice: how much damage?"
        dice = call.fight.ask_text("dmg", prompt, actor).removeprefix("=")
        if not dice:
            call.fight.say(f"A hit, but {actor} has no damage set")
            return
    terms = tuple(actor.modifiers("damage"))
    spec = RollSpec("dmg", f"{actor}'s damage", actor, read_dice(str(dice)), terms)
    harm.strike(actor, call.target, harm.roll_damage(call.target, spec))


class Freeform(Ruleset):
    name = "freeform"
    title = "Freeform"
    credit = "For any game that has no ruleset here. All of it is ours."
    rulings = (
        "Initiative is d20 + `init_bonus`. There is no limit on actions in a turn.",
        "HP is optional and stops at 0, where foes are skipped and player characters are not.",
        "Without HP, the damage taken is totted up instead.",
    )
    usual_attack = "attack"
    actions = (attack,)
    statuses = (
        *(StatusRule(name, source=Source.HOUSE) for name in CONDITIONS.split()),
        StatusRule("dead", "Skipped", out=True, source=Source.HOUSE),
    )
    values = (Setting("ac", WHOLE), *numbers("init_bonus", "attack"), Setting("damage", NOTATION))
    house = (Setting("usual_ac", WHOLE, 10, "The armour class of someone who has none set"),)
    columns = (Column("AC", lambda who: "" if who["ac"] is None else str(who.stat("ac"))),)

    def is_out(self, who: Fighter) -> bool:
        return who.hp_at_most(0) and not who.pc

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, down=who.hp_at_most(0))

    def sheet(self, who: Fighter) -> Iterable[Row]:
        yield "Attack", f"d20{who.stat('attack'):+}, damage {shown(_damage_dice(who)) or 'not set'}"
        yield "Defence", f"AC {shown(who['ac']) or 'not set'}, initiative {who['init_bonus']:+}"


RULESET = Freeform()
