"""One attack roll, by a weapon or a spell, with the reactions that a hit pauses for."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from tracker.engine.mechanics import harm
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.rules.d20 import space
from tracker.rules.d20.damage import Blow
from tracker.rules.d20.defences import armour_class
from tracker.rules.d20.economy import can_react, offer_a_reaction
from tracker.rules.d20.lasting_spells import end_spells_on
from tracker.rules.d20.reaction_spells import CAST, cast_shield, reaction_spell
from tracker.rules.d20.rolls import CRITICAL_HIT, AttackRoll
from tracker.rules.d20.spell_slots import known_spells, ready_casting
from tracker.rules.d20.spell_statuses import FIRE_SHIELD, SHIELDED, end_statuses_after, is_under
from tracker.rules.d20.terms import FEET, MAGICAL, spoken
from tracker.rules.d20.values import AC, PARRY_BONUS, REACTED, TRAITS, has_trait, listed
from tracker.rules.d20.weapons import Part

_PARRY = Phrases("", "parries")
_UNCANNY_DODGE = Phrases("", "rolls with the blow")
_FIRE_SHIELD = Phrases("", "burns {target} with the fire shield")


class Hit(NamedTuple):
    is_critical: bool
    halved_by: str = ""


def roll_to_hit(check: AttackRoll, attacker: Fighter, target: Fighter) -> Hit | None:
    """Make the attack roll, and return the hit unless it misses or a reaction turns it."""
    result, turning_ac = check.throw(attacker.fight)
    end_statuses_after(attacker, "attacking")
    end_spells_on(attacker, "attacking")
    end_statuses_after(target, "being attacked")
    if check.is_melee and target.at is None:
        attacker[space.ENGAGED_WITH] = target.id
    if not result.passed:
        return None
    hit = Hit(result == CRITICAL_HIT)
    if not (listed(target, TRAITS) or known_spells(target)) or not can_react(target):
        return hit
    return _after_any_reaction(
        hit, _reactions(check, attacker, target, turning_ac), attacker, target, turning_ac
    )


class _Reaction(NamedTuple):
    detail: str
    is_advised: bool


def _reactions(
    check: AttackRoll, attacker: Fighter, target: Fighter, turning_ac: int | None
) -> dict[str, _Reaction]:
    """Return the target's reactions to this hit by name, the cheapest first."""

    def turns_it(bonus: int) -> bool:
        return turning_ac is not None and check.ac + bonus >= turning_ac

    reactions, sees_it = {}, space.can_see_and_act(target, attacker)
    if has_trait(target, "parry") and check.is_melee and sees_it and turns_it(target[PARRY_BONUS]):
        reactions["parry"] = _Reaction("turns the hit", True)
    if ready_casting(target, "shield") and not target.has(SHIELDED):
        bonus = SHIELDED.modifiers[AC]
        verdict = "turns the hit" if turns_it(bonus) else "does not turn this hit"
        reactions["shield"] = _Reaction(f"AC {check.ac + bonus} {verdict}", turns_it(bonus))
    if has_trait(target, "uncanny-dodge") and sees_it:
        reactions["uncanny-dodge"] = _Reaction("halves the damage", True)
    return reactions


def _after_any_reaction(
    hit: Hit,
    reactions: Mapping[str, _Reaction],
    attacker: Fighter,
    target: Fighter,
    turning_ac: int | None,
) -> Hit | None:
    if not reactions:
        return hit
    chosen = offer_a_reaction(
        target,
        f"{attacker} hits {target}. Does {target} react?",
        {name: reaction.detail for name, reaction in reactions.items()},
        next((name for name, reaction in reactions.items() if reaction.is_advised), ""),
        ForPlayer("{other} hits you. Do you react?", attacker.id),
    )
    if chosen == "parry":
        _react(target, "parry", _PARRY)
        target.fight.say(
            f"Against AC {armour_class(target) + target[PARRY_BONUS]}, the attack misses"
        )
        return None
    if chosen == "uncanny-dodge":
        _react(target, "uncanny-dodge", _UNCANNY_DODGE)
        return hit._replace(halved_by="uncanny dodge")
    if chosen == "shield" and (casting := ready_casting(target, "shield")):
        cast_shield(casting)
        if turning_ac is not None and (ac := armour_class(target)) >= turning_ac:
            target.fight.say(f"Against AC {ac}, the attack misses")
            return None
    return hit


def _react(who: Fighter, verb: str, phrases: Phrases) -> None:
    who[REACTED] = True
    with who.fight.recorder.outcome(verb, phrases, who, name=spoken(verb).title()):
        who.fight.say(f"That was {who}'s reaction")


def burn_on_a_fire_shield(check: AttackRoll, attacker: Fighter, target: Fighter) -> None:
    is_near = check.is_melee and (space.feet_apart(attacker, target) or 0) <= FEET
    if is_near and is_under(target, FIRE_SHIELD) and not attacker.down:
        with target.fight.recorder.outcome(CAST, _FIRE_SHIELD, target, attacker):
            target.fight.recorder.mention("with", FIRE_SHIELD.name)
            flames = Blow(
                target, [Part(read_dice("2d8"), "fire")], frozenset([MAGICAL, harm.NO_ATTACK])
            )
            flames.deal(attacker, flames.thrown(target.fight, attacker))


def shields_against_missiles(caster: Fighter, target: Fighter) -> bool:
    """Offer the target a Shield, and say whether one is up."""
    if not target.has(SHIELDED) and (casting := reaction_spell(target, "shield")):
        prompt = f"{caster}'s missiles fly at {target}. Does {target} react?"
        wording = ForPlayer("{other} sends magic missiles at you. Do you react?", caster.id)
        if offer_a_reaction(target, prompt, {"shield": "stops them all"}, "shield", wording):
            cast_shield(casting)
    return is_under(target, SHIELDED)
