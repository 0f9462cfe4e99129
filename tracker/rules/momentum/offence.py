"""Strikes, harsh words and disarming."""

from __future__ import annotations

from tracker.engine import harm, items
from tracker.engine.action import NOT_TRACKED, Act, OncePerTurn, Verdict, action, check_rule, need
from tracker.engine.fighter import Fighter
from tracker.engine.items import Thing, carried, has_trait, kind_of
from tracker.engine.needs import in_slot
from tracker.engine.params import AnItem, Someone
from tracker.engine.weapons import Weapon
from tracker.rules.momentum.contest import Opposed, oppose, opposed
from tracker.rules.momentum.footwork import either, metres

LOCATIONS = ("head", "torso", "left-arm", "right-arm", "left-leg", "right-leg")
ATTACK_ACTION = OncePerTurn("attack action")
TARGET, WITH = Someone(), Weapon()


def _range(act: Act, weapon: Thing) -> int:
    return int(kind_of(act.fight, weapon.name).get("range", 0))


def _within(act: Act, weapon_range: int = 0) -> Verdict:
    if (far := metres(act.actor.at, act.target.at)) is None:
        return NOT_TRACKED
    if far <= (most := max(act.actor.stat("reach"), weapon_range)):
        return None
    return f"{act.target} is out of reach or range ({far:.1f} m, of {most})"


@need("within reach, or the weapon's range")
def weapon_reaches(act: Act) -> Verdict:
    return _within(act, _range(act, act["with"]))


@need("within reach")
def in_reach(act: Act) -> Verdict:
    return _within(act)


def _shot_at(act: Act) -> list[Fighter]:
    return [act.target] if _range(act, act["with"]) else []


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
    lead = actor["momentum"] - target["momentum"]
    working = f"{severity - points - lead} {act['with']} {points:+} points {lead:+} momentum"
    fight.say(f"Severity {working} = {severity}" + ": no wound" * (severity < 1))
    if severity >= 1:
        prompt = f"{actor if points >= 0 else target} picks where the wound of {severity} is"
        location = fight.choose("location", prompt, dict.fromkeys(LOCATIONS, ""), target)
        if wound := harm.strike(actor, target, severity):
            target["wounds"] = (*target["wounds"], f"{location} {wound}")
            fight.log("value", f"{target} is wounded: {location} {wound}", target=target)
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


def _hooks(act: Act) -> list[Thing]:
    return [one for one in carried(act.actor, "held") if has_trait(act.fight, one.name, "disarm")]


def _by_hand(act: Act) -> bool:
    grabs = act["grab"] == "grab" and act.fight.house("grab_needs_hand")
    return bool(grabs) or not has_trait(act.fight, act["with"].name, "disarm")


def _hook_range(act: Act) -> int:
    return 0 if _by_hand(act) else _range(act, act["with"])


@need("an empty hand, or a disarm weapon unless grabbing")
def hand_or_hook(act: Act) -> Verdict:
    if act.actor.empty_hands or not _by_hand(act):
        return None
    if act["grab"] == "grab":
        return f"{act.actor} has no empty hand to grab with"
    return f"{act.actor} has no empty hand, and is using no weapon with the disarm trait"


@need("within reach, or the disarm weapon's range")
def hook_reaches(act: Act) -> Verdict:
    return _within(act, _hook_range(act))


def _enc(act: Act) -> int:
    return int(kind_of(act.fight, act.thing.name).get("enc", act.fight.house("enc")))


@check_rule("Attack vs Defence, by the item's `enc`")
def disarm_check(act: Act) -> Opposed:
    check = oppose(act, act.target, "attack", "defence", lead=_enc(act))
    return check._replace(aside=f"needs {_enc(act)}+")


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
        either(
            "drop",
            "grab",
            offered=lambda act: act.actor.empty_hands > 0 or not act.fight.house("grab_needs_hand"),
            prompt="knock it down, or grab it?",
        ),
        Weapon(_hooks),
    ),
    needs=(hand_or_hook, hook_reaches, in_slot("held", "slung"), in_slot("held", param="with")),
    check=disarm_check,
    fires_on=lambda act: [act.target] if _hook_range(act) else [],
)
def disarm(act: Act) -> None:
    enough, points = act.roll()
    act.actor.adjust("momentum", min(0, points))
    if not enough:
        return
    if act["grab"] == "grab":
        items.transfer(act.thing, act.actor)
    else:
        items.drop(act.fight, act.thing, act.target.at)
    act.target.adjust("momentum", _enc(act) - points)


ACTIONS = (cautious_strike, decisive_strike, demoralize, disarm)
