"""The queue of guards that each fighter's attackers use up."""

from __future__ import annotations

from typing import Any

from tracker.engine.actions.action import ActionCall, action
from tracker.engine.actions.params import Choice
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.kinds import Source, shown
from tracker.rules.gladiator import budget

ZONES = ("high", "mid", "low")


def a_zone(name: str = "zone", **how: Any) -> Choice:
    return Choice(name, ZONES, {"middle": "mid"}, **how)


def first_guard(who: Fighter) -> str | None:
    return next(iter(who["guards"]), None)


def use_up_guard(who: Fighter) -> None:
    if zone := first_guard(who):
        who["guards"] = who["guards"][1:] or None
        who.fight.log("guard", f"{who}'s {zone} guard is used up", target=who)


@action(
    "Guard",
    "Joins the queue; a strike at that zone is 6 harder and earns the defender 1 momentum",
    cost=budget.Price(
        budget.house_price("guard_cost"), "1 momentum, any time", any_time=True, offensive=False
    ),
    params=(a_zone(),),
    source=Source.HOUSE,
)
def guard(call: ActionCall) -> None:
    call.actor["guards"] = (*call.actor["guards"], call["zone"])


def offer_guards(who: Fighter) -> None:
    fight, price = who.fight, budget.tenths(who.fight.house("guard_cost"))
    options = {"done": "no more guards"} | dict.fromkeys(ZONES, "")
    while not any(budget.cannot_pay(who, price, offensive=False)):
        so_far = f", guarding {shown(who['guards'])}" if who["guards"] else ""
        prompt = f"Guards for {who} ({shown(who['momentum'])} momentum{so_far})"
        zone = fight.choose("guard", prompt, options, who, default="done")
        if zone == "done":
            return
        budget.pay(who, price)
        who["guards"] = (*who["guards"], zone)
        fight.log("action", f"{who}: Guard → {zone}", actor=who, label=guard.name)
