"""Moving items between hand, sling, pack and floor, at leisure or in a hurry."""

from __future__ import annotations

from tracker.engine.actions.action import CheckRule, Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.checks import Check
from tracker.engine.actions.effects import (
    DropItem,
    Effect,
    GainStatus,
    MoveItems,
    Several,
    after,
    on_success,
    plain_action,
    the_actor,
    the_target,
)
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.needs import empty_hand, in_slot
from tracker.engine.actions.params.gear import AnItem, SomeItems
from tracker.engine.actions.params.people import Friend, Someone
from tracker.engine.mechanics import items
from tracker.engine.mechanics.durations import THIS_PASS
from tracker.engine.mechanics.items import FLOOR, LocatedItem, carried, lying, on_floor
from tracker.engine.state.common import ITEM
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.phrases import Phrases
from tracker.rules.battlestations import house, space
from tracker.rules.battlestations.economy import ACTION, BEGUN, FREE, TWO_ACTIONS, finishes_job
from tracker.rules.battlestations.free_attacks import (
    AfterFreeAttack,
    strikes_first,
    survives_free_attack,
)
from tracker.rules.battlestations.grid import GRID
from tracker.rules.battlestations.skills import own_check, versus
from tracker.rules.battlestations.space import RANGE, adjacent
from tracker.rules.battlestations.statuses import RUSHED
from tracker.rules.battlestations.values import ATHLETICS, SCIENCE
from tracker.rules.common import HEAVY_WEAPON


def _own_item(slot: str, name: str = "item") -> AnItem:
    where = {"held": "held", "slung": "slung", "pack": "packed"}[slot]
    return AnItem(lambda call: carried(call.actor), lambda thing: thing.slot == slot, where, name)


def _distance_to(call: ActionCall, thing: LocatedItem) -> int | None:
    return space.gap(call.fight, space.squares_of(call.actor), [thing.at] if thing.at else [])


def _nearest_first(call: ActionCall, things: list[LocatedItem]) -> list[LocatedItem]:
    return sorted(
        things, key=lambda thing: 1 if (gap := _distance_to(call, thing)) is None else gap
    )


def _items_on_floor(call: ActionCall) -> list[LocatedItem]:
    """Return the items on the floor. Heavy weapons are included, so a refusal can explain them."""
    return [lying(feature) for feature in call.fight.features(ITEM, HEAVY_WEAPON)]


HELD, SLUNG, PACKED = _own_item("held"), _own_item("slung"), _own_item("pack")

SOME_HELD, SOME_SLUNG = SomeItems(HELD), SomeItems(SLUNG)
TO_SLING, TO_DRAW = _own_item("held", "held"), _own_item("slung", "slung")
OWNER = Someone().optional()
LYING = AnItem(lambda call: _nearest_first(call, _items_on_floor(call)), bool, "on the floor")
held, slung, packed = in_slot("held"), in_slot("slung"), in_slot("pack")


@need("the item on one's own or an adjacent square")
def item_in_reach(call: ActionCall) -> Verdict:
    if call.item.owner == call.actor:
        return None
    return space.reach_to(call, [call.item.at] if call.item.at else [], f"The {call.item}")


@need("not a heavy weapon")
def portable(call: ActionCall) -> Verdict:
    if call.item.feature not in space.heavy_weapons(call.fight):
        return None
    return f"The {call.item} is a heavy weapon: it is carried like a body, once dismantled"


@need("the target has an empty hand")
def their_empty_hand(call: ActionCall) -> Verdict:
    return None if call.target.empty_hands else f"{call.target} has no empty hand"


_PICKING_UP = {"params": (LYING, RANGE), "needs": (item_in_reach, portable, empty_hand)}
_GIVING = {"params": (Friend(), HELD, RANGE), "needs": (held, adjacent, their_empty_hand)}


draw = plain_action(
    "Draw",
    "Slung to held",
    cost=ACTION,
    params=(SLUNG,),
    needs=(slung, empty_hand),
    intent=Intent.HANDLE,
    effects=[MoveItems(the_actor)],
    told=Phrases("draw the {item}", "draws the {item}"),
)


sling = plain_action(
    "Sling",
    "Held to slung",
    cost=ACTION,
    params=(HELD,),
    needs=(held,),
    intent=Intent.HANDLE,
    effects=[MoveItems(the_actor, "slung")],
    told=Phrases("sling the {item}", "slings the {item}"),
)


drop_item = plain_action(
    "Drop Item",
    "Held to the floor",
    cost=FREE,
    params=(HELD,),
    needs=(held,),
    intent=Intent.HANDLE,
    effects=[DropItem(lambda call: call.actor.at)],
    told=Phrases("drop the {item}", "drops the {item}"),
)


def _standing_over_item(call: ActionCall) -> Fighter | None:
    """Return whoever stands on the item's square and may strike first, preferring an enemy.

    An ally strikes only when the command says so.
    """
    actor = call.actor
    there = [who for who in GRID.occupants(call.fight, call.item.at) if who != actor]
    return min(there, key=lambda who: not who.is_enemy_of(actor), default=None)


def _survives_reaching(call: ActionCall) -> bool:
    guard = _standing_over_item(call)
    return not guard or survives_free_attack(call, guard, unprompted=guard.is_enemy_of(call.actor))


@check_rule("Athletics vs 8")
def quickpick_check(call: ActionCall) -> Check:
    check, guard = own_check(call, ATHLETICS, 8), _standing_over_item(call)
    if guard and strikes_first(call, guard, unprompted=guard.is_enemy_of(call.actor)):
        return AfterFreeAttack(check, call.actor, guard)
    return check


pick_up = plain_action(
    "Pick Up",
    "Floor to held; whoever stands there gets a free attack",
    cost=ACTION,
    intent=Intent.HANDLE,
    effects=[after(_survives_reaching, MoveItems(the_actor))],
    told=Phrases.attempt("pick up the {item}", "picks up the {item}"),
    **_PICKING_UP,
)


give = plain_action(
    "Give",
    "From the actor's hand to the target's",
    cost=ACTION,
    intent=Intent.HANDLE,
    effects=[MoveItems(the_target)],
    told=Phrases("give {target} the {item}", "gives {target} the {item}"),
    **_GIVING,
)


def _finishes_with_the_item(call: ActionCall) -> bool:
    return finishes_job(call, call.item)


pack = plain_action(
    "Pack",
    "Held to packed",
    cost=TWO_ACTIONS,
    params=(HELD,),
    needs=(held,),
    intent=Intent.HANDLE,
    effects=[after(_finishes_with_the_item, MoveItems(the_actor, "pack"))],
    told=Phrases(
        "pack the {item}", "packs the {item}", variants={BEGUN: "begins to pack the {item}"}
    ),
)


unpack = plain_action(
    "Unpack",
    "Packed to held",
    cost=TWO_ACTIONS,
    params=(PACKED,),
    needs=(packed, empty_hand),
    intent=Intent.HANDLE,
    effects=[after(_finishes_with_the_item, MoveItems(the_actor))],
    told=Phrases(
        "unpack the {item}", "unpacks the {item}", variants={BEGUN: "begins to unpack the {item}"}
    ),
)


def _repairable(call: ActionCall) -> list[LocatedItem]:
    records = call.fight.state.combatants.values()
    owner_ids = (
        record.id for record in records if any(item.broken for item in record.held + record.slung)
    )
    others = (who for who in map(call.fight.get, owner_ids) if who and who != call.actor)
    theirs = [thing for who in others for thing in carried(who, "held", "slung")]
    broken = [thing for thing in theirs + on_floor(call.fight) if thing.broken]
    return carried(call.actor) + _nearest_first(call, broken)


@need("a broken item")
def item_broken(call: ActionCall) -> Verdict:
    return None if call.item.broken else f"The {call.item} is not broken"


@action(
    "Repair Item",
    "The item works again",
    cost=ACTION,
    params=(AnItem(_repairable, lambda thing: thing.broken, "that is broken"), RANGE),
    needs=(item_broken, item_in_reach),
    check=versus(SCIENCE, 11),
    intent=Intent.HANDLE,
    told=Phrases.attempt("repair the {item}", "repairs the {item}"),
)
def repair_item(call: ActionCall) -> None:
    if call.roll().passed:
        items.set_broken(call.fight, call.item, broken=False)


def _rushed_penalty(call: ActionCall) -> int:
    earlier = call.actor.status(RUSHED)
    return 3 + ((earlier.amount or 0) if earlier and call.fight[house.QUICK_STACKS] else 0)


def _quickly(*effects: Effect) -> Effect:
    """Wrap a quick action's effects. Pass or fail, it takes 3 off later checks this phase."""
    return Several(
        [on_success(*effects), GainStatus(the_actor, RUSHED, _rushed_penalty, until=THIS_PASS)]
    )


def _check_for_several(several: SomeItems) -> CheckRule:
    return CheckRule(
        "Athletics vs 8, +3 each further item",
        lambda call: own_check(call, ATHLETICS, 8 + 3 * (len(call[several]) - 1)),
    )


@need("an empty hand for each")
def hand_for_each(call: ActionCall) -> Verdict:
    if not call.actor.empty_hands:
        return empty_hand.test(call)
    enough = call.actor.empty_hands >= len(call[SOME_SLUNG])
    return None if enough else f"{call.actor} has no empty hand for each of them"


@need("the PG expansion, for more than one")
def several_allowed(call: ActionCall) -> Verdict:
    allowed = call.fight[house.PG] or len(call[SOME_SLUNG]) == 1
    return None if allowed else "Drawing several at once is from the PG expansion, which is off"


quickdraw = plain_action(
    "Quickdraw",
    "Slung to held; -3 on later checks this phase",
    cost=FREE,
    params=(SOME_SLUNG,),
    needs=(slung, hand_for_each, several_allowed),
    check=_check_for_several(SOME_SLUNG),
    intent=Intent.HANDLE,
    effects=[_quickly(MoveItems(the_actor, "held", lambda call: call[SOME_SLUNG]))],
    told=Phrases.attempt("quickdraw the {item}", "quickly draws the {item}"),
)


quicksling = plain_action(
    "Quicksling",
    "Held to slung; -3 on later checks this phase",
    cost=FREE,
    params=(SOME_HELD,),
    needs=(held,),
    check=_check_for_several(SOME_HELD),
    tag="PG",
    intent=Intent.HANDLE,
    effects=[_quickly(MoveItems(the_actor, "slung", lambda call: call[SOME_HELD]))],
    told=Phrases.attempt("sling the {item} in time", "quickly slings the {item}"),
)


quickgive = plain_action(
    "Quickgive",
    "As Give; -3 on later checks this phase",
    cost=FREE,
    check=versus(ATHLETICS, 8),
    tag="PG",
    intent=Intent.HANDLE,
    effects=[_quickly(MoveItems(the_target))],
    told=Phrases.attempt("pass {target} the {item}", "quickly passes {target} the {item}"),
    **_GIVING,
)


quickpick = plain_action(
    "Quickpick",
    "As Pick Up; -3 on later checks this phase",
    cost=FREE,
    check=quickpick_check,
    tag="PG",
    intent=Intent.HANDLE,
    effects=[after(_survives_reaching, _quickly(MoveItems(the_actor)))],
    told=Phrases.attempt("scoop up the {item}", "scoops up the {item}"),
    **_PICKING_UP,
)


def _is_undefended(call: ActionCall, thing: LocatedItem) -> bool:
    owner = thing.owner
    return owner is None or not owner.is_enemy_of(call.actor) or owner.helpless


def _snatchable(call: ActionCall) -> list[LocatedItem]:
    if owner := call[OWNER]:
        return carried(owner)
    near = space.nearby(call)
    things = on_floor(call.fight) + [
        thing for who in near for thing in carried(who, "held", "slung")
    ]
    return sorted(_nearest_first(call, things), key=lambda thing: not _is_undefended(call, thing))


@need("from an ally, someone helpless or the floor")
def unresisted(call: ActionCall) -> Verdict:
    if _is_undefended(call, call.item):
        return None
    return f"{call.item.owner} resists: they are neither a willing ally nor helpless"


quicksnatch = plain_action(
    "Quicksnatch",
    "Take an item that nobody defends; -3 on later checks this phase",
    cost=FREE,
    params=(
        OWNER,
        AnItem(_snatchable, lambda thing: thing.slot != "pack", "in reach (adjacent) to snatch"),
        RANGE,
    ),
    needs=(empty_hand, item_in_reach, unresisted, in_slot("held", "slung", FLOOR), portable),
    check=versus(ATHLETICS, 11),
    tag="GCW",
    intent=Intent.HANDLE,
    effects=[_quickly(MoveItems(the_actor))],
    told=Phrases.attempt("snatch the {item}", "snatches the {item}[ from {target}]"),
)


quickswitch = plain_action(
    "Quickswitch",
    "Swap a held item for a slung one; -3 on later checks this phase",
    cost=FREE,
    params=(TO_SLING, TO_DRAW),
    needs=(
        in_slot("held", param=TO_SLING),
        in_slot("slung", param=TO_DRAW),
        need("two items", firm=True)(
            lambda call: "That is the same item twice" if call[TO_SLING] == call[TO_DRAW] else None
        ),
    ),
    check=versus(ATHLETICS, 11),
    tag="GCW",
    intent=Intent.HANDLE,
    effects=[
        _quickly(
            MoveItems(the_actor, "slung", lambda call: [call[TO_SLING]]),
            MoveItems(the_actor, "held", lambda call: [call[TO_DRAW]]),
        )
    ],
    told=Phrases.attempt("swap the {held} for the {slung}", "makes a quick swap"),
)


ACTIONS = (
    *(draw, sling, drop_item, pick_up, give, pack, unpack, repair_item),
    *(quickdraw, quicksling, quickgive, quickpick, quicksnatch, quickswitch),
)
