"""What a rule system alone knows about playing well. The choosing itself is in `tactics`.

Worth is counted in hit points of damage to the enemy.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from tracker.engine.actions.intent import Expectation
from tracker.engine.state.command import Argument, Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.keys import Key, StatusRule
from tracker.engine.state.questions import Question
from tracker.model.state import Combatant, Square


class Idea(NamedTuple):
    """A command that a duel would not suggest, as it depends on the field or on third parties."""

    command: Command
    why: str
    worth: float | None = None  # None leaves it to be weighed by its expected effects


class Way(NamedTuple):
    """An action that moves someone now, with the length of the way to each square it can end on."""

    verb: str
    lengths: Mapping[Square, float]
    worth: float = 0  # besides getting there
    takes_action: bool = False
    only_to_see: bool = False  # they shoot from that square, and stay where they are
    tiring: float = math.inf  # a move of this length leaves them the more exposed

    def exposure(self, square: Square) -> float:
        """What the danger on that square is multiplied by."""
        return 1.2 if self.lengths[square] >= self.tiring else 1


class Stakes(NamedTuple):
    """A duel, from the side of whoever an effect falls on."""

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
        """From 1 down to 0, as turns go by in which they attack nobody."""

    def threat(self, attacker: Fighter, target: Fighter) -> float:
        """The damage of the attacker's best action, wherever they stand."""

    def danger(self, square: Square | None = None) -> float:
        """The damage that the enemy could deal the actor there, or where they stand, next turn."""

    def could_reach_me(self, foe: Fighter) -> bool:
        """Whether they could attack the actor in their next turn."""


class Advisor:
    """Everything has a default, so a system states only what is its own."""

    waits_for_an_opening = True  # its people may keep their distance for a few turns
    rewards_moving = False  # some of its `ways` have a worth of their own
    passed_over: Collection[str] = ()  # verbs that are not worth trying in a duel
    fixed_arguments: Mapping[str, Argument] = {}  # where only one value is worth trying
    unweighed: Collection[Key | StatusRule] = ()  # values and statuses that seldom change a choice
    minor_statuses: Collection[StatusRule] = ()  # left out in reckoning how dangerous someone is

    # Weighing a duel

    def plain(self, record: Combatant) -> Combatant:
        """Without what is secret, and with whatever is alike for the choice made the same."""
        return record

    def standing(self, actor: Fighter, other: Fighter) -> str:
        """How two stand to each other, where that is not a matter of squares."""
        return ""

    def arrange(self, actor: Fighter, other: Fighter, standing: str) -> None:
        """Has them stand so. With no standing, as for their best attacks."""

    def worth(self, effect: Expectation, stakes: Stakes) -> float | None:
        """To its bearer. With None, it is worth the change that it makes to either's blows."""
        return None

    def lasts(self, effect: Expectation) -> float | None:
        """For how many actions a status or an item counts, if not for the usual number."""
        return None

    # Playing a turn

    def ideas(self, outlook: Outlook) -> Iterable[Idea]:
        return ()

    def last_ideas(self, outlook: Outlook) -> Iterable[Idea]:
        """For when there is nobody to attack and nowhere better to go. Each states its worth."""
        return ()

    def interjection(self, outlook: Outlook) -> Idea | None:
        """Out of turn, as someone else's turn is about to begin."""
        return None

    def answer(self, question: Question, outlook: Outlook) -> str | None:
        """Where that takes more than the rule's own advice."""
        return None

    def completed(self, actor: Fighter, command: Command) -> Command:
        """With any argument that is someone else's to decide."""
        return command

    def plain_attack(self, actor: Fighter, foe: Fighter) -> Command | None:
        """For simple tactics, where that is not the usual attack."""
        return None

    # Getting about. Only the first system of a fight is asked.

    def ways(self, who: Fighter) -> Sequence[Way]:
        """The usual move first."""
        return ()

    def vantage(self, who: Fighter) -> Collection[Square]:
        """The squares that they can shoot from without moving."""
        return [who.at] if who.at else []

    def stride(self, who: Fighter) -> int:
        """How far they can go in a turn and still attack."""
        return 0

    def diagonals(self, fight: Fight) -> bool:
        return True

    def hazards(self, who: Fighter) -> Callable[[Square], float] | None:
        """The damage of ending the turn on a square, if any square has some."""
        return None

    def steps_apart(self, actor: Fighter, foe: Fighter) -> int:
        """Where there are no squares."""
        return 0

    def approach(self, actor: Fighter, foe: Fighter) -> Command | None:
        """A step toward them, where there are no squares and they are out of reach."""
        return None
