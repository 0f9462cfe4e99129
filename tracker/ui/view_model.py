"""The GM's seat at a table: the selection, the marks and the lines typed so far."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from tracker.engine.actions.params.people import TARGET
from tracker.engine.legality import judge
from tracker.engine.mechanics import geometry
from tracker.engine.state.command import Command
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.questions import StepContext
from tracker.engine.step import Done, Outcome
from tracker.language.words import quote
from tracker.model.state import Encounter
from tracker.table.table import Table
from tracker.ui.router import Router

T = TypeVar("T")
_RECALLED = 50
_TARGETS_TRIED = 4


class FightViewModel:
    def __init__(self, router: Router, table: Table) -> None:
        self.router, self.table = router, table
        self.selected: str | None = None
        self.marked: set[str] = set()
        self.browsing = False  # the selection was moved since the last command
        self.shows_field: bool | None = None  # where sheet and field share a pane
        self.field_is_shown = False
        self.last_line = ""
        self._last_targets: dict[str, str] = {}
        self._memo: dict[str, tuple[object, Any]] = {}
        self._memo_of: tuple[Encounter, int] | None = None
        self._aim_for_actor()

    @cached_property
    def recall(self) -> list[str]:
        """Earlier lines, oldest first, complete with their dice and choices."""
        return [entry.line for _, entry in islice(self.table.history.newest_first(), _RECALLED)][
            ::-1
        ]

    def remembered(self, name: str, key: object, build: Callable[[], T]) -> T:
        """Built once for each state of the fight and `key`."""
        state, position = self.table.state, self.table.history.position
        if not self._memo_of or self._memo_of[0] is not state or self._memo_of[1] != position:
            self._memo_of, self._memo = (state, position), {}
        if name not in self._memo or self._memo[name][0] != key:
            self._memo[name] = key, build()
        value: T = self._memo[name][1]
        return value

    @property
    def fight(self) -> Fight:
        """For looking only."""
        return self.remembered("fight", None, self.table.fight)

    @property
    def order(self) -> list[Fighter]:
        return self.remembered("order", None, lambda: self.fight.order)

    @property
    def selection(self) -> Fighter | None:
        return self.fight.get(self.selected)

    @property
    def context(self) -> StepContext:
        """When the actor is selected, the default target is the enemy they would likely pick."""
        needs_one = self.selected in (None, self.table.state.active)
        likely = self.remembered("likely", None, self._likely_target) if needs_one else None
        aim = tuple(filter(None, [self.selected, likely.id if likely else self.table.state.active]))
        marked = tuple(who.id for who in self.order if who.id in self.marked) if self.marked else ()
        return StepContext(True, aim, marked)

    @property
    def who(self) -> str:
        """The marked, or else the selection, as a command spells them."""
        ids = [*self.marked] or [self.selected or ""]
        return ",".join(quote(who.name) for who in self.order if who.id in ids)

    def move_selection(self, by: int) -> None:
        if ids := [who.id for who in self.order]:
            at = ids.index(self.selected) if self.selected in ids else 0
            self.selected, self.browsing = ids[(at + by) % len(ids)], True

    def submit(self, line: str, answers: Mapping[str, str]) -> Outcome:
        table, before = self.table, self.table.state
        row = next((at for at, who in enumerate(self.order) if who.id == self.selected), 0)
        recall = self.recall
        outcome = table.submit(line, answers, self.context)
        if isinstance(outcome, Done):
            self.browsing = False
            if outcome.recorded:
                self.last_line = line
                self.marked.clear()
                recall.append(table.history.last_line)
            for event in outcome.log:
                if event.kind == "action" and event.actor and event.target:
                    self._last_targets[event.actor] = event.target
        if table.state is not before:
            self._follow(before, row)
        return outcome

    def _follow(self, before: Encounter, row: int) -> None:
        state = self.table.state
        self.marked &= state.combatants.keys()
        if added := [key for key in state.combatants if key not in before.combatants]:
            self.selected = added[0]
        elif self.selected not in state.combatants:
            self.selected = self.order[min(row, len(self.order) - 1)].id if self.order else None
        if (state.active, state.passes) != (before.active, before.passes) and not added:
            self._aim_for_actor()

    def _aim_for_actor(self) -> None:
        """As a turn begins, the selection goes to a likely target, if there is one."""
        first = self.order[0].id if self.order else None
        likely = self._likely_target()
        self.selected = likely.id if likely else self.selected or first

    def _likely_target(self) -> Fighter | None:
        """Their last target, else the nearest enemy, unless another is easier to attack."""
        if (actor := self.fight.active) is None:
            return None
        last, at = self._last_targets.get(actor.id), actor.at

        def unlikelihood(who: Fighter) -> tuple[bool, int, bool]:
            apart = geometry.steps(at, who.at) if at and who.at else 0
            return who.id != last, apart, who.id != self.selected

        enemies = sorted((who for who in self.order if who.side != actor.side), key=unlikelihood)
        standing = list(islice((who for who in enemies if not who.down), _TARGETS_TRIED))
        return min(standing, key=self._obstacles_to_attacking, default=None)

    def _obstacles_to_attacking(self, who: Fighter) -> int:
        attack = Command(self.table.rules.system.usual_attack, {TARGET.name: who.id})
        return len(judge(self.fight, attack).reasons)
