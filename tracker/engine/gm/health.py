"""Damage and hit points."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tracker.dice import Dice
from tracker.engine.actions.action import Action, Verdict, action, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import HEALING, Expectation
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.patients import PATIENTS
from tracker.engine.actions.params.people import WHO
from tracker.engine.actions.params.values import Amount, flag
from tracker.engine.mechanics import harm
from tracker.engine.mechanics.averages import map_amounts, mean_blow, mean_hurt, totals
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.events import PersonEvent
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import read_dice
from tracker.engine.state.rolls import RollSpec
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.modifiers import Modifier, total_of
from tracker.model.text import listing

AMOUNT = Amount("amount", prompt="a number or dice")
HALF = flag("half")


@need("not negative", firm=True)
def not_negative(call: ActionCall) -> Verdict:
    """Refuse a negative amount. This suits any command with an amount, even an optional one."""
    amount = call.stated(AMOUNT)
    if amount is None or amount.terms or amount.constant >= 0:
        return None
    return f'Damage never heals, so "{amount.text}" will not do; use hp with +{-amount.constant}'


def damage_command(tags: Sequence[str], types: Sequence[str]) -> Action:
    """Return the `damage` command.

    `tags` are words that the rulesets want to be told of, and at most one of `types` may be given.
    """
    type_flags = [flag("type", *types)] if types else []
    flags = [flag(tag) for tag in tags]

    def tags_of(call: ActionCall) -> frozenset[str]:
        return frozenset(filter(None, (call[param] for param in (*type_flags, *flags))))

    def damage(call: ActionCall) -> None:
        _deal(call, tags_of(call))

    return Action(
        "Damage",
        "Deal damage: armour and abilities apply, then cover, then HP",
        damage,
        params=(WHO, AMOUNT, *type_flags, HALF, *flags),
        needs=(not_negative,),
        expects=lambda call: [_expected_damage(call, who, tags_of(call)) for who in call[WHO]],
    )


def _expected_damage(call: ActionCall, who: Fighter, tags: frozenset[str]) -> Expectation:
    def taken(total: int) -> int:
        amount = max(0, total) // (2 if call[HALF] else 1)
        return amount + total_of(call.fight.rules.base.resistance(who, amount, tags))

    amounts, dealer = map_amounts(totals(call[AMOUNT]), taken), call.named_actor
    return Expectation(
        who, DAMAGE, mean_blow(dealer, who, amounts) if dealer else mean_hurt(who, amounts)
    )


def _resistance(who: Fighter, amount: int, tags: frozenset[str], added: int) -> list[Modifier]:
    return who.fight.rules.base.resistance(who, amount + added, tags)


def _deal(call: ActionCall, tags: frozenset[str]) -> None:
    fight = call.fight
    pool = fight.rules.base.reroll_pool
    spec = RollSpec("dmg", "damage", None, call[AMOUNT], spendable=pool, prompted=False)
    thrown = roll_dice(fight, spec)
    thrown.report()
    for who in call[WHO]:
        amount = harm.share_of(thrown, who, tags, by_name=True, half=bool(call[HALF]))
        if call[HALF]:
            fight.say(f"Half of {amount} is {amount // 2}")
            amount //= 2
        defences = partial(_resistance, who, amount, tags)
        if call.named_actor:
            harm.strike(call.named_actor, who, amount, defences=defences, tags=tags)
        else:
            dealer = fight.active if fight.active != who else None
            harm.hurt(who, amount, dealer, defences=defences, tags=tags)


class HpChange(NamedTuple):
    sign: str  # + heals, - hurts and = sets
    amount: Dice

    def __str__(self) -> str:
        return f"{self.sign}{self.amount.text}"


class HpChangeParam(Param[HpChange]):
    @property
    def placeholder(self) -> str:
        return "+N|-N|=N"

    def read(self, call: ActionCall, text: str) -> HpChange:
        sign = text[:1].replace("−", "-")
        if sign not in ("+", "-", "="):
            raise Refused(f'Is "{text}" to heal (+N), to lose (-N) or the new HP (=N)?')
        if not text[1:]:
            raise Refused(f'Type a number or dice after the "{sign}"')
        return HpChange(sign, read_dice(text[1:]))


CHANGE = HpChangeParam("change", prompt="+N, -N or =N")


def _expected_change(call: ActionCall) -> list[Expectation]:
    sign, amount = call[CHANGE]

    def mean(most: int) -> float:
        return sum(min(max(0, total), most) * chance for total, chance in totals(amount))

    if sign == "+":
        return [Expectation(who, HEALING, mean(harm.room_to_heal(who))) for who in call[PATIENTS]]
    return [Expectation(who, DAMAGE, mean(limits.NUMBER)) for who in call[PATIENTS] if sign == "-"]


@need("someone who is not dead")
def not_all_dead(call: ActionCall) -> Verdict:
    """Refuse to heal the dead. This suits any command that heals its patients."""
    change = call.get(CHANGE)
    is_healing = change is None or change.sign == "+"
    are_all_dead = all(map(call.fight.rules.base.is_past_healing, call[PATIENTS]))
    if not (is_healing and are_all_dead):
        return None
    dead = listing(map(str, call[PATIENTS]), "and")
    return f"The dead are not healed; {call.action.verb}! brings {dead} back"


class Revived(PersonEvent):
    """The GM has overridden the rule that the dead are not healed. The healing comes next."""


def heal_a_patient(call: ActionCall, who: Fighter, amount: int) -> None:
    if call.fight.rules.base.is_past_healing(who):
        if not call.forced:
            call.fight.say(f"{who} is dead, and is not healed")
            return
        call.fight.events.announce(Revived(who))
    harm.heal(who, amount)


@action(
    "HP",
    "Heal, or change HP with no armour or cover",
    params=(PATIENTS, CHANGE),
    needs=(not_all_dead,),
    expects=_expected_change,
)
def hp(call: ActionCall) -> None:
    sign, amount = call[CHANGE]
    thrown = roll_dice(call.fight, RollSpec("roll", "HP", None, amount, prompted=False))
    thrown.report()
    for who in call[PATIENTS]:
        own = thrown.copy_for(who, by_name=True)
        total = own.report() if own.rerolls else own.total
        if sign == "+":
            heal_a_patient(call, who, max(0, total))
        elif sign == "-":
            harm.hurt(who, max(0, total), armour=False, cover=False)
        else:
            before = who.hp
            harm.set_hp(who, total)
            if before is None or who.hp is None or before == who.hp:
                call.fight.say(f"{who}: HP {who.hp}")
            else:
                who.record_change("HP", before, who.hp)
