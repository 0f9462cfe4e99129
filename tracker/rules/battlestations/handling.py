"""Moving items between hand, sling, pack and floor, at leisure or in a hurry."""

from __future__ import annotations

from tracker.engine import items
from tracker.engine.action import NOT_TRACKED, Act, CheckRule, Verdict, action, need
from tracker.engine.durations import THIS_PASS
from tracker.engine.items import FLOOR, Thing, carried, lying, on_floor
from tracker.engine.needs import empty_hand, in_slot
from tracker.engine.params import AnItem, Friend, SomeItems, Someone
from tracker.rules.battlestations import arms, space
from tracker.rules.battlestations.economy import ACTION, FREE, TWO_ACTIONS, finishes_job
from tracker.rules.battlestations.skills import own_check, versus
from tracker.rules.battlestations.space import RANGE, adjacent


def _own(slot: str, name: str = "item", kind: type[AnItem] = AnItem) -> AnItem:
    where = {"held": "held", "slung": "slung", "pack": "packed"}[slot]
    return kind(lambda act: carried(act.actor), lambda thing: thing.slot == slot, where, name)


def _gap(act: Act, thing: Thing) -> int | None:
    return space.gap(act.fight, space.squares_of(act.actor), [thing.at] if thing.at else [])


def _nearest_first(act: Act, things: list[Thing]) -> list[Thing]:
    return sorted(things, key=lambda thing: 1 if (gap := _gap(act, thing)) is None else gap)


def _lying_about(act: Act) -> list[Thing]:
    """Heavy weapons too, so that the refusal can say how those are moved."""
    return [lying(one) for one in act.fight.features("item", "heavy-weapon")]


HELD, SLUNG, PACKED = _own("held"), _own("slung"), _own("pack")
LYING = AnItem(lambda act: _nearest_first(act, _lying_about(act)), bool, "on the floor")
held, slung, packed = in_slot("held"), in_slot("slung"), in_slot("pack")


@need("the item on one's own or an adjacent square")
def item_in_reach(act: Act) -> Verdict:
    if act.thing.owner == act.actor:
        return None
    if (gap := _gap(act, act.thing)) is None:
        gap = act["range"]
    if gap is None:
        return NOT_TRACKED
    return None if gap <= 1 else f"The {act.thing} is out of reach, not adjacent ({gap} squares)"


@need("not a heavy weapon")
def portable(act: Act) -> Verdict:
    if act.thing.feature not in space.heavy_weapons(act.fight):
        return None
    return f"The {act.thing} is a heavy weapon: it is carried like a body, once dismantled"


@need("the target has an empty hand")
def their_empty_hand(act: Act) -> Verdict:
    return None if act.target.empty_hands else f"{act.target} has no empty hand"


_PICKING_UP = {"params": (LYING, RANGE), "needs": (item_in_reach, portable, empty_hand)}
_GIVING = {"params": (Friend(), HELD, RANGE), "needs": (held, adjacent, their_empty_hand)}


@action("Draw", "Slung to held", cost=ACTION, params=(SLUNG,), needs=(slung, empty_hand))
def draw(act: Act) -> None:
    items.transfer(act.thing, act.actor)


@action("Sling", "Held to slung", cost=ACTION, params=(HELD,), needs=(held,))
def sling(act: Act) -> None:
    items.transfer(act.thing, act.actor, "slung")


@action("Drop Item", "Held to the floor", cost=FREE, params=(HELD,), needs=(held,))
def drop_item(act: Act) -> None:
    items.drop(act.fight, act.thing, act.actor.at)


def _survives_reaching(act: Act) -> bool:
    """Whoever stands over the item may strike; an ally only when told to."""
    actor = act.actor
    there = [who for who in space.occupants(act.fight, act.thing.at) if who != actor]
    guard = min(there, key=lambda who: who.side == actor.side, default=None)
    return not guard or arms.survives_free_attack(act, guard, unprompted=guard.side != actor.side)


@action(
    "Pick Up", "Floor to held; whoever stands there gets a free attack", cost=ACTION, **_PICKING_UP
)
def pick_up(act: Act) -> None:
    if _survives_reaching(act):
        items.transfer(act.thing, act.actor)


@action("Give", "From the actor's hand to the target's", cost=ACTION, **_GIVING)
def give(act: Act) -> None:
    items.transfer(act.thing, act.target)


@action("Pack", "Held to packed", cost=TWO_ACTIONS, params=(HELD,), needs=(held,))
def pack(act: Act) -> None:
    if finishes_job(act, act.thing):
        items.transfer(act.thing, act.actor, "pack")


@action("Unpack", "Packed to held", cost=TWO_ACTIONS, params=(PACKED,), needs=(packed, empty_hand))
def unpack(act: Act) -> None:
    if finishes_job(act, act.thing):
        items.transfer(act.thing, act.actor)


def _repairable(act: Act) -> list[Thing]:
    records = act.fight.state.combatants.values()
    owners = (one.id for one in records if any(item.broken for item in one.held + one.slung))
    others = (who for who in map(act.fight.get, owners) if who and who != act.actor)
    theirs = [thing for who in others for thing in carried(who, "held", "slung")]
    broken = [thing for thing in theirs + on_floor(act.fight) if thing.item.broken]
    return carried(act.actor) + _nearest_first(act, broken)


@need("a broken item")
def item_broken(act: Act) -> Verdict:
    return None if act.thing.item.broken else f"The {act.thing} is not broken"


@action(
    "Repair Item",
    "The item works again",
    cost=ACTION,
    params=(AnItem(_repairable, lambda thing: thing.item.broken, "that is broken"), RANGE),
    needs=(item_broken, item_in_reach),
    check=versus("science", 11),
)
def repair_item(act: Act) -> None:
    if act.roll().passed:
        items.set_broken(act.fight, act.thing, broken=False)


def _quick_enough(act: Act) -> bool:
    """Made or failed, a quick action costs 3 on later checks this phase."""
    passed = act.roll().passed
    earlier = act.actor.status("rushed")
    stacked = (earlier.amount or 0) if earlier and act.fight.house("quick_stacks") else 0
    act.actor.gain("rushed", 3 + stacked, THIS_PASS)
    return passed


_EACH_ITEM = CheckRule(
    "Athletics vs 8, +3 each further item",
    lambda act: own_check(act, "athletics", 8 + 3 * (len(act["item"]) - 1)),
)


@need("an empty hand for each")
def hand_for_each(act: Act) -> Verdict:
    if not act.actor.empty_hands:
        return empty_hand.test(act)
    enough = act.actor.empty_hands >= len(act["item"])
    return None if enough else f"{act.actor} has no empty hand for each of them"


@need("the PG expansion, for more than one")
def several_allowed(act: Act) -> Verdict:
    allowed = act.fight.house("pg") or len(act["item"]) == 1
    return None if allowed else "Drawing several at once is from the PG expansion, which is off"


@action(
    "Quickdraw",
    "Slung to held; -3 on later checks this phase",
    cost=FREE,
    params=(_own("slung", kind=SomeItems),),
    needs=(slung, hand_for_each, several_allowed),
    check=_EACH_ITEM,
)
def quickdraw(act: Act) -> None:
    for thing in act["item"] if _quick_enough(act) else ():
        items.transfer(thing, act.actor)


@action(
    "Quicksling",
    "Held to slung; -3 on later checks this phase",
    cost=FREE,
    params=(_own("held", kind=SomeItems),),
    needs=(held,),
    check=_EACH_ITEM,
    tag="PG",
)
def quicksling(act: Act) -> None:
    for thing in act["item"] if _quick_enough(act) else ():
        items.transfer(thing, act.actor, "slung")


@action(
    "Quickgive",
    "As Give; -3 on later checks this phase",
    cost=FREE,
    check=versus("athletics", 8),
    tag="PG",
    **_GIVING,
)
def quickgive(act: Act) -> None:
    if _quick_enough(act):
        items.transfer(act.thing, act.target)


@action(
    "Quickpick",
    "As Pick Up; -3 on later checks this phase",
    cost=FREE,
    check=versus("athletics", 8),
    tag="PG",
    **_PICKING_UP,
)
def quickpick(act: Act) -> None:
    if _survives_reaching(act) and _quick_enough(act):
        items.transfer(act.thing, act.actor)


def _yields(act: Act, thing: Thing) -> bool:
    owner = thing.owner
    return owner is None or owner.side == act.actor.side or space.helpless(owner)


def _snatchable(act: Act) -> list[Thing]:
    if act["target"]:
        return carried(act.target)
    near = space.nearby(act)
    things = on_floor(act.fight) + [
        thing for who in near for thing in carried(who, "held", "slung")
    ]
    return sorted(_nearest_first(act, things), key=lambda thing: not _yields(act, thing))


@need("from an ally, someone helpless or the floor")
def unresisted(act: Act) -> Verdict:
    if _yields(act, act.thing):
        return None
    return f"{act.thing.owner} resists: they are neither a willing ally nor helpless"


@action(
    "Quicksnatch",
    "Take an item that nobody defends; -3 on later checks this phase",
    cost=FREE,
    params=(
        Someone(optional=True),
        AnItem(_snatchable, lambda thing: thing.slot != "pack", "in reach (adjacent) to snatch"),
        RANGE,
    ),
    needs=(empty_hand, item_in_reach, unresisted, in_slot("held", "slung", FLOOR), portable),
    check=versus("athletics", 11),
    tag="GCW",
)
def quicksnatch(act: Act) -> None:
    if _quick_enough(act):
        items.transfer(act.thing, act.actor)


@action(
    "Quickswitch",
    "Swap a held item for a slung one; -3 on later checks this phase",
    cost=FREE,
    params=(_own("held", "held"), _own("slung", "slung")),
    needs=(
        in_slot("held", param="held"),
        in_slot("slung", param="slung"),
        need("two items", firm=True)(
            lambda act: "That is the same item twice" if act["held"] == act["slung"] else None
        ),
    ),
    check=versus("athletics", 11),
    tag="GCW",
)
def quickswitch(act: Act) -> None:
    if _quick_enough(act):
        items.transfer(act["held"], act.actor, "slung")
        items.transfer(act["slung"], act.actor)


ACTIONS = (
    *(draw, sling, drop_item, pick_up, give, pack, unpack, repair_item),
    *(quickdraw, quicksling, quickgive, quickpick, quicksnatch, quickswitch),
)
