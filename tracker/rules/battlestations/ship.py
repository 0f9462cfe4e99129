"""Actions on the ship itself: modules, airlocks, walls and heavy weapons."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from tracker.engine.actions.action import NOT_TRACKED, Verdict, action, check_rule, need
from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.parameter import Param
from tracker.engine.actions.params.gear import AnItem
from tracker.engine.actions.weapons import UNARMED, WeaponParam
from tracker.engine.mechanics import items, terrain
from tracker.engine.mechanics.items import LocatedItem, carried, has_trait, lying
from tracker.engine.mechanics.rolling import roll_dice
from tracker.engine.state.command import Argument
from tracker.engine.state.common import DAMAGE_DONE, HACKED, ITEM, OPEN
from tracker.engine.state.fight import Fight
from tracker.engine.state.keys import FeatureKind
from tracker.engine.state.names import matches, new_name, pick
from tracker.engine.state.phrases import Phrases
from tracker.language.syntax import Syntax, syntax_for
from tracker.language.words import Word
from tracker.model.errors import Refused
from tracker.model.modifiers import Modifier
from tracker.model.state import Feature, Square
from tracker.model.text import plural
from tracker.rules.battlestations import space, weapon_use
from tracker.rules.battlestations.attacks import check_against_squares
from tracker.rules.battlestations.carrying import carrier_of
from tracker.rules.battlestations.economy import ACTION
from tracker.rules.battlestations.memos import BREACH, IMPROVISED, SET_UP
from tracker.rules.battlestations.skills import SkillCheck, own_check, versus
from tracker.rules.battlestations.values import ENGINEERING, SCIENCE
from tracker.rules.battlestations.weapon_use import WITH, WITH_IF_ANY, weapon_ready
from tracker.rules.common import AIRLOCK, BATTLESTATION, MODULE

ONE_HIT_TO_OPEN, TOTAL_TO_OPEN = 10, 20


def _ship_part(fight: Fight, kind: FeatureKind, name: str) -> Feature:
    """Return the ship part of this kind and name.

    If the GM has drawn no part of the kind, any name is accepted. A new part has no id yet.
    """
    known = {part.name: part for part in fight.features(kind)}
    undrawn = all(IMPROVISED.of(part) for part in known.values())
    if undrawn and not matches(name, known):
        return Feature("", kind.name, new_name(name))
    return known[pick(name, known, f"No {kind.name} is called")]


class AModule(Param[Feature]):
    is_name = True

    def read(self, call: ActionCall, text: str) -> Feature:
        return _ship_part(call.fight, MODULE, text)

    def label(self, value: Feature) -> str:
        return value.name

    def options(self, call: ActionCall) -> Sequence[Feature]:
        return call.fight.features(MODULE)

    def usual_candidates(self, call: ActionCall) -> Iterable[Feature]:
        return self.options(call) or [self.read(call, "Module")]


WHICH_MODULE = AModule("module")


def _ensure_on_field(fight: Fight, part: Feature) -> Feature:
    if part.id:
        return part
    added = fight.add_feature(fight.rules.feature_kinds[part.kind], part.name)
    return fight.set_memo(added, IMPROVISED, True)


def _can_get_at(call: ActionCall, squares: Collection[Square], name: str) -> Verdict:
    """Check that the actor is in or beside the squares, or sees them if using a ranged weapon."""
    weapon = call.get(WITH_IF_ANY)
    if weapon and not weapon_use.is_melee(call.fight, weapon):
        return space.sees(call, squares, name)
    return space.reach_to(call, squares, name)


def _weapons_that_reach(call: ActionCall, squares: Collection[Square]) -> list[LocatedItem]:
    weapons = weapon_use.usable_weapons(call)
    if isinstance(space.reach_to(call, squares, ""), str):
        ranged = [weapon for weapon in weapons if not weapon_use.is_melee(call.fight, weapon)]
        return ranged or weapons
    return weapons


@need("in or beside the module, or in sight of it with a ranged weapon")
def module_in_range(call: ActionCall) -> Verdict:
    return _can_get_at(call, call[WHICH_MODULE].squares, call[WHICH_MODULE].name)


module_in_reach = module_in_range._replace(name="in or beside the module")
SABOTAGE_WEAPON = WeaponParam(
    lambda call: _weapons_that_reach(call, call[WHICH_MODULE].squares), mounted=weapon_use.mounted
)


@need("a weapon")
def armed(call: ActionCall) -> Verdict:
    return (
        f"{call.actor} holds no working weapon to damage it with" if call[WITH] == UNARMED else None
    )


@check_rule("Combat vs 2")
def sabotage_check(call: ActionCall) -> SkillCheck:
    module = call.stated(WHICH_MODULE)
    return check_against_squares(call, 2, module.squares if module else ())


@action(
    "Sabotage Module",
    "Each 6 among the damage dice damages the module",
    cost=ACTION,
    params=(WHICH_MODULE, SABOTAGE_WEAPON),
    needs=(armed, weapon_ready, module_in_range),
    check=sabotage_check,
    announces=weapon_use.discharge,
    intent=Intent.HINDER,
    told=Phrases.attempt(
        "damage the {module}",
        "damages the {module}[ with the {with}]",
        harmless="hits the {module}, but does it no damage",
    ),
)
def sabotage_module(call: ActionCall) -> None:
    if not call.roll().passed:
        return
    rolled = roll_dice(
        call.fight, weapon_use.damage_spec(call.actor, call[WITH])._replace(goal="for each 6")
    )
    if rolled.roll.typed and not rolled.roll.faces:
        raise Refused("Sabotage counts sixes, so give the damage dice's faces, such as dmg=6,3")
    sixes = rolled.roll.faces.count(6)
    rolled.report(plural(sixes, "hit"))
    if not sixes:
        call.fight.recorder.tell_as("harmless")
    else:
        module = _ensure_on_field(call.fight, call[WHICH_MODULE])
        module = call.fight.set_memo(module, DAMAGE_DONE, DAMAGE_DONE.of(module) + sixes)
        call.fight.say(f"{module.name} is damaged: {DAMAGE_DONE.of(module)} in all")


@action(
    "Password Hack",
    "Every battlestation in the module is hacked",
    cost=ACTION,
    params=(WHICH_MODULE,),
    needs=(module_in_reach,),
    check=versus(SCIENCE, 14),
    tag="PG",
    intent=Intent.HINDER,
    told=Phrases.attempt("hack the {module}", "hacks the {module}"),
)
def password_hack(call: ActionCall) -> None:
    if call.roll().passed:
        fight = call.fight
        module = _ensure_on_field(fight, call[WHICH_MODULE])
        stations = [
            station for station in fight.features(BATTLESTATION) if station.squares & module.squares
        ]
        for part in (module, *stations):
            fight.set_memo(part, HACKED, True)
        fight.say(f"The battlestations of {module.name} are hacked")


class AirlockOrWall(Param[Feature | Square]):
    """A parameter for an airlock, or the square of a wall."""

    is_name = True

    @property
    def placeholder(self) -> str:
        return "AIRLOCK|X,Y"

    def read(self, call: ActionCall, text: str) -> Feature:
        return _ship_part(call.fight, AIRLOCK, text)

    def to_argument(self, value: Feature | Square) -> Argument:
        return value if isinstance(value, Square) else value.name

    def from_argument(self, call: ActionCall, argument: Argument) -> Feature | Square:
        if not isinstance(argument, Square):
            return self.read(call, str(argument))
        airlocks = call.fight.features(AIRLOCK)
        return next((airlock for airlock in airlocks if argument in airlock.squares), argument)

    def in_a_sentence(self, value: Feature | Square) -> str:
        return "wall" if isinstance(value, Square) else value.name

    def label(self, value: Feature | Square) -> str:
        return str(self.to_argument(value))

    def options(self, call: ActionCall) -> Sequence[Feature]:
        return call.fight.features(AIRLOCK)

    def usual_candidates(self, call: ActionCall) -> Iterable[Feature | Square]:
        """Return the airlocks, and the walls that the actor can see."""
        airlocks = self.options(call)
        walls = call.fight.state.walls.difference(*(airlock.squares for airlock in airlocks))
        in_sight = (at for at in sorted(walls) if not isinstance(space.sees(call, [at], at), str))
        return [*(airlocks or [self.read(call, "Airlock")]), *in_sight]


@syntax_for(AirlockOrWall)
class AirlockOrWallSyntax(Syntax[AirlockOrWall]):
    def read(self, call: ActionCall, word: Word) -> Feature | Square:
        is_name = word.quoted or "," not in word.raw
        return self.param.from_argument(call, word.text if is_name else Square.read(word.text))


PORTAL = AirlockOrWall("airlock", prompt="which airlock, or the X,Y of a wall?")


class EntryWeapon(WeaponParam):
    """A parameter for the weapon to break in with. A wall needs one; an airlock can be hacked."""

    def default(self, call: ActionCall) -> LocatedItem | None:
        return super().default(call) if isinstance(call[PORTAL], Square) else None


def _portal_squares(call: ActionCall) -> Collection[Square]:
    return [portal] if isinstance(portal := call[PORTAL], Square) else portal.squares


ENTRY_WEAPON = EntryWeapon(
    lambda call: _weapons_that_reach(call, _portal_squares(call)),
    mounted=weapon_use.mounted,
    offered=True,
).optional()


@need("beside it, or in sight of it with a ranged weapon")
def portal_in_range(call: ActionCall) -> Verdict:
    if call.fight.context.attended and not call.answered(ENTRY_WEAPON) and not call[ENTRY_WEAPON]:
        # The weapon is yet to be asked for, so the best one is assumed.
        call = call.given(ENTRY_WEAPON, next(iter(ENTRY_WEAPON.options(call)), None))
    return _can_get_at(call, _portal_squares(call), PORTAL.label(call[PORTAL]))


@need("a closed airlock or a wall", firm=True)
def closed(call: ActionCall) -> Verdict:
    portal = call[PORTAL]
    if isinstance(portal, Square):
        is_wall = portal in terrain.barriers(call.fight).to_feet
        return None if is_wall else f"There is no wall or airlock at {portal}"
    return f"{portal.name} is already open" if OPEN.of(portal) else None


@check_rule("An airlock, with no weapon: Science vs 11")
def airlock_hack_check(call: ActionCall) -> SkillCheck | None:
    return None if call[ENTRY_WEAPON] else own_check(call, SCIENCE, 11)


@action(
    "Enter by Force",
    "Opens on a success, or with a weapon on 10 damage in one hit or 20 in all",
    cost=ACTION,
    params=(PORTAL, ENTRY_WEAPON),
    needs=(closed, weapon_ready, portal_in_range),
    check=airlock_hack_check,
    announces=weapon_use.discharge,
    tag="PG",
    intent=Intent.HANDLE,
    told=Phrases.attempt("force the {airlock}", "forces the {airlock}[ with the {with}]"),
)
def enter_by_force(call: ActionCall) -> None:
    fight, portal = call.fight, call[PORTAL]
    if isinstance(portal, Square):
        dented = [breach for breach in fight.features(BREACH) if portal in breach.squares]
        portal = dented[0] if dented else fight.add_feature(BREACH, f"Wall {portal}", [portal])
    portal = _ensure_on_field(fight, portal)
    if weapon := call[ENTRY_WEAPON]:
        hit = max(0, roll_dice(fight, weapon_use.damage_spec(call.actor, weapon)).report())
        in_all = DAMAGE_DONE.of(portal) + hit
        fight.set_memo(portal, DAMAGE_DONE, in_all)
        fight.say(f"{portal.name} has taken {in_all} of {TOTAL_TO_OPEN}")
        opens = hit >= ONE_HIT_TO_OPEN or in_all >= TOTAL_TO_OPEN
        fight.recorder.settle(opens)
    else:
        opens = call.roll().passed
    if opens:
        terrain.open_up(fight, portal)
        if portal.kind == BREACH.name:
            fight.remove_feature(portal)


def _heavy_weapons(call: ActionCall) -> list[LocatedItem]:
    in_hand = [
        item for item in carried(call.actor, "held") if has_trait(call.fight, item.name, "heavy")
    ]
    return [*map(lying, space.heavy_weapons(call.fight)), *in_hand]


WHICH_GUN = AnItem(_heavy_weapons, bool, "that is a heavy weapon")


def _is_set_up(weapon: LocatedItem) -> bool:
    return bool(weapon.feature and SET_UP.of(weapon.feature))


@need("in its square")
def in_its_square(call: ActionCall) -> Verdict:
    if not (weapon := call.item.feature):
        return None
    if not weapon.squares or call.actor.at is None:
        return NOT_TRACKED
    if call.actor.at in weapon.squares:
        return None
    return f"{call.actor} is not in the {weapon.name}'s square"


@need("dismantled, and put down")
def dismantled(call: ActionCall) -> Verdict:
    if call.item.feature and (carrier := carrier_of(call.fight, call.item.feature)):
        return f"{carrier} is carrying the {call.item}, and must put it down"
    return f"The {call.item} is already set up" if _is_set_up(call.item) else None


@need("set up")
def already_set_up(call: ActionCall) -> Verdict:
    return None if _is_set_up(call.item) else f"The {call.item} is not set up"


@check_rule("Engineering vs 8")
def heavy_weapon_check(call: ActionCall) -> SkillCheck:
    only_load = call.item.owner is not None and space.load_count(call.actor) == 1
    return own_check(call, ENGINEERING, 8, Modifier(3 if only_load else 0, "put down"))


_HEAVY_WEAPON_JOB = {
    "cost": ACTION,
    "params": (WHICH_GUN,),
    "check": heavy_weapon_check,
    "tag": "GCW",
}


@action(
    "Set up Heavy Weapon",
    "It can then fire from its square, giving its gunner +1 target unless shielded",
    needs=(in_its_square, dismantled),
    intent=Intent.HANDLE,
    told=Phrases.attempt("set up the {item}", "sets up the {item}"),
    **_HEAVY_WEAPON_JOB,
)
def set_up_heavy_weapon(call: ActionCall) -> None:
    if not call.roll().passed:
        return
    fight, weapon = call.fight, call.item.feature
    if weapon is None:
        items.drop(fight, call.item, call.actor.at)
        weapon = fight.features(ITEM)[-1]
    fight.set_memo(weapon, SET_UP, call.actor.id)
    fight.say(f"The {weapon.name} is set up")


@action(
    "Dismantle Heavy Weapon",
    "It can then be carried like a body",
    needs=(in_its_square, already_set_up),
    intent=Intent.HANDLE,
    told=Phrases.attempt("dismantle the {item}", "dismantles the {item}"),
    **_HEAVY_WEAPON_JOB,
)
def dismantle_heavy_weapon(call: ActionCall) -> None:
    if call.roll().passed and call.item.feature:
        call.fight.set_memo(call.item.feature, SET_UP, None)
        call.fight.say(f"The {call.item} is dismantled")


ACTIONS = (
    sabotage_module,
    password_hack,
    enter_by_force,
    set_up_heavy_weapon,
    dismantle_heavy_weapon,
)
