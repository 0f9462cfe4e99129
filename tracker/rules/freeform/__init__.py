"""Rules for any other game: initiative, hit points, armour class and one plain attack."""

from __future__ import annotations

from collections.abc import Iterable

from tracker.engine.actions.action import FREE, action, check_rule
from tracker.engine.actions.announcements import Shot
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Threshold
from tracker.engine.actions.expected_damage import blow
from tracker.engine.actions.gunnery import Gunnery
from tracker.engine.actions.intent import Expectation, Intent
from tracker.engine.actions.params.people import TARGET
from tracker.engine.actions.params.values import flag
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.averages import damage_amounts
from tracker.engine.mechanics.choices import ask_text, reading_an_answer
from tracker.engine.mechanics.items import LocatedItem, carried, kind_of
from tracker.engine.presentation import Column, Presentation, Row
from tracker.engine.ruleset import Ruleset
from tracker.engine.state.common import DAMAGE, INIT_BONUS
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import HouseRule, Source, Stat, StatusRule
from tracker.engine.state.kinds import NOTATION, WHOLE, read_dice, shown
from tracker.engine.state.phrases import hit_or_miss
from tracker.engine.state.rolls import D20, RollSpec
from tracker.engine.state.rules import BaseRules, with_derived
from tracker.model.state import Status

CONDITIONS = (
    "blinded charmed concentrating deafened exhausted frightened grappled incapacitated invisible"
    " paralyzed petrified poisoned prone restrained stunned unconscious"
)

DEAD = StatusRule("dead", "Skipped", out=True, source=Source.HOUSE)
DOWN = StatusRule("down")

AC = Stat[int | None]("ac", WHOLE, None, total=True)
ATTACK = Stat("attack", WHOLE, 0)
DAMAGE_DICE = Stat[int | str | None]("damage", NOTATION, None)
USUAL_AC = HouseRule("usual_ac", WHOLE, 10, "The armour class of someone who has none set")

MELEE = flag("melee")


@check_rule("d20 + `attack` vs `ac`")
def attack_check(call: ActionCall) -> Threshold:
    terms = (*call.actor.terms(ATTACK), *call.check_modifiers())
    spec = RollSpec("roll", "attack", call.actor.id, D20, terms)
    if call.target[AC] is None:
        bonus = call.target.stat(AC)
        return Threshold(spec, call.fight[USUAL_AC] + bonus, "no AC is set")
    return Threshold(spec, call.target.stat(AC))


def _weapon(who: Fighter) -> LocatedItem | None:
    """Return the held weapon that the fighter attacks with, unless they have their own `damage`."""
    held = carried(who, "held") if who[DAMAGE_DICE] is None else []
    return next((item for item in held if kind_of(who.fight, item.name).damage is not None), None)


def _damage_dice(who: Fighter) -> int | str | None:
    weapon = _weapon(who)
    return kind_of(who.fight, weapon.name).damage if weapon else who[DAMAGE_DICE]


def _damage_spec(who: Fighter, dice: int | str) -> RollSpec:
    return RollSpec("dmg", "damage", who.id, read_dice(dice), tuple(who.modifiers(DAMAGE)))


def _expected_damage(call: ActionCall) -> list[Expectation]:
    if (dice := _damage_dice(call.actor)) is None:
        return []
    return [blow(call, call.target, damage_amounts(_damage_spec(call.actor, dice)), call.chance)]


@action(
    "Attack",
    "A hit deals the actor's `damage`, or else a held weapon's",
    cost=FREE,
    params=(TARGET, MELEE),
    check=attack_check,
    source=Source.HOUSE,
    announces=lambda call: (
        [] if call[MELEE] else [Shot(call.actor, call.target, _weapon(call.actor))]
    ),
    intent=Intent.HARM,
    expects=_expected_damage,
    told=hit_or_miss("attack {target}"),
)
def attack(call: ActionCall) -> None:
    actor = call.actor
    call.fight.recorder.mention("with", _weapon(actor))
    if not call.roll().passed:
        return
    if (dice := _damage_dice(actor)) is None:
        prompt = f"{actor} has no damage dice: how much damage?"
        dice = ask_text(call.fight, "dmg", prompt, actor).removeprefix("=")
        if not dice:
            call.fight.say(f"A hit, but {actor} has no damage set")
            return
    with reading_an_answer():
        spec = _damage_spec(actor, dice)
    harm.strike(actor, call.target, harm.roll_damage(call.target, spec))


class FreeformBase(BaseRules):
    def is_out(self, who: Fighter) -> bool:
        return who.hp_at_most(0) and not who.pc


class FreeformGunnery(Gunnery):
    """Someone's own `damage` is their weapon, whatever they hold."""

    def assumes_a_gun(self, who: Fighter) -> bool:
        return who[DAMAGE_DICE] is not None

    def damage_spec(self, who: Fighter, gun: LocatedItem, usual: int) -> RollSpec:
        own = who[DAMAGE_DICE]
        return super().damage_spec(who, gun, usual) if own is None else _damage_spec(who, own)


class FreeformPresentation(Presentation):
    credit = "For any game that has no ruleset here. All of it is ours."
    rulings = (
        "Initiative is d20 + `init_bonus`. There is no limit on actions in a turn.",
        "HP is optional and stops at 0, where foes are skipped and player characters are not.",
        "Without HP, the damage taken is totted up instead.",
    )
    numbers = (AC, ATTACK, DAMAGE_DICE, INIT_BONUS)
    columns = (Column("AC", lambda who: "" if who[AC] is None else str(who.stat(AC))),)

    def unused_words(self, fight: Fight) -> Iterable[str]:
        """Only a system that has joined this one cares whether an attack is a shot."""
        return () if "+" in fight.state.rules else (MELEE.name,)

    def sheet(self, who: Fighter) -> Iterable[Row]:
        yield "Attack", f"d20{who.stat(ATTACK):+}, damage {shown(_damage_dice(who)) or 'not set'}"
        yield "Defence", f"AC {shown(who[AC]) or 'not set'}, initiative {who[INIT_BONUS]:+}"


class Freeform(Ruleset):
    name = "freeform"
    title = "Freeform"

    base, gunnery = FreeformBase(), FreeformGunnery()
    presentation = FreeformPresentation()
    usual_attack = "attack"
    actions = (attack,)
    statuses = (
        *(StatusRule(name, source=Source.HOUSE) for name in CONDITIONS.split()),
        DEAD,
    )
    values = (AC, INIT_BONUS, ATTACK, DAMAGE_DICE)
    house = (USUAL_AC,)

    def derive(self, who: Fighter, statuses: list[Status]) -> list[Status]:
        return with_derived(statuses, {DOWN: who.hp_at_most(0)})


RULESET = Freeform()
