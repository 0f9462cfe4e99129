"""What Diplomacy can do in a fight."""

from __future__ import annotations

from tracker.engine import morale
from tracker.engine.action import Act, Verdict, action, check_rule, need
from tracker.engine.needs import enemy
from tracker.engine.params import Someone, Typed, a_side
from tracker.engine.settings import Number
from tracker.rules.battlestations import space
from tracker.rules.battlestations.economy import ACTION
from tracker.rules.battlestations.skills import SkillCheck, own_check


@check_rule("Diplomacy vs 8 + distance, +3 each point of penalty past the first")
def confusion(act: Act) -> SkillCheck:
    apart = space.distance(act, act.target)
    return own_check(
        act, "diplomacy", 8 + (1 if apart is None else apart) + 3 * (act["penalty"] - 1)
    )


@action(
    "Confuse Enemy",
    "The penalty comes off their next action",
    cost=ACTION,
    params=(
        Someone(),
        Typed("penalty", Number(1, 20), range(1, 4), keyed=True, default=1, offered=True),
        space.RANGE,
    ),
    needs=(enemy,),
    check=confusion,
    tag="PT",
)
def confuse_enemy(act: Act) -> None:
    if act.roll().passed:
        act.target.gain("confused", act["penalty"], stacks=True)


def _distance(act: Act) -> int:
    own = act["side"] == act.actor.side
    return 0 if own else morale.side_value(act.fight, act["side"], "distance")


def _orations(act: Act) -> int:
    return int(act.fight.mark(f"orations {act['side']}", 0))


@need("another side")
def another_side(act: Act) -> Verdict:
    own = act["side"] == act.actor.side
    return f"{act['side']} is {act.actor}'s own side; it must be another side" if own else None


@action(
    "Force Morale Check",
    "That side's pressure rises by 1, and a morale check is offered",
    cost=ACTION,
    params=(a_side(),),
    needs=(another_side,),
    check=check_rule("Diplomacy vs its distance, +3 each earlier try")(
        lambda act: own_check(act, "diplomacy", _distance(act) + 3 * _orations(act))
    ),
    tag="PT",
)
def force_morale_check(act: Act) -> None:
    fight, side = act.fight, act["side"]
    fight.remember(f"orations {side}", _orations(act) + 1)
    if act.roll().passed:
        pressure = morale.side_value(fight, side, "pressure") + 1
        morale.set_side(fight, side, {"pressure": pressure})
        fight.log("morale", f"Pressure on {side}: {pressure}")
        if fight.offer("check", f"Roll a morale check for {side} now?", None):
            morale.check(fight, side, "morale")


@action(
    "Rally",
    "That side's morale rises by 1",
    cost=ACTION,
    params=(a_side(default=lambda act: act.actor.side),),
    check=check_rule("Diplomacy vs 11 + its distance (0 for one's own)")(
        lambda act: own_check(act, "diplomacy", 11 + _distance(act))
    ),
    tag="PT",
)
def rally(act: Act) -> None:
    if act.roll().passed:
        morale.shift(act.fight, act["side"], +1)


@action(
    "Diplomatic Approach",
    "The scene records the approach, in place of a warp-in",
    cost=ACTION,
    check=check_rule("Diplomacy vs 18 + the scene's `md`")(
        lambda act: own_check(act, "diplomacy", 18 + act.fight.scene("md"))
    ),
    tag="PT",
)
def diplomatic_approach(act: Act) -> None:
    if act.roll().passed:
        act.fight.set_scene("approach", True)
        act.fight.say("The diplomatic approach replaces the warp-in")


ACTIONS = (confuse_enemy, force_morale_check, rally, diplomatic_approach)
