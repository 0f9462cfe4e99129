"""The queue of guards that each fighter's attackers use up."""

from __future__ import annotations

from tracker.engine.action import Act, action
from tracker.engine.fighter import Fighter
from tracker.engine.params import Choice
from tracker.engine.settings import Source, shown
from tracker.rules.gladiator import budget

ZONES = ("high", "mid", "low")


def _price(who: Fighter) -> int:
    return budget.tenths(who.fight.house("guard_cost"))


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
        lambda act: _price(act.actor), "1 momentum, any time", any_time=True, offensive=False
    ),
    params=(Choice("zone", ZONES),),
    source=Source.HOUSE,
)
def guard(act: Act) -> None:
    act.actor["guards"] = (*act.actor["guards"], act["zone"])


def offer_guards(who: Fighter) -> None:
    fight = who.fight
    options = {"done": "no more guards"} | dict.fromkeys(ZONES, "")
    while not any(budget.cannot_pay(who, _price(who), offensive=False)):
        so_far = f", guarding {shown(who['guards'])}" if who["guards"] else ""
        prompt = f"Guards for {who} ({shown(who['momentum'])} momentum{so_far})"
        zone = fight.choose("guard", prompt, options, who, default="done")
        if zone == "done":
            return
        budget.pay(who, _price(who))
        who["guards"] = (*who["guards"], zone)
        fight.log("action", f"{who}: Guard → {zone}", actor=who, label=guard.name)
