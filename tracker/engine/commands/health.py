"""Damage, hit points and statuses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine import durations, harm
from tracker.engine.action import Act, Verdict, action, need
from tracker.engine.names import new_name, pick
from tracker.engine.params import Amount, Param, Typed, Who, Words, flag
from tracker.engine.rolls import Sum
from tracker.engine.settings import SWITCH, TEXT, WHOLE, Number, read_dice
from tracker.engine.syntax import Word, join, quote
from tracker.model.errors import Refused
from tracker.model.state import Expiry
from tracker.model.text import listing


@need("not negative", firm=True)
def not_negative(act: Act) -> Verdict:
    amount = act["amount"]
    if amount.terms or amount.constant >= 0:
        return None
    return f'Damage never heals, so "{amount.text}" will not do; use hp with +{-amount.constant}'


@action(
    "Damage",
    "Deal damage: armour and abilities apply, then cover, then HP",
    params=(Who(), Amount("amount", prompt="a number or dice"), flag("internal")),
    needs=(not_negative,),
)
def damage(act: Act) -> None:
    fight = act.fight
    pool = fight.rules.base.reroll_pool
    thrown = fight.roll(Sum("dmg", "Damage", None, act["amount"], spendable=pool, prompted=False))
    thrown.report()
    for who in act["who"]:
        amount = harm.share_of(thrown, who, internal=bool(act["internal"]))
        if act.named_actor:
            harm.strike(act.named_actor, who, amount)
        else:
            harm.hurt(who, amount, fight.active if fight.active != who else None)


class Change(Amount):
    @property
    def placeholder(self) -> str:
        return "+N|-N|=N"

    def read(self, act: Act, word: Word) -> Any:
        sign = word.text[:1].replace("−", "-")
        if sign not in ("+", "-", "="):
            raise Refused(f'Is "{word.text}" to heal (+N), to lose (-N) or the new HP (=N)?')
        if not word.text[1:]:
            raise Refused(f'Type a number or dice after the "{sign}"')
        return sign, read_dice(word.text[1:])


@action(
    "HP",
    "Heal, or change HP with no armour or cover",
    params=(Who(), Change("change", prompt="+N, -N or =N")),
)
def hp(act: Act) -> None:
    sign, amount = act["change"]
    total = act.fight.roll(Sum("roll", "HP", None, amount, prompted=False)).report()
    for who in act["who"]:
        if sign == "+":
            harm.heal(who, max(0, total))
        elif sign == "-":
            harm.hurt(who, max(0, total), armour=False, cover=False)
        else:
            act.fight.log("value", f"{who}: {harm.set_hp(who, total)}", target=who)


class Until(Param):
    def read(self, act: Act, word: Word) -> Expiry:
        when, _, name = word.text.partition(":")
        match when.lower():
            case "round" if not name:
                return durations.THIS_ROUND
            case "start" if name:
                return Expiry("start", 1, act.fight.named(name).id)
            case "end" if name:
                return Expiry("end", 1, act.fight.named(name).id)
        raise Refused(f'until cannot be "{word.text}": choose round, start:NAME or end:NAME')

    def completions(self, act: Act, typed: str) -> list[str]:
        names = [quote(who.name) for who in act.fight.order]
        return ["round", *(f"{when}:{name}" for when in ("start", "end") for name in names)]


class StatusName(Words):
    runs_on = True

    def readings(self, act: Act, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """Stops at what begins like a number, so that a mistyped one is not taken for a name."""
        count = 1
        while count < len(words) and words[count].raw[0] not in "0123456789+-−":
            count += 1
        yield self.read(act, join(list(words[:count]))), count


@action(
    "Status",
    "Give a status, for N passes or until something",
    params=(
        Who(),
        StatusName(
            "status", lambda act: act.fight.rules.statuses, prompt="which, and how many rounds?"
        ),
        Typed("passes", Number(1, 10_000), optional=True),
        Until("until", keyed=True),
        Typed("amount", WHOLE, keyed=True),
        Typed("note", TEXT, keyed=True),
        Typed("hidden", SWITCH, keyed=True),
    ),
)
def status(act: Act) -> None:
    name, until = new_name(act["status"]).lower(), act["until"]
    if act["passes"] and until:
        until = Expiry(until.at, act["passes"], until.who)
    elif act["passes"]:
        until = durations.passes(act.fight, act["passes"])
    for who in act["who"]:
        who.gain(name, act["amount"], until, note=act["note"] or "", hidden=bool(act["hidden"]))


def _borne(act: Act) -> list[str]:
    shown = (one.name for who in act["who"] for one in [*who.statuses, *who.record.statuses])
    return list(dict.fromkeys(shown))


@action("Clear", "End a status", params=(Who(), Words("status", _borne)))
def clear(act: Act) -> None:
    whose = listing(map(str, act["who"]), "and")
    name = pick(act["status"], _borne(act), f"{whose}: no status is called")
    rules = act.fight.rules
    names = [name, *(rule.name for rule in rules.statuses.values() if name in rule.cleared_with)]
    bearers = [who for who in act["who"] if any(map(who.status, names))]
    if not bearers:
        raise Refused(f"{whose}: {name} follows from other values, so change those")
    for who in bearers:
        who.lose(*names)


COMMANDS = (damage, hp, status, clear)
