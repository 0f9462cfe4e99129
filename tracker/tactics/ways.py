"""The moves that are open to someone now, and the squares that each can end on."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import lru_cache

from attrs import evolve, frozen

from tracker.engine.advice import MoveOption
from tracker.engine.preconditions import judge
from tracker.engine.state.command import Command
from tracker.model.speedups import cached_property
from tracker.model.state import Square
from tracker.tactics.candidates import TurnSoFar
from tracker.tactics.knowledge import Knowledge

_MOST_REFUSALS = 3  # of one way of moving, in a turn
_MOST_JUDGED = 8  # squares


@frozen(eq=False)
class Ends:
    """The squares that a move can end on. Equal ones are shared, so they are a quick cache key."""

    lengths: Mapping[Square, float]
    tiring: float


class Way:
    """A way of moving that is open now."""

    def __init__(
        self,
        option: MoveOption,
        knowledge: Knowledge,
        post: Collection[Square] | None,
        *,
        was_refused: bool,
    ) -> None:
        self.option, self._knowledge, self._post = option, knowledge, post
        self._was_refused = was_refused

    @cached_property
    def ends(self) -> Ends:
        option, post = self.option, self._post
        taken = tuple([who.at for who in self._knowledge.fight.everyone if not who.out])
        ends = _free_ends(tuple(option.lengths().items()), taken, option.tiring)
        if post is not None and not option.only_to_see:
            ends = evolve(ends, lengths={at: far for at, far in ends.lengths.items() if at in post})
        if self._was_refused:
            ends = evolve(
                ends, lengths=_sample_of_the_allowed(self._knowledge, option, ends.lengths)
            )
        return ends


def move_command(way: MoveOption, square: Square) -> Command:
    return Command(way.verb, {"square": square})


def open_ways(
    knowledge: Knowledge, turn: TurnSoFar, post: Collection[Square] | None = None
) -> list[Way]:
    """Return the ways of moving. With a `post`, each ends only on those squares."""
    if not knowledge.is_on_a_map or turn.style == "hold":
        return []
    refused = [command.verb for command in turn.refused]
    return [
        Way(option, knowledge, post, was_refused=option.verb in refused)
        for option in knowledge.duels.advisor.ways(knowledge.actor)
        if refused.count(option.verb) < _MOST_REFUSALS
    ]


def _sample_of_the_allowed(
    knowledge: Knowledge, way: MoveOption, lengths: Mapping[Square, float]
) -> Mapping[Square, float]:
    """After a refusal, as for someone suppressed, have the rules check a spread of the squares."""
    spread = list(lengths.items())[:: 1 + len(lengths) // _MOST_JUDGED]
    return {
        at: far for at, far in spread if not judge(knowledge.fight, move_command(way, at)).reasons
    }


@lru_cache(maxsize=4_000)
def _free_ends(
    lengths: tuple[tuple[Square, float], ...], taken: tuple[Square | None, ...], tiring: float
) -> Ends:
    free = dict(lengths)
    for square in filter(None, taken):
        free.pop(square, None)
    return Ends(free, tiring)
