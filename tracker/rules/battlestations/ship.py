"""Actions on the ship itself: modules, airlocks, walls and heavy weapons."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from tracker.engine.actions.action import NOT_TRACKED, ActionCall, Verdict, action, check_rule, need
from tracker.engine.actions.params import AnItem, Param
from tracker.engine.actions.weapons import Weapon
from tracker.engine.mechanics import items
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait, lying
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.common import ITEM
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import FeatureKind
from tracker.engine.state.names import matches, new_name, pick
from tracker.engine.syntax import Word, quote
from tracker.model.errors import Refused
from tracker.model.state import Feature, Square
from tracker.model.text import plural
from tracker.rules.battlestations import arms, space
from tracker.rules.battlestations.arms import WITH, weapon_ready
from tracker.rules.battlestations.carrying import carrier_of
from tracker.rules.battlestations.economy import ACTION
from tracker.rules.battlestations.memos import BREACH, DAMAGE_DONE, HACKED, IMPROVISED, OPEN, SET_UP
from tracker.rules.battlestations.skills import SkillCheck, own_check, versus
from tracker.rules.battlestations.values import COMBAT, ENGINEERING, SCIENCE
from tracker.rules.common import AIRLOCK, BATTLESTATION, MODULE

ONE_HIT_OPENS, ALL_HITS_OPEN = 10, 20


class ShipPart(Param):
    """A module or an airlock. Where the GM has drawn none, any name will do."""

    most_words = 8

    def __init__(self, kind: FeatureKind, **how: Any) -> None:
        super().__init__(kind.name, **how)
        self.kind = kind

    def read(self, call: ActionCall, word: Word) -> Any:
        known = {one.name: one for one in call.fight.features(self.kind)}
        undrawn = all(IMPROVISED.of(one) for one in known.values())
        if undrawn and not matches(word.text, known):
            return Feature("", self.name, new_name(word.text))
        return known[pick(word.text, known, f"No {self.name} is called")]

    def spell(self, value: Any, typed: str) -> str:
        return quote(value.name) if isinstance(value, Feature) else str(value)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        return {quote(one.name): one for one in call.fight.features(self.kind)}


def _on_field(fight: Fight, part: Feature) -> Feature:
    if part.id:
        return part
    added = fight.add_feature(fight.rules.feature_kinds[part.kind], part.name)
    return fight.set_memo(added, IMPROVISED, True)


@action(
    "Sabotage Module",
    "Each 6 among the damage dice damages the module",
    cost=ACTION,
    params=(ShipPart(MODULE), WITH),
    needs=(weapon_ready,),
    check=versus(COMBAT, 2),
)
def sabotage_module(call: ActionCall) -> None:
    if not call.roll().passed:
        return
    rolled = roll_dice(
        call.fight, arms.damage_sum(call.actor, call["with"])._replace(goal="for each 6")
    )
    if rolled.roll.typed and not rolled.roll.faces:
        raise Refused("Sabotage counts sixes, so give the damage dice's faces, such as dmg=6,3")
    sixes = rolled.roll.faces.count(6)
    rolled.report(plural(sixes, "hit"))
    if sixes:
        module = _on_field(call.fight, call["module"])
        module = call.fight.set_memo(module, DAMAGE_DONE, DAMAGE_DONE.of(module) + sixes)
        call.fight.say(f"{module.name} is damaged: {DAMAGE_DONE.of(module)} in all")


@action(
    "Password Hack",
    "Every battlestation in the module is hacked",
    cost=ACTION,
    params=(ShipPart(MODULE),),
    check=versus(SCIENCE, 14),
    tag="PG",
)
def password_hack(call: ActionCall) -> None:
    if call.roll().passed:
        fight = call.fight
        module = _on_field(fight, call["module"])
        stations = [one for one in fight.features(BATTLESTATION) if one.squares & module.squares]
        for part in (module, *stations):
            fight.set_memo(part, HACKED, True)
        fight.say(f"The battlestations of {module.name} are hacked")


class Portal(ShipPart):
    @property
    def placeholder(self) -> str:
        return "AIRLOCK|X,Y"

    def read(self, call: ActionCall, word: Word) -> Any:
        if word.quoted or "," not in word.raw:
            return super().read(call, word)
        square = Square.read(word.text)
        return next((one for one in call.fight.features(AIRLOCK) if square in one.squares), square)


class Ram(Weapon):
    """With none, an airlock is hacked; a wall always takes a weapon."""

    def default(self, call: ActionCall) -> Any:
        return super().default(call) if isinstance(call["airlock"], Square) else None


@need("a closed airlock or a wall", firm=True)
def closed(call: ActionCall) -> Verdict:
    portal = call["airlock"]
    if isinstance(portal, Square):
        return (
            None if portal in call.fight.state.walls else f"There is no wall or airlock at {portal}"
        )
    return f"{portal.name} is already open" if OPEN.of(portal) else None


@check_rule("An airlock, with no weapon: Science vs 11")
def hacking_in(call: ActionCall) -> SkillCheck | None:
    return None if call["with"] else own_check(call, SCIENCE, 11)


@action(
    "Enter by Force",
    "Opens on a success, or with a weapon on 10 damage in one hit or 20 in all",
    cost=ACTION,
    params=(
        Portal(AIRLOCK, prompt="which airlock, or the X,Y of a wall?"),
        Ram(arms.usable_weapons, mounted=arms.mounted, offered=True),
    ),
    needs=(closed, weapon_ready),
    check=hacking_in,
    tag="PG",
)
def enter_by_force(call: ActionCall) -> None:
    fight, portal = call.fight, call["airlock"]
    if isinstance(portal, Square):
        dented = [one for one in fight.features(BREACH) if portal in one.squares]
        portal = dented[0] if dented else fight.add_feature(BREACH, f"Wall {portal}", [portal])
    portal = _on_field(fight, portal)
    if call["with"]:
        hit = max(0, roll_dice(fight, arms.damage_sum(call.actor, call["with"])).report())
        in_all = DAMAGE_DONE.of(portal) + hit
        fight.set_memo(portal, DAMAGE_DONE, in_all)
        fight.say(f"{portal.name} has taken {in_all} of {ALL_HITS_OPEN}")
        opens = hit >= ONE_HIT_OPENS or in_all >= ALL_HITS_OPEN
    else:
        opens = call.roll().passed
    if opens:
        fight.change(walls=fight.state.walls - portal.squares)
        fight.set_memo(portal, OPEN, True)
        if portal.kind == BREACH.name:
            fight.remove_feature(portal)
        fight.say(f"{portal.name} is open")


def _heavy(call: ActionCall) -> list[LocatedItem]:
    in_hand = [
        one for one in carried(call.actor, "held") if has_trait(call.fight, one.name, "heavy")
    ]
    return [*map(lying, space.heavy_weapons(call.fight)), *in_hand]


WHICH_GUN = AnItem(_heavy, bool, "that is a heavy weapon")


def _is_set_up(weapon: LocatedItem) -> bool:
    return bool(weapon.feature and SET_UP.of(weapon.feature))


@need("in its square")
def in_its_square(call: ActionCall) -> Verdict:
    if not (weapon := call.thing.feature):
        return None
    if not weapon.squares or call.actor.at is None:
        return NOT_TRACKED
    return (
        None
        if call.actor.at in weapon.squares
        else f"{call.actor} is not in the {weapon.name}'s square"
    )


@need("dismantled, and put down")
def dismantled(call: ActionCall) -> Verdict:
    if call.thing.feature and (carrier := carrier_of(call.fight, call.thing.feature)):
        return f"{carrier} is carrying the {call.thing}, and must put it down"
    return f"The {call.thing} is already set up" if _is_set_up(call.thing) else None


@need("set up")
def standing(call: ActionCall) -> Verdict:
    return None if _is_set_up(call.thing) else f"The {call.thing} is not set up"


_GUNNERY = {
    "cost": ACTION,
    "params": (WHICH_GUN,),
    "check": versus(ENGINEERING, 8),
    "tag": "GCW",
}


@action(
    "Set up Heavy Weapon",
    "It can then fire from its square, giving its gunner +1 target unless shielded",
    needs=(in_its_square, dismantled),
    **_GUNNERY,
)
def set_up_heavy_weapon(call: ActionCall) -> None:
    if not call.roll().passed:
        return
    fight, weapon = call.fight, call.thing.feature
    if weapon is None:
        items.drop(fight, call.thing, call.actor.at)
        weapon = fight.features(ITEM)[-1]
    fight.set_memo(weapon, SET_UP, call.actor.id)
    fight.say(f"The {weapon.name} is set up")


@action(
    "Dismantle Heavy Weapon",
    "It can then be carried like a body",
    needs=(in_its_square, standing),
    **_GUNNERY,
)
def dismantle_heavy_weapon(call: ActionCall) -> None:
    if call.roll().passed and call.thing.feature:
        call.fight.set_memo(call.thing.feature, SET_UP, None)
        call.fight.say(f"The {call.thing} is dismantled")


ACTIONS = (
    sabotage_module,
    password_hack,
    enter_by_force,
    set_up_heavy_weapon,
    dismantle_heavy_weapon,
)
