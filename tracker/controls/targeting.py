"""Guessing whom the actor will want to attack, so that the selection is already there."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from tracker.engine.actions.params.people import TARGET
from tracker.engine.mechanics import geometry
from tracker.engine.preconditions import judge
from tracker.engine.rulebook import book_of
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.model.facts import Fact, Outcome

_TARGETS_TRIED = 4


class Targeting:
    def __init__(self) -> None:
        self._last_targets: dict[str, str] = {}  # by the actor's id

    def learn_from(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            if isinstance(fact, Outcome) and fact.is_action and fact.who and fact.target:
                self._last_targets[fact.who.id] = fact.target.id

    def likely_target(self, fight: Fight, selected: str | None) -> Fighter | None:
        """Return their last target or the nearest enemy, unless another is easier to attack."""
        if (actor := fight.active) is None:
            return None
        last, at = self._last_targets.get(actor.id), actor.at

        def unlikelihood(who: Fighter) -> tuple[bool, int, bool]:
            apart = geometry.steps(at, who.at) if at and who.at else 0
            return who.id != last, apart, who.id != selected

        enemies = sorted((who for who in fight.order if who.is_enemy_of(actor)), key=unlikelihood)
        standing = list(islice((who for who in enemies if not who.down), _TARGETS_TRIED))
        return min(standing, key=_obstacles_to_attacking, default=None)


def _obstacles_to_attacking(who: Fighter) -> int:
    attack = Command(book_of(who.fight).system.usual_attack, {TARGET.name: who.id})
    return len(judge(who.fight, attack).reasons)
