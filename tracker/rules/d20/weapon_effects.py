"""One use of a weapon: what it is likely to do, and resolving it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from attrs import evolve

from tracker.dice.odds import rough_mean
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.expected_damage import damage
from tracker.engine.actions.intent import USED_UP, Expectation
from tracker.engine.actions.params.values import Amount
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.averages import Amounts, after_armour, exactly, mixed, summed
from tracker.engine.mechanics.choices import GM, choose
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Memo
from tracker.engine.state.kinds import read_dice
from tracker.model.statblock import PHYSICAL_DAMAGE
from tracker.model.state import Expiry, Status
from tracker.model.weapon import Weapon
from tracker.rules.d20 import extra_damage, hits, riders, weapon_use
from tracker.rules.d20.conditions import PRONE
from tracker.rules.d20.damage import Blow, SavedAgainst, resistances
from tracker.rules.d20.defences import is_immune_to
from tracker.rules.d20.rolls import (
    CRITICAL_HIT,
    AttackRoll,
    Edge,
    FailedSave,
    SavingThrow,
    attack_roll,
    saving_throw,
)
from tracker.rules.d20.spell_statuses import end_statuses_after
from tracker.rules.d20.terms import CRITICAL, DAMAGE_TYPES
from tracker.rules.d20.values import IMMUNE, VULNERABLE, WEAPONS
from tracker.rules.d20.weapons import Part

_RECHARGING = 0.3  # the share of its worth that is lost by using a weapon that may come back
_UNTYPED = "untyped"

EXTRA = Amount("extra", keyed=True, prompt="more damage dice").optional()


class Swing(NamedTuple):
    """One use of a weapon on one target."""

    weapon: Weapon
    target: Fighter


def _save(call: ActionCall, weapon: Weapon, target: Fighter) -> SavingThrow:
    return saving_throw(
        target, weapon.save, weapon.dc, "vs", Edge.given(call), magical=weapon.magical
    )


def _attack_roll(call: ActionCall, swing: Swing) -> AttackRoll:
    weapon, target = swing
    situation = [*call.check_modifiers(as_attack=False), *harm.attack_modifiers(call.actor, target)]
    return attack_roll(call.actor, weapon, target, Edge.given(call), situation)


def check_of(call: ActionCall, swing: Swing) -> AttackRoll | FailedSave:
    return FailedSave(_save(call, *swing)) if swing.weapon.save else _attack_roll(call, swing)


def _typed_extra(call: ActionCall, weapon: Weapon) -> list[Part]:
    return [Part(extra, weapon.type)] if (extra := call.get(EXTRA)) else []


def _blow(
    call: ActionCall,
    swing: Swing,
    check: AttackRoll,
    more: Iterable[Part | None],
    *,
    critical: bool,
) -> Blow:
    actor, (weapon, target) = call.actor, swing
    extras = _typed_extra(call, weapon)
    if weapon.damage:
        extras += [*filter(None, more), *extra_damage.from_spells(actor, weapon, target)]
    return Blow.of(actor, weapon, extras, critical=critical)._replace(
        added=extra_damage.from_rage(actor, check)
    )


def _saved_against(call: ActionCall, weapon: Weapon) -> SavedAgainst:
    return SavedAgainst(
        Blow.of(call.actor, weapon, _typed_extra(call, weapon)), weapon.save, weapon.negates
    )


def _has_met(user: Fighter, weapon: Weapon) -> Memo[bool]:
    return Memo(f"met {weapon.name} of {user.id}", False, lasting=False)


def can_be_given_its_status(user: Fighter, weapon: Weapon, target: Fighter) -> bool:
    is_used_to_it = weapon.once and target[_has_met(user, weapon)]
    return bool(weapon.status) and not (is_used_to_it or is_immune_to(target, weapon.status))


# Expected effects


def expected(call: ActionCall, swings: Sequence[Swing]) -> Iterator[Expectation]:
    for target in dict.fromkeys(swing.target for swing in swings):
        own = [swing for swing in swings if swing.target == target]
        yield damage(
            target, after_armour(target, _amounts(call, own, is_first=own[0] is swings[0]))
        )
    for weapon, target in dict.fromkeys(swings):
        status = call.fight.rules.status(weapon.status)
        if can_be_given_its_status(call.actor, weapon, target) and not target.has(status):
            yield Expectation(target, status, 1 - float(_save(call, weapon, target).odds().chance))
    for weapon in dict.fromkeys(swing.weapon for swing in swings):
        if weapon.is_limited and weapon.damage:
            share = _RECHARGING if weapon.recharge else 1
            yield Expectation(call.actor, USED_UP, share * rough_mean(read_dice(weapon.damage)))


def _amounts(call: ActionCall, swings: Sequence[Swing], *, is_first: bool) -> Amounts:
    """Return the chance of each total from these swings at one target, counting a miss as 0."""
    # A sneak attack goes with the first hit, so the totals with no such hit yet are kept apart.
    before_a_sneak: Amounts = exactly(0)
    after_a_sneak: Amounts = ()
    for swing in swings:
        plain, sneaking, missed = (
            _by_save(call, swing)
            if swing.weapon.save
            else _by_attack_roll(call, swing, is_first=is_first)
        )
        after_a_sneak = mixed(
            [(summed(after_a_sneak, plain), 1), (summed(before_a_sneak, sneaking), 1)]
        )
        before_a_sneak = summed(before_a_sneak, missed if sneaking else plain)
        is_first = False
    return mixed([(before_a_sneak, 1), (after_a_sneak, 1)]) if after_a_sneak else before_a_sneak


class _SwingAmounts(NamedTuple):
    plain: Amounts  # with no sneak attack
    sneaking: Amounts = ()  # of its hits alone, if they would be a sneak attack
    missed: Amounts = ()


def _by_save(call: ActionCall, swing: Swing) -> _SwingAmounts:
    saves = float(_save(call, *swing).odds().chance)
    return _SwingAmounts(_saved_against(call, swing.weapon).amounts(swing.target, saves))


def _by_attack_roll(call: ActionCall, swing: Swing, *, is_first: bool) -> _SwingAmounts:
    check = _attack_roll(call, swing)
    missed = ((0, 1 - float(check.odds().chance)),)

    def of_hits(sneak: Part | None) -> Amounts:
        passed = ((result, chance) for result, chance in check.results() if result.passed)
        blows = (
            (_blow(call, swing, check, [sneak], critical=result == CRITICAL_HIT), chance)
            for result, chance in passed
        )
        return mixed(
            (blow.amounts(swing.target, is_first=is_first), chance) for blow, chance in blows
        )

    sneak = extra_damage.sneak_attack(call.actor, *swing, check)
    return _SwingAmounts(
        mixed([(missed, 1), (of_hits(None), 1)]), of_hits(sneak) if sneak else (), missed
    )


# Resolving


def use(call: ActionCall, weapon: Weapon, targets: Sequence[Fighter]) -> bool:
    """Use the weapon, and say whether it hit or anyone failed to save."""
    hit = (
        _roll_saves(call, weapon, targets)
        if weapon.save
        else _strike(call, Swing(weapon, targets[0]))
    )
    weapon_use.spend(call.actor, weapon)
    return hit


def _strike(call: ActionCall, swing: Swing) -> bool:
    actor, (weapon, target), check = call.actor, swing, _attack_roll(call, swing)
    hit = hits.roll_to_hit(check, actor, target)
    call.fight.recorder.settle(bool(hit), CRITICAL if hit and hit.is_critical else "")
    if hit is None:
        return False
    swing = Swing(_with_a_type(actor, weapon, target), target)
    if sneak := extra_damage.sneak_attack(actor, *swing, check):
        extra_damage.note_a_sneak_attack(actor)
    may_smite = check.is_melee and weapon.damage
    smite = (
        extra_damage.offer_a_smite(actor, target, is_critical=hit.is_critical)
        if may_smite
        else None
    )
    dealt = _blow(call, swing, check, [sneak, smite], critical=hit.is_critical)
    if dealt.parts:
        dealt.deal(target, dealt.thrown(call.fight, target), hit.halved_by)
    elif not riders.rider_of(actor, weapon):
        call.fight.say(f"A hit, but the {weapon} has no damage set")
    end_statuses_after(actor, "hitting")
    riders.remind_and_offer_save(actor, weapon, target)
    hits.burn_on_a_fire_shield(check, actor, target)
    return True


def _with_a_type(who: Fighter, weapon: Weapon, target: Fighter) -> Weapon:
    """Return the weapon with a type of damage. The GM is asked once, when it first matters."""
    if weapon.type or not weapon.damage:
        return weapon
    told = Memo(f"type of {weapon.name}", "")
    matters = resistances(target) or target[IMMUNE] or target[VULNERABLE]
    if matters and not who[told] and who.fight.context.chooser is None:
        prompt = f"{target} does not take all damage alike. What type is {who}'s {weapon}?"
        options = dict.fromkeys([*PHYSICAL_DAMAGE, *DAMAGE_TYPES, _UNTYPED], "")
        chosen = choose(who.fight, "type", prompt, options, who, default=_UNTYPED, by=GM)
        if chosen != _UNTYPED and weapon in who[WEAPONS]:
            who[WEAPONS] = tuple(
                evolve(own, type=chosen) if own == weapon else own for own in who[WEAPONS]
            )
        if chosen != _UNTYPED or who.fight.context.interactive:
            who[told] = chosen
        else:
            who.fight.warn(
                f"{who}'s {weapon} has no type, so no resistance counts; give it one with type="
            )
    return evolve(weapon, type=who[told]) if who[told] in DAMAGE_TYPES else weapon


def _roll_saves(call: ActionCall, weapon: Weapon, targets: Iterable[Fighter]) -> bool:
    """Have each target save against one roll of the damage, and say whether any failed."""
    actor, dealt = call.actor, _saved_against(call, weapon)
    thrown, failures = dealt.blow.thrown(call.fight), []
    for target in targets:
        gives_status = can_be_given_its_status(actor, weapon, target)
        if weapon.status and not (gives_status or thrown):
            call.fight.tell("is not affected", target)
            continue
        with _save(call, weapon, target).as_an_outcome(call.action.verb) as saved:
            failures.append(not saved)
            dealt.deal(target, thrown, saved=saved)
            if gives_status and not (saved or target.out):
                target.add_status(_status(actor, weapon))
            if weapon.once:
                target[_has_met(actor, weapon)] = True
    call.fight.recorder.settle_by_parts(failures)
    call.fight.recorder.tell_as("area" if thrown else "uses")
    riders.remind(actor, weapon)
    return any(failures)


def _status(user: Fighter, weapon: Weapon) -> Status:
    if weapon.status == PRONE.name:
        return Status(PRONE.name)
    until = Expiry("start", weapon.rounds, user.id) if weapon.rounds else None
    status = Status(weapon.status, until=until, other=user.id)
    return evolve(status, save=weapon.save, dc=weapon.dc) if weapon.repeat else status
