"""The advice that a rule system gives on playing well.

`tactics` makes the actual choices. Worth is counted in hit points of damage to the enemy.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from tracker.engine.actions.intent import Expectation
from tracker.engine.mechanics.items import LocatedItem
from tracker.engine.state.command import Argument, Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, StatusRule
from tracker.engine.state.questions import Question
from tracker.model.state import Combatant, Feature, Square


class Idea(NamedTuple):
    """A command that a duel would not suggest, as it depends on the field or on third parties."""

    command: Command
    why: str
    worth: float | None = None  # None leaves it to be weighed by its expected effects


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


Job = Travel | Wreck | Hack | Force | Lift | PutDown | Fetch  # what a goal or an order calls for


class MoveOption(NamedTuple):
    """A move action that is open now, with the path length to each square that it can end on."""

    verb: str
    lengths: Mapping[Square, float]
    worth: float = 0  # what the move is worth apart from where it ends
    takes_action: bool = False
    only_to_see: bool = False  # they shoot from that square, and stay where they are
    tiring: float = math.inf  # a move at least this long leaves the mover more exposed

    def exposure(self, square: Square) -> float:
        """Return the factor by which moving to this square multiplies the danger there."""
        return 1.2 if self.lengths[square] >= self.tiring else 1


class Stakes(NamedTuple):
    """The figures of a duel, seen by the fighter on whom an effect falls."""

    bearer: Fighter
    rival: Fighter
    own_threat: float  # the damage of the bearer's best action
    rival_threat: float
    own_hp: float
    rival_hp: float
    actions_left: float  # the bearer's, before one of them is likely to fall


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


class Advisor:
    """A rule system's advice to the tactics. A system overrides only the defaults that differ."""

    waits_for_an_opening = True  # its people may keep their distance for a few turns
    rewards_moving = False  # some of its `ways` have a worth of their own
    passed_over: Collection[str] = ()  # verbs that are not worth trying in a duel
    fixed_arguments: Mapping[str, Argument] = {}  # where only one value is worth trying
    unweighed: Collection[Key | StatusRule] = ()  # values and statuses that seldom change a choice
    minor_statuses: Collection[StatusRule] = ()  # left out in reckoning how dangerous someone is

    # Weighing a duel

    def simplified(self, record: Combatant) -> Combatant:
        """Return the record without its secrets, or any differences that do not affect a choice."""
        return record

    def relative_position(self, actor: Fighter, other: Fighter) -> str:
        """Return a label for how two fighters are placed apart from squares, such as a range."""
        return ""

    def arrange(self, actor: Fighter, other: Fighter, position: str) -> None:
        """Place two fighters as `position` says, or for their best attacks if it is empty."""

    def worth(self, effect: Expectation, stakes: Stakes) -> float | None:
        """Return what an effect is worth to its bearer.

        None values the effect by the change that it makes to either fighter's attacks.
        """
        return None

    def lasts(self, effect: Expectation) -> float | None:
        """Return how many actions a status or an item counts for, or None for the usual number."""
        return None

    # Playing a turn

    def ideas(self, outlook: Outlook) -> Iterable[Idea]:
        return ()

    def last_ideas(self, outlook: Outlook) -> Iterable[Idea]:
        """Return ideas for when there is nobody to attack and nowhere better to go.

        Each idea must state its worth.
        """
        return ()

    def interjection(self, outlook: Outlook) -> Idea | None:
        """Return an idea for acting out of turn, as someone else's turn is about to begin."""
        return None

    def answer(self, question: Question, outlook: Outlook) -> str | None:
        """Return the answer to a question, or None if the rule's own advice is enough."""
        return None

    def completed(self, actor: Fighter, command: Command) -> Command:
        """Return the command with any argument added that someone other than the actor decides."""
        return command

    def plain_attack(self, actor: Fighter, foe: Fighter) -> Command | None:
        """Return the attack for simple tactics, or None for the usual attack."""
        return None

    # Moving, and missions. Only the first system of a fight is asked.

    def steps_for(self, actor: Fighter, job: Job) -> Iterable[Command]:
        """Return the commands that do the job or make it possible, best first.

        They need not be within reach yet. With none, the actor cannot do the job.
        """
        if isinstance(job, Fetch):  # With no action for picking up, the GM hands it over.
            return [Command("hand", {"target": actor.id, "item": job.item.name})]
        return ()

    def ways(self, who: Fighter) -> Sequence[MoveOption]:
        """Return the ways in which the fighter can move now, with the usual move first."""
        return ()

    def vantage(self, who: Fighter) -> Collection[Square]:
        """Return the squares that the fighter can shoot from without moving."""
        return [who.at] if who.at else []

    def stride(self, who: Fighter) -> int:
        """Return how far the fighter can move in a turn and still attack."""
        return 0

    def diagonals(self, fight: Fight) -> bool:
        return True

    def hazards(self, who: Fighter) -> Callable[[Square], float] | None:
        """Return a function for the damage of ending the turn on a square, if any has some."""
        return None

    def steps_apart(self, actor: Fighter, foe: Fighter) -> int:
        """Return how many steps apart two fighters are, in a system that has no squares."""
        return 0

    def approach(self, actor: Fighter, foe: Fighter) -> Command | None:
        """Return a move toward a foe who is out of reach, in a system that has no squares."""
        return None
