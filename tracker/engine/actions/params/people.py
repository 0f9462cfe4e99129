"""Parameters that name combatants. A command holds their ids."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import Any

from tracker.engine.actions.call import ActionCall
from tracker.engine.actions.intent import Intent
from tracker.engine.actions.parameter import Param
from tracker.engine.mechanics.morale import side_names
from tracker.engine.state.command import Argument
from tracker.engine.state.fight import Fight
from tracker.engine.state.fighter import Fighter, Lineup, each_of
from tracker.engine.state.names import existing, matches
from tracker.model.errors import Refused
from tracker.model.state import Combatant
from tracker.model.text import fold, listing


def _selection_first(call: ActionCall) -> list[Fighter]:
    """Return everyone: the selected fighter first, and the rest in turn order."""
    fight = call.fight
    selected = fight.get(fight.context.aim[0]) if fight.context.aim else None
    if selected is None:
        return fight.order
    return [selected, *(who for who in fight.order if who.id != selected.id)]


def _nobody_to_offer(call: ActionCall) -> str:
    return "There is nobody else in the fight" if call.fight.everyone else "Nobody is here yet"


def _is_a_friend_in_the_way(call: ActionCall, who: Fighter) -> bool:
    """Whoever has the turn is often selected by default. That is no wish to have them shot."""
    actor = call.maybe_actor
    is_a_friend = actor is not None and who.side == actor.side
    return is_a_friend and who == call.fight.active and call.action.intent is Intent.HARM


class Someone(Param[Fighter]):
    exhaustive = is_name = True

    def __init__(self, name: str = "target", *, may_be_self: bool = False, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        self.may_be_self = may_be_self

    def read(self, call: ActionCall, text: str) -> Fighter:
        return self._admitted(call, call.fight.named(text))

    def to_argument(self, value: Fighter) -> Argument:
        return value.id

    def from_argument(self, call: ActionCall, argument: Argument) -> Fighter:
        return self._admitted(call, call.fight.by_id(argument))

    def options(self, call: ActionCall) -> Sequence[Fighter]:
        actor = None if self.may_be_self else call.maybe_actor
        barred = actor.id if actor else None
        people = (who for who in _selection_first(call) if who.id != barred)
        return [who for who in people if not (call.action.cost and who.record.is_marker)]

    def none_to_offer(self, call: ActionCall) -> str:
        return _nobody_to_offer(call)

    def aimed(self, call: ActionCall) -> Fighter | None:
        candidates = filter(None, map(call.fight.get, call.fight.context.aim))
        targets = (who for who in candidates if not (call.action.cost and who.record.is_marker))
        admitted = (who for who in targets if self._admits(call, who))
        return next((who for who in admitted if not _is_a_friend_in_the_way(call, who)), None)

    def _admits(self, call: ActionCall, who: Fighter) -> bool:
        return self.may_be_self or who != call.maybe_actor

    def _admitted(self, call: ActionCall, who: Fighter) -> Fighter:
        if not self._admits(call, who):
            raise Refused(f"The {self.name} must be someone else, not {who} themselves")
        return who


class Friend(Someone):
    """A parameter for an ally. The selection, usually an enemy, is the default only if an ally."""

    def aimed(self, call: ActionCall) -> Fighter | None:
        who = super().aimed(call)
        return who if who and who.side == call.actor.side else None

    def options(self, call: ActionCall) -> Sequence[Fighter]:
        """Return the possible targets, allies first."""
        records, side = call.fight.state.combatants, call.actor.side
        return sorted(super().options(call), key=lambda who: records[who.id].side != side)


def group_meant(fight: Fight, text: str) -> str | None:
    """Return the side or the pattern that the text means, or None if it means neither.

    A person's name comes before a side's.
    """
    names, sides = [record.name for record in fight.state.combatants.values()], fight.state.sides
    if existing(text, names):
        return None
    if side := existing(text, sides):
        return side
    if not matches(text, names) and len(matched := matches(text, sides)) == 1:
        return matched[0]
    return text if "*" in text else None


def belongs_to(who: Fighter, group: str) -> bool:
    return is_in_group(who.record, group, who.fight.state.sides)


def is_in_group(person: Combatant, group: str, sides: Collection[str]) -> bool:
    """Say whether a side or a pattern takes in this person. A side leaves out its markers."""
    if group in sides or "*" not in group:
        return person.side == group and not person.is_marker
    from fnmatch import fnmatchcase

    return fnmatchcase(fold(person.name), re.sub(r"[\[?]", r"[\g<0>]", fold(group)))


def lineup(targets: Sequence[Fighter]) -> Fighter:
    return Lineup(targets) if len(targets) > 1 else targets[0]


class Targets(Someone):
    """A parameter for one or more targets, perhaps repeated. A command holds their ids."""

    @property
    def placeholder(self) -> str:
        return "TARGET…"

    def read(self, call: ActionCall, text: str) -> Fighter:
        """Return the targets meant. A side or a pattern leaves out the actor and anyone down."""
        if not group_meant(call.fight, text):
            return super().read(call, text)
        admitted = (who for who in WHO.read(call, text) if self._admits(call, who))
        members = [who for who in admitted if self.counts_in_a_group(call, who)]
        if not members:
            raise Refused(f'Nobody else of "{text}" is standing')
        return lineup(members)

    def counts_in_a_group(self, call: ActionCall, who: Fighter) -> bool:
        return not who.down

    def to_argument(self, value: Fighter) -> Argument:
        return tuple(who.id for who in value.members) if isinstance(value, Lineup) else value.id

    def from_argument(self, call: ActionCall, argument: Argument) -> Fighter:
        ids = argument if isinstance(argument, tuple | list) and argument else [argument]
        return lineup([self._admitted(call, call.fight.by_id(identifier)) for identifier in ids])

    def names(self, value: Fighter) -> tuple[str, ...]:
        return tuple(who.name for who in each_of(value))

    def explain(self, value: Fighter) -> str:
        return listing(self.names(value), "and", most=6)

    def aimed(self, call: ActionCall) -> Fighter | None:
        marked = filter(None, map(call.fight.get, call.fight.context.marked))
        others = [who for who in marked if self._admits(call, who)]
        return lineup(others) if others else super().aimed(call)


class Who(Param[list[Fighter]]):
    """A parameter for one or more fighters, given by name, side or a pattern such as `Goblin*`."""

    exhaustive = is_name = True

    def __init__(self, name: str = "who") -> None:
        super().__init__(name)

    def read(self, call: ActionCall, text: str) -> list[Fighter]:
        fight = call.fight
        if group := group_meant(fight, text):
            if members := [who for who in fight.order if belongs_to(who, group)]:
                return members
            if group in fight.state.sides:
                raise Refused(f'Nobody is on the side "{group}"')
        return [fight.named(text)]

    def to_argument(self, value: list[Fighter]) -> Argument:
        return tuple(who.id for who in value)

    def from_argument(self, call: ActionCall, argument: Argument) -> list[Fighter]:
        ids = argument if isinstance(argument, tuple | list) and argument else [argument]
        return list(dict.fromkeys(map(call.fight.by_id, ids)))

    def names(self, value: list[Fighter]) -> tuple[str, ...]:
        return tuple(who.name for who in value)

    def explain(self, value: list[Fighter]) -> str:
        return listing(self.names(value), "and", most=6)

    def options(self, call: ActionCall) -> Sequence[list[Fighter]]:
        return [[who] for who in _selection_first(call)]

    def none_to_offer(self, call: ActionCall) -> str:
        return _nobody_to_offer(call)

    def suggestions(self, call: ActionCall, typed: str) -> Collection[str]:
        return side_names(call.fight)

    def aimed(self, call: ActionCall) -> list[Fighter] | None:
        context = call.fight.context
        return list(filter(None, map(call.fight.get, context.marked or context.aim[:1]))) or None


TARGET = Someone()
WHO = Who()
