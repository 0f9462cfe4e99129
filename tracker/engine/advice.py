"""The advice that a rule system gives on playing well.

`tactics` makes the actual choices. Worth is counted in hit points of damage to the enemy.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from tracker.engine.actions.intent import Expectation
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.command import Argument, Command
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, StatusRule
from tracker.engine.state.questions import Question
from tracker.model.state import Combatant, Feature, Square

OWED = 99.0  # the worth of an idea that comes before anything else


class Idea(NamedTuple):
    """A command that a duel would not suggest, as it depends on the field or on third parties."""

    command: Command
    why: str
    worth: float | None = None  # None leaves it to be weighed by its expected effects
    later: Sequence[Expectation] = ()  # its effects in later turns, which no trial would see
    is_extra: bool = False  # It comes on top of the action, so its verb may be used again.


class Occasion(Enum):
    """What ideas are wanted for."""

    TURN = auto()  # They compete with the actor's attacks.
    SPARE_TIME = auto()  # Nobody can be attacked, or the attack has been made.
    TRIAL = auto()  # They need no worth, as each is tried out and judged by what comes of it.
    OUT_OF_TURN = auto()  # Someone else's turn is about to begin.


class Attack(NamedTuple):
    """The job of making the plainest attack, as the simple tactics do."""

    foe: Fighter


class Approach(NamedTuple):
    """The job of coming within reach, in a system that has no squares. Each step is a command."""

    foe: Fighter


class Travel(NamedTuple):
    """The job of getting away to somewhere, whoever is near."""


class Wreck(NamedTuple):
    module: Feature


class Hack(NamedTuple):
    module: Feature


class Force(NamedTuple):
    airlock: Feature


class Lift(NamedTuple):
    load: Fighter


class PutDown(NamedTuple):
    load: Fighter


class Fetch(NamedTuple):
    item: LocatedItem


Job = Attack | Approach | Travel | Wreck | Hack | Force | Lift | PutDown | Fetch


class MoveOption(NamedTuple):
    """A move action that is open now, with the path length to each square that it can end on."""

    verb: str
    lengths: Callable[[], Mapping[Square, float]]  # It is called only if the move is considered.
    worth: float = 0  # what the move is worth apart from where it ends
    takes_action: bool = False
    only_to_attack: bool = False  # it is of no use unless an attack follows
    only_to_see: bool = False  # they shoot from that square, and stay where they are
    tiring: float = math.inf  # a move at least this long leaves the mover more exposed


class Stakes(NamedTuple):
    """The figures of a duel, seen by the fighter on whom an effect falls."""

    bearer: Fighter
    rival: Fighter
    own_threat: float  # the damage of the bearer's best action
    rival_threat: float
    own_hp: float
    rival_hp: float
    actions_left: float  # the bearer's, before one of them is likely to fall


Resource = Key | StatusRule
Worth = Callable[[float, Stakes], float]  # what so much of a resource is worth to its bearer
Staging = Callable[[Fighter, Fighter], None]  # It places the two fighters of a duel.


class Outlook(Protocol):
    """The fight as one combatant knows it."""

    @property
    def actor(self) -> Fighter: ...
    @property
    def foes(self) -> Sequence[Fighter]: ...
    @property
    def friends(self) -> Sequence[Fighter]: ...
    @property
    def patience(self) -> float:
        """Return a number that falls from 1 to 0 as the actor spends turns without attacking."""

    def threat(self, attacker: Fighter, target: Fighter) -> float:
        """Return the damage of the attacker's best action on the target, wherever they stand."""

    def danger(self, square: Square | None = None) -> float:
        """Return the damage that the enemy could deal the actor on this square next turn.

        With no square, use the square where the actor stands.
        """

    def could_reach_me(self, foe: Fighter) -> bool:
        """Say whether the foe could attack the actor in the foe's next turn."""


class DuelSetup:
    """How a system's fights are cut down to duels, which are cached. The defaults often serve."""

    left_out: Collection[str] = ()  # verbs that a duel cannot judge, or that only ideas suggest
    fixed_arguments: Mapping[str, Argument] = {}  # where only one value is worth trying
    unweighed: Collection[Resource] = ()  # values and statuses that seldom change a choice

    def simplified(self, record: Combatant) -> Combatant:
        """Return the record without its secrets, or any differences that do not affect a choice."""
        return record

    def staging(self, actor: Fighter, other: Fighter | None) -> Staging | None:
        """Return what places a duel as these two stand. With no `other`, place it at its best.

        Equal placings must give the same function, since it is part of a cache's key.
        """
        return None


class Advisor:
    """A rule system's advice to the tactics. A system overrides only the defaults that differ."""

    resources: Mapping[Resource, Worth] = {}  # A status's quantity is its amount, or else 1.
    duel = DuelSetup()
    waits_for_an_opening = True  # Its people may keep their distance for a few turns.
    rewards_moving = False  # Some of its `ways` are worth taking for their own sake.

    def ideas(self, outlook: Outlook, occasion: Occasion) -> Iterable[Idea]:
        return ()

    def ways(self, who: Fighter) -> Sequence[MoveOption]:
        """Return the ways in which the fighter can move now, with the usual move first."""
        return ()

    def steps_for(self, actor: Fighter, job: Job) -> Iterable[Command]:
        """Return the commands that do the job or make it possible, best first.

        They need not be within reach yet. With none, the actor cannot do the job.
        """
        if isinstance(job, Fetch):  # With no action for picking up, the GM hands it over.
            return [Command("hand", {"target": actor.id, "item": job.item.name})]
        return ()

    def answer(self, question: Question, outlook: Outlook) -> str | None:
        """Return the answer to a question, or None if the rule's own advice is enough."""
        return None
