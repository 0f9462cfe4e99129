"""Parameters that name combatants."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.actions.action import ActionCall
from tracker.engine.actions.params.base import LONGEST_NAME, Param
from tracker.engine.actions.params.values import Amount
from tracker.engine.mechanics.morale import side_names
from tracker.engine.state.fighter import Fighter
from tracker.engine.state.names import existing, matches
from tracker.engine.syntax import Word, join, quote
from tracker.model.errors import Refused
from tracker.model.text import fold


class Someone(Param):
    exhaustive = True
    most_words = LONGEST_NAME

    def __init__(self, name: str = "target", *, may_be_self: bool = False, **how: Any) -> None:
        super().__init__(name, **how)
        self.may_be_self = may_be_self

    def read(self, call: ActionCall, word: Word) -> Any:
        who = call.fight.named(word.text)
        if who == call.maybe_actor and not self.may_be_self:
            raise Refused(f"The {self.name} must be someone else, not {who} themselves")
        return who

    def readings(self, call: ActionCall, words: Sequence[Word]) -> Iterator[tuple[Any, int]]:
        """With only `Goblin 2` about, those two words are never `Goblin` and an amount.

        A name that is not exact leaves the last word for the amount.
        """
        names = {fold(one.name) for one in call.fight.state.combatants.values()}
        counts = range(min(len(words), self.most_words), 0, -1)
        exact = [count for count in counts if fold(join(list(words[:count])).text) in names]
        if not exact:
            wants_number = any(isinstance(one, Amount) for one in call.action.params)
            yield from super().readings(call, words[: max(1, len(words) - wants_number)])
        for count in exact:
            yield self.read(call, join(list(words[:count]))), count

    def spell(self, value: Any, typed: str) -> str:
        return quote(value.name)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        """The selection first, then in turn order."""
        fight, actor = call.fight, None if self.may_be_self else call.maybe_actor
        people = [*filter(None, map(fight.get, fight.context.aim[:1])), *fight.order]
        records, barred = fight.state.combatants, actor.id if actor else None
        return {quote(records[who.id].name): who for who in people if who.id != barred}

    def none_to_offer(self, call: ActionCall) -> str:
        return "There is nobody else in the fight" if call.fight.everyone else "Nobody is here yet"

    def aimed(self, call: ActionCall) -> Any:
        candidates = filter(None, map(call.fight.get, call.fight.context.aim))
        return next((who for who in candidates if self._admits(call, who)), None)

    def _admits(self, call: ActionCall, who: Fighter) -> bool:
        return self.may_be_self or who != call.maybe_actor


class Friend(Someone):
    """The selection is usually an enemy, so it is the default only when it is an ally."""

    def aimed(self, call: ActionCall) -> Any:
        who = super().aimed(call)
        return who if who and who.side == call.actor.side else None

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        """Allies first."""
        everyone, records, side = (
            super().options(call),
            call.fight.state.combatants,
            call.actor.side,
        )
        allies = {name: who for name, who in everyone.items() if records[who.id].side == side}
        return {**allies, **everyone}


class Who(Someone):
    """One or several: `A,B`, a side, or `Goblin*`."""

    def __init__(self, name: str = "who") -> None:
        super().__init__(name, may_be_self=True)

    def read(self, call: ActionCall, word: Word) -> list[Fighter]:
        if not word.parts:
            raise Refused("A name cannot be empty")
        return list(dict.fromkeys(who for part in word.parts for who in self._meant(call, part)))

    def _meant(self, call: ActionCall, typed: str) -> list[Fighter]:
        fight = call.fight
        names = [one.name for one in fight.state.combatants.values()]
        if existing(typed, names) is None:
            sides = [side] if (side := existing(typed, fight.state.sides)) else []
            if not sides and not matches(typed, names):
                sides = matches(typed, fight.state.sides)
            if len(sides) == 1:
                if members := [who for who in fight.order if who.side == sides[0]]:
                    return members
                raise Refused(f'Nobody is on the side "{sides[0]}"')
            if "*" in typed:
                from fnmatch import fnmatchcase

                pattern = re.sub(r"[\[?]", r"[\g<0>]", fold(typed))
                if found := [who for who in fight.order if fnmatchcase(fold(who.name), pattern)]:
                    return found
        return [fight.named(typed)]

    def spell(self, value: Any, typed: str) -> str:
        return typed if typed and len(value) > 1 else ",".join(quote(who.name) for who in value)

    def options(self, call: ActionCall) -> Mapping[str, Any]:
        return {spelt: [who] for spelt, who in super().options(call).items()}

    def completions(self, call: ActionCall, typed: str) -> Collection[str]:
        return [*self.options(call), *map(quote, side_names(call.fight))]

    def aimed(self, call: ActionCall) -> Any:
        context = call.fight.context
        return list(filter(None, map(call.fight.get, context.marked or context.aim[:1]))) or None
