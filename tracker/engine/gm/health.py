"""Damage, hit points and statuses."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from tracker.dice import Dice
from tracker.engine.actions.action import Action, Verdict, action, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import HEALING, Effect
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.people import WHO
from tracker.engine.actions.params.values import Amount, Typed, Words, flag
from tracker.engine.mechanics import durations, harm
from tracker.engine.mechanics.averages import changed, mean_blow, mean_hurt, totals
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.command import Argument
from tracker.engine.state.common import DAMAGE
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import StatusRule
from tracker.engine.state.kinds import DOSE, SWITCH, TEXT, WHOLE, Number, read_dice
from tracker.engine.state.names import matches, new_name, pick
from tracker.engine.state.rolls import RollSpec, total_of
from tracker.model import limits
from tracker.model.errors import Refused
from tracker.model.state import Expiry, Status
from tracker.model.text import listing

AMOUNT = Amount("amount", prompt="a number or dice")
HALF = flag("half")


@need("not negative", firm=True)
def not_negative(call: ActionCall) -> Verdict:
    amount = call[AMOUNT]
    if amount.terms or amount.constant >= 0:
        return None
    return f'Damage never heals, so "{amount.text}" will not do; use hp with +{-amount.constant}'


def damage_command(tags: Sequence[str], types: Sequence[str]) -> Action:
    """`tags` are the words that the rulesets want to be told of, and `types` exclude each other."""
    typed = [flag("type", *types)] if types else []
    flags = [flag(tag) for tag in tags]

    def tags_of(call: ActionCall) -> frozenset[str]:
        return frozenset(filter(None, (call[one] for one in (*typed, *flags))))

    def damage(call: ActionCall) -> None:
        _deal(call, tags_of(call))

    return Action(
        "Damage",
        "Deal damage: armour and abilities apply, then cover, then HP",
        damage,
        params=(WHO, AMOUNT, *typed, HALF, *flags),
        needs=(not_negative,),
        expects=lambda call: [_expected_damage(call, who, tags_of(call)) for who in call[WHO]],
    )


def _expected_damage(call: ActionCall, who: Fighter, tags: frozenset[str]) -> Effect:
    def taken(total: int) -> int:
        amount = max(0, total) // (2 if call[HALF] else 1)
        return amount + total_of(call.fight.rules.base.resistance(who, amount, tags))

    amounts, dealer = changed(totals(call[AMOUNT]), taken), call.named_actor
    return Effect(
        who, DAMAGE, mean_blow(dealer, who, amounts) if dealer else mean_hurt(who, amounts)
    )


def _deal(call: ActionCall, tags: frozenset[str]) -> None:
    fight = call.fight
    pool = fight.rules.base.reroll_pool
    spec = RollSpec("dmg", "Damage", None, call[AMOUNT], spendable=pool, prompted=False)
    thrown = roll_dice(fight, spec)
    thrown.report()
    for who in call[WHO]:
        amount = harm.share_of(thrown, who, tags, by_name=True, half=bool(call[HALF]))
        if call[HALF]:
            fight.log("value", f"Half of {amount} is {amount // 2}", target=who)
            amount //= 2
        resisted = fight.rules.base.resistance(who, amount, tags)
        if call.named_actor:
            harm.strike(call.named_actor, who, amount, extra=resisted, tags=tags)
        else:
            dealer = fight.active if fight.active != who else None
            harm.hurt(who, amount, dealer, extra=resisted, tags=tags)


class HpChange(NamedTuple):
    sign: str  # + heals, - hurts and = sets
    amount: Dice

    def __str__(self) -> str:
        return f"{self.sign}{self.amount.text}"


class Change(Param[HpChange]):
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


CHANGE = Change("change", prompt="+N, -N or =N")


def _expected_change(call: ActionCall) -> list[Effect]:
    sign, amount = call[CHANGE]

    def mean(most: int) -> float:
        return sum(min(max(0, total), most) * chance for total, chance in totals(amount))

    if sign == "+":
        return [Effect(who, HEALING, mean(harm.room_to_heal(who))) for who in call[WHO]]
    return [Effect(who, DAMAGE, mean(limits.NUMBER)) for who in call[WHO] if sign == "-"]


@action(
    "HP",
    "Heal, or change HP with no armour or cover",
    params=(WHO, CHANGE),
    expects=_expected_change,
)
def hp(call: ActionCall) -> None:
    sign, amount = call[CHANGE]
    thrown = roll_dice(call.fight, RollSpec("roll", "HP", None, amount, prompted=False))
    thrown.report()
    for who in call[WHO]:
        own = thrown.for_one(who, by_name=True)
        total = own.report() if own.rerolls else own.total
        if sign == "+":
            harm.heal(who, max(0, total))
        elif sign == "-":
            harm.hurt(who, max(0, total), armour=False, cover=False)
        else:
            call.fight.log("value", f"{who}: {harm.set_hp(who, total)}", target=who)


class Deadline(NamedTuple):
    """The end of this round, or the start or end of someone's next turn."""

    at: Literal["round", "start", "end"]
    who: Fighter | None = None

    def __str__(self) -> str:
        return f"{self.at}:{self.who}" if self.who else self.at


class Until(Param[Deadline]):
    """A command holds `round`, `start:ID` or `end:ID`."""

    def read(self, call: ActionCall, text: str) -> Deadline:
        return self._deadline(text, call.fight.named)

    def to_argument(self, value: Deadline) -> Argument:
        return f"{value.at}:{value.who.id}" if value.who else value.at

    def from_argument(self, call: ActionCall, argument: Argument) -> Deadline:
        return self._deadline(str(argument), call.fight.by_id)

    def _deadline(self, text: str, find: Callable[[str], Fighter]) -> Deadline:
        when, _, whose = text.partition(":")
        match when.lower():
            case "round" if not whose:
                return Deadline("round")
            case "start" if whose:
                return Deadline("start", find(whose))
            case "end" if whose:
                return Deadline("end", find(whose))
        raise Refused(f'until cannot be "{text}": choose round, start:NAME or end:NAME')


class StatusName(Words):
    """Words up to the first number."""


STATUS = StatusName(
    "status", lambda call: call.fight.rules.statuses, prompt="which, and how many rounds?"
)
PASSES = Typed("passes", Number(1, 10_000)).optional()
UNTIL = Until("until", keyed=True).optional()
STATUS_AMOUNT = Typed("amount", WHOLE, keyed=True).optional()
NOTE = Typed("note", TEXT, keyed=True, default="")
HIDDEN = Typed("hidden", SWITCH, keyed=True).optional()
EACH_TURNS_DAMAGE = Typed("damage", DOSE, keyed=True).optional()
EACH_TURNS_HEALING = Typed("heal", DOSE, keyed=True).optional()


def _status_given(call: ActionCall) -> StatusRule:
    return call.fight.rules.status(new_name(call[STATUS]).lower())


def _expiry(call: ActionCall) -> Expiry | None:
    deadline, passes = call[UNTIL], call[PASSES]
    if deadline:
        return Expiry(deadline.at, passes or 1, deadline.who.id if deadline.who else None)
    return durations.passes(call.fight, passes) if passes else None


def _dose(before: str, given: str | None) -> str:
    return before if given is None else "" if given == "0" else given


@action(
    "Status",
    "Give a status, for N passes or until something; it may hurt or heal each turn",
    params=(
        WHO,
        STATUS,
        PASSES,
        UNTIL,
        STATUS_AMOUNT,
        NOTE,
        HIDDEN,
        EACH_TURNS_DAMAGE,
        EACH_TURNS_HEALING,
    ),
    expects=lambda call: [Effect(who, _status_given(call), 1) for who in call[WHO]],
)
def status(call: ActionCall) -> None:
    rule, until = _status_given(call), _expiry(call)
    in_use = (one.name for who in call.fight.state.combatants.values() for one in who.statuses)
    call.fight.warn_of_near_miss(rule.name, [*call.fight.rules.statuses, *in_use], "status")
    # After other lines, this is an effect of some command whose own roll that is.
    if not call.fight.log_lines and (slip := call.fight.answers.typed("dmg")):
        call.fight.warn(f"dmg= is not used here; for damage each turn, give damage={slip}")
    for who in call[WHO]:
        # One that is renewed stays a secret, and goes on hurting or healing.
        old = who.status(rule) or Status(rule.name)
        hidden, damage, heal = call[HIDDEN], call[EACH_TURNS_DAMAGE], call[EACH_TURNS_HEALING]
        who.gain(
            rule,
            call[STATUS_AMOUNT],
            until,
            note=call[NOTE],
            hidden=any(one.hidden for one in who.all_of(rule)) if hidden is None else hidden,
            damage=_dose(old.damage, damage),
            heal=_dose(old.heal, heal),
        )


def _borne(call: ActionCall) -> list[str]:
    shown = (one.name for who in call[WHO] for one in [*who.statuses, *who.record.statuses])
    return list(dict.fromkeys(shown))


class BorneStatus(Words):
    offers_all = True


BORNE_STATUS = BorneStatus("status", _borne)


def has_nothing_to_clear(call: ActionCall) -> bool:
    """Whether a complete `clear` names a status that nobody in it has."""
    return call.missing is None and not matches(call[BORNE_STATUS], _borne(call))


@action("Clear", "End a status", params=(WHO, BORNE_STATUS))
def clear(call: ActionCall) -> None:
    whose = listing(map(str, call[WHO]), "and")
    name = pick(call[BORNE_STATUS], _borne(call), f"{whose}: no status is called")
    rules = call.fight.rules
    causes = (rule for rule in rules.statuses.values() if name in rule.cleared_with)
    ending = [rules.status(name), *causes]
    bearers = [who for who in call[WHO] if any(map(who.status, ending))]
    if not bearers:
        raise Refused(f"{whose}: {name} follows from other values, so change those")
    for who in bearers:
        who.lose(*ending)


COMMANDS = (hp, status, clear)
