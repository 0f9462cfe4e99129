"""Strikes, words and wrestling."""

from __future__ import annotations

from tracker.engine import geometry, harm, items
from tracker.engine.action import (
    ANY_TIME,
    NOT_TRACKED,
    Act,
    OncePerTurn,
    Verdict,
    action,
    check_rule,
    need,
)
from tracker.engine.fighter import Fighter
from tracker.engine.items import Thing, carried, has_trait, kind_of
from tracker.engine.needs import empty_hand, in_slot, with_status
from tracker.engine.params import AnItem, Someone, flag
from tracker.engine.rolls import Modifier
from tracker.engine.settings import Source
from tracker.engine.weapons import Weapon
from tracker.model.state import Square
from tracker.rules.momentum.contest import Opposed, oppose, opposed
from tracker.rules.momentum.footwork import grabbed_by, metres

LOCATIONS = ("head", "torso", "left-arm", "right-arm", "left-leg", "right-leg")
ATTACK_ACTION = OncePerTurn("attack action")
TARGET, WITH = Someone(), Weapon()


def _within(act: Act, weapons: list[Thing]) -> Verdict:
    if (far := metres(act.actor.at, act.target.at)) is None:
        return NOT_TRACKED
    ranges = [kind_of(act.fight, weapon.name).get("range", 0) for weapon in weapons]
    most = max([act.actor.stat("reach"), *ranges])
    return (
        None if far <= most else f"{act.target} is out of reach or range ({far:.1f} m, of {most})"
    )


@need("within reach, or the weapon's range")
def weapon_reaches(act: Act) -> Verdict:
    return _within(act, [act["with"]])


@need("within reach")
def in_reach(act: Act) -> Verdict:
    return _within(act, [])


def _shot_at(act: Act) -> list[Fighter]:
    return [act.target] if kind_of(act.fight, act["with"].name).get("range") else []


_STRIKE = {
    "cost": ATTACK_ACTION,
    "params": (TARGET, WITH),
    "needs": (weapon_reaches, in_slot("held", param="with")),
    "fires_on": _shot_at,
}


@action(
    "Cautious Strike",
    "The points pass from the target's momentum to the actor's, or back on a failure",
    check=opposed("attack", "defence"),
    **_STRIKE,
)
def cautious_strike(act: Act) -> None:
    points = act.roll().margin
    act.actor.adjust("momentum", points)
    act.target.adjust("momentum", -points)


def _severity_before_points(act: Act) -> int:
    weapon = kind_of(act.fight, act["with"].name).get("severity", act.fight.house("severity"))
    return int(weapon + act.actor["momentum"] - act.target["momentum"])


@check_rule("Attack vs Defence")
def decisive_check(act: Act) -> Opposed:
    check, base = oppose(act, act.target, "attack", "defence"), _severity_before_points(act)
    return check._replace(aside=f"expect severity {base + check.expected_points} ({base} + points)")


@action(
    "Decisive Strike",
    "A wound of severity + points + the lead in momentum; then momentum is 1, less any failure",
    check=decisive_check,
    **_STRIKE,
)
def decisive_strike(act: Act) -> None:
    fight, actor, target = act.fight, act.actor, act.target
    points = act.roll().margin
    severity = _severity_before_points(act) + points
    if severity >= 1:
        prompt = f"{actor if points >= 0 else target} picks where the wound of {severity} is"
        location = fight.choose("location", prompt, dict.fromkeys(LOCATIONS, ""), target)
        if wound := harm.strike(actor, target, severity):
            target["wounds"] = (*target["wounds"], f"{location} {wound}")
    else:
        fight.say(f"Severity {severity}: no wound")
    actor.adjust("momentum", 1 + min(0, points) - actor["momentum"])


@action(
    "Demoralize",
    "The points come off the loser's willpower; a failure leaves the target focused",
    cost=ATTACK_ACTION,
    params=(TARGET,),
    check=opposed("persuasion", "resolve"),
)
def demoralize(act: Act) -> None:
    points = act.roll().margin
    (act.target if points >= 0 else act.actor).adjust("willpower", -abs(points), floor=0)
    if points < 0:
        act.target.gain("focused")


def _disarmers(act: Act) -> list[Thing]:
    return [one for one in carried(act.actor, "held") if has_trait(act.fight, one.name, "disarm")]


@need("an empty hand, or a disarm weapon unless grabbing")
def hand_or_hook(act: Act) -> Verdict:
    if act.actor.empty_hands or (_disarmers(act) and not act["grab"]):
        return None
    return f"{act.actor} has no empty hand" + (
        " to grab with" if act["grab"] else " or disarm weapon"
    )


@need("within reach")
def hook_reaches(act: Act) -> Verdict:
    return _within(act, [] if act["grab"] else _disarmers(act))


def _enc(act: Act) -> int:
    return int(kind_of(act.fight, act.thing.name).get("enc", act.fight.house("enc")))


@action(
    "Disarm",
    "Points of at least its `enc` drop or grab the item, and the rest come off their momentum",
    cost=ATTACK_ACTION,
    params=(
        TARGET,
        AnItem(
            lambda act: carried(act.target),
            lambda thing: thing.slot != "pack",
            "held or slung by them",
        ),
        flag(
            "grab",
            offered=lambda act: act.actor.empty_hands > 0,
            prompt="knock it down, or grab it?",
        ),
    ),
    needs=(hand_or_hook, hook_reaches, in_slot("held", "slung")),
    check=check_rule("Attack vs Defence, by the item's `enc`")(
        lambda act: oppose(act, act.target, "attack", "defence", lead=_enc(act))._replace(
            aside=f"needs {_enc(act)}+"
        )
    ),
)
def disarm(act: Act) -> None:
    enough, points = act.roll()
    act.actor.adjust("momentum", min(0, points))
    if not enough:
        return
    if act["grab"]:
        items.transfer(act.thing, act.actor)
    else:
        items.drop(act.fight, act.thing, act.target.at)
    act.target.adjust("momentum", _enc(act) - points)


def _wrestles(act: Act) -> int:
    """The points; those of failure come off momentum."""
    points = act.roll().margin
    act.actor.adjust("momentum", min(0, points))
    return points


@action(
    "Grapple",
    "They are grabbed, and neither moves until an escape or a release",
    cost=ATTACK_ACTION,
    params=(TARGET,),
    needs=(empty_hand, in_reach),
    check=opposed("athletics", "athletics"),
)
def grapple(act: Act) -> None:
    if _wrestles(act) >= 0:
        act.target.gain("grabbed", other=act.actor.id)


@check_rule("Athletics vs Athletics")
def escape_check(act: Act) -> Opposed | None:
    grab = act.actor.status("grabbed")
    holder = grab and act.fight.get(grab.other)
    return oppose(act, holder, "athletics", "athletics") if holder else None


@action(
    "Escape",
    "Ends the grab on the actor",
    cost=ATTACK_ACTION,
    needs=(with_status("grabbed"),),
    check=escape_check,
    source=Source.HOUSE,
)
def escape(act: Act) -> None:
    if act.check is None or _wrestles(act) >= 0:
        act.actor.lose("grabbed")


@need("someone grabbed")
def holding_someone(act: Act) -> Verdict:
    held = grabbed_by(act.actor)
    if act["target"] and act.target not in held:
        return f"{act.actor} has not grabbed {act.target}"
    return None if held else f"{act.actor} has grabbed nobody"


@action(
    "Release",
    "Lets go",
    cost=ANY_TIME,
    params=(Someone(optional=True),),
    needs=(holding_someone,),
    source=Source.HOUSE,
)
def release(act: Act) -> None:
    for who in [act.target] if act["target"] else grabbed_by(act.actor):
        who.lose("grabbed")


@check_rule("Athletics + the difference in Size vs Athletics")
def shove_check(act: Act) -> Opposed:
    size = Modifier(act.actor.stat("size") - act.target.stat("size"), "Size")
    return oppose(act, act.target, "athletics", "athletics", size)


@action(
    "Shove",
    "They fall prone, or go back a metre a point and 1 at least",
    cost=ATTACK_ACTION,
    params=(TARGET,),
    needs=(in_reach,),
    check=shove_check,
)
def shove(act: Act) -> None:
    fight, target = act.fight, act.target
    if (points := _wrestles(act)) < 0:
        return
    far = max(1, points)
    outcomes = {"prone": "knocked over", "back": f"driven back {far} m"}
    if fight.choose("choice", f"{target} is", outcomes, act.actor) == "prone":
        target.gain("prone")
    elif landing := _driven_back(target, act.actor.at, far):
        target.change(at=landing)
        fight.log("move", f"{target} is driven back to {landing}", target=target)
    else:
        fight.say(f"{target} is driven back {far} m")


def _driven_back(who: Fighter, origin: Square | None, far: int) -> Square | None:
    """The whole-metre spot nearest to that far straight back, short of any wall."""
    start, walls = who.at, who.fight.state.walls
    if not start or not origin or not (apart := metres(origin, start)):
        return None
    landing = start
    for gone in range(1, far + 1):
        x, y = (
            round(at + (at - behind) * gone / apart)
            for at, behind in zip(start, origin, strict=True)
        )
        spot = Square(x, y)
        if spot in walls or not spot.on_field or not geometry.in_sight(landing, spot, walls):
            break
        landing = spot
    return landing


ACTIONS = (cautious_strike, decisive_strike, demoralize, disarm, grapple, shove, escape, release)
