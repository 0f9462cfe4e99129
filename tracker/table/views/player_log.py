"""The players' log: the same account as the GM's, less what they do not know."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from operator import itemgetter

from tracker.engine.mechanics.losses import is_visibly_down
from tracker.engine.state.common import FOE_HEALTH
from tracker.engine.state.fight import Fight
from tracker.missions.titles import is_shown_to_players, title_of
from tracker.model.facts import (
    ClockChange,
    DiceRoll,
    Fact,
    Fall,
    FightEnd,
    GoalChange,
    MoraleChange,
    Outcome,
    PassStart,
    Person,
    Presence,
    SceneStart,
    TurnStart,
    ValueChange,
)
from tracker.model.state import PARTY
from tracker.narration.account import narrate, narrate_with_positions
from tracker.narration.audience import Audience, LogLine, is_secret
from tracker.narration.gm_log import line_for
from tracker.storage.history import History
from tracker.table.views.player_state import names_known

_FACES_TOLD = 12
_MOST_LINES_IN_A_TURN = 40  # Where nobody takes turns, the log must still be cut somewhere.


class Players(Audience):
    """They know what they saw. Someone whom the GM has since hidden is no longer named."""

    def __init__(self, fight: Fight) -> None:
        state = fight.state
        self.names = names_known(fight)
        people = state.cast
        self._disguised = {key for key, person in people.items() if person.alias}
        self._goals = {
            goal.id: goal.name
            for scene in state.earlier_scenes.values()
            for goal in scene.players_goals
        } | {
            key: title_of(state, goal, for_players=True)
            for key, goal in state.goals.items()
            if is_shown_to_players(state, goal)
        }
        self._ours = {key for key, person in people.items() if person.is_ours}
        self._sees_foes_hp = fight[FOE_HEALTH] == "numbers"
        # A save of 1.0 did not mark a fall as secret when only a hidden status caused it.
        self._secretly_down = {
            who.id for who in fight.everyone if who.down and not is_visibly_down(who)
        }

    def knows(self, fact: Fact) -> bool:
        if is_secret(fact):
            return False
        match fact:
            case Outcome():
                people = [who for who in (fact.who, fact.target) if who]
                return not people or any(map(self.name, people))
            case DiceRoll() | ValueChange() if not self._is_ours(fact.who):
                return False
            case Presence(who=Person(sight="early")):  # Setting up is no part of the story.
                return False
            case GoalChange():
                return fact.goal in self._goals
            case MoraleChange():
                return fact.side == PARTY
            case Fall(who=Person(id=key)) if key in self._secretly_down:
                return False
        return fact.who is None or self.name(fact.who) is not None

    def name(self, person: Person) -> str | None:
        if person.sight == "unseen" or person.id not in self.names:
            return None
        was_known_by_name = person.sight == "seen" and person.id not in self._disguised
        return person.name if was_known_by_name else self.names[person.id]

    def title(self, change: GoalChange) -> str:
        return self._goals[change.goal]

    def knows_hp(self, person: Person | None) -> bool:
        return self._sees_foes_hp or self._is_ours(person)

    def aside(self, fact: Fact) -> LogLine | None:
        """Return the time, or a hero's own roll without the number that it needed."""
        if isinstance(fact, DiceRoll) and fact.who and (fact.faces or not fact.dice):
            faces = ", ".join(map(str, fact.faces[:_FACES_TOLD]))
            dice = "" if fact.faces in ((), (fact.total,)) else f" ({faces})"
            return LogLine(
                "roll", f"{self.name(fact.who)} rolls {fact.total}{dice} for {fact.purpose}"
            )
        is_the_time = isinstance(fact, SceneStart | PassStart | ClockChange | FightEnd)
        return line_for(fact) if is_the_time else None

    def _is_ours(self, person: Person | None) -> bool:
        return person is not None and person.id in self._ours


def latest_lines(fight: Fight, history: History) -> Iterator[LogLine]:
    """Yield the players' log, newest line first."""
    players = Players(fight)
    for _, entry in history.newest_first():
        yield from reversed(narrate(entry.happened, players))


def latest_turns(fight: Fight, history: History) -> Iterator[list[LogLine]]:
    """Yield the same lines as the turns that they belong to, the newest turn first.

    Only a turn that the players saw begin counts, so the breaks give nobody away.
    """
    players, turn = Players(fight), deque[LogLine]()
    for _, entry in history.newest_first():
        facts = entry.happened
        starts = [
            (index, None)
            for index, fact in enumerate(facts)
            if isinstance(fact, TurnStart) and players.knows(fact)
        ]
        told = sorted([*starts, *narrate_with_positions(facts, players)], key=itemgetter(0))
        for _, line in reversed(told):
            if line:
                turn.appendleft(line)
            if turn and (line is None or len(turn) == _MOST_LINES_IN_A_TURN):
                yield list(turn)
                turn.clear()
    if turn:
        yield list(turn)
