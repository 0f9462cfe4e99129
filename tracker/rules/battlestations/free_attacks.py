"""The free melee attack that comes before a grapple, or before reaching under someone."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from tracker.engine.actions import expected_damage
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Check, Odds, Result, Results, percent, settle_by
from tracker.engine.actions.intent import Expectation
from tracker.engine.actions.weapons import UNARMED
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.averages import after_armour, chance_to_fell, damage_amounts
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import CUT_SHORT, Phrases
from tracker.rules.battlestations import house, space
from tracker.rules.battlestations.skills import SkillCheck, check_by
from tracker.rules.battlestations.statuses import PEEKING
from tracker.rules.battlestations.values import COMBAT
from tracker.rules.battlestations.weapon_use import (
    WITH,
    damage_spec,
    explain_target_number,
    melee_weapons,
    wound,
)

_NO, _YES = ("no", "off", "false"), ("yes", "on", "true")


_FREE_ATTACK = Phrases(
    "",
    "strikes first and hits {target}[ with the {with}]",
    "strikes first and misses {target}[ with the {with}]",
)


def _typed_answer(fight: Fight) -> str:
    return (fight.answers.typed("free") or "").lower()


def strikes_first(call: ActionCall, defender: Fighter, *, unprompted: bool = True) -> bool:
    """Say whether the defender makes a free attack before the actor's action.

    Typing `free=no` waives the attack. Typing `free=yes`, or its roll, calls for one.
    """
    own, theirs = space.squares_of(defender), space.sighting_squares(call.actor)
    if defender.helpless or (
        defender.has(PEEKING) and own and theirs and not space.touches(call.fight, own, theirs)
    ):
        return False
    if answer := _typed_answer(call.fight):
        return answer not in _NO
    return unprompted and defender.record.takes_part and call.fight[house.FREE_ATTACKS]


def _melee_weapon(who: Fighter) -> LocatedItem:
    return next(iter(melee_weapons(who)), UNARMED)


def _free_attack(defender: Fighter, actor: Fighter) -> SkillCheck:
    difficulty, why = space.target_number(actor), explain_target_number(actor)
    terms = harm.attack_modifiers(defender, actor)
    return check_by(defender, COMBAT, difficulty, *terms, name="free", why=why)


class AfterFreeAttack(NamedTuple):
    """A check that the actor makes only if the defender's free attack leaves them standing."""

    check: Check
    actor: Fighter
    defender: Fighter

    def _chance_to_fall(self) -> Fraction:
        damage = damage_spec(self.defender, _melee_weapon(self.defender))
        hit = _free_attack(self.defender, self.actor).odds().chance
        return hit * Fraction(chance_to_fell(self.defender, self.actor, damage_amounts(damage)))

    def odds(self) -> Odds:
        (chance, working), falls = self.check.odds(), self._chance_to_fall()
        risk = f", {percent(falls)} to fell {self.actor}" if falls else ""
        return Odds(chance * (1 - falls), f"{self.defender} strikes first{risk} · {working}")

    def results(self) -> Results:
        falls = float(self._chance_to_fall())
        standing = [(result, chance * (1 - falls)) for result, chance in self.check.results()]
        return [*standing, (Result(False, -1), falls)]

    def roll(self, fight: Fight) -> Result:
        """Roll the actor's check alone, as the action has already resolved the free attack."""
        return self.check.roll(fight)


def expected_free_attack_damage(actor: Fighter, defender: Fighter) -> Expectation:
    amounts = damage_amounts(damage_spec(defender, _melee_weapon(defender)))
    hit = float(_free_attack(defender, actor).odds().chance)
    return expected_damage.damage(actor, after_armour(actor, amounts), hit)


def survives_free_attack(call: ActionCall, defender: Fighter, *, unprompted: bool = True) -> bool:
    fight, actor = call.fight, call.actor
    if not strikes_first(call, defender, unprompted=unprompted):
        if _typed_answer(fight) in _NO:  # The recalled command line must waive the attack too.
            fight.answers.keep(fight.answer_key("free", defender), "no")
        return True
    if _typed_answer(fight) in _YES:  # "yes" must not be read as a roll.
        fight.answers.withdraw("free")
    weapon, recorder = _melee_weapon(defender), fight.recorder
    with recorder.outcome(
        "free-attack",
        _FREE_ATTACK,
        defender,
        actor,
        name="Free attack",
        arguments=actor.name,
        is_attack=True,
    ):
        recorder.mention("with", WITH.in_a_sentence(weapon))
        if settle_by(_free_attack(defender, actor), fight).passed:
            wound(defender, actor, weapon, "free_dmg")
    if actor.out:
        recorder.settle(passed=False, variant=CUT_SHORT)
        fight.say(f"{actor} is dropped, and the action is lost")
    return not actor.out
