"""Items: what kind each is, where it is, and moving it without making or losing one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing
from tracker.model.state import SLOTS, Feature, Item, Square
from tracker.model.text import fold

FLOOR = "floor"


def kind_of(fight: Fight, name: str) -> Mapping[str, Any]:
    """What the rules and the GM say of items of this name. An unknown one is a plain object."""
    shipped = fight.rules.gear_by_fold.get(fold(name), {})
    defined = existing(name, fight.state.items)
    return {**shipped, **fight.state.items[defined]} if defined else shipped


def has_trait(fight: Fight, name: str, trait: str) -> bool:
    return trait in kind_of(fight, name).get("traits", ())


class LocatedItem(NamedTuple):
    """One item where it is now: on someone, or on the floor."""

    item: Item
    slot: str
    owner: Fighter | None = None
    feature: Feature | None = None

    def __str__(self) -> str:
        return self.item.name

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def at(self) -> Square | None:
        if self.feature:
            return min(self.feature.squares, default=None)
        return self.owner.at if self.owner else None


def carried(who: Fighter, *slots: str) -> list[LocatedItem]:
    record = who.record
    return [
        LocatedItem(item, slot, who) for slot in slots or SLOTS for item in getattr(record, slot)
    ]


def lying(feature: Feature) -> LocatedItem:
    return LocatedItem(
        Item(feature.name, bool(feature.marks.get("broken"))), FLOOR, feature=feature
    )


def on_floor(fight: Fight) -> list[LocatedItem]:
    return [lying(feature) for feature in fight.features("item")]


def take(fight: Fight, thing: LocatedItem) -> Item:
    if thing.owner:
        items = list(getattr(thing.owner.record, thing.slot))
        items.remove(thing.item)
        thing.owner.change(**{thing.slot: tuple(items)})
    elif thing.feature:
        fight.remove_feature(thing.feature)
    return thing.item


def transfer(thing: LocatedItem, to: Fighter, slot: str = "held") -> None:
    item = take(to.fight, thing)
    to.change(**{slot: (*getattr(to.record, slot), item)})
    verb = {"held": "holds", "slung": "slings", "pack": "packs"}[slot]
    to.fight.log("item", f"{to} {verb} the {item}", target=to)


def drop(fight: Fight, thing: LocatedItem, square: Square | None) -> None:
    item = take(fight, thing)
    fight.add_feature("item", item.name, [square], broken=item.broken or None)
    fight.log("item", f"The {item} falls to the floor{f' at {square}' if square else ''}")


def set_broken(fight: Fight, thing: LocatedItem, broken: bool) -> None:
    if thing.owner:
        items = list(getattr(thing.owner.record, thing.slot))
        items[items.index(thing.item)] = Item(thing.name, broken)
        thing.owner.change(**{thing.slot: tuple(items)})
    elif thing.feature:
        fight.mark_feature(thing.feature, broken=broken or None)
    fight.log("item", f"The {thing} is {'broken' if broken else 'mended'}", target=thing.owner)
