"""The queue of guards that each fighter's attackers use up."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.params.values import Choice
from tracker.engine.mechanics.choices import choose
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.events import PassEnded, RoundBegan, WentOut
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import read_dice, shown
from tracker.engine.state.phrases import Phrases
from tracker.engine.state.questions import ForPlayer
from tracker.engine.state.reactions import on
from tracker.engine.state.rolls import RollSpec
from tracker.rules.gladiator import budget, house
from tracker.rules.gladiator.terms import RANDOM, ZONES
from tracker.rules.gladiator.values import GUARDS, MOMENTUM

T = TypeVar("T")


class Zone(Choice):
    """A parameter for a zone or RANDOM. RANDOM is listed first for an NPC."""

    def __init__(self, name: str = "zone", **how: Any) -> None:
        super().__init__(name, (*ZONES, RANDOM), {"middle": "mid"}, **how)

    @property
    def placeholder(self) -> str:
        return "|".join((*ZONES, RANDOM))

    def options(self, call: ActionCall) -> Sequence[str]:
        return _zones_for(call.maybe_actor)

    def usual_candidates(self, call: ActionCall) -> Iterable[str]:
        return ZONES


class GuardedZone(Zone):
    def is_secret(self, call: ActionCall) -> bool:
        return True

    def explain(self, value: str) -> str:
        return ""


def _zones_for(who: Fighter | None) -> tuple[str, ...]:
    return (RANDOM, *ZONES) if who and not who.pc else (*ZONES, RANDOM)


def pick_at_random(who: Fighter, options: Sequence[T], *, recalled: bool = True) -> T:
    """Pick one of the options at random, with dice that the log does not show."""
    spec = RollSpec("guess", "zone", who.id, read_dice(f"d{len(options)}"), prompted=False)
    rolled = roll_dice(who.fight, spec)
    if recalled:
        who.fight.answers.keep(rolled.key, f"={rolled.total}")
    return options[(rolled.total - 1) % len(options)]


def _add_guard(who: Fighter, zone: str) -> None:
    if zone == RANDOM:
        zone = pick_at_random(who, ZONES, recalled=not who.fight.context.interactive)
    who[GUARDS] = (*who[GUARDS], zone)


ZONE, GUARDED = Zone(), GuardedZone(prompt="which zone?")


def first_guard(who: Fighter) -> str | None:
    return None if who.helpless else next(iter(who[GUARDS]), None)


def use_up_guard(who: Fighter) -> None:
    if zone := first_guard(who):
        who[GUARDS] = who[GUARDS][1:]
        if not who[GUARDS]:
            del who[GUARDS]
        who.fight.say(f"{who}'s {zone} guard is used up")


@action(
    "Guard",
    "Joins the queue unseen. A strike at that zone is harder, and earns the defender momentum",
    cost=budget.Price(
        budget.house_price(house.GUARD_COST), "1 momentum, any time", any_time=True, offensive=False
    ),
    params=(GUARDED,),
    source=Source.HOUSE,
    other_words="parry block stance defend",
    intent=Intent.AID,
    told=Phrases("set a guard", "sets a guard"),
)
def guard(call: ActionCall) -> None:
    _add_guard(call.actor, call[GUARDED])


def _offer_guards(who: Fighter) -> None:
    fight, price = who.fight, budget.tenths(who.fight[house.GUARD_COST])
    cost, bonus = shown(fight[house.GUARD_COST]), fight[house.GUARD_BONUS]
    effect = f"costs {cost} momentum, and a strike there is {bonus} harder"
    options = {"done": "no more guards"} | dict.fromkeys(_zones_for(who), effect)
    while not any(budget.payment_refusals(who, price, offensive=False)):
        so_far = f", {len(who[GUARDS])} set" if who[GUARDS] else ""
        prompt = f"Guards for {who} ({shown(who[MOMENTUM])} momentum{so_far})"
        zone = choose(
            fight,
            "guard",
            prompt,
            options,
            who,
            default="done",
            is_secret=who.pc,
            for_player=ForPlayer(f"{prompt}. Each {effect}", options=dict.fromkeys(options, "")),
            recalled=not fight.context.interactive,
        )
        if zone == "done":
            return
        budget.pay(who, price)
        is_secret = who.keeps_secret(guard.verb)
        with fight.recorder.outcome(guard.verb, guard.told, who, name=guard.name, secret=is_secret):
            _add_guard(who, zone)


@action(
    "Show Guards",
    "Show everyone's guards, which the screen keeps secret; changes nothing",
    source=Source.HOUSE,
    generation=3,
)
def show_guards(call: ActionCall) -> None:
    call.recorded = False
    guarding = (f"{who}: {' then '.join(who[GUARDS])}" for who in call.fight.order if who[GUARDS])
    call.fight.say(" · ".join(guarding) or "Nobody has a guard")


@on(RoundBegan)
def offer_guards_to_everyone(fight: Fight, event: RoundBegan) -> None:
    for who in fight.order:
        if who.record.takes_part and not who.out:
            _offer_guards(who)


@on(PassEnded)
def clear_unused_guards(fight: Fight, event: PassEnded) -> None:
    for who in fight.everyone:
        if who[GUARDS]:
            del who[GUARDS]


@on(WentOut)
def clear_guards_when_out(fight: Fight, event: WentOut) -> None:
    del event.who[GUARDS]


REACTIONS = (offer_guards_to_everyone, clear_unused_guards, clear_guards_when_out)
