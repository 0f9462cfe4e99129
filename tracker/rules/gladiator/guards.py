"""The queue of guards that each fighter's attackers use up."""

from __future__ import annotations

from typing import Any

from tracker.engine.actions.action import action
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.effects import Intent
from tracker.engine.actions.params.values import Choice
from tracker.engine.mechanics.choices import choose
from tracker.engine.state.events import PassEnded, RoundBegan, WentOut
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Source
from tracker.engine.state.kinds import shown
from tracker.engine.state.reactions import on
from tracker.rules.gladiator import budget, house
from tracker.rules.gladiator.terms import ZONES
from tracker.rules.gladiator.values import GUARDS, MOMENTUM


def a_zone(name: str = "zone", **how: Any) -> Choice:
    return Choice(name, ZONES, {"middle": "mid"}, **how)


ZONE = a_zone()


def first_guard(who: Fighter) -> str | None:
    return next(iter(who[GUARDS]), None)


def use_up_guard(who: Fighter) -> None:
    if zone := first_guard(who):
        who[GUARDS] = who[GUARDS][1:]
        if not who[GUARDS]:
            del who[GUARDS]
        who.fight.log("guard", f"{who}'s {zone} guard is used up", target=who)


@action(
    "Guard",
    "Joins the queue; a strike at that zone is 6 harder and earns the defender 1 momentum",
    cost=budget.Price(
        budget.house_price(house.GUARD_COST), "1 momentum, any time", any_time=True, offensive=False
    ),
    params=(ZONE,),
    source=Source.HOUSE,
    intent=Intent.AID,
)
def guard(call: ActionCall) -> None:
    call.actor[GUARDS] = (*call.actor[GUARDS], call[ZONE])


def _offer_guards(who: Fighter) -> None:
    fight, price = who.fight, budget.tenths(who.fight[house.GUARD_COST])
    options = {"done": "no more guards"} | dict.fromkeys(ZONES, "")
    while not any(budget.cannot_pay(who, price, offensive=False)):
        so_far = f", guarding {shown(who[GUARDS])}" if who[GUARDS] else ""
        prompt = f"Guards for {who} ({shown(who[MOMENTUM])} momentum{so_far})"
        zone = choose(fight, "guard", prompt, options, who, default="done")
        if zone == "done":
            return
        budget.pay(who, price)
        who[GUARDS] = (*who[GUARDS], zone)
        fight.log("action", f"{who}: Guard → {zone}", actor=who, label=guard.name)


@on(RoundBegan)
def guards_are_offered(fight: Fight, event: RoundBegan) -> None:
    for who in fight.order:
        if not who.out:
            _offer_guards(who)


@on(PassEnded)
def unused_guards_end(fight: Fight, event: PassEnded) -> None:
    for who in fight.everyone:
        if who[GUARDS]:
            del who[GUARDS]


@on(WentOut)
def the_fallen_guard_nothing(fight: Fight, event: WentOut) -> None:
    del event.who[GUARDS]


REACTIONS = (guards_are_offered, unused_guards_end, the_fallen_guard_nothing)
