"""The rules as a fight's state reads them. A `Rulebook` fills them in, and adds the actions."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import define

from tracker.engine.state.common import HANDS, INIT_BONUS
from tracker.engine.state.events import Event
from tracker.engine.state.gear import ItemKind
from tracker.engine.state.keys import FeatureKind, HouseRule, SceneSetting, Stat, StatusRule
from tracker.engine.state.reactions import Reaction
from tracker.engine.state.rolls import D20, RollSpec
from tracker.model.modifiers import Modifier
from tracker.model.state import Square, Status

if TYPE_CHECKING:
    from tracker.engine.state.fight import Fight
    from tracker.engine.state.fighter import Fighter

# It gives each amount of damage on a square with its chance, or nothing if the square is safe.
PendingHarm = Callable[[Square], tuple[tuple[int, float], ...]]


class Soak(NamedTuple):
    """Protection that is rolled for each hit."""

    spec: RollSpec
    why: str


class AreaAttack(NamedTuple):
    radius: float
    damage: float  # on average, to each


class Interruption(NamedTuple):
    """Something that the actor knows of, which may stop an action before its check."""

    chance: Fraction
    text: str


class BaseRules:
    """The rules that only a fight's first system decides. An add-on's base rules are not used."""

    usual_species = ""
    passes_per_round = 1
    pass_name = "round"
    reroll_pool = ""  # the value that players pay for rerolls with
    hp_below_zero = False
    field_unit = "squares"  # empty where the field is not a grid
    cover_name = "cover"  # what this system calls points that are lost before HP
    uses_morale = False  # its own actions are about morale
    adds_dice_to_checks = False  # `mod=` may be dice
    has_short_rests = False
    builds_from = ""  # a value, such as a class, from which `starting_values` builds a newcomer
    in_space = False  # whatever lies beyond the walls is space

    @property
    def has_phases(self) -> bool:
        return self.passes_per_round > 1

    def initiative(self, who: Fighter) -> RollSpec | None:
        bonus = () if who.get(INIT_BONUS) is None else who.terms(INIT_BONUS)
        return RollSpec("init", "initiative", who.id, D20, bonus)

    def side_order(self, fight: Fight) -> Mapping[str, int]:
        """Return each side's place in the order, if whole sides act one after another."""
        return {}

    def takes_turns(self, who: Fighter) -> bool:
        """Say whether the fighter gets turns. One who does not is skipped, but is not out."""
        return True

    def starting_hp(self, who: Fighter) -> int | None:
        return None

    def starting_values(self, who: Fighter) -> Mapping[str, object]:
        """Return the values, as `set` takes them, that follow from those a newcomer was given."""
        return {}

    def experience(self, who: Fighter) -> int:
        """Return the experience points for defeating the fighter."""
        return 0

    def eyes(self, who: Fighter) -> Collection[Square]:
        """Return the squares that the fighter sees from, and is seen in."""
        return (who.at,) if who.at else ()

    def is_out(self, who: Fighter) -> bool:
        return who.hp_at_most(0)

    def can_be_hurt(self, who: Fighter) -> bool:
        """Say whether damage still makes a difference to the fighter, and so is worth rolling."""
        return self.hp_below_zero or not who.hp_at_most(0)

    def last_stand(self, who: Fighter, amount: int, tags: Collection[str]) -> str:
        """Return what keeps the fighter at 1 HP against damage that would fell them, if anything.

        It may roll dice, and use up whatever saves them.
        """
        return ""

    def is_past_healing(self, who: Fighter) -> bool:
        return False

    def is_asked_for_totals(self, who: Fighter) -> bool:
        """Say whether a roll by this fighter is asked for as a final figure, and not as dice."""
        return False

    def free_hands(self, who: Fighter) -> int:
        return (2 if who.get(HANDS) is None else who.stat(HANDS)) - len(who.held)

    def protection(self, who: Fighter) -> list[Modifier]:
        """Return the modifiers by which the fighter's armour and abilities reduce a hit."""
        return []

    def resistance(self, who: Fighter, amount: int, tags: Collection[str]) -> list[Modifier]:
        """Return the modifiers to the GM's damage that follow from its tags, such as its type."""
        return []

    def soak(self, who: Fighter) -> Soak | None:
        return None

    def people_carried(self, who: Fighter) -> Sequence[Fighter]:
        return ()

    def stride(self, who: Fighter) -> int:
        """Return how far the fighter can move in a turn and still attack."""
        return 0

    def actions_a_turn(self, who: Fighter) -> float:
        return 1

    def pending_harm(self, who: Fighter) -> PendingHarm | None:
        """Return what the fighter would take by staying on a square, if any square is unsafe."""
        return None

    def area_attack(self, who: Fighter, victim: Fighter) -> AreaAttack | None:
        """Return an attack of the fighter's on several at once, that the victim could not dodge."""
        return None

    def measure(self, fight: Fight, a: Square, b: Square) -> float:
        """Return the distance between two squares, ignoring whatever is between them."""
        return max(abs(a.x - b.x), abs(a.y - b.y))


@define(slots=False, eq=False)
class Rules:
    title: str
    base: BaseRules
    values: dict[str, Stat[Any]]
    house: dict[str, HouseRule[Any]]
    recommended: dict[str, Any]  # values of some house rules, by name
    scene: dict[str, SceneSetting[Any]]
    statuses: dict[str, StatusRule]
    species: dict[str, dict[str, Any]]
    gear: dict[str, ItemKind]
    optional_gear: dict[str, dict[str, ItemKind]]  # by the name of the house rule that brings it
    feature_kinds: dict[str, FeatureKind]
    derivations: Sequence[Callable[[Fighter, list[Status]], list[Status]]]
    action_modifiers: Sequence[Callable[[Any], Iterable[Modifier]]]  # each takes an ActionCall
    attack_modifiers: Sequence[Callable[[Fighter, Fighter | None], Iterable[Modifier]]]
    blow_modifiers: Sequence[Callable[[Fighter, Fighter], Iterable[Modifier]]]
    interruptions: Sequence[Callable[[Any], Iterable[Interruption]]]  # each takes an ActionCall
    reactions: Mapping[type[Event], Sequence[Reaction]]
    verbs: Collection[str]  # of the rule systems' own actions
    preparations: Collection[str]  # A foe's actions and statuses of these names are secret.

    def status(self, name: str) -> StatusRule:
        """Return the rule for a status. A status that the rules do not know is only a label."""
        return self.statuses.get(name) or StatusRule(name)

    def gear_under(self, house: Mapping[str, object]) -> dict[str, ItemKind]:
        optional = (gear for switch, gear in self.optional_gear.items() if house.get(switch))
        return {name: kind for gear in optional for name, kind in gear.items()} | self.gear

    @cached_property
    def secret_values(self) -> frozenset[str]:
        return frozenset(name for name, stat in self.values.items() if stat.secret)

    @cached_property
    def disabling(self) -> frozenset[str]:
        """Return the names of the statuses that put their bearer out."""
        return frozenset(name for name, rule in self.statuses.items() if rule.out)

    @cached_property
    def defaults(self) -> dict[object, dict[str, Any]]:
        """Return the default of every value, by species. The key None is for no species."""
        plain = {name: stat.default for name, stat in self.values.items()}
        by_species: dict[object, dict[str, Any]] = {
            name: plain | own for name, own in self.species.items()
        }
        return by_species | {None: by_species.get(self.base.usual_species, plain)}

    @cached_property
    def portal_kinds(self) -> dict[str, FeatureKind]:
        """Return the kinds of feature that open and close."""
        return {name: kind for name, kind in self.feature_kinds.items() if kind.stops != "nothing"}


def with_derived(statuses: list[Status], derived: Mapping[StatusRule, bool]) -> list[Status]:
    """Return the statuses, preceded by each derived status that holds and is not among them."""
    names = {status.name for status in statuses}
    holding = (rule.name for rule in derived if derived[rule])
    return [Status(name) for name in holding if name not in names] + statuses
