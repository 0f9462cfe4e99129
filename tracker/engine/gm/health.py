"""Damage, hit points and statuses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine.actions.action import Action, ActionCall, Verdict, action, need
from tracker.engine.actions.params import Amount, Param, Typed, Who, Words, flag
from tracker.engine.mechanics import durations, harm
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.kinds import SWITCH, TEXT, WHOLE, Number, read_dice
from tracker.engine.state.names import new_name, pick
from tracker.engine.state.rolls import RollSpec
from tracker.engine.syntax import Word, join, quote
from tracker.model.errors import Refused
from tracker.model.state import Expiry
from tracker.model.text import listing


@need("not negative", firm=True)
def not_negative(call: ActionCall) -> Verdict:
    amount = call["amount"]
    if amount.terms or amount.constant >= 0:
        return None
    return f'Damage never heals, so "{amount.text}" will not do; use hp with +{-amount.constant}'


def damage_command(tags: Sequence[str]) -> Action:
    """`tags` are the words that the rulesets want to be told of, to react to the roll."""

    def damage(call: ActionCall) -> None:
        fight = call.fight
        pool = fight.rules.base.reroll_pool
        spec = RollSpec("dmg", "Damage", None, call["amount"], spendable=pool, prompted=False)
        thrown = roll_dice(fight, spec)
        thrown.report()
        for who in call["who"]:
            amount = harm.share_of(thrown, who, frozenset(tag for tag in tags if call[tag]))
            if call.named_actor:
                harm.strike(call.named_actor, who, amount)
            else:
                harm.hurt(who, amount, fight.active if fight.active != who else None)

    return Action(
        "Damage",
        "Deal damage: armour and abilities apply, then cover, then HP",
        damage,
        params=(Who(), Amount("amount", prompt="a number or dice"), *map(flag, tags)),
        needs=(not_negative,),
    )


class Change(Amount):
    @property
    def placeholder(self) -> str:
        return "+N|-N|=N"

    def read(self, call: ActionCall, word: Word) -> Any:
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
def hp(call: ActionCall) -> None:
    sign, amount = call["change"]
    total = roll_dice(call.fight, RollSpec("roll", "HP", None, amount, prompted=False)).report()
    for who in call["who"]:
        if sign == "+":
            harm.heal(who, max(0, total))
        elif sign == "-":
            harm.hurt(who, max(0, total), armour=False, cover=False)
        else:
            call.fight.log("value", f"{who}: {harm.set_hp(who, total)}", target=who)


class Until(Param):
    def read(self, call: ActionCall, word: Word) -> Expiry:
        when, _, name = word.text.partition(":")
        match when.lower():
            case "round" if not name:
                return durations.THIS_ROUND
            case "start" if name:
                return Expiry("start", 1, call.fight.named(name).id)
            case "end" if name:
                return Expiry("end", 1, call.fight.named(name).id)
        raise Refused(f'until cannot be "{word.text}": choose round, start:NAME or end:NAME')

    def completions(self, call: ActionCall, typed: str) -> list[str]:
        names = [quote(who.name) for who in call.fight.order]
        return ["round", *(f"{when}:{name}" for when in ("start", "end") for name in names)]


class StatusName(Words):
    runs_on = True

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """Stops at what begins like a number, so that a mistyped one is not taken for a name."""
        count = 1
        while count < len(words) and words[count].raw[0] not in "0123456789+-−":
            count += 1
        yield self.read(call, join(list(words[:count]))), count


@action(
    "Status",
    "Give a status, for N passes or until something",
    params=(
        Who(),
        StatusName(
            "status", lambda call: call.fight.rules.statuses, prompt="which, and how many rounds?"
        ),
        Typed("passes", Number(1, 10_000), optional=True),
        Until("until", keyed=True),
        Typed("amount", WHOLE, keyed=True),
        Typed("note", TEXT, keyed=True),
        Typed("hidden", SWITCH, keyed=True),
    ),
)
def status(call: ActionCall) -> None:
    name, until = new_name(call["status"]).lower(), call["until"]
    if call["passes"] and until:
        until = Expiry(until.at, call["passes"], until.who)
    elif call["passes"]:
        until = durations.passes(call.fight, call["passes"])
    for who in call["who"]:
        who.gain(
            call.fight.rules.status(name),
            call["amount"],
            until,
            note=call["note"] or "",
            hidden=bool(call["hidden"]),
        )


def _borne(call: ActionCall) -> list[str]:
    shown = (one.name for who in call["who"] for one in [*who.statuses, *who.record.statuses])
    return list(dict.fromkeys(shown))


@action("Clear", "End a status", params=(Who(), Words("status", _borne)))
def clear(call: ActionCall) -> None:
    whose = listing(map(str, call["who"]), "and")
    name = pick(call["status"], _borne(call), f"{whose}: no status is called")
    rules = call.fight.rules
    causes = (rule for rule in rules.statuses.values() if name in rule.cleared_with)
    ending = [rules.status(name), *causes]
    bearers = [who for who in call["who"] if any(map(who.status, ending))]
    if not bearers:
        raise Refused(f"{whose}: {name} follows from other values, so change those")
    for who in bearers:
        who.lose(*ending)


COMMANDS = (hp, status, clear)
